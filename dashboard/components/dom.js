// Small helpers for building and animating elements. Strings always become text, never markup.
import {PIECES} from "cranium/game"

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "line", "text"])

/** h("p.note", {title: "..."}, "words", child). Attributes named on* are listeners. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".")
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag)
  element.classList.add(...classes)
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value)
    else element.setAttribute(key, value)
  }
  element.append(...children.flat().filter(child => child !== null && child !== false))
  return element
}

/** A path in a box 24 units across, centred on 0, 0. */
export function icon(d) {
  return h("svg.icon", {viewBox: "-12 -12 24 24", "aria-hidden": true}, h("path", {d}))
}

export function piece(seat) {
  const svg = h("svg.piece", {viewBox: "-27 -27 54 54", "aria-hidden": true})
  svg.innerHTML = PIECES[seat]
  return svg
}

/** A half is rounded up, even one that binary holds a hair too low, such as 62.75%. */
export const fixed = (value, digits) => (value * (1 + 1e-14)).toFixed(digits)

export const percent = (chance, digits = 1) => `${fixed(100 * chance, digits)}%`

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`

export const capitalised = text => text[0].toUpperCase() + text.slice(1)

export const sentence = text => capitalised(text).replace(/[^.?!]$/, "$&.")

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches

export const sleep = ms => new Promise(resolve => setTimeout(resolve, ms))

/** Copies during a click on `button`, and says if it could. `navigator.clipboard` needs HTTPS, which a
 * laptop in a classroom does not have, and Safari copies only what is selected. */
export function copy(text, button) {
  const box = h("textarea", {readonly: "", style: "position: fixed; top: 0; opacity: 0; font-size: 16px"}, text)
  button.after(box)
  box.focus({preventScroll: true})
  box.setSelectionRange(0, text.length)
  const copied = document.execCommand("copy")
  box.remove()
  button.focus({preventScroll: true})
  return copied
}

/** An iPhone that is set to silent mutes a page, unless its sound is declared to be the point. */
export function loudspeaker() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"
  return new AudioContext()
}

/** Hands the visitor a file that the server has written. */
export function save({name, text, base64}) {
  // Excel takes a table for UTF-8 only if it begins with the byte-order mark.
  const marked = base64 ? Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))
    : name.endsWith(".csv") ? text.replace(/^\ufeff?/, "\ufeff") : text
  const href = URL.createObjectURL(new Blob([marked]))
  h("a", {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
