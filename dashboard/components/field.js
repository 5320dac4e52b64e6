// Controls under their labels, from the `Field`s of field.py.
import {chosen, contents, useKept} from "cranium/components/kept"
import {html} from "cranium/components/ui"

/** What the fields hold. `first` is taken as already typed. */
export function useAnswers(name, fields, first = {}) {
  const [{typed, places}, keep] = useKept(name, {typed: first, places: {}})
  const field = key => fields.find(field => field.key === key)

  function value(key) {
    const {kind, options, follows, value: usual} = field(key) ?? {}
    if (!(key in typed)) return follows?.[1][value(follows[0])] ?? usual
    if (kind !== "choice" || options.includes(typed[key]) || !places[key]) return typed[key]
    const [place, count] = places[key] // the choice has been renamed, or has gone
    return count === options.length ? options[place] : usual
  }

  function set(key, text) {
    const next = {...typed, [key]: text}
    for (const {key: follower, follows} of fields.filter(({follows}) => follows?.[0] === key)) {
      next[follower] = Object.hasOwn(follows[1], text) ? undefined : value(follower)
    }
    const {options} = field(key)
    keep({typed: next, places: {...places, [key]: [options.indexOf(text), options.length]}})
  }

  const forget = keys => keep({typed: {...typed, ...Object.fromEntries(keys.map(key => [key]))}, places})

  async function toSend(keys) {
    const entry = async key => [key, value(key)?.names ? await contents(value(key), field(key).limit) : value(key)]
    return Object.fromEntries(await Promise.all(keys.map(entry)))
  }

  return {typed, value, set, forget, toSend}
}

const options = values => values.map(value => html`<option value=${value}>${value}</option>`)

/** Text with a list to pick from. In a "list" field, a pick is added or taken out. */
function Typed({field, value, onType, onSet, ...rest}) {
  function pick({target}) {
    const names = value.split(/,(?![^()]*\))/).map(name => name.trim())
    const toggled = names.includes(target.value)
      ? names.filter(name => name !== target.value)
      : [...names, target.value]
    onSet(field.kind === "list" ? toggled.filter(Boolean).join(", ") : target.value)
  }
  return html`
    <input type="text" autocomplete="off" autocapitalize="off" spellcheck=${false} value=${value} ...${rest}
      onInput=${({target}) => onType(target.value)} onChange=${({target}) => onSet(target.value)}/>
    ${
      field.options.length > 0 &&
      html`<select class="suggest" aria-label="Suggestions for ${field.label}" onInput=${pick}
        value=${field.kind === "list" ? "" : value}>${options(field.options)}</select>`
    }`
}

const Choice = ({field, value, onType: _, onSet, ...rest}) =>
  html`<select value=${value} onInput=${({target}) => onSet(target.value)} ...${rest}>
    ${options([...new Set([...field.options, value])])}
  </select>`

const Range = ({field, value, onType: _, onSet, ...rest}) => {
  const [min, max] = field.options
  return html`<input type="range" min=${min} max=${max} value=${value} onInput=${({target}) => onSet(target.value)} ...${rest}/>
    <b aria-hidden="true">${Math.min(value, max)}</b>`
}

function Files({field, value, onType: _, onSet, ...rest}) {
  function picked({target}) {
    if (target.files.length) onSet(chosen([...target.files]))
    target.value = "" // so that choosing the same file again is a change
  }
  const time = value.at && new Date(value.at).toLocaleTimeString([], {timeStyle: "short"})
  const words = value.names ? `${value.names.join(", ")}, as at ${time}` : "Open…"
  return html`<label class="files" title=${words}>
      <b>${words}</b>
      <input type="file" multiple=${field.kind === "files"} accept=${field.options.join()} onChange=${picked} ...${rest}/>
    </label>
    ${value.names && html`<button type="button" class="clear" aria-label="Close ${value.names[0]}" onClick=${() => onSet("")}>×</button>`}`
}

const CONTROLS = {text: Typed, list: Typed, choice: Choice, range: Range, files: Files, file: Files}

export const Labelled = ({label, width, faulty, children}) =>
  html`<div class="field ${faulty ? "faulty" : ""}" style="flex: ${width} 1 ${width}px">
    <span aria-hidden="true">${label}</span>${children}
  </div>`

/** `onSet` is given a finished value, and `onType` each one on the way to it. */
export const Field = ({field, faulty, onSet, onType = onSet, value}) =>
  html`<${Labelled} label=${field.label} width=${field.width} faulty=${faulty}>
    <${CONTROLS[field.kind]} ...${{field, value, onSet, onType}} name=${field.key} aria-label=${field.label} aria-invalid=${faulty}/>
  <//>`

export const Problems = ({of}) => of.map(words => html`<p class="problem" role="alert">${words}</p>`)
