// Pictures without axes: the Rally's tree, the two-way table as areas, and probability on the board.
import {at, box, clamp, compact, dot, label, path, plot, scale, share, tidy} from "cranium/components/chart"
import {CHARACTERS} from "cranium/game"

const sum = values => values.reduce((total, value) => total + value, 0)

/** A branch is as wide as its share of the Rallies. `counts` has the paths from top to bottom. */
export function tree({counts, wins, rate, latest, exact}, width) {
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
      label("end strong", end + 56, middle + 5, total < 100 ? count : share(count / total)),
      exact && [bar("exact outline", exact[row]), label("end exact", width - 2, middle + 5, share(exact[row]))],
    ]
  }
  const heads = ["1st", "2nd", "3rd"].map((words, index) => label("middle soft", x(index + 1), 14, words))
  heads.push(label("end soft", end + 56, 14, "seen"), exact && label("end exact", width - 2, 14, "exact"))
  return plot(width, 344, heads, branches, nodes, counts.map(leaf))
}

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

/** A half-circle for each team on each space of the engine's picture of the `board`, which lies behind. */
export function flow({board, names, frames}, _, {frame}) {
  const spots = [...board.matchAll(/data-x="(.+?)" data-y="(.+?)"/g)].map(([, x, y]) => [Number(x), Number(y)])
  const [width, sky, largest, crowded] = [1000, 640, 92, spots.length > 20]
  const team = (mass, seat) => {
    const [fill, left, name] = [`var(--team-${seat})`, seat * 510, names[seat].replace(/^(.{13}).{2,}/, "$1…")]
    const half = (look, r, more) => path(look, `M0-${r}a1 1 0 0 ${seat} 0 ${2 * r}z`, {fill, ...more})
    const size = space => ({style: `transform: scale(${Math.sqrt(mass[space]) * (crowded ? 0.9 : 1)})`})
    return [
      spots.map(([x, y], space) => at(x, y, half("drop", largest, size(space)))),
      box("trough", left, sky + 52, left + 490, sky + 76),
      box("glide", left, sky + 52, left + 490 * mass.at(-1), sky + 76, {fill}),
      at(left + (seat ? 2 : 18), sky + 30, half("", 15)),
      label("large", left + 30, sky + 40, `${name} have won`),
      label("large end", left + 490, sky + 40, share(mass.at(-1))),
    ]
  }
  const readings = (mass, seat) => {
    const least = Math.max(crowded ? Math.max(...mass.slice(0, -1)) : 0, 0.1)
    const [look, aside] = seat ? ["onboard", 4] : ["onboard end", -4]
    return spots.map(([x, y], space) => mass[space] >= least && label(look, x + aside, y + 8, share(mass[space], 0)))
  }
  return plot(width, sky + 80, frames[frame].mass.map(team), frames[frame].mass.map(readings))
}
