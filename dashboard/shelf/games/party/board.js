// The board of a party game: pick a card, write, hear the answers, judge, and perform the whole.
//
// A game gives its `name`, its `Art`, a `voice`, and words for the `card` and for an `encore`.
import {h, sleep} from "cranium/components/dom"
import {html, Piece, render, useDraft, useEffect, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {print} from "cranium/shelf/games/party/paper"
import {Performer} from "cranium/shelf/games/party/performer"

const SOUND = "cranium-party-sound"
const REVEAL_MS = 3500
const SLIP_MS = 1000 // more, to read who wrote each
const GRACE_MS = 2000
const TYPING_MS = 200

export class PartyBoard {
  #screen = h("div.screen")
  #skip = () => {}

  constructor(dealer, frame, game) {
    Object.assign(this, {dealer, frame, game, seat: frame.people[0]})
    this.element = h(
      `div.party.${game.name}`,
      {onclick: () => this.performer.aloud && Promise.resolve(game.voice.wake()).then(() => this.#draw())},
      this.#screen,
    )
    this.performer = new Performer(game.voice, dealer.tempo, () => this.#draw())
    // One voice in a room is enough, so a phone is quiet until it is asked.
    this.performer.aloud = JSON.parse(sessionStorage.getItem(SOUND)) ?? Boolean(dealer.room.parts.form)
  }

  get moves() {
    return this.revealing ? [] : (this.frame.moves[this.seat] ?? [])
  }

  async show(frame) {
    const {performer, dealer} = this
    const {scene, step, played} = frame
    const isNews = this.frame.scene.round !== scene.round
    const isLatest = () => dealer.room.parts.frame.played === played
    this.frame = frame
    this.revealing = Boolean(isNews && scene.verdict)
    if (this.revealing) {
      performer.stop()
      await this.#pause(REVEAL_MS + SLIP_MS * scene.verdict.slips.length)
      this.revealing = false
    }
    if (this.removed) return
    this.#draw()
    // As the first round begins, and for the result.
    if (step && isNews && !scene.round) this.element.closest(".arena").scrollIntoView({block: "nearest"})
    if (scene.phase === "judging") {
      const undecided = () => scene.byBot || isLatest()
      await performer.perform(scene.ballot, {gap: 700, wanted: undecided})
    } else if (step && scene.phase === "over") performer.perform(scene.whole)
    else if (step && isNews && scene.task.old) performer.perform([scene.task.old])
    else if (scene.phase === "dealing" && isLatest()) await dealer.tempo.wait(900)
  }

  /** Reading aloud can take twice a line's time, so a phone leaves a bot's verdict to the shared screen. */
  wait() {
    const {ballot} = this.frame.scene
    if (this.dealer.room.parts.form || !ballot?.length) return undefined
    return ballot.reduce((sum, line) => sum + 1000 * line.seconds, GRACE_MS)
  }

  key({key, repeat}) {
    if (key === "Escape") this.skip()
    else if (this.frame.scene.phase === "judging" && !repeat && /^[1-9]$/.test(key)) this.move({move: key - 1})
  }

  move({move = 0, words}) {
    if (!this.moves.includes(move)) return
    this.skip()
    if (!words) this.dealer.focus() // the button is about to go
    this.dealer.move(this.seat, {move, words})
  }

  skip() {
    this.#skip()
    this.performer.stop()
  }

  /** A browser holds sound back until it is clicked, which a shared screen may never be. */
  get sound() {
    return !this.performer.aloud ? "off" : this.game.voice.isHeld() ? "tap to start" : "on"
  }

  switchSound(shown) {
    this.performer.aloud = shown !== "on"
    sessionStorage.setItem(SOUND, this.performer.aloud)
    this.game.voice.hush()
    this.#draw()
  }

  remove() {
    this.removed = true
    this.skip()
    this.game.voice.close?.()
    render(null, this.#screen)
  }

  #pause(ms) {
    return new Promise(resolve => {
      this.#skip = resolve
      this.dealer.tempo.wait(ms).then(resolve)
    })
  }

  /** Keyboard focus stays in the game when what held it goes, and moves on to a new blank. */
  #draw() {
    if (this.removed) return
    const arena = this.element.closest(".arena")
    const [focused, box] = [arena?.matches(":focus-within"), this.#screen.querySelector("input")]
    render(html`<${Screen} board=${this}/>`, this.#screen)
    const fresh = this.#screen.querySelector("input")
    if (focused && fresh && fresh !== box) fresh.focus()
    else if (focused && !arena.matches(":focus-within")) arena.focus({preventScroll: true})
  }
}

const Quiet = ({children, ...more}) => html`<button type="button" class="quiet" ...${more}>${children}</button>`

function Line({board: {performer}, line, typed}) {
  const live = performer.line === line
  const span = ([text, look], index) => {
    const filled = look === "open" && typed
    return html`<span class="${filled ? "new" : look} ${live && index < performer.lit ? "lit" : ""}">${filled || text}</span>`
  }
  return html`<span class="line ${live ? "live" : ""}">${line.spans.map(span)}</span>`
}

function Screen({board}) {
  const {frame, game, performer, revealing, sound} = board
  const {scene, names, movers} = frame
  const View = revealing ? Verdict : ({picking: Cards, judging: Ballot, over: Finale}[scene.phase] ?? Round)
  const judge = revealing ? scene.verdict.judge : scene.judge
  const doing = seat =>
    seat === judge
      ? "judge"
      : scene.phase === "writing" && !revealing
        ? movers.includes(seat)
          ? "writing…"
          : "done ✓"
        : ""
  const player = (name, seat) => html`<li class=${seat === judge ? "judge" : ""}>
    <${Piece} seat=${seat}/><span>${name}${seat === board.seat && name !== "You" && " (you)"}<small>${doing(seat)}</small></span><b>${scene.points[seat]}<small>${scene.points[seat] === 1 ? "point" : "points"}</small></b></li>`
  return html`<ul class="players" aria-label="Points" style="--players: ${names.length}">${names.map(player)}</ul>
    <div class="act"><${View} board=${board} scene=${scene}/></div>
    <div class="tools">
      <span>${scene.rounds && !revealing ? `${scene.title} · round ${scene.round + 1} of ${scene.rounds}` : ""}</span>
      ${(revealing || performer.line) && html`<${Quiet} onClick=${() => board.skip()}>Skip<//>`}
      <${Quiet} key="sound" onClick=${() => board.switchSound(sound)}>${game.sound}: ${sound}<//>
    </div>`
}

function Cards({board, scene}) {
  const {game, moves, frame} = board
  if (!moves.length)
    return html`<${game.Art} board=${board}/><h2>Waiting for ${frame.names[0]} to pick a ${game.card}…</h2>`
  return html`<h2>Pick a ${game.card}</h2>
    <div class="cards"><button type="button" class="any" onClick=${() => board.move({move: Math.floor(Math.random() * scene.cards.length)})}>Surprise me</button>
      ${scene.cards.map((title, move) => html`<button type="button" onClick=${() => board.move({move})}>${title}</button>`)}</div>`
}

function Round({board, scene}) {
  const {game, frame, seat, moves, dealer} = board
  const {phase, round, blank, task, judge} = scene
  const name = `words ${dealer.room.entry.room} ${frame.number} ${round} ${blank}`
  const [typed, type] = useDraft(name)
  const writes = phase === "writing" && moves.length > 0
  const waiting = {spinning: "Spinning…", dealing: "Shuffling the answers…"}[phase]
  const aside =
    seat === judge
      ? "You are the judge. No peeking!"
      : seat === undefined
        ? task.asked
        : "Handed in. Keep a straight face."
  return html`<${game.Art} board=${board} task=${task}/>
    <div class="sheet">
      ${scene.whole.slice(-1).map(line => html`<p class="before"><${Line} board=${board} line=${line}/></p>`)}
      <p class="now"><${Line} board=${board} line=${(writes || seat === judge || seat === undefined) && task.old ? task.old : scene.line} typed=${writes && typed}/></p>
    </div>
    ${writes ? html`<${Form} key=${name} ...${{board, scene, typed, type}}/>` : html`<h2 class="aside">${waiting ?? aside}</h2>`}
    ${scene.hint && html`<p class="hint"><b>${frame.names[judge]} is judging. </b>A clue to its taste: “${scene.hint}”</p>`}`
}

/** The server's opinion of the latest words, with one question on its way at a time. */
function useRehearsal(room, words) {
  const [opinion, setOpinion] = useState()
  const latest = useRef({}).current
  latest.words = words
  useLayoutEffect(() => () => Object.assign(latest, {words: ""}), [])
  useEffect(async () => {
    if (latest.asking) return
    latest.asking = true
    for (let asked; latest.words && asked !== latest.words; await sleep(TYPING_MS)) {
      asked = latest.words
      setOpinion((await room.send("rehearse", {words: asked})).reply)
    }
    latest.asking = false
  }, [words])
  return words ? opinion : undefined
}

function Form({board, scene: {task, longest}, typed, type}) {
  const opinion = useRehearsal(board.dealer.room, task.old && typed.trim())
  const submit = event => {
    event.preventDefault()
    board.move({words: typed})
  }
  return html`<form onSubmit=${submit}>
    <label>${task.asked}
      <input value=${typed} required maxlength=${longest} autocomplete="off" autocapitalize=${task.old ? "sentences" : "none"}
        enterkeyhint="send" onInput=${({target}) => type(target.value)}/></label>
    <button class="go">Hand it in</button>
    ${
      task.old &&
      html`<p class="advice"><${Quiet} data-repeats onClick=${() => board.performer.perform([opinion?.line ?? task.old], {always: true})}>♪ Hear it<//>
        <span class=${opinion?.fits ? "fits" : ""} role="status">${opinion?.remark}</span>
        ${opinion && board.performer.line === opinion.line && html`<${Line} board=${board} line=${opinion.line}/>`}</p>`
    }
  </form>`
}

function Ballot({board, scene}) {
  const {moves, frame, performer, game} = board
  const entry = (line, move) => html`<button type="button" class="sheet ${performer.line === line ? "heard" : ""}"
    aria-disabled=${!moves.length} onClick=${() => board.move({move})}><b>${move + 1}</b><${Line} ...${{board, line}}/></button>`
  return html`<h2>${moves.length ? "Pick your favourite" : `Which will ${frame.names[scene.judge]} pick?`}</h2>
    <div class="ballot" style="--lines: ${scene.ballot.length}">${scene.ballot.map(entry)}</div>
    ${!scene.byBot && html`<${Quiet} onClick=${() => performer.perform(scene.ballot, {gap: 700})}>${game.encore}<//>`}`
}

function Verdict({board, scene: {verdict}}) {
  const {names} = board.frame
  const slip = line => html`<div class="sheet ${line.won ? "won" : "lost"}"><${Line} ...${{board, line}}/>
    <p class="authors">${line.authors.map(seat => html`<span><${Piece} seat=${seat}/>${names[seat]}${line.won && ` +${verdict.each}`}</span>`)}</p></div>`
  return html`<h2>${names[verdict.judge]} picked…</h2>
    <div class="ballot" style="--lines: ${verdict.slips.length}">${verdict.slips.filter(line => line.won).map(slip)}
      ${verdict.remark && html`<p class="quip"><${Piece} seat=${verdict.judge}/><span>${verdict.remark}</span></p>`}
      ${verdict.slips.filter(line => !line.won).map(slip)}</div>`
}

const Finale = ({
  board,
  scene,
}) => html`<div class="sheet whole" style="--lines: ${scene.whole.length}"><h2>${scene.title}</h2>
    ${scene.whole.map(line => html`<p><${Line} ...${{board, line}}/></p>`)}
    ${scene.credit && html`<p class="before">${scene.credit}</p>`}</div>
  <p class="encore"><${Quiet} onClick=${() => board.performer.perform(scene.whole)}>${board.game.encore}<//>
    <${Quiet} onClick=${() => print(board.element, scene, board.frame.names)}>Print<//></p>`
