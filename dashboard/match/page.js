// A page of games. `?game=` in the address is one of them, and without it the page is their lobby.
import {html, panelView, useEffect, useState} from "cranium/components/ui"
import {Frame, useAddress, useRoom} from "cranium/rooms/client"

export const gamePage = (kind, Lobby, Game) =>
  panelView(() => {
    const [address, go] = useAddress()
    const [refusal, setRefusal] = useState("")
    const {game} = address
    const open = (key, how) => go(key ? {game: key} : {}, how)
    const room = useRoom(game ? {kind, room: game} : {kind: `${kind} lobby`}, reply => reply.go && open(reply.go))
    useEffect(() => {
      // A bad link still leads to the lobby, which says what was wrong.
      if (refusal || room.refused) room.complain(room.refused?.refused ?? refusal)
      setRefusal(game && room.refused?.refused)
      if (game && room.refused) open(null, {replace: true})
    }, [room, room.refused])
    const View = game ? Game : Lobby
    const waiting = !room.refused && html`<p class="loading" role="status">Setting out the board…</p>`
    return html`<${Frame} room=${room}>${room.parts ? html`<${View} key=${game} ...${{room, open, address}}/>` : waiting}<//>`
  })
