// A game with our cards, on the shared screen or on a phone. The cards lie on the board.
import {count} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Piece, useEffect, useState} from "cranium/components/ui"
import {Arena, useGame} from "cranium/match/arena"
import {canStart, Dealt} from "cranium/table/dealt"
import {LOG, useEvening} from "cranium/table/evening"

/** A phone has `onTeam`, which asks again for its team. */
export function Family({room, open, onTeam}) {
  const phone = Boolean(onTeam)
  const {playing, phones, team} = room.parts
  // A phone is quiet in another team's turn, unless that team has no phone of its own.
  const acts = !phone || playing.includes(team) || !playing.some(one => phones[one])
  const game = {...useGame(room, () => open(null)), phone, acts}
  const {stage, step, hand, names, code, sounds} = game
  const {ending, undo} = useEvening(game, open)
  const [inviting, invite] = useState(null)
  useEffect(() => invite(null), [step])
  sounds.on &&= !phone
  useSounds(game)

  const dealt = hand && stage !== "watch"
  const drawing = ["card", "reveal"].includes(stage) && hand.faces.some(face => face.pad || face.show)
  const invited = inviting ?? (!phone && !step && stage === "spin")
  const call = stage === "over" ? {actions: ending} : dealt ? cardCall(game) : !acts && waitingCall(game)
  const corner = html`<div class="corner">
    ${
      phone
        ? html`<${Button} aria-label="Change team" onClick=${onTeam}><${Piece} seat=${team}/><span>${names[team]}</span><//>`
        : html`<${Button} aria-label="Phones: code ${code}" aria-pressed=${invited} onClick=${() => invite(!invited)}>Code ${code}<//>`
    }
    ${acts && undo}
  </div>`
  const switches = [...(phone ? [] : ["sound"]), "odds", "calm"]
  return html`<${Arena} ...${{game, call, corner, switches}} look="table family ${dealt ? "dealt" : ""} ${drawing ? "drawing" : ""}" log=${LOG}>
    ${dealt && html`<${Dealt} key=${hand.deal} game=${game}/>`}
    ${invited && html`<${Invitation} ...${game} onClose=${() => invite(false)}/>`}
  <//>`
}

function useSounds({stage, hand, sounds}) {
  const verdicts = hand?.faces.map(face => face.right) ?? []
  const [right, wrong] = [true, false].map(verdict => verdicts.filter(one => one === verdict).length)
  useEffect(() => void (stage === "card" && sounds.play("start")), [stage])
  useEffect(() => void (stage === "reveal" && verdicts.includes(null) && sounds.play("buzz")), [stage])
  useEffect(() => void (right && sounds.play("right")), [right])
  useEffect(() => void (wrong && sounds.play("wrong")), [wrong])
}

function cardCall(game) {
  const {stage, hand, act} = game
  const job = {
    ready: canStart(game) && {label: "Start the timer", word: "GO", run: act("start")},
    card: {label: "Stop the timer", run: act("pause")},
    paused: {label: "Restart the timer", run: act("start")},
  }[stage]
  return {words: hand.faces.map(face => face.label).join(", "), job: job || null}
}

const waitingCall = ({stage, names, playing}) =>
  stage !== "watch" && {title: `Over to ${names[playing[0]]}`, words: "Watch the big screen.", job: null, actions: null}

function Invitation({invitations, code, names, bots, phones, joined, onClose}) {
  const [tried, setTried] = useState(0)
  const door = invitations[tried % invitations.length]
  const using = seat =>
    phones[seat] ? count(phones[seat], "phone") : joined.includes(seat) ? "phone away" : "this device"
  const team = (name, seat) =>
    !bots[seat] && html`<li><${Piece} seat=${seat}/><b>${name}</b><span>${using(seat)}</span></li>`
  return html`<section class="card joining">
    <h2>Pass this device round, or join by phone</h2>
    <div class="door">
      ${door && html`<img src=${door.qr} alt="QR code for ${door.address}?code=${code}"/>`}
      <div>
        ${
          door
            ? html`<p>Scan this, or open <b>${door.address.replace("http://", "")}</b> and type</p>`
            : html`<p>To let phones join, stop Cranium Lab and start it again with <code>--host 0.0.0.0</code> on the end,
              ${" "}as in <code>python3 make.py run --host 0.0.0.0</code>. This game will still be here.
              ${" "}Meanwhile, <a href="./join?code=${code}" target="_blank">another window</a> can join with its code:</p>`
        }
        <p class="code">${code}</p>
      </div>
    </div>
    <ul>${names.map(team)}</ul>
    <div class="buttons">
      <${Button} onClick=${onClose}>Show the board<//>
      ${invitations.length > 1 && html`<${Button} onClick=${() => setTried(tried + 1)}>Try another address<//>`}
    </div>
  </section>`
}
