// Before a table game: who sits where, and with which cards.
import {Button, Fold, Select} from "cranium/components/inputs"
import {html, Piece, useDraft} from "cranium/components/ui"
import {
  Box,
  Field,
  HowToPlay,
  LEVELS,
  Options,
  Resume,
  RULEBOOK,
  SavedGames,
  Start,
  Strengths,
  Switch,
} from "cranium/match/parts"

const NAMES = ["Owls", "Foxes", "Otters", "Pandas"]
const FIGURES = {
  spaces: "Spaces, with START",
  planets: "Planets on (START is 0)",
  lights: "Red lights",
  wild: "Wild spins (%)",
}
const SWITCHES = {
  stop_at_planets: "Moves stop at Planets",
  club_extra_turn: "A Club card earns another turn",
  finale_bonus_turn: "A perfect Finale earns another turn",
}
const NEEDS = [1, 2, 3].map(right => [right, `${right} right`])
const BOARDS = {Full: {spaces: "40", planets: "10, 20, 30"}, Short: {spaces: "16", planets: "8"}}
const PITCHES = {
  box: [
    "Got the box? This is its timer.",
    "It spins, counts down and keeps the board. You draw your own cards, and tap how each one went.",
  ],
  ours: [
    "No box? Play with our cards.",
    "Draw, sculpt, hum and mime for each other. Pass one device round, or put this on a big screen and join by phone.",
  ],
}

/** `?cards=ours` in the address opens it on our cards. */
export function Lobby({room, open, address}) {
  const {bots, form: last} = room.parts
  const [form, setForm] = useDraft("form", address.cards ? {...last, level: last.level ?? "normal"} : last)
  const {teams, options, level, rules = last.rules} = form
  const change = changes => setForm({...form, ...changes})
  const rule = key => value => change({rules: {...rules, [key]: value}})
  const changed = Object.keys(rules).filter(key => rules[key] !== RULEBOOK[key]).length
  const botOf = team => bots.find(({key}) => key === team.bot)
  const spareName = NAMES.find(name => teams.every(team => team.name !== name))
  const kinds = [[null, "People"], ...bots.map(({key, name, level}) => [key, `${name} (${level.toLowerCase()} bot)`])]

  const seat = (team, index) => {
    const edit = changes => change({teams: teams.map(other => (other === team ? {...team, ...changes} : other))})
    const name = botOf(team)?.name === team.name ? spareName : team.name
    return html`<li>
      <${Piece} seat=${index}/>
      ${
        team.bot
          ? html`<${Strengths} rates=${botOf(team).rates.main}/>`
          : html`<${Box} room=${room} name="team ${index}" value=${team.name} maxlength="40" aria-label="Name of team ${index + 1}"
              onInput=${({target}) => edit({name: target.value})}/>`
      }
      <${Select} options=${kinds} chosen=${team.bot} onChoose=${bot => edit({bot, name})} aria-label="Who plays team ${index + 1}"/>
      <${Button} aria-label="Remove team ${index + 1}" disabled=${teams.length === 2}
        onClick=${() => change({teams: teams.filter(other => other !== team)})}>✕<//>
    </li>`
  }
  const figure = ([name, label]) =>
    html`<${Field} label=${label}>
      <${Box} room=${room} name=${name} value=${form[name]} inputmode=${name === "planets" ? "text" : "decimal"}
        onInput=${({target}) => change({[name]: target.value})}/>
    <//>`
  const starters = [[-1, "Draw lots"], ...teams.map((team, index) => [index, (botOf(team) ?? team).name])]
  const add = () => change({teams: [...teams, {name: spareName, bot: null}]})
  const [title, pitch] = PITCHES[level ? "ours" : "box"]
  const cards = (label, on, level) =>
    html`<${Button} aria-pressed=${on} onClick=${() => on || change({level})}>${on && html`<span aria-hidden="true">✓</span>`}${label}<//>`
  const board = Object.keys(BOARDS).find(name => ["spaces", "planets"].every(key => BOARDS[name][key] === form[key]))
  const ours = html`<${Field} label="Card level">
      <${Select} options=${Object.entries(LEVELS)} chosen=${level} onChoose=${level => change({level})}/>
    <//>
    <${Field} label="Board">
      <${Select} options=${(board ? [] : [[null, "Your own"]]).concat(Object.keys(BOARDS).map(name => [name, name]))}
        chosen=${board ?? null} onChoose=${name => change(BOARDS[name])}/>
    <//>`
  return html`<div class="lobby">
    <section class="hero">
      <div>
        <h1>${title}</h1>
        <p>${pitch}</p>
        <div class="which" role="group" aria-label="Cards">
          ${cards("Use your box", !level, null)}${cards("Use our cards", Boolean(level), "normal")}
        </div>
        <div class="buttons">
          <${Start} room=${room} setup=${{form}}>Start the game<//>
          <${Resume} ...${{room, open}} words=${game => `Resume ${game.names.join(" v ")}`}/>
        </div>
        <${HowToPlay} rules=${rules}/>
      </div>
      <div class="cast" aria-hidden="true">${NAMES.map((_, index) => html`<${Piece} seat=${index}/>`)}</div>
    </section>
    <section class="card">
      <div class="heading">
        <h2>Teams, in the order of play</h2>
        ${teams.length < NAMES.length && html`<${Button} onClick=${add}>Add a team<//>`}
      </div>
      <ol class="seats">${teams.map(seat)}</ol>
      <${Field} label="Who goes first">
        <${Select} options=${starters} chosen=${teams.findIndex(team => team.first)}
          onChoose=${first => change({teams: teams.map((team, index) => ({...team, first: index === first}))})}/>
      <//>
    </section>
    <section class="card">
      <h2>Options</h2>
      <${Options} first=${level && ours} switches=${["sound", "odds", "calm"]} options=${options} onChange=${changes => change({options: {...options, ...changes}})}/>
      <${Fold} summary="Match your own board and timer">
        <p class="note">The rulebook gives no board and no odds, so these figures are assumed. Put in your box’s own.</p>
        <div class="options">${Object.entries(FIGURES).map(figure)}</div>
      <//>
      <${Fold} summary="House rules${changed ? ` (${changed} in force)` : ""}">
        <p class="note">By the rulebook, every switch is on and a Finale card takes two right.</p>
        <div class="options">
          ${Object.entries(SWITCHES).map(([key, label]) => html`<${Switch} label=${label} on=${rules[key]} onChange=${rule(key)}/>`)}
          <${Field} label="A Finale card takes">
            <${Select} options=${NEEDS} chosen=${rules.finale_needs} onChoose=${rule("finale_needs")}/>
          <//>
        </div>
      <//>
    </section>
    <${SavedGames} ...${{room, open}} look="wide"/>
  </div>`
}
