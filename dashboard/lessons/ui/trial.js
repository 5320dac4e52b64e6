// One trial, played from a lesson's script on the timer and the board, or in the lesson's own scene.
import {TurnAnimation} from "cranium/components/animation"
import {Chart} from "cranium/components/chart"
import {capitalised, reducedMotion} from "cranium/components/dom"
import {Timer} from "cranium/components/timer"
import {Mark} from "cranium/components/turn"
import {html, useEffect, useLayoutEffect, useRef, useState, useWidget, Widget} from "cranium/components/ui"
import {KINDS} from "cranium/lessons/ui/figure"

const TURNS_AT_EASE = 5 // a longer trial is played faster, so as to last no longer
const FASTEST = 18
const [BEAT_MS, SCENES_MS] = [800, 6000]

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
export const Trial = props => html`<${props.brief.scene ? InScene : OnBoard} ...${props}/>`

function Words({brief, script, over, words}) {
  const result = over && `${capitalised(brief.trial[0])} ${(script.number + 1).toLocaleString("en")}: ${script.result}`
  return html`<div class="words"><p role="status"><b>${result}</b></p><p>${words}</p></div>`
}

function InScene({brief, script, playing, ...listeners}) {
  const on = Object.assign(useRef({}).current, listeners)
  const [beat, show] = useState(0)
  const told = JSON.stringify(script)
  useLayoutEffect(() => show(0), [told])
  useEffect(() => {
    if (!playing) return
    const {length} = script.beats
    on.onBeat?.(beat)
    const last = beat + 1 >= length || reducedMotion()
    const next = setTimeout(
      () => (last ? on.onEnd() : show(beat + 1)),
      reducedMotion() ? 0 : Math.min(BEAT_MS, SCENES_MS / length),
    )
    return () => clearTimeout(next)
  }, [told, playing, beat])
  useLayoutEffect(() => () => on.onEnd?.(), [])
  const invitation = {scene: brief.scene, words: `Press +1 to watch one ${brief.trial[0]}.`}
  const {scene, words} = script?.beats.at(playing ? beat : -1) ?? invitation
  return html`<div class="trial in-scene">
    <${Chart} widest=${480} draw=${width => KINDS[scene.kind](scene, width, {})}/>
    <${Words} ...${{brief, script, words}} over=${script && !playing}/>
  </div>`
}

function OnBoard({brief, script, playing, atEase = TURNS_AT_EASE, ...listeners}) {
  const on = Object.assign(useRef({}).current, listeners)
  const [sofar, show] = useState({})
  const animation = useWidget(
    () =>
      new TurnAnimation(new Timer("Run one trial", () => on.onPress()), ({beat, turn}) => {
        show(shown => (beat === "reveal" ? turn : beat === "spin" || beat === "attempt" ? {words: shown.words} : shown))
      }),
  )
  const {board, timer} = animation
  const last = playing ? null : script?.beats.at(-1)

  useLayoutEffect(() => {
    board.draw(brief.board, brief.places)
    timer.fit(brief.lights)
  }, [brief.board, brief.lights])

  useLayoutEffect(() => {
    const play = async turns => {
      animation.speed = Math.min(Math.max(turns.length / atEase, 1), FASTEST)
      for (const [index, turn] of turns.entries()) {
        on.onBeat?.(index)
        board.place(turn.before)
        if (!(await animation.play(turn, {last: turn === turns.at(-1) ? "hop" : "rest"}))) return
      }
      on.onEnd()
    }
    animation.rest(last, brief.places)
    show({})
    if (playing) play(reducedMotion() ? [] : script.beats)
    return () => animation.stop()
  }, [brief.board, brief.lights, JSON.stringify(script), playing])

  useLayoutEffect(() => () => on.onEnd?.(), [])

  const invitation = `Press +1, or the timer’s red button, to watch one ${brief.trial[0]}.`
  const {marks = [], words} = playing ? sofar : (last ?? {words: invitation})
  return html`<div class="trial">
    <div><${Widget} of=${timer}/><p class="marks" aria-hidden="true">${marks.map(right => html`<${Mark} right=${right}/>`)}</p></div>
    <${Widget} of=${board}/>
    <${Words} ...${{brief, script, words}} over=${last}/>
  </div>`
}
