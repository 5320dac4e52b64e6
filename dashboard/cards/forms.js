// The three ways to answer a card. Each gives {element, focus, update(face)}.
import {h} from "cranium/components/dom"

// Corrections and suggestions would give spellings away.
const PLAIN = {type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false"}

/** A row of letter tiles. A blank is one still to come. */
export function tiles(letters, label = `Letters: ${letters.join(" ")}`) {
  return h("div.card-tiles", {role: "img", "aria-label": label, style: `--count: ${letters.length}`},
    letters.map(letter => h(letter ? "span" : "span.blank", {}, letter)))
}

function type(first, send, draft) {
  const input = h("input", {
    ...PLAIN, maxlength: 100, enterkeyhint: "send", "aria-label": "Your answer", placeholder: "Your answer",
    oninput: () => draft.set(input.value),
  })
  input.value = draft.get()
  const onsubmit = event => {
    event.preventDefault()
    const text = input.value.trim()
    draft.set(input.value = "")
    input.focus({preventScroll: true})
    if (text) send(text)
  }
  const form = h("form.card-entry", {onsubmit}, input, h("button.card-go", {}, first.tries === 1 ? "Answer" : "Guess"))
  const said = h("ul.card-said", {"aria-live": "polite", "aria-label": "Your guesses"})
  const update = face => {
    form.hidden = Boolean(face.reveal)
    if (face.tries > 1) input.placeholder = `Word ${face.said.length + 1} of ${face.tries}`
    const misses = face.result === "right" && !face.reveal.overruled ? face.said.slice(0, -1) : face.said
    said.append(...misses.slice(said.children.length).map(text => h("li", {}, h("b", {}, "No:"), " ", text)))
  }
  return {element: h("div.card-form", {}, form, said), focus: input, update}
}

function choose(first, send) {
  const picked = new Set()
  const toggle = option => {
    if (!picked.delete(option) && picked.size < first.pick) picked.add(option)
    if (first.pick === 1) {
      send(option)
      return picked.clear()
    }
    buttons.forEach((button, index) => button.ariaPressed = picked.has(first.options[index]))
    confirm.disabled = picked.size < first.pick
  }
  const buttons = first.options.map((option, index) =>
    h("button.card-option", {type: "button", onclick: () => toggle(option), ...first.pick > 1 && {"aria-pressed": false}},
      h("kbd", {"aria-hidden": true}, `${index + 1}`), h("span", {}, option), h("small")))
  const confirm = h("button.card-go", {type: "button", disabled: "", onclick: () => send([...picked].join("\n"))}, "These two")
  const onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (event.key === "Enter" && event.target === element) confirm.click()
    buttons[event.key - 1]?.click()
  }
  // The group takes the focus, not an option: a stray Enter must not answer.
  const element = h("div.card-options", {role: "group", "aria-label": "Options", tabindex: -1, onkeydown},
    buttons, first.pick > 1 && confirm)
  const update = ({reveal, said}) => {
    if (!reveal) return
    confirm.remove()
    first.options.forEach((option, index) => {
      const [button, right, mine] = [buttons[index], reveal.answers.includes(option), said.includes(option)]
      button.disabled = true
      button.removeAttribute("aria-pressed")
      button.classList.add(right ? "right" : mine ? "wrong" : "idle")
      if (right || mine) button.firstChild.textContent = right ? "✓" : "✕"
      button.lastChild.textContent = mine ? "Your pick" : ""
    })
  }
  return {element, focus: element, update}
}

function spell(first, send) {
  const row = h("div")
  const turn = h("p.card-coming", {"aria-live": "polite"})
  const oninput = event => {
    if (event.isComposing) return
    const typed = [...input.value.trim()]
    input.value = ""
    typed.forEach(letter => send(letter))
  }
  // Phone keyboards compose a whole word in a text box, but hand over each letter of an address.
  const input = h("input", {
    ...PLAIN, inputmode: "url", "aria-label": "Your next letter", placeholder: "Your next letter",
    oninput, oncompositionend: oninput,
  })
  const entry = h("div.card-entry", {hidden: ""}, input)
  let started = false
  const onclick = () => {
    started = true
    update({...first, word: null})
    input.focus({preventScroll: true}) // now, as a phone opens its keyboard only during a tap
    send("ready")
  }
  const start = h("button.card-go", {type: "button", onclick}, "Hide it and start")
  const update = ({word, spelt, length, reveal, result}) => {
    const reading = Boolean(word) && !started && !reveal
    start.hidden = !reading
    entry.hidden = reading || Boolean(reveal)
    const letters = Array.from({length}, (_, index) => [...spelt][index] ?? "")
    row.replaceChildren(reading ? h("p.card-prompt", {}, word) : tiles(letters, `Spelt so far: ${[...spelt].join(" ")}`))
    const slip = result === "wrong" && spelt.length % 2
    if (slip) row.firstChild.children[spelt.length - 1].classList.add("wrong")
    const next = spelt ? `I say ${spelt.at(-1).toUpperCase()}. Your turn.` : "You begin, with the last letter."
    turn.textContent = reveal ? "" : reading ? "Take a good look. You begin, with the last letter." : next
  }
  return {element: h("div.card-form", {}, row, turn, start, entry), get focus() { return start.hidden ? input : start }, update}
}

export const FORMS = {type, choose, spell}
