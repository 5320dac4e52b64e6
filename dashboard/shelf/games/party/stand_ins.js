// A party goes on without somebody who has dropped out. Its owner can also go on without a dawdler.
import {html, useEffect, useRef, useState} from "cranium/components/ui"

const PATIENCE_MS = 20_000 // from when they were first missed
const LEAST_MS = 2000
const DAWDLE_MS = 20_000 // without a move by anybody

export function StandIns({room}) {
  const {frame, away, free, form: owns} = room.parts
  const {number, played, movers, people, names} = frame
  const missed = useRef(new Map()).current
  const call = seat => room.send("stand in", {number, played, seat})
  const gone = played ? away : away.filter(seat => !free.includes(seat)) // they may still be joining
  useEffect(() => {
    for (const seat of missed.keys()) if (!gone.includes(seat)) missed.delete(seat)
    for (const seat of gone) if (!missed.has(seat)) missed.set(seat, performance.now())
    const left = seat => Math.max(missed.get(seat) + PATIENCE_MS - performance.now(), LEAST_MS)
    const timers = gone.filter(seat => movers.includes(seat)).map(seat => setTimeout(() => call(seat), left(seat)))
    return () => timers.forEach(clearTimeout)
  }, [number, played, `${gone}`])
  const [stalled, setStalled] = useState()
  useEffect(() => {
    const timer = setTimeout(() => setStalled(`${[number, played]}`), DAWDLE_MS)
    return () => clearTimeout(timer)
  }, [number, played])
  const isFriend = seat => owns?.seats[seat] === "friend"
  const isSlow = seat => isFriend(seat) && stalled === `${[number, played]}`
  const awaited = movers.filter(seat => isSlow(seat) || (gone.includes(seat) && (owns || people.length > 0)))
  return html`<div class="stand-ins">
    ${awaited.map(seat => html`<button type="button" key=${seat} class="quiet" onClick=${() => call(seat)}>Go on without ${names[seat]}</button>`)}
  </div>`
}
