// Three cards and a tray of dice. Taps may come quicker than the server answers, so they queue.
import {count, h, piece} from "cranium/components/dom"
import {face, paint} from "cranium/shelf/games/dice/faces"
import {Stunt} from "cranium/shelf/games/dice/stunt"
import {rove} from "cranium/shelf/motion"

const HASTE = 40 // how much quicker than its timer a bot is shown
const CLEARING_MS = 1200
const READING_MS = 700 // for the new cards, before a bot rolls
const HURRY_SECONDS = 10
const COLUMNS = 6

const button = (selector, onclick, ...children) => h(`button.${selector}`, {type: "button", onclick}, ...children)
const blanks = number => Array.from({length: Math.max(number, 0)}, () => h("span.cube.blank"))

let hints = false // it outlasts a game

export class Board {
  #wishes = [] // each gives a move, once those before it have been answered
  #sending = false
  #showing = false
  #rolling = false // until the new faces can be read, a tap means the old ones
  #chosen = null // the slot that has first call on a die

  constructor(table, {scene, names}) {
    this.table = table
    this.stunt = new Stunt((move, ms) => this.#wish(() => move, {ms}))
    this.hauls = names.map((_, seat) =>
      h("li", {style: `--colour: var(--team-${seat})`}, piece(seat), h("b"), h("small")),
    )
    this.sand = h("i")
    this.seconds = h("b")
    this.timer = h("div.sand", {role: "timer"}, this.sand, this.seconds)
    this.pile = h("span.pile", {role: "img"})
    this.cards = scene.cards.map((_, slot) => this.#newCard(slot))
    this.dice = scene.faces.map((_, die) => button("cube", () => this.#tap(die)))
    this.tray = h(
      "div.tray",
      {role: "group", "aria-label": "Dice"},
      this.dice.map(die => h("span", {}, die)),
    )
    this.main = button("go.main", event => event.detail || this.#click(event.timeStamp))
    this.hint = button("minor", () => this.#toggleHints(), "Hint")
    this.stop = button("minor", () => (this.#isStaged() ? this.#choose(null) : this.#wish(() => this.scene.codes.stop)))
    for (const quick of [...this.dice, this.hint]) quick.dataset.repeats = ""
    for (const pad of [this.main, this.stunt.element]) {
      pad.addEventListener("pointerdown", event => {
        if (event.isTrusted) pad.setPointerCapture(event.pointerId)
        this.#press(event.timeStamp)
      })
      pad.addEventListener("pointerup", event => this.stunt.release(event.timeStamp))
      pad.addEventListener("contextmenu", event => event.preventDefault())
    }
    rove(this.dice, COLUMNS)
    this.element = h(
      "div.rolling",
      {onkeyup: event => event.key === " " && event.preventDefault()},
      h("div.top", {}, h(names.length > 2 ? "ul.hauls.crowd" : "ul.hauls", {}, this.hauls), this.timer, this.pile),
      h(
        "div.row",
        {},
        this.cards.map(card => card.element),
      ),
      h("div.mat", {}, this.tray, this.stunt.element),
      h("div.buttons", {}, this.hint, this.main, this.stop),
    )
    addEventListener("keyup", this.#keyUp) // wherever the focus has gone
    this.ticker = setInterval(() => this.#tick(), 100)
  }

  remove() {
    removeEventListener("keyup", this.#keyUp)
    clearInterval(this.ticker)
  }

  /** How long to wait for a bot's step at this time on its timer, or for the table to be cleared. */
  wait(ms) {
    return ms ? (ms - 1000 * this.scene.spent) / HASTE + READING_MS * this.scene.ready : CLEARING_MS
  }

  key(event) {
    const {key, repeat, timeStamp} = event
    const act = {
      " ": () => this.#press(timeStamp),
      "?": () => this.#toggleHints(),
      Backspace: () => this.#wish(() => this.#back(this.scene.cards[this.#chosen]?.dice.at(-1))),
      Escape: () => this.#choose(null),
    }[key]
    if (!act && !/^[a-z\d]$/i.test(key)) return
    event.preventDefault()
    if (repeat) return
    if (act) act()
    else this.#take(die => this.scene.faces[die] === key.toLowerCase(), true)
  }

  async show(frame) {
    const {scene, step} = frame
    const {tempo} = this.table
    const last = this.scene
    this.#showing = true
    if (this.stunt.card && !this.stunt.waiting && step) await this.stunt.settle(tempo, scene.missed !== null)
    const places = this.#places()
    Object.assign(this, {frame, scene})
    this.stunt.close()
    if (!scene.midTurn) this.#wishes = []
    if (!scene.midTurn || scene.cards[this.#chosen]?.done) this.#chosen = null
    this.#draw()
    if (step && last) await this.#animate(last, places)
    if (scene.rolled || !scene.midTurn) this.#rolling = false
    this.#showing = false
    this.#send()
  }

  // What the player does.

  #may(move) {
    return this.frame.moves[this.scene.turn]?.includes(move) ?? false
  }

  #isBehind() {
    return this.#sending || this.#showing || this.table.room.parts.frame.played !== this.frame.played
  }

  #isStaged() {
    return this.scene.cards[this.#chosen]?.kind === "stunt"
  }

  #wish(move, details) {
    if (this.#rolling || !this.frame.moves[this.scene.turn]?.length) return
    this.#wishes.push([move, details])
    this.#send()
  }

  async #send() {
    this.#offer()
    while (this.#wishes.length && !this.#isBehind()) {
      const [wished, details] = this.#wishes.shift()
      const move = wished()
      if (!this.#may(move)) {
        if (move === this.scene.codes.roll) this.#rolling = false
        continue
      }
      this.#sending = true
      const {problem} = await this.table.move(this.scene.turn, {move, ...details})
      this.#sending = false
      if (problem) this.#rolling = false
    }
    this.#offer()
  }

  /** It lifts at once, however slow the connection. */
  #tap(die) {
    this.#take(other => other === die)
    if (this.#sending && !this.#rolling) this.dice[die].classList.add("lifted")
  }

  /** Puts a die that is `meant` on the chosen card, or else on the first that takes it. */
  #take(meant, typed = false) {
    if (this.#isStaged()) return
    this.#wish(() => {
      const {cards, loose} = this.scene
      const dice = loose.filter(meant)
      for (const slot of [this.#chosen, ...cards.keys()]) {
        const die = dice.find(die => cards[slot] && this.#may(cards[slot].put + die))
        if (die === undefined) continue
        this.#chosen = slot
        if (typed && cards[slot].kind === "word") this.cards[slot].say.focus({preventScroll: true})
        return cards[slot].put + die
      }
      for (const die of dice) this.#shake(this.dice[die])
    })
  }

  #back(die) {
    return this.scene.codes.back + die
  }

  #choose(slot) {
    if (!this.#may(this.scene.codes.stop) || (this.stunt.card && !this.stunt.waiting)) return
    this.#chosen = this.scene.cards[slot]?.done ? null : slot
    this.stunt.close()
    this.#offer()
    if (this.stunt.card) this.main.focus({preventScroll: true})
  }

  #press(time) {
    if (this.#isStaged()) this.stunt.press(time)
    else if (!this.#showing && !this.#rolling && this.#may(this.scene.codes.roll)) {
      this.#wish(() => this.scene.codes.roll)
      this.#rolling = true
    }
    this.#label()
  }

  /** Enter and screen readers cannot hold a button, so for them a second press lets go. */
  #click(time) {
    if (this.stunt.card && this.stunt.verb === "Let go") this.stunt.release(time)
    else this.#press(time)
  }

  #keyUp = event => event.key === " " && this.stunt.release(event.timeStamp)

  #toggleHints() {
    hints = !hints
    this.#offer()
  }

  // What is shown.

  #newCard(slot) {
    const head = button("head", () => this.#choose(slot))
    const say = button("go.say", () => this.#wish(() => this.scene.cards[slot].say), "Say it")
    const [spots, tip] = [h("div.spots"), h("span.tip")]
    return {head, say, spots, tip, element: h("div", {}, head, h("div.holds", {}, spots, say), tip)}
  }

  #draw() {
    const {scene, frame} = this
    const focused = this.element.matches(":focus-within")
    this.hauls.forEach((haul, seat) => {
      haul.querySelector("b").textContent = scene.won[seat]
      haul.lastChild.textContent = scene.won[seat] === 1 ? "card" : "cards"
      haul.ariaLabel = `${frame.names[seat]}: ${count(scene.won[seat], "card")}`
      haul.classList.toggle("up", seat === scene.turn && !frame.result)
    })
    this.element.style.setProperty("--colour", `var(--team-${scene.turn})`)
    this.pile.replaceChildren(`${scene.pile}`, h("small", {}, "left"))
    this.pile.ariaLabel = `${count(scene.pile, "card")} in the pile`
    this.dice.forEach((element, die) => {
      const loose = scene.loose.includes(die)
      paint(element, scene, die).classList.toggle("gone", !loose)
      element.ariaLabel = loose ? scene.faces[die] : "taken"
      if (loose && scene.rolled) element.style.rotate = `${16 * Math.random() - 8}deg`
    })
    this.cards.forEach((parts, slot) => {
      this.#drawCard(parts, scene.cards[slot])
    })
    this.#label()
    this.#tick()
    if (focused && !this.element.matches(":focus-within")) this.main.focus({preventScroll: true})
  }

  #drawCard({element, head, spots, say}, card) {
    element.className = card ? `task ${card.kind} ${card.done ? "done" : ""}` : "task empty"
    if (say.matches(":focus") && (card?.kind !== "word" || card.done)) this.main.focus({preventScroll: true})
    say.hidden = card?.kind !== "word" || card.done
    head.hidden = !card
    if (!card) return spots.replaceChildren()
    const [before, after] = card.text.split("_")
    const gap = after === undefined ? [] : [h("u", {}, card.word.toUpperCase() || "\u2007".repeat(5)), after]
    head.replaceChildren(h("b", {}, card.kind === "picture" ? "Find all three" : card.task), h("span", {}, before, gap))
    head.ariaLabel = `${card.task}: ${card.text.replace("_", card.word || "blank")}${card.done ? ". Won" : ""}`
    const laid = card.dice.map(die => {
      const cube = button("cube", () => this.#wish(() => this.#back(die)))
      cube.dataset.die = die
      cube.ariaLabel = `Take back ${this.scene.faces[die]}`
      cube.disabled = !this.#may(this.#back(die))
      return paint(cube, this.scene, die)
    })
    const wanted = name => laid.find(cube => cube.dataset.face === name) ?? h("span.cube.blank", {}, face(name))
    const sum = () =>
      h(card.sum > card.total ? "b.sum.over" : "b.sum", {}, `${card.sum}`, h("small", {}, `/${card.total}`))
    const holds = {
      picture: () => card.pictures.map(wanted),
      number: () => [...laid, ...blanks(1 - laid.length), sum()],
      word: () => [...laid, ...blanks(card.least - laid.length), ...(laid.length ? [] : [h("small", {}, "or more")])],
      stunt: () => [...laid, ...blanks(card.count - laid.length)],
    }
    spots.style.setProperty("--dice", Math.max(laid.length, 1))
    spots.replaceChildren(...holds[card.kind]())
  }

  /** Whatever depends on the chosen card. */
  #offer() {
    const {scene, frame} = this
    const chosen = scene.cards[this.#chosen]
    const settled = !this.#wishes.length && !this.#isBehind()
    if (settled && this.#isStaged() && !this.stunt.waiting) {
      if (this.#may(chosen.attempt)) this.stunt.offer(scene, chosen)
      else this.#chosen = null
    }
    const advised =
      hints && scene.midTurn && (chosen?.hint ? chosen : scene.cards.find(card => card?.hint?.keep.length))
    const keep = advised ? advised.hint.keep : []
    this.dice.forEach((element, die) => {
      if (settled) element.classList.remove("lifted")
      element.classList.toggle("keep", keep.includes(die))
      element.ariaDisabled = !(scene.midTurn && frame.people.includes(scene.turn) && scene.loose.includes(die))
    })
    this.cards.forEach(({element, head, say, spots, tip}, slot) => {
      const card = scene.cards[slot]
      element.classList.toggle("chosen", slot === this.#chosen)
      element.classList.toggle("advised", card === advised)
      element.classList.toggle("inviting", this.#may(card?.attempt) && slot !== this.#chosen)
      head.ariaPressed = slot === this.#chosen
      say.ariaDisabled = !this.#may(card?.say)
      tip.textContent = (hints && card?.hint?.words) || ""
      for (const cube of spots.querySelectorAll("[data-die]"))
        cube.classList.toggle("spare", card === advised && !keep.includes(Number(cube.dataset.die)))
    })
    this.hint.ariaPressed = hints
    this.#label()
  }

  #label() {
    const {scene, frame, stunt} = this
    const mine = frame.people.includes(scene.turn)
    const staged = this.#isStaged()
    const roll = scene.ready
      ? "Roll to start"
      : `Roll ${scene.loose.length} ${scene.loose.length === 1 ? "die" : "dice"}`
    if (stunt.card) this.main.textContent = stunt.verb
    else if (!staged) this.main.textContent = frame.result ? "Roll" : mine ? roll : `${frame.names[scene.turn]}’s turn`
    this.main.ariaDisabled = !(staged || this.#may(scene.codes.roll))
    this.stop.textContent = staged ? "Back to dice" : "End turn"
    this.stop.ariaDisabled = !this.#may(scene.codes.stop)
    this.element.classList.toggle("staged", staged)
    this.element.classList.toggle("idle", !scene.midTurn)
  }

  #tick() {
    const {scene} = this
    const {room} = this.table
    if (!scene) return
    const left = scene.timer - (scene.midTurn && scene.timed && room.parts.clock ? room.elapsed : scene.spent)
    this.sand.style.width = `${(100 * left) / scene.timer}%`
    this.seconds.textContent = Math.ceil(left) ? `${Math.ceil(left)} s` : "Time!"
    this.timer.classList.toggle("hurry", left <= HURRY_SECONDS)
  }

  /** Each die's element, in the tray or on a card. */
  #cube(die) {
    return this.element.querySelector(`[data-die="${die}"]`) ?? this.dice[die]
  }

  #places() {
    return this.dice.map((_, die) => {
      const cube = die === this.stunt.card?.die ? this.stunt.mover.firstChild : this.#cube(die)
      return cube.getBoundingClientRect()
    })
  }

  #shake(element) {
    this.table.tempo.play(element, {translate: ["0 0", "-6px 0", "6px 0", "-3px 0", "0 0"]}, 260)
  }

  /** A player's own picks are not waited for, so that nothing holds up the next. */
  async #animate(last, places) {
    const {scene} = this
    const {tempo} = this.table
    const waits = []
    if (scene.rolled) waits.push(...scene.loose.map(die => this.#tumble(this.dice[die])))
    places.forEach((from, die) => {
      if (scene.loose.includes(die) === last.loose.includes(die)) return
      const to = this.#cube(die).getBoundingClientRect()
      const flight = {
        translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"],
        scale: [from.width / to.width || 1, 1],
      }
      tempo.play(this.#cube(die), flight, 220)
    })
    scene.cards.forEach((card, slot) => {
      const {element} = this.cards[slot]
      if (card && card.id !== last.cards[slot]?.id) waits.push(tempo.play(element, {scale: ["1 0", "1 1"]}, 320))
      if (scene.missed === slot) this.#shake(element)
      if (!card?.done || last.cards[slot].done) return
      tempo.play(element, {scale: [1, 1.06, 1]}, 380)
      tempo.play(this.hauls[scene.turn], {scale: [1, 1.4, 1]}, 500)
      if (!scene.timed) waits.push(tempo.wait(card.kind === "word" ? 1500 : 500)) // to read it
    })
    await Promise.all(waits)
  }

  #tumble(cube) {
    const about = () => `${160 * Math.random() - 80}%`
    const turns = `${(Math.random() < 0.5 ? -1 : 1) * (270 + 180 * Math.random())}deg`
    const frames = {
      translate: [`${about()} ${about()}`, "0 0"],
      rotate: [turns, cube.style.rotate],
      scale: [0.5, 1.15, 1],
    }
    return this.table.tempo.play(cube, frames, (300 + 160 * Math.random()) / (this.scene.timed ? 1 : 2))
  }
}
