// What lies beside the game for those who look: the log, the odds, the bots' minds and the menu.
import {percent} from "cranium/components/dom"
import {Odds} from "cranium/components/graph"
import {Button} from "cranium/components/inputs"
import {Turns} from "cranium/components/turn"
import {html, useEffect, useRef, useState} from "cranium/components/ui"
import {HowToPlay, Options, RatesTable, Strengths} from "cranium/match/parts"
import {Portrait} from "cranium/match/portraits"

/** `switches` are the options that this page has, and `log` names its CSV file.
 * Nothing here spoils a turn that is still being shown. */
export function Panels({game, switches, log, opens}) {
  const [opened, open] = useState("Log")
  useEffect(() => void (opens && open(opens)), [opens])
  const pages = {
    Log: html`<${Turns} turns=${game.turns} played=${game.pace.played}/>`,
    Odds: html`<${Chances} ...${game}/>`,
    ...(game.bots.some(Boolean) && {Bots: html`<${Minds} ...${game}/>`}),
    Menu: html`<${Menu} ...${game} switches=${switches} log=${log}/>`,
  }
  const tab = name =>
    html`<${Button} look="tab" aria-pressed=${name === opened} onClick=${() => open(name)}>${name}<//>`
  return html`<section class="card panels">
    <div class="tabs">${Object.keys(pages).map(tab)}</div>
    <div class="page" tabindex="0" role="group" aria-label=${opened}>${pages[opened]}</div>
  </section>`
}

function Menu({room, act, leave, stage, options, rules, switches, log}) {
  const pauseAndLeave = async () => {
    if (stage === "card") await room.send("pause")
    leave()
  }
  return html`<div class="buttons">
      <${Button} onClick=${pauseAndLeave}>Save and leave<//>
      <${Button} onClick=${act("export", {form: "json"})}>Export the game<//>
      <${Button} onClick=${act("export", {form: "csv"})}>${log}<//>
    </div>
    <${HowToPlay} rules=${rules}/>
    <${Options} switches=${switches} options=${Object.assign({...options}, ...room.pending.map(sent => sent.options))}
      onChange=${changes => room.send("set", {options: changes})}/>
    <p class="note">Every turn is saved. Whoever has this page’s link can open this game.</p>`
}

function Chances({names, bots, turns, options, odds, graph, pace, act}) {
  const [listed, list] = useState(false)
  if (!options.odds && !odds) {
    return html`<div class="invitation">
      <p>See each team’s chance of winning, turn by turn.</p>
      <${Button} onClick=${act("set", {options: {odds: true}})}>Show live odds<//>
    </div>`
  }
  const people = bots.filter(level => !level).length > 1 ? "People" : "You"
  const agents = bots.map(level => (level ? "Bot" : people))
  const rows = graph.slice(0, pace.played + 1)
  const [chances, lows, highs] = [0, 1, 2].map(part => rows.map(row => row.chances.map(team => team[part])))
  const drawn = odds
    ? {chances, note: odds.note, ...(odds.exact ? {label: odds.label} : {label: "Estimate", lows, highs})}
    : {}
  return html`<${Odds} script=${{names, turns, agents}} odds=${drawn} played=${Math.max(rows.length - 1, 0)}/>
    <details class="fold" onToggle=${({target}) => list(target.open)}>
      <summary>As a table</summary>
      <table class="figures">
        <thead><tr>${["Turn", ...names].map(name => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>
          ${listed && chances.map((row, turn) => html`<tr><th scope="row">${turn}</th>${row.map(chance => html`<td>${percent(chance)}</td>`)}</tr>`)}
        </tbody>
      </table>
    </details>`
}

function Minds({names, cast, rates, beliefs, stage}) {
  const shown = useRef()
  if (stage !== "watch" || !shown.current) shown.current = beliefs
  const believed = (bot, seat) =>
    !cast[seat] &&
    shown.current?.[bot] &&
    html`<${RatesTable} caption="What ${names[bot]} believe of ${names[seat]}" rates=${shown.current[bot][seat]}/>`
  const mind = (bot, seat) =>
    bot &&
    html`<div class="rival">
        <${Portrait} rival=${bot.key}/>
        <span class="about"><b>${names[seat]}</b><span class="note">Their main cards</span></span>
        <${Strengths} rates=${rates[seat][0]}/>
      </div>
      ${names.map((_, other) => believed(seat, other))}`
  return html`<div class="minds">
    ${cast.map(mind)}
    <p class="note">With 95% intervals. Our bots know their own rates and each other’s, and learn people’s by watching.</p>
  </div>`
}
