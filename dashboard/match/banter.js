// What the rivals say and how they look, as the game goes. Their words are in opponents.toml.
import {useSecondsLeft} from "cranium/cards/hand"
import {html} from "cranium/components/ui"
import {Portrait} from "cranium/match/portraits"

const MUTTER_SECONDS = 3

/** The reason that a bot gave for its choice in this turn, if it made one. It makes one at most. */
export function reasonIn({notes}, {names, cast}, seat) {
  const start = `${names[seat]}: `
  return cast[seat] && notes.find(note => note.startsWith(start))?.slice(start.length)
}

/** A turn with its bots' reasons, for `TurnAnimation` to give each a beat. */
export function withChoices(turn, game) {
  const choices = game.cast.map((_, seat) => ({seat, afterCard: seat !== turn.team, why: reasonIn(turn, game, seat)}))
  return {...turn, choices: choices.filter(({why}) => why)}
}

/** Who speaks now, in what mood, and the words. */
function speech(game, elapsed) {
  const {stage, cast, turn, turns, winner, pace, shout, greetings} = game
  const seats = cast.flatMap((bot, seat) => (bot ? [seat] : []))
  const anyone = number => seats[number % seats.length]
  const say = (seat, mood, kind, number) => {
    const lines = cast[seat].voice[kind]
    return {seat, mood, words: lines[(Math.floor(number / cast.length) + seat) % lines.length]}
  }
  const mutter = (seat, number) => say(seat, "thinking", "thinking", number)
  const reaction = ({team, number, kind, marks, shouter}) => {
    if (kind === "Club card" && cast[shouter]) return say(shouter, "shouting", "shouted", number)
    if (kind === "Club card") return say(anyone(number), "sad", shouter === null ? "wrong" : "beaten", number)
    const good = 2 * marks.filter(Boolean).length > marks.length
    if (cast[team]) return say(team, good ? "happy" : "sad", good ? "right" : "wrong", number)
    return say(anyone(number), good ? "calm" : "happy", good ? "praise" : "tease", number)
  }
  const reason = (one, mood) => {
    const seat = seats.find(seat => reasonIn(one, game, seat))
    return seat === undefined ? null : {seat, mood, words: reasonIn(one, game, seat)}
  }
  const hello = {seat: seats[0], mood: "calm", words: greetings?.[seats[0]] ?? cast[seats[0]].voice.hello}

  if (stage === "over") return cast[winner] ? say(winner, "happy", "won", 0) : say(seats[0], "sad", "lost", 0)
  if (stage === "thinking") return mutter(turn.chooser, turn.number)
  const shown = pace.now?.turn
  if (shown && pace.now.choice) return {seat: pace.now.choice.seat, mood: "calm", words: pace.now.choice.why}
  if (shown && pace.played === shown.number) return reaction(shown)
  if (shown && pace.now.beat === "attempt" && cast[shown.team]) return mutter(shown.team, shown.number)
  if (!shown && turn.phase === "shout") {
    if (stage === "card") {
      const beat = turn.number + Math.floor(elapsed / MUTTER_SECONDS)
      return mutter(anyone(beat), beat * cast.length)
    }
    if (cast[game.shouter]) return say(game.shouter, "shouting", "shouted", turn.number) // at a table
    if (stage === "reveal" && game.faces) {
      const shouter = game.faces[0].result === "right" ? 0 : (shout?.seat ?? null)
      return reaction({...turn, shouter})
    }
    return reason(turn, "calm") ?? mutter(anyone(turn.number), turn.number)
  }
  // A reason stays up while people play, since it is more worth reading than a cheer.
  const past = turns.slice(0, pace.played)
  if (past.length < 2 && !past.some(one => reason(one))) return hello
  const lately = past.slice(game.quick ? -12 : -1).reverse()
  return lately.map(one => reason(one, "calm")).find(Boolean) ?? reaction(past.at(-1))
}

export function Banter({game}) {
  useSecondsLeft(game.room)
  const {seat, mood, words} = speech(game, game.room.elapsed)
  return html`<div class="banter">
    <${Portrait} rival=${game.cast[seat].key} mood=${mood}/>
    <p class="bubble" key=${words}><span class="unseen">${game.names[seat]}: </span>${words}</p>
  </div>`
}
