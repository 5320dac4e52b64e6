// A set of cards as a ball that drops through pegs: right for a card got right, left for a miss.
import {at, dot, label, line, path, plot, segment} from "cranium/components/chart"

const [TOP, FOOT, MOST_PEGS] = [26, 206, 20]

export function pegs({cards, target, rights = []}, width) {
  const gap = Math.min((width - 40) / cards, 44)
  const place = (played, right) => [width / 2 + gap * (right - played / 2), TOP + ((FOOT - TOP) * played) / cards]
  const rows = Array.from({length: cards + 1}, (_, played) => played)
  const trail = [place(0, 0), ...rights.map((right, index) => place(index + 1, right))]
  const step = (end, index) => line(`trail ${end[0] > trail[index][0] ? "good" : "bad"}`, [trail[index], end])
  const named = right =>
    right === target || (cards <= 12 ? true : right % cards === 0 && Math.abs(right - target) * gap > 22)
  const [goal] = place(cards, target)
  return plot(width, FOOT + 50, [
    cards <= MOST_PEGS
      ? rows.map(played =>
          rows.slice(0, played + 1).map(right => dot("plain", ...place(played, right), Math.min(gap / 7, 4))),
        )
      : path("trough", `M${place(0, 0)}L${place(cards, 0)}L${place(cards, cards)}z`),
    label("end strong bad", width / 2 - 46, TOP + 8, "← ✗ miss"),
    label("strong good", width / 2 + 46, TOP + 8, "right ✓ →"),
    segment("trace", goal - 11, FOOT + 29, goal + 11, FOOT + 29),
    rows
      .filter(named)
      .map(right => label(`middle ${right === target ? "strong" : "soft"}`, place(cards, right)[0], FOOT + 24, right)),
    label("middle soft", width / 2, FOOT + 47, "Cards right"),
    trail.slice(1).map(step),
    at(...trail.at(-1), dot("seen", 0, 0, 8)),
  ])
}
