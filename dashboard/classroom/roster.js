// Who is in the room. Names never shrink to fit, so a large class shows only those that matter now.
// An entry's `done` is true or false only while something is asked of the class.
import {Button} from "cranium/components/inputs"
import {html, Piece} from "cranium/components/ui"

const FEW = 12 // as many as fit with a row each
const [NEWEST, WAITING, AWAY, CLOSEST] = [24, 12, 4, 8] // the places for each group of a larger class

const asked = roster => typeof roster[0]?.done === "boolean"

/** Once the answer is out, `miss` is how far a prediction was from it. */
const predicted = entry => "miss" in entry

export function Roster({room, open}) {
  const {roster, brief} = room.parts
  const many = roster.length > FEW
  return html`<section class="card column people">
    <h2>${asked(roster) ? `${roster.filter(({done}) => done).length} of ${roster.length} done` : `${roster.length} joined`}</h2>
    <div class="column glance"><${many ? Crowd : Rows} roster=${roster} teams=${brief?.teams} open=${open}/></div>
    ${
      !roster.length &&
      html`<p class="note">Names appear here as students join.</p>
        <${Button} onClick=${() => room.send("rehearse", {on: true})}>Rehearse with simulated students<//>`
    }
    ${many && html`<${Button} onClick=${() => open("everyone")}>Everyone…<//>`}
    ${brief && html`<${Button} onClick=${() => open("tallies")}>Type in ${brief.contest ? "a design" : "tallies"}<//>`}
  </section>`
}

export function Rows({roster, teams, open}) {
  const state = ({moving, away}) => (moving ? "changing phone" : away && "away")
  const note = entry => [state(entry), entry.note].filter(Boolean).join(" · ") || (entry.typed && "typed in")
  const title = roster.some(predicted) && "Prediction → own result"
  return html`<${Chips} entries=${roster} ...${{title, note, teams, open}}/>`
}

function Crowd({roster, teams, open}) {
  const [away, here] = [true, false].map(gone => roster.filter(({done, away}) => !done && away === gone))
  const scored = roster.filter(predicted).sort((a, b) => a.miss - b.miss)
  const spare = away.length ? 0 : AWAY
  const names = (title, entries, places) => html`<${Chips} look="paired" ...${{title, entries, places, open}}/>`
  const team = (name, seat) =>
    html`<p class="question"><${Piece} seat=${seat}/> ${name}: ${roster.filter(entry => entry.seat === seat).length}</p>`
  const main = asked(roster)
    ? [html`<${Pips} roster=${roster}/>`, names("Waiting for", here, WAITING + spare)]
    : scored.length
      ? html`<${Chips} title="Closest predictions" entries=${scored.slice(0, CLOSEST)} note=${({guess}) => guess} open=${open}/>`
      : (teams?.map(team) ?? names("Newest first", here.reverse(), NEWEST + spare))
  return [main, names("Away", away, AWAY)]
}

/** If they do not all fit in the `places`, the last says how many are left out. */
function Chips({title, entries, places = Infinity, look = "", note, teams, open}) {
  if (!entries.length) return null
  const shown = entries.length > places ? entries.slice(0, places - 1) : entries
  const chip = entry => {
    const {number, name, kind, seat, away, done} = entry
    return html`<li key=${number}>
      <${Button} look="chip ${kind} ${done ? "done" : ""} ${away ? "away" : ""}" title=${name} onClick=${() => open("student", number)}>
        ${teams && html`<${Piece} seat=${seat}/>`}<b>${done && "✓ "}${name}</b>${note && html`<small>${note(entry)}</small>`}
      <//>
    </li>`
  }
  return html`${title && html`<h3>${title}</h3>`}
    <ul class="chips ${look}">
      ${shown.map(chip)}${shown !== entries && html`<li class="more">+${entries.length - shown.length} more</li>`}
    </ul>`
}

/** One for each student, filling up from the left: the done, then those at work, then those away. */
function Pips({roster}) {
  const looks = roster.map(({done, away}) => (done ? 0 : away ? 2 : 1)).sort()
  const across = Math.max(10, Math.ceil(roster.length / 5))
  return html`<div class="pips" aria-hidden="true" style="--across: ${across}">
    ${looks.map(look => html`<span class=${["done", "", "away"][look]}>${!look && across <= 14 && "✓"}</span>`)}
  </div>`
}
