// A control under its label, from a `Field` of field.py.
import {h} from "cranium/components/dom"

const options = values => values.map(value => h("option", {value}, value))

/** Text with a list to pick from. In a "list" field, a pick is added or taken out. */
function typed(field) {
  const input = h("input", {type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false})
  const picker = h("select.suggest", {"aria-label": `Suggestions for ${field.label}`, oninput: () => {
    const names = input.value.split(/,(?![^()]*\))/).map(name => name.trim()).filter(Boolean)
    const toggled = names.includes(picker.value) ? names.filter(name => name !== picker.value) : [...names, picker.value]
    input.value = field.kind === "list" ? toggled.join(", ") : picker.value
    if (field.kind === "list") picker.selectedIndex = -1
    input.dispatchEvent(new Event("input", {bubbles: true}))
  }, onfocus: () => picker.value = field.kind === "list" ? "" : input.value}, options(field.options))
  return [input, field.options.length > 0 && picker]
}

function files(field) {
  const input = h("input", {type: "file", multiple: "", accept: field.options.join(), onchange: () => input.form.requestSubmit()})
  return [input, h("button.clear", {type: "button", "aria-label": "Use no files", onclick: () => input.value = ""}, "×")]
}

function range({options: [min, max], value}) {
  const reading = h("b", {"aria-hidden": true}, value)
  return [h("input", {type: "range", min, max, oninput: ({target}) => reading.textContent = target.value}), reading]
}

const CONTROLS = {text: typed, list: typed, files, range, choice: field => [h("select", {}, options(field.options))]}

export const labelled = (label, control, ...extras) =>
  h("div.field", {}, h("span", {"aria-hidden": true}, control.ariaLabel = label), control, extras)

/** The box, with the control that holds the value as its `control`. */
export function drawField(field, value = field.value) {
  const [control, ...extras] = CONTROLS[field.kind](field)
  const box = labelled(field.label, control, ...extras)
  control.name = field.key
  if (!control.files) control.value = value
  if (control.selectedIndex < 0) control.selectedIndex = 0
  box.style.flex = `${field.width} 1 ${field.width}px`
  return Object.assign(box, {control})
}
