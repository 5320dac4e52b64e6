// What a game's own page and a friend's phone both show.
import {html, Piece, useLayoutEffect, useState, useWidget, Widget} from "cranium/components/ui"
import {Dealer} from "cranium/shelf/dealer"
import {StandIns} from "cranium/shelf/games/party/stand_ins"

/** The room must have a game. The component is drawn again whenever the dealer moves on. */
export function useDealer(room, paused = false) {
  const [, redraw] = useState()
  const dealer = useWidget(() => new Dealer(room, paused, () => redraw({})))
  const {frame, due} = room.parts
  useLayoutEffect(() => {
    if (frame) dealer.receive(frame)
  }, [frame])
  useLayoutEffect(() => dealer.arm(), [due])
  return dealer
}

export const Seat = ({seat, frame, children}) =>
  html`<div class="seat ${`${frame?.movers}` === `${seat}` ? "moving" : ""}" style="--colour: var(--team-${seat})">
    <${Piece} seat=${seat}/>${children}
    ${frame?.score.some(Boolean) && html`<span class="wins"><b class="score">${Number(frame.score[seat]?.toFixed(2) ?? 0)}</b> won</span>`}
  </div>`

export const Lines = ({tag = "ul", lines}) => html`<${tag}>${lines.map(line => html`<li>${line}</li>`)}<//>`

export function Felt({dealer, parts: {game, words, away}, canAgain = true}) {
  const {frame, shown, paused} = dealer
  const carryOn = () => {
    dealer.pause(false)
    dealer.focus()
  }
  const begun = frame?.step
  const curtain = () => html`<div class="curtain">
    <h2>${begun ? "Paused" : "Ready?"}</h2>
    ${!begun && html`<${Lines} tag="ol" lines=${words.rules}/>`}
    <p>${words.keys}</p>
    <button type="button" class="go" onClick=${carryOn}>${begun ? "Carry on" : "Start"}</button>
  </div>`
  const ending = () => html`<div class="ending">
    ${frame.winners.map(seat => html`<${Piece} seat=${seat}/>`)}
    <h2 role="alert">${frame.result}</h2>
    ${canAgain && html`<button type="button" class="go" onClick=${() => dealer.again()}>Play again</button>`}
  </div>`
  return html`<section class="arena" aria-label="The game" tabindex="-1" onKeyDown=${event => dealer.key(event)}
      data-shown=${shown === frame ? shown?.played : null}>
    <style>${game.style}</style>
    <${Widget} of=${dealer}/>
    ${words.is_party && html`<${StandIns} room=${dealer.room}/>`}
    <div class="foot">
      <p class="told" role="status">${frame && `${frame.told} ${prompt(frame, words.keys, words.is_party ? [] : away)}`}</p>
      ${shown === frame && frame?.result && ending()}
    </div>
    ${paused && frame?.people.length > 0 && curtain()}
  </section>`
}

function prompt({movers: [seat, rival], names, people, step, scene}, keys, away) {
  if (seat === undefined) return ""
  const [how] = step ? [""] : keys.split(" Or ") // by touch, before the first move
  const mine = people.includes(seat) && rival === undefined
  if (away.length && !mine) return `Waiting for ${away.map(seat => names[seat]).join(" and ")}…`
  if (seat < 0) return step ? "" : "Get ready…"
  if (rival !== undefined || seat === step?.seat || scene.midTurn) return ""
  if (mine) return `Your turn${names[seat] === "You" ? "" : `, ${names[seat]}`}. ${how}`
  if (scene.phase === "judging") return `${names[seat]} is judging.`
  return step ? `${names[seat]} is next.` : `${names[seat]} goes first.`
}

export const HowToPlay = ({words, children}) =>
  html`<section class="card rules">
    <h2>How to play</h2><${Lines} tag="ol" lines=${words.rules}/><p class="note">${words.keys}</p>
    ${children}
    <h2>Assumed here</h2><${Lines} lines=${words.assumed}/>
  </section>`
