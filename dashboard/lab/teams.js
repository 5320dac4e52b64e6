// The teams of the form: names, agents and rates; who goes first; adding and removing one.
import {select} from "cranium/components/controls"
import {badge, h, piece} from "cranium/components/dom"
import {CHARACTERS, DECKS} from "cranium/game"
import {changeButton, row, slider, text} from "cranium/lab/inputs"

const KEYS = ["main", "rally", "club"] // of the decks
const NEW_NAMES = ["Comets", "Meteors", "Quasars", "Pulsars"]

export class Teams {
  #shelved = new WeakMap() // a drawn team's own rates, in case it wants them back

  constructor(form, offer) {
    this.form = form
    this.offer = offer
    this.scenario = form.scenario
    this.element = h("section.card.teams", {"aria-label": "Teams", tabindex: -1})
    this.#draw()
  }

  #draw() {
    const {teams} = this.scenario
    this.starter = h("span")
    this.#drawStarter()
    this.element.replaceChildren(
      ...teams.map((team, seat) => this.#team(team, seat)),
      h("div.line", {}, row("Goes first", this.starter),
        teams.length < this.offer.most.teams && changeButton("Add a team", () => this.#add())),
      h("p.note", {}, "A rate is the chance of success in 60 seconds: on a card, on each Rally or Finale activity, and alone on a Club card."))
  }

  #drawStarter() {
    const options = [["", "by lot"], ...this.scenario.teams.map(({name}) => [name.trim(), name])]
    this.starter.replaceChildren(select(options, this.scenario.first ?? "", name => this.scenario.first = name || null, {"aria-label": "Goes first"}))
  }

  #team(team, seat) {
    const title = `Team ${seat + 1}`
    const {agents, most} = this.offer
    const summary = h("p.note")
    const seatAgent = name => {
      this.form.agents[seat] = name
      summary.textContent = new Map(agents).get(name.split("(")[0])
    }
    seatAgent(this.form.agents[seat])
    const rates = h("div", {}, this.#rates(team, title))
    const drawn = h("input", {
      type: "checkbox",
      oninput: () => {
        this.#setDrawn(team, drawn.checked)
        rates.replaceChildren(this.#rates(team, title))
      },
    })
    drawn.checked = !team.main
    return h("div.team", {role: "group", "aria-label": title, style: `--colour: var(--team-${seat})`},
      h("div.line", {}, piece(seat),
        text(`${title} name`, team.name, name => this.#rename(team, name), {maxlength: most.name}),
        select([...new Set([...agents.map(([name]) => name), this.form.agents[seat]])].map(name => [name, name]), this.form.agents[seat], seatAgent, {"aria-label": `${title} agent`}),
        this.scenario.teams.length > 2 && changeButton("×", () => this.#remove(seat), {"aria-label": `Remove team ${seat + 1}`})),
      summary, rates,
      h("label.note", {}, drawn, "Draw its rates from the population for each game"))
  }

  #rates(team, title) {
    if (!team.main) return ""
    return h("div.rates", {}, h("span"), DECKS.map(deck => h("b.note", {}, deck)),
      CHARACTERS.flatMap(({label}, character) => [
        h("span", {title: label}, badge(character)),
        ...DECKS.map((deck, index) => slider(`${title} ${label} ${deck} rate`, team[KEYS[index]], character)),
      ]))
  }

  #setDrawn(team, drawn) {
    if (drawn) this.#shelved.set(team, {...team})
    for (const deck of KEYS) {
      const typical = CHARACTERS.map(() => this.scenario.population[deck])
      team[deck] = drawn ? null : this.#shelved.get(team)?.[deck] ?? typical
    }
  }

  #rename(team, name) {
    if (this.scenario.first === team.name.trim()) this.scenario.first = name.trim()
    team.name = name
    this.#drawStarter()
  }

  #add() {
    const {teams} = this.scenario
    const taken = teams.map(({name}) => name.trim().toLowerCase())
    const team = {name: NEW_NAMES.find(name => !taken.includes(name.toLowerCase()))}
    this.#setDrawn(team, false)
    teams.push(team)
    this.form.agents.push(this.offer.agent)
    this.#draw()
    this.element.querySelectorAll("[type=text]")[teams.length - 1].focus()
  }

  #remove(seat) {
    const [team] = this.scenario.teams.splice(seat, 1)
    if (this.scenario.first === team.name.trim()) this.scenario.first = null
    this.form.agents.splice(seat, 1)
    this.#draw()
    this.element.focus()
  }
}
