// How the mime and the puppet look, and their theatres. Parts are drawn with y upwards.
import {INK, backdrop, disc, line, path, svg} from "cranium/cards/shows/scenery"

const BODY = "M-7 4q0 4 4 4h6q4 0 4 -4l-1 -21h-12z"
const outlined = {stroke: INK, "stroke-width": 0.7}

const curtains = colour => [1, -1].map(side => svg("g", {transform: `translate(80 0) scale(${side} 1)`},
  path("M80 0H68q0 40 9 62q-4 24 -3 50h6z", colour), line("M73 0q0 36 6 60", INK, 0.5, {opacity: 0.3})))

export const mimeCostume = hue => ({
  label: "A mime acts in silence",
  theatre: [
    backdrop("#e3d9f7"), disc(80, 62, 62, "#fffaf0"), path("M0 108h160v12H0z", "#c9b8ea"),
    ...curtains(`hsl(${hue} 62% 38%)`),
  ],
  sleeves: ["#57507e", INK], trousers: ["#57507e", INK], hands: "white", shoes: "#d8343f",
  body: [
    path(BODY, "white", outlined), line("M-6.3 3h12.6M-6.1 -1.5h12.2M-5.9 -6h11.8M-5.7 -10.5h11.4", INK, 1.7),
    path("M-6 -14h12v-3q0 -3 -3 -3h-6q-3 0 -3 3z", INK), path("M-4.5 8.5h9L0 2.5z", "#d8343f"),
  ],
  head: [
    disc(0, 0, 10, "white", outlined),
    path("M-10 5q-3 6 8 7.5q12 0 12 -5q-9 1.5 -20 -2.5z", "#d8343f"), line("M0 12l.6 2", "#d8343f", 1.4),
  ],
  nose: "#f7869f",
})

export const puppetCostume = hue => ({
  label: "A puppet on strings is moved limb by limb",
  theatre: [
    backdrop("#dff1fb"), path("M0 108h160v12H0z", "#c99a62"),
    line("M0 113h160M30 108v5M80 113v7M125 108v5", "#a87a45", 0.5), ...curtains("#d8343f"),
  ],
  sleeves: ["#b9824a", "#dba56a"], trousers: ["#b9824a", "#dba56a"], hands: "#f6d9ad", shoes: "#5d3a22", pins: "#5d3a22",
  body: [
    path(BODY, `hsl(${hue} 55% 50%)`, outlined), path("M-6.2 -12h12.4v-5q0 -3 -3 -3h-6.4q-3 0 -3 3z", INK),
    disc(0, -1.5, 1, "#fbcd3c"), disc(0, -7, 1, "#fbcd3c"), path("M0 5l-4.5 2.5v-5l9 5v-5z", "#fbcd3c"),
  ],
  head: [
    disc(0, 0, 10, "#f6d9ad", outlined),
    path("M-9.5 3.5q1 7.5 9.5 7.5t9.5 -7.5q-3 3.5 -6 3l-1.5 2l-2 -2q-6 1 -9.5 -3z", "#a5502a"),
  ],
  nose: "#d9773f",
})
