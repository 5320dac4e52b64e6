// Small parts that the projector and the phone share.
import {region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {score} from "cranium/lessons/ui/tiles"

// With a room's code, these name its key in the browser's storage.
export const [TEACHER, STUDENT] = ["cranium-teacher-", "cranium-student-"]

/** Out of the page, not just hidden: another board would borrow a hidden one's gradients, and be blank. */
export function showTrial(trial, parent, shown) {
  parent.hidden = !shown
  if (!shown) trial.element.remove()
  else if (!trial.element.isConnected) parent.append(trial.element)
}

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
