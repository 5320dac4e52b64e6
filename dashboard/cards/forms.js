// The three ways to answer a card. Each marks with `data-first` what takes the focus.
import {Button} from "cranium/components/inputs"
import {html, useDraft, useRef} from "cranium/components/ui"

// Corrections and suggestions would give spellings away. The last two have to be booleans.
const PLAIN = {type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: false, spellcheck: false}

const LOOKS = {"": "blank", " ": "gap"}

/** A row of letter tiles. A blank is one still to come, and a gap parts two words. */
export const Tiles = ({letters, wrong, label = `Letters: ${letters.join(" ")}`}) =>
  html`<div class="card-tiles" role="img" aria-label=${label} style="--count: ${letters.length}">
    ${letters.map((letter, at) => html`<span class=${at === wrong ? "wrong" : LOOKS[letter]}>${letter}</span>`)}
  </div>`

function Type({face: {key, tries, said, result, reveal}, answer, unsent, overrule}) {
  const [typed, type] = useDraft(key)
  const submit = event => {
    const input = event.target.querySelector("input")
    event.preventDefault()
    if (input.value.trim()) answer(input.value.trim())
    type(undefined)
    input.value = ""
    input.focus({preventScroll: true})
  }
  const misses = result === "right" && !reveal.overruled ? said.slice(0, -1) : said
  const placeholder = tries > 1 ? `Word ${said.length + 1} of ${tries}` : "Your answer"
  return html`<div class="card-form ${reveal && !misses.length && !unsent.length ? "bare" : ""}">
    ${
      !reveal &&
      html`<form class="card-entry" onSubmit=${submit}>
        <input ...${PLAIN} maxlength="100" enterkeyhint="send" aria-label="Your answer" placeholder=${placeholder}
          value=${typed} onInput=${({target}) => type(target.value)} data-first/>
        <button class="card-go">${tries === 1 ? "Answer" : "Guess"}</button>
      </form>`
    }
    <ul class="card-said" aria-live="polite" aria-label="Your guesses">
      ${misses.map((text, at) => html`<li><b>No:</b> ${text}${at === misses.length - 1 && overrule}</li>`)}
      ${unsent.map(text => html`<li class="unsent">Sending: ${text}</li>`)}
    </ul>
  </div>`
}

function Choose({face: {key, options, pick, said, reveal}, answer, unsent}) {
  const [picked, setPicked] = useDraft(key, [])
  const toggle = option => {
    if (pick === 1) answer(option)
    else if (picked.includes(option)) setPicked(picked.filter(other => other !== option))
    else setPicked([...picked, option].slice(0, pick))
  }
  const onKeyDown = ({key, ctrlKey, metaKey, altKey, target, currentTarget: group}) => {
    if (ctrlKey || metaKey || altKey) return
    if (key === "Enter" && target === group) group.querySelector(".card-go")?.click()
    group.querySelectorAll(".card-option")[key - 1]?.click()
  }
  const button = (option, index) => {
    const [right, mine] = [reveal?.answers.includes(option), said.includes(option)]
    const pressed = reveal ? undefined : pick > 1 ? picked.includes(option) : unsent[0] === option || undefined
    return html`<${Button} look="card-option ${right ? "right" : mine ? "wrong" : reveal ? "idle" : ""}"
        disabled=${Boolean(reveal)} aria-pressed=${pressed} onClick=${() => toggle(option)}>
      <kbd aria-hidden="true">${right ? "✓" : mine ? "✕" : index + 1}</kbd><span>${option}</span>
      <small>${mine ? "Your pick" : null}</small>
    <//>`
  }
  // The group takes the focus, not an option: a stray Enter must not answer.
  return html`<div class="card-options" role="group" aria-label="Options" tabindex="-1" onKeyDown=${onKeyDown}
      data-first=${reveal ? undefined : ""}>
    ${options.map(button)}
    ${
      pick > 1 &&
      !reveal &&
      html`<${Button} look="card-go" disabled=${picked.length < pick} onClick=${() => answer(picked.join("\n"))}>These two<//>`
    }
  </div>`
}

function Spell({face: {word, spelt, length, reveal, result}, answer, unsent}) {
  const input = useRef()
  const reading = word && !reveal && !unsent.length
  const start = () => {
    input.current.parentNode.hidden = false
    input.current.focus({preventScroll: true}) // now, as a phone opens its keyboard only during a tap
    answer("ready")
  }
  const typed = ({isComposing, target}) => {
    if (isComposing) return
    for (const letter of target.value.trim()) answer(letter)
    target.value = ""
  }
  const letters = Array.from({length}, (_, index) => [...spelt][index] ?? "")
  const wrong = result === "wrong" && spelt.length % 2 ? spelt.length - 1 : null
  const next = spelt ? `I say ${spelt.at(-1).toUpperCase()}. Your turn.` : "You begin, with the last letter."
  // Phone keyboards compose a whole word in a text box, but hand over each letter of an address.
  return html`<div class="card-form">
    ${
      reading
        ? html`<p class="card-prompt">${word}</p>`
        : html`<${Tiles} ...${{letters, wrong}} label="Spelt so far: ${[...spelt].join(" ")}"/>`
    }
    <p class="card-coming" aria-live="polite">${reveal ? null : reading ? `Take a good look. ${next}` : next}</p>
    ${reading && html`<${Button} look="card-go" onClick=${start} data-first>Hide it and start<//>`}
    <div class="card-entry" hidden=${Boolean(reading || reveal)}>
      <input ref=${input} ...${PLAIN} inputmode="url" aria-label="Your next letter" placeholder="Your next letter"
        onInput=${typed} onCompositionEnd=${typed} data-first=${reveal ? undefined : ""}/>
    </div>
  </div>`
}

export const FORMS = {type: Type, choose: Choose, spell: Spell}
