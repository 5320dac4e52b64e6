// Before a solo game: one button to start, and everything else for those who want it.
import {count, sentence} from "cranium/components/dom"
import {Button, Select} from "cranium/components/inputs"
import {html, useDraft} from "cranium/components/ui"
import {
  Box,
  Careful,
  Field,
  HowToPlay,
  LEVELS,
  Options,
  Resume,
  SavedGames,
  Start,
  Switch,
  Upload,
} from "cranium/match/parts"
import {Portrait} from "cranium/match/portraits"
import {Ladder, terms} from "cranium/play/ladder"
import {Profile, Recovery} from "cranium/play/profile"

const MOST_BOTS = 3
const [OWN_SECONDS, BOT_SECONDS] = [30, 10] // for a turn, assumed; a bot's may be a Club race

export function Lobby({room, open, address}) {
  const {bots, boards, history} = room.parts
  const known = history.length > 0 // until then, no match can be called even
  const offer = known ? room.parts.offer : null
  const layers = [room.parts.settings, ...room.pending.map(sent => sent.settings)] // a change shows at once
  const settings = Object.assign({}, ...layers, {options: Object.assign({}, ...layers.map(layer => layer?.options))})
  const {opponents, level} = settings
  const [name, type] = useDraft("team name", settings.name)
  const change = changes => room.send("settings", {settings: changes})
  const rename = async () => (await change({name})).problem || type(undefined)
  const choose = key => {
    // A fourth bot takes the place of the one that was chosen first.
    const chosen = opponents.includes(key) ? opponents.filter(other => other !== key) : [...opponents, key]
    if (chosen.length) change({opponents: chosen.slice(-MOST_BOTS)})
  }
  const seated = opponents.map(key => bots.find(bot => bot.key === key))
  const rivals = new Intl.ListFormat("en-GB").format(seated.map(bot => bot.name))
  const rounds = (seated[0].turns ?? bots.find(bot => bot.key === "copycats").turns) / 2
  const minutes = 5 * Math.ceil((rounds * (OWN_SECONDS + BOT_SECONDS * seated.length)) / 300)
  const levelButton = ([key, label]) =>
    html`<${Button} look="" aria-pressed=${key === level} onClick=${() => change({level: key})}>${label}<//>`
  const board = boards[Number(settings.short)]
  const taken = offer?.level === level && `${opponents}` === offer.rival
  const nameField = html`<${Field} label="Team name">
    <${Box} room=${room} name="name" maxlength="40" value=${name} onInput=${({target}) => type(target.value)} onChange=${rename}/>
  <//>`
  return html`<div class="lobby">
    <section class="hero">
      <div>
        <h1>Ready to play?</h1>
        <p>I draw, hum, mime and quiz; you guess. Race the ${rivals} round the board to Cranium Central.</p>
        <div class="buttons">
          <div class="levels" role="group" aria-label="Level of the cards">${Object.entries(LEVELS).map(levelButton)}</div>
          <span class="length">${minutes > 0 && `About ${minutes} minutes, if your turns take ${OWN_SECONDS} seconds`}</span>
        </div>
        <div class="buttons">
          <${Start} room=${room} setup=${{settings: {name}}}>Play<//>
          <${Resume} ...${{room, open}} words=${game => `Resume at turn ${game.turns + 1}`}/>
          <${Start} room=${room} setup=${{settings: {name}, quick: true}} look="second">Quick game<small>no cards, about a minute</small><//>
        </div>
        <p class="suggestion" hidden=${!known}>
          ${offer && html`<span>${taken ? "This is an even match." : "For an even match:"} ${terms(offer)}.</span>`}
          ${offer && !taken && html`<${Button} onClick=${() => change({level: offer.level, opponents: [offer.rival]})}>Set it up<//>`}
        </p>
        <${HowToPlay}/>
        ${address.profile && html`<${Recovery} room=${room} profile=${address.profile}/>`}
      </div>
      <div class="greeter">
        <div class="likenesses">${seated.map(bot => html`<${Portrait} key=${bot.key} rival=${bot.key}/>`)}</div>
        <p class="bubble"><span class="unseen">${seated.at(-1).name}: </span>${seated.at(-1).greeting}</p>
      </div>
    </section>
    <${Ladder} bots=${bots} chosen=${opponents} known=${known} onChoose=${choose}/>
    <section class="card wide">
      <h2>Options</h2>
      <${Options} switches=${["sound", "pictures", "hints", "odds", "calm"]} options=${settings.options} first=${nameField}
          onChange=${options => change({options})}>
        <${Switch} label="Short board (${boards[1].spaces} spaces)" on=${settings.short} onChange=${short => change({short})}/>
        <${Switch} label="Classic game (fewer choices)" on=${settings.classic} onChange=${classic => change({classic})}/>
      <//>
      <p class="note">With no sound, no card needs hearing. With no picture cards, I describe instead. The rulebook gives no board and no odds: the ${board.spaces} spaces and ${board.planets.length} Planets, the wild spins and the share of Club cards are ours. The classic game has fewer Planets, wilds and Club cards.</p>
    </section>
    <${Decks} room=${room} first=${settings.deck} onChoose=${deck => change({deck})}/>
    <${SavedGames} ...${{room, open}}/>
    <${Profile} room=${room}/>
  </div>`
}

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
