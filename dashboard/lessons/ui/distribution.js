// Distributions on a shared number line, as `pictures.bars` gives each.
import {
  box,
  clamp,
  label,
  line,
  path,
  plot,
  scale,
  segment,
  share,
  ticks,
  tidy,
  xAxis,
  yAxis,
} from "cranium/components/chart"

const [LEFT, HEIGHT] = [44, 320]

/** A frame may move the `picked` range, and change the `notes` either side of where it starts. */
export function distribution(picture, width, {frame}) {
  const {panels, axis, ends, picked, cut, notes} = {...picture, ...picture.frames?.[frame]}
  const [right, tall] = [width - 10, HEIGHT / panels.length]
  const x = scale(...ends, LEFT, right)
  const onAxis = value => ends[0] <= value && value <= ends[1]
  const panel = ({name, first, step, values, exact, curve, spread, looks = ["faint", ""]}, index) => {
    const [top, foot] = [index * tall + 12, (index + 1) * tall - (index < panels.length - 1 ? 18 : 0)]
    const roof = 1.12 * Math.max(...values, ...(exact ?? []), ...(curve ?? []).map(([, height]) => height)) || 0.5
    const y = scale(0, roof, foot, top + (spread ? 38 : 26))
    const half = Math.min(0.44 * (x(step) - x(0)), 36)
    const place = bar => first + bar * step
    const column = (look, value, bar) =>
      onAxis(place(bar)) && box(look, x(place(bar)) - half, y(value), x(place(bar)) + half, foot)
    const look = bar => `bar ${looks[Number(picked[0] <= place(bar) && place(bar) <= picked[1])]}`
    const reading = (value, bar) =>
      value >= 0.005 && label("middle halo", x(place(bar)), y(Math.max(value, exact?.[bar] ?? 0)) - 6, share(value, 0))
    const steps = exact?.flatMap((value, bar) =>
      (onAxis(place(bar)) ? [-0.5, 0.5] : []).map(side => [x(place(bar + side)), y(value)]),
    )
    const [before, after] = notes?.[index] ?? []
    const note = (words, side, across) =>
      label(
        `halo strong ${side ? "end" : ""} ${looks[side].replace("faint", "")}`,
        across,
        top + (before ? 20 : 2),
        words,
      )
    return [
      yAxis(ticks(0, roof, panels.length > 1 ? 2.5 : 5), y, LEFT, right, share),
      values.map((value, bar) => column(look(bar), value, bar)),
      exact && !curve && line("exact outline", steps),
      curve &&
        line(
          "curve",
          curve.filter(([value]) => onAxis(value)).map(([value, height]) => [x(value), y(height)]),
        ),
      panels.length === 1 && half > 13 && values.map(reading),
      segment("beam", LEFT, foot, right, foot),
      cut && segment("whisker cut", x(picked[0]), top + (spread ? 38 : 26), x(picked[0]), foot),
      label("strong halo", 0, top + 2, name),
      note(before, 0, LEFT),
      note(after, 1, right),
      spread && bracket(spread, x, top + 28, width),
    ]
  }
  const marks = ticks(...ends, width / 56).filter(Number.isInteger)
  const foot = label("middle soft", (LEFT + right) / 2, HEIGHT + 40, axis)
  return plot(width, HEIGHT + 46, panels.map(panel), xAxis(marks, x, HEIGHT, tidy), foot)
}

/** From one standard deviation below the mean to one above. */
function bracket({mean, deviation, words}, x, y, width) {
  const [from, to] = [x(mean - deviation), x(mean + deviation)]
  return [
    path("bracket glide", `M${from} ${y + 7}v-7H${x(mean)}v7v-7H${to}v7`),
    label("middle halo", clamp(x(mean), 3.6 * words.length, width - 3.6 * words.length), y - 6, words),
  ]
}
