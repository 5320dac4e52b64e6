// A student's screen.
import {derivation, estimate, field, form, givenList, rehearsal, runButtons, score, slot} from "cranium/classroom/bits"
import {Deal} from "cranium/classroom/deal"
import {region} from "cranium/components/controls"
import {badge, h, piece} from "cranium/components/dom"
import {html, render} from "cranium/components/ui"
import {Checks} from "cranium/lessons/ui/answer"
import {Figure} from "cranium/lessons/ui/figure"
import {Guess} from "cranium/lessons/ui/guess"
import {Givens} from "cranium/lessons/ui/tiles"
import {Trial} from "cranium/lessons/ui/trial"

const waiting = (title, words) => h("section.card.waiting", {},
  h("p.characters", {}, [0, 1, 2, 3].map(badge)), h("h2", {}, title), h("p", {}, words))

export class Phone {
  #joined = false
  #playing = false
  #script = null

  constructor(send, code) {
    this.send = send
    this.removed = h("p.problem", {hidden: "", role: "alert"}, "You are no longer in this room. Your teacher took you out, or moved you to another phone.")
    this.joining = form("card.column", ({name}) => send({do: "join", name}),
      h("p.characters", {}, [0, 1, 2, 3].map(badge)), h("h1", {}, `Room ${code}`), this.removed,
      field("Your nickname", {name: "name", required: "", maxlength: 20, enterkeyhint: "go"}),
      h("p.note", {}, "The class will see it on the projector."),
      h("button.pill.main.big", {}, "Join"))
    this.who = region("div.who", (name, seat, team, number) => [
      piece(seat), h("h1", {}, name), h("span.note", {}, [team, number && `Student ${number}`, code].filter(Boolean).join(" · "))])
    this.banner = rehearsal()
    this.notice = region("div.notice", (...words) => words.length && waiting(...words), {role: "status"})
    this.prompt = region("p.prompt", (name, words) => [h("b", {}, name), " ", words], {role: "status"})
    this.question = region("div.column", (question, givens) => [h("p.question", {}, question), givens && givenList(givens)])
    this.guess = slot()
    this.asking = h("section.card.column", {}, this.question, this.guess)
    this.scores = region("div.scores", (guess, own, pooled, exact) => [
      estimate("seen", "You", own), estimate("pooled", "Class", pooled),
      score("guess", "Your prediction", guess), exact && score("exact", "Exact answer", exact)])
    this.runs = runButtons([1, 10, 100, 1000], count => send({do: "run", count}))
    this.left = h("p.note")
    this.trial = slot()
    this.bench = h("section.card.column", {}, h("div.runs", {role: "group", "aria-label": "Run trials"}, this.runs), this.left, this.trial)
    this.deal = new Deal(send)
    this.checks = h("section.card.column")
    this.working = region("section.card.column", (text, steps) => text && [h("h2", {}, `Why it is ${text}`), derivation(steps)])
    this.charts = h("div.column")
    this.results = h("div.column", {}, this.deal.element, this.checks, this.scores, this.bench, this.working, this.charts)
    this.task = h("div.column", {}, this.prompt, this.asking, this.results)
    this.inside = h("div.column", {}, this.who, this.banner, this.notice, this.task)
    this.element = h("div.phone", {}, this.joining, this.inside)
  }

  show(parts, news) {
    const {me, room, brief} = this.parts = parts
    this.joining.hidden = Boolean(me)
    this.inside.hidden = !me
    if (!me && this.#joined) this.removed.hidden = false
    this.#joined = Boolean(me)
    if (!me) return this.deal.show(null)
    this.who.update(me.name, me.seat, "deal" in me && me.team, room.anonymous && me.number)
    this.banner.update(room.simulated)
    this.task.hidden = room.paused || !brief
    this.deal.show(this.task.hidden || me.predicting ? null : me.deal ?? null)
    if (room.paused) this.notice.update("Paused", "Eyes on your teacher. Nothing is lost.")
    else if (!brief) this.notice.update("You’re in!", "Look for your name on the projector. Your teacher will start soon.")
    else this.notice.update()
    if (brief) this.#showTask(news)
  }

  #showTask(news) {
    const {me, room, brief} = this.parts
    const [name, prompt] = room.stages[room.stage]
    const predicting = me.predicting || !room.stage
    if (news.brief) {
      this.#script = null
      this.#playing = false
    }
    this.name = `${room.code} ${room.activity} ${brief.round}`
    render(html`<${Guess} quantity=${brief.quantity} name=${this.name} locked=${me.guess?.[0]} closed=${!me.predicting}
      onLock=${value => this.send({do: "predict", value})}/>`, this.guess)
    if (me.predicting) this.prompt.update("Predict", "Slide to your best guess, and lock it in.")
    else this.prompt.update(name, room.stage ? prompt : "Locked in. Tell your neighbour why, and watch the projector.")
    this.question.update(brief.question, (predicting || brief.board) && brief.givens)
    this.prompt.hidden = Boolean(me.deal?.running) // a card and a keyboard need the room
    this.asking.hidden = !predicting
    this.results.hidden = predicting
    this.bench.hidden = !brief.board || room.stage > 2
    this.runs.forEach((run, index) => Object.assign(run, {hidden: index > 0 && room.stage === 1, disabled: !me.left}))
    this.left.textContent = me.left ? brief.question : "You have run all that this step allows."
    const script = JSON.stringify(me.script)
    if (script !== this.#script) this.#playing = this.#script !== null && Boolean(me.script)
    this.#script = script
    this.#showTrial()
  }

  /** The results wait for the trial to end, so as not to give it away. */
  #showTrial() {
    const {me, brief} = this.parts
    const end = () => this.#playing && queueMicrotask(() => {
      this.#playing = false
      if (this.parts.me?.summary) this.#showTrial()
    })
    render(!this.bench.hidden && html`<${Trial} brief=${brief} script=${me.script} playing=${this.#playing}
      onPress=${() => this.runs[0].click()} onEnd=${end}/>`, this.trial)
    if (!this.#playing || this.bench.hidden) this.#showResults()
  }

  #showResults() {
    const {me, pooled, working, pictures} = this.parts
    this.scores.hidden = Boolean(me.deal?.running)
    this.scores.update(me.guess?.[1], me.summary, pooled, working?.text)
    render(working?.checks?.length > 0 && html`<${Checks} checks=${working.checks} name=${this.name} first=${me.choices}
      onChoose=${(check, choice) => this.send({do: "choose", check, choice})}/><${Givens} givens=${this.parts.brief.givens}/>`, this.checks)
    this.working.update(working?.text, working?.steps)
    const all = [me.script?.picture, me.picture, ...pictures].filter(Boolean)
    render(all.map(picture => html`<${Figure} picture=${picture} guess=${me.guess?.[0]}/>`), this.charts)
  }
}
