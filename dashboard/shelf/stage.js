// A game's page: the table, its controls, the rules and the statistics.
import {button, region, select} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {botOptions, Controls} from "cranium/shelf/controls"
import {Table} from "cranium/shelf/table"

export function stage(model, Board) {
  const {words} = model
  const table = new Table(model, Board, () => controls.update())
  const controls = new Controls(model, table)
  const [longRunChart, studyChart] = model.get_child("charts")
  const problem = h("p.problem", {role: "alert"})
  follow(model, "problem", () => Object.assign(problem, {textContent: model.problem, hidden: !model.problem}))
  model.on("remove", () => table.remove())
  return h("div.frame", {},
    h("div.title", {}, h("a", {href: "./shelf"}, "← Shelf"), h("h1", {}, words.title), h("p.note", {}, words.teaches)),
    problem,
    h("div.stage", {},
      h("div.column", {}, controls.seats, table.element, controls.element, rules(model)),
      h("div.column", {},
        position(model),
        longRun(model, longRunChart),
        h("section.card.study", {}, h("h2", {}, words.study_title), findings(model, "study"), studyChart ?? null))))
}

function follow(model, name, draw) {
  model.on(name, draw)
  draw()
}

/** The server's own HTML. */
function findings(model, name, html = () => model[name]) {
  const element = h("div.findings")
  follow(model, name, () => element.innerHTML = html() || `<p class="note">Working it out…</p>`)
  return element
}

function position(model) {
  const body = findings(model, "position")
  const toggle = button("pill", "Hide", () => toggle.textContent = (body.hidden = !body.hidden) ? "Show" : "Hide")
  return h("section.card.position", {}, h("div.heading", {}, h("h2", {}, model.words.position_title), toggle), body)
}

function longRun(model, chart) {
  const run = agents => model.send_msg({ask: "run", agents: agents.join()})
  const lineUp = region("div.line-up", agents => agents.map((name, seat) =>
    select(botOptions(model.form), name, value => run(agents.with(seat, value)), {"aria-label": `Self-play seat ${seat + 1}`})))
  const toggle = button("pill", "", () => model.long_run.running ? model.send_msg({ask: "stop"}) : run(model.long_run.agents))
  follow(model, "long_run", () => {
    toggle.textContent = model.long_run.running ? "Stop" : "Run"
    lineUp.update(model.long_run.agents)
  })
  return h("section.card.long-run", {},
    h("div.heading", {}, h("h2", {}, "Who wins in the long run?"), toggle),
    lineUp, findings(model, "long_run", () => model.long_run.html), chart)
}

function rules({words, form}) {
  const list = (tag, lines) => h(tag, {}, lines.map(line => h("li", {}, line)))
  return h("section.card.rules", {},
    h("h2", {}, "How to play"), list("ol", words.rules), h("p.note", {}, words.keys),
    h("h2", {}, "The bots"),
    list("ul", Object.entries(form.bots).map(([name, about]) => [h("b", {}, `${name}: `), about])),
    h("h2", {}, "Assumed here"), list("ul", words.assumed))
}
