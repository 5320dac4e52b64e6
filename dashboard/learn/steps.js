// The steps of a lesson: predict, try it, work it out, reveal and check.
import {reducedMotion} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {Derivation} from "cranium/lessons/ui/answer"
import {cellsOf, Exercise} from "cranium/lessons/ui/exercise"
import {Figure} from "cranium/lessons/ui/figure"
import {Guess} from "cranium/lessons/ui/guess"
import {useMarking} from "cranium/lessons/ui/marking"
import {Givens, Score} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const HOW = "Type fractions, decimals or percentages, and press Enter. Round to 3 significant figures if you need to."
const HOW_AT_12 =
  "Type a number and press Enter. A chance can be 3 out of 10, 3/10, 0.3 or 30%. If a decimal goes on, round it to 3 places."

const step = (number, words) => html`<h2 class="step" tabindex="-1"><span>${number}</span>${words}</h2>`

function goTo(element) {
  element.focus({preventScroll: true})
  element.scrollIntoView({behavior: reducedMotion() ? "auto" : "smooth"})
}

/** A student's answers are kept under the `name`. The page supplies the `buttons` that run trials, which are told
 * whether the lesson has begun, any `links` under the trial, and any box for a `reason`. `onPress` runs one trial.
 * If the answers are `marked` by a teacher, each must be tried before the student goes on, and the reveal closes them. */
