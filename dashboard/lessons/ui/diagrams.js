// Pictures without axes: the Rally's tree, and the two-way table as areas.
import {h} from "cranium/components/dom"
import {CHARACTERS} from "cranium/game"
import {area, at, box, brief, label, scale, share, svg, tidy} from "cranium/lessons/ui/plot"

const sum = values => values.reduce((total, value) => total + value, 0)

/** A branch is as wide as its share of the Rallies. `counts` has the paths from top to bottom. */
export function tree({counts, wins, rate, latest, exact}, width) {
  const [total, roomy] = [sum(counts), width > 480]
  const tip = width - (roomy ? 290 : Math.max(180, width / 2))
  const x = scale(0, 3, 22, tip)
  const y = (first, size) => 28 + 39 * (first + size / 2)
  const [branches, nodes] = [[], []]
  for (const [depth, size] of [[1, 4], [2, 2], [3, 1]]) {
    for (let first = 0; first < 8; first += size) {
      const [x0, y0, x1, y1] = [x(depth - 1), y(first - first % (2 * size), 2 * size), x(depth), y(first, size)]
      const d = `M${x0} ${y0}C${(x0 + x1) / 2} ${y0} ${(x0 + x1) / 2} ${y1} ${x1} ${y1}`
      const right = first / size % 2 === 0
      const taken = latest !== null && first <= latest && latest < first + size
      const flow = sum(counts.slice(first, first + size)) / Math.max(total, 6)
      branches.push(h("path.twig", {d}), h(`path.branch.${right ? "right" : "wrong"}`, {d, style: `stroke-width: ${44 * flow}px`}))
      nodes.push(
        at(x1, y1, h(`circle.node.${right ? "right" : "wrong"}${taken && total < 50 ? ".taken" : ""}`, {r: 11}), h("text.tick", {y: 5}, right ? "✓" : "✗")),
        label("middle.halo", x1 - (depth < 3 ? 0 : 30), y1 + (right ? (depth < 3 ? -18 : -7) : (depth < 3 ? 28 : 17)), depth < 3 || roomy ? tidy(right ? rate : 1 - rate) : ""))
    }
  }
  const [start, end] = [tip + 38, width - (exact ? 112 : 58)]
  const longest = Math.max(...counts.map(count => count / (total || 1)), ...exact ?? []) || 1
  const length = value => start + (end - start) * value / longest
  const leaf = (count, path) => h("g", {},
    label("star", tip + 17, y(path, 1) + 6, wins[path] ? "★" : ""),
    box(wins[path] ? "bar" : "bar.faint", start, y(path, 1) - 11, length(count / (total || 1)), y(path, 1) + 11),
    label("end.strong", end + 56, y(path, 1) + 5, total < 100 ? `${count}` : share(count / total)),
    h("g", {}, exact ? [
      box("exact.outline", start, y(path, 1) - 11, length(exact[path]), y(path, 1) + 11),
      label("end.exact", width - 2, y(path, 1) + 5, share(exact[path])),
    ] : []))
  return svg(width, 344,
    h("g", {}, ["1st", "2nd", "3rd"].map((words, index) => label("middle.soft", x(index + 1), 14, words))),
    label("end.soft", end + 56, 14, "seen"),
    label("end.exact", width - 2, 14, exact ? "exact" : ""),
    h("g", {}, branches), at(x(0), y(0, 8), h("circle.seen", {r: 12})), h("g", {}, nodes), h("g", {}, counts.map(leaf)))
}

/** A column for each deck, split into misses and successes; and below, the successes alone. */
export function mosaic({counts, deck, exact}, width) {
  const [left, right, top, bottom, low] = [28, width - 4, 30, 226, 276]
  const blank = !sum(counts.flat())
  const table = blank ? counts.map(() => [1, 1]) : counts
  const spans = sizes => sizes.map((_, index) =>
    [index, index + 1].map(count => scale(0, sum(sizes), left, right)(sum(sizes.slice(0, count)))))
  const level = ([miss, hit]) => scale(0, miss + hit, bottom, top)(hit)
  const [decks, hits] = [spans(table.map(sum)), spans(table.map(([, hit]) => hit))]
  const cell = (look, character, [from, to], roof, floor, words) => h("g", {},
    box(`cell.${blank ? "empty" : look}`, from, roof, to, floor, {style: `--colour: var(--character-${character})`}),
    label(`middle.strong.${look}`, (from + to) / 2, (roof + floor) / 2 + 5, !blank && to - from > 8.5 * words.length && floor - roof > 16 ? words : ""))
  const column = (row, character) => {
    const [span, middle] = [decks[character], sum(decks[character]) / 2]
    const {label: name, icon} = CHARACTERS[character]
    const named = span[1] - span[0] > 7.2 * name.length
    const successes = sum(table.map(([, hit]) => hit))
    return h("g", {},
      area(character === deck && !blank ? "pour.asked" : "pour", [[span[0], bottom], [span[1], bottom], [hits[character][1], low], [hits[character][0], low]], {style: `--colour: var(--character-${character})`}),
      cell("miss", character, span, top, level(row), brief(row[0])),
      cell("hit", character, span, level(row), bottom, brief(row[1])),
      cell("hit", character, hits[character], low, low + 38, share(row[1] / (successes || 1), width > 480 ? 1 : 0)),
      label("middle.strong", middle, top - 9, named ? name : ""),
      at(middle, top - 15, h("path", {d: named || span[1] - span[0] < 1 ? "" : icon, fill: `var(--character-${character})`, "fill-rule": "evenodd"})))
  }
  const side = (y, words) => at(16, y, h("text.middle.soft", {transform: "rotate(-90)"}, words))
  const [from, to] = hits[deck]
  const outline = (sizes, roof, floor) => box("exact.outline", spans(sizes)[deck][0], roof, spans(sizes)[deck][1], floor)
  const outlines = () => [outline(exact.map(sum), level(exact[deck]), bottom), outline(exact.map(([, hit]) => hit), low - 3, low + 41)]
  return svg(width, 342,
    h("g", {}, table.map(column)),
    side(top + 26, "miss ✗"), side(bottom - 44, "success ✓"),
    label("middle.halo.strong", (left + right) / 2, low - 18, "Keep only the successes ↓"),
    label("middle.strong", Math.min(Math.max((from + to) / 2, 90), width - 70), low + 58, `▲ ${CHARACTERS[deck].label}`),
    h("g", {}, exact ? outlines() : []))
}
