// The teacher's grid of student by question, the students' writing, and the writing that is projected.
import {finished} from "cranium/classroom/homework"
import {byName, CsvButton} from "cranium/classroom/parts"
import {count} from "cranium/components/dom"
import {Button, encoded, Select} from "cranium/components/inputs"
import {html, useDraft, useEffect, useRef, useState} from "cranium/components/ui"

export const FILE_BYTES = 100_000 // the server's limit, for a hand-in and for a lesson
const ALL = "all"

export function Marks({room, subject, open}) {
  const {homework, room: state} = room.parts
  const sheets = [...(homework.length > 1 ? [[ALL, "All the homework"]] : []), ...room.parts.sheets]
  const key = [subject, state.activity, ALL, sheets.at(-1)?.[0]].find(key => sheets.some(sheet => sheet[0] === key))
  const [reading, read] = useDraft("reading", false)
  const grid = room.parts[`marks ${key}`]
  // A server that has started again has forgotten which grids are being looked at.
  useEffect(() => void (key && key !== ALL && !grid && room.send("look", {key})), [key, !grid])
  const tab = (words, on) => html`<${Button} aria-pressed=${reading === on} onClick=${() => read(on)}>${words}<//>`
  const View = reading ? Writing : Grid
  return html`<div class="buttons sheets">
      ${
        key &&
        html`<label class="field"><span class="unseen">Lesson</span>
            <${Select} options=${sheets} chosen=${key} onChoose=${key => open("marks", key)}/></label>
          ${key !== ALL && [tab("Grid", false), tab("Writing", true)]}
          <${Button} onClick=${() => room.send("switch", {name: "anonymous", on: !state.anonymous})}>
            ${state.anonymous ? "Show names" : "Hide names"}<//>
          <${CsvButton} room=${room} table="marks">Export the marks<//>
          <${CsvButton} room=${room} table="answers">Export every answer<//>`
      }
      <${HandIns} room=${room} onLoad=${key => open("marks", key)}/>
    </div>
    ${!key && html`<p>There is nothing to mark yet. Teach a lesson, set homework, or load the files that students handed in.</p>`}
    ${key === ALL && html`<${AllHomework} room=${room} open=${open}/>`}
    ${grid && html`<${View} key=${key} room=${room} sheet=${key} open=${open} ...${grid}/>`}`
}

function AllHomework({room, open}) {
  const {homework, roster, progress} = room.parts
  const students = byName(roster.filter(({kind}) => kind !== "typed"))
  const heading = ({key, title}) =>
    html`<th><button type="button" onClick=${() => open("marks", key)}><span>${title}</span></button></th>`
  const cell = (own, lesson) => {
    const [right, answered] = own[lesson.key] ?? []
    if (answered === undefined) return html`<td class="blank">Not begun</td>`
    const done = finished(own, lesson)
    return html`<td class=${done ? "" : "unmarked"}><b>${right} of ${lesson.asked}</b>${!done && ` (${lesson.asked - answered} to do)`}</td>`
  }
  const line = ({number, name}) => html`<tr key=${number}>
    <th scope="row"><${Button} look="link" onClick=${() => open("student", number)}>${name}<//></th>
    ${homework.map(lesson => cell(progress[number], lesson))}
  </tr>`
  if (!students.length) return html`<p>Nobody has joined yet.</p>`
  return html`<div class="gradebook all" tabindex="0" role="region" aria-label="Marks"><table>
      <thead><tr><th>Student</th>${homework.map(heading)}</tr></thead><tbody>${students.map(line)}</tbody>
    </table></div>
    <p class="remark">How many were right at the first try. Press a lesson to see each answer, and what the students wrote.</p>`
}

/** Each file goes alone, so that a bad one costs the others nothing. */
function HandIns({room, onLoad}) {
  const [told, tell] = useState(null)
  const input = useRef()
  const load = async ({target}) => {
    const files = [...target.files]
    const [notes, tally] = [[], {loaded: 0, known: 0}]
    target.value = ""
    let sheet
    for (const [at, file] of files.entries()) {
      tell({words: `Loading ${at + 1} of ${files.length}…`, notes})
      const content = (await encoded(file, FILE_BYTES)) ?? ""
      const {reply, problem} = await room.send("hand in", {content}, {itself: true})
      if (reply) tally[reply.known ? "known" : "loaded"]++
      if (problem || reply?.note) notes.push(`${file.name}: ${problem ?? reply.note}.`)
      sheet = reply?.key ?? sheet
    }
    if (tally.loaded + tally.known < files.length)
      notes.push("A hand-in is the small file that a student gets from “Save my hand-in”.")
    const again = tally.known ? ` ${tally.known} had been loaded before.` : ""
    tell({words: `Loaded ${tally.loaded} of ${count(files.length, "file")}.${again}`, notes})
    if (sheet) onLoad(sheet)
  }
  return html`<${Button} onClick=${() => input.current.click()}>Load hand-ins…<//>
    <input ref=${input} type="file" accept=".json" multiple hidden aria-label="Hand-ins" onChange=${load}/>
    ${told && html`<div class="remark" role="status"><b>${told.words}</b>${told.notes.map(note => html`<p>${note}</p>`)}</div>`}`
}

const lookOf = answer =>
  answer.right === null ? "unmarked" : answer.right ? "right" : answer.mended ? "mended" : "wrong"
const SIGNS = {right: "✓", wrong: "✗", mended: "✗✓", unmarked: "✎"}

function Grid({columns, rows, open}) {
  const [picked, pick] = useState(null)
  const headings = [...new Set(columns.map(({heading}) => heading))]
  const holders = {}
  for (const {answers} of rows) {
    for (const slip of new Set(Object.values(answers).map(({slip}) => slip))) {
      if (slip) holders[` ${slip}`] = (holders[` ${slip}`] ?? 0) + 1
    }
  }
  const commonest = Object.entries(holders).sort((a, b) => b[1] - a[1])
  const cell = (row, {key, label}) => {
    const answer = row.answers[key]
    if (!answer) return html`<td class="blank">·</td>`
    const look = lookOf(answer)
    return html`<td class=${look}><button type="button" onClick=${() => pick([row.number, key, label])}>
      <b>${SIGNS[look]}</b> ${look === "wrong" || look === "mended" ? answer.slip || html`<q>${answer.text.slice(0, 40)}</q>` : ""}</button></td>`
  }
  const line = row => html`<tr key=${row.number}>
    <th scope="row"><${Button} look="link" onClick=${() => open("student", row.number)}>${row.name}<//></th>
    <td><b>${row.right} of ${row.of}</b></td><td>${row.guess}</td>
    ${columns.map(column => cell(row, column))}<td>${row.practice}</td>
  </tr>`
  const share = ({key}) => {
    const marked = rows.map(({answers}) => answers[key]).filter(answer => answer && answer.right !== null)
    return html`<td>${marked.length > 0 && `${marked.filter(({right}) => right).length} of ${marked.length}`}</td>`
  }
  const who = rows.find(({number}) => number === picked?.[0])
  const answer = who?.answers[picked[1]]
  if (!rows.length) return html`<p>Nobody has joined yet.</p>`
  return html`${
    commonest.length > 0 &&
    html`<ul class="slips" aria-label="The commonest misconceptions">
      ${commonest.slice(0, 5).map(([slip, many]) => html`<li><b>${slip}</b> ${count(many, "student")}</li>`)}
    </ul>`
  }
    <div class="gradebook" tabindex="0" role="region" aria-label="Marks"><table>
      <thead>
        <tr><td/><td colspan="2"/>
          ${headings.map(name => html`<th class="section" colspan=${columns.filter(({heading}) => heading === name).length}>${name}</th>`)}<td/></tr>
        <tr><th>Student</th><th>Right</th><th>Predicted</th>
          ${columns.map(({label}) => html`<th title=${label}><span>${label}</span></th>`)}<th>Practice</th></tr>
      </thead>
      <tbody>${rows.map(line)}</tbody>
      <tfoot><tr><th>Right first time</th><td colspan="2"/>${columns.map(share)}<td/></tr></tfoot>
    </table></div>
    <p class="remark writing" role="status">${
      answer
        ? html`<b>${who.name}.</b> ${answer.asked || picked[2]} <q>${answer.text}</q>${answer.slip && ` (${answer.slip})`}${
            answer.tries > 1 && html`; at try ${answer.tries}, <q>${answer.last}</q>`
          }`
        : "The first try counts. ✗✓ was put right later. Press a mark to see what was asked, and what was typed."
    }</p>`
}

function Writing({room, sheet, columns, rows, open}) {
  const {projected} = room.parts
  const section = ({key: question, label, scored}) => {
    const writers = rows.filter(({answers}) => answers[question])
    const chosen = projected?.key === sheet && projected.question === question ? projected.numbers : []
    const entry = ({number, name, guess, answers}) => {
      const {text, right} = answers[question]
      const about = {key: sheet, question, number}
      const judge = (sign, words, mark) => html`<${Button} aria-label="${words}: ${name}" aria-pressed=${right === mark}
        onClick=${() => room.send("judge", {...about, right: right === mark ? null : mark})}>${sign}<//>`
      return html`<li key=${number}>
        <p class="writing"><small><b>${name}</b>${!scored && guess && ` predicted ${guess}`}</small>${text}</p>
        ${scored && [judge("✓", "Right", true), judge("✗", "Wrong", false)]}
        <${Button} aria-label="Choose: ${name}" aria-pressed=${chosen.includes(number)}
          onClick=${() => room.send("project", {...about, on: !chosen.includes(number)})}>${chosen.includes(number) ? "Chosen" : "Choose"}<//>
      </li>`
    }
    const project = () => {
      room.send("switch", {name: "projecting", on: true})
      open()
    }
    return html`<section class="column">
      <div class="heading"><h2 class="writing">${label}</h2>
        <${Button} look="pill main" disabled=${!chosen.length} onClick=${project}>Project ${chosen.length || "some"} without names<//>
      </div>
      ${writers.length ? html`<ul class="written">${writers.map(entry)}</ul>` : html`<p class="note">Nobody has written anything yet.</p>`}
    </section>`
  }
  return columns.filter(({written}) => written).map(section)
}

export const Projected = ({room}) => html`<div class="column projected">
  <div class="heading">
    <h1 class="writing">${room.parts.projected.asked}</h1>
    <${Button} look="pill main" onClick=${() => room.send("switch", {name: "projecting", on: false})}>Put them away<//>
  </div>
  <ol>${room.parts.projected.texts.map(text => html`<li class="card writing">${text}</li>`)}</ol>
</div>`
