// The four steps of a lesson: predict, run, reveal and check.
import {button, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {derivation, questions} from "cranium/lessons/ui/answer"
import {Figure} from "cranium/lessons/ui/figure"
import {Guess} from "cranium/lessons/ui/guess"
import {givenList, runButtons, score} from "cranium/lessons/ui/tiles"
import {Trial} from "cranium/lessons/ui/trial"

const RUNS = [1, 10, 100, 1000, 10_000]

const step = (number, words) => h("h2.step", {}, h("span", {}, `${number}`), words)

export class Steps {
  #last = {}
  #figures = []
  #pictures = []
  #playing = false

  constructor(send) {
    this.question = h("p.question")
    this.givens = region("div", givenList)
    this.guess = new Guess(guess => send({change: {guess}}))
    this.runs = [...runButtons(RUNS, run => send({run})), button("pill.run", "A million", () => send({run: this.shown.most}))]
    this.stop = button("pill", "Stop", () => this.#playing ? this.#settle() : send("stop"))
    this.progress = h("progress", {"aria-label": "Trials run"})
    this.hint = h("span.note")
    this.trial = new Trial(() => this.runs[0].click())
    this.downloads = ["counts", "trials"].map(download => button("link", `CSV of ${download}`, () => send({download})))
    const again = button("link", "Start again", () => send({change: {guess: "", trials: 0, reveal: 0}}))
    this.reveal = button("pill.main", "Reveal", () => send({change: {reveal: 1}}))
    this.scores = h("div.scores", {role: "status"})
    this.main = h("div.column", {}, this.scores)
    this.more = h("div.pair")
    this.answer = h("div.pair")
    this.element = h("div.column", {},
      h("section.card.predict", {}, h("div", {}, step(1, "Predict"), this.question, this.givens), this.guess.element),
      h("div.trying", {},
        h("section.card.column", {}, h("div.heading", {}, step(2, "Try it"), this.hint, this.progress, this.stop),
          h("div.runs", {role: "group", "aria-label": "Run more trials"}, this.runs), this.trial.element,
          h("div.links", {}, this.downloads, again)),
        this.main),
      this.answer, this.more)
  }

  show(shown) {
    if (this.#playing) this.#settle()
    const {brief, guess, summary, wanted, most, script, single, answer} = this.shown = shown
    const begun = Boolean(guess || wanted || answer)
    const asked = this.#changed("brief", brief)
    if (asked) {
      this.question.textContent = brief.question
      this.givens.update(brief.givens)
      this.guess.ask(brief.quantity)
      this.trial.lay(brief)
    }
    const locking = this.element.getRootNode().activeElement === this.guess.button
    if (this.#changed("guess", [guess, begun]) || asked) this.guess.show(guess?.[0] ?? null, begun)
    for (const run of this.runs) run.disabled = !begun || wanted === most
    for (const download of this.downloads) download.disabled = !summary.trials
    if (locking && begun) this.runs[0].focus({preventScroll: true})
    this.hint.textContent = begun ? "" : "Lock in a prediction first."
    Object.assign(this.progress, {hidden: summary.trials === wanted, max: wanted || 1, value: summary.trials})
    if (this.#changed("script", script) && single && !asked) this.#play(script)
    else this.#settle()
  }

  /** The charts wait for the trial to end, apart from one that follows it beat by beat. */
  async #play(script) {
    this.#playing = true
    this.stop.hidden = false
    this.stop.textContent = "Skip"
    this.#showFigures(this.#pictures)
    const follow = beats => script.picture && this.#figures[0].seek(beats)
    follow(0)
    if (await this.trial.play(script, follow)) this.#settle()
  }

  #settle() {
    const {summary, wanted, script, pictures, answer} = this.shown
    this.#playing = false
    this.stop.hidden = summary.trials === wanted
    this.stop.textContent = "Stop"
    this.trial.rest(script)
    this.#showScores()
    this.#showFigures(this.#pictures = pictures)
    this.#figures.find(({picture}) => picture === script?.picture)?.seek(script.beats.length)
    if (!this.#changed("answer", answer)) return
    this.answer.hidden = !answer
    this.answer.replaceChildren(...answer ? [
      h("section.card.column", {}, step(3, `Why it is ${answer.text}`), derivation(answer.steps)),
      h("section.card.column", {}, step(4, "Check your understanding"), questions(answer.checks)),
    ] : [])
  }

  #showScores() {
    const {brief, guess, summary: {trials, text, interval}, answer} = this.shown
    const revealing = this.element.getRootNode().activeElement === this.reveal
    this.reveal.disabled = !trials
    const exact = answer ? score("exact", "Exact answer", answer.text, "Working below") : score("exact", "Exact answer", this.reveal)
    this.scores.replaceChildren(
      score("guess", "Your prediction", guess?.[1]),
      score("seen", `From ${trials.toLocaleString("en")} ${brief.trial[Number(trials !== 1)]}`, text, interval && `95% interval: ${interval}`),
      exact)
    if (revealing) exact.children[1].focus({preventScroll: true})
  }

  #showFigures(pictures) {
    const {script, single, guess} = this.shown
    const all = script?.picture ? pictures.toSpliced(single ? 0 : 1, 0, script.picture) : pictures
    for (const spare of this.#figures.splice(all.length)) spare.element.remove()
    all.forEach((picture, index) => {
      if (!this.#figures[index]) (index ? this.more : this.main).append((this.#figures[index] = new Figure()).element)
      this.#figures[index].show(picture, guess?.[0])
    })
  }

  #changed(key, value) {
    const before = this.#last[key]
    return before !== (this.#last[key] = JSON.stringify(value))
  }
}
