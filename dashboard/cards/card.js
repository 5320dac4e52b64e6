// A card on the screen. It draws the face that face.py gives it, and knows no answer and no rule.
import {FORMS, tiles} from "cranium/cards/forms"
import {perform} from "cranium/cards/shows/show"
import {h, icon, reducedMotion} from "cranium/components/dom"
import {CHARACTERS, SECONDS} from "cranium/game"

export class CardView {
  #callbacks
  #drafts = new Map() // what is typed but not yet sent, by card: it outlives a pause
  #now = null // the parts of the card on show
  #clueTimer = 0

  constructor(callbacks) {
    this.#callbacks = callbacks
    this.element = h("section.playing-card", {hidden: ""})
  }

  /** Show a face, or null for none. The same card again keeps its show, its text and its focus. */
  show(face, clock = {}) {
    clearTimeout(this.#clueTimer)
    this.element.hidden = !face
    if (face?.key !== this.#now?.key || (this.#now?.over && !face.reveal)) {
      this.#now?.show?.stop()
      this.element.replaceChildren()
      this.#now = face && this.#build(face, clock)
    }
    if (face) this.#update(face)
  }

  focus() {
    const target = this.#now?.over ? this.#now.reveal : this.#now?.form.focus
    target?.focus({preventScroll: true})
  }

  #build(face, {elapsed = 0, seconds = SECONDS, reducedMotion: still = reducedMotion()}) {
    const {onanswer, onpass} = this.#callbacks
    const character = CHARACTERS[face.character]
    const draft = {get: () => this.#drafts.get(face.key) ?? "", set: text => this.#drafts.set(face.key, text)}
    const form = FORMS[face.form](face, onanswer, draft)
    const stage = face.show ? h("div.card-stage") : null
    const letters = face.letters ? tiles([...face.letters]) : null
    const clues = h("ol.card-clues", {"aria-live": "polite", "aria-label": "Clues"})
    const coming = h("p.card-coming")
    const reveal = h("div.card-reveal", {role: "status", tabindex: -1})
    const pass = onpass ? h("button.card-quiet", {type: "button", onclick: () => onpass()}, "Pass") : null
    this.element.className = `playing-card is-${face.activity}`
    this.element.classList.toggle("still", still)
    this.element.style.setProperty("--colour", `var(--character-${face.character})`)
    this.element.ariaLabel = `${face.label} card`
    this.element.append(
      h("div.card-top", {},
        h("span.card-emblem", {}, icon(character.icon)),
        h("div", {}, h("p.card-character", {}, character.label), h("h2", {}, face.label)),
        h("p.card-instructions", {}, face.instructions)),
      h("div.card-body", {},
        prompt(face), stage, letters,
        face.clues ? [clues, coming] : [], form.element, reveal, pass))
    const show = stage && perform(stage, face.show, {elapsed, seconds, reducedMotion: still})
    return {key: face.key, form, letters, clues, coming, reveal, pass, show, over: false}
  }

  #update(face) {
    const now = this.#now
    const focused = this.element.matches(":focus-within")
    now.form.update(face)
    now.clues.append(...(face.clues ?? []).slice(now.clues.children.length).map(clue => h("li", {}, clue)))
    const left = face.clues_to_come
    now.coming.textContent = left ? `${left} more ${left > 1 ? "clues" : "clue"} to come` : ""
    if (face.next_clue_in) this.#awaitClue(1000 * face.next_clue_in + 50)
    if (!face.reveal || now.over === face.result) return
    now.over = face.result
    now.pass?.remove()
    now.letters?.replaceWith(tiles([...face.reveal.answers[0].replaceAll(" ", "")]))
    now.reveal.className = `card-reveal ${face.result}`
    now.reveal.replaceChildren(...verdict(face, this.#callbacks.onoverrule))
    this.#drafts.delete(face.key)
    if (face.activity === "humdinger") now.show?.stop()
    else now.show?.finish()
    if (focused) this.focus()
  }

  /** Keep asking until a new face comes, in case the request was early or was lost. */
  #awaitClue(ms) {
    this.#clueTimer = setTimeout(() => {
      if (!this.element.isConnected) return
      this.#awaitClue(1000)
      this.#callbacks.onclue?.()
    }, ms)
  }
}

function prompt(face) {
  if (!face.prompt) return null
  const isHint = face.show || face.clues || face.letters || face.form === "spell"
  return isHint ? h("p.card-hint", {}, h("b", {}, "Hint"), " ", face.prompt) : h("p.card-prompt", {}, face.prompt)
}

function verdict({result, said, activity, reveal}, onoverrule) {
  const right = result === "right"
  const title = reveal.overruled ? "Counted as right" : right ? "Right!" : said.length ? "Not this time" : "No answer"
  const lead = activity === "mindmeld" ? "I was thinking of " : ""
  const overrule = reveal.can_overrule && onoverrule
  return [
    h("span.card-mark", {"aria-hidden": true}, right ? "✓" : "✕"),
    h("div", {},
      h("p.card-verdict", {}, title),
      h("p.card-answer", {}, lead, reveal.answers.join(reveal.answers.length === 2 ? " and " : ", ")),
      reveal.why ? h("p", {}, reveal.why) : null),
    ...overrule ? [h("button.card-quiet", {type: "button", onclick: () => onoverrule()}, "I was right")] : [],
  ]
}
