// The table at which the bots play: it lays out the parts, and shows what the player asks for.
import {count} from "cranium/components/dom"
import {Odds} from "cranium/components/graph"
import {Button} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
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
import {Beliefs} from "cranium/watch/beliefs"
import {Choice, Turn} from "cranium/watch/commentary"
import {Playback} from "cranium/watch/playback"
import {Player} from "cranium/watch/player"

const ENCORE_MS = 6000

function Result({script: {winner, names, turns, note}, endless, newGame}) {
  useEffect(() => {
    const encore = endless && setTimeout(newGame, ENCORE_MS)
    return () => clearTimeout(encore)
  }, [])
  return html`<div class="banner" role="status">
    ${winner === null ? html`<h2>Unfinished</h2>` : html`<${Piece} seat=${winner}/><h2>${names[winner]} won!</h2>`}
    <p>${winner === null ? "Nobody has won after" : "It took"} ${count(turns.at(-1).number, "turn")}. ${note}</p>
    <${Button} look="pill main" onClick=${newGame}>Play another<//>
  </div>`
}

function Replay({model}) {
  const [latest, odds, waiting] = ["script", "odds", "waiting"].map(name => useParam(model, name))
  const [kept, keep] = useKept("replay", {speed: model.speed})
  const [, redraw] = useState()
  const player = useWidget(() => new Player(kept, redraw))
  if (player.script !== latest) player.load(latest)

  const {moment} = player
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
        <${Widget} of=${player.board}/>
        ${waiting && html`<div class="banner" role="status"><p>${waiting}</p></div>`}
        ${over && !waiting && html`<${Result} script=${script} endless=${model.endless} newGame=${newGame}/>`}
      </div>
      <${Playback} player=${player} newGame=${newGame} onChange=${() => redraw({})}/>
      <div class="below">${model.aside_first ? graph : aside}</div>
    </div>
    <div class="side">
      <section class="card now">
        <${Widget} of=${player.timer}/>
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
