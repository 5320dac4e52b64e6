// The whole of /learn: the menu, and under it the lesson or a page to print.
import {button} from "cranium/components/controls"
import {h, save} from "cranium/components/dom"
import {Steps} from "cranium/learn/steps"
import {Menu} from "cranium/learn/menu"

// The margins, the header and the footer lie outside this component, beyond its own styles.
const PRINT = `
  @page { margin: 14mm; }
  body > :not(main) { display: none !important; }
  html, body { min-height: 0 !important; background: none !important; color-scheme: light !important; }`

export function render({model}) {
  const send = message => model.send_msg(message)
  const menu = new Menu(change => send({change}))
  const steps = new Steps(send)
  const problems = h("div.column.problems")
  const paper = h("article.paper")
  const printing = h("div.printing", {}, button("pill.main", "Print", () => print()), paper)
  const assumptions = h("p.note.assumptions")
  const page = h("div.column.lesson", {hidden: ""}, menu.element, problems, steps.element, printing, assumptions)
  const waiting = h("p.question", {role: "status"}, "Setting up the lesson…")
  const printStyle = h("style", {media: "print"}, PRINT)

  function show() {
    const shown = JSON.parse(model.shown)
    if (!shown.key) return
    const alerts = [...shown.problems, shown.whyNot].filter(Boolean)
    waiting.remove()
    page.hidden = false
    menu.show(shown)
    problems.hidden = !alerts.length
    problems.replaceChildren(...alerts.map(text => h("p.problem", {role: "alert"}, text)))
    steps.element.hidden = !shown.brief
    if (shown.brief) steps.show(shown)
    printing.hidden = !shown.paper
    paper.innerHTML = shown.paper // our own markup, with the team names escaped
    assumptions.textContent = shown.assumptions
  }

  if (document.querySelector("body > main#main")) document.head.append(printStyle)
  show()
  model.on("shown", show)
  model.on("msg:custom", save)
  model.on("remove", () => printStyle.remove())
  send("ready")
  return h("div.frame", {}, waiting, page)
}
