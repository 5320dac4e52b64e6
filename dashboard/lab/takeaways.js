// What leaves the page: files, the same run as a command, and any of its games.
import {button} from "cranium/components/controls"
import {h, save} from "cranium/components/dom"
import {labelled} from "cranium/components/field"

function printer(html) {
  const paper = h("iframe", {hidden: "", title: "To print", onload: () => paper.srcdoc && paper.contentWindow.print()})
  return [button("pill", "Print", () => paper.srcdoc = html), paper]
}

function call(name, text) {
  const code = h("pre", {}, text)
  const copy = button("pill", "Copy", async () => {
    getSelection().selectAllChildren(code) // the clipboard is closed to a page from another machine
    copy.textContent = await navigator.clipboard?.writeText(text).then(() => "Copied", () => null) ?? "Selected"
  })
  return h("div.call", {role: "group", "aria-label": name}, h("span.note", {}, name), code, copy)
}

class Games {
  constructor(model) {
    const number = () => h("input", {type: "number", min: 0, value: 0, required: ""})
    this.model = model
    this.match = number()
    this.game = number()
    this.link = h("a.pill.main", {target: "_blank"}, "Watch this game")
    this.players = h("p.note")
    this.match.oninput = () => this.match.validity.valid && model.send_msg({match: this.match.valueAsNumber})
    this.element = h("div.fields.games", {oninput: () => this.show()}, labelled("Match", this.match), labelled("Game number", this.game), this.link, this.players)
  }

  show() {
    const {number, players, link} = this.model.match ?? {}
    const ready = number === this.match.valueAsNumber && this.game.validity.valid
    this.link.ariaDisabled = !ready
    if (ready) this.link.href = `${link}&game=${this.game.valueAsNumber}`
    else this.link.removeAttribute("href")
    this.players.textContent = `${ready ? `${players}. ` : ""}Matches run from 0 to ${this.match.max}, and games from 0.`
  }
}

export function render({model}) {
  const card = h("section.card.study", {"aria-label": "Take it further"})
  const games = new Games(model)
  const draw = () => {
    if (!model.offer) return
    const {files, note, usable, calls, matches} = model.offer
    const paper = files.find(([name]) => name.endsWith(".html"))
    Object.assign(games.match, {max: matches - 1, value: 0})
    games.element.hidden = !matches
    games.show()
    card.replaceChildren(
      h("h2", {}, "Take it further"),
      games.element,
      h("div.fields", {},
        usable && button("pill.main", "Use as the scenario", () => model.send_msg("use")),
        paper ? printer(paper[1]) : null,
        files.map(([name, text]) => button("pill", `↓ ${name}`, () => save({name, text})))),
      h("p.note", {}, note),
      ...calls.map(([name, text]) => call(name, text)))
  }
  draw()
  model.on("offer", draw)
  model.on("match", () => games.show())
  return card
}
