// The whole of /learn: the menu, and under it the lesson or a page to print.
import {save} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, panelView, useEffect, useRef} from "cranium/components/ui"
import {Steps} from "cranium/learn/steps"
import {useVisit} from "cranium/learn/visit"
import {Settings} from "cranium/lessons/ui/settings"
import {Sketch} from "cranium/lessons/ui/tiles"

const VIEWS = {lesson: "Lesson", teacher: "Teacher’s page", worksheet: "Worksheet", key: "Key"}

// The margins, the header and the footer lie outside this component, beyond its own styles.
const PRINT = `
  @page { margin: 14mm; }
  body > :not(main) { display: none !important; }
  html, body { min-height: 0 !important; background: none !important; }`

/** `shown.paper` is our own markup, with the team names escaped. */
function Page({model}) {
  const link = useVisit(model)
  const {key, problems, whyNot, brief, paper, assumptions} = link.shown
  useEffect(() => {
    const style = Object.assign(document.createElement("style"), {media: "print", textContent: PRINT})
    if (model.whole_page) document.head.append(style)
    model.on("msg:custom", save)
    return () => style.remove()
  }, [])
  if (!key) return html`<p class="question" role="status">Setting up the lesson…</p>`
  const alerts = [...problems, whyNot].filter(Boolean).map(text => html`<p class="problem" role="alert">${text}</p>`)
  return html`<div class="frame"><div class="column lesson">
    <${Menu} ...${link}/>
    ${alerts.length > 0 && html`<div class="column problems">${alerts}</div>`}
    ${brief && html`<${Steps} ...${link} download=${download => model.send_msg({download})}/>`}
    ${
      paper &&
      html`<div class="printing daylight"><${Button} look="pill main" onClick=${() => print()}>Print<//>
      <article class="paper" dangerouslySetInnerHTML=${{__html: paper}}/></div>`
    }
    <p class="note assumptions">${assumptions}</p>
  </div></div>`
}

function Menu({shown: {lessons, key, title, view, settings}, visit: {setting = false}, keep, change}) {
  const list = useRef()
  useEffect(() => {
    const {offsetLeft, clientWidth} = list.current.querySelector("[aria-current]")
    list.current.scrollTo({left: offsetLeft - (list.current.clientWidth - clientWidth) / 2})
  }, [key])
  const chip = ([lesson, idea, icon], index) => html`<button type="button" value=${lesson}
    aria-current=${lesson === key ? "page" : null} style="--colour: var(--character-${index % 4})"
    onClick=${() => change({lesson})}><${Sketch} icon=${icon}/><span><b>${index + 1} </b>${idea}</span></button>`
  const tab = ([name, words]) =>
    html`<${Button} aria-pressed=${name === view} onClick=${() => change({view: name})}>${words}<//>`
  return html`<div class="column menu">
    <nav class="lessons" aria-label="Lessons" ref=${list}>${lessons.map(chip)}</nav>
    <div class="heading"><h1>${title}</h1><div class="tabs">
      ${Object.entries(VIEWS).map(tab)}
      <${Button} aria-expanded=${setting} onClick=${() => keep({setting: !setting})}>Settings<//>
    </div></div>
    <div class="card" hidden=${!setting}><${Settings} settings=${settings} onChange=${change}>
      <${Button} onClick=${() => change({seed: Math.floor(1e4 * Math.random())})}>New seed<//>
    <//></div>
  </div>`
}

export const render = panelView(Page)
