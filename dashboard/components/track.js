// A rate and its interval on a track from 0 to 1, with a tick at the truth.
import {h, percent} from "cranium/components/dom"

/** `show([value, low, high], truth)` glides to new figures. Either may be unknown. */
export function track() {
  const [band, dot, tick] = ["band", "dot", "tick"].map(part => h(`span.${part}`))
  const element = h("span.track", {}, band, dot, tick)
  element.show = ([value, low, high], truth = null) => {
    band.hidden = dot.hidden = value === null
    tick.hidden = truth === null
    for (const [name, share] of Object.entries({value, low, high, truth})) element.style.setProperty(`--${name}`, percent(share))
    return element
  }
  return element
}
