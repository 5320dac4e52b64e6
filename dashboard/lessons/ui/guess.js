// A prediction: a slider over the lesson's quantity, and a button that locks it in.
import {share, tidy} from "cranium/components/chart"
import {Button} from "cranium/components/inputs"
import {html, useDraft} from "cranium/components/ui"

/** `locked` is the prediction that was made, if any, and it is `closed` once it is too late for one.
 * Until then the slider's place is kept under the question's `name`.
 * It must be moved, so that where it starts suggests no answer. Children, such as its reason, come before
 * the button, which waits until they are `ready`. */
export function Guess({
  quantity: {label, low, high, step, unit},
  name,
  locked = null,
  closed,
  onLock,
  ready = true,
  children,
}) {
  const [slid, slide] = useDraft(`guess ${name}`, null)
  const open = locked === null && !closed
  const value = open ? slid : locked
  const words = n => (unit ? `${tidy(n)} ${unit[Number(Math.abs(n) !== 1)]}` : share(n))
  return html`<div class="guessing">
    <label>
      <span class="heading"><span>${label}</span><output>${value !== null ? words(value) : open ? "?" : "–"}</output></span>
      <input type="range" min=${low} max=${high} step=${step} value=${value ?? low} disabled=${!open}
        aria-label=${label} aria-valuetext=${words(value ?? low)} onInput=${({target}) => slide(target.valueAsNumber)}/>
    </label>
    ${children}
    <${Button} look="pill main" disabled=${!open || slid === null || !ready} onClick=${() => onLock(slid)}>
      ${locked === null ? "Lock it in" : "Locked in ✓"}<//>
  </div>`
}
