// The scenario as a form: see editor.py. `edit` is given a function that changes a copy of it.
import {save} from "cranium/components/dom"
import {Button, encoded, FilePicker, Select} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
import {Badge, html, useEffect, useRef, useState} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {Row, Slider, Text} from "cranium/lab/boxes"
import {Teams} from "cranium/lab/teams"

const [PLANETS, LIGHTS] = ["Planets on spaces", "Red lights"]

function Card({title, more, note, children}) {
  const [open, setOpen] = useKept(title, false)
  return html`<details class="card" open=${open} onToggle=${({target}) => setOpen(target.open)}>
    <summary>${title}${more}</summary><div class="rows">${children}<p class="note">${note}</p></div>
  </details>`
}

function FileBar({form, edit, offer, checked, behind}) {
  // Save and Watch wait for the server to have the latest edit.
  const [wanted, want] = useState()
  useEffect(() => {
    if (!wanted || behind) return
    want()
    if (checked.faulty) return
    if (wanted === "save") save({name: `${checked.preset || "scenario"}.toml`, text: checked.toml})
    else location.assign(checked.watch)
  }, [wanted, behind])

  function watch(event) {
    if (!behind) return
    event.preventDefault()
    want("watch")
  }
  const load = preset =>
    edit(next => {
      const {boxes, teams} = offer.presets[preset]
      const seated = teams.map((team, seat) => ({...team, agent: form.teams[seat]?.agent ?? team.agent}))
      Object.assign(next, {boxes, teams: seated, planets: undefined})
    })
  const open = async file => {
    const content = await encoded(file, offer.most.bytes)
    edit(next => Object.assign(next, {file: content ?? ""}))
  }
  const preset = behind ? undefined : checked.faulty ? "" : checked.preset
  return html`<section class="card rows" aria-label="Load and save">
    <div class="line">
      <h2>Scenario</h2>
      <select aria-label="Scenario" value=${preset} onInput=${({target}) => load(target.value)}>
        <option value="" disabled>your own</option>
        ${Object.keys(offer.presets).map(name => html`<option value=${name}>${name}</option>`)}
      </select>
    </div>
    <div class="line">
      <${FilePicker} accept=".toml" onFile=${open}>Open<//>
      <${Button} disabled=${checked.faulty} onClick=${() => want("save")}>Save<//>
      <a class="pill main" href=${checked.faulty ? null : checked.watch} aria-disabled=${Boolean(checked.faulty)} onClick=${watch}>Watch a game</a>
    </div>
  </section>`
}

export function Editor(props) {
  const {form, edit, offer} = props
  const {faulty} = props.checked
  const {spaces, wild, weights, shares, house, population} = offer.boxes
  const element = useRef()
  useEffect(
    () =>
      element.current.querySelector("details [aria-invalid=true]")?.closest("details").toggleAttribute("open", true),
    [faulty],
  )

  const set = (label, text) =>
    edit(next => {
      next.boxes[label] = text
      if (label === PLANETS) next.planets = undefined
      if (label !== spaces[0].label || !(text >= 2)) return
      next.planets ??= form.boxes[PLANETS] // a shorter board drops Planets, and a longer one brings them back
      const planets = next.planets.split(/[\s,;]+/)
      next.boxes[PLANETS] = planets.filter(planet => !(Number(planet) >= text)).join(", ")
    })
  const slider = (box, label = box.label) =>
    html`<${Row} label=${label}>
      <${Slider} box=${box} text=${form.boxes[box.label]} faulty=${faulty} onSet=${text => set(box.label, text)}/>
    <//>`
  const sliders = boxes => boxes.map(box => slider(box))
  const usual = offer.presets.classroom.boxes
  const changed = [...offer.switches, ...house.map(box => box.label)].filter(at => form.boxes[at] !== usual[at]).length
  const counts = weights.map((_, index) => [`${index + 1}`, index + 1])

  return html`<div class="editor rows" ref=${element}>
    <${FileBar} ...${props}/>
    <${Card} title="Board and timer" note="The rulebook gives none of these figures, so the presets’ are assumptions. If you own the box, enter its own.">
      ${sliders(spaces)}
      <${Row} label="Planets on"><${Text} label=${PLANETS} text=${form.boxes[PLANETS]} faulty=${faulty} onSet=${text => set(PLANETS, text)}/><//>
      ${sliders(wild)}
      <${Row} label=${LIGHTS}><${Select} aria-label=${LIGHTS} options=${counts} chosen=${form.boxes[LIGHTS]} onChoose=${count => set(LIGHTS, count)}/><//>
      ${sliders(weights.slice(0, form.boxes[LIGHTS]))}
    <//>
    <${Card} title="Club cards" note="The share of each deck that is Club cards. The presets’ shares are assumptions.">
      ${shares.map((box, at) => slider(box, html`<span class="line"><${Badge} character=${at}/>${CHARACTERS[at].label}</span>`))}
    <//>
    <${Card} title="House rules" more=${changed > 0 && ` (${changed} in force)`} note="By the rulebook, all three are ticked and a Finale card takes 2 right. A correlation above 0 makes the three activities of a Rally or Finale card tend to go the same way.">
      ${offer.switches.map(
        label => html`<label class="tick">
          <input type="checkbox" checked=${Boolean(form.boxes[label])} onInput=${({target}) => set(label, target.checked ? "on" : "")}/>${label}
        </label>`,
      )}
      ${sliders(house)}
    <//>
    <${Teams} ...${{form, edit, offer, faulty}}/>
    <${Card} title="Population" note="Where drawn teams come from. A spread is a standard deviation on the logit scale.">
      ${sliders(population)}
    <//>
  </div>`
}
