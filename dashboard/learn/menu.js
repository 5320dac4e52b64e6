// Above the lesson: the list of lessons, the tabs and the settings.
import {h} from "cranium/components/dom"
import {share, tidy} from "cranium/learn/plot"

const VIEWS = {lesson: "Lesson", teacher: "Teacher’s page", worksheet: "Worksheet", key: "Key"}

// A sketch of each lesson's picture, 48 by 28.
const SKETCHES = {
  wild: "M2 26l5-24 5 19 5-12 6 8 6-4 7 2 10-1",
  rally: "M3 14l18-7 22-5M21 7l22 3M3 14l18 7 22-3M21 21l22 5",
  stay: "M3 19h42M24 19l-5 7h10zM9 19v-6M17 19v-12M31 19v-16M39 19v-5",
  waiting: "M6 26v-24M15 26v-14M24 26v-8M33 26v-4M42 26v-1",
  bayes: "M3 3h42v22h-42zM14 3v22M33 3v22M3 15h11M14 8h19M33 12h12",
  scout: "M12 5h22M18 12h22M4 18h13M14 24h22M26 1v26",
  first: "M3 2q6 10 42 10M3 26q6-10 42-10M3 17l7-7 7 4 9-7h19",
  chain: "M2 21a4 4 0 1 0 8 0 4 4 0 1 0-8 0M18 20a6 6 0 1 0 12 0 6 6 0 1 0-12 0M39 21a3 3 0 1 0 6 0 3 3 0 1 0-6 0M6 13q8-10 15-3M27 10q9-7 15 4",
  cards: "M8 7l13-3 5 19-13 3zM27 3l13 3-4 19-6-1M14 15l3 2 2-6",
}

export const sketch = key => h("svg", {viewBox: "0 0 48 28", "aria-hidden": true}, h("path", {d: SKETCHES[key] ?? ""}))

export class Menu {
  #layout = ""

  constructor(change) {
    this.change = change
    this.lessons = h("nav.lessons", {"aria-label": "Lessons"})
    this.title = h("h1")
    this.tabs = Object.entries(VIEWS).map(([view, words]) =>
      h("button.pill", {type: "button", value: view, onclick: () => change({view})}, words))
    this.fields = h("div.card.settings", {hidden: ""})
    const settings = h("button.pill", {type: "button", "aria-expanded": false, onclick: () => {
      this.fields.hidden = !this.fields.hidden
      settings.ariaExpanded = !this.fields.hidden
    }}, "Settings")
    this.element = h("div.menu", {}, this.lessons, h("div.heading", {}, this.title, h("div.tabs", {}, this.tabs, settings)), this.fields)
  }

  show({lessons, key, view, presets, preset, seed, settings}) {
    if (!this.lessons.children.length) this.lessons.append(...lessons.map((lesson, index) => this.#chip(lesson, index)))
    for (const chip of this.lessons.children) chip.ariaCurrent = chip.value === key ? "page" : null
    const current = this.lessons.querySelector("[aria-current]")
    requestAnimationFrame(() => this.lessons.scrollTo({left: current.offsetLeft - (this.lessons.clientWidth - current.clientWidth) / 2}))
    for (const tab of this.tabs) tab.ariaPressed = tab.value === view
    this.title.textContent = lessons.find(([other]) => other === key)[1]
    const names = Object.fromEntries([...preset ? [] : [["", "your own"]], ...presets.map(name => [name, name])])
    const all = [{key: "scenario", label: "Scenario", value: preset ?? "", options: names}, ...settings, {key: "seed", label: "Seed", value: seed}]
    this.#showSettings(all)
  }

  #chip([key, , idea], index) {
    return h("button", {type: "button", value: key, style: `--colour: var(--character-${index % 4})`, onclick: () => this.change({lesson: key})},
      sketch(key),
      h("span", {}, h("b", {}, `${index + 1} `), idea))
  }

  /** Fields are rebuilt only when they differ in kind, so the one in use keeps the focus. */
  #showSettings(settings) {
    const layout = JSON.stringify(settings.map(({value, ...rest}) => rest))
    if (layout !== this.#layout) {
      const focused = this.fields.getRootNode().activeElement?.name
      const fresh = h("button.pill", {type: "button", onclick: () => this.change({seed: Math.floor(1e4 * Math.random())})}, "New seed")
      this.fields.replaceChildren(...settings.map(setting => this.#field(setting)), fresh)
      this.fields.querySelector(`[name="${focused}"]`)?.focus()
      this.#layout = layout
    }
    for (const {key, value} of settings) {
      const input = this.fields.querySelector(`[name="${key}"]`)
      input.value = value
      input.describe?.(value)
    }
  }

  #field({key, label, low, high, step, options}) {
    const common = {name: key, "aria-label": label, onchange: ({target}) => this.change({[key]: target.value})}
    const reading = h("output")
    let input
    if (options) {
      input = h("select", common, Object.entries(options).map(([value, words]) => h("option", {value}, words)))
    } else if (step) {
      input = h("input", {...common, type: "range", min: low, max: high, step, oninput: () => input.describe(input.valueAsNumber)})
      input.describe = value => input.ariaValueText = reading.textContent = step < 1 ? share(value) : tidy(value)
    } else {
      input = h("input", {...common, inputmode: "numeric"})
    }
    return h("label", {}, h("span.heading", {}, label, reading), input)
  }
}
