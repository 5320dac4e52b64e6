// Before a solo game: one button to start, and everything else for those who want it.
import {count, percent, sentence} from "cranium/components/dom"
import {Button, Select} from "cranium/components/inputs"
import {Badge, html, useDraft} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {
  Box,
  Careful,
  Field,
  HowToPlay,
  Options,
  Resume,
  SavedGames,
  Start,
  Strengths,
  Switch,
  Upload,
} from "cranium/match/parts"
import {Profile, Recovery} from "cranium/play/profile"

const MOST_BOTS = 3

export function Lobby({room, open, address}) {
  const {bots, spaces} = room.parts
  const layers = [room.parts.settings, ...room.pending.map(sent => sent.settings)] // a change shows at once
  const settings = Object.assign({}, ...layers, {options: Object.assign({}, ...layers.map(layer => layer?.options))})
  const {opponents} = settings
  const [name, type] = useDraft("team name", settings.name)
  const change = changes => room.send("settings", {settings: changes})
  const rename = async () => (await change({name})).problem || type(undefined)
  const choose = key => {
    // A fourth bot takes the place of the one that was chosen first.
    const chosen = opponents.includes(key) ? opponents.filter(other => other !== key) : [...opponents, key]
    if (chosen.length) change({opponents: chosen.slice(-MOST_BOTS)})
  }
  const rivals = new Intl.ListFormat("en-GB").format(opponents.map(key => bots.find(bot => bot.key === key).name))
  const nameField = html`<${Field} label="Team name">
    <${Box} room=${room} name="name" maxlength="40" value=${name} onInput=${({target}) => type(target.value)} onChange=${rename}/>
  <//>`
  return html`<div class="lobby">
    <section class="hero">
      <div>
        <h1>Ready to play?</h1>
        <p>I draw, hum, mime and quiz; you guess. Race the ${rivals} round the board to Cranium Central.</p>
        <div class="buttons">
          <${Start} room=${room} setup=${{settings: {name}}}>Play<//>
          <${Resume} ...${{room, open}} words=${game => `Resume at turn ${game.turns + 1}`}/>
          <${Start} room=${room} setup=${{settings: {name}, quick: true}} look="second">Quick game<small>no cards, only choices</small><//>
        </div>
        <${HowToPlay}/>
        ${address.profile && html`<${Recovery} room=${room} profile=${address.profile}/>`}
      </div>
      <div class="cast" aria-hidden="true">${CHARACTERS.map((_, index) => html`<${Badge} character=${index}/>`)}</div>
    </section>
    <section class="card wide">
      <h2>Choose one to three opponents</h2>
      <div class="bots">
        ${bots.map(bot => html`<${Bot} bot=${bot} chosen=${opponents.includes(bot.key)} onClick=${() => choose(bot.key)}/>`)}
      </div>
      <p class="note">Bars show how often each bot gets a character’s main card right. Your chance is against that bot alone, at your profile’s rates, if each side always picks its best character.</p>
    </section>
    <section class="card wide">
      <h2>Options</h2>
      <${Options} switches=${["sound", "pictures", "hints", "odds", "calm"]} options=${settings.options} first=${nameField}
          onChange=${options => change({options})}>
        <${Switch} label="Short board (${spaces[1]} spaces)" on=${settings.short} onChange=${short => change({short})}/>
      <//>
      <p class="note">With no sound, no card needs hearing. With no picture cards, I describe instead. The rulebook gives no board and no odds: the ${spaces[0]} spaces, the wild spins and the share of Club cards are assumed.</p>
    </section>
    <${Decks} room=${room} first=${settings.deck} onChoose=${deck => change({deck})}/>
    <${SavedGames} ...${{room, open}}/>
    <${Profile} room=${room}/>
  </div>`
}

const Bot = ({bot: {name, level, about, rates, chance}, chosen, onClick}) =>
  html`<${Button} look="bot" aria-pressed=${chosen} onClick=${onClick}>
    <span class="heading"><b>${name}</b><span class="tag">${level}</span></span>
    <span class="note">${about}</span>
    <${Strengths} rates=${rates.main}/>
    <span class="heading chance">
      <span>You win <b>${chance === null ? "…" : chance > 0.99 ? ">99%" : chance < 0.01 ? "<1%" : percent(chance, 0)}</b></span>
      <span class="tick" aria-hidden="true">${chosen ? "✓" : "+"}</span>
    </span>
  <//>`

function Decks({room, first, onChoose}) {
  const {decks, troubles} = room.parts
  const row = ({name, cards, own}) =>
    html`<li key=${name}>
      <span class="about"><b>${name}</b><span class="note">${count(cards, "card")}${!own && " · for everyone on this server"}</span></span>
      ${own && html`<${Careful} label="Remove" about=${name} onClick=${() => room.send("remove deck", {name})}/>`}
    </li>`
  const names = [["", "No deck"], ...decks.map(({name}) => [name, name])]
  return html`<section class="card">
    <div class="heading">
      <h2>Your own cards</h2>
      <div class="buttons">
        <${Button} onClick=${() => room.send("export", {form: "template"})}>Get a template<//>
        <${Upload} room=${room} action="add deck" accept=".csv,.tsv,.txt,.xlsx,.xls,.ods">Add a deck<//>
      </div>
    </div>
    ${
      decks.length
        ? html`<ul class="rows decks">${decks.map(row)}</ul>
            <${Field} label="Deal first from"><${Select} options=${names} chosen=${first} onChoose=${onChoose}/><//>`
        : html`<p class="note">Add cards for your class or family from a spreadsheet, one card a row. Only you are dealt them.</p>`
    }
    ${troubles.map(trouble => html`<p class="problem trouble">${sentence(trouble)}</p>`)}
  </section>`
}
