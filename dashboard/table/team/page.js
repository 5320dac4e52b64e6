// A phone at the table: it picks a team, and then shows the game as that team may see it.
import {sentence} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Piece, panelView, useState} from "cranium/components/ui"
import {Frame, useAddress, useRoom} from "cranium/rooms/client"
import {Family} from "cranium/table/family"

export const render = panelView(() => {
  const [{game = ""}, go] = useAddress()
  const [changing, change] = useState(false)
  const open = key => (key ? go({game: key}, {replace: true}) : location.assign("./join"))
  const room = useRoom({kind: "table", room: game.slice(0, 64), key: "phone"}, reply => reply.go && open(reply.go))
  const {parts, refused} = room
  if (refused || (parts && !parts.level)) {
    return html`<p class="problem" role="alert">
      ${sentence(refused?.refused ?? "this game takes no phones")} <a href="./join">Type a code</a>
    </p>`
  }
  const view = !parts
    ? html`<p class="loading" role="status">Finding the game…</p>`
    : parts.team === null || changing
      ? html`<${Teams} ...${parts} onPick=${team => room.send("join", {team}).then(() => change(false))}/>`
      : html`<${Family} key=${game} ...${{room, open}} onTeam=${() => change(true)}/>`
  return html`<${Frame} room=${room}>${view}<//>`
})

function Teams({names, bots, onPick}) {
  const team = (name, seat) =>
    !bots[seat] &&
    html`<${Button} look="choice" style="--colour: var(--team-${seat})" onClick=${() => onPick(seat)}>
      <${Piece} seat=${seat}/><span>${name}</span>
    <//>`
  return html`<section class="card teams">
    <h1>Which team are you on?</h1>
    ${names.map(team)}
    <p class="note">One phone is enough for a team: pass it to whoever performs.</p>
  </section>`
}
