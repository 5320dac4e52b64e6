// After the game: the result split into luck, performance and choices.
import {Hand} from "cranium/cards/hand"
import {count, percent} from "cranium/components/dom"
import {Fold} from "cranium/components/inputs"
import {html, Piece} from "cranium/components/ui"
import {LEVELS} from "cranium/match/parts"

/** A change of chance, in signed percentage points. */
export function points(change, digits = 1) {
  const size = Math.abs(100 * change).toFixed(digits)
  return `${Number(size) ? (change < 0 ? "−" : "+") : ""}${size}`
}

export function Review({review, exact, game}) {
  const {quick, turns, ending, room, still} = game
  const moment = ([number, change]) =>
    html`<li>
      <b class=${change < 0 ? "down" : "up"}>${points(change)}</b><${Piece} seat=${turns[number - 1].team}/>
      <span><b>Turn ${number}. </b>${turns[number - 1].words}</span>
    </li>`
  return html`<section class="card review">
    <div class="heading"><h2>How did that happen?</h2>${review && html`<span class="tag">${exact ? "Assumes simple bots" : "Estimate"}</span>`}</div>
    ${!quick && html`<${Figures} ...${game}/>`}
    ${
      review
        ? html`<p class="summary">${summary(review)}</p>
          <${Split} ...${review} exact=${exact} quick=${quick}/>
          <p class="note">Each figure is in points of win chance, and a win is 100. The bots are assumed always to pick their best character.${!exact && " Brackets hold 95% intervals."}</p>
          <h3>Turning points</h3>
          <ol class="moments">${review.turning.map(moment)}</ol>
          ${review.choices.length > 0 && html`<${Choices} made=${review.choices}/>`}`
        : html`<p class="note" role="status">The coach is going through the game…</p>`
    }
    ${
      ending.faces.length > 0 &&
      html`<h3>${ending.faces.length > 1 ? "Your last misses, and your quickest answer" : "A card to remember"}</h3>
        <${Hand} ...${{room, still}} faces=${ending.faces} scores/>`
    }
  </section>`
}

function Figures({turns, score, level, names, ending: {best, records}}) {
  const marks = turns.flatMap(({team, marks}) => (team ? [] : marks))
  const races = turns.filter(({kind}) => kind === "Club card")
  const figure = (value, label) => html`<li><b>${value}</b><span class="note">${label}</span></li>`
  const top = score >= best ? `your best at ${LEVELS[level]}` : `best ${best.toLocaleString("en-GB")}`
  return html`<ul class="totals">
    ${figure(`${marks.filter(Boolean).length} of ${marks.length}`, "cards right")}
    ${figure(`${races.filter(({shouter}) => shouter === 0).length} of ${races.length}`, "Club races won")}
    ${figure(score.toLocaleString("en-GB"), score ? `score, ${top}` : "score")}
    ${records.map((record, seat) => record && figure(record.join("–"), `against ${names[seat]}`))}
  </ul>`
}

function summary({start, parts, end}) {
  const [[most]] = Object.entries(parts).sort(([, [a]], [, [b]]) => (end ? b - a : a - b))
  const cause = {luck: "luck", performance: "how you played the cards", choices: "your choices"}[most]
  return `Your chance at the start was ${percent(start[0], 0)}, and you ${end ? "won" : "lost"} mostly through ${cause}.`
}

/** A waterfall: each bar starts where the one above it ended. */
function Split({start, parts: {luck, performance, choices}, end, exact, quick}) {
  const steps = [
    ["At the start", "Your usual rates against theirs", start],
    ["Luck", quick ? "Spins, cards, the bots and your drawn results" : "Spins, cards and all that the bots did", luck],
    [
      "Performance",
      quick ? "None: a Quick game draws your results" : "Your answers against your usual rates",
      performance,
    ],
    ["Choices", "What you gave up against the hints", choices],
  ]
  const edges = [0]
  for (const [, , [value]] of steps) edges.push(edges.at(-1) + value)
  const [least, span] = [Math.min(...edges), Math.max(1, ...edges) - Math.min(...edges)]
  const row = (label, about, figure, from, to, look) =>
    html`<tr>
      <th scope="row">${label}<span class="note">${about}</span></th>
      <td aria-hidden="true">
        <span class="fall ${look}" style="--from: ${(Math.min(from, to) - least) / span}; --size: ${Math.abs(to - from) / span}"/>
      </td>
      <td>${figure}</td>
    </tr>`
  const step = ([label, about, [value, low, high]], index) => {
    const write = number => (index ? points(number) : (100 * number).toFixed(1))
    const figure = html`<b>${write(value)}</b>${!exact && low !== high && html`<span class="note">(${write(low)} to ${write(high)})</span>`}`
    return row(
      label,
      about,
      figure,
      edges[index],
      edges[index + 1],
      !index || points(value) === "0.0" ? "level" : value < 0 ? "down" : "up",
    )
  }
  const total = row(end ? "You won" : "You lost", "", html`<b>${(100 * end).toFixed(1)}</b>`, 0, end, "level")
  return html`<table class="split"><tbody>${steps.map(step)}${total}</tbody></table>`
}

function Choices({made}) {
  const slips = made.filter(({chosen}) => !chosen.near_tie).length
  const ties = made.filter(({chosen, best}) => chosen.near_tie && chosen.option !== best.option).length
  const verdict = ({chosen, best, why}) => {
    if (chosen.option === best.option) return "the best."
    return chosen.near_tie ? `a near tie with ${best.label}.` : `a slip. ${why}`
  }
  const tally = `${made.length - slips - ties} best, ${count(ties, "near tie")}, ${count(slips, "slip")}`
  return html`<${Fold} summary="Your ${count(made.length, "choice")}: ${tally}">
    <ol class="choices">${made.map(choice => html`<li><b>Turn ${choice.turn}. </b>${choice.chosen.label}: ${verdict(choice)}</li>`)}</ol>
  <//>`
}
