// The Lab's page. It holds the editor's form, and sends it at each edit. The server checks it.
import {Problems} from "cranium/components/field"
import {useKept} from "cranium/components/kept"
import {html, panelView, useEffect, useLayoutEffect, useParam, useRef, Widget} from "cranium/components/ui"
import {Answer} from "cranium/lab/answer"
import {Editor} from "cranium/lab/editor"

const SEND_MS = 60 // at most this often, as a slider moves
const LAYOUT_MS = 500

function useForm(model) {
  const loaded = useParam(model, "loaded")
  const [form, keep] = useKept("editor", {...loaded, number: 0})
  const last = useRef({loaded, sent: -SEND_MS}).current

  useLayoutEffect(() => {
    if (loaded !== last.loaded) keep({...loaded, number: form.number + 1})
    last.loaded = loaded
  }, [loaded])

  useLayoutEffect(() => {
    if (form.number === 0) return
    function send() {
      last.sent = performance.now()
      model.send_msg({form})
    }
    const wait = last.sent + SEND_MS - performance.now()
    if (wait <= 0) return send()
    const timer = setTimeout(send, wait)
    return () => clearTimeout(timer)
  }, [form.number])

  function edit(change) {
    const next = JSON.parse(JSON.stringify(form))
    change(next)
    keep({...next, number: form.number + 1})
  }
  return [form, edit]
}

function Tabs({model}) {
  const {labels, section} = model.offer
  const [shown, show] = useKept("section", section)
  const tabs = useRef()
  useLayoutEffect(() => model.send_msg({section: shown}), [shown])
  useEffect(() => {
    // On a phone the editor comes first, and a link to a section should land on that section.
    const linked = section !== labels[0] && model.heard === 0 && matchMedia("(max-width: 900px)").matches
    if (linked) setTimeout(() => tabs.current?.firstChild.scrollIntoView(), LAYOUT_MS)
  }, [])
  return html`<div class="tabs" role="group" aria-label="Sections of the Lab" ref=${tabs}>
    ${labels.map(label => html`<button type="button" aria-pressed=${label === shown} onClick=${() => show(label)}>${label}</button>`)}
  </div>`
}

function Page({model}) {
  const [form, edit] = useForm(model)
  const [heard, checked, reading, stale] = ["heard", "checked", "reading", "stale"].map(name => useParam(model, name))
  const behind = heard !== form.number
  return html`<div class="lab">
    <div class="editing">
      <div class="top">
        <${Answer} reading=${reading} wrong=${Boolean(checked.faulty)} behind=${behind || stale}/>
        <${Problems} of=${checked.problems}/>
        ${checked.notice && html`<p class="remark" role="status">${checked.notice}</p>`}
      </div>
      <${Editor} offer=${model.offer} ...${{form, edit, checked, behind}}/>
    </div>
    <div class="sections"><${Tabs} model=${model}/><${Widget} of=${{element: model.get_child("sections")}}/></div>
  </div>`
}

export const render = panelView(Page)
