// Small pieces that the lobbies and the game share.
import {count, percent} from "cranium/components/dom"
import {Button, encoded, FilePicker, Fold, Select} from "cranium/components/inputs"
import {Track} from "cranium/components/track"
import {Badge, html, Piece, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {CHARACTERS, DECKS} from "cranium/game"

const MAX_UPLOAD = 2_000_000
const SWITCHES = {
  sound: "Sound",
  pictures: "Picture cards",
  calm: "Reduce motion",
  hints: "Coach’s hints",
  odds: "Live odds",
}
const LIMITS = [
  [60, "60 seconds"],
  [90, "90 seconds"],
  [120, "2 minutes"],
  [180, "3 minutes"],
  [null, "No limit"],
]
export const LEVELS = {kids: "Kids", normal: "Normal", expert: "Expert"}
export const RULEBOOK = {stop_at_planets: true, club_extra_turn: true, finale_needs: 2, finale_bonus_turn: true}

/** What it takes to collect a Finale card, in words. */
export const needed = rules => ["One", "Two", "All three"][rules.finale_needs - 1]
export const bonus = rules =>
  rules.finale_bonus_turn ? `, and ${rules.finale_needs < 3 ? "three " : ""}earns another go` : ""

const explained = rules => ({
  "The aim":
    "Reach Cranium Central, in the middle of the board, and be first to collect a card from all four characters there.",
  "Main card":
    "Spin for a character and some red lights. Get its card in time, and move a space for each light. On a wild, you pick the character.",
  "Club card": `Some main cards are a race for every team. The first to answer moves, and ${rules.club_extra_turn ? "the team that spun goes again" : "play passes on from the team that spun"}.`,
  "Turbo Rally": `${rules.stop_at_planets ? "Every move stops at a Planet. From there" : "A move flies past a Planet. If you land on one,"} you get three activities on one clock, and a space for each one right.`,
  Finale: `In Cranium Central, pick a character. ${needed(rules)} right${rules.finale_needs < 3 ? " out of three" : ""} collects its card${bonus(rules)}.`,
  Rates: "A rate is how often a team gets one kind of card right.",
})

export const day = seconds =>
  new Date(1000 * seconds).toLocaleString("en-GB", {day: "numeric", month: "short", hour: "2-digit", minute: "2-digit"})

export const Field = ({label, children}) => html`<label class="field"><span>${label}</span>${children}</label>`

/** A box to type in. If the room has refused what is in it, it is marked and takes the focus. */
export function Box({room, name, ...rest}) {
  const input = useRef()
  const refused = room.box === name
  useLayoutEffect(() => {
    if (!refused) return
    input.current.closest("details")?.setAttribute("open", "")
    input.current.focus()
  }, [refused])
  return html`<input ref=${input} name=${name} aria-invalid=${refused} ...${rest}/>`
}

export const Upload = ({room, action, limit = MAX_UPLOAD, ...rest}) =>
  html`<${FilePicker} ...${rest} onFile=${async file => room.send(action, {name: file.name, content: await encoded(file, limit)})}/>`

/** The rules in a minute, which explain every term that these pages use. */
export const HowToPlay = ({rules = RULEBOOK}) =>
  html`<${Fold} summary="How to play">
    <dl class="rules">${Object.entries(explained(rules)).map(([term, rule]) => html`<div><dt>${term}</dt><dd>${rule}</dd></div>`)}</dl>
  <//>`

export const Switch = ({label, on, onChange}) =>
  html`<label class="switch">
    <span>${label}</span>
    <input type="checkbox" role="switch" checked=${on} onChange=${({target}) => onChange(target.checked)}/>
  </label>`

/** Controls for the time limit and the named `switches`. `onChange` is given only what changed. */
export const Options = ({switches, options, onChange, first, children}) =>
  html`<div class="options">
    ${first}
    <${Field} label="Time for a card">
      <${Select} options=${LIMITS} chosen=${options.seconds} onChoose=${seconds => onChange({seconds})}/>
    <//>
    ${switches.map(key => html`<${Switch} label=${SWITCHES[key]} on=${options[key]} onChange=${on => onChange({[key]: on})}/>`)}
    ${children}
  </div>`

/** A button for what cannot be undone: it asks once more. */
export function Careful({label, about, onClick}) {
  const [asking, ask] = useState(false)
  const pressed = () => {
    if (asking) onClick()
    ask(!asking)
  }
  return html`<${Button} aria-label=${asking ? "Sure?" : `${label} ${about}`} onClick=${pressed} onBlur=${() => ask(false)}>
    ${asking ? "Sure?" : label}
  <//>`
}

/** A bar for each character's rate. */
export function Strengths({rates}) {
  const words = rates.map((rate, index) => `${CHARACTERS[index].label} ${percent(rate, 0)}`).join(", ")
  const bar = (rate, index) =>
    html`<span style="--colour: var(--character-${index}); --rate: ${rate}">
      <${Badge} character=${index}/><span class="meter"/><small>${percent(rate, 0)}</small>
    </span>`
  return html`<span class="strengths" role="img" aria-label=${words} title=${words}>${rates.map(bar)}</span>`
}

/** `rates[deck][character]` is an estimate and its interval. */
export function RatesTable({caption, rates}) {
  const cell = ([value, low, high]) =>
    html`<td>
      <b>${percent(value, 0)}</b> <small>${Math.round(100 * low)}–${Math.round(100 * high)}</small>
      <${Track} rate=${[value, low, high]}/>
    </td>`
  const row = ({label}, character) =>
    html`<tr style="--colour: var(--character-${character})">
      <th scope="row" title=${label}><${Badge} character=${character}/><span>${label}</span></th>
      ${rates.map(deck => cell(deck[character]))}
    </tr>`
  return html`<table class="rates">
    <caption>${caption}</caption>
    <thead><tr><td/>${DECKS.map(deck => html`<th scope="col">${deck}</th>`)}</tr></thead>
    <tbody>${CHARACTERS.map(row)}</tbody>
  </table>`
}

/** The big button that starts a game. Pressed again during a cut, it starts no second one. */
export function Start({room, setup, look = "", children}) {
  const starting = room.pending.some(sent => sent.do === "new")
  return html`<${Button} look="hero-button ${look}" aria-disabled=${starting} onClick=${() => starting || room.send("new", setup)}>${children}<//>`
}

/** The button for the game last played, if that is not over. */
export function Resume({room, open, words}) {
  const [[key, game] = []] = room.parts.games
  return (
    game?.winner === null && html`<${Button} look="hero-button second" onClick=${() => open(key)}>${words(game)}<//>`
  )
}

/** The visitor's stored games, and a way to bring one in. */
export function SavedGames({room, open, look = ""}) {
  const {games, saved, finished} = room.parts
  const row = ([key, {names, turns, winner, time}]) =>
    html`<li key=${key}>
      <${Piece} seat=${winner ?? 0}/>
      <span class="about">
        <b>${names.join(" v ")}</b>
        <span class="note">${day(time)} · ${winner === null ? `turn ${turns + 1}` : `${names[winner]} won`}</span>
      </span>
      <${Button} onClick=${() => open(key)}>${winner === null ? "Resume" : "Open"}<//>
      <${Careful} label="Delete" about=${names.join(" v ")} onClick=${() => room.send("delete", {game: key})}/>
    </li>`
  const more = html`<li>
    <span class="about note">The latest ${games.length} of ${count(saved, "game")}</span>
    <${Button} onClick=${() => room.send("list more")}>Show more<//>
  </li>`
  return html`<section class="card saved ${look}">
    <div class="heading">
      <h2>Your games</h2>
      <div class="buttons">
        ${finished > 1 && html`<${Careful} label="Delete finished" about="games" onClick=${() => room.send("delete finished")}/>`}
        <${Upload} room=${room} action="import" accept=".json">Import a game<//>
      </div>
    </div>
    ${
      saved
        ? html`<ul class="rows">${games.map(row)}${games.length < saved && more}</ul>`
        : html`<p class="note">Every turn is saved, and your games will be listed here.</p>`
    }
  </section>`
}
