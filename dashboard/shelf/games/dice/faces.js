// What is printed on the dice: twelve pictures, each in a box 40 units across, and numbers and letters.
import {h} from "cranium/components/dom"

const [YELLOW, RED, GREEN, BROWN, WHITE] = ["#ffd23f", "#f0445a", "#3fb950", "#a8672f", "#fff"]

// Each is a list of [path, fill], from the back.
const PICTURES = {
  star: [["M20 3l5 11 12 1.5-9 8.5 2.5 12L20 30 9.5 36 12 24l-9-8.5L15 14z", YELLOW]],
  heart: [["M20 35C6 25 3 19 4 13c2-8 13-9 16-1 3-8 14-7 16 1 1 6-2 12-16 22z", RED]],
  key: [["M19 17l17 15-4 4-3-3-3 3-4-4 3-3-9-8a9.5 9.5 0 1 1 3-4zM8 11a3 3 0 1 0 6 0 3 3 0 0 0-6 0z", "#e8a13a"]],
  sun: [
    ["M20 2v5m0 26v5M2 20h5m26 0h5M7 7l4 4m18 18l4 4M7 33l4-4m18-18l4-4", "none"],
    ["M10 20a10 10 0 1 0 20 0 10 10 0 0 0-20 0z", "#ff9a1f"],
  ],
  moon: [["M21 4a16 16 0 1 0 15 20A12.5 12.5 0 0 1 21 4z", "#b49cff"]],
  cloud: [["M10 31a7 7 0 0 1-1-14 10 10 0 0 1 19-3 8.5 8.5 0 0 1 2 17z", "#bfe3ff"]],
  fish: [
    ["M2 20c7-12 19-12 26-3l9-7v20l-9-7C21 32 9 32 2 20z", "#22c3c3"],
    ["M10 18v.5M16 14q3 6 0 12", "none"],
  ],
  tree: [
    ["M17 30h6v8h-6z", BROWN],
    ["M20 2l10 13h-5l11 15H4l11-15h-5z", GREEN],
  ],
  flower: [
    ["M15 13a6.3 6.3 0 1 1 10 0 6.3 6.3 0 1 1 3 10 6.3 6.3 0 1 1-8 6 6.3 6.3 0 1 1-8-6 6.3 6.3 0 1 1 3-10z", "#ff8fcb"],
    ["M15.5 20a4.5 4.5 0 1 0 9 0 4.5 4.5 0 0 0-9 0z", YELLOW],
  ],
  boat: [
    ["M21 3l13 20H21zM17 9v14H7z", WHITE],
    ["M3 27h34l-6 9H9z", "#2f6fe4"],
  ],
  house: [
    ["M8 19h24v17H8z", "#ffe2a8"],
    ["M2 20L20 4l18 16z", RED],
    ["M16 25h8v11h-8z", BROWN],
  ],
  apple: [
    ["M20 13C10 7 3 14 5 24c2 9 9 15 15 11 6 4 13-2 15-11 2-10-5-17-15-11z", "#9bd63a"],
    ["M20 13l-2-9m3 5c1-5 5-7 9-6-1 5-5 7-9 6z", GREEN],
  ],
}

export function face(name) {
  if (!(name in PICTURES)) return h(/\d/.test(name) ? "b.figure" : "b.letter", {}, name.toUpperCase())
  const paths = PICTURES[name].map(([d, fill]) => h("path", {d, fill}))
  return h("svg", {viewBox: "0 0 40 40", "aria-hidden": true}, paths)
}

/** Makes an element look like one of the scene's dice. */
export function paint(element, {faces, blues}, die) {
  element.classList.add("cube")
  element.classList.toggle("blue", die < blues)
  if (element.dataset.face !== faces[die]) element.replaceChildren(face(faces[die]))
  element.dataset.face = faces[die]
  return element
}