export function Steps({shown, name, change, buttons, onPress, links, reason, marked}) {
  const {brief, guess, wanted, script, single, answer, because, work, checks} = shown
  const {playing, results, end} = useTrial(brief, script, shown, single)
  const [beats, setBeats] = useState(0)
  const {trials, text, interval, count} = results.summary
  const begun = Boolean(guess || wanted || answer)
  const done = shown.summary.trials

  // A button that is about to be disabled, or to go, hands the focus on.
  const [element, heir] = [useRef(), useRef()]
  const changeAndThen = (values, selector, then = found => found.focus({preventScroll: true})) => {
    heir.current = {selector, then}
    change(values)
  }
  useLayoutEffect(() => {
    const found = heir.current && element.current.querySelector(heir.current.selector)
    if (!found) return
    heir.current.then(found)
    heir.current = null
  })

  // One picture follows the trial beat by beat. The others wait for its end.
  const figures = results.pictures.map(picture => html`<${Figure} picture=${picture} guess=${guess?.[0]}/>`)
  const own = script?.picture && html`<${Figure} picture=${script.picture} frame=${playing ? beats : null}/>`
  if (own) figures.splice(script.picture.aside ? figures.length : single ? 0 : 1, 0, own)
  const practise = () =>
    changeAndThen({practice: checks.practice + 1}, `[data-practice="${checks.practice + 1}"] .step`, goTo)
  return html`<div class="column" ref=${element}>
    <${Predict} ...${{brief, name, because, guess, begun, reason}} revealed=${Boolean(answer)}
      onLock=${guess => changeAndThen({guess}, ".run:enabled")}/>
    <div class="trying">
      <section class="card column">
        <div class="heading numbered">${step(2, "Try it")}
          ${!begun && html`<span class="note">Lock in a prediction first.</span>`}
          ${
            done < wanted &&
            html`<progress aria-label="Trials run" max=${wanted} value=${done}/>
            <${Button} onClick=${() => change({trials: done})}>Stop<//>`
          }
          ${playing && html`<${Button} onClick=${end}>Skip<//>`}
        </div>
        <div class="runs" role="group" aria-label="Run more trials">${buttons(begun)}</div>
        <${Trial} ...${{brief, script, playing}} onPress=${() => begun && onPress()} onBeat=${setBeats} onEnd=${end}/>
        ${links}
      </section>
      <div class="column">
        <div class="scores" role="status">
          <${Score} look="guess" name="Your prediction" value=${guess?.[1]}/>
          <${Score} look="seen ${count ? "counted" : ""}" name="From ${trials.toLocaleString("en")} ${brief.trial[Number(trials !== 1)]}"
            value=${count || text} note=${count ? `That is ${text}` : interval && `95% interval: ${interval}`}/>
          <${Score} look="exact" name="Exact answer" value=${answer?.text} note=${answer && "Working below"}>
            ${
              !answer &&
              html`<${Button} look="pill main" disabled=${!trials}
              onClick=${() => goTo(element.current.querySelector(".work .step"))}>Work it out<//>`
            }<//>
        </div>
        ${figures[0]}
      </div>
    </div>
    ${
      (done > 0 || answer) &&
      html`<${Work} ...${{brief, name, work, marked}} revealed=${Boolean(answer)}
      onReveal=${() => changeAndThen({reveal: 1}, ".why .step", goTo)}/>`
    }
    ${
      answer &&
      html`<div class="pair">
      <section class="card column why">${step(4, `Why it is ${answer.text}`)}<${Derivation} steps=${answer.steps}/></section>
      ${checks && html`<${Check} name=${`${name} checks ${checks.practice}`} ...${{checks, marked}} onMore=${practise}/>`}
    </div>`
    }
    <div class="pair">${(done > 0 || answer) && figures.slice(1)}</div>
  </div>`
}

/** The reason is marked only once the answer is out. */
function Predict({brief, name, because, guess, begun, reason, revealed, onLock}) {
  const {marks, mark} = useMarking(`${name} because`, because.marking)
  const held = revealed ? marks : {because: {text: marks.because?.text}}
  return html`<section class="card predict">
    <div>${step(1, "Predict")}<p class="question">${brief.question}</p><${Givens} givens=${brief.givens}/></div>
    <${Guess} quantity=${brief.quantity} name=${name} locked=${guess?.[0]} closed=${begun} ready=${Boolean(marks.because)} onLock=${onLock}>
      <div class="because ${begun ? "given" : ""}" hidden=${begun && !marks.because}>
        <${Exercise} parts=${because.parts} name=${`${name} because`} marks=${held} mark=${mark} disabled=${begun}/>
      </div>
      ${reason}
    <//>
  </section>`
}

const untried = (parts, marks) => cellsOf(parts).filter(({key}) => !marks[key]?.tries.length).length

const toTry = left => left > 0 && html`<span class="note">${left} left to try. Your first try counts.</span>`

function Work({brief, name, work: {parts, marking, answers}, marked, revealed, onReveal}) {
  const {marks, mark} = useMarking(`${name} work`, marking)
  const left = marked ? untried(parts, marks) : 0
  const [right, all] = [Object.values(marks).filter(({right}) => right).length, cellsOf(parts).length]
  return html`<section class="card work">
    <div class="column">
      ${step(3, "Work it out")}<${Givens} givens=${brief.givens}/>
      <p class="note">${brief.level === 12 ? HOW_AT_12 : HOW}${marked && html` <b>Your first try counts.</b>`}</p>
    </div>
    <${Exercise} parts=${parts} name=${`${name} work`} marks=${marks} mark=${mark} answers=${revealed ? answers : null}
      disabled=${marked && revealed}/>
    <div class="progress">
      <progress aria-label="Answers right" max=${all} value=${right}/>
      <b role="status">${right === all ? `All ${all} right!` : `${right} of ${all} right`}</b>
      ${toTry(left)}
      ${!revealed && html`<${Button} look=${right === all ? "pill main" : "pill"} disabled=${left > 0} onClick=${onReveal}>Reveal<//>`}
    </div>
  </section>`
}

function Check({name, checks: {parts, marking, practice}, marked, onMore}) {
  const {marks, mark} = useMarking(name, marking)
  const left = marked && !practice ? untried(parts, marks) : 0
  const count = test => Object.values(marks).filter(test).length
  const [right, first, all] = [count(({right}) => right), count(({first}) => first), cellsOf(parts).length]
  return html`<section class="card column checking" data-practice=${practice}>
    ${step(5, practice ? `Practice ${practice}` : "Check your understanding")}
    <${Exercise} parts=${parts} name=${name} marks=${marks} mark=${mark} numbered/>
    <div class="progress">
      <b role="status">${right} of ${all} right${right > 0 && `, ${first} at the first try`}</b>
      ${toTry(left)}
      <${Button} look=${right === all ? "pill main" : "pill"} disabled=${left > 0} onClick=${onMore}>More practice<//>
    </div>
  </section>`
}
