// The Rally's tree.
import {box, compact, dot, label, path, plot, scale, share, tidy} from "cranium/components/chart"
import {sum} from "cranium/lessons/ui/axes"

/** A branch is as wide as its share of the Rallies. `counts` has the paths from top to bottom. */
export function tree({counts, counted, wins, rate, latest, exact}, width) {
  const [total, roomy] = [sum(counts), width > 480]
  const tip = width - (roomy ? 290 : Math.max(180, width / 2))
  const [x, y] = [scale(0, 3, 22, tip), (first, size) => 28 + 39 * (first + size / 2)]
  const [branches, nodes] = [[], [dot("seen", x(0), y(0, 8), 12)]]
  for (const depth of [1, 2, 3]) {
    const size = 8 >> depth
    for (let first = 0; first < 8; first += size) {
      const [x0, y0, x1, y1] = [x(depth - 1), y(first - (first % (2 * size)), 2 * size), x(depth), y(first, size)]
      const d = `M${x0} ${y0}C${(x0 + x1) / 2} ${y0} ${(x0 + x1) / 2} ${y1} ${x1} ${y1}`
      const right = (first / size) % 2 === 0
      const [look, sign, chance] = right ? ["right", "✓", rate] : ["wrong", "✗", 1 - rate]
      const taken = total < 50 && latest !== null && first <= latest && latest < first + size
      const thick = (44 * sum(counts.slice(first, first + size))) / Math.max(total, 6)
      branches.push(path("twig", d), path(`branch ${look}`, d, {style: `stroke-width: ${thick}px`}))
      nodes.push(dot(`node ${look} ${taken ? "taken" : ""}`, x1, y1, 11), label("middle sign", x1, y1 + 5, sign))
      if (depth < 3) nodes.push(label("middle halo", x1, y1 + (right ? -18 : 28), tidy(chance)))
      else if (roomy) nodes.push(label("middle halo", x1 - 30, y1 + (right ? -7 : 17), tidy(chance)))
    }
  }
  const [start, end] = [tip + 38, width - (exact ? 112 : 58)]
  const length = scale(0, Math.max(...counts.map(count => count / (total || 1)), ...(exact ?? [])), start, end)
  const leaf = (count, row) => {
    const middle = y(row, 1)
    const bar = (look, value) => box(look, start, middle - 11, length(value), middle + 11)
    return [
      wins[row] && label("star", tip + 17, middle + 6, "★"),
      bar(wins[row] ? "bar" : "bar faint", count / (total || 1)),
      label("end strong", end + 56, middle + 5, counted || total < 100 ? compact(count) : share(count / total)),
      exact && [bar("exact outline", exact[row]), label("end exact", width - 2, middle + 5, share(exact[row]))],
    ]
  }
  const heads = ["1st", "2nd", "3rd"].map((words, index) => label("middle soft", x(index + 1), 14, words))
  heads.push(label("end soft", end + 56, 14, "seen"), exact && label("end exact", width - 2, 14, "exact"))
  return plot(width, 344, heads, branches, nodes, counts.map(leaf))
}
