// What every device at a table does, whichever cards are used.
import {Button} from "cranium/components/inputs"
import {html, useEffect, useRef} from "cranium/components/ui"
import {endings} from "cranium/match/arena"

export const LOG = "Evening’s log (CSV)"

/** Keeps the device awake and in the evening's latest game. Gives the buttons for Undo and for the end. */
export function useEvening(game, open) {
  const {step, later, undo, act} = game
  const before = useRef(later)
  useEffect(() => void (later !== before.current && open(later)), [later]) // another device has begun the next game
  useEffect(() => {
    // A phone that is the timer should not doze off. Browsers allow it on localhost and HTTPS.
    const awake = navigator.wakeLock?.request().catch(() => null)
    return () => awake?.then(lock => lock?.release())
  }, [step])
  return {
    ending: html`${endings(game, later ? "The next game" : undefined)}
      <${Button} look="plain" onClick=${act("export", {form: "csv"})}>Save the log<//>`,
    undo: html`<${Button} look="pill undo" disabled=${!undo} onClick=${act("undo")}><span aria-hidden="true">↶ </span>Undo<//>`,
  }
}
