// What a learner believes about every rate, narrowing on the truth as the game goes.
import {badge, h, percent, piece} from "cranium/components/dom"
import {track} from "cranium/components/track"
import {CHARACTERS, DECKS} from "cranium/game"

export class Beliefs {
  constructor() {
    this.title = h("h2")
    this.minds = h("div.minds", {role: "group", "aria-label": "Whose beliefs"})
    this.table = h("table")
    this.note = h("p.note")
    this.element = h("section.card.beliefs", {}, h("div.heading", {}, this.title, this.minds), this.table, this.note)
  }

  load(script) {
    this.script = script
    this.element.hidden = !script.minds.length
    this.minds.hidden = script.minds.length < 2
    this.minds.replaceChildren(...script.minds.map((mind, at) =>
      h("button", {type: "button", "aria-label": script.names[mind.seat], onclick: () => this.#read(at)}, piece(mind.seat))))
    this.turn = 0
    this.mind = null
    if (script.minds.length) this.#read(0)
  }

  /** Show the moment after this turn. A very long game has beliefs only for its start. */
  show(turn) {
    this.turn = turn
    if (!this.mind) return
    const noted = Math.min(turn, this.mind.beliefs.length - 1)
    const bands = this.cells.flatMap(({team, deck, character, bar, words}) => {
      const [value, low, high] = this.mind.beliefs[noted][team][deck][character]
      const truth = this.script.rates[team][deck][character]
      bar.show([value, low, high], truth).title = words.textContent = `${value === null ? "no belief" : `${percent(value, 0)} (${percent(low, 0)} to ${percent(high, 0)})`}, truly ${percent(truth, 0)}`
      return value === null ? [] : [{width: high - low, holds: low <= truth && truth <= high}]
    })
    const width = bands.reduce((sum, band) => sum + band.width, 0) / bands.length
    this.note.textContent = !bands.length ? "It has no beliefs yet." :
      `${noted ? `After turn ${noted}` : "At the start"}, its 95% bands average ${(100 * width).toFixed(0)} points wide, ` +
      `and hold ${bands.filter(band => band.holds).length} of ${bands.length} true rates (the ticks, which it cannot see).`
  }

  #read(at) {
    const {names, agents, minds} = this.script
    const {seat, beliefs} = this.mind = minds[at]
    const cell = (team, deck, character) => {
      const [bar, words] = [track(), h("span.unseen")]
      this.cells.push({team, deck, character, bar, words})
      return h("td", {}, bar, words)
    }
    const known = [...names.keys()].filter(team => beliefs.at(-1)[team].flat(2).some(value => value !== null))
    this.cells = []
    this.title.textContent = `What ${agents[seat].split("(")[0]} believes`
    this.table.replaceChildren(...known.sort((a, b) => (b === seat) - (a === seat)).map(team =>
      h("tbody", {style: `--colour: var(--team-${team})`},
        h("tr", {}, h("th", {scope: "rowgroup"}, piece(team), " ", names[team]), DECKS.map(deck => h("th.note", {scope: "col"}, deck))),
        CHARACTERS.map(({label}, character) =>
          h("tr", {}, h("th.note", {scope: "row"}, badge(character), " ", label), DECKS.map((_, deck) => cell(team, deck, character)))))))
    for (const [index, button] of [...this.minds.children].entries()) button.ariaPressed = index === at
    this.show(this.turn)
  }
}
