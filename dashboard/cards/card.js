// A card on the screen. It draws the face that face.py gives it, and knows no answer and no rule.
import {FORMS, Tiles} from "cranium/cards/forms"
import {perform} from "cranium/cards/shows/show"
import {count, reducedMotion} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Icon, useLayoutEffect, useRef} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"

/** `send(action, more)` takes an answer, a pass or "I was right". `unsent` answers are on their way. */
export function Card({face, send, unsent = [], elapsed, seconds, still = reducedMotion(), overrules, scores}) {
  const {character, activity, label, reveal, letters, clues} = face
  const element = useRef()
  useLayoutEffect(() => element.current.querySelector("[data-first]")?.focus({preventScroll: true}), [face.result])
  const overrule =
    overrules &&
    face.can_overrule &&
    html`<${Button} look="card-quiet" onClick=${() => send("overrule")}>I was right<//>`
  const toCome = face.clues_to_come ? `${count(face.clues_to_come, "more clue")} to come` : ""
  return html`<section ref=${element} class="playing-card is-${activity} ${still ? "still" : ""}"
      style="--colour: var(--character-${character})" aria-label="${label} card">
    <div class="card-top">
      <span class="card-emblem"><${Icon} d=${CHARACTERS[character].icon}/></span>
      <div><p class="card-character">${CHARACTERS[character].label}</p><h2>${label}</h2></div>
      <p class="card-instructions">${face.instructions}</p>
    </div>
    <div class="card-body">
      <${Prompt} ...${face}/>
      ${face.show && html`<${Show} face=${face} clock=${{elapsed, seconds, reducedMotion: still}}/>`}
      ${letters && html`<${Tiles} letters=${[...(reveal?.answers[0].replaceAll(" ", "") ?? letters)]}/>`}
      ${
        clues &&
        html`<ol class="card-clues" aria-live="polite" aria-label="Clues">${clues.map(clue => html`<li>${clue}</li>`)}</ol>
          <p class="card-coming">${toCome || null}</p>`
      }
      <${FORMS[face.form]} ...${{face, unsent}} answer=${text => send("answer", {text})} overrule=${!reveal && overrule}/>
      <div class="card-reveal ${reveal ? face.result : ""}" role="status" tabindex="-1" data-first=${reveal && ""}>
        ${reveal && html`<${Verdict} ...${face} scores=${scores}/>${overrule}`}
      </div>
      ${!reveal && html`<${Button} look="card-quiet" onClick=${() => send("pass")}>Pass<//>`}
    </div>
  </section>`
}

function Prompt({prompt, show, clues, letters, form}) {
  if (!prompt) return null
  const isHint = show || clues || letters || form === "spell"
  return isHint ? html`<p class="card-hint"><b>Hint</b> ${prompt}</p>` : html`<p class="card-prompt">${prompt}</p>`
}

export function Show({face, clock}) {
  const [stage, show] = [useRef(), useRef()]
  useLayoutEffect(() => {
    show.current = perform(stage.current, face.show, clock)
    return show.current.stop
  }, [])
  useLayoutEffect(() => {
    if (face.reveal) show.current[face.activity === "humdinger" ? "stop" : "finish"]()
  }, [face.result])
  return html`<div class="card-stage" ref=${stage}/>`
}

function Verdict({result, said, activity, scores, reveal: {overruled, answers, why, score}}) {
  const right = result === "right"
  const title = overruled ? "Counted as right" : right ? "Right!" : said.length ? "Not this time" : "No answer"
  const lead = activity === "mindmeld" ? "I was thinking of " : ""
  return html`<span class="card-mark" aria-hidden="true">${right ? "✓" : "✕"}</span>
    <div>
      <p class="card-verdict">${title}${scores && right && html` <span class="card-score">+${score} points</span>`}</p>
      <p class="card-answer">${lead}${answers.join(answers.length === 2 ? " and " : ", ")}</p>
      ${why && html`<p>${why}</p>`}
    </div>`
}
