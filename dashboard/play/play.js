// A solo game: the arena, with cards dealt over the board, the coach's hints and the review.
import {percent} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html} from "cranium/components/ui"
import {Arena, choices, useGame} from "cranium/match/arena"
import {gamePage} from "cranium/match/page"
import {Dealt, status} from "cranium/play/dealt"
import {Lobby} from "cranium/play/lobby"
import {points, Review} from "cranium/play/review"

const QUICK_SPEED = 1.8

function Solo({room, open}) {
  const game = useGame(room, () => open(null), room.parts.quick ? QUICK_SPEED : 1)
  const {stage, quick, clock} = game
  const call = stage === "choose" ? coached(game) : stage === "ready" ? ready(game) : clock && underWay(game)
  const switches = [...(quick ? [] : ["pictures"]), "sound", "hints", "odds", "calm"]
  return html`<${Arena} ...${{game, call, switches}} log="Log (CSV)" opens=${stage === "over" && "Odds"}>
    ${clock && html`<${Dealt} game=${game}/>`}
    ${stage === "over" && html`<${Review} ...${game.coach} quick=${quick} turns=${game.turns}/>`}
  <//>`
}

function ready({turn, activities, unmet, act}) {
  const rule = {
    "Club card": "Every team races to answer.",
    "Turbo Rally": "One clock for all three, and a space for each one right.",
    Finale: "One clock for all three. Get two to collect the card.",
  }[turn.kind]
  return {
    words: `${activities.join(", ")}. ${rule ?? "Press the red button when you are ready."}`,
    job: {label: "Start the timer", word: "GO", run: act(unmet.length ? "example" : "start")},
    actions: unmet.length
      ? html`<${Button} look="main" onClick=${act("example")}>New: try ${unmet[0]}<//>
          <${Button} look="plain" onClick=${act("start")}>Skip the example${unmet.length > 1 && "s"}<//>`
      : html`<${Button} look="main" onClick=${act("start")}>Start<//>`,
  }
}

function underWay(game) {
  const jobs = {
    card: {label: "Pause the timer", run: game.act("pause")},
    paused: {label: "Restart the timer", run: game.act("start")},
  }
  return {words: status(game), job: jobs[game.stage]}
}

function coached(game) {
  const {options, act} = game
  const {hints, exact} = game.coach ?? {}
  const worth = option => {
    const rank = hints.findIndex(hint => hint.option === option)
    const {chance, cost, near_tie} = hints[rank]
    return html`<span class="worth">
      <b>${exact ? percent(chance[0], 2) : `≈${percent(chance[0])}`}</b>
      ${!exact && html`<small>${(100 * chance[1]).toFixed(1)}–${(100 * chance[2]).toFixed(1)}</small>`}
      <small>${!rank ? "★ best" : near_tie ? "near tie" : `${points(-cost, 2)} pts`}</small>
    </span>`
  }
  return {
    actions: html`${choices(game, hints && worth)}
      <div class="coach">
        <p class="note">${options.hints && verdict(hints, exact)}</p>
        <${Button} onClick=${act("set", {options: {hints: !options.hints}})}>${options.hints ? "Hide hints" : "Ask the coach"}<//>
      </div>`,
  }
}

function verdict(hints, exact) {
  if (!hints) return "The coach is thinking…"
  if (!exact) return "Your estimated chance of winning after each, with its 95% interval."
  const level = hints.length > 1 && hints.every(hint => hint.near_tie)
  return level ? "Your chance of winning hardly differs. Pick your favourite." : "Your chance of winning after each."
}

export const render = gamePage("play", Lobby, Solo)
