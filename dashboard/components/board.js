// Brings the engine's picture of the board to life.
import {h, reducedMotion} from "cranium/components/dom"

export class Board {
  element = h("div.board")
  #moves = 0

  /** Take a new picture, which is our own markup with the team names escaped. */
  draw(svg, places) {
    this.element.innerHTML = svg
    const all = name => [...this.element.querySelectorAll(`[data-${name}]`)]
    this.spots = all("space").map(({dataset}) => [Number(dataset.x), Number(dataset.y)])
    this.central = this.spots.length - 1
    this.pieces = all("piece")
    this.racks = all("rack")
    this.place(places)
  }

  /** Set the pieces and cards down at once, ending any move. */
  place(places) {
    this.#moves++
    this.places = places
    const spaces = places.map(place => this.#space(place))
    places.forEach((place, seat) => {
      const piece = this.pieces[seat]
      piece.getAnimations().forEach(hop => hop.cancel())
      piece.setAttribute("transform", `translate(${this.spots[spaces[seat]]})`)
      piece.dataset.place = place
      this.#stepAside(piece, spaces.filter(space => space === spaces[seat]).length > 1)
      const held = Math.max(place - this.central, 0)
      for (const card of this.racks[seat].querySelectorAll("[data-card]")) {
        card.dataset.held = Boolean(held >> card.dataset.card & 1)
      }
    })
  }

  /** Hop forward space by space, `ms` for each hop. A move back is not animated. */
  async move(places, ms) {
    this.place(this.places)
    const move = this.#moves
    const from = this.places
    this.places = places
    if (ms && !reducedMotion()) {
      await Promise.all(places.map((place, seat) => this.#hop(seat, from[seat], place, ms)))
    }
    if (move === this.#moves) this.place(places)
  }

  /** Give a team another piece, which is our own markup. */
  dress(seat, markup) {
    this.pieces[seat].querySelector("[data-aside]").innerHTML = markup
    this.racks[seat].querySelector("g").innerHTML = markup
  }

  /** Mark whose turn it is, or nobody's with null. */
  highlight(seat) {
    this.racks.forEach((rack, other) => rack.classList.toggle("playing", other === seat))
  }

  #space(place) {
    return Math.min(place, this.central)
  }

  #stepAside(piece, crowded) {
    const body = piece.querySelector("[data-aside]")
    body.setAttribute("transform", crowded ? body.dataset.aside : "translate(0 0)")
  }

  async #hop(seat, from, to, ms) {
    const path = this.spots.slice(this.#space(from), this.#space(to) + 1)
    if (path.length < 2) return
    const at = (x, y, scale, easing) => ({transform: `translate(${x}px, ${y}px) scale(${scale})`, easing})
    const frames = path.flatMap(([x, y], step) => {
      const next = path[step + 1]
      const top = next ? [at((x + next[0]) / 2, (y + next[1]) / 2 - 26, 1.3, "ease-in")] : []
      return [at(x, y, 1, "ease-out"), ...top]
    })
    const piece = this.pieces[seat]
    piece.parentNode.append(piece) // over the others
    this.#stepAside(piece, false)
    const hop = piece.animate(frames, {duration: ms * (path.length - 1), fill: "forwards"})
    await hop.finished.catch(() => {}) // cancelled by a later move
  }
}

export function render({model}) {
  const board = new Board()
  const draw = () => board.draw(model.svg, model.places)
  draw()
  model.on("svg", draw)
  model.on("places", () => {
    if (model.places.length === board.pieces.length) board.move(model.places, 260)
  })
  return board.element
}
