// Controls that each edit one value of the form in place. Their input events reach the editor.
import {button} from "cranium/components/controls"
import {h} from "cranium/components/dom"

const tidy = number => Number(number.toPrecision(12))

/** A slider, and a box for typing any figure. `scale` 100 shows a chance as a percentage. */
export function slider(label, owner, key, {min = 0, max = 100, step = 1, scale = 100, then} = {}) {
  const set = (from, to) => {
    owner[key] = from.value === "" ? "" : tidy(from.valueAsNumber / scale)
    to.value = from.value
    then?.()
  }
  const value = Number((owner[key] * scale).toPrecision(6))
  const range = h("input", {type: "range", min, max, step, value, "aria-label": label, oninput: () => set(range, box)})
  const box = h("input", {type: "number", min, step: "any", value, "aria-label": `${label}, typed`, oninput: () => set(box, range)})
  return h("span.slider", {}, range, h("span.figure", {}, box, scale === 100 && "%"))
}

export function row(label, ...controls) {
  return h("div.row", {}, h("span", {}, label), controls)
}

export function text(label, value, set, attributes = {}) {
  return h("input", {type: "text", value, "aria-label": label, oninput: ({target}) => set(target.value), ...attributes})
}

/** A button that changes the form, and so tells the editor as any other control does. */
export function changeButton(words, change, attributes = {}) {
  const onclick = ({target}) => {
    const card = target.closest(".card") // the change may replace the button
    change()
    card.dispatchEvent(new Event("input", {bubbles: true}))
  }
  return button("pill", words, onclick, attributes)
}
