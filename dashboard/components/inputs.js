// Buttons, lists and other controls, as every page has them. Their looks are in controls.css.
import {sentence} from "cranium/components/dom"
import {html, useRef} from "cranium/components/ui"

export const Button = ({look = "pill", ...rest}) => html`<button type="button" class=${look} ...${rest}/>`

/** For `onClickCapture`. A screen changes so soon that the second half of a double tap would press whatever
 * comes next, so it is ignored, except on what is marked `data-repeats`. */
export function ignoreSecondTap(event) {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return
  event.stopPropagation()
  event.preventDefault()
}

export const Fold = ({summary, children}) =>
  html`<details class="fold"><summary>${summary}</summary>${children}</details>`

/** `options` are [value, words] pairs, and `onChoose` is given the value. */
export const Select = ({options, chosen, onChoose, ...rest}) =>
  html`<select ...${rest} onInput=${({target}) => onChoose(options[target.selectedIndex][0])}>
    ${options.map(([value, words]) => html`<option value=${`${value}`} selected=${value === chosen}>${words}</option>`)}
  </select>`

export function FilePicker({accept, onFile, children}) {
  const input = useRef()
  const picked = ({target}) => {
    if (target.files[0]) onFile(target.files[0])
    target.value = ""
  }
  return html`<span class="picker">
    <${Button} onClick=${() => input.current.click()}>${children}<//>
    <input ref=${input} type="file" accept=${accept} hidden onChange=${picked}/>
  </span>`
}

/** A file in base 64. Of one over the `limit`, just enough goes to be refused. */
export const encoded = (file, limit = file.size) =>
  new Promise(resolve => {
    const reader = new FileReader()
    reader.onloadend = () => resolve(reader.error ? null : (reader.result.split(",")[1] ?? ""))
    reader.readAsDataURL(file.slice(0, limit + 1))
  })

/** One problem at a time, over the page. */
export const Toast = ({problem, onClose, large}) =>
  html`<div class="toast ${large ? "large" : ""}" role="alert">
    ${problem && html`<div class="problem"><p>${sentence(problem)}</p><${Button} onClick=${onClose}>Close<//></div>`}
  </div>`
