// Homework: the teacher's dialog, and a student's list. A deadline travels as a moment, and each device shows it in its own time zone.
import {Field, Form, Levels} from "cranium/classroom/parts"
import {copy, sentence} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {Sketch} from "cranium/lessons/ui/tiles"

const SHOWN = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
}

export const when = seconds => new Date(1000 * seconds).toLocaleString(undefined, SHOWN)

/** As a datetime-local box holds it. */
const local = date => new Date(date - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16)

const moment = typed => new Date(typed) / 1000

function nextWeek() {
  const date = new Date()
  date.setDate(date.getDate() + 7)
  date.setHours(8, 0)
  return local(date)
}

const Deadline = ({label, ...rest}) => html`<${Field} label=${label} type="datetime-local" required ...${rest}/>`

export function Homework({room, open, invitation}) {
  const {homework, menu, room: state} = room.parts
  const [form, keep] = useDraft(`homework ${state.code}`, {keys: [], due: nextWeek(), hold: false})
  const [copied, setCopied] = useState(false)
  const change = changes => keep({...form, ...changes})
  const set = async () => {
    const keys = menu.map(({key}) => key).filter(key => form.keys.includes(key))
    const {problem, late} = await room.send("assign", {...form, keys, due: moment(form.due)})
    if (!problem && !late) keep()
  }
  const lesson = ({key, title}) => html`<label class="tick"><input type="checkbox" checked=${form.keys.includes(key)}
    onChange=${({target}) => change({keys: [...form.keys.filter(other => other !== key), ...(target.checked ? [key] : [])]})}/>${title}</label>`
  const link = new URL(`class?code=${state.code}`, invitation?.address ?? location.href).href
  const dues = [...new Set(homework.map(({due}) => due))]
  return html`${dues.map(due => html`<${Due} key=${due} ...${{room, open, due}} lessons=${homework.filter(one => one.due === due)}/>`)}
    ${
      homework.length > 0 &&
      html`<p class="remark">Students work at <b>${link}</b>, while this server is on and they can reach it.${" "}
        <${Button} look="link" onClick=${({target}) => setCopied(copy(link, target))}>${copied ? "Copied" : "Copy the link"}<//></p>`
    }
    <${Form} onSubmit=${set}>
      <h3>${homework.length ? "Set more" : "Students do these at their own pace"}</h3>
      <div class="ticks">${menu.filter(({kind}) => kind).map(lesson)}</div>
      <div class="fields pair">
        <${Levels} room=${room}/>
        <${Deadline} label="Deadline, by your clock" value=${form.due} onType=${due => change({due})}/>
      </div>
      <label class="tick"><input type="checkbox" checked=${form.hold} onChange=${() => change({hold: !form.hold})}/>
        Keep the worked answer back until the deadline</label>
      <button class="pill main big" disabled=${!form.keys.length || room.pending.some(sent => sent.do === "assign")}>Set the homework</button>
    <//>`
}

/** The lessons that share a deadline. */
function Due({room, open, due, lessons}) {
  const [typed, type] = useState(null)
  const [asking, ask] = useState(false)
  const keys = lessons.map(({key}) => key)
  const move = async () => {
    if (!(await room.send("move deadline", {keys, due: moment(typed)})).problem) type(null)
  }
  const lesson = ({key, title}) => html`<li>
    <span><b>${title}</b> <small>${room.parts.finished[key]} of ${room.parts.roster.length} finished</small></span>
    <${Button} aria-label="Marks: ${title}" onClick=${() => open("marks", key)}>Marks<//>
  </li>`
  const past = !lessons[0].open
  return html`<section class="column due">
    <h2>${past ? "Closed" : "Due"} ${when(due)}</h2>
    <ul>${lessons.map(lesson)}</ul>
    <${Form} look="moving" onSubmit=${move}>
      <${Deadline} label="Move the deadline" value=${typed ?? local(new Date(1000 * due))} onType=${type}/>
      <button class="pill" disabled=${typed === null}>Move it</button>
      <${Button} aria-pressed=${asking} onClick=${() => ask(!asking)}>${past ? "It is marked…" : "Withdraw it…"}<//>
    <//>
    ${
      asking &&
      html`<p>It leaves the students’ lists for good. Their answers stay under Marks.</p>
        <${Button} look="pill danger" onClick=${() => room.send("put away", {keys})}>Put it away<//>`
    }
  </section>`
}

/** What a student has to do. `progress` has a note for each lesson that they have begun. */
export function Tasks({room}) {
  const {homework, me} = room.parts
  const lesson = ({key, title, icon, due, open}, index) => {
    const [done, note] = me.progress?.[key] ?? [false, "Not begun"]
    return html`<${Button} look="activity" style="--colour: var(--character-${index % 4})" onClick=${() => room.send("turn to", {key})}>
      <${Sketch} icon=${icon}/>
      <span><b>${done && "✓ "}${title}</b><small>${note}</small><small>${open ? "Due" : "Closed"} ${when(due)}</small></span>
    <//>`
  }
  return html`<section class="card column tasks"><h2>Your homework</h2>${homework.map(lesson)}</section>`
}

export function Elsewhere({room, onLeave}) {
  const {me, room: state} = room.parts
  return html`<section class="card column elsewhere">
    <h2>To carry on another day</h2>
    <p>This browser remembers you. On any other, join room <b>${state.code}</b> as <b>${me.name}</b>, and give your passcode.
      Write it down, and keep it to yourself.</p>
    <p class="code passcode">${me.passcode}</p>
    <${Button} onClick=${onLeave}>Sharing this device? Sign out<//>
  </section>`
}

/** A student's own Back and Next. */
export function Pacing({room}) {
  const {prompts, stage} = room.parts.room
  const {why, open} = room.parts.me.pace
  const go = async to => {
    await (prompts[to] ? room.send("go", {stage: to}) : room.send("turn to", {key: ""}))
    scrollTo(0, 0)
  }
  return html`<div class="pacing">
      <${Button} look="pill big" onClick=${() => go(stage - 1)}>Back<//>
      <${Button} look="pill main big" disabled=${Boolean(why)} onClick=${() => go(stage + 1)}>${prompts[stage + 1]?.onward ?? "Finish"} →<//>
    </div>
    ${why && html`<p class="note waiting">${sentence(why)}</p>`}
    ${!open && stage === 3 && html`<p class="note waiting">After the reveal these boxes stay closed, even if the deadline is moved.</p>`}`
}
