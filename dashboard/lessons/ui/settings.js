// A lesson's settings, each from a `Setting` of teaching.py: a list, a slider or a box to type in.
import {share, tidy} from "cranium/components/chart"
import {Select} from "cranium/components/inputs"
import {html, useDraft, useLayoutEffect, useState} from "cranium/components/ui"

/** `onChange` is given `{key: text}`. Children follow the fields. */
export function Settings({settings, onChange, children}) {
  const field = setting => {
    const {key, label, options, step} = setting
    return html`<${options ? List : step ? Slider : Box} key=${key} setting=${setting}
      naming=${{name: key, "aria-label": label}} onChange=${text => onChange({[key]: text})}/>`
  }
  return html`<div class="settings">${settings.map(field)}${children}</div>`
}

const List = ({setting: {label, value, options}, naming, onChange}) =>
  html`<label>${label}<${Select} ...${naming} options=${Object.entries(options)} chosen=${value} onChoose=${onChange}/></label>`

function Slider({setting, naming, onChange}) {
  const {label, low, high, step} = setting
  const [value, slide] = useState(setting.value)
  useLayoutEffect(() => slide(setting.value), [JSON.stringify(setting)])
  const words = step < 1 ? share(value) : tidy(value)
  return html`<label><span class="heading">${label}<b>${words}</b></span>
    <input ...${naming} type="range" min=${low} max=${high} step=${step} value=${value} aria-valuetext=${words}
      onInput=${({target}) => slide(target.valueAsNumber)} onChange=${({target}) => onChange(target.value)}/>
  </label>`
}

function Box({setting: {key, label, value}, naming, onChange}) {
  const [text, type] = useDraft(`setting ${key} ${value}`, value)
  const enter = () => {
    if (text !== value) onChange(text)
    type()
  }
  // It also loses the focus when the page is drawn again, or left, and then the text may be half typed.
  const leave = ({target}) =>
    queueMicrotask(() => target.isConnected && target.getRootNode().activeElement !== target && enter())
  return html`<label>${label}<input ...${naming} inputmode="numeric" value=${text} onBlur=${leave}
    onInput=${({target}) => type(target.value)} onKeyDown=${({key}) => key === "Enter" && enter()}/></label>`
}
