// The teacher types in the results of groups without phones. The form stays open for the next group.
import {Field, Form} from "cranium/classroom/parts"
import {Button, Select} from "cranium/components/inputs"
import {html, render, useDraft, useEffect, useRef, useState} from "cranium/components/ui"

const SLIPS = `
  body { display: grid; grid-template-columns: 1fr 1fr; margin: 0; font: 12px sans-serif; }
  section { padding: 8px 14px; border: 1px dashed; break-inside: avoid; }
  h2 { margin: 0; font-size: 14px; }
  ol { columns: 2; }`

/** It offers the `entry` to correct, or else the first group that is not yet done, or else a new one. */
export function Tallies({room, entry, open}) {
  const {brief, tallies, roster, step, room: state} = room.parts
  const {quantity, trial, teams} = brief
  const groups = roster.filter(({typed}) => typed)
  const [typed, type] = useDraft(`tallies ${state.code} ${step} ${entry?.number}`, null)
  const [saved, setSaved] = useState("")
  const [fields, paper] = [useRef(), useRef()]
  const times = quantity.unit ? 1 : 100
  const filled = group => {
    let count = groups.length + 1
    while (roster.some(({name}) => name === `Group ${count}`)) count++
    const {number = null, name = `Group ${count}`, seat: team = groups.length % 2, typed: had} = group ?? {}
    const guess = typeof had?.guess === "number" ? `${Number((times * had.guess).toFixed(4))}` : ""
    return {number, name, team, guess, counts: had?.tallies ?? {}}
  }
  const form = typed ?? filled(entry ?? groups.find(({done}) => done === false))
  const {number, name, team, guess, counts} = form
  const change = changes => type({...form, ...changes})
  useEffect(() => void (saved && fields.current.querySelector("[type=number]").focus()), [saved])

  const save = async () => {
    const counted = Object.fromEntries(Object.entries(counts).map(([label, text]) => [label, Number(text)]))
    setSaved("")
    const tally = {number, name, team: teams && team, guess: guess ? guess / times : null, tallies: counted}
    const {problem, late} = await room.send("tally", tally)
    if (problem || late) return
    type()
    if (entry) open()
    else setSaved(`Saved ${name}.`)
  }
  const print = async () => {
    const {reply} = await room.send("slips")
    if (!reply) return
    const slip = (trials, at) => html`<section>
      <h2>Group ${at + 1}: ${brief.title}</h2><p>${brief.question} Predict, then tally these trials.</p>
      <ol>${trials.map(trial => html`<li>${trial}</li>`)}</ol>
    </section>`
    render(html`<style>${SLIPS}</style>${reply.slips.map(slip)}`, paper.current.contentDocument.body)
    paper.current.contentWindow.print()
  }
  const count =
    label => html`<${Field} label=${label} type="number" min="0" placeholder="0" value=${counts[label] ?? ""}
    aria-invalid=${room.box === label} onType=${text => change({counts: {...counts, [label]: text}})}/>`
  const options = [...groups.map(group => [group.number, group.name]), [null, "A new group"]]
  return html`${
    trial
      ? html`<p>Give each group a slip of trials to count, and type in what they call out.</p>
        <${Button} onClick=${print}>Print slips of trials<//><iframe class="paper" title="Slips" ref=${paper}/>`
      : html`<p>Let each group try cards from your own box, and type in how many they got right and wrong.</p>`
  }
    <${Form} onSubmit=${save}>
      <fieldset class="column" ref=${fields} disabled=${room.pending.some(sent => sent.do === "tally")}>
        <div class="fields">
          <label class="field" hidden=${entry || !groups.length}>Group<${Select} options=${options} chosen=${number}
            onChoose=${number => type(filled(groups.find(group => group.number === number)))}/></label>
          <${Field} label="Name" value=${name} onType=${name => change({name})} required maxlength="20" aria-invalid=${room.box === "name"}/>
          <${Field} label="Prediction (${quantity.unit?.[1] ?? "%"})" type="number" step="any" value=${guess}
            min=${times * quantity.low} max=${times * quantity.high} onType=${guess => change({guess})}/>
          ${teams && html`<label class="field">Team<${Select} options=${[...teams.entries()]} chosen=${team} onChoose=${team => change({team})}/></label>`}
        </div>
        <div class="fields">${tallies.map(count)}</div>
        <button class="pill main">Save</button>
      </fieldset>
      <p role="status">${saved}</p>
    <//>`
}
