// Small parts that the lobby, the projector and the phone share.
import {sentence} from "cranium/components/dom"
import {Select} from "cranium/components/inputs"
import {Badge, html} from "cranium/components/ui"
import {Derivation} from "cranium/lessons/ui/answer"
import {Score} from "cranium/lessons/ui/tiles"

// With a room's code, these name its key in the browser's storage.
export const [TEACHER, STUDENT] = ["cranium-teacher-", "cranium-student-"]

export const tidied = code => code.replace(/\s/g, "").toUpperCase()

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

const LEVELS = [
  [12, "Age 12"],
  [16, "16 and up"],
]

/** For the lessons that the teacher has yet to begin, set or copy. */
export const Levels = ({room}) => html`<label class="field level"><span>Level</span>
  <${Select} options=${LEVELS} chosen=${room.parts.room.level} onChoose=${level => room.send("level", {level})}/></label>`
