// A student's screen.
import {Deal} from "cranium/classroom/deal"
import {Characters, Estimate, Field, Form, Problem, Rehearsal, Working} from "cranium/classroom/parts"
import {html, Piece, useDraft, useRef} from "cranium/components/ui"
import {Checks} from "cranium/lessons/ui/answer"
import {Figure} from "cranium/lessons/ui/figure"
import {Guess} from "cranium/lessons/ui/guess"
import {Givens, RunButtons, Score} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const REMOVED = "You are no longer in this room. Your teacher took you out, or moved you to another phone."

export function Phone({room}) {
  const {me, brief, room: state} = room.parts
  const joined = useRef()
  joined.current ||= Boolean(me)
  if (!me) return html`<div class="phone"><${Join} room=${room} removed=${joined.current}/></div>`

  const about = [brief?.teams && me.team, state.anonymous && `Student ${me.number}`, state.code]
  const name = `${state.code} ${me.number} ${state.activity} ${brief?.round}`
  const notice = state.paused
    ? ["Paused", "Eyes on your teacher. Nothing is lost."]
    : !brief && ["You’re in!", "Look for your name on the projector. Your teacher will start soon."]
  const Task = me.predicting || !state.stage ? Predict : Results
  return html`<div class="phone column">
    <div class="who"><${Piece} seat=${me.seat}/><h1>${me.name}</h1><span class="note">${about.filter(Boolean).join(" · ")}</span></div>
    <${Rehearsal} simulated=${state.simulated}/>
    ${
      notice
        ? html`<section class="card waiting" role="status"><${Characters}/><h2>${notice[0]}</h2><p>${notice[1]}</p></section>`
        : html`<${Task} key=${name} room=${room} name=${name}/>`
    }
  </div>`
}

function Join({room, removed}) {
  const [name, type] = useDraft(`nickname ${room.entry.room}`, room.parts.returning ?? "")
  return html`<${Form} look="card" onSubmit=${() => room.send("join", {name})}>
    <${Characters}/>
    <h1>Room ${room.entry.room}</h1>
    <${Problem} words=${removed && REMOVED}/>
    <${Field} label="Your nickname" value=${name} onType=${type} aria-invalid=${room.box === "name"}
      required maxlength="20" enterkeyhint="go"/>
    <p class="note">The class will see it on the projector.</p>
    <button class="pill main big">Join</button>
  <//>`
}

const Prompt = ({name, words}) => html`<p class="prompt" role="status"><b>${name}</b> ${words}</p>`

function Predict({room, name}) {
  const {me, brief} = room.parts
  const words = me.predicting
    ? "Slide to your best guess, and lock it in."
    : "Locked in. Tell your neighbour why, and watch the projector."
  return html`<${Prompt} name="Predict" words=${words}/>
    <section class="card column">
      <p class="question">${brief.question}</p>
      <${Givens} givens=${brief.givens}/>
      <${Guess} quantity=${brief.quantity} name=${name} locked=${me.guess?.[0]} closed=${!me.predicting}
        onLock=${value => room.send("predict", {value})}/>
    </section>`
}

function Results({room, name}) {
  const {me, brief, clock, working, room: state} = room.parts
  const running = Boolean(brief.board || brief.scene) && state.stage <= 2
  const {playing, results, end} = useTrial(brief, me.script, room.parts, running)
  const {me: own, pooled, pictures} = results
  const run = count => room.send("run", {count})
  const figure = picture => picture && html`<${Figure} picture=${picture} guess=${me.guess?.[0]}/>`
  // A card and a keyboard need the whole screen.
  return html`${!clock?.running && html`<${Prompt} ...${state.prompts[state.stage]}/>`}
    ${me.deal && html`<${Deal} room=${room} ...${me.deal}/>`}
    ${
      working?.checks.length > 0 &&
      html`<section class="card column">
        <${Checks} checks=${working.checks} name=${name} first=${me.choices}
          onChoose=${(check, choice) => room.send("choose", {check, choice})}/>
        <${Givens} givens=${brief.givens}/>
      </section>`
    }
    <div class="scores" hidden=${clock?.running}>
      <${Estimate} look="seen" name="You" of=${own.summary}/>
      <${Estimate} look="pooled" name="Class" of=${pooled}/>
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
    ${[own.script?.picture, own.picture, ...pictures].map(figure)}`
}
