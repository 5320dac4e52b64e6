// The two-way table as areas.
import {at, box, clamp, compact, label, path, plot, scale, share} from "cranium/components/chart"
import {CHARACTERS} from "cranium/game"
import {sum} from "cranium/lessons/ui/axes"

/** A column for each deck, split into misses and successes; and below, the successes alone. */
export function mosaic({counts, deck, exact}, width) {
  const [left, right, top, foot, low] = [28, width - 4, 30, 226, 276]
  const blank = !sum(counts.flat())
  const table = blank ? counts.map(() => [1, 1]) : counts
  const span = (sizes, index) => [index, index + 1].map(n => scale(0, sum(sizes), left, right)(sum(sizes.slice(0, n))))
  const level = ([miss, hit]) => scale(0, miss + hit, foot, top)(hit)
  const hits = rows => rows.map(([, hit]) => hit)
  const column = (row, character) => {
    const [whole, kept] = [span(table.map(sum), character), span(hits(table), character)]
    const [{label: name, icon}, fill] = [CHARACTERS[character], `var(--character-${character})`]
    const [middle, wide] = [sum(whole) / 2, whole[1] - whole[0]]
    const cell = (look, [from, to], roof, floor, words) => {
      const fits = !blank && to - from > 8.5 * words.length && floor - roof > 16
      const reading = label(`middle strong ${look}`, (from + to) / 2, (roof + floor) / 2 + 5, fits && words)
      return [box(`cell ${blank ? "empty" : look}`, from, roof, to, floor, {fill}), reading]
    }
    const pour = `M${whole[0]} ${foot}H${whole[1]}L${kept[1]} ${low}H${kept[0]}z`
    const badge = wide >= 1 && at(middle, top - 15, path("", icon, {fill, "fill-rule": "evenodd"}))
    return [
      path(character === deck && !blank ? "pour asked" : "pour", pour, {fill}),
      cell("miss", whole, top, level(row), compact(row[0])),
      cell("hit", whole, level(row), foot, compact(row[1])),
      cell("hit", kept, low, low + 38, share(row[1] / (sum(hits(table)) || 1), width > 480 ? 1 : 0)),
      wide > 7.2 * name.length ? label("middle strong", middle, top - 9, name) : badge,
    ]
  }
  const side = (y, words) => label("middle soft", 16, y, words, {transform: "rotate(-90)"})
  const outline = ([from, to], roof, floor) => box("exact outline", from, roof, to, floor)
  const asked = clamp(sum(span(hits(table), deck)) / 2, 90, width - 70)
  return plot(width, 342, table.map(column), side(top + 26, "miss ✗"), side(foot - 44, "success ✓"), [
    label("middle halo strong", (left + right) / 2, low - 18, "Keep only the successes ↓"),
    label("middle strong", asked, low + 58, `▲ ${CHARACTERS[deck].label}`),
    exact && outline(span(exact.map(sum), deck), level(exact[deck]), foot),
    exact && outline(span(hits(exact), deck), low - 3, low + 41),
  ])
}
