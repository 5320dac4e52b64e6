import {h, piece} from "cranium/components/dom"
import {BODIES, HEADS, STAR, creature} from "cranium/components/pieces"
import {rove} from "cranium/shelf/motion"

function drawing(box, markup) {
  const svg = h("svg.drawing", {viewBox: box, "aria-hidden": true})
  svg.innerHTML = markup
  return svg
}

export class Board {
  constructor(table, {scene, names, people}) {
    this.table = table
    this.cards = scene.layouts.map((layout, seat) => layout.map((card, move) =>
      h("button.beast", {type: "button", tabindex: -1, onclick: () => table.moves(seat).includes(move) && table.move(seat, {move})},
        h("span.face", {}, drawing("-42 -42 84 84", creature(card))), h("span.back", {}, piece(seat)))))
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
