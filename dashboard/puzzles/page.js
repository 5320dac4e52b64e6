// The page: rated puzzles, or with `?daily` the Daily. Each is a room of the player's own.
import {count, sentence} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {Mark} from "cranium/components/turn"
import {html, panelView, useEffect, useState} from "cranium/components/ui"
import {Daily} from "cranium/puzzles/daily"
import {Puzzle} from "cranium/puzzles/puzzle"
import {Frame, useAddress, useRoom} from "cranium/rooms/client"

function Page() {
  const [address, go] = useAddress()
  const daily = "daily" in address
  const room = useRoom({kind: daily ? "daily" : "puzzle run"})
  const today = useToday()
  const record = room.parts?.record
  const unknown = Boolean(record) && !record.days[today]
  useEffect(() => void (unknown && room.send("today", {day: today}, {itself: !daily})), [room, today, unknown])
  if (!record) {
    return html`<p class="loading" role="status">${room.refused ? sentence(room.refused.refused) : "Dealing…"}</p>`
  }
  const {streak = 0, played} = record.days[today] ?? {}
  return html`<${Frame} room=${room}>
    <div class="page" data-step=${room.parts.step}>
      <div class="modes" role="group" aria-label="What to play" hidden=${Boolean(room.parts.faces)}>
        <${Button} look="mode" aria-pressed=${!daily} onClick=${() => go({})}>
          <b>Puzzles</b><span>Rating <strong class="rating">${record.rating}</strong></span>
        <//>
        <${Button} look="mode" aria-pressed=${daily} onClick=${() => go({daily: ""})}>
          <b>Daily <i class=${played ? "" : "new"}>${played ? "✓ Done" : "New"}</i></b>
          <span class="streak">${streak ? `${streak}-day streak` : "Start a streak"}</span>
        <//>
      </div>
      ${daily ? html`<${Daily} ...${{room, today}} toPuzzles=${() => go({})}/>` : html`<${Run} room=${room}/>`}
    </div>
  <//>`
}

function Run({room}) {
  const {record, recent, change, verdict} = room.parts
  const rated = html`<p class="rated">
    <b>Rating ${record.rating} <span class=${change < 0 ? "down" : "up"}>${change < 0 ? "−" : "+"}${Math.abs(change)}</span></b>
    <span class="note">Assumed difficulty ${verdict?.difficulty}</span>
  </p>`
  return html`<${Puzzle} room=${room} onward="Next puzzle" beside=${rated}/>
    <div class="form">
      <span class="recent" hidden=${!recent.length}>${recent.map(right => html`<${Mark} right=${right}/>`)}</span>
      <p class="note">
        ${record.tried > 0 && `You have solved ${record.solved} of ${count(record.tried, "puzzle")}. `}
        Your rating is good to ± ${record.margin} (a 95% interval), which narrows as you play. Rating and streak are part of your profile in <a href="./play">Play</a>.
      </p>
    </div>`
}

/** The date on this device's calendar, which changes at its midnight. */
function useToday() {
  const read = () => {
    const now = new Date()
    return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10)
  }
  const [today, setToday] = useState(read)
  useEffect(() => {
    const ticks = setInterval(() => setToday(read()), 1000)
    return () => clearInterval(ticks)
  }, [])
  return today
}

export const render = panelView(Page)
