// A match between two bots: a tile for each game, and the wins so far against the pass mark.
import {at, box, label, plot, scale, segment, tile} from "cranium/components/chart"

export function contest({games, needed, results = []}, width) {
  const across = games > 50 ? 20 : 10
  const gap = (width - 16) / across
  const foot = Math.ceil(games / across) * gap + 44
  const game = (_, index) => {
    const won = results[index]
    const [look, sign] = won === undefined ? ["trough", ""] : won ? ["bar good", "✓"] : ["bar bad", "✗"]
    const place = [8 + gap * ((index % across) + 0.5), gap * (Math.floor(index / across) + 0.5)]
    return at(...place, tile(look, gap - 3, gap - 3, gap / 5), label("middle sign", 0, 5, sign))
  }
  const [x, wins] = [scale(0, games, 8, width - 8), results.filter(Boolean).length]
  return plot(width, foot + 54, Array.from({length: games}, game), [
    label("strong", 8, foot - 10, `Greedy has won ${wins} of ${results.length}`),
    box("trough", x(0), foot, x(games), foot + 26),
    box("bar", x(0), foot, x(wins), foot + 26),
    segment("whisker", x(needed), foot - 5, x(needed), foot + 32),
    label("end strong", Math.min(x(needed) + 36, width), foot + 49, `${needed} to pass`),
  ])
}
