// A game on the screen: the board, the timer, and the call that says what to do next.
import {useSecondsLeft} from "cranium/cards/hand"
import {count, reducedMotion} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {Outcome} from "cranium/components/turn"
import {
  Badge,
  html,
  Piece,
  Pieces,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useWidget,
  Widget,
} from "cranium/components/ui"
import {CHARACTERS, PIECES, SECONDS} from "cranium/game"
import {Banter} from "cranium/match/banter"
import {Pace} from "cranium/match/pace"
import {Panels} from "cranium/match/panels"
import {bonus, needed} from "cranium/match/parts"
import {piece} from "cranium/match/portraits"
import {Sounds} from "cranium/match/sounds"
import {Turbo} from "cranium/match/turbo"

const CONFETTI = 28
const REASON_MS = 3200

/** What a page needs to draw an `Arena`. Its `stage` is "watch" while turns are being shown.
 * `lengths(turn)` may give the milliseconds of a turn's beats. */
export function useGame(room, leave, speed = 1, lengths = () => ({})) {
  const [, redraw] = useState()
  const screen = room.parts
  const pieces = useMemo(() => screen.cast.map((bot, seat) => (bot ? piece(bot.key, seat) : PIECES[seat])), [])
  const pace = useWidget(() => {
    const made = new Pace(new Turbo(new Sounds()), () => redraw({}))
    made.animation.board.draw(screen.picture, screen.start)
    for (const [seat, markup] of pieces.entries()) made.animation.board.dress(seat, markup)
    made.timer.fit(screen.lights)
    return made
  })
  const {timer, animation} = pace
  const still = screen.options.calm || reducedMotion()
  Object.assign(animation, {still, speed, lengths: turn => ({choice: REASON_MS, ...lengths(turn)})})
  timer.still = still
  timer.sounds.on = screen.options.sound
  pace.follow(screen)
  const act = (action, more) => () => room.send(action, more)
  return {
    ...screen,
    stage: pace.now ? "watch" : screen.stage,
    room,
    leave,
    pace,
    pieces,
    still,
    act,
    sounds: timer.sounds,
  }
}

/** `call` is the page's own words, `actions` and `job` for the red button; `children` lie on the board. */
export function Arena({game, call, look = "", corner, children, ...panels}) {
  const {stage, step, turn, turns, winner, names, bots, pace, sounds} = game
  const {board} = pace.animation
  const {seat, tag, title, words, actions, job} = {...usualCall(game), ...call}
  const element = useRef()
  useLayoutEffect(() => void (innerWidth < 880 && element.current.scrollIntoView()), [])
  useLayoutEffect(() => {
    if (stage !== "watch") {
      board.place(turns.at(-1)?.after ?? game.start)
      board.highlight(turn?.team ?? winner)
      pace.timer.showTurn(turn)
    }
    if (stage === "over") sounds.play(bots[winner] ? "wrong" : "win")
    if (stage === "ready" && turn.kind === "Club card") sounds.play("club")
    // The keyboard follows the game, unless it is busy on a card or in the panels.
    const find = selector => element.current.querySelector(selector)
    if (find(".panels :focus-visible, .hand")) return
    const first = job ? pace.timer.button : (find(".skip") ?? find(".call"))
    first.focus({preventScroll: true})
  }, [stage, stage === "watch" || step])
  const arena = html`<div ref=${element} class="arena ${look} ${game.still ? "still" : ""}" data-stage=${stage} data-step=${step}>
    <div class="felt"><${Widget} of=${board}/>${children}</div>
    <section class="card call" tabindex="-1">
      ${stage === "over" && html`<${Trophy} seat=${winner} confetti=${bots[winner] ? 0 : CONFETTI}/>`}
      <${Timer} game=${game} job=${job}/>
      <div class="saying" aria-live="polite">
        <p class="speaker"><${Piece} seat=${seat}/><b>${names[seat]}</b><span class="tag">${tag}</span></p>
        <h1 class="title">${title}</h1>
        <p class="words">${words}</p>
      </div>
      ${bots.some(Boolean) && html`<${Banter} game=${game}/>`}
      <div class="actions" key=${stage === "watch" || step}>${actions}</div>
      ${corner}
    </section>
    <${Panels} game=${game} ...${panels}/>
  </div>`
  return html`<${Pieces.Provider} value=${game.pieces}>${arena}<//>`
}

