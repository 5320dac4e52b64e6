import {save} from "cranium/components/dom"
import {Field, Problems, useAnswers} from "cranium/components/field"
import {Button} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
import {html, panelView, useLayoutEffect, useParam} from "cranium/components/ui"

function Toolbar({model}) {
  const [fields, faults] = [useParam(model, "fields"), useParam(model, "faults")]
  const answers = useAnswers(model.title, fields)
  const [typing, setTyping] = useKept(`${model.title} typing`, {}) // which takes effect on Enter

  // A choice that is renamed is sent again, for the server may have refused its old name.
  const keys = Object.keys(answers.typed)
  useLayoutEffect(() => {
    if (keys.length) answers.toSend(keys).then(chosen => model.send_msg({chosen}))
  }, [JSON.stringify([answers.typed, keys.map(answers.value)])])
  useLayoutEffect(() => {
    const obey = message => (message.forget ? answers.forget(message.forget) : save(message))
    model.on("msg:custom", obey)
    return () => model.off("msg:custom", obey)
  })

  function control(field) {
    const {key, kind, label} = field
    if (kind === "button") {
      return html`<${Button} key=${key} onClick=${() => model.send_msg({pressed: key})}>${label}<//>`
    }
    function set(value) {
      setTyping({...typing, [key]: undefined})
      answers.set(key, value)
    }
    return html`<${Field} key=${key} field=${field} value=${typing[key] ?? answers.value(key)} onSet=${set}
      onType=${text => setTyping({...typing, [key]: text})} faulty=${faults.some(fault => fault.key === key)}/>`
  }

  // A box that came back half typed has not changed, as the browser sees it.
  const finish = ({target, type, key}) =>
    target.name in typing && (type === "focusout" || key === "Enter") && target.dispatchEvent(new Event("change"))

  return html`<div class="fields toolbar" role="group" aria-label=${model.title} onKeyDown=${finish} onfocusout=${finish}>
    ${fields.map(control)}<${Problems} of=${faults.map(fault => fault.words)}/>
  </div>`
}

export const render = panelView(Toolbar)
