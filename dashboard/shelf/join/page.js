// A friend's phone: the code, a name and a seat, and then the game as that seat sees it.
import {sentence} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Piece, panelView, useDraft, useLayoutEffect, useState} from "cranium/components/ui"
import {Frame, useAddress, useRoom} from "cranium/rooms/client"
import {Felt, HowToPlay, Seat, useDealer} from "cranium/shelf/parts"

export const render = panelView(() => {
  const [address, go] = useAddress()
  const [found, setFound] = useState({})
  const code = (address.code ?? "").replace(/\W/g, "").toUpperCase().slice(0, 20)
  const {room, problem} = found.code === code ? found : {}
  if (room) return html`<${Guest} key=${room} entry=${{kind: "shelf", room, key: code}}/>`
  if (code && !problem) return html`<${Knock} key=${code} code=${code} onAnswer=${setFound}/>`
  const enter = typed => {
    setFound({})
    go({code: typed})
  }
  return html`<div class="frame guest"><${CodeForm} first=${code} problem=${problem} onEnter=${enter}/></div>`
})

function Knock({code, onAnswer}) {
  const {parts, refused} = useRoom({kind: "code", room: code})
  useLayoutEffect(() => {
    if (parts?.page) location.replace(`./${parts.page}?game=${parts.room}`)
    else if (parts || refused) onAnswer({code, room: parts?.room, problem: refused?.refused})
  }, [parts, refused])
  return html`<p class="loading" role="status">Finding the game…</p>`
}

const submitted = act => event => {
  event.preventDefault()
  act(event)
}

function CodeForm({first, problem, onEnter}) {
  const [code, type] = useDraft(`code ${first}`, first)
  return html`<form class="card ask" onSubmit=${submitted(() => onEnter(code))}>
    <h1>Join a friend’s game</h1>
    <label>The code on their screen
      <input class="box code" required autocapitalize="characters" autocomplete="off" spellcheck=${false} value=${code}
        aria-invalid=${Boolean(problem)} onInput=${({target}) => type(target.value)}/></label>
    ${problem && html`<p class="problem" role="alert">${sentence(problem)}</p>`}
    <${Button} type="submit" look="pill main">Join<//>
  </form>`
}

function Guest({entry}) {
  const room = useRoom(entry)
  const {frame, free} = room.parts ?? {}
  if (room.refused) return html`<p class="problem" role="alert">${sentence(room.refused.refused)}</p>`
  const View = !frame?.people.length && free?.length ? SeatForm : Game
  return html`<div class="guest"><${Frame} room=${room}>${frame && html`<${View} room=${room}/>`}<//></div>`
}

function SeatForm({room}) {
  const [name, type] = useDraft("name")
  const {words, free} = room.parts
  const sit = ({submitter}) => room.send("sit", {name, seat: Number(submitter?.value ?? free[0])})
  return html`<form class="card ask" onSubmit=${submitted(sit)}>
    <h1>${words.title}</h1>
    <label>Your name
      <input class="box" autocomplete="nickname" value=${name} aria-invalid=${room.box === "name"}
        onInput=${({target}) => type(target.value)}/></label>
    ${free.map(seat => html`<${Button} type="submit" look="pill main" value=${seat}><${Piece} seat=${seat}/>Take seat ${seat + 1}<//>`)}
  </form>`
}

function Game({room}) {
  const {parts} = room
  const dealer = useDealer(room)
  const {names, people} = parts.frame
  const seat = (name, seat) => html`<${Seat} seat=${seat} frame=${dealer.frame}><span class="name">${name}</span><//>`
  return html`<div class="title"><h1>${parts.words.title}</h1></div>
    ${!people.length && html`<p>Every seat is taken, so you are watching.</p>`}
    ${!parts.words.is_party && html`<div class="seats">${names.map(seat)}</div>`}
    <${Felt} ...${{dealer, parts}} canAgain=${people.length > 0}/>
    <${HowToPlay} words=${parts.words}/>`
}
