// The test's picture.
import {scale, share, ticks} from "cranium/components/chart"
import {ground, spread, titled, upright} from "cranium/lessons/ui/axes"

/** How the games would split if going first made no difference. */
export function luck({sticks, seen, label: words}, width) {
  const reach = 1.08 * Math.max(...sticks.map(([split]) => Math.abs(split - 0.5)), Math.abs((seen ?? 1) - 0.5))
  const x = scale(0.5 - reach, 0.5 + reach, 40, width - 40)
  const axis = ground(ticks(0.5 - reach, 0.5 + reach, width / 90), x, 16, width - 16, share)
  const ours = seen !== null && upright("seen", x(seen), width, words)
  return titled(width, "First team’s share of wins, in a fair game", axis, spread(sticks, x), ours)
}
