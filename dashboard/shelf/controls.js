// Who sits where, the game's settings, and playback.
import {button, region, select} from "cranium/components/controls"
import {capitalised, h, piece} from "cranium/components/dom"

const PERSON = "you"
const SPEEDS = [1, 2, 4, 16]

export const botOptions = form => Object.keys(form.bots).map(name => [name, capitalised(name)])

export class Controls {
  seats = region("div.seats", (seats, bots) => seats.map((name, seat) => h("div.seat", {style: `--colour: var(--team-${seat})`},
    piece(seat),
    select([[PERSON, "You"], ...bots], name, value => this.#sit(seat, value), {"aria-label": `Seat ${seat + 1}`}),
    h("b.score", {title: "Games won"}))))

  #settings = region("div.settings", settings => settings.map(setting => h("label", {}, setting.label, this.#control(setting))))

  constructor(model, table) {
    Object.assign(this, {model, table})
    this.pause = button("pill", "Pause", () => table.pause(!table.paused))
    this.step = button("pill", "Step", () => table.step())
    this.back = button("pill", "Take back", () => model.send_msg({ask: "take back"}))
    this.mode = button("pill", "", () => this.#switchMode())
    const speed = select(SPEEDS.map(n => [n, `${n}×`]), 1, value => table.tempo.speed = value, {"aria-label": "Speed"})
    this.element = h("div.card.controls", {role: "group", "aria-label": "Controls"},
      button("pill", "New game", () => table.again()), this.back, this.pause, this.step, this.mode, speed, this.#settings)
    model.on("form", () => this.#offer())
    model.on("problem", () => this.#offer()) // a refused choice goes back to what it was
    this.#offer()
  }

  update() {
    const {frame, paused} = this.table
    const {runsByItself, takesBack} = this.model.form
    const watching = !this.model.form.seats.includes(PERSON)
    this.pause.hidden = !watching && !runsByItself
    this.pause.textContent = paused ? "Play" : "Pause"
    this.step.hidden = !(watching && paused)
    this.back.hidden = watching || !takesBack
    this.back.ariaDisabled = !frame?.canTakeBack
    this.mode.textContent = watching ? "Take a seat" : "Watch bots"
    ;[...this.seats.children].forEach((chip, seat) => {
      const moving = frame?.movers.length === 1 && frame.movers[0] === seat
      chip.classList.toggle("moving", moving)
      chip.querySelector(".score").textContent = frame?.score[seat] ?? 0
    })
  }

  #offer() {
    const {form, problem} = this.model
    this.seats.update(form.seats, botOptions(form), problem)
    this.#settings.update(form.settings, problem)
    this.update()
  }

  #control({name, label, value, values}) {
    const choose = chosen => this.#choose({[name]: chosen})
    if (typeof value !== "boolean") return select(values.map(n => [n, n]), value, choose, {"aria-label": label})
    const box = h("input", {type: "checkbox", "aria-label": label, onchange: () => choose(box.checked)})
    box.checked = value
    return box
  }

  #sit(seat, name) {
    const {seats, mostPeople} = this.model.form
    const displaced = other => other === PERSON && name === PERSON && mostPeople === 1
    this.#choose({seats: seats.map((other, index) => index === seat ? name : displaced(other) ? seats[seat] : other).join()})
  }

  #switchMode() {
    const {seats, opponent} = this.model.form
    if (seats.includes(PERSON)) this.#choose({seats: seats.map(name => name === PERSON ? opponent : name).join()})
    else this.#sit(0, PERSON)
  }

  #choose(choices) {
    this.model.problem = "" // so that the same refusal twice running is still a change
    this.model.send_msg({ask: "set up", choices})
  }
}
