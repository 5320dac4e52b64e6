// Each team's chance of winning, drawn only as far as the game has been played.
import {area, Chart, line, plot, scale, share, xAxis, yAxis} from "cranium/components/chart"
import {percent} from "cranium/components/dom"
import {html, Piece, Pieces, useContext} from "cranium/components/ui"

const [LEFT, TOP, FOOT] = [42, 12, 116]
const DASHES = ["", "7 4", "2 4", "10 4 2 4"]

/** `script` has the teams' `names` and `agents`, and the `turns`. `odds.chances[n]` holds the teams'
 * chances after n turns; estimates have `lows` and `highs`. */
export function Odds({script, odds, played}) {
  const pieces = useContext(Pieces)
  const now = odds.chances?.[played]
  const team = (name, seat) => {
    const [low, high] = [odds.lows, odds.highs].map(rows => rows?.[played]?.[seat])
    const rough = low < high
    return html`<li><${Piece} seat=${seat}/>
      <span class="who"><b title=${name}>${name}</b>
        <span class="note">${rough ? `${percent(low, 0)} to ${percent(high, 0)}` : script.agents[seat]}</span></span>
      <strong>${now ? `${rough ? "≈" : ""}${percent(now[seat], rough ? 0 : 1)}` : "…"}</strong></li>`
  }
  return html`<section class="card odds">
    <div class="heading"><h2>Chance of winning</h2><span class="tag">${odds.label ?? "Working…"}</span></div>
    <ul class="scores">${script.names.map(team)}</ul>
    <${Chart} look="plot" role="img" aria-label="Chance of winning, turn by turn"
      draw=${width => curves(script, odds, played, width, pieces)}/>
    <p class="note">${odds.note}</p>
  </section>`
}

function curves(script, {chances = [], lows, highs}, played, width, pieces) {
  const known = chances.slice(0, played + 1)
  const span = 20 * Math.max(2, Math.ceil(known.length / 20)) // gives no hint of when it ends
  const [x, y] = [scale(0, span, LEFT, width - 16), scale(0, 1, FOOT, TOP)]
  const points = (rows, seat) => known.map((_, turn) => [x(turn), y(rows[turn][seat])])
  const number = turn => (turn < known.length ? (script.turns[turn - 1]?.number ?? 0) : script.note ? "" : turn)
  const quarters = [0, 1, 2, 3, 4].map(quarter => (span * quarter) / 4)
  const curve = (chance, seat) => html`<g style="--seen: var(--team-${seat})">
    ${lows && area("band", [...points(lows, seat), ...points(highs, seat).reverse()])}
    ${line("trace line", points(known, seat), {"stroke-dasharray": DASHES[seat]})}
    <g transform="translate(${x(known.length - 1)} ${y(chance)}) scale(.4)"
      dangerouslySetInnerHTML=${{__html: pieces[seat]}}/>
  </g>`
  const turns = xAxis(quarters, x, FOOT, turn => (turn ? number(turn) : "turn 0"))
  return plot(width, FOOT + 24, yAxis([0, 0.5, 1], y, x(0), x(span), share), turns, known.at(-1)?.map(curve))
}
