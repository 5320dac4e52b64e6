// Cards, the initiative track and a battle, as pictures of a scene. None of them keeps any state.
import {count} from "cranium/components/dom"
import {html} from "cranium/components/ui"
import {COLOURS, Creature, Gem, Sign} from "cranium/shelf/games/clans/art"

const TRACK = 10 // spaces shown on each side

export const tint = clan => `--clan: ${COLOURS[clan] ?? "#fff"}`

/** An ability's name, and then what it does. */
const Ability = ({text}) => {
  const [name, does] = text.split(":")
  return html`<small class="ability">${name}${does && html`<span>:${does}</span>`}</small>`
}

export const Stats = ({attack, defence, activation}) =>
  html`<span class="stats"><${Sign} of="attack"/>${attack} <${Sign} of="defence"/>${defence}
    ${activation && html`<span> <${Sign} of="activation"/>${activation}</span>`}</span>`

export const Face = ({card}) =>
  html`<b class="cost" title="Summon cost">${card.summon}</b><${Creature} ...${card}/>
    <b class="name">${card.name}</b><${Stats} ...${card}/><${Ability} text=${card.ability}/>
    <span class="style ${card.style}">${card.style}<small>${card.strong}<br/>or ${card.weak}</small></span>`

export const CardText = ({card}) =>
  html`<p><b>${card.name}</b> costs ${card.activation} to activate (move or battle). ${card.ability}</p>
    <p>In battle, <b class="style ${card.style}">${card.style}</b> ${card.strong} against a ${card.beats}, or else ${card.weak}.</p>`

export const Member = ({card}) =>
  html`<${Creature} ...${card}/><span><b class="name">${card.name} </b><${Stats} ...${card}/> <${Ability} text=${card.ability}/></span>`

export const Power = ({crystal, clan, holder}) =>
  html`<div class="member" style=${tint(clan)}><${Gem} ...${crystal}/><span><b>${holder && `${holder}: `}${crystal.name}</b> <small>${crystal.power}</small></span></div>`

export const Forecast = ({lines}) => lines.map(([when, what]) => html`<p><b>${when}: </b>${what}.</p>`)

export const Clan = ({clan, name, about, abilities}) =>
  html`<span class="heroes">${[1, 0, 2].map(art => html`<${Creature} clan=${clan} art=${art}/>`)}</span>
    <b>${name}</b><span>${about}</span><em>${abilities.map(text => text.split(":")[0]).join(" · ")}</em>`

/** `next` is where the selected move would push the token. The near player's side is the left. */
export function Track({token, next, neutral, near, look}) {
  const spaces = Array.from({length: 2 * TRACK + 1}, (_, index) => index - TRACK)
  const side = space => (Math.abs(space) <= neutral ? "neutral" : space < 0 ? "near" : "far")
  const marker = (at, kind) => {
    const space = Math.max(-TRACK, Math.min(TRACK, near ? -at : at))
    return html`<b class=${kind} style="left: ${((space + TRACK + 0.5) / spaces.length) * 100}%">${Math.abs(at)}</b>`
  }
  const where = token ? `${Math.abs(token)} on the ${token > 0 === Boolean(near) ? "near" : "far"} side` : "0"
  return html`<div class="track ${look}" role="img" aria-label="Initiative: ${where}">
    ${spaces.map(space => html`<i class=${side(space)}>${Math.abs(space)}</i>`)}
    ${marker(token, "now")}${next !== token && marker(next, "next")}
  </div>`
}

const outcome = ({effect, damage, lost}) => `${effect}. Dealt ${damage}, and lost ${count(lost, "unit")}.`

/** The two cards, turned over, above the squads that fought. */
export function Reveal({battle: {verdict, sides}, names, near, onClick}) {
  const side = seat => {
    const {card, effect, damage, squad, lost} = sides[seat]
    return html`<span class="fighter" style=${tint(squad[0].clan)}>
      <b class="who">${names[seat]}</b>
      ${card ? html`<span class="unit"><${Face} card=${card}/></span>` : html`<span class="unit back"/>`}
      <b>${effect}</b><span>deals <b>${damage}</b></span>
      <span class="ranks">${squad.map((unit, place) => html`<i class=${place < lost ? "fallen" : ""}><${Creature} ...${unit}/></i>`)}</span>
    </span>`
  }
  return html`<button type="button" class="reveal" onClick=${onClick}><strong>${verdict}</strong>${side(near)}${side(1 - near)}
    <small class="onward">Tap to go on</small></button>`
}

export const Recap = ({battle: {sides}, names}) =>
  sides.map(
    (side, seat) =>
      html`<p><b>${names[seat]}: </b>${side.card && html`<b class="style ${side.card.style}">${side.card.style}</b>`} ${outcome(side)}</p>`,
  )