function Timer({game: {room, stage, clock, options, pace}, job}) {
  const left = useSecondsLeft(room)
  const watching = useRef()
  const limit = clock ? clock.limit : options.seconds
  useLayoutEffect(() => {
    if (stage !== "watch") pace.timer.follow(limit, left ?? limit ?? SECONDS, clock?.running)
    else if (!watching.current) pace.timer.hold(SECONDS)
    watching.current = stage === "watch"
    pace.timer.assign(job)
  })
  return html`<${Widget} of=${pace.timer}/>`
}

function Trophy({seat, confetti}) {
  const style = index =>
    `--colour: var(--character-${index % 4}); --turn: ${index / confetti}turn; --reach: ${55 + ((index * 7) % 26)}px`
  return html`<div class="trophy">
    ${Array.from({length: confetti}, (_, index) => html`<i style=${style(index)}/>`)}<${Piece} seat=${seat}/>
  </div>`
}

/** The character and the stake of a card. */
const Stakes = ({kind, character, spin}) =>
  html`<${Badge} character=${character}/>
    <span>
      ${kind === "Card" ? CHARACTERS[character].label : kind}${kind === "Club card" && "!"}
      ${spin?.lights > 0 && html`<small> for ${count(spin.lights, "space")}</small>`}
    </span>`

function usualCall(game) {
  const {stage, turn, turns, winner, names, where, rules, act} = game
  if (stage === "watch") return narration(game.pace)
  if (stage === "over") {
    const words = turns.at(-1)?.words
    return {
      seat: winner,
      tag: count(turns.length, "turn"),
      title: `${names[winner]} won!`,
      words,
      actions: endings(game),
    }
  }
  const call = {seat: turn.chooser, tag: `Turn ${turn.number}`}
  if (stage === "spin") {
    return {
      ...call,
      title: turn.kind === "Turbo Rally" ? "Turbo Rally!" : "Your spin",
      words: `On ${where[turn.team]}. Hold the red button, and let go.`,
      job: {label: "Spin", word: "SPIN", held: true, run: act("spin")},
      actions: turns.slice(-1).map(({words}) => html`<p class="note"><b>Last turn: </b>${words}</p>`),
    }
  }
  if (stage === "thinking") return {...call, title: "Thinking…"}
  if (stage !== "choose") {
    const stuck = turn.central.every((inside, seat) => inside || game.bots[seat]) // so no people can move
    return {...call, seat: turn.team, title: html`<${Stakes} ...${turn} spin=${stuck ? null : turn.spin}/>`}
  }
  const spaces = turn.spin?.lights && count(turn.spin.lights, "space")
  const [title, words] = {
    wild: ["Wild!", spaces ? `Pick any character, for ${spaces}.` : "Pick any character for the Rally."],
    finale: ["Finale", `Pick a card that you lack. ${needed(rules)} right collects it${bonus(rules)}.`],
    stay: ["You won the Club card", `Move ${spaces}, or stay on your Planet for a Rally?`],
  }[turn.phase]
  return {...call, title, words, actions: choices(game)}
}

function narration(pace) {
  const {beat, turn} = pace.now
  const actions = html`<${Button} look="pill skip" onClick=${() => pace.skip()}>Skip<//>`
  const call = {seat: turn.team, tag: `Turn ${turn.number}`, actions}
  if (beat === "spin") return {...call, title: turn.kind === "Turbo Rally" ? "Turbo Rally!" : "Spinning…"}
  if (beat === "choice") {
    const {seat, afterCard} = pace.now.choice
    return {...call, seat, title: afterCard ? "Move or stay?" : turn.kind === "Finale" ? "Finale" : "Wild!"}
  }
  if (beat !== "attempt") {
    return {...call, title: html`<${Stakes} ...${turn} spin=${null}/><${Outcome} ...${turn}/>`, words: turn.words}
  }
  const words = turn.spin?.character === null && `Wild, and ${CHARACTERS[turn.character].label} is the pick.`
  return {...call, title: html`<${Stakes} ...${turn}/>`, words}
}

/** A button for each option. `worth(option)` adds to it. */
export const choices = ({turn, act}, worth) =>
  turn.choices.map(
    ({option, label}) =>
      html`<${Button} look="choice" style="--colour: var(--character-${option}, var(--accent))" data-option=${option}
          onClick=${act("choose", {option})}>
        ${option in CHARACTERS && html`<${Badge} character=${option}/>`}<span>${label}</span>${worth?.(option)}
      <//>`,
  )

export const endings = ({act, leave}, again = "Play again") =>
  html`<${Button} look="main" onClick=${act("again")}>${again}<//><${Button} look="plain" onClick=${leave}>Leave<//>`
