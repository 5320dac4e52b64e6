// A student's real cards, under the clock.
import {Hand} from "cranium/cards/hand"
import {html, render} from "cranium/components/ui"
import {button, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {SECONDS} from "cranium/game"

export class Deal {
  #deal = null
  #received = 0
  #ticking = 0

  constructor(send) {
    this.send = send
    this.cards = h("div.column")
    this.clock = h("b.seconds", {role: "timer", "aria-label": "Seconds left"})
    this.words = h("input", {type: "checkbox"})
    this.option = h("label.option", {}, this.words, "Words instead of pictures")
    this.tally = region("p.tally", (marks, asked) => Array.from({length: Math.max(asked, marks.length)}, (_, hand) =>
      marks[hand] ? h("span.played", {}, marks[hand].map(right => right ? "✓" : "✕").join("")) : h("span", {}, `${hand + 1}`)))
    this.next = region("div.column.onward", words =>
      words && button("pill.main.big", words, () => send({do: "deal", pictures: !this.words.checked})))
    this.thanks = h("p.waiting", {}, "That is all we need. Thank you!")
    this.element = h("div.column", {hidden: ""}, h("div.heading", {}, this.tally, this.clock), this.cards, this.thanks, this.next, this.option)
    document.addEventListener("visibilitychange", () => document.hidden && this.#deal?.running && send({do: "rest"}))
  }

  show(deal) {
    if (deal === this.#deal) return
    clearInterval(this.#ticking)
    this.#deal = deal
    this.#received = performance.now()
    this.element.hidden = !deal
    const room = {send: (action, more) => this.send({do: action, hand: deal.hand, ...more}), pending: [], elapsed: deal?.elapsed, parts: {}}
    render(html`<${Hand} room=${room} faces=${deal?.faces ?? []}/>`, this.cards)
    if (!deal) return
    const {marks, asked, most, running, stopped} = deal
    const thing = deal.rally ? "Rally" : "card"
    const onward = stopped ? "Carry on" : marks.length >= asked ? `One more ${thing}` : marks.length ? `Next ${thing}` : `Start the first ${thing}`
    this.next.update(!running && marks.length < most && onward)
    this.thanks.hidden = running || marks.length < asked
    this.tally.update(marks, asked)
    this.clock.hidden = !running
    this.option.hidden = Boolean(running)
    if (running) this.#ticking = setInterval(() => this.#tick(), 500)
    this.#tick()
  }

  get #elapsed() {
    return this.#deal.elapsed + (this.#deal.running ? (performance.now() - this.#received) / 1000 : 0)
  }

  /** The server keeps the time. This only asks it to look. */
  #tick() {
    if (!this.#deal.running) return
    this.clock.textContent = Math.ceil(Math.max(SECONDS - this.#elapsed, 0))
    if (this.#elapsed < SECONDS) return
    clearInterval(this.#ticking)
    this.send({do: "tick"})
  }
}
