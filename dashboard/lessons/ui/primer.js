// The game in one minute: all that a lesson needs of it.
import {Button} from "cranium/components/inputs"
import {Mark} from "cranium/components/turn"
import {Badge, html, Piece} from "cranium/components/ui"

const ART = {
  "The race": () => [0, 1].map(seat => html`<${Piece} seat=${seat}/>`),
  "The timer": () => [0, 1, 2, 3].map(character => html`<${Badge} character=${character}/>`),
  "A card": () => [true, true, false].map(lit => html`<i class=${lit ? "bulb lit" : "bulb"}/>`),
  "A Rally": () => [true, false, true].map(right => html`<${Mark} right=${right}/>`),
}

export const PrimerCard = ({primer, hidden, onClose}) => html`<section class="card column" hidden=${hidden}>
  <div class="heading"><h2>The game in one minute</h2><${Button} onClick=${onClose}>Got it<//></div>
  <${Primer} primer=${primer}/>
</section>`

/** `primer` has pairs of a heading and its words. */
export const Primer = ({primer}) =>
  html`<div class="primer">${primer.map(
    ([heading, words]) =>
      html`<div><h3>${heading}<span aria-hidden="true">${ART[heading]?.()}</span></h3><p>${words}</p></div>`,
  )}</div>`
