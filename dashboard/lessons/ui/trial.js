// One trial, played on the timer and the board from a lesson's script.
import {Board} from "cranium/components/board"
import {capitalised, reducedMotion, sleep} from "cranium/components/dom"
import {Timer} from "cranium/components/timer"
import {Mark} from "cranium/components/turn"
import {html, useLayoutEffect, useRef, useState, useWidget, Widget} from "cranium/components/ui"
import {SECONDS} from "cranium/game"

const [TRIAL_MS, SLOWEST_MS, QUICKEST_MS] = [14_000, 3000, 160]

/** A new `script` is `playing` until `end` is called, if it is `watched` and the question is the same.
 * Meanwhile the `results` are those from before it, so as not to give it away. */
export function useTrial(brief, script, results, watched = true) {
  const [, redraw] = useState()
  const trial = useRef({}).current
  const [asked, told] = [JSON.stringify(brief), JSON.stringify(script)]
  if (told !== trial.told) Object.assign(trial, {told, before: trial.results, playing: Boolean(script)})
  if (asked !== trial.asked || !watched) trial.playing = false
  Object.assign(trial, {asked, results})
  const end = () => {
    trial.playing = false
    redraw({})
  }
  return {playing: trial.playing, results: trial.playing ? trial.before : results, end}
}

/** Unless it is `playing`, it shows how the `script` ends, or without one the table before any trial.
 * `onPress` is for the timer's red button, and `onBeat` is told how many beats have ended. */
export function Trial({brief, script, playing, ...listeners}) {
  const on = Object.assign(useRef({}).current, listeners)
  const board = useWidget(() => new Board())
  const timer = useWidget(() => new Timer("Run one trial", () => on.onPress()))
  const [sofar, show] = useState({})
  const last = playing ? null : script?.beats.at(-1)

  useLayoutEffect(() => {
    board.draw(brief.board, brief.places)
    timer.fit(brief.lights)
  }, [brief.board, brief.lights])

  useLayoutEffect(() => {
    board.place(last?.after ?? brief.places)
    timer.showTurn(last)
    timer.hold(SECONDS)
    show({})
    if (!playing) return
    let stopped = false
    const play = async () => {
      for (const step of reducedMotion() ? [] : steps(script.beats, board, timer, show, on)) {
        await step
        if (stopped) return
      }
      on.onEnd()
    }
    play()
    return () => {
      stopped = true
    }
  }, [brief.board, brief.lights, JSON.stringify(script), playing])

  useLayoutEffect(() => () => on.onEnd?.(), [])

  const [name] = brief.trial
  const invitation = `Press +1, or the timer’s red button, to watch one ${name}.`
  const {marks = [], words} = playing ? sofar : (last ?? {words: invitation})
  const result = last && `${capitalised(name)} ${(script.number + 1).toLocaleString("en")}: ${script.result}`
  return html`<div class="trial">
    <div><${Widget} of=${timer}/><p class="marks" aria-hidden="true">${marks.map(right => html`<${Mark} right=${right}/>`)}</p></div>
    <${Widget} of=${board}/>
    <div class="words"><p role="status"><b>${result}</b></p><p>${words}</p></div>
  </div>`
}

function* steps(beats, board, timer, show, on) {
  const ms = Math.min(Math.max(TRIAL_MS / beats.length, QUICKEST_MS), SLOWEST_MS)
  on.onBeat?.(0)
  for (const [index, beat] of beats.entries()) {
    const {words} = beats[index - 1] ?? {}
    board.place(beat.before)
    board.highlight(beat.team)
    show({words})
    if (beat.spin) yield timer.spin(beat.spin, 0.35 * ms)
    timer.showTurn(beat)
    if (beat.marks.length) timer.countDown(SECONDS, 0.3 * ms)
    for (let count = 1; count <= beat.marks.length; count++) {
      yield sleep((0.3 * ms) / beat.marks.length)
      show({words, marks: beat.marks.slice(0, count)})
    }
    show(beat)
    on.onBeat?.(index + 1)
    yield board.move(beat.after, 0.09 * ms)
    if (index + 1 < beats.length) yield sleep((beat.character !== null ? 0.35 : 0.5) * ms)
  }
}
