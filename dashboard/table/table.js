// The timer and board of a real table. It says who reads what, and people tap how it went.
import {button} from "cranium/components/controls"
import {h, piece} from "cranium/components/dom"
import {CHARACTERS} from "cranium/game"
import {Arena} from "cranium/match/arena"
import {Line} from "cranium/match/line"
import {Seats} from "cranium/table/seats"

class Table extends Arena {
  constructor(line, scene, picture) {
    super(line, scene, picture, {switches: ["sound", "odds", "calm"], log: "Evening’s log (CSV)"})
    this.undo = button("pill.undo", [h("span", {"aria-hidden": true}, "↶ "), "Undo"], () => this.act("undo"))
    this.element.classList.add("table")
    this.call.append(this.undo)
  }

  show(scene) {
    this.undo.disabled = !scene.undo
    this.stayAwake()
    super.show(scene)
  }

  /** A phone that is the timer should not doze off. Browsers allow it on localhost and HTTPS. */
  async stayAwake() {
    if (this.awake?.released !== false) this.awake = await navigator.wakeLock?.request().catch(() => null)
  }

  close() {
    this.awake?.release()
    super.close()
  }

  asked(scene) {
    super.asked(scene)
    if (scene.stage === "card") this.sounds.play("start")
    if (scene.stage === "time") this.sounds.play(scene.shouter === null ? "buzz" : "club")
  }

  finalCall(scene) {
    const call = super.finalCall(scene)
    const log = button("plain", "Save the log", () => this.line.send("export", {form: "csv"}))
    return {...call, actions: [...call.actions, log]}
  }

  cardCall(scene) {
    const {turn, stage, names, shouter} = scene
    const shouted = shouter !== null
    const words = {
      ready: this.reading(scene),
      card: `${turn.kind === "Club card" ? "Tap the team that shouts the answer first." : "Tap the result at any time."} The red button stops the clock.`,
      paused: "Stopped. Tap the result, or the red button to go on.",
      time: shouted ? `${names[shouter]} shout the answer! Was anybody quicker?` : "Time is up! How did it go?",
    }[stage]
    const job = {
      ready: {label: "Start the timer", word: "GO", run: () => this.act("start")},
      card: {label: "Stop the timer", run: () => this.act("pause")},
      paused: {label: "Restart the timer", run: () => this.act("start")},
    }[stage]
    return {seat: turn.team, title: this.stakes(turn), words, job, actions: this.results(scene)}
  }

  reading({turn, names, reader, bots}) {
    const deck = `${CHARACTERS[turn.character].label} ${turn.spin?.lights ? "main" : "Turbo Rally"} deck`
    const who = reader === null ? "One of you:" : `${names[reader]}:`
    if (turn.kind !== "Club card") return `${who} draw from the ${deck}, read it out, and press the red button.`
    const card = bots[turn.team] ? `find the next Club card in the ${deck}, and read it out` : "read it out"
    return `Every team plays. ${who} ${card}. Press the red button, and tap who shouts first.`
  }

  results({turn, names, bots, shouter}) {
    const result = (look, right, label) => button(look, label, () => {
      this.sounds.play(right ? "right" : "wrong")
      this.act("result", {right})
    })
    if (turn.phase === "card") {
      return [result("good", 1, "✓ Got it"), result("bad", 0, "✕ Missed"), button("plain", "Club card", () => this.act("club"))]
    }
    if (turn.phase === "answer") return [0, 1, 2, 3].map(right => result(right ? "good.narrow" : "bad.narrow", right, `${right} right`))
    const shout = (winner, ...label) => button("choice", label, () => this.act("shout", {winner}))
    const people = names.flatMap((name, seat) => bots[seat] ? [] : shout(seat, piece(seat), h("span", {}, name)))
    if (shouter !== null) return [shout(null, piece(shouter), h("span", {}, names[shouter])), ...people]
    return [...people, shout(null, h("span", {}, bots.some(Boolean) ? "None of us" : "Nobody"))]
  }
}

export function render({model}) {
  return new Line(model, Seats, Table).element
}
