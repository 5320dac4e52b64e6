// The timer and board of a real table. It says who reads what, and people tap how it went.
import {Button} from "cranium/components/inputs"
import {html, Piece, useEffect} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {Arena, useGame} from "cranium/match/arena"
import {gamePage} from "cranium/match/page"
import {LOG, useEvening} from "cranium/table/evening"
import {Family} from "cranium/table/family"
import {Lobby} from "cranium/table/lobby"

function Table({room, open}) {
  const game = useGame(room, () => open(null))
  const {stage, shouter, sounds} = game
  const {ending, undo} = useEvening(game, open)
  useEffect(() => {
    if (stage === "card") sounds.play("start")
    if (stage === "time") sounds.play(shouter === null ? "buzz" : "club")
  }, [stage])
  const call = stage === "over" ? {actions: ending} : cardCall(game)
  return html`<${Arena} ...${{game, call}} corner=${undo} look="table" switches=${["sound", "odds", "calm"]} log=${LOG}/>`
}

function cardCall(game) {
  const {stage, turn, names, shouter, act} = game
  if (!["ready", "card", "paused", "time"].includes(stage)) return null
  const tap = turn.kind === "Club card" ? "Tap the team that shouts the answer first." : "Tap the result at any time."
  const [words, job] = {
    ready: [reading(game), {label: "Start the timer", word: "GO", run: act("start")}],
    card: [`${tap} The red button stops the clock.`, {label: "Stop the timer", run: act("pause")}],
    paused: ["Stopped. Tap the result, or the red button to go on.", {label: "Restart the timer", run: act("start")}],
    time: [
      shouter === null ? "Time is up! How did it go?" : `${names[shouter]} shouted the answer! Was anybody quicker?`,
    ],
  }[stage]
  return {words, job, actions: results(game)}
}

function reading({turn, names, reader, bots}) {
  const deck = `${CHARACTERS[turn.character].label} ${turn.spin?.lights ? "main" : "Turbo Rally"} deck`
  const who = reader === null ? "One of you:" : `${names[reader]}:`
  if (turn.kind !== "Club card") return `${who} draw from the ${deck}, read it out, and press the red button.`
  const card = bots[turn.team] ? `find the next Club card in the ${deck}, and read it out` : "read it out"
  return `Every team plays. ${who} ${card}. Press the red button, and tap who shouts first.`
}

function results({turn, names, bots, shouter, sounds, room, act}) {
  const result = (right, label, look = "") => {
    const onClick = () => {
      sounds.play(right ? "right" : "wrong")
      room.send("result", {right})
    }
    return html`<${Button} look="${right ? "good" : "bad"} ${look}" onClick=${onClick}>${label}<//>`
  }
  if (turn.phase === "answer") return [0, 1, 2, 3].map(right => result(right, `${right} right`, "narrow"))
  if (turn.phase === "card") {
    return [
      result(1, "✓ Got it"),
      result(0, "✕ Missed"),
      html`<${Button} look="plain" onClick=${act("club")}>Club card<//>`,
    ]
  }
  const shout = (winner, seat, label = names[seat]) =>
    html`<${Button} look="choice" onClick=${act("shout", {winner})}>${seat !== null && html`<${Piece} seat=${seat}/>`}<span>${label}</span><//>`
  const people = names.flatMap((_, seat) => (bots[seat] ? [] : [shout(seat, seat)]))
  if (shouter !== null) return [shout(null, shouter), ...people]
  return [...people, shout(null, null, bots.some(Boolean) ? "None of us" : "Nobody")]
}

export const render = gamePage("table", Lobby, given => html`<${given.room.parts.level ? Family : Table} ...${given}/>`)
