// The teacher's dialogs. They open on the projector, so none of them ever shows the secret link.
import {GroupDesign} from "cranium/classroom/contest/designer"
import {Editor, OwnLessons} from "cranium/classroom/editor"
import {Homework} from "cranium/classroom/homework"
import {Marks} from "cranium/classroom/marks"
import {byName, CsvButton, Problem, TEACHER} from "cranium/classroom/parts"
import {Rows} from "cranium/classroom/roster"
import {LessonSettings} from "cranium/classroom/settings"
import {Tallies} from "cranium/classroom/tallies"
import {copy} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {Exporting} from "cranium/lessons/ui/exporting"

// Each table, and the activities that fill it.
const TABLES = [
  ["marks", "Marks", ({kind}) => kind],
  ["answers", "Every answer", ({kind}) => kind],
  ["students", "Predictions and results", ({kind, key}) => kind || key === "cards"],
  ["outcomes", "Counts of outcomes", ({kind}) => kind],
  ["cards", "Real cards", ({key}) => key === "cards"],
  ["designs", "Contest designs", ({key}) => key === "compete" || key === "fair"],
  ["pairings", "Contest pairings", ({key}) => key === "compete"],
]

export const spoken = address => address.replace(/^http:\/\//, "")

/** The dialog with this `name`, about its `subject`. `open` shows another, or with no name none. */
export function Tools(given) {
  const {room, open, name, subject} = given
  const {roster, menu, brief, room: state} = room.parts
  const entry = roster.find(({number}) => number === subject)
  const [title, View] = {
    invitation: ["Join the class", Invitation],
    room: [`Room ${state.code}`, RoomTools],
    delete: [`Delete room ${state.code}?`, Deleting],
    everyone: ["Everyone", Everyone],
    student: [entry?.name, Student],
    remove: [entry && `Remove ${entry.name}?`, Removing],
    tallies: brief?.contest
      ? ["Type in a group’s design", GroupDesign]
      : [brief && "Type in a group’s tallies", Tallies],
    settings: [`Settings: ${menu.find(({key}) => key === subject)?.title}`, LessonSettings],
    homework: ["Homework", Homework],
    marks: ["Marks", Marks],
    own: ["Your own lessons", OwnLessons],
    editor: ["Your own lesson", Editor],
  }[name]
  const dialog = useRef()
  useLayoutEffect(() => {
    const {host} = dialog.current.getRootNode()
    dialog.current.showModal()
    host.dataset.dialog = ""
    return () => delete host.dataset.dialog
  }, [])
  useLayoutEffect(() => void (title || open()), [title]) // what it was about has gone
  useLayoutEffect(() => void (room.problem && dialog.current.scrollTo(0, 0)), [room.problem])
  const act = (action, more) => () => {
    open()
    room.send(action, more)
  }
  const onClick = ({target, detail}) => target === dialog.current && detail < 2 && target.close()
  return html`<dialog class="card ${["everyone", "marks"].includes(name) ? "wide" : ""}" aria-labelledby="tool" ref=${dialog}
    onClick=${onClick} onClose=${() => open()}>
    <div class="column">
      <div class="heading"><h2 id="tool">${title}</h2><${Button} onClick=${() => dialog.current.close()}>Close<//></div>
      <${Problem} words=${room.problem}/>
      ${title && html`<${View} ...${given} entry=${entry} act=${act}/>`}
    </div>
  </dialog>`
}

/** `onOther` asks for the server's next address, where it has several. */
export function Invitation({room, invitation, onOther}) {
  const {code, locked} = room.parts.room
  const lead = locked ? "Locked: nobody new can join" : invitation ? "and enter the code" : "The room’s code is"
  return html`<div class="invitation">
    ${
      invitation
        ? html`<img src=${invitation.qr} alt="QR code for ${invitation.address}?code=${code}"/>
          <p>Scan this, or go to <b class="address">${spoken(invitation.address)}</b></p>`
        : html`<div class="problem">
            <b>Phones cannot reach this server.</b>
            <p>It listens on this computer only. Stop it with Ctrl-C, and start it again with:</p>
            <code>cranium serve --host 0.0.0.0</code>
            <p>This room will still be here. Meanwhile you can rehearse, or teach from this screen alone.</p>
          </div>`
    }
    <p>${lead}<strong class="code">${code}</strong></p>
    ${onOther && html`<${Button} look="link" onClick=${onOther}>Phones can’t connect? Try this computer’s other address<//>`}
  </div>`
}

const Group = ({title, children}) => html`<section><h3>${title}</h3><div class="buttons">${children}</div></section>`

function RoomTools({room, open, act, invitation}) {
  const {brief, notes, menu} = room.parts
  const {code, simulated} = room.parts.room
  const [copied, setCopied] = useState(false)
  const copyLink = ({target}) => {
    const link = new URL(`class?room=${code}#${room.entry.key}`, invitation?.address ?? location.href)
    if (copy(link.href, target)) setCopied(true)
    else room.complain("this browser would not copy the link; run “cranium rooms” on the server to see it")
  }
  const leave = async forget => {
    if (forget) await room.send("remember", {on: false})
    if (forget) localStorage.removeItem(TEACHER + code)
    open()
    location.href = "class"
  }
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()
  const tables = TABLES.filter(([, , fills]) => menu.some(one => one.used && fills(one)))
  const table = ([table, words]) => html`<${CsvButton} key=${table} room=${room} table=${table}>${words}<//>`
  const warning = notes?.secret
    ? "This room’s answer is a secret even from the notes, so ignore theirs."
    : "The notes give away the answer, so keep them off the projector."
  return html`<${Group} title="Teach">
      ${brief && html`<${Button} onClick=${act("begin", {key: ""})}>Choose another activity<//>`}
      <${Button} onClick=${act("rehearse", {on: !simulated})}>${simulated ? "Remove the" : "Rehearse with"} simulated students<//>
      <${Button} onClick=${() => open("homework")}>Homework…<//>
      <${Button} onClick=${() => open("own")}>Your own lessons…<//>
      ${notes && html`<a class="pill" href=${notes.link} target="_blank">Teacher’s notes</a>`}
    <//>
    ${notes && html`<p class="note">${warning}</p>`}
    <${Group} title="Screen">
      ${document.fullscreenEnabled && html`<${Button} onClick=${fullScreen}>Full screen<//>`}
      <${Button} onClick=${() => window.switchTheme()}>Light or dark<//>
    <//>
    ${tables.length > 0 && html`<${Group} title="Export for a spreadsheet (CSV)">${tables.map(table)}<//>`}
    <section><h3>With no server</h3><${Exporting}/></section>
    <${Group} title="This room">
      <${Button} onClick=${copyLink}>${copied ? "Copied. Keep it from the class" : "Copy the secret teacher’s link"}<//>
      <${Button} onClick=${() => leave(false)}>Leave<//>
      <${Button} onClick=${() => leave(true)}>Leave, and forget it on this computer<//>
      <${Button} look="pill danger" onClick=${() => open("delete")}>Delete the room…<//>
    <//>
    <p class="note">The link runs this room from any device, such as your phone. If you lose it, run “cranium rooms” on the server.</p>`
}

const Deleting = ({act}) => html`<p>Every name and result in it goes for good. Export first to keep them.</p>
  <${Button} look="pill danger" onClick=${act("delete")}>Delete it<//>`

function Everyone({room: {parts}, open}) {
  return html`<div class="column everyone"><${Rows} roster=${byName(parts.roster)} teams=${parts.brief?.teams} open=${open}/></div>`
}

function Student({room, entry: {number, kind, guess, note, typed, moving}, open, act}) {
  return html`<p>${guess && `Predicted ${guess}. `}${note !== guess && note}</p>
    <div class="buttons">
      ${typed && html`<${Button} onClick=${() => open("tallies", number)}>Correct the ${room.parts.brief?.contest ? "design" : "tallies"}<//>`}
      ${kind === "student" && html`<${Button} onClick=${act("move", {number, on: !moving})}>${moving ? "Cancel the move" : "Move to another phone"}<//>`}
      <${Button} look="pill danger" onClick=${() => open("remove", number)}>Remove, with their results…<//>
    </div>
    ${kind === "student" && html`<p class="note">After a move, the next phone to join with this nickname carries on their work.</p>`}`
}

const Removing = ({entry: {number}, act}) => html`<p>Their predictions and results, in every activity, go for good.</p>
  <${Button} look="pill danger" onClick=${act("remove", {number})}>Remove them<//>`
