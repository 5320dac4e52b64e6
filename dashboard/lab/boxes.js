// The editor's controls. `faulty` is the label of the box that is wrong, if any.
import {html} from "cranium/components/ui"

export const Row = ({label, children}) => html`<div class="row"><span>${label}</span>${children}</div>`

export const Text = ({label, text, faulty, onSet, ...rest}) =>
  html`<input type="text" autocomplete="off" aria-label=${label} aria-invalid=${faulty === label} value=${text}
    onInput=${({target}) => onSet(target.value)} ...${rest}/>`

/** A slider, and a box for typing any figure. */
export function Slider({box, label = box.label, ...rest}) {
  const [min, max, step] = box.slider
  const value = Number.parseFloat(rest.text.replace(",", ".")) || min
  return html`<span class="slider">
    <input type="range" aria-label=${label} ...${{min, max, step, value}} onInput=${({target}) => rest.onSet(target.value)}/>
    <span class="figure"><${Text} label=${label} aria-label="${label}, typed" inputmode="decimal" ...${rest}/>${box.unit}</span>
  </span>`
}
