// The whole of /learn: the menu, and under it the lesson or a page to print.
import {save} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, panelView, useDraft, useEffect, useRef} from "cranium/components/ui"
import {Steps} from "cranium/learn/steps"
import {useVisit} from "cranium/learn/visit"
import {Exporting} from "cranium/lessons/ui/exporting"
import {PrimerCard} from "cranium/lessons/ui/primer"
import {Settings} from "cranium/lessons/ui/settings"
import {RunButtons, Sketch} from "cranium/lessons/ui/tiles"

const RUNS = [1, 10, 100, 1000, 10_000]
const VIEWS = {lesson: "Lesson", worksheet: "Worksheet"}
const TEACHERS_VIEWS = {...VIEWS, key: "Key", teacher: "Teacher’s page"}

// The margins, the header and the footer lie outside this component, beyond its own styles.
const PRINT = `
  @page { margin: 14mm; }
  body > :not(main) { display: none !important; }
  html, body { min-height: 0 !important; background: none !important; }`

/** `shown.paper` is our own markup, with the team names escaped. */
function Page({model}) {
  const link = useVisit(model)
  const {key, view, problems, whyNot, brief, paper, assumptions} = link.shown
  useEffect(() => {
    const style = Object.assign(document.createElement("style"), {media: "print", textContent: PRINT})
    if (model.whole_page) document.head.append(style)
    model.on("msg:custom", save)
    return () => style.remove()
  }, [])
  if (!key) return html`<p class="question" role="status">Setting up the lesson…</p>`
  const teach = () => {
    const teaching = !link.visit.teaching
    link.change({view: teaching ? "teacher" : "lesson"}, {teaching})
    if (model.whole_page) scrollTo(0, 0)
  }
  const alerts = [...problems, whyNot].filter(Boolean).map(text => html`<p class="problem" role="alert">${text}</p>`)
  return html`<div class="frame"><div class="column lesson">
    <${Menu} ...${link}/>
    ${alerts.length > 0 && html`<div class="column problems">${alerts}</div>`}
    ${brief && html`<${Lesson} ...${link} download=${download => model.send_msg({download})}/>`}
    ${view === "teacher" && model.whole_page && html`<section class="card exports"><${Exporting}/></section>`}
    ${
      paper &&
      html`<div class="printing daylight"><${Button} look="pill main" onClick=${() => print()}>Print<//>
      <article class="paper" dangerouslySetInnerHTML=${{__html: paper}}/></div>`
    }
    <div class="assumptions"><p class="note">${assumptions}</p>
      <${Button} look="link" onClick=${teach}>${link.visit.teaching ? "Back to the student’s view" : "For teachers"}<//>
    </div>
  </div></div>`
}

function Lesson({shown, visit: {id, round = 0}, change, run, download}) {
  const {key, settings, wanted, most, summary} = shown
  const name = JSON.stringify([id, round, key, settings.map(({value}) => value)])
  const full = wanted === most
  const buttons = begun => html`<${RunButtons} counts=${RUNS} disabled=${!begun || full} onRun=${run}/>
    <${Button} look="pill run" disabled=${!begun || full} onClick=${() => run(most)}>A million<//>`
  const again = () => change({guess: "", trials: 0, reveal: 0, practice: 0}, {round: round + 1})
  const csv = rows =>
    html`<${Button} look="link" disabled=${!summary.trials} onClick=${() => download(rows)}>CSV of ${rows}<//>`
  const links = html`<div class="links">
    ${["counts", "trials"].map(csv)}<${Button} look="link" onClick=${again}>Start again<//>
  </div>`
  return html`<${Steps} ...${{shown, name, change, buttons, links}} onPress=${() => full || run(1)}/>`
}

/** A student's toolbar has no Key, and no setting that is the answer. */
function Menu({shown, visit: {setting = false, teaching}, keep, change}) {
  const {lessons, key, title, view, settings, secret, brief, answer, whyNot} = shown
  const teacher = teaching || !(view in VIEWS)
  const level = settings.find(({key}) => key === "level")
  const others = settings.filter(({key}) => key !== "level" && (key !== secret || teacher || answer || whyNot))
  const [primed, prime] = useDraft(`primed ${brief?.primer[0]}`, false)
  const list = useRef()
  useEffect(() => {
    const {offsetLeft, clientWidth} = list.current.querySelector("[aria-current]")
    list.current.scrollTo({left: offsetLeft - (list.current.clientWidth - clientWidth) / 2})
  }, [key])
  const chip = ([lesson, idea, icon], index) => html`<button type="button" value=${lesson}
    aria-current=${lesson === key ? "page" : null} style="--colour: var(--character-${index % 4})"
    onClick=${() => change({lesson})}><${Sketch} icon=${icon}/><span><b>${index + 1} </b>${idea}</span></button>`
  const tab = ([name, words]) =>
    html`<${Button} aria-pressed=${name === view} onClick=${() => change({view: name}, {teaching: teacher})}>${words}<//>`
  const age = ([value, words]) =>
    html`<${Button} aria-pressed=${value === level.value} onClick=${() => change({level: value})}>${words}<//>`
  return html`<div class="column menu">
    <nav class="lessons" aria-label="Lessons" ref=${list}>${lessons.map(chip)}</nav>
    <div class="heading"><h1>${title}</h1><div class="tabs">
      <span class="levels" role="group" aria-label="Level">${Object.entries(level.options).map(age)}</span>
      ${Object.entries(teacher ? TEACHERS_VIEWS : VIEWS).map(tab)}
      ${brief && html`<${Button} aria-expanded=${!primed} onClick=${() => prime(!primed)}>The game<//>`}
      <${Button} aria-expanded=${setting} onClick=${() => keep({setting: !setting})}>Settings<//>
    </div></div>
    <div class="card" hidden=${!setting}><${Settings} settings=${others} onChange=${change}>
      <${Button} onClick=${() => change({seed: Math.floor(1e4 * Math.random())})}>New seed<//>
    <//></div>
    ${brief && html`<${PrimerCard} primer=${brief.primer} hidden=${primed} onClose=${() => prime(true)}/>`}
  </div>`
}

export const render = panelView(Page)
