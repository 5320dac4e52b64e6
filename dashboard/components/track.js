// A rate and its interval on a track from 0 to 1, with a tick at the truth.
import {html} from "cranium/components/ui"

/** Either may be unknown. It glides to new figures. */
export const Track = ({rate: [value, low, high], truth = null, ...rest}) =>
  html`<span class="track" ...${rest}
    style="--value: ${100 * value}%; --low: ${100 * low}%; --high: ${100 * high}%; --truth: ${100 * truth}%">
    ${value !== null && html`<span class="band"/><span class="dot"/>`}${truth !== null && html`<span class="tick"/>`}
  </span>`
