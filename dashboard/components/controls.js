// Buttons, lists and other controls, as every page has them. Their looks are in controls.css.
import {h, sentence} from "cranium/components/dom"

export const button = (look, label, onclick, attributes = {}) => h(`button.${look}`, {type: "button", onclick, ...attributes}, label)

export const fold = (summary, ...children) => h("details.fold", {}, h("summary", {}, summary), ...children)

/** `options` are [value, words] pairs, and `onchoose` is given the value. */
export function select(options, chosen, onchoose, attributes = {}) {
  const element = h("select", {...attributes, oninput: () => onchoose(options[element.selectedIndex][0])},
    options.map(([value, words]) => h("option", {value}, `${words}`)))
  element.selectedIndex = Math.max(options.findIndex(([value]) => value === chosen), 0)
  return element
}

/** An element that `update` draws again only when its data changes, so that it keeps focus and clicks. */
export function region(selector, draw, attributes = {}) {
  const element = h(selector, attributes)
  const controls = () => [...element.querySelectorAll("button, input, select")]
  let drawn
  element.update = (...data) => {
    if (drawn === (drawn = JSON.stringify(data))) return false
    const focused = controls().indexOf(element.getRootNode().activeElement)
    element.replaceChildren(...[draw(...data)].flat(2).filter(Boolean))
    controls()[focused]?.focus({preventScroll: true})
    return true
  }
  return element
}

export function filePicker(label, accept, onfile) {
  const onchange = () => {
    if (input.files[0]) onfile(input.files[0])
    input.value = ""
  }
  const input = h("input", {type: "file", accept, hidden: "", onchange})
  return h("span.picker", {}, button("pill", label, () => input.click()), input)
}

/** A file as `typed.uploaded` takes it. Of one over the `limit`, just enough goes to be refused. */
export const encoded = (file, limit = file.size) => new Promise(resolve => {
  const reader = new FileReader()
  reader.onloadend = () => resolve(reader.error ? null : reader.result.split(",")[1] ?? "")
  reader.readAsDataURL(file.slice(0, limit + 1))
})

/** Shows one problem at a time, over the page. */
export class Toast {
  element = h("div.toast", {role: "alert"})

  show(problem) {
    this.element.replaceChildren(h("div.problem", {}, h("p", {}, sentence(problem)), button("pill", "Close", () => this.clear())))
  }

  clear() {
    this.element.replaceChildren()
  }
}
