// The scouts' intervals, and one scout's belief.
import {area, clamp, dot, label, line, scale, segment} from "cranium/components/chart"
import {html} from "cranium/components/ui"
import {chanceAxis, FOOT, titled, upright} from "cranium/lessons/ui/axes"

/** A stack of intervals, the newest on top. */
export function intervals({intervals, exact}, width) {
  const [x, gap] = [scale(0, 1, 24, width - 24), Math.min(22, 264 / intervals.length)]
  const interval = ([value, low, high], index) => {
    const [y, size] = [FOOT - gap * (index + 0.7), Math.min(gap / 2, 6)]
    const missed = exact !== null && !(low <= exact && exact <= high)
    return html`<g class=${missed ? "missed" : ""}>
      ${segment("interval", x(low), y, x(high), y, {"stroke-width": size})}
      ${dot("seen", x(value), y, size)}${missed && label("end", x(low) - 6, y + 5, "✗")}
    </g>`
  }
  const truth = exact !== null && upright("exact", x(exact), width, "truth")
  return titled(width, "Chance of success", chanceAxis(x), intervals.map(interval), truth)
}

/** One frame of a belief about a chance, with its middle 95% shaded. */
export function belief({frames}, width, {frame}) {
  const x = scale(0, 1, 24, width - 24)
  const y = scale(0, Math.max(...frames[frame].curve, ...frames.at(-1).curve), FOOT, 14)
  const shape = ({curve}, from = 0, to = 1) => {
    const last = curve.length - 1
    const steps = curve.map((_, step) => clamp(step, Math.round(from * last), Math.round(to * last)))
    return steps.map(step => [x(step / last), Math.max(y(curve[step]), 4)])
  }
  const middle = shape(frames[frame], ...frames[frame].ends)
  const band = area("band glide", [[middle[0][0], FOOT], ...middle, [middle.at(-1)[0], FOOT]])
  const ghosts = frames.slice(Math.max(frame - 4, 0), frame).map(earlier => line("trace ghost", shape(earlier)))
  const now = line("trace glide", shape(frames[frame]))
  return titled(width, "What their true chance might be", chanceAxis(x), band, now, ghosts)
}
