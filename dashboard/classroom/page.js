// `?code=` in the address is a student, `?room=` is a teacher, and without either the page is the lobby.
// A teacher's link has its secret after the #, which is never sent and is gone from the address at once.
import {Lobby, NO_SUCH_LINK} from "cranium/classroom/lobby"
import {STUDENT, TEACHER, tidied} from "cranium/classroom/parts"
import {Phone} from "cranium/classroom/phone"
import {Projector} from "cranium/classroom/projector"
import {count} from "cranium/components/dom"
import {html, panelView, useLayoutEffect, useState} from "cranium/components/ui"
import {Frame, randomKey, useAddress, useRoom} from "cranium/rooms/client"

const linked = {[tidied(new URLSearchParams(location.search).get("room") ?? "")]: location.hash.slice(1, 65)}
history.replaceState(null, "", location.pathname + location.search)
addEventListener("hashchange", () => /^#\w{32}$/.test(location.hash) && location.reload())

export const render = panelView(() => {
  const [address, go] = useAddress()
  const [refusal, refuse] = useState({})
  const teaching = Boolean(address.room)
  const code = tidied(address.room || address.code || "").slice(0, 12)
  const enter = (query, how) => {
    refuse({})
    go(query, how)
  }
  const secret = teaching && (linked[code] || localStorage.getItem(TEACHER + code))
  if (refusal.code === code) return html`<${Lobby} problem=${refusal.words} code=${refusal.typed} enter=${enter}/>`
  if (!code || (teaching && !secret)) return html`<${Lobby} wanted=${code} enter=${enter}/>`
  return html`<${Classroom} key=${code + secret} ...${{code, secret, refuse}}/>`
})

function Classroom({code, secret, refuse}) {
  const stored = (secret ? TEACHER : STUDENT) + code
  const [kept] = useState(() => secret || localStorage.getItem(stored))
  const [key] = useState(() => kept || randomKey())
  const room = useRoom({kind: "room", room: code, key})
  const {parts, refused, pending} = room
  const inside = Boolean(parts && (!secret || parts.roster))

  useLayoutEffect(() => {
    if (refused?.gone) localStorage.removeItem(stored)
    if (secret && (parts ? !inside : refused?.refused.startsWith("no room"))) refuse({code, words: NO_SUCH_LINK})
    else if (refused) refuse({code, words: refused.refused, typed: secret || refused.gone ? "" : code})
  }, [refused, Boolean(parts)])

  // Safari deletes what a script has stored after a week away. The server then goes by its cookie.
  useLayoutEffect(() => {
    if (!inside) return
    localStorage.setItem(stored, key)
    if (secret) room.send("remember", {on: true}, {itself: true})
    else if (parts.returning && !kept) room.send("join", {name: parts.returning})
    document.body.dataset.bare = ""
    return () => delete document.body.dataset.bare
  }, [inside])

  if (!inside) return html`<p class="waiting" role="status">Finding the room…</p>`
  const sending = pending.length > 0 && html`<p class="sending">${count(pending.length, "tap")} waiting to be sent</p>`
  return html`<${Frame} room=${room} projected=${Boolean(secret)} floating=${sending}>
    <${secret ? Projector : Phone} room=${room}/>
  <//>`
}
