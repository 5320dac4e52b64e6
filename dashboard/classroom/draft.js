// The teacher tries a lesson's settings, and reads the question that they make. Phones see none of it until it is asked.
import {form, givenList} from "cranium/classroom/bits"
import {region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {Settings} from "cranium/lessons/ui/settings"
import {html, render, Widget} from "cranium/components/ui"

export class Draft {
  #changes = {} // in the order that they were made, for a new deck resets its rate

  constructor(key, send, onasked) {
    const preview = () => send({do: "preview", key, changes: this.#changes})
    this.secretName = h("span")
    this.secret = h("input.covered", {type: "number", min: 1, max: 99, placeholder: "A random secret", autocomplete: "off"})
    this.settings = h("div")
    this.change = change => {
      delete this.#changes[Object.keys(change)[0]]
      this.#changes = "scenario" in change ? change : {...this.#changes, ...change}
      preview()
    }
    this.last = {element: h("label", {hidden: ""}, this.secretName, this.secret)}
    this.asking = region("div.column.asking", ([question, ...givens], whyNot) => whyNot
      ? h("p.problem", {}, whyNot)
      : [h("b", {}, question), givenList(givens)], {role: "status"})
    this.kept = h("p", {hidden: ""}, "The class starts afresh. Its results so far stay in the room’s exports.")
    this.ask = h("button.pill.main.big", {disabled: ""}, "Ask this question")
    this.element = form("column.draft", () => {
      const secret = this.secret.value && {[this.secret.name]: this.secret.value / 100}
      send({do: "begin", key, changes: {...this.#changes, ...secret}})
      onasked()
    }, this.settings, this.asking, this.kept, this.ask)
    this.key = key
    preview()
  }

  show({key, fields, secret, words, whyNot, begun}) {
    if (key !== this.key) return
    render(html`<${Settings} settings=${fields} onChange=${this.change}><${Widget} of=${this.last}/><//>`, this.settings)
    if (secret) {
      this.last.element.hidden = false
      this.secret.name = secret[0]
      this.secretName.textContent = `${secret[1]} (%)`
    }
    this.asking.update(words, whyNot)
    this.kept.hidden = !begun
    this.ask.textContent = begun ? "Start again with this question" : "Ask this question"
    this.ask.disabled = Boolean(whyNot)
  }
}
