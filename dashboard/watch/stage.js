// The table at which the bots play: it lays out the parts, and shows what the player asks for.
import {Board} from "cranium/components/board"
import {button} from "cranium/components/controls"
import {count, h, piece} from "cranium/components/dom"
import {Graph} from "cranium/components/graph"
import {Timer} from "cranium/components/timer"
import {SECONDS} from "cranium/game"
import {Beliefs} from "cranium/watch/beliefs"
import {Commentary} from "cranium/watch/commentary"
import {Playback} from "cranium/watch/playback"
import {Player} from "cranium/watch/player"

const ENCORE_MS = 6000

class Stage {
  constructor(model) {
    this.model = model
    this.player = new Player(this)
    this.player.speed = model.speed
    this.board = new Board()
    this.timer = new Timer("Play the next turn", () => this.player.step())
    this.commentary = new Commentary()
    this.beliefs = new Beliefs()
    this.graph = new Graph()
    this.playback = new Playback(this.player, () => this.newGame())
    this.banner = h("div.banner", {role: "status"})
    const {turn, choice, log} = this.commentary
    const aside = h("div.aside", {}, model.get_child("aside"))
    const [beside, below] = model.aside_first ? [aside, this.graph.element] : [this.graph.element, aside]
    below.classList.add("below")
    this.element = h("div.sides", {},
      h("div.side", {}, h("div.table", {}, this.board.element, this.banner), this.playback.element, below),
      h("div.side", {}, h("section.card.now", {}, this.timer.element, turn, choice), this.beliefs.element, beside, log))
  }

  load() {
    this.script = this.model.script
    this.board.draw(this.script.svg, this.script.start.places)
    this.timer.fit(this.script.lights)
    this.commentary.load(this.script)
    this.beliefs.load(this.script)
    this.player.turns = this.script.turns
    this.player.seek(0)
    if (this.script.turns.length) this.player.play()
  }

  newGame() {
    this.model.send_msg("new game")
  }

  /** Show the moment between two turns. */
  settle() {
    const {played, playing, turns} = this.player
    const turn = turns[played - 1]
    const {team} = turn ?? this.script.start
    this.commentary.turn.ariaLive = playing ? "off" : "polite" // a screen reader cannot keep up
    this.board.place(turn?.after ?? this.script.start.places)
    this.board.highlight(team)
    this.timer.showTurn(turn)
    this.timer.hold(SECONDS)
    if (turn) {
      this.commentary.announce(team, `Turn ${turn.number}`)
      this.commentary.reveal(turn)
    } else {
      this.commentary.announce(team, "Start", "They go first.")
    }
    this.commentary.entries.show(turns.slice(0, played))
    this.beliefs.show(turn?.number ?? 0)
    const chose = turns.slice(0, played).findLast(({choices}) => choices.length)
    this.weighed = [chose, chose?.choices.at(-1)]
    this.settled = played
    this.showOdds()
    this.playback.update()
    this.showBanner()
  }

  showOdds() {
    const odds = this.model.odds
    const [turn, choice] = this.weighed
    this.graph.show(this.script, odds, this.settled)
    this.commentary.weigh(turn, choice, odds.values?.[choice?.index])
  }

  showBanner() {
    const {winner, names, turns, note} = this.script
    const waiting = this.model.waiting
    const ended = this.player.ended && this.settled === turns.length
    const over = ended && !waiting && turns.length > 0
    clearTimeout(this.encore)
    this.banner.hidden = !waiting && !over
    if (waiting) this.banner.replaceChildren(h("p", {}, waiting))
    if (!over) return
    const length = count(turns.at(-1).number, "turn")
    this.banner.replaceChildren(
      ...winner === null ? [h("h2", {}, "Unfinished")] : [piece(winner), h("h2", {}, `${names[winner]} win!`)],
      h("p", {}, `${winner === null ? "Nobody has won after" : "It took"} ${length}. ${note}`),
      button("pill.main", "Play another", () => this.newGame()))
    if (this.model.endless) this.encore = setTimeout(() => this.newGame(), ENCORE_MS)
  }

  begin(turn) {
    this.board.highlight(turn.team)
    this.timer.show(null)
    this.commentary.announce(turn.team, `Turn ${turn.number}`, turn.spin ? "" : "In Cranium Central, no spin.")
    this.playback.update()
  }

  spin(turn, ms) {
    return this.timer.spin(turn.spin, 0.85 * ms)
  }

  choose(turn, choice) {
    this.weighed = [turn, choice]
    this.showOdds()
  }

  attempt(turn, ms) {
    this.timer.showTurn(turn)
    this.timer.countDown(SECONDS, ms)
    this.commentary.draw(turn)
  }

  reveal(turn) {
    this.commentary.reveal(turn)
  }

  move(turn, ms) {
    return this.board.move(turn.after, ms)
  }

  close() {
    this.player.pause()
    this.graph.close()
    clearTimeout(this.encore)
  }
}

export function render({model}) {
  const stage = new Stage(model)
  stage.load()
  model.on("script", () => stage.load())
  model.on("odds", () => stage.showOdds())
  model.on("waiting", () => stage.showBanner())
  model.on("remove", () => stage.close())
  return h("div.frame", {}, stage.element)
}
