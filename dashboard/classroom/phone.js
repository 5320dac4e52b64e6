// A student's screen.
import {Contestant} from "cranium/classroom/contest/designer"
import {Deal} from "cranium/classroom/deal"
import {Elsewhere, Pacing, Tasks, when} from "cranium/classroom/homework"
import {Checks, Prediction, Section} from "cranium/classroom/paper"
import {Characters, Estimate, Field, Form, Problem, Rehearsal, Working} from "cranium/classroom/parts"
import {Button, Fold} from "cranium/components/inputs"
import {html, Piece, useDraft, useRef, useState} from "cranium/components/ui"
import {Figure} from "cranium/lessons/ui/figure"
import {Primer} from "cranium/lessons/ui/primer"
import {Givens, RunButtons, Score} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const REMOVED = "You are no longer in this room. Your teacher took you out, or moved you to another phone."

export function Phone({room}) {
  const {me, brief, homework, room: state} = room.parts
  const joined = useRef()
  const [listing, list] = useState(false) // their homework, though the class is at work
  joined.current ||= Boolean(me)
  if (!me) return html`<div class="phone"><${Join} room=${room} removed=${joined.current === true}/></div>`

  const about = [brief?.teams && me.team, state.anonymous && `Student ${me.number}`, state.code]
  const name = `${state.code} ${me.number} ${state.activity} ${brief?.round}`
  const notice = state.paused
    ? ["Paused", "Eyes on your teacher. Nothing is lost."]
    : !brief && ["You’re in!", "Look for your name on the projector. Your teacher will start soon."]
  const Task = brief?.contest ? Contestant : me.predicting || !state.stage ? Predict : Results
  const signOut = () => {
    joined.current = "left"
    sessionStorage.clear() // their drafts
    room.send("sign out")
  }
  const listed = homework.length > 0 && !me.pace && (listing || !brief)
  const turn = () => {
    list(me.pace ? true : !listing)
    if (me.pace) room.send("turn to", {key: ""})
  }
  return html`<div class="phone column">
    <div class="who"><${Piece} seat=${me.seat}/><h1>${me.name}</h1><span class="note">${about.filter(Boolean).join(" · ")}</span>
      ${brief && homework.length > 0 && html`<${Button} onClick=${turn}>${listed ? "Class" : "Homework"}<//>`}
    </div>
    <${Rehearsal} simulated=${listed ? 0 : state.simulated}/>
    ${me.pace && html`<p class=${me.pace.open ? "note" : "problem"}><b>${brief.title}</b> · ${me.pace.open ? "Due" : "It closed"} ${when(me.pace.due)}</p>`}
    ${
      listed
        ? html`<${Tasks} room=${room}/><${Elsewhere} room=${room} onLeave=${signOut}/>`
        : notice
          ? html`<section class="card waiting" role="status"><${Characters}/><h2>${notice[0]}</h2><p>${notice[1]}</p></section>`
          : html`<${Task} key=${name} room=${room} name=${name}/>`
    }
  </div>`
}

function Join({room, removed}) {
  const [name, type] = useDraft(`nickname ${room.entry.room}`, room.parts.returning ?? "")
  const [passcode, setPasscode] = useState(null) // asked for only when the nickname is taken
  const join = async () => {
    const {box} = await room.send("join", {name, passcode: passcode ?? ""})
    if (box === "passcode") setPasscode(passcode ?? "")
  }
  return html`<${Form} look="card" onSubmit=${join}>
    <${Characters}/>
    <h1>Room ${room.entry.room}</h1>
    <${Problem} words=${removed && REMOVED}/>
    <${Field} label="Your nickname" value=${name} onType=${type} aria-invalid=${room.box === "name"}
      required maxlength="20" enterkeyhint="go"/>
    ${
      passcode === null
        ? html`<p class="note">The class will see it on the projector.</p>`
        : html`<${Field} label="Your passcode" class="code" value=${passcode} onType=${setPasscode} maxlength="12"
          autocapitalize="characters" spellcheck=${false}/>`
    }
    <button class="pill main big">Join</button>
  <//>`
}

