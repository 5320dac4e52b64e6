// Small pictures of a design, for the phone and the projector.
// A design is a list: the stars of each skill, and then the option of each menu.
import {percent} from "cranium/components/dom"
import {Badge, html, Icon, Piece} from "cranium/components/ui"

export const STAR = "M0-11l3.3 7 7.7 1-5.6 5.3 1.4 7.6L0 6.2l-6.8 3.7 1.4-7.6L-11-3l7.7-1z"
const PLANET = "M0-7a7 7 0 1 0 .01 0zM-11.5 5.5l22-13 1 2-22 13z"
const DECKS = 4

export const ordinal = place =>
  place + ((Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th")

export const colour = skill => `--colour: var(${skill < DECKS ? `--character-${skill}` : "--rally"})`

export const Emblem = ({skill}) =>
  skill < DECKS
    ? html`<${Badge} character=${skill}/>`
    : html`<span class="badge" style=${colour(skill)}><${Icon} d=${PLANET}/></span>`

export const choices = ({skills, menus}, design) => menus.map(({short}, at) => short[design[skills.length + at]])

/** A tile for each skill, filled as far as its stars go. */
export const Stars = ({contest: {skills}, design}) =>
  skills.length > 0 &&
  html`<span class="spent" role="img" aria-label="Stars: ${skills.map(({label}, at) => `${label} ${design[at]}`).join(", ")}">
    ${skills.map(({percents}, at) => html`<i style="${colour(at)}; --share: ${design[at] / (percents.length - 1)}">${design[at]}</i>`)}
  </span>`

export const Key = ({contest: {skills}}) =>
  html`<span class="spent" aria-hidden="true">${skills.map((_, at) => html`<${Emblem} skill=${at}/>`)}</span>`

/** The board as a strip. Where it is designed, the menus are its length, Planets, Club cards and head start. */
export function Track({contest: {tracks, skills}, design}) {
  const [length, gap, , ahead] = skills.length ? [0, 0, 0, 0] : design
  const [spaces, planets] = tracks[length][gap]
  const space = (_, at) => html`<span class=${planets.includes(at) ? "planet" : ""}>
    ${[0, ahead].map((place, seat) => place === at && html`<${Piece} seat=${seat}/>`)}</span>`
  const words = `${spaces} spaces, with ${planets.length ? `Planets on ${planets.join(", ")}` : "no Planets"}`
  return html`<div class="strip" role="img" aria-label=${words}>${Array.from({length: spaces}, space)}<b>Central</b></div>`
}

/** How the class spent its stars, on average. */
export function Spending({contest: {skills}, table}) {
  const mean = at => table.reduce((sum, {design}) => sum + design[at], 0) / table.length
  const full = at => table.filter(({design}) => design[at] === skills[at].percents.length - 1).length
  return html`<table class="spending">
    <tr><th scope="col">Skill</th><th scope="col">Average stars</th><th scope="col">Teams with all 4</th></tr>
    ${skills.map(({label}, at) => html`<tr><th scope="row"><${Emblem} skill=${at}/> ${label}</th><td>${mean(at).toFixed(1)}</td><td>${full(at)}</td></tr>`)}
  </table>`
}

/** A row for each design. `own` is the number of the student who is looking. */
export function Table({contest, table, own}) {
  const teams = contest.skills.length > 0
  const moved = ({place, was}) =>
    was &&
    was !== place &&
    html`<small class=${was > place ? "gain" : "loss"}>${was > place ? "▲" : "▼"}${Math.abs(was - place)}</small>`
  const row = one => html`<tr class=${one.number === own ? "own" : ""}>
    <td><span class="place" data-place=${one.place}>${one.place}</span></td>
    <th scope="row">${one.name} ${moved(one)}</th>
    ${teams && html`<td><${Stars} contest=${contest} design=${one.design}/></td>`}
    <td class="chosen ${teams ? "spare" : ""}">${choices(contest, one.design).join(" · ")}</td>
    ${teams && html`<td class="spare">${one.beats}</td>`}
    <td><b>${percent(one.score, teams ? 1 : 2)}</b></td>
  </tr>`
  return html`<table class="league ${teams ? "" : "wordy"}">
    <thead><tr>
      <th scope="col"><span class="unseen">Place</span></th><th scope="col">${teams ? "Team" : "Designer"}</th>
      ${teams && html`<th scope="col"><span class="unseen">Stars</span><${Key} contest=${contest}/></th>`}
      <th scope="col" class="chosen ${teams ? "spare" : ""}">${teams ? "On a wild · on a Planet" : "Design"}</th>
      ${teams && html`<th scope="col" class="spare">Beats</th>`}
      <th scope="col">${teams ? "Wins" : "Hares win"}</th>
    </tr></thead>
    <tbody>${table.map(row)}</tbody>
  </table>`
}

/** Why there is no table to show, if there is none. Until it is ready, `table` is the share solved. */
export function noTable({skills}, table) {
  if (typeof table === "number")
    return html`<section class="card waiting solving" role="status">
      <h2>Playing every game…</h2><progress value=${table} aria-label="Games solved"/><p>${percent(table, 0)} solved</p>
    </section>`
  if (table.length < (skills.length ? 2 : 1))
    return html`<section class="card waiting" role="status">
      <h2>No table yet</h2><p>It needs ${skills.length ? "two designs" : "a design"}. The teacher can press Back to let more in.</p>
    </section>`
}
