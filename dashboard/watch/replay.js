// The table at which the bots play: it lays out the parts, and shows what the player asks for.
import {Board} from "cranium/components/board"
import {count} from "cranium/components/dom"
import {Odds} from "cranium/components/graph"
import {Button} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
import {Timer} from "cranium/components/timer"
import {Turns} from "cranium/components/turn"
import {
  html,
  Piece,
  panelView,
  useEffect,
  useLayoutEffect,
  useParam,
  useState,
  useWidget,
  Widget,
} from "cranium/components/ui"
import {SECONDS} from "cranium/game"
import {Beliefs} from "cranium/watch/beliefs"
import {Choice, Turn} from "cranium/watch/commentary"
import {Playback} from "cranium/watch/playback"
import {Player} from "cranium/watch/player"

const ENCORE_MS = 6000

/** Moves the board and the timer, and tells `onMoment` what else there is to show. */
class Scene {
  player = new Player(this)
  board = new Board()
  timer = new Timer("Play the next turn", () => this.player.step())

  /** `left` is where the visitor was, before a reload or a lost connection. */
  constructor(left, onMoment) {
    Object.assign(this, {left, onMoment})
    this.player.speed = left.speed
  }

  load(script) {
    const {played, playing} = script.key === this.left?.key ? this.left : {played: 0, playing: script.turns.length > 0}
    if (script.key === this.left?.key) this.left = null
    this.script = script
    this.board.draw(script.svg, script.start.places)
    this.timer.fit(script.lights)
    this.player.turns = script.turns
    this.player.seek(played)
    if (playing && !this.player.ended) this.player.play()
  }

  #show(news) {
    this.moment = {...this.moment, ...news, script: this.script}
    this.onMoment(this.moment)
  }

  /** The moment between two turns. */
  settle() {
    const turns = this.script.turns.slice(0, this.player.played)
    const turn = turns.at(-1)
    const chose = turns.findLast(({choices}) => choices.length)
    this.board.place(turn?.after ?? this.script.start.places)
    this.board.highlight((turn ?? this.script.start).team)
    this.timer.showTurn(turn)
    this.timer.hold(SECONDS)
    this.#show({turn, card: "played", settled: turns.length, chose, choice: chose?.choices.at(-1)})
  }

  begin(turn) {
    this.board.highlight(turn.team)
    this.timer.show(null)
    this.#show({turn, card: null})
  }

  spin(turn, ms) {
    return this.timer.spin(turn.spin, 0.85 * ms)
  }

  choose(chose, choice) {
    this.#show({chose, choice})
  }

  attempt(turn, ms) {
    this.timer.showTurn(turn)
    this.timer.countDown(SECONDS, ms)
    this.#show({card: "drawn"})
  }

  reveal() {
    this.#show({card: "played"})
  }

  move(turn, ms) {
    return this.board.move(turn.after, ms)
  }

  close() {
    this.onMoment = () => {}
    this.player.pause()
  }
}

function Result({script: {winner, names, turns, note}, endless, newGame}) {
  useEffect(() => {
    const encore = endless && setTimeout(newGame, ENCORE_MS)
    return () => clearTimeout(encore)
  }, [])
  return html`<div class="banner" role="status">
    ${winner === null ? html`<h2>Unfinished</h2>` : html`<${Piece} seat=${winner}/><h2>${names[winner]} win!</h2>`}
    <p>${winner === null ? "Nobody has won after" : "It took"} ${count(turns.at(-1).number, "turn")}. ${note}</p>
    <${Button} look="pill main" onClick=${newGame}>Play another<//>
  </div>`
}

function Replay({model}) {
  const [latest, odds, waiting] = ["script", "odds", "waiting"].map(name => useParam(model, name))
  const [kept, keep] = useKept("replay", {speed: model.speed})
  const [, redraw] = useState()
  const scene = useWidget(() => new Scene(kept, redraw))
  if (scene.script !== latest) scene.load(latest)

  const {player, moment} = scene
  const {script, settled} = moment
  const place = {key: script.key, played: settled, playing: player.playing, speed: player.speed}
  useLayoutEffect(() => {
    if (script.turns.length) keep(place)
  }, Object.values(place))

  const newGame = () => model.send_msg("new game")
  const over = settled > 0 && settled === script.turns.length
  const graph = html`<${Odds} script=${script} odds=${odds} played=${settled}/>`
  const aside = html`<${Widget} of=${{element: model.get_child("aside")}}/>`
  return html`<div class="frame"><div class="sides">
    <div class="side">
      <div class="table">
        <${Widget} of=${scene.board}/>
        ${waiting && html`<div class="banner" role="status"><p>${waiting}</p></div>`}
        ${over && !waiting && html`<${Result} script=${script} endless=${model.endless} newGame=${newGame}/>`}
      </div>
      <${Playback} player=${player} newGame=${newGame} onChange=${() => redraw({})}/>
      <div class="below">${model.aside_first ? graph : aside}</div>
    </div>
    <div class="side">
      <section class="card now">
        <${Widget} of=${scene.timer}/>
        <${Turn} ...${moment} playing=${player.playing}/>
        <${Choice} ...${moment} odds=${odds}/>
      </section>
      ${script.minds.length > 0 && html`<${Beliefs} script=${script} turn=${script.turns[settled - 1]?.number ?? 0}/>`}
      ${model.aside_first ? html`<div>${aside}</div>` : graph}
      <section class="card history"><h2>Turn log</h2><${Turns} turns=${script.turns} played=${settled}/></section>
    </div>
  </div></div>`
}

export const render = panelView(Replay)
