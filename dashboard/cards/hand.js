// The cards in hand, as hand.py shows them: one, or a Rally's three as tabs.
import {Card} from "cranium/cards/card"
import {Button} from "cranium/components/inputs"
import {html, useEffect, useLayoutEffect, useRef, useState} from "cranium/components/ui"

const NEXT_CARD_MS = 1100 // a glance at the answer
const MARKS = {open: "", right: "✓ ", wrong: "✕ "}

/** It sends its `room` answers and passes and, if the player `overrules`, "I was right". It may show `scores`. */
export function Hand({room, faces, still, overrules = false, scores = false}) {
  const [picked, pick] = useState(null) // a card's key, which outlives a pause
  const open = faces.find(({result}) => result === "open")
  const face = faces.find(({key}) => key === picked) ?? open ?? faces[0]
  useEffect(() => face && pick(face.key), [face?.key])
  useEffect(() => {
    const onward = () => pick(now => (now === face.key ? open.key : now)) // unless they have chosen a tab
    const later = face?.reveal && open && setTimeout(onward, NEXT_CARD_MS)
    return () => clearTimeout(later)
  }, [`${faces.map(({result}) => result)}`])
  // A Rally's show runs only while its tab is open.
  const watched = useRef({}).current
  useLayoutEffect(() => {
    const [key, since] = [face?.key, room.elapsed]
    return () => Object.assign(watched, {[key]: (watched[key] ?? 0) + room.elapsed - since})
  }, [face?.key])
  if (!face) return null

  const card = faces.indexOf(face)
  const send = (action, more) => room.send(action, {card, ...more})
  const unsent = room.pending.filter(sent => sent.do === "answer" && sent.card === card).map(({text}) => text)
  const tab = ({key, label, result}) =>
    html`<${Button} look=${result} aria-pressed=${key === face.key} onClick=${() => pick(key)}>
      ${MARKS[result]}${label}<span class="unseen">, ${result}</span>
    <//>`
  return html`<div class="rally" hidden=${faces.length < 2}>${faces.map(tab)}</div>
    <${Card} key=${face.key} ...${{face, send, unsent, still, overrules, scores}}
      elapsed=${faces.length > 1 ? (watched[face.key] ?? 0) : room.elapsed} seconds=${room.parts.clock?.limit}/>`
}

/** Draws again several times a second while the room's clock runs. Gives the seconds left, or null. */
export function useSecondsLeft(room) {
  const [, redraw] = useState()
  const {limit = null, running} = room.parts.clock ?? {}
  useEffect(() => {
    const ticks = running && setInterval(() => redraw({}), 200)
    return () => clearInterval(ticks)
  }, [running])
  return limit && limit - room.elapsed
}

export function Seconds({room}) {
  const left = useSecondsLeft(room)
  return html`<b class="seconds" role="timer" aria-label="Seconds left">${left === null ? "∞" : Math.ceil(left)}</b>`
}
