// The cards beside the board: this position, self-play, and a study of the game.
import {area, Chart, compact, label, line, plot, scale, share, ticks, xAxis, yAxis} from "cranium/components/chart"
import {Button, Select} from "cranium/components/inputs"
import {html, useDraft} from "cranium/components/ui"
import {PIECES} from "cranium/game"
import {botOptions} from "cranium/shelf/controls"

const [LEFT, TOP, FOOT] = [44, 10, 160]
const GAMES = [1, 10, 100, 1000, 10_000, 100_000]

/** The server's own HTML. */
const Findings = ({markup}) =>
  html`<div class="findings" dangerouslySetInnerHTML=${{__html: markup || `<p class="note">Working it out…</p>`}}/>`

/** Each seat's estimates with their band, and any exact values as a dashed line. */
function Curves({curves, axis, marks, warp = value => value}) {
  const [[across]] = curves
  const draw = width => {
    const along = scale(warp(marks?.[0] ?? across[0]), warp((marks ?? across).at(-1)), LEFT + 8, width - 20)
    const [x, y] = [value => along(warp(value)), scale(0, 1, FOOT, TOP)]
    const curve = ([, estimates, exact], seat) => {
      const points = values => values.map((value, index) => [x(across[index]), y(value)])
      const [middle, low, high] = [0, 1, 2].map(part => points(estimates.map(estimate => estimate[part])))
      return html`<g style="--seen: var(--team-${seat}); --exact: var(--team-${seat})">
        ${area("band", [...low, ...high.reverse()])}${line("outline exact", points(exact))}
        ${middle.map(point => html`<g transform="translate(${point.join(" ")}) scale(.22)" dangerouslySetInnerHTML=${{__html: PIECES[seat]}}/>`)}
      </g>`
    }
    return plot(
      width,
      FOOT + 42,
      yAxis([0, 0.25, 0.5, 0.75, 1], y, LEFT, width - 12, share),
      xAxis(marks ?? ticks(across[0], across.at(-1), 7), x, FOOT, compact),
      label("middle soft", (LEFT + width) / 2, FOOT + 38, axis),
      curves.map(curve),
    )
  }
  return html`<${Chart} draw=${draw} role="img" aria-label="Those chances, against the number of ${axis}"/>`
}

const Figure = ({figure: [markup, curves], ...chart}) =>
  html`<${Findings} markup=${markup}/>${curves.length > 0 && html`<${Curves} curves=${curves} ...${chart}/>`}`

const Survey = ({room, survey: {bots, bot, running, figure, share, status}}) =>
  html`<div class="line-up">
      <${Select} options=${botOptions(bots)} chosen=${bot} aria-label="The study’s bot" onChoose=${bot => room.send("study", {bot})}/>
      <${Button} onClick=${() => room.send("study", running ? {} : {bot})}>${running ? "Stop" : "Run again"}<//>
      <span class="note">${status}</span>
    </div>
    ${running && html`<progress value=${share} aria-label="The study"/>`}
    ${figure[0] && html`<${Findings} markup=${figure[0]}/>`}`

export function Statistics({room, parts: {words, form, position, study, survey, longRun}}) {
  const [hidden, hide] = useDraft("hide position", false)
  const {agents, running, figure} = longRun
  const options = botOptions([...Object.keys(form.bots), ...agents])
  const agent = (name, seat) =>
    html`<${Select} options=${options} chosen=${name} aria-label="Self-play seat ${seat + 1}"
      onChoose=${chosen => room.send("run", {agents: agents.map((other, index) => (index === seat ? chosen : other))})}/>`
  return html`<section class="card position">
      <div class="heading"><h2>${words.position_title}</h2>
        <${Button} onClick=${() => hide(!hidden)}>${hidden ? "Show" : "Hide"}<//></div>
      ${!hidden && html`<${Findings} markup=${position}/>`}
    </section>
    <section class="card long-run">
      <div class="heading"><h2>Who wins in the long run?</h2>
        <${Button} onClick=${() => (running ? room.send("stop") : room.send("run", {agents}))}>${running ? "Stop" : "Run"}<//></div>
      <div class="line-up">${agents.map(agent)}</div>
      <${Figure} figure=${figure} axis="games" marks=${GAMES} warp=${Math.log}/>
    </section>
    <section class="card study"><h2>${words.study_title}</h2>
      ${survey && html`<${Survey} ...${{room, survey}}/>`}<${Figure} figure=${study} axis=${words.study_axis}/></section>`
}
