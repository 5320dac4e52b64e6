// A lesson's revealed answer: its derivation.
import {html} from "cranium/components/ui"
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
