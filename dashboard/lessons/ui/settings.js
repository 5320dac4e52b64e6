// A lesson's settings, each from a `Setting` of teaching.py: a list, a slider or a box to type in.
import {select} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {share, tidy} from "cranium/lessons/ui/plot"

export class Settings {
  element = h("div.settings")
  #layout = ""

  /** `onchange` is given `{key: text}`. `last` is an element to follow the fields. */
  constructor(onchange, last) {
    Object.assign(this, {onchange, last})
  }

  /** Fields are rebuilt only when they differ in kind, so the one in use keeps the focus. */
  show(settings) {
    const named = key => this.element.querySelector(`[name="${key}"]`)
    const layout = JSON.stringify(settings.map(({value, ...rest}) => rest))
    if (layout !== this.#layout) {
      const focused = this.element.getRootNode().activeElement?.name
      this.element.replaceChildren(...settings.map(setting => this.#field(setting)), this.last)
      named(focused)?.focus()
      this.#layout = layout
    }
    for (const {key, value} of settings) {
      named(key).value = value
      named(key).describe?.(value)
    }
  }

  #field({key, label, low, high, step, options}) {
    const change = text => this.onchange({[key]: text})
    const naming = {name: key, "aria-label": label}
    const typing = {...naming, onchange: ({target}) => change(target.value)}
    const reading = h("b") // an <output> would take the label for itself
    let input
    if (options) {
      input = select(Object.entries(options), null, change, naming)
    } else if (step) {
      input = h("input", {...typing, type: "range", min: low, max: high, step, oninput: () => input.describe(input.valueAsNumber)})
      input.describe = value => input.ariaValueText = reading.textContent = step < 1 ? share(value) : tidy(value)
    } else {
      input = h("input", {...typing, inputmode: "numeric"})
    }
    return h("label", {}, h("span.heading", {}, label, reading), input)
  }
}
