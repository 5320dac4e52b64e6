// Above the lesson: the list of lessons, the tabs and the settings.
import {button} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {Settings} from "cranium/lessons/ui/settings"
import {sketch} from "cranium/lessons/ui/tiles"

const VIEWS = {lesson: "Lesson", teacher: "Teacher’s page", worksheet: "Worksheet", key: "Key"}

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

  #chip([key, , idea, icon], index) {
    return h("button", {type: "button", value: key, style: `--colour: var(--character-${index % 4})`, onclick: () => this.change({lesson: key})},
      sketch(icon),
      h("span", {}, h("b", {}, `${index + 1} `), idea))
  }
}
