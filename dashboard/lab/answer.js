// Each team's chance of winning, as figures and as its share of one bar.
import {html, Piece, useEffect, useState} from "cranium/components/ui"

const PATIENCE_MS = 400 // so that the tag does not flicker as a slider moves

/** It is out of date if the form is `wrong`, or if it stays `behind` the form. */
export function Answer({reading, wrong, behind}) {
  const {label, note, names, agents, chances, figures, details} = reading
  const [late, setLate] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setLate, behind ? PATIENCE_MS : 0, behind)
    return () => clearTimeout(timer)
  }, [behind])
  const old = wrong || (behind && late && chances.length > 0)
  const share = seat => `background: var(--team-${seat}); width: ${100 * (chances[seat] ?? 0)}%`
  const team = (name, seat) =>
    html`<li>
      <${Piece} seat=${seat}/><b title=${name}>${name}</b><strong>${figures[seat] ?? "…"}</strong>
      <span class="note">${[agents[seat], details[seat]].filter(Boolean).join(" · ")}</span>
    </li>`
  return html`<section class="card answer ${old ? "old" : ""}" aria-label="Chance of winning">
    <div class="heading"><h1>Who wins?</h1><span class="tag">${old ? "Out of date" : label}</span><p class="note">${note}</p></div>
    <div class="shares" aria-hidden="true">
      ${names.map((_, seat) => html`<span style=${share(seat)}><${Piece} seat=${seat}/></span>`)}
    </div>
    <div role="status"><ul style="--teams: ${names.length}">${names.map(team)}</ul></div>
  </section>`
}
