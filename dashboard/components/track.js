// A rate and its interval on a track from 0 to 1, with a tick at the truth.
import {html, render} from "cranium/components/ui"

/** Either may be unknown. It glides to new figures. */
export const Track = ({rate: [value, low, high], truth = null, ...rest}) =>
  html`<span class="track" ...${rest}
    style="--value: ${100 * value}%; --low: ${100 * low}%; --high: ${100 * high}%; --truth: ${100 * truth}%">
    ${value !== null && html`<span class="band"/><span class="dot"/>`}${truth !== null && html`<span class="tick"/>`}
  </span>`

/** A `Track`, for a page that is not drawn by Preact. */
export function track() {
  const element = document.createElement("span")
  element.show = (rate, truth) => render(html`<${Track} rate=${rate} truth=${truth}/>`, element) ?? element
  return element
}
