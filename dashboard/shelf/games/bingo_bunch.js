import {h, piece} from "cranium/components/dom"
import {rove} from "cranium/shelf/motion"

const eyes = (x, y, r) => [-x, x].map(cx =>
  `<circle cx="${cx}" cy="${y}" r="${r}" fill="#fff"/><circle cx="${cx}" cy="${y}" r="${r / 2.4}" fill="#1b1240" stroke="none"/>`).join("")

// Each is drawn about 0, 0. Shape tells them apart as well as colour.
const HEADS = [
  `<path d="M-19-19l11 7q8-2 16 0l11-7q3 12 2 20-2 16-21 16t-21-16q-1-8 2-20z" fill="#ff9a3c"/>${eyes(8, -1, 4.5)}<path d="M-5 8q2.5 4 5 0q2.5 4 5 0M-26 5l9 1M26 5l-9 1" fill="none"/>`,
  `<ellipse cy="3" rx="24" ry="14" fill="#4fd37f"/>${eyes(11, -11, 7.5)}<path d="M-13 4q13 12 26 0" fill="none"/>`,
  `<path d="M-21-18q21 8 42 0q-3 8-1 16 1 19-20 19t-20-19q2-8-1-16z" fill="#a97bff"/>${eyes(9, -2, 7.5)}<path d="M-4 6h8l-4 8z" fill="#ffd23f"/>`,
  `<path d="M0-12v-6"/><circle cy="-19" r="3" fill="#ff5f5f"/><rect x="-20" y="-12" width="40" height="29" rx="5" fill="#a9c1d9"/>${eyes(9, -2, 5)}<path d="M-9 10h18M-3 7v6M3 7v6"/>`,
]
const BODIES = [
  `<path d="M-7 10v9M7 10v9" stroke-width="5"/><path d="M-11-18h22l17 15-7 7-7-6v14h-28v-14l-7 6-7-7z" fill="#ff5f5f"/><path d="M-13-7h26M-13 3h26" stroke="#fff" stroke-width="4"/>`,
  `<path d="M-15-18h30q3 17-11 27l15 5-4 6-15-4-15 4-4-6 15-5q-14-10-11-27z" fill="#22c3d6"/><path d="M-10-10q5 6 10 0q5 6 10 0M-5-2q5 6 10 0" fill="none"/>`,
  `<path d="M-8-12q-16-12-25-2 0 9 7 10-2 9 7 9 3 6 11 1zM8-12q16-12 25-2 0 9-7 10 2 9-7 9-3 6-11 1z" fill="#ffb3da"/><path d="M-5 12v8M5 12v8"/><ellipse cy="-2" rx="11" ry="16" fill="#ffd23f"/>`,
  `<path d="M-13-18h26l4 12h9v16h-52v-16h9z" fill="#4d7cff"/><path d="M-14 12h0M14 12h0" stroke-width="17"/><path d="M-14 12h0M14 12h0" stroke="#fff" stroke-width="6"/>`,
]
const STAR = `<path d="M0-22l6.5 14 15.5 2-11.5 10.5 3 15.5L0 12.5-13.5 20l3-15.5L-22-6l15.5-2z" fill="#ffd23f"/>`

function drawing(box, markup) {
  const svg = h("svg.drawing", {viewBox: box, "aria-hidden": true})
  svg.innerHTML = markup
  return svg
}

const creature = ({head, body}) =>
  drawing("-42 -42 84 84", `<g transform="translate(0 18)">${BODIES[body]}</g><g transform="translate(0 -16)">${HEADS[head]}</g>`)

export class Board {
  constructor(table, {scene, names, people}) {
    this.table = table
    this.cards = scene.layouts.map((layout, seat) => layout.map((card, move) =>
      h("button.beast", {type: "button", tabindex: -1, onclick: () => table.moves(seat).includes(move) && table.move(seat, {move})},
        h("span.face", {}, creature(card)), h("span.back", {}, piece(seat)))))
    people.forEach(seat => rove(this.cards[seat], 4))
    this.dice = [h("div.die"), h("div.die")]
    this.count = h("b")
    const sides = this.cards.map((cards, seat) => h(people.length === 1 && people[0] === seat ? "div.side.own" : "div.side",
      {style: `--colour: var(--team-${seat})`, role: "group", "aria-label": `Cards: ${names[seat]}`},
      h("p", {}, piece(seat), names[seat]), h("div.layout", {}, cards)))
    this.element = h(people.length === 1 ? "div.bunch.solo" : "div.bunch", {}, sides[0], h("div.dice", {}, this.dice, this.count), sides[1])
  }

  async show({scene, step}) {
    const {tempo} = this.table
    this.count.textContent = `Roll ${scene.rolls}`
    this.count.hidden = !scene.rolls
    this.dice.forEach((die, index) =>
      die.replaceChildren(scene.dice ? drawing("-36 -36 72 72", [HEADS, BODIES][index][scene.dice[index]] ?? STAR) : "?"))
    if (step?.seat < 0) await Promise.all(this.dice.map(die => tempo.tumble(die)))
    scene.layouts.forEach((layout, seat) => {
      const moves = this.table.moves(seat)
      layout.forEach(({name, flipped, owed, lined}, cell) => {
        const button = this.cards[seat][cell]
        button.ariaLabel = `${name}, row ${(cell >> 2) + 1}, column ${cell % 4 + 1}${flipped ? ", flipped" : owed ? ", matches" : ""}`
        button.ariaDisabled = !moves.includes(cell)
        for (const [state, on] of Object.entries({flipped, owed, lined})) button.classList.toggle(state, on)
      })
      this.cards[seat][0].parentNode.classList.toggle("owing", layout.some(card => card.owed))
      if (step?.seat < 0 && moves.length && this.element.matches(":focus-within")) this.cards[seat][moves[0]].focus({preventScroll: true})
    })
    if (step) await tempo.wait(step.seat >= 0 ? 450 : scene.layouts.flat().some(card => card.owed) ? 250 : 900)
  }
}
