// The Daily: its front, the three rounds, and the result to copy.
import {Hand, Seconds} from "cranium/cards/hand"
import {copy} from "cranium/components/dom"
import {Button, Fold} from "cranium/components/inputs"
import {html, Icon, useEffect, useRef, useState} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {Switch} from "cranium/match/parts"
import {Puzzle} from "cranium/puzzles/puzzle"

const ROUND = CHARACTERS.length + 1 // a card of each character, then a puzzle
const STEPS = 3 * ROUND
const FOCUS_MS = 900 // keys meant for a guess must not press Next
const SWITCHES = {sound: "Cards with sound", pictures: "Cards with pictures", timed: "30 seconds a card"}

const inWords = day =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", {weekday: "long", day: "numeric", month: "long"})

export function Daily({room, today, toPuzzles}) {
  const {day, dealt, marks, score, faces, puzzle} = room.parts
  if (!dealt) return html`<${Front} ...${{room, today, toPuzzles}}/>`
  const total = html`<b class="total">Score ${score}</b>`
  return html`<div class="progress">
      <${Marks} marks=${marks} now=${dealt - 1}/>
      ${
        day < today &&
        html`<p class="note late">This is the Daily of ${inWords(day)}. Finish it, and it counts for that day. ${" "}
          <${Button} look="link" onClick=${() => room.send("begin", {day: today})}>Give it up and start today’s<//></p>`
      }
    </div>
    ${faces && html`<${Cards} room=${room} total=${total}/>`}
    ${puzzle && html`<${Puzzle} room=${room} onward=${dealt < STEPS ? "Next round" : "See your result"} beside=${total}/>`}`
}

function Cards({room, total}) {
  const {faces, dealt, clock} = room.parts
  const bar = useRef()
  const done = Boolean(faces[0]?.reveal)
  useEffect(() => void (innerWidth < 880 && bar.current.parentNode.previousSibling.scrollIntoView()), [dealt])
  useEffect(() => {
    // Whoever is cut short by the clock may still be typing, so then the focus stays on the answer.
    const onward = () => bar.current.querySelector("button").focus({preventScroll: true})
    const later = done && clock.spent !== clock.limit && setTimeout(onward, FOCUS_MS)
    return () => clearTimeout(later)
  }, [done, dealt])
  return html`<div class="hand">
    <div class="bar" ref=${bar}>
      <${Seconds} room=${room}/>
      <p><b>Card ${dealt - Math.floor(dealt / ROUND)} of 12</b>${total}</p>
      ${done && html`<${Button} look="main" onClick=${() => room.send("next")}>${(dealt + 1) % ROUND ? "Next card" : "To the puzzle"}<//>`}
    </div>
    <${Hand} room=${room} faces=${faces} scores/>
    ${done && html`<${Fold} summary="Sound, pictures and the clock"><${Options} room=${room}/><//>`}
  </div>`
}

function Front({room, today, toPuzzles}) {
  const {record, result, day} = room.parts
  const {played, streak} = record.days[today] ?? {}
  const open = !played && !(day >= today)
  const begin = () => room.pending.some(sent => sent.do === "begin") || room.send("begin", {day: today})
  return html`<div class="front">
    <section class="hero">
      <div>
        <p>${inWords(today)}</p>
        <h1>${open || !result ? "The Daily" : "Done for today"}</h1>
        <p>${open || !result ? "Twelve cards and three puzzles, the same for everyone. It takes about five minutes, and you have one try." : "A new Daily opens at midnight."}
          ${open && streak > 0 && ` Finish it to make your streak ${streak + 1}.`}</p>
        <div class="buttons">
          <${Button} look="hero-button" onClick=${open ? begin : toPuzzles}>${open ? "Play today’s" : "More puzzles"}<//>
        </div>
      </div>
      ${!result && html`<${Marks} marks=${[]}/>`}
    </section>
    ${result && html`<${Result} key=${result.day} ...${result} played=${record.dailies}/>`}
    ${open && html`<section class="card"><${Options} room=${room}/></section>`}
  </div>`
}

function Result({day, marks, score, text, played}) {
  const [copied, setCopied] = useState()
  const right = [...marks].map(Number)
  const solved = right.filter((mark, step) => mark && (step + 1) % ROUND === 0).length
  return html`<section class="card result">
    <${Marks} marks=${right}/>
    <div>
      <p class="note">${inWords(day)} · ${played} played in all</p>
      <h2>Score ${score}</h2>
      <p>${right.filter(Boolean).length - solved} of 12 cards, and ${solved} of 3 puzzles</p>
      <${Button} look="main" onClick=${({currentTarget}) => setCopied(copy(text, currentTarget))}>Copy your result<//>
      <p class="note" role="status">${copied ? "Copied. Paste it to a friend." : copied === false ? "This browser would not copy. Select the text below." : "It gives no answer away."}</p>
      ${copied === false && html`<pre>${text}</pre>`}
    </div>
  </section>`
}

function Options({room}) {
  const one = ([option, label]) =>
    html`<${Switch} label=${label} on=${room.parts.options[option]} onChange=${on => room.send("set", {option, on})}/>`
  return html`<div class="options">${Object.entries(SWITCHES).map(one)}</div>`
}

/** A tile for each card and puzzle: right, wrong, or still to come. */
function Marks({marks, now}) {
  const tile = (_, step) => {
    const character = CHARACTERS[step % ROUND]
    const look = step < marks.length ? (marks[step] ? "got" : "missed") : step === now ? "now" : ""
    return html`<span class=${look} style="--colour: var(--${character ? `character-${step % ROUND}` : "puzzle"})">
      ${look === "missed" ? "✕" : character ? html`<${Icon} d=${character.icon}/>` : look === "got" ? "✓" : "?"}
    </span>`
  }
  const label = `${marks.filter(Boolean).length} right of ${marks.length} played, and ${STEPS - marks.length} to go`
  return html`<div class="marks" role="img" aria-label=${label}>${Array.from({length: STEPS}, tile)}</div>`
}
