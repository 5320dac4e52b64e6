// Above the lesson: the list of lessons, the tabs and the settings.
import {button} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {Settings} from "cranium/learn/settings"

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
  constructor(change) {
    this.change = change
    this.lessons = h("nav.lessons", {"aria-label": "Lessons"})
    this.title = h("h1")
    this.tabs = Object.entries(VIEWS).map(([view, words]) => button("pill", words, () => change({view}), {value: view}))
    this.settings = new Settings(change, button("pill", "New seed", () => change({seed: Math.floor(1e4 * Math.random())})))
    const card = h("div.card", {hidden: ""}, this.settings.element)
    const opener = button("pill", "Settings", () => {
      card.hidden = !card.hidden
      opener.ariaExpanded = !card.hidden
    }, {"aria-expanded": false})
    this.element = h("div.column.menu", {}, this.lessons, h("div.heading", {}, this.title, h("div.tabs", {}, this.tabs, opener)), card)
  }

  show({lessons, key, view, seed, settings}) {
    if (!this.lessons.children.length) this.lessons.append(...lessons.map((lesson, index) => this.#chip(lesson, index)))
    for (const chip of this.lessons.children) chip.ariaCurrent = chip.value === key ? "page" : null
    const current = this.lessons.querySelector("[aria-current]")
    requestAnimationFrame(() => this.lessons.scrollTo({left: current.offsetLeft - (this.lessons.clientWidth - current.clientWidth) / 2}))
    for (const tab of this.tabs) tab.ariaPressed = tab.value === view
    this.title.textContent = lessons.find(([other]) => other === key)[1]
    this.settings.show([...settings, {key: "seed", label: "Seed", value: seed}])
  }

  #chip([key, , idea], index) {
    return h("button", {type: "button", value: key, style: `--colour: var(--character-${index % 4})`, onclick: () => this.change({lesson: key})},
      sketch(key),
      h("span", {}, h("b", {}, `${index + 1} `), idea))
  }
}
