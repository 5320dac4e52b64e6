// What lies beside the game for those who look: the log, the odds, the bots' minds and the menu.
import {button, fold, region} from "cranium/components/controls"
import {h, percent, piece} from "cranium/components/dom"
import {Graph} from "cranium/components/graph"
import {TurnLog} from "cranium/components/turn"
import {howToPlay, optionsForm, ratesTable, strengths} from "cranium/match/parts"

export class Panels {
  /** `switches` are the options that this page has, and `log` names its CSV file. */
  constructor(line, scene, switches, log) {
    const set = options => line.send("set", {options})
    this.log = new TurnLog()
    this.graph = new Graph()
    this.figures = region("div", oddsTable)
    this.table = fold("As a table", this.figures)
    this.table.addEventListener("toggle", () => this.#drawOdds())
    this.graph.element.append(this.table)
    this.invitation = h("div.invitation", {}, h("p", {}, "See each team’s chance of winning, turn by turn."),
      button("pill", "Show live odds", () => set({odds: true})))
    this.bots = region("div.minds", minds)
    this.options = optionsForm(switches, set)
    const menu = [
      h("div.buttons", {},
        button("pill", "Save and leave", () => line.send("leave")),
        button("pill", "Export the game", () => line.send("export", {form: "json"})),
        button("pill", log, () => line.send("export", {form: "csv"}))),
      howToPlay(), this.options,
      h("p.note", {}, "Every turn is saved. Whoever has this page’s link can open this game."),
    ]
    const pages = {Log: [this.log.element], Odds: [this.invitation, this.graph.element], Bots: [this.bots], Menu: menu}
    if (!scene.bots.some(Boolean)) delete pages.Bots
    this.tabs = Object.entries(pages).map(([name, children]) => ({
      name,
      tab: button("tab", name, () => this.open(name)),
      page: h("div.page", {tabindex: 0, role: "group", "aria-label": name}, children),
    }))
    this.element = h("section.card.panels", {},
      h("div.tabs", {}, this.tabs.map(({tab}) => tab)), this.tabs.map(({page}) => page))
    this.open("Log")
  }

  open(wanted) {
    this.opened = wanted
    for (const {name, tab, page} of this.tabs) {
      tab.ariaPressed = name === wanted
      page.hidden = name !== wanted
    }
    if (this.scene) this.show(this.scene, this.advice, this.played)
  }

  /** Only the first `played` turns, so that nothing here spoils one that is still being shown. */
  show(scene, advice, played) {
    Object.assign(this, {scene, advice, played})
    this.options.sync(scene.options)
    this.log.show(scene.turns.slice(0, played), scene.notes)
    if (this.opened === "Odds") this.#drawOdds()
    if (this.opened === "Bots" && advice.beliefs && (played === scene.turns.length || !this.bots.firstChild)) {
      this.bots.update(scene.names, scene.bots, scene.rates, advice.beliefs)
    }
  }

  close() {
    this.graph.resizes.disconnect()
  }

  #drawOdds() {
    const {scene, advice: {odds}, played} = this
    this.invitation.hidden = scene.options.odds || Boolean(odds)
    this.graph.element.hidden = !this.invitation.hidden
    const known = Math.min(played, (odds?.chances.length ?? Infinity) - 1)
    const people = scene.bots.filter(level => !level).length > 1 ? "People" : "You"
    const agents = scene.bots.map(level => level ? `Bot · ${level}` : people)
    this.graph.show({names: scene.names, turns: scene.turns, agents}, odds ?? {}, known)
    if (odds && this.table.open) this.figures.update(scene.names, odds.chances.slice(0, known + 1))
  }
}

function oddsTable(names, chances) {
  return h("table.figures", {},
    h("thead", {}, h("tr", {}, ["Turn", ...names].map(name => h("th", {scope: "col"}, name)))),
    h("tbody", {}, chances.map((row, turn) =>
      h("tr", {}, h("th", {scope: "row"}, `${turn}`), row.map(chance => h("td", {}, percent(chance)))))))
}

function minds(names, levels, rates, beliefs) {
  return names.map((name, seat) => [
    ratesTable(`What the bots believe of ${name}`, beliefs[seat], rates[seat]),
    !seat && h("p.note", {}, "With 95% intervals. The bots are told no rate, not even their own. They all watch the same turns, and so believe the same. A tick marks a bot’s true rate."),
    levels[seat] && h("div.rival", {}, piece(seat),
      h("span.about", {}, h("b", {}, "In truth"), h("span.note", {}, `Level: ${levels[seat]}`)), strengths(rates[seat][0])),
  ])
}
