// The teacher's screen, for the whole room to read. The bar at its foot always says what comes next.
import {Estimate, Rehearsal, Working} from "cranium/classroom/parts"
import {Roster} from "cranium/classroom/roster"
import {Invitation, spoken, Tools} from "cranium/classroom/tools"
import {capitalised} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {Figure} from "cranium/lessons/ui/figure"
import {Givens, RunButtons, Score, Sketch} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const WIDEST = 470 // a wider chart is magnified, words and all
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
    html`<li aria-current=${at === state.stage ? "step" : null}><span>${at < state.stage ? "✓" : at + 1}</span>${name}</li>`
  const toggle = ([name, words]) =>
    html`<${Button} look=${state[name] ? "pill on" : "pill"} onClick=${() => room.send("switch", {name, on: !state[name]})}>
      ${words[Number(state[name])]}<//>`
  const where = invitation ? spoken(invitation.address) : "This computer only"
  return html`<div class="projector">
    <div class="top">
      <${Button} look="join" title="Show the QR code" onClick=${() => open("invitation")}>
        <small>${state.locked ? "Locked" : where}</small><b class="code">${state.code}</b>
      <//>
      <ol class="stepper">${state.prompts?.map(stage)}</ol>
      <div class="buttons">
        ${Object.entries(SWITCHES).map(toggle)}
        ${brief?.board && html`<${Button} onClick=${() => open("settings", state.activity)}>Settings<//>`}
        <${Button} onClick=${() => open("room")}>Room…<//>
      </div>
    </div>
    <${Rehearsal} simulated=${state.simulated}/>
    <div class="floor">
      ${brief ? html`<${Activity} key="${step} ${state.stage}" room=${room}/>` : html`<${Welcome} ...${given}/>`}
      <${Roster} room=${room} open=${open}/>
    </div>
    <div class="dock"><${Dock} room=${room}/></div>
    ${tool && html`<${Tools} ...${given} ...${tool}/>`}
  </div>`
}

function Welcome(given) {
  const {room, open} = given
  const activity = ([key, title, idea, icon, begun, settable], index) => html`<div>
    <${Button} look="activity" style="--colour: var(--character-${index % 4})" onClick=${() => room.send("begin", {key})}>
      <${Sketch} icon=${icon}/>
      <span><b>${title}</b><small>${begun ? "Begun: carry on" : index ? idea : `Start here: ${idea.toLowerCase()}`}</small></span>
    <//>
    ${settable && html`<${Button} look="link" aria-label="Settings of lesson ${index + 1}" onClick=${() => open("settings", key)}>Settings<//>`}
  </div>`
  return html`<div class="welcome">
    <section class="card column"><h1>Join the class</h1><${Invitation} ...${given}/></section>
    <section class="card column"><h2>Choose an activity</h2><div class="activities">${room.parts.menu.map(activity)}</div></section>
  </div>`
}

function Activity({room}) {
  const {room: state, brief, pooled, working} = room.parts
  const later = brief.later?.[state.stage]
  return html`<div class="column">
    <div class="heading asked">
      <h1>${later ?? brief.question}</h1>
      <div class="scores">
        ${state.stage > 0 && !later && html`<${Estimate} look="seen" name="Class" of=${pooled}/>`}
        ${working && html`<${Score} look="exact" name="Exact answer" value=${working.text}/>`}
      </div>
    </div>
    <${working?.checks.length ? Votes : Panes} room=${room}/>
  </div>`
}

/** The class's dots, and beside them whatever the teacher picks. */
function Panes({room}) {
  const {brief, me, working, pictures, room: state} = room.parts
  const [picked, pick] = useState(state.stage === 1 && (brief.board || brief.scene) ? "One trial" : null)
  const {playing, end} = useTrial(brief, me.script, null, picked === "One trial")
  const run = count => {
    if (count === 1) pick("One trial")
    room.send("run", {count})
  }
  const [first, ...others] = pictures.map(picture => html`<${Figure} picture=${picture} widest=${WIDEST}/>`)
  const panes = new Map(
    pictures.slice(1).map(({kind, tab}, at) => [tab ?? CHARTS[kind] ?? capitalised(kind), others[at]]),
  )
  if (working) panes.set("Why?", html`<${Working} ...${working}/>`)
  const running = state.stage > 0 && Boolean(brief.board || brief.scene)
  const trial = {brief, script: me.script, playing, onPress: () => run(1), onEnd: end}
  if (running) panes.set("One trial", html`<section class="card"><${Trial} ...${trial}/></section>`)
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

/** The class's first choices stay hidden until the teacher asks, so that nobody follows the crowd. */
function Votes({room}) {
  const {brief, working, votes} = room.parts
  const [marked, mark] = useState(false)
  const question = ({question, options}, check) => {
    const counts = options.map((_, choice) => votes[`${check} ${choice}`] ?? 0)
    const total = counts.reduce((sum, count) => sum + count)
    const option = ({text, right}, choice) =>
      html`<p class="vote ${marked && right ? "right" : ""}" style="--share: ${marked ? counts[choice] / (total || 1) : 0}">
        <span>${marked && right && "✓ "}${text}</span><b>${marked && counts[choice]}</b>
      </p>`
    return html`<section class="card column">
      <h2>${question}</h2>${options.map(option)}
      <p>${marked ? options.find(({right}) => right).feedback : `${total} answered`}</p>
    </section>`
  }
  return html`<div class="votes">
    <div class="heading">
      <${Button} look="pill main" onClick=${() => mark(!marked)}>${marked ? "Hide the answers" : "Show the votes and the answers"}<//>
      ${!marked && html`<${Givens} givens=${brief.givens}/>`}
    </div>
    ${working.checks.map(question)}
  </div>`
}

function Dock({room}) {
  const {brief, roster} = room.parts
  const {prompts, stage, paused} = room.parts.room
  const say = (lead, words) => html`<p role="status"><b>${lead}</b> ${words}</p>`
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
