// A sample of games: a bar for each one's length, and a line at their mean.
import {box, label, plot, scale, segment, ticks, tidy, yAxis} from "cranium/components/chart"

const [LEFT, FOOT] = [34, 206]

export function lengths({games, limit, longest, played = [], mean}, width) {
  const roof = Math.max(longest, ...played)
  const [x, y] = [scale(0, games, LEFT, width - 8), scale(0, roof, FOOT, 24)]
  const bar = (_, game) => {
    const turns = played[game] ?? 0
    const reading = turns > 0 && x(1) - x(0) > 19 && label("middle strong", x(game + 0.5), FOOT - 8, turns)
    return [box("bar faint", x(game + 0.08), y(turns), x(game + 0.92), FOOT), reading]
  }
  const level = (look, value) => segment(look, LEFT, y(value), width - 8, y(value))
  return plot(width, FOOT + 24, yAxis(ticks(0, roof, 4), y, LEFT, width - 8, tidy), Array.from({length: games}, bar), [
    level("whisker cut", limit),
    label("strong halo", LEFT + 2, y(limit) + (mean > limit ? 17 : -7), `limit ${tidy(limit)}`),
    mean && [
      level("trace glide", mean),
      label("end strong halo", width - 8, y(mean) + (mean > limit ? -7 : 17), `mean ${tidy(mean)}`),
    ],
    label("soft", 0, 12, "Turns"),
    label("middle soft", (LEFT + width) / 2, FOOT + 19, `The ${games} games`),
  ])
}
