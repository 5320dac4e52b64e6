// After the game: the result split into luck, performance and choices.
import {fold} from "cranium/components/controls"
import {count, h, percent, piece} from "cranium/components/dom"

/** A change of chance, in signed percentage points. */
export function points(change, digits = 1) {
  const size = Math.abs(100 * change).toFixed(digits)
  return `${Number(size) ? change < 0 ? "−" : "+" : ""}${size}`
}

export function review(found, exact, quick, turns) {
  const heading = h("div.heading", {}, h("h2", {}, "How did that happen?"), found ? h("span.tag", {}, exact ? "Exact" : "Estimate") : null)
  if (!found) return [heading, h("p.note", {role: "status"}, "The coach is going through the game…")]
  return [
    heading,
    h("p.summary", {}, summary(found)),
    split(found, exact, quick),
    h("p.note", {}, `Points of win chance. Each part is added up from its own events, and they sum to the result before rounding.${exact ? "" : " Brackets hold 95% intervals."}`),
    h("h3", {}, "Turning points"),
    h("ol.moments", {}, found.turning.map(([number, change]) =>
      h("li", {}, h(`b.${change < 0 ? "down" : "up"}`, {}, points(change)), piece(turns[number - 1].team),
        h("span", {}, h("b", {}, `Turn ${number}. `), turns[number - 1].words)))),
    choices(found.choices),
  ]
}

function summary({start, parts, end}) {
  const [[most]] = Object.entries(parts).sort(([, [a]], [, [b]]) => end ? b - a : a - b)
  const cause = {luck: "luck", performance: "how you played the cards", choices: "your choices"}[most]
  return `You began with a ${percent(start[0], 0)} chance, and ${end ? "won" : "lost"} mostly through ${cause}.`
}

/** A waterfall: each bar starts where the one above it ended. */
function split({start, parts, end}, exact, quick) {
  const steps = [
    ["At the start", "Your usual rates against theirs", start],
    ["Luck", quick ? "Spins, cards, the bots and your drawn results" : "Spins, cards and all that the bots did", parts.luck],
    ["Performance", quick ? "None: a Quick game draws your results" : "Your answers against your usual rates", parts.performance],
    ["Choices", "What you gave up against the hints", parts.choices],
  ]
  const edges = steps.reduce((sums, [, , [value]]) => [...sums, sums.at(-1) + value], [0])
  const [least, most] = [Math.min(...edges), Math.max(1, ...edges)]
  const row = (label, about, figure, from, to, look) => h("tr", {},
    h("th", {scope: "row"}, label, h("span.note", {}, about)),
    h("td", {"aria-hidden": true}, h(`span.fall.${look}`, {style: `--from: ${(Math.min(from, to) - least) / (most - least)}; --size: ${Math.abs(to - from) / (most - least)}`})),
    h("td", {}, figure))
  return h("table.split", {}, h("tbody", {},
    steps.map(([label, about, [value, low, high]], index) => {
      const write = number => index ? points(number) : (100 * number).toFixed(1)
      const figure = [h("b", {}, write(value)), exact || low === high ? null : h("span.note", {}, `(${write(low)} to ${write(high)})`)]
      return row(label, about, figure, edges[index], edges[index + 1], index ? value < 0 ? "down" : "up" : "level")
    }),
    row(end ? "You won" : "You lost", "", h("b", {}, (100 * end).toFixed(1)), 0, end, "level")))
}

function choices(made) {
  const slips = made.filter(({chosen}) => !chosen.near_tie)
  const ties = made.filter(({chosen, best}) => chosen.near_tie && chosen.option !== best.option)
  const verdict = ({chosen, best}) => chosen.option === best.option ? "the best."
    : chosen.near_tie ? `a near tie with ${best.label}.` : `${points(-chosen.cost, 2)} points against ${best.label}.`
  const tally = `${made.length - slips.length - ties.length} best, ${count(ties.length, "near tie")}, ${count(slips.length, "slip")}`
  return made.length ? fold(`Your ${count(made.length, "choice")}: ${tally}`,
    h("ol.choices", {}, made.map(choice => h("li", {}, h("b", {}, `Turn ${choice.turn}. `), `${choice.chosen.label}: ${verdict(choice)}`)))) : null
}
