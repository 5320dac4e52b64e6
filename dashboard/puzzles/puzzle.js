// One puzzle: the board, the rates and the options, and then the bot's choice and its reason.
import {Board} from "cranium/components/board"
import {count, percent} from "cranium/components/dom"
import {Button, Fold} from "cranium/components/inputs"
import {Badge, html, useEffect, useLayoutEffect, useRef, useWidget, Widget} from "cranium/components/ui"
import {CHARACTERS, DECKS} from "cranium/game"
import {Portrait, piece} from "cranium/match/portraits"

const HOP_MS = 240

/** `onward` names the button that follows the verdict, and `beside` goes next to it. */
export function Puzzle({room, onward, beside}) {
  const {puzzle, verdict} = room.parts
  const [heading, answer, ending] = [useRef(), useRef(), useRef()]
  const sent = room.pending.find(message => message.do === "choose")?.option
  const choose = option => sent === undefined && room.send("choose", {option})
  useLayoutEffect(() => {
    const element = verdict ? ending.current : heading.current
    element.focus({preventScroll: true})
    for (const wanted of [answer.current, element]) wanted.scrollIntoView({block: "nearest"})
  }, [room.parts.step])
  const onKeyDown = ({key, target, repeat, ctrlKey, metaKey, altKey}) => {
    if (repeat || ctrlKey || metaKey || altKey) return
    if (!verdict && puzzle.options[key - 1]) choose(puzzle.options[key - 1].option)
    if (key === "Enter" && target === ending.current) room.send("next")
  }
  const button = ({option, label, character, detail}) => {
    const look = !verdict ? "" : option === verdict.best ? "best" : option === verdict.chosen ? "mistake" : "idle"
    return html`<${Button} look="choice ${look}" style=${detail ? "" : `--colour: var(--character-${character})`}
        disabled=${Boolean(verdict)} aria-pressed=${option === (verdict?.chosen ?? sent)} onClick=${() => choose(option)}>
      ${!detail && html`<${Badge} character=${character}/>`}
      <span>${label}<small>${verdict ? outcome(option, verdict) : detail}</small></span>
    <//>`
  }
  return html`<div class="puzzle" onKeyDown=${onKeyDown}>
    <div class="question" ref=${heading} tabindex="-1">
      <div class="heading"><h1>${puzzle.title}</h1><${Lights} lit=${puzzle.lights}/></div>
      <p>${puzzle.story}</p>
    </div>
    <${Position} ...${{puzzle, verdict}}/>
    <${Rates} ...${puzzle}/>
    <div class="answer" ref=${answer}>
      <div class="picks">${puzzle.options.map(button)}</div>
      ${
        verdict &&
        html`<div class="verdict" ref=${ending} tabindex="-1">
          <${Verdict} ...${{puzzle, verdict}}/>
          <div class="heading">${beside}<${Button} look="main" onClick=${() => room.send("next")}>${onward}<//></div>
        </div>`
      }
    </div>
    <${Rules} ...${puzzle}/>
  </div>`
}

const outcome = (option, {chances, chosen, best}) =>
  `${option === best ? "✓ " : option === chosen ? "✕ " : ""}Wins ${percent(chances[option])}`

const Lights = ({lit}) =>
  lit > 0 &&
  html`<span class="red-lights" role="img" aria-label=${count(lit, "red light")}>
    ${[1, 2, 3].map(light => html`<i class=${light <= lit ? "lit" : ""}/>`)}
  </span>`

function Position({puzzle, verdict}) {
  const {svg, places, rival, options, where, names, planets, spaces} = puzzle
  const board = useWidget(() => new Board())
  const after = options.find(({option}) => option === verdict?.chosen)?.places
  useLayoutEffect(() => {
    board.draw(svg, places)
    board.dress(1, piece(rival, 1))
    board.highlight(0)
  }, [puzzle])
  useEffect(() => void board.move(after ?? places, HOP_MS), [after])
  return html`<div class="position">
    <${Widget} of=${board}/>
    <p class="unseen">
      Your place: ${where[0]}. The ${names[1]}’ place: ${where[1]}.
      The Planets are on spaces ${planets.join(", ")}, and Cranium Central follows space ${spaces - 1}.
    </p>
  </div>`
}

function Rates({rates, shares, names}) {
  const cell = (rate, character) =>
    html`<td style="--colour: var(--character-${character}); --rate: ${rate}"><span>${percent(rate, 0)}</span></td>`
  const team = (decks, seat) =>
    html`<tbody class=${seat ? "theirs" : "yours"}>
      ${decks.map(
        (row, deck) => html`<tr>
          ${deck === 0 && html`<th scope="rowgroup" rowspan="3">${names[seat]}</th>`}
          <th scope="row">${DECKS[deck]}</th>${row.map(cell)}
        </tr>`,
      )}
    </tbody>`
  const column = ({label}, character) =>
    html`<th scope="col" title=${label}><${Badge} character=${character}/><span class="unseen">${label}</span></th>`
  return html`<table class="chances">
    <thead><tr><th colspan="2" scope="col">Chance of success</th>${CHARACTERS.map(column)}</tr></thead>
    ${rates.map(team)}
    <tbody><tr><th colspan="2" scope="row">Club cards in the deck</th>${shares.map(cell)}</tr></tbody>
  </table>`
}

function Verdict({puzzle: {rival, options}, verdict: {chosen, best, cost, why}}) {
  const solved = chosen === best
  const {label} = options.find(({option}) => option === best)
  return html`<div class="banter">
    <${Portrait} rival=${rival} mood=${solved ? "sad" : "happy"}/>
    <div class="bubble">
      <h2 class=${solved ? "up" : "down"}>${solved ? "Best choice!" : `That costs ${(100 * cost).toFixed(1)} points.`}</h2>
      <p><b>${solved ? `In your place we chose ${label} too.` : `In your place we chose ${label}.`}</b> ${why}</p>
    </div>
  </div>`
}

const Rules = ({wild}) =>
  html`<${Fold} summary="New to Cranium? How to work it out">
    <dl class="rules">
      <div><dt>The aim</dt><dd>Reach Cranium Central, and be first to collect a card from each of the four characters there, in the Finale. The table has a column for each character. Pick the option that wins most often, if both teams play perfectly from then on. A point is 1% of games.</dd></div>
      <div><dt>Card</dt><dd>On an ordinary space, get the card to move a space for each red light: 1, 2 or 3, evenly. On a wild, ${percent(wild, 0)} of spins, you pick the character.</dd></div>
      <div><dt>Rally</dt><dd>Every move stops at a Planet. A turn there is a Rally: three activities, and a space for each one right. The Finale uses the Rally rates too.</dd></div>
      <div><dt>Club</dt><dd>A Club card is a race, which the higher Club rate wins more often. The winner moves, or may stay on a Planet. Whoever drew it then goes again, win or lose.</dd></div>
    </dl>
  <//>`
