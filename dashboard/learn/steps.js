// The four steps of a lesson: predict, run, reveal and check.
import {Button} from "cranium/components/inputs"
import {html, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {Checks, Derivation} from "cranium/lessons/ui/answer"
import {Figure} from "cranium/lessons/ui/figure"
import {Guess} from "cranium/lessons/ui/guess"
import {Givens, RunButtons, Score} from "cranium/lessons/ui/tiles"
import {Trial, useTrial} from "cranium/lessons/ui/trial"

const RUNS = [1, 10, 100, 1000, 10_000]

const step = (number, words) => html`<h2 class="step"><span>${number}</span>${words}</h2>`

export function Steps({shown, visit: {id, round = 0}, change, run, download}) {
  const {key, settings, brief, guess, wanted, most, script, single, answer} = shown
  const {playing, results, end} = useTrial(brief, script, shown, single)
  const [beats, setBeats] = useState(0)
  const {trials, text, interval} = results.summary
  const name = JSON.stringify([id, round, key, settings.map(({value}) => value)])
  const begun = Boolean(guess || wanted || answer)
  const [done, closed] = [shown.summary.trials, !begun || wanted === most]

  // A button that is about to be disabled, or to go, hands the focus on.
  const [element, heir] = [useRef(), useRef()]
  const changeAndFocus = (values, selector) => {
    heir.current = selector
    change(values)
  }
  useLayoutEffect(() => {
    const found = heir.current && element.current.querySelector(heir.current)
    found?.focus({preventScroll: true})
    if (found) heir.current = null
  })

  // One picture follows the trial beat by beat. The others wait for its end.
  const figures = results.pictures.map(picture => html`<${Figure} picture=${picture} guess=${guess?.[0]}/>`)
  const own = script?.picture && html`<${Figure} picture=${script.picture} frame=${playing ? beats : null}/>`
  if (own) figures.splice(single ? 0 : 1, 0, own)
  const reveal = html`<${Button} look="pill main" disabled=${!trials}
    onClick=${() => changeAndFocus({reveal: 1}, ".score.exact strong")}>Reveal<//>`
  const again = () => change({guess: "", trials: 0, reveal: 0}, {round: round + 1})
  const csv = rows => html`<${Button} look="link" disabled=${!done} onClick=${() => download(rows)}>CSV of ${rows}<//>`
  return html`<div class="column" ref=${element}>
    <section class="card predict">
      <div>${step(1, "Predict")}<p class="question">${brief.question}</p><${Givens} givens=${brief.givens}/></div>
      <${Guess} quantity=${brief.quantity} name=${name} locked=${guess?.[0]} closed=${begun}
        onLock=${guess => changeAndFocus({guess}, ".run:enabled")}/>
    </section>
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
        <div class="runs" role="group" aria-label="Run more trials">
          <${RunButtons} counts=${RUNS} disabled=${closed} onRun=${run}/>
          <${Button} look="pill run" disabled=${closed} onClick=${() => run(most)}>A million<//>
        </div>
        <${Trial} ...${{brief, script, playing}} onPress=${() => closed || run(1)} onBeat=${setBeats} onEnd=${end}/>
        <div class="links">${["counts", "trials"].map(csv)}<${Button} look="link" onClick=${again}>Start again<//></div>
      </section>
      <div class="column">
        <div class="scores" role="status">
          <${Score} look="guess" name="Your prediction" value=${guess?.[1]}/>
          <${Score} look="seen" name="From ${trials.toLocaleString("en")} ${brief.trial[Number(trials !== 1)]}"
            value=${text} note=${interval && `95% interval: ${interval}`}/>
          <${Score} look="exact" name="Exact answer" value=${answer?.text} note=${answer && "Working below"}>
            ${!answer && reveal}<//>
        </div>
        ${figures[0]}
      </div>
    </div>
    ${
      answer &&
      html`<div class="pair">
      <section class="card column">${step(3, `Why it is ${answer.text}`)}<${Derivation} steps=${answer.steps}/></section>
      <section class="card column">${step(4, "Check your understanding")}<${Checks} checks=${answer.checks} name=${name}/></section>
    </div>`
    }
    <div class="pair">${figures.slice(1)}</div>
  </div>`
}
