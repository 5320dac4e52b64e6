// A game on the screen: the board, the timer, and the call that says what to do next.
// A page extends it with `cardCall`, for the stages of a card.
import {Board} from "cranium/components/board"
import {button} from "cranium/components/controls"
import {badge, count, h, piece, reducedMotion} from "cranium/components/dom"
import {outcome} from "cranium/components/turn"
import {CHARACTERS, SECONDS} from "cranium/game"
import {Pace} from "cranium/match/pace"
import {Panels} from "cranium/match/panels"
import {Sounds} from "cranium/match/sounds"
import {Turbo} from "cranium/match/turbo"

const CONFETTI = 28

export class Arena {
  advice = {}
  #called = null

  constructor(line, scene, picture, {switches, log}) {
    this.line = line
    this.sounds = new Sounds()
    this.board = new Board()
    this.turbo = new Turbo(this.sounds, (text, share) => this.ontime?.(text, share))
    this.panels = new Panels(line, scene, switches, log)
    this.pace = new Pace(this)
    this.who = h("p.speaker")
    this.title = h("h1.title")
    this.words = h("p.words")
    this.actions = h("div.actions")
    this.skip = button("pill", "Skip", () => this.pace.skip())
    this.felt = h("div.felt", {}, this.board.element)
    this.call = h("section.card.call", {tabindex: -1}, this.turbo.element,
      h("div.saying", {"aria-live": "polite"}, this.who, this.title, this.words), this.actions)
    this.element = h("div.arena", {}, this.felt, this.call, this.panels.element)
    this.board.draw(picture, scene.start.places)
    this.turbo.fit(scene.lights)
    if (scene.step) this.pace.jump(scene)
  }

  get still() {
    return this.scene.options.calm || reducedMotion()
  }

  /** Answer the question of the present step. */
  act(action, more = {}) {
    this.line.send(action, {step: this.scene.step, ...more})
  }

  show(scene) {
    const was = this.scene
    this.scene = scene
    this.received = performance.now()
    this.sounds.on = scene.options.sound
    this.turbo.still = this.still
    this.element.classList.toggle("still", this.still)
    this.element.dataset.step = scene.step
    if (!was && innerWidth < 880) this.element.scrollIntoView()
    const undone = was && (scene.turns.length < was.turns.length || (scene.turn?.number === was.turn?.number && !scene.turn?.spin))
    if (scene.clock || (undone && scene.step !== was.step)) this.pace.jump(scene)
    this.panels.show(scene, this.advice, this.pace.played)
    this.pace.catchUp()
  }

  advise(advice) {
    if (advice.key !== this.scene.key) return
    this.advice = advice
    this.panels.show(this.scene, advice, Math.min(this.listed ?? 0, this.pace.played))
  }

  close() {
    this.closed = true
    this.pace.skip()
    this.turbo.assign(null)
    this.turbo.follow({limit: SECONDS})
    this.panels.close()
  }

