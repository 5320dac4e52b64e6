// One of a lesson's pictures: its title, chart, sentence and table, and a slider if it has frames.
import {Chart} from "cranium/components/chart"
import {Button} from "cranium/components/inputs"
import {html, useEffect, useLayoutEffect, useState} from "cranium/components/ui"
import * as own from "cranium/lessons/course"
import * as charts from "cranium/lessons/ui/charts"
import {distribution} from "cranium/lessons/ui/distribution"

export const KINDS = {...charts, distribution, ...own}
const FRAME_MS = 420

export const Table = ({rows: [head, ...rows]}) => html`<table>
  <tr>${head.map(cell => html`<th scope="col">${cell}</th>`)}</tr>
  ${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map(cell => html`<td>${cell}</td>`)}</tr>`)}
</table>`

/** `guess` is a prediction to mark, where the chart has a place for one. A new `frame` moves the slider.
 * Beyond the `widest`, the chart is magnified for the back of the room. */
export function Figure({picture, guess, frame: wanted, widest = 640}) {
  const {kind, title, sentence, frames, panels, board, step} = picture
  const last = (frames?.length ?? 1) - 1
  const [moved, move] = useState({})
  const frame = Math.min(moved.frame ?? wanted ?? picture.opening ?? last, last)
  const playing = moved.playing && frame < last
  useLayoutEffect(() => move({}), [wanted, JSON.stringify(frames)])
  useEffect(() => {
    const next = playing && setTimeout(() => move({frame: frame + 1, playing}), Math.min(FRAME_MS, 25_000 / last))
    return () => clearTimeout(next)
  }, [playing, frame])
  const outlined = !picture.points && (picture.exact || panels?.[0].exact)
  return html`<section class="card figure" data-kind=${kind}>
    <div class="heading">
      <h2>${title}</h2>${outlined ? html`<span class="legend" aria-hidden="true">${picture.legend ?? "exact"}</span>` : null}
    </div>
    <${Chart} key=${kind} widest=${widest} draw=${width => KINDS[kind](picture, width, {guess, frame})}>
      ${board && html`<div class="backdrop" aria-hidden="true" dangerouslySetInnerHTML=${{__html: board}}/>`}
    <//>
    ${
      frames &&
      html`<div class="frames">
      <${Button} onClick=${() => move({frame: frame < last ? frame : 0, playing: !playing})}>${playing ? "Pause" : "Play"}<//>
      <input type="range" min="0" max=${last} value=${frame} aria-label=${step} aria-valuetext=${frames[frame].words}
        onInput=${({target}) => move({frame: target.valueAsNumber})}/>
      <b>${frames[frame].words}</b>
    </div>`
    }
    <p class="sentence">${sentence}</p>
    <details><summary>The numbers</summary>
      <div class="numbers" tabindex="0" role="group" aria-label="The chart’s numbers"><${Table} rows=${picture.table}/></div>
    </details>
  </section>`
}
