// The spins so far.
import {at, dot, path, plot} from "cranium/components/chart"
import {FOOT, LEFT} from "cranium/lessons/ui/axes"
import {running} from "cranium/lessons/ui/charts"

/** The running share, under a strip of the latest spins. */
export function spins(picture, width, {guess}) {
  const latest = picture.strip.slice(-Math.floor((width - 16 - LEFT) / 22))
  const strip = latest.map((wild, index) => spin(wild, LEFT + 10 + 22 * index))
  return plot(width, FOOT + 42, running(picture, width, {guess, top: 46}).props.children, strip)
}

/** A wild shows all four colours. */
function spin(wild, x) {
  const turned = index => ({fill: `var(--character-${index})`, transform: `rotate(${90 * index})`})
  const quarters = [0, 1, 2, 3].map(index => path("", "M0 0h-10a10 10 0 0 1 10-10z", turned(index)))
  return wild ? at(x, 16, quarters) : dot("plain", x, 16)
}
