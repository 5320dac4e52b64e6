// The words beside the board: this turn, the latest choice and the log.
import {badge, h, percent, piece} from "cranium/components/dom"
import {outcome, TurnLog} from "cranium/components/turn"
import {CHARACTERS} from "cranium/game"

export class Commentary {
  constructor() {
    this.headline = h("h2.headline")
    this.card = h("div.drawn")
    this.words = h("p.words", {tabindex: 0})
    this.choice = h("div.choice")
    this.entries = new TurnLog()
    this.turn = h("div.turn", {}, this.headline, this.card, this.words)
    this.log = h("section.card.history", {}, h("h2", {}, "Turn log"), this.entries.element)
  }

  load(script) {
    this.script = script
  }

  /** Name the team to play, with `words` in place of a card. */
  announce(seat, label, words = "") {
    this.headline.replaceChildren(piece(seat), h("span", {}, this.script.names[seat]), h("span.tag", {}, label))
    this.card.replaceChildren()
    this.words.textContent = words
  }

  draw(turn) {
    this.card.replaceChildren(badge(turn.character), h("b", {}, turn.kind === "Card" ? CHARACTERS[turn.character].label : turn.kind))
  }

  reveal(turn) {
    this.draw(turn)
    this.card.append(...outcome(turn))
    this.words.textContent = turn.words
  }

  /** The options of `choice`, each with the chooser's chance of winning after it, if known. */
  weigh(turn, choice, values) {
    if (!choice) {
      this.choice.replaceChildren(h("p.note", {}, h("b", {}, "No choice yet"), " · its options, and what each is worth, will appear here"),
        h("p.reason", {}, "A team chooses three things: its character when the spin is wild; whether to move or stay when it wins a Club card on a Planet; and which Finale card to try for."))
      return
    }
    const best = values && Math.max(...values)
    const worth = value => best - value < 1e-9 ? "best" : best - value < 5e-5 ? "near tie" : `−${(100 * (best - value)).toFixed(2)} pts`
    const meaning = values ? "their chance of winning after each" : "values need the exact solve"
    this.choice.replaceChildren(
      h("p.note", {}, h("b", {}, `Turn ${turn.number}: ${this.script.names[choice.team]}, ${choice.question}`), ` · ${meaning}`),
      h("ul", {}, choice.options.map(({option, label, chosen}, index) =>
        h(chosen ? "li.chosen" : "li", {},
          h("span.option", {}, option in CHARACTERS && badge(option), label),
          values ? h("span", {}, h("b", {}, percent(values[index], 2)), " ", h("span.note", {}, worth(values[index]))) : null,
          chosen && h("span.tag", {}, "chosen")))),
      h("p.reason", {}, choice.reason))
  }
}
