// The teams of the form: names, agents and rates; who goes first; adding and removing one.
import {Button, Select} from "cranium/components/inputs"
import {Badge, html, Piece, useRef} from "cranium/components/ui"
import {CHARACTERS, DECKS} from "cranium/game"
import {Row, Slider, Text} from "cranium/lab/boxes"

const NEW_NAMES = ["Comets", "Meteors", "Quasars", "Pulsars"]

function Team({team, seat, set, remove, offer, faulty}) {
  const title = `Team ${seat + 1}`
  const summaries = new Map(offer.agents)
  const agents = [...new Set([...summaries.keys(), team.agent])].map(name => [name, name])
  const rate = box =>
    html`<${Slider} box=${box} label="${title} ${box.label}" text=${team.boxes[box.label]} faulty=${faulty}
      onSet=${text => set({boxes: {...team.boxes, [box.label]: text}})}/>`
  const grid = boxes =>
    html`<div class="rates">
      <span/>${DECKS.map(deck => html`<b class="note">${deck}</b>`)}
      ${CHARACTERS.map(
        ({label}, character) => html`<span title=${label}><${Badge} character=${character}/></span>
          ${DECKS.map((_, deck) => rate(boxes[deck * CHARACTERS.length + character]))}`,
      )}
    </div>`
  const tick = (key, words) =>
    html`<label class="note">
      <input type="checkbox" checked=${team[key]} onInput=${({target}) => set({[key]: target.checked})}/>${words}
    </label>`
  const {rates, own} = offer.boxes
  return html`<div class="team" role="group" aria-label=${title} style="--colour: var(--team-${seat})">
    <div class="line">
      <${Piece} seat=${seat}/>
      <${Text} label="${title} name" text=${team.name} faulty=${faulty} maxlength=${offer.most.name} onSet=${name => set({name})}/>
      <${Select} aria-label="${title} agent" aria-invalid=${faulty === `${title} agent`} options=${agents} chosen=${team.agent} onChoose=${agent => set({agent})}/>
      ${remove && html`<${Button} aria-label="Remove team ${seat + 1}" onClick=${remove}>×<//>`}
    </div>
    <p class="note">${summaries.get(team.agent.split("(")[0])}</p>
    ${!team.drawn && grid(rates)}
    ${tick("drawn", "Draw its rates from the population for each game")}
    ${(team.drawn || team.own) && tick("own", team.drawn ? "Give it a population of its own, by character" : "Learners expect these typical rates of it")}
    ${team.own && [grid(own), own.slice(rates.length).map(box => html`<${Row} label=${box.label}>${rate(box)}<//>`)]}
  </div>`
}

export function Teams({form, edit, offer, faulty}) {
  const {teams} = form
  const card = useRef()

  function add() {
    const taken = teams.map(({name}) => name.trim().toLowerCase())
    const name = NEW_NAMES.find(name => !taken.includes(name.toLowerCase()))
    const typical = at => form.boxes[offer.boxes.population[Math.floor(at / CHARACTERS.length)].label]
    const entry = ({label}, at) => [label, form.boxes[label] ?? typical(at)] // a spread has the shared one's label
    const boxes = Object.fromEntries([...offer.boxes.rates.map(entry), ...offer.boxes.own.map(entry)])
    edit(next => next.teams.push({name, agent: offer.agent, first: false, drawn: false, own: false, boxes}))
    setTimeout(() => card.current.querySelectorAll(".line > [type=text]")[teams.length].focus())
  }

  function remove(seat) {
    edit(next => next.teams.splice(seat, 1))
    card.current.focus()
  }

  const starters = [[-1, "by lot"], ...teams.map(({name}, seat) => [seat, name])]
  const start = first =>
    edit(next => Object.assign(next, {teams: teams.map((team, seat) => ({...team, first: seat === first}))}))
  return html`<section class="card rows" aria-label="Teams" tabindex="-1" ref=${card}>
    ${teams.map(
      (team, seat) =>
        html`<${Team} ...${{team, seat, offer, faulty}} remove=${teams.length > 2 && (() => remove(seat))}
          set=${changes => edit(next => Object.assign(next.teams[seat], changes))}/>`,
    )}
    <div class="line">
      <${Row} label="Goes first">
        <${Select} aria-label="Goes first" options=${starters} chosen=${teams.findIndex(team => team.first)} onChoose=${start}/>
      <//>
      ${teams.length < offer.most.teams && html`<${Button} onClick=${add}>Add a team<//>`}
    </div>
    <p class="note">A rate is the chance of success in 60 seconds: on a card, on each Rally or Finale activity, and alone on a Club card.</p>
  </section>`
}
