// A student's phone in a contest: the designer, and their results.
import {
  choices,
  colour,
  Emblem,
  Key,
  noTable,
  ordinal,
  Spending,
  STAR,
  Stars,
  Table,
  Track,
} from "cranium/classroom/contest/design"
import {Area, Field, Form} from "cranium/classroom/parts"
import {count, percent} from "cranium/components/dom"
import {Button, Fold} from "cranium/components/inputs"
import {html, Icon, useDraft, useLayoutEffect, useState} from "cranium/components/ui"
import {Primer} from "cranium/lessons/ui/primer"
import {Givens, Score} from "cranium/lessons/ui/tiles"

const [DESIGN, REVISE] = [0, 2]
const EVEN = 0.0005 // a chance this near a half is shown as 50.0%

export function Contestant({room, name}) {
  const {me, brief, room: state} = room.parts
  const {name: stage, words} = state.prompts[state.stage]
  const [studying, study] = useDraft(`studying ${name}`, false)
  useLayoutEffect(() => void scrollTo(0, 0), [state.stage])
  const revising = state.stage === REVISE
  const tab = (label, on) => html`<${Button} aria-pressed=${studying === on} onClick=${() => study(on)}>${label}<//>`
  return html`<p class="prompt" role="status"><b>${stage}</b> ${words}</p>
    ${revising && html`<div class="halves">${tab("My design", false)}${tab("My results", true)}</div>`}
    ${
      state.stage === DESIGN &&
      html`<section class="card column brief">
        <p class="question">${brief.question}</p><${Givens} givens=${brief.givens}/>
        <${Fold} summary="New to the game? Read this first: it takes a minute"><${Primer} primer=${brief.primer}/><//>
      </section>`
    }
    ${
      state.stage === DESIGN || (revising && !studying)
        ? html`${revising && html`<${Fold} summary="The challenge again"><${Givens} givens=${brief.givens}/><//>`}
          <${OwnDesign} key=${state.stage} room=${room} name=${name}/>`
        : (noTable(brief.contest, me.table) ?? html`<${Results} contest=${brief.contest} me=${me}/>`)
    }`
}

const blank = ({skills, menus}) => [...skills, ...menus].map(() => 0)

const message = ({skills, menus}, {design, reason}) => ({
  design: Object.fromEntries([...skills, ...menus].map(({key}, at) => [key, design[at]])),
  reason,
})

/** What is half made is kept in the browser, until it has been handed in. */
function OwnDesign({room, name}) {
  const {me, brief} = room.parts
  const {contest} = brief
  const [handed, earlier] = [me.entries.at(-1), me.entries.length > 1 && me.entries[0]]
  const [draft, setDraft] = useDraft(`design ${name} ${Boolean(earlier)}`, null) // one that missed the table carries on
  const entry = draft ?? handed ?? {design: earlier?.design ?? blank(contest), reason: ""}
  const same = (one, other) => `${one.design}` === `${other.design}`
  const saved = handed && same(entry, handed) && entry.reason.trim().replace(/\s+/g, " ") === handed.reason
  const asked = !earlier
    ? "Why will your design do well?"
    : same(entry, earlier)
      ? "Why are you keeping your design?"
      : "What did you change, and why?"
  return html`<${Form} onSubmit=${() => room.send("submit", message(contest, entry))}>
    <${Designer} ...${{room, entry, asked, saved}} onChange=${setDraft}/>
    ${handed && !saved && html`<p class="note">Until you hand this in, the design that you handed in before stands.</p>`}
  <//>`
}

/** The teacher types in the design of a group without a phone. */
export function GroupDesign({room, entry: group, open}) {
  const {brief, room: state} = room.parts
  const first = {group: group?.name ?? "", design: blank(brief.contest), reason: ""}
  const [entry, setEntry] = useDraft(`group ${state.code} ${state.activity} ${state.stage} ${group?.number}`, first)
  if (![DESIGN, REVISE].includes(state.stage)) return html`<p>Designs can be typed in at Design and at Revise.</p>`
  const save = async () => {
    const {problem, late} = await room.send("submit", {...message(brief.contest, entry), group: entry.group})
    if (problem || late) return
    setEntry()
    open()
  }
  return html`<p class="note">To keep it from the class, open the teacher’s link on your own phone and type it there.</p>
    <${Form} onSubmit=${save}>
      <${Field} label="The group’s name" value=${entry.group} onType=${group => setEntry({...entry, group})}
        required maxlength="20" aria-invalid=${room.box === "name"}/>
      <${Designer} room=${room} entry=${entry} asked="Their reason" onChange=${setEntry}/>
    <//>`
}

