// Small parts that the projector and the phone share.
import {region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {html, render} from "cranium/components/ui"
import {Derivation} from "cranium/lessons/ui/answer"
import {Givens, RunButtons, Score, Sketch} from "cranium/lessons/ui/tiles"

// With a room's code, these name its key in the browser's storage.
export const [TEACHER, STUDENT] = ["cranium-teacher-", "cranium-student-"]

/** The elements of a component that never changes. */
function drawn(view) {
  const holder = h("div")
  render(view, holder)
  return [...holder.children]
}

export const givenList = givens => drawn(html`<${Givens} givens=${givens}/>`)[0]
export const derivation = steps => drawn(html`<${Derivation} steps=${steps}/>`)[0]
export const sketch = icon => drawn(html`<${Sketch} icon=${icon}/>`)[0]
export const score = (look, name, value, note) => drawn(html`<${Score} ...${{look, name, value, note}}/>`)[0]
export const runButtons = (counts, onRun) => drawn(html`<${RunButtons} counts=${counts} onRun=${onRun}/>`)

/** A place to `render` into. */
export const slot = () => h("div", {style: "display: grid; grid-template-columns: minmax(0, 1fr)"})

export const estimate = (look, name, {count, text, interval}) =>
  score(look, `${name}: ${count}`, text, interval && `95%: ${interval}`)

export const rehearsal = () => region("p.banner", count =>
  count ? `Rehearsal: these results include ${count} simulated students.` : null)

/** A form that does not leave the page. `onsubmit` is given its fields by name. */
export const form = (look, onsubmit, ...children) => h(`form.${look}`, {onsubmit: event => {
  event.preventDefault()
  onsubmit(Object.fromEntries(new FormData(event.target)), event.target)
}}, ...children)

export const field = (label, attributes) => h("label.field", {}, label, h("input", {autocomplete: "off", ...attributes}))
