// A study's question, its fields, and Run and Cancel. It checks nothing: the server does.
import {Field, Problems, useAnswers} from "cranium/components/field"
import {Button} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
import {html, panelView, useLayoutEffect, useParam, useRef} from "cranium/components/ui"

const BLOCKED = "Mend the marked box in the editor, and then this can run."

function Heading({question, method, examples}) {
  const links = examples.map(([words, href], at) => html`${at ? " or " : " Try "}<a href=${href}>${words}</a>`)
  return html`<div><h2>${question}</h2><p class="note">${method}${links}${links.length > 0 && "."}</p></div>`
}

function Form({model}) {
  const [fields, progress, blocked] = ["fields", "progress", "blocked"].map(name => useParam(model, name))
  const {running, done, status, fault, notice} = progress
  const {question, method} = model.words
  const answers = useAnswers(question, fields, model.asked)

  // Run and Cancel are kept too, so that a press made while the server is out of reach counts, once.
  const [{presses, cancelled}, keep] = useKept(`${question} run`, {presses: 0})
  const before = useRef(presses).current
  useLayoutEffect(() => {
    if (cancelled && presses === model.heard) cancel()
    if (cancelled || blocked || presses === model.heard) return
    const unasked = model.heard < 0 && presses === before
    answers.toSend(fields.map(field => field.key)).then(run => model.send_msg({run, presses, unasked}))
  }, [presses, cancelled, !blocked])

  function cancel() {
    model.send_msg("cancel")
    keep({presses, cancelled: true})
  }

  function run(event) {
    event?.preventDefault()
    if (!blocked) keep({presses: presses + 1})
  }

  function control(field) {
    function set(value) {
      answers.set(field.key, value)
      if (field.kind === "files") run()
    }
    return html`${field.new_row && html`<div class="break"/>`}
      <${Field} field=${field} value=${answers.value(field.key)} faulty=${fault.key === field.key} onSet=${set}/>`
  }

  return html`<form class="card study" aria-label=${question} onSubmit=${run}>
    ${method && html`<${Heading} ...${model.words}/>`}
    <div class="fields answers">
      ${fields.map(control)}
      <div class="fields running">
        <button class="pill main" disabled=${blocked}>Run</button>
        <${Button} disabled=${!running} onClick=${cancel}>Cancel<//>
        <div class="progress">
          <p class="note" role="status" aria-live=${running ? "off" : "polite"}>${status}</p>
          <progress aria-label="Progress" value=${done}/>
        </div>
      </div>
    </div>
    <${Problems} of=${[fault.words].filter(Boolean)}/>
    ${(blocked || notice) && html`<p class="remark" role="status">${blocked ? BLOCKED : notice}</p>`}
  </form>`
}

export const render = panelView(Form)
