// A turn, as `turns.py` tells it: how its card came out, and the log of them all.
import {h, piece} from "cranium/components/dom"
import {html, Piece, useMemo} from "cranium/components/ui"

const LISTED = 200 // the latest turns; an export has them all

export const Mark = ({right}) => html`<span class="mark ${right ? "right" : "wrong"}" aria-hidden="true">${right ? "✓" : "✕"}</span>`

/** A mark for each activity, or for a Club card the piece of whoever shouted. */
export function Outcome({marks, shouter}) {
  if (marks.length) return marks.map(right => html`<${Mark} right=${right}/>`)
  return shouter === null ? html`<${Mark}/>` : html`<${Piece} seat=${shouter}/>`
}

/** The first `played` turns, the latest first. */
export function Turns({turns, played}) {
  const entry = ({number, team, words, notes = []}) =>
    html`<li key=${number}>
      <span class="note">${number}</span><${Piece} seat=${team}/>
      <div>${words}${notes.map(note => html`<p class="note">${note}</p>`)}</div>
    </li>`
  const entries = useMemo(() => turns.slice(Math.max(played - LISTED, 0), played).reverse().map(entry), [turns, played])
  return html`<ol class="log" tabindex="0" aria-label="Turns so far, latest first">${entries}</ol>`
}

export const mark = right => h(`span.mark.${right ? "right" : "wrong"}`, {"aria-hidden": true}, right ? "✓" : "✕")

/** A mark for each activity, or for a Club card the piece of whoever shouted. */
export const outcome = ({marks, shouter}) => marks.length ? marks.map(mark) : [shouter === null ? mark(false) : piece(shouter)]

export class TurnLog {
  element = h("ol.log", {tabindex: 0, "aria-label": "Turns so far, latest first"})
  #listed = []

  /** Touches only the entries that change. `notes` has lines to add, by the number of their turn. */
  show(turns, notes = {}) {
    const listed = this.#listed
    const same = listed.findIndex((words, index) => words !== turns[index]?.words)
    for (const _ of same < 0 ? [] : listed.splice(same)) this.element.firstChild.remove()
    for (const {number, team, words} of turns.slice(listed.length)) {
      listed.push(words)
      this.element.prepend(h("li", {}, h("span.note", {}, `${number}`), piece(team),
        h("div", {}, words, (notes[number] ?? []).map(note => h("p.note", {}, note)))))
    }
  }
}
