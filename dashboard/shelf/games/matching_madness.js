import {count, h, piece} from "cranium/components/dom"
import {COLOURS, STRIPES, symbols} from "cranium/components/pieces"
import {rove} from "cranium/shelf/motion"

/** The colour is also written, for those who cannot tell it by eye. */
function face(card) {
  const svg = h("svg", {viewBox: "-34 -50 68 104", "aria-hidden": true})
  svg.innerHTML = symbols(card)
  svg.append(h("text", {y: 49, fill: COLOURS[card.colour]}, card.caption))
  return svg
}

export class Board {
  constructor(table, {scene, names, people: [own]}) {
    Object.assign(this, {table, own})
    this.slots = scene.seats.map(({hand}, seat) => hand.map((_, slot) => seat === own
      ? h("button.playing", {type: "button", "data-key": slot + 1, onclick: () => this.#throw(slot)})
      : h("span.playing")))
    this.deals = scene.seats.map(() => h("span.deals", {role: "img"}))
    this.hands = this.slots.map((slots, seat) => h(seat === own ? "div.hand.own" : "div.hand",
      {style: `--colour: var(--team-${seat})`, role: "group", "aria-label": `Hand: ${names[seat]}`},
      h("p", {}, piece(seat), names[seat], this.deals[seat]), h("div.fan", {}, slots)))
    if (own !== undefined) rove(this.slots[own], 0)
    this.top = h("div.playing.top", {role: "img"})
    this.die = h("div.die")
    const stripes = h("svg.stripes", {"aria-hidden": true})
    stripes.innerHTML = STRIPES.join("")
    const near = this.hands[own ?? 0]
    this.element = h("div.madness", {style: `--rivals: ${names.length - 1}`}, stripes,
      h("div.rivals", {}, this.hands.filter(hand => hand !== near)), h("div.middle", {}, this.top, this.die), near)
    near.classList.add("near")
  }

  key({key, repeat}) {
    if (/^[1-7]$/.test(key) && !repeat) this.#throw(key - 1)
  }

  async show({scene, step}) {
    const {tempo} = this.table
    const from = step?.seat >= 0 && this.slots[step.seat][step.move]
    if (scene.wrong && step) return this.#lock(step.seat, from, scene.lockOut)
    this.open = false
    this.#draw(scene)
    if (scene.rolled) {
      this.die.textContent = "?"
      await tempo.tumble(this.die)
    }
    this.die.textContent = scene.face ?? "?"
    this.die.dataset.face = scene.face ?? ""
    this.open = scene.racing
    this.#offer()
    if (from) {
      const [a, b] = [from, this.top].map(card => card.getBoundingClientRect())
      await tempo.play(this.top, {translate: [`${a.x - b.x}px ${a.y - b.y}px`, "0 0"], rotate: ["-40deg", "0deg"], scale: [a.width / b.width, 1]}, 380)
    } else if (step && !scene.rolled) await tempo.play(this.top, {scale: ["0 1", "1 1"]}, 380)
    if (!scene.racing) await tempo.wait(scene.dealOver ? 1800 : scene.rolled ? 900 : from ? 450 : 1300)
  }

  #draw(scene) {
    this.top.replaceChildren(face(scene.top))
    this.top.ariaLabel = `Play card: ${scene.top.name}`
    this.die.dataset.face = ""
    scene.seats.forEach(({hand, held, deals}, seat) => {
      clearTimeout(this.hands[seat].unlock)
      this.hands[seat].classList.remove("locked")
      this.deals[seat].textContent = "★".repeat(deals).padEnd(scene.dealsToWin, "☆")
      this.deals[seat].ariaLabel = `${count(deals, "deal")} won`
      this.slots[seat].forEach((card, slot) => {
        const [gone, seen] = [!held.includes(slot), hand[slot]]
        card.classList.toggle("gone", gone)
        card.classList.toggle("back", !seen)
        card.replaceChildren(seen && !gone ? face(seen) : "")
        if (seat === this.own) card.ariaLabel = `${slot + 1}: ${gone ? "thrown" : seen.name}`
      })
    })
    this.#offer()
  }

  #offer() {
    this.slots[this.own]?.forEach((card, slot) => card.ariaDisabled = !this.#mayThrow(slot))
  }

  #mayThrow(slot) {
    return this.open && this.table.moves(this.own).includes(slot) && !this.hands[this.own].classList.contains("locked")
  }

  /** The race goes on meanwhile, so nothing here is waited for. */
  #lock(seat, card, ms) {
    const hand = this.hands[seat]
    this.table.tempo.play(card, {translate: ["0 0", "0 -30%", "-12% 0", "12% 0", "0 0"]}, 450)
    hand.classList.add("locked")
    clearTimeout(hand.unlock)
    hand.unlock = setTimeout(() => {
      hand.classList.remove("locked")
      this.#offer()
    }, ms)
    this.#offer()
  }

  #throw(move) {
    const {ready} = this.table.frame.scene.seats[this.own] ?? {} // a pause stretches a lock-out
    if (this.#mayThrow(move) && this.table.raceTime() >= ready) this.table.move(this.own, {move})
  }
}
