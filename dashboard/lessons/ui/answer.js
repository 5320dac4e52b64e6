// A lesson's revealed answer: the derivation, and questions that give feedback.
import {html, useDraft} from "cranium/components/ui"
import {Table} from "cranium/lessons/ui/figure"

/** A step's `math` is our own MathML, with its words escaped. */
export function Derivation({steps}) {
  const step = ({words, math, table}) => html`<li>
    <p>${words}</p>
    ${math && html`<p class="formula" dangerouslySetInnerHTML=${{__html: math}}/>`}
    ${table.length > 0 && html`<${Table} rows=${table}/>`}
  </li>`
  return html`<ol class="steps">${steps.map(step)}</ol>`
}

/** Every try is kept under the question's `name`. `first` has the choices that a server knows, by check.
 * `onChoose` is told the check's index and the option's. */
export function Checks({checks, name, first = {}, onChoose}) {
  const [kept, keep] = useDraft(`checks ${name}`, {})
  const question = ({question, options}, check) => {
    const tried = kept[check] ?? (check in first ? [first[check]] : [])
    const latest = options[tried.at(-1)]
    const mark = option => option && (option.right ? "right" : "wrong")
    const choose = choice => {
      keep({...kept, [check]: [...tried, choice]})
      onChoose?.(check, choice)
    }
    const button = (option, choice) => html`<button type="button" onClick=${() => choose(choice)}
      data-mark=${tried.includes(choice) ? mark(option) : null}>${option.text}</button>`
    return html`<fieldset><legend>${question}</legend>
      <div class="options">${options.map(button)}</div>
      <p class="reply" role="status" data-mark=${mark(latest)}>
        ${latest && html`<b>${latest.right ? "Yes. " : "Not quite. "}</b>${latest.feedback}`}</p>
    </fieldset>`
  }
  return html`<div class="checks">${checks.map(question)}</div>`
}