const Prompt = ({name, words}) => html`<p class="prompt" role="status"><b>${name}</b> ${words}</p>`

function Predict({room, name}) {
  const {me, brief} = room.parts
  const locked = me.pace ? "Locked in. Now try it." : "Locked in. Tell your neighbour why, and watch the projector."
  const words = me.predicting
    ? "Slide to your best guess, and lock it in."
    : me.guess
      ? locked
      : "It is too late for that."
  return html`<${Prompt} name="Predict" words=${words}/>
    <section class="card column">
      <p class="question">${brief.question}</p>
      <${Givens} givens=${brief.givens}/>
      ${brief.primer && html`<${Fold} summary="New to the game? Read this first: it takes a minute"><${Primer} primer=${brief.primer}/><//>`}
      <${Prediction} room=${room} name=${name}/>
    </section>
    ${me.pace && html`<${Pacing} room=${room}/>`}`
}

function Results({room, name}) {
  const {me, brief, clock, working, room: state} = room.parts
  const {work, check, predict} = me.forms ?? {}
  const running = Boolean(brief.trial) && state.stage <= 2
  const {playing, results, end} = useTrial(brief, me.script, room.parts, running)
  const {me: own, pooled, pictures} = results
  const closed = me.pace && !me.pace.open
  const run = count => room.send("run", {count})
  const figure = picture => picture && html`<${Figure} picture=${picture} guess=${me.guess?.[0]}/>`
  const pacing = me.pace && html`<${Pacing} room=${room}/>`
  // A card and a keyboard need the whole screen.
  const prompt = !clock?.running && html`<${Prompt} ...${state.prompts[state.stage]}/>`
  if (check)
    return html`${prompt}<${Checks} room=${room} name=${name} disabled=${closed}/>${pacing}${pictures.map(figure)}`
  if (work && !working)
    return html`${state.stage > 3 ? html`<${Prompt} name="Reveal" words="The worked answer comes after the deadline."/>` : prompt}
      <section class="card column">
        <p class="question">${brief.question}</p><${Givens} givens=${brief.givens}/>
        <${Section} room=${room} name=${name} section="work" disabled=${closed}/>
      </section>
      ${pacing}`
  return html`${prompt}
    ${me.deal && html`<${Deal} room=${room} ...${me.deal}/>`}
    <div class="scores" hidden=${clock?.running}>
      <${Estimate} look="seen" name="You" of=${own.summary}/>
      ${pooled && html`<${Estimate} look="pooled" name="Class" of=${pooled}/>`}
      <${Score} look="guess" name="Your prediction" value=${me.guess?.[1]}/>
      ${working && html`<${Score} look="exact" name="Exact answer" value=${working.text}/>`}
    </div>
    ${
      running &&
      html`<section class="card column">
        <div class="runs" role="group" aria-label="Run trials">
          <${RunButtons} counts=${state.stage === 1 ? [1] : [1, 10, 100, 1000]} disabled=${!me.left} onRun=${run}/>
        </div>
        <p class="note">${me.left ? brief.question : "You have run all that this step allows."}</p>
        <${Trial} brief=${brief} script=${me.script} playing=${playing} onPress=${() => run(1)} onEnd=${end}/>
      </section>`
    }
    ${working && html`<${Working} ...${working}/>`}
    ${
      working &&
      work &&
      html`<section class="card column">
        <h2>Your reason and your working</h2>
        ${[predict.marks.because && "predict", "work"].map(section => section && html`<${Section} ...${{room, name, section}} disabled/>`)}
      </section>`
    }
    ${pacing}
    ${[own.script?.picture, !pictures.some(({kind}) => me.pace && kind === "running") && own.picture, ...pictures].map(figure)}`
}
