// A solo game: the arena, with cards dealt over the board, the coach's hints and the review.
import {button, region} from "cranium/components/controls"
import {h, percent} from "cranium/components/dom"
import {Arena} from "cranium/match/arena"
import {Line} from "cranium/match/line"
import {Hand} from "cranium/play/hand"
import {Lobby} from "cranium/play/lobby"
import {points, review} from "cranium/play/review"

const QUICK_SPEED = 1.8

class Solo extends Arena {
  constructor(line, scene, picture) {
    const switches = [...scene.quick ? [] : ["pictures"], "sound", "hints", "odds", "calm"]
    super(line, scene, picture, {switches, log: "Log (CSV)"})
    this.hand = new Hand(this)
    this.review = region("section.card.review", review)
    this.coach = h("div.coach", {},
      this.verdict = h("p.note"),
      this.ask = button("pill", "", () => line.send("set", {options: {hints: !this.scene.options.hints}})))
    this.felt.append(this.hand.element, this.review)
    this.pace.speed = scene.quick ? QUICK_SPEED : 1
  }

  ontime(text, share) {
    this.hand?.time(text, share)
  }

  show(scene) {
    if (!scene.clock) this.hand.show(scene)
    super.show(scene)
  }

  settle() {
    super.settle()
    if (this.closed) return
    this.hand.show(this.scene)
    this.#counsel()
  }

  advise(advice) {
    super.advise(advice)
    if (!this.pace.busy) this.#counsel()
  }

  close() {
    this.hand.show({})
    super.close()
  }

  asked(scene) {
    super.asked(scene)
    if (scene.stage === "over") this.panels.open("Odds")
  }

  choiceCall(scene) {
    const call = super.choiceCall(scene)
    return {...call, actions: [...call.actions, this.coach]}
  }

  cardCall({turn, stage, activities, unmet}) {
    const start = () => this.act("start")
    const call = {seat: turn.team, title: this.stakes(turn), words: this.hand.status(this.scene)}
    if (stage === "card") return {...call, job: {label: "Pause the timer", run: () => this.act("pause")}}
    if (stage === "paused") return {...call, job: {label: "Restart the timer", run: start}}
    if (stage !== "ready") return call
    const rule = {
      "Club card": "Every team races to answer.",
      "Turbo Rally": "One clock for all three, and a space for each one right.",
      "Finale": "One clock for all three. Get two to collect the card.",
    }[turn.kind]
    const example = unmet.length ? button("main", `New: try ${unmet[0]}`, () => this.act("example")) : null
    return {
      ...call,
      words: `${activities.join(", ")}. ${rule ?? "Press the red button when you are ready."}`,
      job: {label: "Start the timer", word: "GO", run: () => example ? this.act("example") : start()},
      actions: example ? [example, button("plain", unmet.length > 1 ? "Skip the examples" : "Skip the example", start)] : [button("main", "Start", start)],
    }
  }

  /** Put the coach's figures on what is already there, so that no click is lost to a redraw. */
  #counsel() {
    const {stage, step, options, turns, quick} = this.scene
    const {hints, exact, review} = this.advice.step === step ? this.advice : {}
    if (stage === "over") this.review.update(review ?? null, exact, quick, turns)
    if (stage !== "choose") return
    this.ask.textContent = options.hints ? "Hide hints" : "Ask the coach"
    const shown = options.hints && hints
    const level = shown && exact && shown.length > 1 && shown.every(hint => hint.near_tie)
    this.verdict.textContent = !options.hints ? "" : !shown ? "The coach is thinking…"
      : level ? "Your chance of winning hardly differs. Pick your favourite."
      : exact ? "Your chance of winning after each." : "Your estimated chance of winning after each, with its 95% interval."
    this.actions.querySelectorAll(".worth").forEach(old => old.remove())
    for (const [rank, {option, chance: [value, low, high], cost, near_tie}] of (shown || []).entries()) {
      const remark = !rank ? "★ best" : near_tie ? "near tie" : `${points(-cost, 2)} pts`
      this.actions.querySelector(`[data-option="${option}"]`).append(h("span.worth", {},
        h("b", {}, exact ? percent(value, 2) : `≈${percent(value)}`),
        exact ? null : h("small", {}, `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`),
        h("small", {}, remark)))
    }
  }
}

export function render({model}) {
  return new Line(model, Lobby, Solo).element
}
