// The teacher's screen, for the whole room to read. The bar at its foot always says what comes next.
import {derivation, estimate, givenList, rehearsal, runButtons, score, slot} from "cranium/classroom/bits"
import {activities, invitation, spoken} from "cranium/classroom/lobby"
import {Roster} from "cranium/classroom/roster"
import {Tools} from "cranium/classroom/tools"
import {button, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {html, render} from "cranium/components/ui"
import {Figure} from "cranium/lessons/ui/figure"
import {Trial} from "cranium/lessons/ui/trial"

const WIDEST = 470 // a wider chart is magnified, words and all
const CHARTS = {running: "Over time", bars: "Bars", tree: "Tree", mosaic: "Table", intervals: "Intervals", luck: "Test", flow: "Flow", race: "Race"}
const SWITCHES = {paused: ["Pause", "Resume"], anonymous: ["Hide names", "Show names"], locked: ["Lock", "Unlock"]}

export class Projector {
  #door = 0
  #at = "" // the activity, round and stage on show
  #pane = null
  #script = null
  #marked = false

  constructor(send, secret) {
    this.send = send
    this.tools = new Tools(send, secret)
    const other = () => this.#redraw(this.#door++)
    this.invitations = [invitation(other), invitation(other)]
    this.join = region("div", (address, code) =>
      button("join", [h("small", {}, address), h("b.code", {}, code)], () => this.tools.open("Join the class", this.invitations[1]), {title: "Show the QR code"}))
    this.steps = region("ol.stepper", (stages, now) => stages.map(([name], stage) =>
      h("li", stage === now ? {"aria-current": "step"} : {}, h("span", {}, stage < now ? "✓" : `${stage + 1}`), name)))
    this.switches = region("div.buttons", (settable, ...ons) => [
      Object.entries(SWITCHES).map(([name, words], index) =>
        button(ons[index] ? "pill.on" : "pill", words[Number(ons[index])], () => send({do: "switch", name, on: !ons[index]}))),
      settable && button("pill", "Settings", () => this.tools.settings(this.parts.room.activity, this.parts)),
      button("pill", "Room…", () => this.tools.room(this.parts))])
    this.banner = rehearsal()
    this.roster = new Roster(entry => this.tools.student(entry, this.parts), everyone => this.tools.open("Everyone", everyone))
    this.empty = h("div.column", {}, h("p.note", {}, "Names appear here as students join."),
      button("pill", "Rehearse with simulated students", () => send({do: "rehearse", on: true})))
    this.activities = activities(send, key => this.tools.settings(key, this.parts))
    this.lobby = h("div.lobby", {},
      h("section.card.column", {}, h("h1", {}, "Join the class"), this.invitations[0]),
      h("section.card.column", {}, h("h2", {}, "Choose an activity"), this.activities))
    this.typing = button("pill", "Type in tallies", () => this.tools.tallies(this.parts))
    this.dock = region("div.dock", (...now) => this.#dock(...now))
    this.element = h("div.projector", {},
      h("div.top", {}, this.join, this.steps, this.switches), this.banner,
      h("div.floor", {}, this.lobby, this.#build(), h("section.card.column.people", {}, this.roster.element, this.empty, this.typing)),
      this.dock, this.tools.element)
  }

  #build() {
    this.question = h("h1")
    this.scores = region("div.scores", (pooled, exact) => [pooled && estimate("seen", "Class", pooled), exact && score("exact", "Exact answer", exact)])
    this.figures = [slot(), slot()]
    this.figures[0].style.gridRow = 2
    this.givens = region("section.card.given", (givens, assumed) => [
      h("ul", {}, givens.map(given => h("li", {}, given))),
      assumed && h("p.note", {}, "The board, the timer’s odds and the teams’ chances are assumptions.")])
    this.runs = runButtons([1, 10, 100, 1000, 10_000], count => this.send({do: "run", count}))
    this.running = h("div.runs", {role: "group", "aria-label": "Run trials on the projector"}, h("span.note", {}, "Run here:"), this.runs)
    this.table = h("section.card")
    this.working = region("section.card.column.working", (text, steps) => text && [h("h2", {}, `Why it is ${text}`), derivation(steps)], {tabindex: 0})
    this.tabs = region("div.buttons.tabs", (panes, shown) => panes.length > 1 && panes.map(([pane, words]) =>
      button("pill", words, () => this.#redraw(this.#pane = pane), {"aria-pressed": pane === shown})))
    this.votes = region("div.votes", (...given) => this.#votes(...given))
    this.panes = h("div.panes", {}, this.running, this.tabs,
      this.figures[0], h("div.column", {}, this.givens, this.table, this.figures[1], this.working))
    return this.lesson = h("div.column", {}, h("div.heading.asked", {}, this.question, this.scores), this.panes, this.votes)
  }

  show(parts, news) {
    const {room, brief, doors, menu, roster: entries} = this.parts = parts
    const door = doors[this.#door % doors.length] ?? null
    this.tools.door = door?.address
    this.tools.hear(news, parts)
    for (const one of this.invitations) one.update(door, doors.length > 1, room.code, room.locked)
    this.join.update(room.locked ? "Locked" : door ? spoken(door.address) : "This computer only", room.code)
    this.steps.update(room.stages ?? [], room.stage)
    this.switches.update(Boolean(brief?.board), ...Object.keys(SWITCHES).map(name => room[name]))
    this.banner.update(room.simulated)
    this.roster.show(entries, brief?.teams)
    this.empty.hidden = entries.length > 0
    this.activities.update(menu)
    this.lobby.hidden = Boolean(brief)
    this.lesson.hidden = this.typing.hidden = !brief
    const ready = entries.length > 0 && entries.every(({done, away}) => done || (done === false && away))
    this.dock.update(room.stages, room.stage, room.paused, ready, entries.length > 0, brief?.minutes)
    if (brief) this.#showLesson(news)
  }

  #redraw() {
    this.show(this.parts, {})
  }

  #showLesson(news) {
    const {room: {activity, stage}, brief, me, pooled, working, pictures, votes} = this.parts
    if (news.brief) this.#script = null
    if (this.#at !== (this.#at = `${activity} ${brief.round} ${stage}`)) [this.#pane, this.#marked] = [null, false]
    const checking = Boolean(working?.checks.length)
    const panes = !stage ? [["givens"]] : [
      ...pictures.slice(1).map(({kind, tab}, index) => [index + 1, tab ?? CHARTS[kind]]),
      ...working ? [["working", "Why?"]] : [],
      ...brief.board ? [["table", "Timer and board"]] : [],
    ]
    const script = JSON.stringify(me.script)
    if (brief.board && script !== this.#script) {
      this.playing = this.#script !== null && Boolean(me.script)
      if (this.playing) this.#pane = "table"
    }
    this.#script = script
    const pane = this.#pane ?? (stage === 1 && brief.board ? "table" : panes[0]?.[0] ?? "givens")
    const later = brief.later?.[stage]
    this.question.textContent = later ?? brief.question
    this.scores.update(stage && !later && pooled, working?.text)
    this.givens.update(brief.givens, Boolean(brief.board))
    this.working.update(working?.text, working?.steps)
    this.tabs.update(panes, pane)
    for (const name of ["givens", "working"]) this[name].hidden = pane !== name
    this.table.hidden = pane !== "table"
    const end = () => this.playing && queueMicrotask(() => this.#redraw(this.playing = false))
    // Out of the page, not just hidden: another board would borrow a hidden one's gradients, and be blank.
    render(pane === "table" && html`<${Trial} brief=${brief} script=${me.script} playing=${this.playing}
      onPress=${() => this.runs[0].click()} onEnd=${end}/>`, this.table)
    this.running.hidden = !stage || !brief.board
    for (const run of this.runs) run.disabled = !me.left
    this.panes.hidden = checking
    this.votes.update(checking && working.checks, votes, this.#marked)
    this.figures.forEach((figure, side) => {
      const picture = pictures[side ? pane : 0]
      figure.hidden = !picture
      render(picture && html`<${Figure} picture=${picture} widest=${WIDEST}/>`, figure)
    })
  }

  /** The class's first choices stay hidden until the teacher asks, so that nobody follows the crowd. */
  #votes(checks, votes, marked) {
    if (!checks) return null
    return [
      h("div.heading", {},
        button("pill.main", marked ? "Hide the answers" : "Show the votes and the answers", () => this.#redraw(this.#marked = !marked)),
        marked ? null : givenList(this.parts.brief.givens)),
      checks.map(({question, options}, check) => {
        const counts = options.map((_, choice) => votes[`${check} ${choice}`] ?? 0)
        const total = counts.reduce((sum, count) => sum + count)
        return h("section.card.column", {}, h("h2", {}, question),
          options.map(({text, right}, choice) => h(marked && right ? "p.vote.right" : "p.vote", {style: `--share: ${marked ? counts[choice] / (total || 1) : 0}`},
            h("span", {}, marked && right ? "✓ " : "", text), h("b", {}, marked ? `${counts[choice]}` : ""))),
          h("p", {}, marked ? options.find(({right}) => right).feedback : `${total} answered`))
      }),
    ]
  }

  #dock(stages, stage, paused, ready, anyone, minutes) {
    const say = (lead, words) => h("p", {role: "status"}, h("b", {}, lead), " ", words)
    if (!stages) {
      return anyone ? say("Next:", "when everyone is in, choose an activity. Latecomers can still join.")
        : say("First:", "students scan the code. No phones? Choose an activity, and run it from this screen.")
    }
    const go = to => () => this.send(stages[to] ? {do: "pace", stage: to} : {do: "begin", key: ""})
    return [
      paused ? say("Paused.", "Phones are frozen until you resume.") : say(`${stages[stage][0]}:`, stages[stage][1]),
      h("small", {}, `About ${minutes[stage]} min`),
      button("pill", "Back", go(stage - 1)),
      button(ready ? "pill.main.big.ready" : "pill.main.big", `${stages[stage + 1]?.[2] ?? "Finish"} →`, go(stage + 1)),
    ]
  }
}
