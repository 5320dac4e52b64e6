// A teacher's own copy of a lesson: their words for its question, and questions of their own.
import {FILE_BYTES} from "cranium/classroom/marks"
import {Area, Field, Form, Levels} from "cranium/classroom/parts"
import {Button, encoded, FilePicker, Select} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {Exporting} from "cranium/lessons/ui/exporting"

const KINDS = {choice: "Multiple choice", number: "Number", written: "Written"}
const NO_SLIP = {text: "", slip: "", hint: ""}

/** The lesson that is being edited, and its `key` if the room has it already. */
const useEdited = room => useDraft(`own lesson ${room.entry.room}`, null)

/** Gives a function that opens the editor on whatever lesson the server answers a message with. */
export function useEditor(room, open) {
  const [, edit] = useEdited(room)
  return async (...message) => {
    const {reply} = await room.send(...message)
    if (!reply) return
    edit(reply)
    open("editor")
  }
}

export function OwnLessons({room, open}) {
  const [builtIn, own] = ["lesson", "own"].map(wanted => room.parts.menu.filter(({kind}) => kind === wanted))
  const [key, choose] = useState(builtIn[0].key)
  const [edited] = useEdited(room)
  const edit = useEditor(room, open)
  const load = async file => room.send("load", {content: (await encoded(file, FILE_BYTES)) ?? ""})
  const lesson = ({key, title, used}) => html`<li><b>${title}</b>
    <${Button} aria-label="Edit ${title}" onClick=${() => edit("copy", {key})}>Edit<//>
    ${!used && html`<${Button} aria-label="Remove ${title}" onClick=${() => room.send("drop", {key})}>Remove<//>`}
    <${Exporting} label="Export for no server" words="" aria-label="Export for no server: ${title}" own=${async () => (await room.send("copy", {key})).reply.lesson}/>
  </li>`
  return html`<p>Copy a lesson, put it in your own words, and add questions. Then teach it or set it like any other.</p>
    ${own.length > 0 && html`<div class="due"><ul>${own.map(lesson)}</ul></div>`}
    ${edited && html`<${Button} look="pill main" onClick=${() => open("editor")}>Carry on with “${edited.lesson.title}”, which is not saved<//>`}
    <${Form} look="moving" onSubmit=${() => edit("copy", {key})}>
      <label class="field">Start from<${Select} options=${builtIn.map(({key, title}) => [key, title])} chosen=${key} onChoose=${choose}/></label>
      <${Levels} room=${room}/>
      <button class="pill main">Copy it</button>
    <//>
    <div class="buttons"><${FilePicker} accept=".json" onFile=${load}>Load a lesson’s file…<//></div>
    <p class="note">To choose its numbers first, copy it from its Settings. The editor shows your answers, so keep it off the projector.</p>`
}

const replaced = (list, at, ...items) => [...list.slice(0, at), ...items, ...list.slice(at + 1)]

export function Editor({room, open}) {
  const [edited, edit] = useEdited(room)
  if (!edited) return null
  const {key, lesson} = edited
  const {title, question, givens, questions} = lesson
  const change = changes => edit({key, lesson: {...lesson, ...changes}})
  const close = () => {
    edit()
    open("own")
  }
  const save = async () => {
    if (!(await room.send("keep", {key, lesson})).problem) close()
  }
  const add = kind =>
    change({questions: [...questions, {kind, text: "", answer: "", wrong: kind === "choice" ? [NO_SLIP] : []}]})
  const asked = (one, at) => html`<${Asked} asked=${one} number=${at + 1}
    onChange=${(...changed) => change({questions: replaced(questions, at, ...changed)})}/>`
  const part = (name, words) => html`<label class="tick">
    <input type="checkbox" checked=${lesson[name]} onChange=${() => change({[name]: !lesson[name]})}/>${words}</label>`
  return html`<${Form} look="editor" onSubmit=${save}>
    <${Field} label="Title" value=${title} required maxlength="80" onType=${title => change({title})}/>
    <${Area} label="What students predict" value=${question} required maxlength="500" onType=${question => change({question})}/>
    <${Area} label="What they are told, a fact on each line" rows="4" value=${givens.join("\n")}
      onType=${text => change({givens: text.split("\n")})}/>
    <p class="note">Keep the numbers as they are: the trials and the marking go by the lesson’s.</p>
    ${part("checks", "Ask the lesson’s own check questions, before yours")}
    ${questions.map(asked)}
    <div class="buttons">${Object.entries(KINDS).map(([kind, name]) => html`<${Button} onClick=${() => add(kind)}>+ ${name}<//>`)}</div>
    <div class="buttons">
      <button class="pill main" disabled=${room.pending.some(sent => sent.do === "keep")}>Save in this room</button>
      <${Button} onClick=${() => room.send("download", {lesson})}>Keep as a file<//>
      <${Button} look="pill danger" onClick=${close}>Discard the changes<//>
    </div>
  <//>`
}

/** `onChange` is given the question, or nothing to remove it. */
function Asked({asked, number, onChange}) {
  const {kind, text, answer, wrong} = asked
  const change = changes => onChange({...asked, ...changes})
  const slip = (one, at) => {
    const field = (name, label, maxlength) => html`<${Field} label=${label} value=${one[name]} maxlength=${maxlength}
      onType=${typed => change({wrong: replaced(wrong, at, {...one, [name]: typed})})}/>`
    return html`<div class="fields">
      ${field("text", `Wrong answer ${at + 1}`, 200)}${field("slip", "Its misconception", 60)}${field("hint", "A hint for it", 500)}
    </div>`
  }
  return html`<fieldset class="column due" aria-label="Question ${number}">
    <div class="heading"><h2>${number}. ${KINDS[kind]}</h2><${Button} look="link" onClick=${() => onChange()}>Remove<//></div>
    <${Area} label="Question" value=${text} required maxlength="500" onType=${text => change({text})}/>
    ${
      kind !== "written" &&
      html`<${Field} label="Right answer" value=${answer} required maxlength="200"
          placeholder=${kind === "number" ? "Such as 3/8, 0.375 or 37.5%" : ""} onType=${answer => change({answer})}/>
        ${wrong.map(slip)}
        ${wrong.length < 5 && html`<${Button} look="link" onClick=${() => change({wrong: [...wrong, NO_SLIP]})}>Add a wrong answer<//>`}`
    }
  </fieldset>`
}
