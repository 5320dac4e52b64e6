// A game's page. The address is a link that anybody can be given, so the room's key is kept out of it.
import {sentence} from "cranium/components/dom"
import {html, panelView, useDraft, useLayoutEffect, useState} from "cranium/components/ui"
import {Frame, randomKey, useRoom} from "cranium/rooms/client"
import {Company, Confirm, Controls, Invitation, Seats, useChoices} from "cranium/shelf/controls"
import {Felt, HowToPlay, Lines, useDealer} from "cranium/shelf/parts"
import {Statistics} from "cranium/shelf/statistics"

export const render = panelView(() => {
  const [key, setKey] = useState(() => history.state?.room ?? randomKey())
  return html`<${Visit} key=${key} name=${key} go=${setKey}/>`
})

function Visit({name, go}) {
  const link = Object.fromEntries(new URLSearchParams(location.search))
  const [bookmark, setBookmark] = useDraft(`bookmark ${name}`, {do: "open", link})
  const [problems, setProblems] = useState({})
  const replied = reply => {
    if (reply.go) go(reply.go)
    else if (Object.keys(reply.problems ?? {}).length) setProblems(reply.problems)
  }
  const room = useRoom({kind: "shelf", room: name}, replied, () => bookmark)
  const {parts} = room
  const search = parts?.form && new URLSearchParams(parts.form.link).toString().replaceAll("%2C", ",")
  useLayoutEffect(() => {
    if (search) history.replaceState({room: name}, "", `?${search}`)
    return () => search && setProblems({})
  }, [search])
  useLayoutEffect(() => {
    if (parts?.bookmark) setBookmark(parts.bookmark)
  }, [parts?.bookmark])
  useLayoutEffect(() => {
    if (parts?.form === null) room.send("open", bookmark) // it could not be stored, and was forgotten
  }, [parts?.form])
  const waiting = html`<p class="loading" role="status">${room.refused ? sentence(room.refused.refused) : "Setting up…"}</p>`
  return html`<${Frame} room=${room}>${parts?.form ? html`<${Game} room=${room} problems=${problems}/>` : waiting}<//>`
}

function Game({room, problems}) {
  const {parts} = room
  const {words, form} = parts
  const [paused, setPaused] = useDraft(`paused ${room.entry.room}`, false)
  const [speed, setSpeed] = useDraft("speed", 1)
  const dealer = useDealer(room, paused)
  const choices = useChoices(room, dealer.frame)
  dealer.tempo.speed = speed
  useLayoutEffect(() => setPaused(dealer.paused), [dealer.paused])
  const isStage = words.is_party && form.seats.includes("friend") && !form.seats.includes("you")
  const marked = box => box in problems || box === room.box
  const bots = Object.entries(form.bots).map(([name, about]) => html`<b>${name}: </b>${about}`)
  return html`<div class="title"><a href="./shelf">← Shelf</a><h1>${words.title}</h1><p class="note">${words.teaches}</p></div>
    ${Object.values(problems).map(problem => html`<p class="problem" role="alert">${sentence(problem)}</p>`)}
    <div class="columns ${isStage ? "stage" : ""} ${words.is_party ? "partying" : ""}">
      <div class="column">
        <${Seats} ...${{room, choices, marked}} frame=${dealer.frame}/>
        <${Confirm} ...${{room, choices}}/>
        ${words.is_party && !parts.frame.played && html`<${Company} choices=${choices}/>`}
        <${Invitation} room=${room}/>
        <${Felt} ...${{dealer, parts}}/>
        <${Controls} ...${{room, dealer, choices, marked, speed, setSpeed}}/>
        <${HowToPlay} words=${words}><h2>The bots</h2><${Lines} lines=${bots}/><//>
      </div>
      <div class="column"><${Statistics} ...${{room, parts}}/></div>
    </div>`
}
