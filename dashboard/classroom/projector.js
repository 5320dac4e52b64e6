// The teacher's screen, for the whole room to read. The bar at its foot always says what comes next.
import {League} from "cranium/classroom/contest/league"
import {Projected} from "cranium/classroom/marks"
import {Section} from "cranium/classroom/paper"
import {Estimate, Levels, Rehearsal, Working} from "cranium/classroom/parts"
import {Roster} from "cranium/classroom/roster"
import {Invitation, spoken, Tools} from "cranium/classroom/tools"
import {capitalised} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {Figure} from "cranium/lessons/ui/figure"
import {Primer} from "cranium/lessons/ui/primer"
import {Givens, RunButtons, Score, Sketch} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const WIDEST = 470 // a wider chart is magnified, words and all
const TRIAL = "One trial"
const CHARTS = {running: "Over time", mosaic: "Table", luck: "Test"} // the others go by their kind
const SWITCHES = {paused: ["Pause", "Resume"], anonymous: ["Hide names", "Show names"], locked: ["Lock", "Unlock"]}

export function Projector({room}) {
  const {room: state, brief, step, invitations} = room.parts
  const [tool, show] = useDraft(`tool ${state.code}`, null)
  const [tried, setTried] = useDraft("address", 0)
  const open = (name, subject) => {
    room.complain("")
    show(name && {name, subject})
  }
  const invitation = invitations[tried % invitations.length]
  const given = {room, open, invitation, onOther: invitations.length > 1 && (() => setTried(tried + 1))}
  const stage = ({name}, at) =>
    html`<li aria-current=${at === state.stage ? "step" : null}><span>${at < state.stage ? "✓" : at + 1}</span><b class=${at === state.stage ? "" : "unseen"}>${name}</b></li>`
  const toggle = ([name, words]) =>
    html`<${Button} look=${state[name] ? "pill on" : "pill"} onClick=${() => room.send("switch", {name, on: !state[name]})}>
      ${words[Number(state[name])]}<//>`
  const {kind} = room.parts.menu.find(({key}) => key === state.activity) ?? {}
  const projecting = state.projecting && room.parts.projected
  const where = invitation ? spoken(invitation.address) : "This computer only"
  return html`<div class="projector">
    <div class="top">
      <${Button} look="join" title="Show the QR code" onClick=${() => open("invitation")}>
        <small>${state.locked ? "Locked" : where}</small><b class="code">${state.code}</b>
      <//>
      <ol class="stepper">${state.prompts?.map(stage)}</ol>
      <div class="buttons">
        ${Object.entries(SWITCHES).map(toggle)}
        ${kind === "lesson" && html`<${Button} onClick=${() => open("settings", state.activity)}>Settings<//>`}
        <${Button} onClick=${() => open("marks")}>Marks<//>
        <${Button} onClick=${() => open("room")}>Room…<//>
      </div>
    </div>
    <${Rehearsal} simulated=${state.simulated}/>
    ${projecting && html`<${Projected} room=${room}/>`}
    <div class="floor" hidden=${projecting}>
      ${brief ? html`<${brief.contest ? League : Activity} key="${step} ${state.stage}" room=${room}/>` : html`<${Welcome} ...${given}/>`}
      <${Roster} room=${room} open=${open}/>
    </div>
    <div class="dock"><${Dock} room=${room}/></div>
    ${tool && html`<${Tools} ...${given} ...${tool}/>`}
  </div>`
}

function Welcome(given) {
  const {room, open} = given
  const activity = ({key, title, idea, icon, begun, kind}, index) => html`<div>
    <${Button} look="activity" style="--colour: var(--character-${index % 4})" onClick=${() => room.send("begin", {key})}>
      <${Sketch} icon=${icon}/>
      <span><b>${title}</b><small>${begun ? "Begun: carry on" : index || kind === "own" ? idea : `Start here: ${idea.toLowerCase()}`}</small></span>
    <//>
    ${kind === "lesson" && html`<${Button} look="link" title="Settings" aria-label="Settings of lesson ${index + 1}" onClick=${() => open("settings", key)}>⚙<//>`}
  </div>`
  return html`<div class="welcome">
    <section class="card column"><h1>Join the class</h1><${Invitation} ...${given}/></section>
    <section class="card column">
      <div class="heading"><h2>Choose an activity</h2><${Levels} room=${room}/></div>
      <div class="activities">${room.parts.menu.map(activity)}</div>
      <div class="buttons">
        <${Button} onClick=${() => open("homework")}>Homework${room.parts.homework.length > 0 && ` (${room.parts.homework.length} set)`}…<//>
        <${Button} onClick=${() => open("own")}>Your own lessons…<//>
      </div>
    </section>
  </div>`
}

function Activity({room}) {
  const {room: state, brief, me, pooled, working} = room.parts
  const solving = me.forms?.work && !working // the class's estimate would all but give the answer
  const later = brief.later?.[state.stage]
  return html`<div class="column">
    <div class="heading posed">
      <h1>${later ?? brief.question}</h1>
      <div class="scores">
        ${state.stage > 0 && !later && !solving && html`<${Estimate} look="seen" name="Class" of=${pooled}/>`}
        ${working && html`<${Score} look="exact" name="Exact answer" value=${working.text}/>`}
      </div>
    </div>
    <${me.forms?.check || solving ? Doing : Panes} room=${room}/>
  </div>`
}

/** The class's dots, and beside them whatever the teacher picks. */
function Panes({room}) {
  const {brief, me, working, pictures, room: state} = room.parts
  const [picked, pick] = useState(state.stage === 1 && brief.trial ? TRIAL : null)
  const {playing, end} = useTrial(brief, me.script, null, picked === TRIAL)
  const run = count => {
    if (count === 1) pick(TRIAL)
    room.send("run", {count})
  }
  const [first, ...others] = pictures.map(picture => html`<${Figure} picture=${picture} widest=${WIDEST}/>`)
  const panes = new Map(
    pictures.slice(1).map(({kind, tab}, at) => [tab ?? CHARTS[kind] ?? capitalised(kind), others[at]]),
  )
  if (working) panes.set("Why?", html`<${Working} ...${working}/>`)
  if (working && me.forms?.work)
    panes.set("Working", html`<${Filled} room=${room} sections=${["work"]} look="working" disabled/>`)
  if (!state.stage && brief.primer) {
    panes.set("The question", null)
    panes.set(
      "The game in a minute",
      html`<section class="card working" tabindex="0"><${Primer} primer=${brief.primer}/></section>`,
    )
  }
  const running = state.stage > 0 && Boolean(brief.trial)
  const trial = {brief, script: me.script, playing, onPress: () => run(1), onEnd: end}
  if (running) panes.set(TRIAL, html`<section class="card"><${Trial} ...${trial}/></section>`)
  const [names, shown] = [[...panes.keys()], panes.has(picked) ? picked : [...panes.keys()][0]]
  return html`<div class="panes">
    <div class="runs" role="group" aria-label="Run trials on the projector" hidden=${!running}>
      <span class="note">Run here:</span><${RunButtons} counts=${[1, 10, 100, 1000, 10_000]} disabled=${!me.left} onRun=${run}/>
    </div>
    <div class="buttons tabs" hidden=${names.length < 2}>
      ${names.map(name => html`<${Button} aria-pressed=${name === shown} onClick=${() => pick(name)}>${name}<//>`)}
    </div>
    ${first}
    <div class="column" key=${shown}>${
      panes.get(shown) ??
      html`<section class="card given">
        <ul>${brief.givens.map(given => html`<li>${given}</li>`)}</ul>
        ${brief.board && html`<p class="note">The board, the timer’s odds and the teams’ chances are assumptions.</p>`}
      </section>`
    }</div>
  </div>`
}

/** The class's questions, which the teacher can fill in on the projector too. */
function Filled({room, sections, answers, look = "", disabled, children}) {
  const {step, room: state} = room.parts
  const section = section => html`<${Section} ...${{room, section, disabled}} name="${state.code} ${step}"
    ...${answers && {answers: answers[section]}}/>`
  return html`<section class="card column ${look}" tabindex="0">${children}${sections.map(section)}</section>`
}

/** How the class did stays hidden until the teacher asks, so that nobody follows the crowd. */
function Doing({room}) {
  const {brief, me, overview} = room.parts
  const [marked, mark] = useState(false)
  const checking = Boolean(me.forms.check)
  const tally = ({label, right, of, slips}) => html`<p class="vote" style="--share: ${marked ? right / (of || 1) : 0}">
    <span>${label}</span><b>${marked ? `${right} of ${of} right` : `${of} answered`}</b>
    ${marked && slips.map(([slip, many]) => html`<small>${slip}: ${many}</small>`)}
  </p>`
  return html`<div class="doing">
    <${Filled} room=${room} sections=${checking ? ["check", "own"] : ["work"]} answers=${checking && marked && overview.answers}>
      ${!checking && html`<${Givens} givens=${brief.givens}/>`}
    <//>
    <section class="card column tallies" tabindex="0">
      <${Button} look="pill main" onClick=${() => mark(!marked)}>
        ${marked ? "Hide" : "Show"} ${checking ? "the answers and the slips" : "the class’s slips"}<//>
      ${overview.tallies.map(tally)}
    </section>
  </div>`
}

function Dock({room}) {
  const {brief, roster} = room.parts
  const {prompts, stage, paused, projecting} = room.parts.room
  const say = (lead, words) => html`<p role="status"><b>${lead}</b> ${words}</p>`
  if (projecting) return say("Talk:", "which reason convinces you? What would you ask its writer?")
  if (!prompts && room.parts.homework.length)
    return say("Homework is set.", "Students find it whenever they join this room.")
  if (!prompts && roster.length)
    return say("Next:", "when everyone is in, choose an activity. Latecomers can still join.")
  if (!prompts)
    return say("First:", "students scan the code. No phones? Choose an activity, and run it from this screen.")
  const go = to => () => (prompts[to] ? room.send("pace", {stage: to}) : room.send("begin", {key: ""}))
  const ready = roster.length > 0 && roster.every(({done, away}) => done || (done === false && away))
  return html`${paused ? say("Paused.", "Phones are frozen until you resume.") : say(`${prompts[stage].name}:`, prompts[stage].words)}
    <small>About ${brief.minutes[stage]} min</small>
    <${Button} onClick=${go(stage - 1)}>Back<//>
    <${Button} look="pill main big ${ready ? "ready" : ""}" onClick=${go(stage + 1)}>${prompts[stage + 1]?.onward ?? "Finish"} →<//>`
}
