// Homework: the teacher's dialog, and a student's list. A deadline travels as a moment, and each device shows it in its own time zone.
import {Field, Form, Levels} from "cranium/classroom/parts"
import {copy, sentence} from "cranium/components/dom"
import {Button, Select} from "cranium/components/inputs"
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
  const [form, keep] = useDraft(`homework ${state.code}`, {keys: [], due: nextWeek(), hold: true})
  const [copied, setCopied] = useState(false)
  const [more, addMore] = useState(false)
  const change = changes => keep({...form, ...changes})
  const set = async () => {
    const keys = menu.map(({key}) => key).filter(key => form.keys.includes(key))
    const {problem, late} = await room.send("assign", {...form, keys, due: moment(form.due)})
    if (problem || late) return
    keep()
    addMore(false)
  }
  const lesson = ({
    key,
    title,
    idea,
  }) => html`<label class="tick"><input type="checkbox" checked=${form.keys.includes(key)}
    onChange=${({target}) => change({keys: [...form.keys.filter(other => other !== key), ...(target.checked ? [key] : [])]})}/>
    <span>${title} <small>${idea}</small></span></label>`
  const link = new URL(`class?code=${state.code}`, invitation?.address ?? location.href).href
  const dues = [...new Set(homework.map(({due}) => due))]
  const setting = html`<${Form} onSubmit=${set}>
    <div class="ticks">${menu.filter(({kind}) => kind).map(lesson)}</div>
    <div class="fields pair">
      <${Levels} room=${room}/>
      <${Deadline} label="Deadline, by your clock" value=${form.due} onType=${due => change({due})}/>
    </div>
    <label class="tick"><input type="checkbox" checked=${form.hold} onChange=${() => change({hold: !form.hold})}/>
      <span>Keep the worked answer back until the deadline
        <small>Otherwise each student sees it once they have tried every box, and could pass it on.</small></span></label>
    <button class="pill main big" disabled=${!form.keys.length || room.pending.some(sent => sent.do === "assign")}>Set the homework</button>
  <//>`
  const unreachable =
    !invitation &&
    html`<p class="problem">Only this computer can reach the server. For students’ devices, start it again
      with <code>cranium serve --host 0.0.0.0</code>. This room will still be here.</p>`
  if (!homework.length) return html`<h3>Students do these at their own pace</h3>${setting}`
  return html`<p class="remark">Give students this link: <b>${link}</b>${" "}
      <${Button} look="link" onClick=${({target}) => setCopied(copy(link, target))}>${copied ? "Copied" : "Copy it"}<//><br/>
      It works while this server is on. Once everyone has joined, press <b>Lock</b>, so that nobody can start again under a new name.</p>
    ${unreachable}
    ${dues.map(due => html`<${Due} key=${due} ...${{room, open, due}} lessons=${homework.filter(one => one.due === due)}/>`)}
    ${more || form.keys.length ? html`<h3>Set more</h3>${setting}` : html`<${Button} onClick=${() => addMore(true)}>Set more homework…<//>`}`
}

/** Whether a student's `progress` has every answer of this lesson. */
export const finished = (progress, {key, asked}) => progress[key]?.[1] >= asked

/** The lessons that share a deadline. */
function Due({room, open, due, lessons}) {
  const [typed, type] = useState(null)
  const [number, choose] = useState(null)
  const [asking, ask] = useState(false)
  const {roster, progress, extensions} = room.parts
  const students = roster.filter(({kind}) => kind !== "typed")
  const keys = lessons.map(({key}) => key)
  const move = async () => {
    if ((await room.send("move deadline", {keys, number, due: moment(typed)})).problem) return
    type(null)
    choose(null)
  }
  const lesson = one => html`<li>
    <span><b>${one.title}</b>${" "}
      <small>${students.filter(({number}) => finished(progress[number], one)).length} of ${students.length} finished</small></span>
    <${Button} aria-label="Marks: ${one.title}" onClick=${() => open("marks", one.key)}>Marks<//>
  </li>`
  const extension = ({number, name}) => {
    const until = Math.max(...keys.map(key => extensions[key][number] ?? 0))
    return (
      until > 0 &&
      html`<li><span>${name} has until ${when(until)}</span>
      <${Button} aria-label="Take back ${name}’s extra time" onClick=${() => room.send("move deadline", {keys, number, due})}>Take back<//></li>`
    )
  }
  const early = number !== null && typed !== null && moment(typed) <= due
  const past = !lessons[0].open
  return html`<section class="column due">
    <h2>${past ? "Closed" : "Due"} ${when(due)}</h2>
    <ul>${lessons.map(lesson)}${students.map(extension)}</ul>
    <${Form} look="moving" onSubmit=${move}>
      <${Deadline} label="Move the deadline" value=${typed ?? local(new Date(1000 * due))} onType=${type}/>
      <label class="field excused">For<${Select} chosen=${number} onChoose=${choose}
        options=${[[null, "Everyone"], ...students.map(({number, name}) => [number, name])]}/></label>
      <button class="pill" disabled=${typed === null || early}>Move it</button>
      <${Button} aria-pressed=${asking} onClick=${() => ask(!asking)}>${past ? "It is marked…" : "Withdraw it…"}<//>
    <//>
    ${early && html`<p class="note">One student can have more time than the class, but not less.</p>`}
    ${
      asking &&
      html`<p>It leaves the students’ lists for good. Their answers stay under Marks.</p>
        <${Button} look="pill danger" onClick=${() => room.send("put away", {keys})}>Put it away<//>`
    }
  </section>`
}

/** What a student has to do. `progress` has how many are right, and answered, in each lesson that they have begun. */
export function Tasks({room}) {
  const {homework, me} = room.parts
  const lesson = ({key, title, icon, due, open, asked}, index) => {
    const [right, answered] = me.progress[key] ?? []
    const done = answered >= asked
    const begun = done ? `Finished: ${right} of ${asked} right first time` : `Begun: ${answered} of ${asked} answered`
    const note = answered === undefined ? "Not begun" : begun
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
  const {prompts, stage, activity} = room.parts.room
  const {me, homework} = room.parts
  const {why, open} = me.pace
  const {key, asked} = homework.find(({key}) => key === activity)
  const left = !prompts[stage + 1] && open && asked - (me.progress[key]?.[1] ?? 0)
  const go = async to => {
    await (prompts[to] ? room.send("go", {stage: to}) : room.send("turn to", {key: ""}))
    scrollTo(0, 0)
  }
  return html`<div class="pacing">
      <${Button} look="pill big" onClick=${() => go(stage - 1)}>Back<//>
      <${Button} look="pill main big" disabled=${Boolean(why)} onClick=${() => go(stage + 1)}>${prompts[stage + 1]?.onward ?? "Finish"} →<//>
    </div>
    ${why && html`<p class="note waiting">${sentence(why)}</p>`}
    ${left > 0 && html`<p class="note waiting">You have ${left} still to answer.</p>`}
    ${!open && stage === 3 && html`<p class="note waiting">After the reveal these boxes stay closed, even if the deadline is moved.</p>`}`
}