  /** The game has been shown up to the present: ask its question. */
  settle() {
    if (this.closed) return
    const {scene} = this
    const {turn, turns, stage, options} = scene
    const places = turns.at(-1)?.after ?? scene.start.places
    if (`${places}` !== `${this.board.places}` || this.#called === null) this.board.place(places)
    this.board.highlight(turn?.team ?? scene.winner)
    this.turbo.show(turn?.character == null ? turn?.spin : {lights: 0, ...turn.spin, character: turn.character})
    this.turbo.follow(scene.clock ?? {limit: options.seconds})
    this.panels.show(scene, this.advice, this.listed = turns.length)
    this.element.dataset.stage = stage
    const call = {spin: this.spinCall, choose: this.choiceCall, over: this.finalCall}[stage] ?? this.cardCall
    const {job = null, actions = [], ...said} = call.call(this, scene)
    this.turbo.assign(job)
    this.#say({seat: turn?.chooser ?? scene.winner, tag: turn ? `Turn ${turn.number}` : count(turns.length, "turn"), ...said})
    const question = `${scene.step} ${stage}`
    if (this.#called === question) return
    this.#called = question
    this.#offer(actions)
    this.asked(scene)
  }

  /** A new question is on show. */
  asked({stage, turn}) {
    this.call.querySelector(".trophy")?.remove()
    if (stage === "over") this.#crown(this.scene)
    if (stage === "ready" && turn.kind === "Club card") this.sounds.play("club")
  }

  spinCall({turn, turns, where}) {
    const rally = turn.kind === "Turbo Rally"
    const run = () => this.act("spin")
    return {
      title: rally ? "Turbo Rally!" : "Your spin",
      words: `On ${where[turn.team]}. Hold the red button, and let go.`,
      job: {label: "Spin", word: "SPIN", held: true, run},
      actions: turns.slice(-1).map(({words}) => h("p.note", {}, h("b", {}, "Last turn: "), words)),
    }
  }

  choiceCall({turn}) {
    const spaces = turn.spin?.lights && count(turn.spin.lights, "space")
    const [title, words] = {
      wild: ["Wild!", spaces ? `Pick any character, for ${spaces}.` : "Pick any character for the Rally."],
      finale: ["Finale", "Pick a card that you lack. Two right collects it, and three earns another go."],
      stay: ["You won the Club card", `Move ${spaces}, or stay on your Planet for a Rally?`],
    }[turn.phase]
    const actions = turn.choices.map(({option, label}) => {
      const choice = button("choice", [option in CHARACTERS && badge(option), h("span", {}, label)], () => this.act("choose", {option}))
      choice.style.setProperty("--colour", `var(--character-${option}, var(--accent))`)
      choice.dataset.option = option
      return choice
    })
    return {title, words, actions}
  }

  finalCall({names, winner, turns}) {
    return {
      title: `${names[winner]} win!`,
      words: turns.at(-1)?.words ?? "",
      actions: [button("main", "Play again", () => this.act("again")), button("plain", "Leave", () => this.line.send("leave"))],
    }
  }

  /** The character and the stake of the card in play, as a title. */
  stakes({kind, character, spin}) {
    const title = kind === "Card" ? CHARACTERS[character].label : `${kind}${kind === "Club card" ? "!" : ""}`
    return [badge(character), h("span", {}, title, spin?.lights ? h("small", {}, ` for ${count(spin.lights, "space")}`) : null)]
  }

  // The beats of a turn, which `Pace` calls for.

  spin(turn, ms) {
    this.#watch(turn, turn.kind === "Turbo Rally" ? "Turbo Rally!" : "Spinning…")
    this.turbo.follow({limit: this.scene.options.seconds})
    this.turbo.spin(turn.spin, this.still ? 0 : ms).then(() => this.scene.bots[turn.team] || this.sounds.play("settle"))
  }

  attempt(turn, ms) {
    this.#watch(turn, this.stakes(turn), turn.spin?.character === null ? `Wild, and ${CHARACTERS[turn.character].label} is the pick.` : "")
    this.turbo.show({lights: 0, ...turn.spin, character: turn.character})
    this.turbo.follow({limit: SECONDS})
    if (!this.still) this.turbo.countDown(SECONDS, ms)
  }

  reveal(turn, played) {
    this.#watch(turn, [...this.stakes({...turn, spin: null}), ...outcome(turn)], turn.words)
    this.turbo.follow({limit: this.scene.options.seconds})
    this.panels.show(this.scene, this.advice, this.listed = played)
  }

  move(turn, ms) {
    return this.board.move(turn.after, this.still ? 0 : ms)
  }

  #crown({winner, bots}) {
    const confetti = Array.from({length: bots[winner] ? 0 : CONFETTI}, (_, index) =>
      h("i", {style: `--colour: var(--character-${index % 4}); --turn: ${index / CONFETTI}turn; --reach: ${55 + 25 * Math.random()}px`}))
    this.call.prepend(h("div.trophy", {}, confetti, piece(winner)))
    this.sounds.play(bots[winner] ? "wrong" : "win")
  }

  #watch(turn, title, words = "") {
    this.element.dataset.stage = "watch"
    this.board.highlight(turn.team)
    this.turbo.assign(null)
    this.#say({seat: turn.team, tag: `Turn ${turn.number}`, title, words})
    if (this.#called !== null || !this.skip.isConnected) this.#offer([this.skip])
    this.#called = null
  }

  #say({seat, tag, title, words}) {
    const said = JSON.stringify([seat, tag, words, [title].flat().map(part => part.textContent ?? part)])
    if (said === this.said) return // or a screen reader would say it again
    this.said = said
    this.who.replaceChildren(piece(seat), h("b", {}, this.scene.names[seat]), h("span.tag", {}, tag))
    this.title.replaceChildren(...[title].flat())
    this.words.textContent = words
  }

  /** The keyboard follows the game, unless it is busy in the panels. */
  #offer(actions) {
    this.actions.replaceChildren(...actions)
    if (this.panels.element.querySelector(":focus-visible")) return
    const first = this.turbo.button.ariaDisabled === "false" ? this.turbo.button : this.skip.isConnected ? this.skip : this.call
    first.focus({preventScroll: true})
  }
}
