// A bot's turn, on the board: the card that it drew, and what it made of it.
import {Mark} from "cranium/components/turn"
import {Badge, html} from "cranium/components/ui"

const A_PRIME = 7919

/** `pile` is gone through in order, from a place that differs from game to game. */
function drawn(turn, {turns, cast, their_cards}) {
  const pile = their_cards[turn.character]
  const earlier = turns.slice(0, turn.number - 1).filter(one => cast[one.team] && one.character === turn.character)
  const top = [...location.search].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % A_PRIME, 0)
  const used = earlier.reduce((sum, one) => sum + one.marks.length, top)
  return turn.marks.map((_, index) => pile[(used + index) % pile.length])
}

export function TheirCards({game}) {
  const {beat, turn} = game.pace.now
  if (!(game.cast[turn.team] && turn.marks?.length && ["attempt", "reveal"].includes(beat))) return null
  const card = ([label, question, answer, slip], index) => {
    const right = turn.marks[index]
    const attempt =
      beat === "attempt"
        ? html`<span class="dots" role="img" aria-label="Thinking"><i/><i/><i/></span>`
        : html`<${Mark} right=${right}/>
            <span><q>${right ? `${answer[0].toUpperCase()}${answer.slice(1)}!` : slip}</q>${!right && html`<small>Answer: ${answer}</small>`}</span>`
    return html`<li>
      <div><b><${Badge} character=${turn.character}/>${label}</b><p>${question}</p></div>
      <p class="attempt">${attempt}</p>
    </li>`
  }
  return html`<ul class="theirs" style="--colour: var(--character-${turn.character})" aria-label="Their cards">
    ${drawn(turn, game).map(card)}
  </ul>`
}
