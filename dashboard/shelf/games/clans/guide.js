// The guided first game. The browser remembers how far a person has come, and the server has the words.
import {html} from "cranium/components/ui"

const KEY = "cranium crystal-clans guide"
const START = {on: true, toured: 0, learnt: []}
const SELECTED = ["crystal", "zone", "mode", "top", "staying", "to", "cards"] // in the order of the taps

export class Guide {
  constructor({tour, lessons, waiting}, changed) {
    Object.assign(this, {tour, lessons, waiting, changed}, START, JSON.parse(localStorage.getItem(KEY)))
  }

  /** The part of the board that the tour has come to, and its words. */
  get stop() {
    return (this.on && this.tour[this.toured]) || []
  }

  toggle() {
    this.#keep(this.on ? {on: false} : START)
    this.changed()
  }

  finish() {
    this.#keep({on: false})
  }

  learn(topics) {
    if (topics.length) this.#keep({learnt: [...new Set([...this.learnt, ...topics])]})
  }

  /** The tour; or else the advised move, with its lesson the first time, or one that has not come up. */
  coach(advised, reason, picking) {
    const {learnt, lessons, tour, toured} = this
    const button = (label, act) =>
      html`<button type="button" class="next" onClick=${() => this.changed(act())}>${label}</button>`
    if (picking) return html`<p><b>Welcome! </b>This first game is guided. ${reason}</p>`
    if (this.stop.length)
      return html`${button("Next", () => this.#keep({toured: toured + 1}))}<p><b>${toured + 1} of ${tour.length}. </b>${this.stop[1]}</p>`
    if (!advised) return html`<p>${this.waiting}</p>`
    const left = Object.keys(lessons).filter(topic => !learnt.includes(topic))
    const due = advised.topics.find(topic => left.includes(topic))
    const advice = html`<p class="reason">${reason}</p>`
    if (due) return html`<p><b>${due}. </b>${lessons[due]}</p>${advice}`
    if (!left.length || left.length > learnt.length) return advice
    return html`${advice}${button("Got it", () => this.learn([left[0]]))}<p><i>${left[0]}, for later. </i>${lessons[left[0]]}</p>`
  }

  #keep(change) {
    const {on, toured, learnt} = Object.assign(this, change)
    localStorage.setItem(KEY, JSON.stringify({on, toured, learnt}))
  }
}

/** What to tap next, to get from what is `chosen` to what is `wanted`, or nothing if they have strayed. */
export function nextTap(chosen, wanted) {
  const [has, needs] = [chosen, wanted].map(one =>
    SELECTED.flatMap(part => [one[part] ?? []].flat().map(item => `${part} ${item}`)),
  )
  return has.every(tap => needs.includes(tap)) ? (needs.find(tap => !has.includes(tap)) ?? "go") : null
}