function Designer({room, entry, asked, saved, onChange}) {
  const {contest} = room.parts.brief
  const {skills, menus, budget, longest} = contest
  const {design, reason} = entry
  const left = budget - design.slice(0, skills.length).reduce((sum, stars) => sum + stars, 0)
  const set = (at, value) => onChange({...entry, design: design.map((had, other) => (other === at ? value : had))})
  const skill = ({label, percents}, at) => {
    const stars = design[at]
    const step = (sign, words, by, disabled) =>
      html`<${Button} look="step" data-repeats aria-label="${words} ${label}" disabled=${disabled} onClick=${() => set(at, stars + by)}>${sign}<//>`
    return html`<div class="skill" role="group" aria-label=${label} style=${colour(at)}>
      <p><${Emblem} skill=${at}/><b>${label}</b><output>${percents[stars]}%</output></p>
      ${step("−", "Take a star from", -1, !stars)}
      <span class="stars" role="img" aria-label=${count(stars, "star")}>
        ${percents.slice(1).map((_, n) => html`<span class=${n < stars ? "filled" : ""} onClick=${() => set(at, Math.min(n + 1, stars + left))}><${Icon} d=${STAR}/></span>`)}
      </span>
      ${step("+", "Add a star to", 1, !left || stars === percents.length - 1)}
    </div>`
  }
  const menu = ({label, options, hint}, index) => {
    const at = skills.length + index
    return html`<div class="menu" role="group" aria-label=${label}>
      <p><b>${label}</b> <span class="note">${hint}</span></p>
      <div data-options=${options.length}>${options.map((words, n) => html`<${Button} look="choice" data-repeats aria-pressed=${design[at] === n} onClick=${() => set(at, n)}>${words}<//>`)}</div>
    </div>`
  }
  const track = html`<${Track} contest=${contest} design=${design}/>`
  return html`<section class="card column designer">
    <div class="purse">${
      budget
        ? html`<b role="status">${left ? `${count(left, "star")} left` : "All spent!"}</b>
          <span class="stars" aria-hidden="true">${Array.from({length: budget}, (_, n) => html`<span class=${n < left ? "filled" : ""}><${Icon} d=${STAR}/></span>`)}</span>`
        : track
    }</div>
    ${skills.map(skill)}
    ${budget > 0 && html`<p><b>The board</b> <span class="note">The big spaces are Planets.</span></p>${track}`}
    ${menus.map(menu)}
    <${Area} label=${asked} value=${reason} onType=${reason => onChange({...entry, reason})} rows="3"
      maxlength=${longest} placeholder="I think… because…" aria-invalid=${room.box === "reason"}/>
    ${
      saved
        ? html`<p class="handed" role="status"><b>✓ Handed in.</b> You can still change it until the table is shown.</p>`
        : html`<button class="pill main big" disabled=${left > 0}>${left ? `Spend ${count(left, "more star")}` : "Hand it in"}</button>`
    }
  </section>`
}

function Results({contest, me}) {
  const {table, against, number} = me
  const own = table.find(row => row.number === number)
  const whole = html`<${Table} contest=${contest} table=${table} own=${number}/>`
  if (!own) return html`<p class="remark">You have no design in this table.</p><section class="card">${whole}</section>`
  const place = html`<${Score} look="seen" name="Your place" value=${ordinal(own.place)}
    note="of ${table.length}${own.was ? `, and ${ordinal(own.was)} before` : ""}"/>`
  if (!against) {
    const off = own.score - 0.5
    return html`<div class="scores">${place}<${Score} look="exact" name="The Hares win" value=${percent(own.score, 2)} note="of your games"/></div>
      <p class="remark">Your game favours the <b>${off > 0 ? "Hares" : "Tortoises"}</b> by ${(100 * Math.abs(off)).toFixed(2)} points.
        What are the ${off > 0 ? "Tortoises" : "Hares"} better at, and how could the game use more of it?</p>
      <section class="card">${whole}</section>`
  }
  return html`<div class="scores">${place}
      <${Score} look="exact" name="You win" value=${percent(own.score)} note="of your games, on average"/>
    </div>
    <${Rivals} contest=${contest} table=${table} own=${own} against=${against}/>
    <section class="card column"><h2>Where the class put its stars</h2><${Spending} contest=${contest} table=${table}/></section>
    <section class="card"><${Fold} summary="The whole table">${whole}<//></section>`
}

/** The hardest first. A row opens to compare the two teams. */
function Rivals({contest, table, own, against: [first, second]}) {
  const [opened, open] = useState(null)
  const rivals = table
    .map((row, at) => ({...row, first: first[at], second: second[at], chance: (first[at] + second[at]) / 2}))
    .filter(({number}) => number !== own.number)
    .sort((a, b) => a.chance - b.chance)
  const compared = rival => html`<div class="compared">
    <table>
      <tr><td/><th scope="col">You</th><th scope="col">They</th></tr>
      ${contest.skills.map(({label, percents}, at) => html`<tr><th scope="row">${label}</th>${[own, rival].map(({design}) => html`<td>${percents[design[at]]}%</td>`)}</tr>`)}
      ${["On a wild", "On a Planet"].map((label, at) => html`<tr><th scope="row">${label}</th>${[own, rival].map(({design}) => html`<td>${choices(contest, design)[at]}</td>`)}</tr>`)}
    </table>
    <p>You win ${percent(rival.first)} if you go first, and ${percent(rival.second)} if they do.</p>
  </div>`
  const row = rival => {
    const {number, name, design, chance} = rival
    const look = Math.abs(chance - 0.5) < EVEN ? "" : chance > 0.5 ? "gain" : "loss"
    return html`<li key=${number}>
      <${Button} look="rival" data-repeats aria-expanded=${opened === number} onClick=${() => open(opened === number ? null : number)}>
        <b>${name}</b><${Stars} contest=${contest} design=${design}/><strong class=${look}>${percent(chance)}</strong>
      <//>
      ${opened === number && compared(rival)}
    </li>`
  }
  return html`<section class="card column">
    <h2>Your chance against each rival</h2>
    <p class="note">You are the favourite against ${own.beats} of ${rivals.length}. The hardest come first: what do they share? Tap one to compare.</p>
    <ul class="rivals">
      <li class="rival" aria-hidden="true"><b/><${Key} contest=${contest}/><strong/></li>
      <li class="rival own"><b>You</b><${Stars} contest=${contest} design=${own.design}/><strong/></li>
      ${rivals.map(row)}
    </ul>
  </section>`
}
