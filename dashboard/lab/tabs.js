import {h} from "cranium/components/dom"

const LAYOUT_MS = 500

export function render({model}) {
  const buttons = model.labels.map(label => h("button", {type: "button", onclick: () => model.value = label}, label))
  const mark = () => buttons.forEach(button => button.ariaPressed = button.textContent === model.value)
  mark()
  model.on("value", mark)
  const tabs = h("div.tabs", {role: "group", "aria-label": "Sections of the Lab"}, buttons)
  // On a phone the editor comes first, and a link to a section should land on that section.
  const linked = model.value !== model.labels[0] && matchMedia("(max-width: 900px)").matches
  if (linked) model.on("after_render", () => setTimeout(() => buttons[0].scrollIntoView(), LAYOUT_MS))
  return tabs
}
