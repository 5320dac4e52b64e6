// Before a table game: who sits where, and what the box is like.
import {button, fold, region, select} from "cranium/components/controls"
import {h, piece} from "cranium/components/dom"
import {field, howToPlay, optionsForm, savedGames, strengths} from "cranium/match/parts"

const NAMES = ["Owls", "Foxes", "Otters", "Pandas"]

export class Seats {
  constructor(line, {bots, box, options}) {
    this.bots = bots
    this.seats = NAMES.slice(0, 2).map(name => ({name, bot: null}))
    this.first = null
    this.list = h("ol.seats")
    this.starter = h("div")
    this.add = button("pill", "Add a team", () => this.change(() => this.seats.push({name: this.spareName(), bot: null})))
    const form = optionsForm(["sound", "odds", "calm"], change => Object.assign(options, change))
    form.sync(options)
    const number = (key, min, max) => h("input", {type: "number", name: key, min, max, value: box[key]})
    const inputs = {
      "Spaces, with START": number("spaces", 2, 200),
      "Planets on (START is 0)": h("input", {name: "planets", value: box.planets}),
      "Red lights": number("lights", 1, 6),
      "Wild spins (%)": number("wild", 0, 100),
    }
    const start = () => line.send("new", {setup: {
      teams: this.seats.map(({name, bot}) => bot ? {bot} : name),
      first: this.first,
      options,
      ...Object.fromEntries(Object.values(inputs).map(({name, type, value}) => [name, type === "number" && value ? Number(value) : value])),
    }})
    this.resume = region("span", game => game && button("hero-button.second", `Resume ${game.names.join(" v ")}`, () => line.send("open", {game: game.key})))
    this.games = savedGames(line)
    this.games.classList.add("wide")
    this.element = h("div.lobby", {},
      h("section.hero", {},
        h("div", {}, h("h1", {}, "Got the box? This is its timer."),
          h("p", {}, "It spins, counts down and keeps the board. You draw your own cards, and tap how each one went."),
          h("div.buttons", {}, button("hero-button", "Start the game", start), this.resume),
          howToPlay()),
        h("div.cast", {"aria-hidden": true}, NAMES.map((_, seat) => piece(seat)))),
      h("section.card", {}, h("div.heading", {}, h("h2", {}, "Teams, in the order of play"), this.add), this.list, this.starter),
      h("section.card", {}, h("h2", {}, "Options"), form,
        fold("Match your own board and timer",
          h("p.note", {}, "The rulebook gives no board and no odds, so these figures are assumed. Put in your box’s own."),
          h("div.options", {}, Object.entries(inputs).map(([label, input]) => field(label, input))))),
      this.games)
    this.draw()
  }

  show(lobby) {
    const {games} = lobby
    this.games.update(lobby)
    this.resume.update(games[0]?.winner === null ? games[0] : null)
  }

  spareName() {
    return NAMES.find(name => this.seats.every(seat => seat.name !== name))
  }

  /** Make a change, and leave the focus on a control of that seat. */
  change(work, seat = this.seats.length) {
    work()
    if (this.first >= this.seats.length) this.first = null
    this.draw()
    this.list.children[Math.min(seat, this.seats.length - 1)].querySelector("select").focus()
  }

  draw() {
    const kinds = [[null, "People"], ...this.bots.map(({key, name, level}) => [key, `${name} (${level.toLowerCase()} bot)`])]
    this.list.replaceChildren(...this.seats.map((seat, index) => {
      const bot = this.bots.find(({key}) => key === seat.bot)
      const oninput = ({target}) => {
        seat.name = target.value
        this.drawStarter()
      }
      const remove = button("pill", "✕", () => this.change(() => this.seats.splice(index, 1), index))
      Object.assign(remove, {ariaLabel: `Remove team ${index + 1}`, disabled: this.seats.length === 2})
      return h("li", {}, piece(index),
        bot ? strengths(bot.rates.main) : h("input", {value: seat.name, maxlength: 40, "aria-label": `Name of team ${index + 1}`, oninput}),
        select(kinds, seat.bot, key => this.change(() => seat.bot = key, index), {"aria-label": `Who plays team ${index + 1}`}),
        remove)
    }))
    this.add.hidden = this.seats.length === NAMES.length
    this.drawStarter()
  }

  drawStarter() {
    const names = this.seats.map(({name, bot}, seat) => [seat, this.bots.find(({key}) => key === bot)?.name ?? name])
    this.starter.replaceChildren(field("First (next birthday)", select([[null, "Draw lots"], ...names], this.first, seat => this.first = seat)))
  }
}
