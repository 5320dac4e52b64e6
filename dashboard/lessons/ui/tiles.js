// Small parts of a lesson: its icon, what is given, the buttons that add trials, and what came of them.
import {Button} from "cranium/components/inputs"
import {html} from "cranium/components/ui"

export const Sketch = ({icon}) => html`<svg viewBox="0 0 48 28" aria-hidden="true"><path d=${icon}/></svg>`

export const Givens = ({givens}) => html`<ul class="givens">${givens.map(given => html`<li>${given}</li>`)}</ul>`

/** `onRun` is given the count. Each tap counts, however quick. */
export const RunButtons = ({counts, onRun, disabled}) =>
  counts.map(
    count => html`<${Button} look="pill run" data-repeats disabled=${disabled} onClick=${() => onRun(count)}>
    +${count.toLocaleString("en")}<//>`,
  )

/** `look` is guess, seen or exact. Children take the place of the `value`. */
export const Score = ({look, name, value, note, children}) =>
  html`<div class="score ${look}">
    <span>${name}</span>${children || html`<strong tabindex="-1">${value || "–"}</strong>`}<small>${note}</small>
  </div>`
