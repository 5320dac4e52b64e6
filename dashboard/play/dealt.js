// The cards in play, under a bar with the clock.
import {Hand, Seconds, useSecondsLeft} from "cranium/cards/hand"
import {count} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useEffect, useLayoutEffect, useRef} from "cranium/components/ui"
import {needed} from "cranium/match/parts"
import {Portrait} from "cranium/match/portraits"

const FOCUS_MS = 900 // keys meant for a guess must not press Continue
const ONWARD = {
  example: ["main", "continue", "Got it"],
  card: ["plain", "pause", "Pause"],
  paused: ["main", "start", "Resume"],
  reveal: ["main", "continue", "Continue"],
}

export function Dealt({game}) {
  const {room, stage, clock, faces, shout, still, sounds, act} = game
  const [look, action, label] = ONWARD[stage]
  const [element, before] = [useRef(), useRef(faces)]
  const done = faces.length > 0 && faces.every(({reveal}) => reveal)
  const rung = clock.spent === (shout?.second ?? clock.limit)
  useLayoutEffect(() => void (innerWidth < 880 && element.current.closest(".arena").scrollIntoView()), [])
  useEffect(() => {
    const changed = ({key, result}, at) => key === before.current[at]?.key && result !== before.current[at].result
    const ended = faces.find(changed)?.result
    if (ended) sounds.play(ended === "wrong" && clock.spent === clock.limit ? "buzz" : ended)
    before.current = faces
  }, [faces])
  useEffect(() => {
    // Whoever is cut short by the clock may still be typing, so then the focus stays on the answer.
    const onward = () => element.current.querySelector(".bar button").focus({preventScroll: true})
    const later = (stage === "paused" || (done && !rung)) && setTimeout(onward, done ? FOCUS_MS : 0)
    return () => clearTimeout(later)
  }, [stage, done])
  return html`<div class="hand" ref=${element}>
    <div class="bar">
      <${Seconds} room=${room}/>
      <div><span role="status">${status(game)}</span><${Fuse} room=${room}/></div>
      ${game.turn.phase === "shout" && stage !== "example" && html`<${Racers} ...${game}/>`}
      <${Button} key=${label} look=${look} onClick=${act(action)}>${label}<//>
    </div>
    <${Hand} ...${{room, faces, still}} overrules scores=${stage !== "example"}/>
    ${stage === "paused" && html`<p class="cover">Paused. The card is hidden and the clock has stopped.</p>`}
  </div>`
}

/** The bots in a Club race. How they look says nothing of when one will shout. */
function Racers({cast, stage, shout, faces}) {
  const shouter = faces[0]?.result === "wrong" && shout?.seat
  const mood = seat =>
    stage === "card" ? "thinking" : stage === "paused" ? "calm" : seat === shouter ? "shouting" : "sad"
  return html`<span class="racers">${cast.map((bot, seat) => bot && html`<${Portrait} rival=${bot.key} mood=${mood(seat)}/>`)}</span>`
}

function Fuse({room}) {
  const left = useSecondsLeft(room)
  return html`<span class="fuse" style="--left: ${left === null ? 1 : left / room.parts.clock.limit}"/>`
}

/** How the card stands, in a few words. */
export function status({stage, turn, faces, names, shout, clock, rules}) {
  const spaces = count(turn.spin?.lights ?? 0, "space")
  const right = faces.filter(({result}) => result === "right").length
  if (stage === "example") return "An example: untimed, and it does not count."
  if (stage !== "reveal") {
    const stake = turn.central[0] ? "to stop them moving" : `for ${spaces}`
    return {
      Card: `Get it to move ${spaces}.`,
      "Club card": clock.limit === null ? `Answer ${stake}. They wait until you pass.` : `Race them ${stake}!`,
      "Turbo Rally": "Any order. A space for each one right.",
      Finale: `Any order. ${needed(rules)} right collects the card.`,
    }[turn.kind]
  }
  const late = clock.spent === clock.limit ? "Time is up. " : ""
  if (faces.length > 1) return `${late}${right} of 3 right.`
  if (turn.kind === "Card") return right ? "Right! On you go." : `${late}No move this time.`
  const when = shout?.second ? ` after ${Math.floor(shout.second)} seconds` : ""
  if (right)
    return shout && when ? `You were first! ${names[shout.seat]} would have shouted${when}.` : "You were first!"
  return shout ? `${names[shout.seat]} shouted it${when}!` : `${late}Nobody got it.`
}
