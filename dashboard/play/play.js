// A solo game: the arena, with cards dealt over the board, the coach's hints and the review.
import {percent} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useMemo, useRef} from "cranium/components/ui"
import {Arena, choices, endings, useGame} from "cranium/match/arena"
import {gamePage} from "cranium/match/page"
import {Dealt, status} from "cranium/play/dealt"
import {terms} from "cranium/play/ladder"
import {Lobby} from "cranium/play/lobby"
import {points, Review} from "cranium/play/review"
import {TheirCards} from "cranium/play/theirs"

const EQUAL = 0.00005 // chances closer than this read the same
const QUICK_SPEED = 1.8

function Solo({room, open}) {
  const {quick, clock, cast, turns, step, score} = room.parts
  const shown = useRef(0)
  const speed = useMemo(() => {
    const waiting = turns.length - shown.current
    shown.current = turns.length
    return quick ? QUICK_SPEED * Math.max(1, waiting) : 1 // all the turns between two choices take as long as one
  }, [step])
  const lengths = ({team, marks = []}) => (cast[team] && marks.length && !quick ? reading(marks.length) : {})
  const game = useGame(room, () => open(null), speed, lengths)
  const {stage} = game
  const call = {choose: coached, ready, over}[stage]?.(game) ?? (clock && stage !== "watch" && underWay(game))
  const tally =
    !(quick || clock || stage === "over") &&
    html`<p class="score" title="A right answer scores 100, less a point for each second, and 40 at least.">Score <b>${score.toLocaleString("en-GB")}</b></p>`
  const switches = [...(quick ? [] : ["pictures"]), "sound", "hints", "odds", "calm"]
  return html`<${Arena} ...${{game, call, switches}} log="Log (CSV)" opens=${stage === "over" && "Odds"}>
    ${tally}
    ${clock && html`<${Dealt} game=${game}/>`}
    ${stage === "watch" && !quick && html`<${TheirCards} game=${game}/>`}
    ${stage === "over" && html`<${Review} ...${game.coach} game=${game}/>`}
  <//>`
}

/** Time to read a bot's cards, and then its answers. */
const reading = cards => ({attempt: 900 + 600 * cards, reveal: 1000 + 700 * cards, rest: 400})

function over(game) {
  const offer = game.coach?.offer
  const rematch = offer && game.act("rematch", {level: offer.level, rival: offer.rival})
  return {
    actions: html`${endings(game)}
      <${Button} look="plain even" disabled=${!offer} onClick=${rematch}>
        An even match<small>${offer ? terms(offer) : "Finding one…"}</small>
      <//>`,
  }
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
  const {hints, why, exact} = game.coach ?? {}
  const star = hints?.[1]?.cost < EQUAL ? "★ joint best" : "★ best"
  const worth = option => {
    const {chance, cost, near_tie} = hints.find(hint => hint.option === option)
    return html`<span class="worth">
      <b>${exact ? percent(chance[0], 2) : `≈${percent(chance[0])}`}</b>
      ${!exact && html`<small>${(100 * chance[1]).toFixed(1)}–${(100 * chance[2]).toFixed(1)}</small>`}
      <small>${cost < EQUAL ? star : near_tie ? "near tie" : `${points(-cost, 2)} pts`}</small>
    </span>`
  }
  return {
    actions: html`${choices(game, hints && worth)}
      <div class="coach">
        <p class="note">${options.hints && verdict(why, exact)}</p>
        <${Button} onClick=${act("set", {options: {hints: !options.hints}})}>${options.hints ? "Hide hints" : "Ask the coach"}<//>
      </div>`,
  }
}

function verdict(why, exact) {
  if (why === undefined) return "The coach is thinking…"
  return exact ? why : `${why} These chances are estimated, with 95% intervals.`
}

export const render = gamePage("play", Lobby, Solo)
