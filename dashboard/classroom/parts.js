// Small parts that the lobby, the projector and the phone share.
import {sentence} from "cranium/components/dom"
import {Button, Select} from "cranium/components/inputs"
import {Badge, html, useEffect, useState} from "cranium/components/ui"
import {Derivation} from "cranium/lessons/ui/answer"
import {Score} from "cranium/lessons/ui/tiles"

// With a room's code, these name its key in the browser's storage.
export const [TEACHER, STUDENT] = ["cranium-teacher-", "cranium-student-"]

export const tidied = code => code.replace(/\s/g, "").toUpperCase()

export const byName = roster => [...roster].sort((a, b) => a.name.localeCompare(b.name, "en", {numeric: true}))

export const Characters = () =>
  html`<p class="characters">${[0, 1, 2, 3].map(character => html`<${Badge} character=${character}/>`)}</p>`

export const Problem = ({words}) => words && html`<p class="problem" role="alert">${sentence(words)}</p>`

export const Estimate = ({look, name, of: {count, text, interval}}) =>
  html`<${Score} look=${look} name="${name}: ${count}" value=${text} note=${interval && `95%: ${interval}`}/>`

export const Working = ({text, steps}) =>
  html`<section class="card column working" tabindex="0"><h2>Why it is ${text}</h2><${Derivation} steps=${steps}/></section>`

export const Rehearsal = ({simulated}) =>
  simulated > 0 && html`<p class="banner">Rehearsal: these results include ${simulated} simulated students.</p>`

/** A form that does not leave the page. */
export function Form({look, onSubmit, children}) {
  const submit = event => {
    event.preventDefault()
    onSubmit()
  }
  return html`<form class="column ${look ?? ""}" onSubmit=${submit}>${children}</form>`
}

export const Field = ({label, onType, ...rest}) =>
  html`<label class="field">${label}<input autocomplete="off" ...${rest} onInput=${({target}) => onType(target.value)}/></label>`

export const Area = ({label, onType, ...rest}) =>
  html`<label class="field area">${label}<textarea rows="2" ...${rest} onInput=${({target}) => onType(target.value)}/></label>`

/** Saves one of the room's tables. A contest's may have games to solve first, and is asked for until it comes. */
export function CsvButton({room, table, children}) {
  const [waiting, wait] = useState(null)
  useEffect(() => {
    if (!waiting) return
    let wanted = true
    const ask = async () => {
      const {reply} = await room.send("export", {table})
      if (wanted) wait(reply?.share === undefined ? null : reply)
    }
    const timer = setTimeout(ask, "share" in waiting ? 300 : 0)
    return () => {
      wanted = false
      clearTimeout(timer)
    }
  }, [waiting])
  const solving = waiting && "share" in waiting
  return html`<${Button} onClick=${() => wait(solving ? null : (waiting ?? {}))}>
    ${solving ? `Solving the games: ${Math.floor(100 * waiting.share)}%. Stop` : children}<//>`
}

const LEVELS = [
  [12, "Age 12"],
  [16, "16 and up"],
]

/** For the lessons that the teacher has yet to begin, set or copy. */
export const Levels = ({room}) => html`<label class="field level"><span>Level</span>
  <${Select} options=${LEVELS} chosen=${room.parts.room.level} onChoose=${level => room.send("level", {level})}/></label>`
