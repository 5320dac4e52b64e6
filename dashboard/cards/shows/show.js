// Runs a show's clock. A performer gives its `element`, and `draw` for any moment of the show.
import {sculptorades} from "cranium/cards/shows/clay"
import {cameo, sideshow} from "cranium/cards/shows/mime"
import {cloodle, sensosketch, zooma} from "cranium/cards/shows/sketch"
import {humdinger} from "cranium/cards/shows/tune"

const PERFORMERS = {cloodle, sensosketch, zooma, sculptorades, humdinger, cameo, sideshow}
const LONGEST_BUILD = 18 // seconds until all is on show, however long the time limit
const STILLS = 6

/** Perform `show` inside `element`, starting `elapsed` seconds in. `seconds` may be null. */
export function perform(element, show, {elapsed = 0, seconds = null, reducedMotion = false} = {}) {
  const performer = PERFORMERS[show.kind](show, {elapsed, reducedMotion})
  const build = Math.min(LONGEST_BUILD, (seconds ?? Infinity) / 3)
  const start = performance.now()
  let finished = false
  let request

  function frame() {
    const time = elapsed + (performance.now() - start) / 1000
    const share = finished ? 1 : reducedMotion ? Math.floor(time / build * STILLS + 1) / STILLS : time / build
    performer.draw(Math.min(1, share), time, finished)
    if (share < 1 || performer.endless) request = requestAnimationFrame(frame)
  }

  element.replaceChildren(performer.element)
  frame()
  return {
    /** Skip to the whole picture, with whatever was kept for the reveal. */
    finish() {
      finished = true
      cancelAnimationFrame(request)
      frame()
    },
    stop() {
      cancelAnimationFrame(request)
      performer.stop?.()
    },
  }
}
