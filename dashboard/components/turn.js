// A turn, as `turns.py` tells it: how its card came out, and the log of them all.
import {html, Piece, useMemo} from "cranium/components/ui"

const LISTED = 200 // the latest turns; an export has them all

export const Mark = ({right}) =>
  html`<span class="mark ${right ? "right" : "wrong"}" aria-hidden="true">${right ? "✓" : "✕"}</span>`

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
  const entries = useMemo(
    () =>
      turns
        .slice(Math.max(played - LISTED, 0), played)
        .reverse()
        .map(entry),
    [turns, played],
  )
  return html`<ol class="log" tabindex="0" aria-label="Turns so far, latest first">${entries}</ol>`
}
