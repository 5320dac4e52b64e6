// The projector in a contest: the challenge, the table and the final.
import {choices, colour, Emblem, noTable, Spending, Stars, Table, Track} from "cranium/classroom/contest/design"
import {percent} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Piece, useState} from "cranium/components/ui"
import {Primer} from "cranium/lessons/ui/primer"
import {Trial} from "cranium/lessons/ui/trial"

const [DESIGN, FINAL] = [0, 4]
const TURNS_AT_EASE = 30 // a final is worth watching

export function League({room}) {
  const {brief, me, overview, room: state} = room.parts
  const {contest} = brief
  const [picked, pick] = useState()
  const missing = state.stage > DESIGN && noTable(contest, me.table)
  const given = {contest, table: me.table, ...overview}
  const panes =
    state.stage === DESIGN
      ? {
          "The challenge": html`<${Challenge} brief=${brief}/>`,
          "The game in a minute": html`<${Primer} primer=${brief.primer}/>`,
        }
      : !missing && {
          ...(state.stage === FINAL && {
            "The final": html`<${Final} ...${given} onAnother=${() => room.send("run", {count: 1})}/>`,
          }),
          "The table": html`<${Table} ...${given}/>`,
          ...(overview.grid && {
            "Who beats whom": html`<${Grid} ...${given}/>`,
            Stars: html`<${Spending} ...${given}/>`,
          }),
          Reasons: html`<${Reasons} ...${given}/>`,
        }
  const names = Object.keys(panes)
  const shown = names.includes(picked) ? picked : names[0]
  return html`<div class="column contest">
    <div class="heading">
      <h1>${state.stage === DESIGN ? brief.question : brief.title}</h1>
      <div class="buttons">${names.map(name => html`<${Button} aria-pressed=${name === shown} onClick=${() => pick(name)}>${name}<//>`)}</div>
    </div>
    ${missing || html`<section class="card pane" key=${shown} tabindex="0" aria-label=${shown}>${panes[shown]}</section>`}
  </div>`
}

function Challenge({brief: {givens, contest}}) {
  const {skills, menus} = contest
  const ladder = ({label, percents}, at) => html`<tr style=${colour(at)}>
    <th scope="row"><${Emblem} skill=${at}/> ${label}</th>${percents.map(share => html`<td>${share}%</td>`)}</tr>`
  return html`<div class="challenge">
    <ul>${givens.map(given => html`<li>${given}</li>`)}</ul>
    <div class="column">
      ${skills.length > 0 && html`<table class="spending"><tr><th scope="col">Stars</th>${skills[0].percents.map((_, n) => html`<th scope="col">${n}</th>`)}</tr>${skills.map(ladder)}</table>`}
      ${menus.map(({label, options}) => html`<p><b>${label}</b><br/>${options.join(" · ")}</p>`)}
    </div>
    <${Track} contest=${contest} design=${menus.map(() => 0)}/>
  </div>`
}

function Grid({table, grid, circle}) {
  const cell = (chance, own) =>
    own
      ? html`<td/>`
      : html`<td style="--tone: var(${chance > 0.5 ? "--good" : "--bad"}); --share: ${Math.min(Math.abs(chance - 0.5) * 160, 40)}%">${percent(chance, 0)}</td>`
  const link = ([winner, loser, chance]) =>
    html`<li><b>${table[winner].name}</b> beats <b>${table[loser].name}</b> ${percent(chance)} of the time</li>`
  return html`<div class="whom">
    <table class="versus">
      <caption>The chance that the team on the left beats the team at the top</caption>
      <tr><td/>${grid.map((_, at) => html`<th scope="col">${table[at].name}</th>`)}</tr>
      ${grid.map((row, at) => html`<tr><th scope="row">${table[at].name}</th>${row.map((chance, other) => cell(chance, at === other))}</tr>`)}
    </table>
    <div class="column">
      ${circle.length > 0 && html`<h2>Round in a circle</h2><ul>${circle.map(link)}</ul><p>So which of the three is best?</p>`}
      <p class="remark">Every design that can be made loses to some other design. What would beat <b>${table[0].name}</b>?</p>
    </div>
  </div>`
}

function Reasons({contest, table, reasons}) {
  const one = ({name, place, design}, at) => html`<li>
    <p class="heading"><b>${place}. ${name}</b><${Stars} contest=${contest} design=${design}/></p>
    <p class="note">${choices(contest, design).join(" · ")}</p>
    ${reasons[at].map((text, round) => text && html`<p>${reasons[at].length > 1 && html`<span class="tag">${round ? "Revised" : "At first"}</span> `}${text}</p>`)}
  </li>`
  return html`<ul class="reasons">${table.map(one)}</ul>`
}

function Final({contest, table, final: {names, chance, brief, script}, onAnother}) {
  const [ended, setEnded] = useState() // the number of the game that has been watched
  const [playing, end] = [ended !== script.number, () => setEnded(script.number)]
  const teams = contest.skills.length > 0
  const side = (name, seat) => html`<div class="finalist">
    <h2><${Piece} seat=${seat}/> ${name}</h2>
    ${teams && html`<${Stars} contest=${contest} design=${table[seat].design}/>`}
    <p>Chance of winning: <b>${percent(seat ? 1 - chance : chance, teams ? 1 : 2)}</b></p>
  </div>`
  const winners = table.filter(({place}) => place === 1)
  return html`<div class="final">
    <${Trial} ...${{brief, script, playing}} atEase=${TURNS_AT_EASE} onPress=${onAnother} onEnd=${end}/>
    <div class="column">
      <p class="champion">${teams ? "Top of the table" : "The fairest game"}:
        <b>${winners[0].name}${winners.length > 1 && `, level with ${winners.length - 1} more`}</b></p>
      ${!teams && html`<p>${choices(contest, table[0].design).join(" · ")}</p>`}
      ${names.map(side)}
      <${Button} look="pill main" onClick=${playing ? end : onAnother}>${playing ? "Skip to the end" : "Play it again"}<//>
    </div>
  </div>`
}
