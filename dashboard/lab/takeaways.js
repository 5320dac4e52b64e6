// What leaves the page: files, the same run as a command, and any of its games.
import {copy, count, save} from "cranium/components/dom"
import {Labelled, Problems} from "cranium/components/field"
import {Button} from "cranium/components/inputs"
import {useKept} from "cranium/components/kept"
import {html, panelView, useEffect, useParam, useRef, useState} from "cranium/components/ui"

function Print({text}) {
  const paper = useRef()
  return html`<${Button} onClick=${() => Object.assign(paper.current, {srcdoc: text})}>Print<//>
    <iframe hidden title="To print" ref=${paper} onLoad=${({target}) => target.srcdoc && target.contentWindow.print()}/>`
}

function Call({name, text}) {
  const [words, say] = useState("Copy")
  const onClick = ({target}) => say(copy(text, target) ? "Copied" : "Not copied")
  return html`<div class="call" role="group" aria-label=${name}>
    <span class="note">${name}</span><pre>${text}</pre><${Button} onClick=${onClick}>${words}<//>
  </div>`
}

function Games({model, matches}) {
  const {number, players, link, games} = useParam(model, "match") ?? {}
  const [typed, keep] = useKept(`${model.title} game`, {Match: "0", "Game number": "0"})
  const counts = {Match: matches, "Game number": games ?? Infinity}
  const labels = Object.keys(counts)
  const read = label => (/^\s*\d[\d,]*\s*$/.test(typed[label]) ? Number(typed[label].replaceAll(",", "")) : Number.NaN)
  const [match, game] = labels.map(read)
  const wrong = labels.find(label => !(read(label) < counts[label]))
  useEffect(() => {
    if (match < matches && match !== number) model.send_msg({match})
  }, [match, matches, number])

  const ready = !wrong && match === number
  const box = label =>
    html`<${Labelled} label=${label} width="105" faulty=${wrong === label}>
      <input type="text" inputmode="numeric" aria-label=${label} aria-invalid=${wrong === label} value=${typed[label]}
        onInput=${({target}) => keep({...typed, [label]: target.value})}/>
    <//>`
  return html`<div class="fields games">
      ${labels.map(box)}
      <a class="pill main" target="_blank" href=${ready ? `${link}&game=${game}` : null} aria-disabled=${!ready}>Watch this game</a>
      <p class="note">${ready && `${players}. It has ${count(games, "game")}. `}Matches run from 0 to ${matches - 1}, and games from 0.</p>
    </div>
    ${wrong && html`<${Problems} of=${[`${wrong}: expected a whole number from 0 to ${(counts[wrong] - 1).toLocaleString("en")}`]}/>`}`
}

function Takeaways({model}) {
  const [offer, earlier] = [useParam(model, "offer"), useParam(model, "earlier")]
  if (!offer) return null
  const {files, note, usable, calls, matches, links = []} = offer
  const paper = files.find(([name]) => name.endsWith(".html"))
  return html`<section class="card study" aria-label="Take it further">
    <div class="heading"><h2>Take it further</h2>${earlier && html`<span class="tag">From an earlier run</span>`}</div>
    ${matches > 0 && html`<${Games} model=${model} matches=${matches}/>`}
    <div class="fields">
      ${usable && html`<${Button} look="pill main" onClick=${() => model.send_msg("use")}>Use as the scenario<//>`}
      ${links.map(([words, link]) => html`<a class="pill main" target="_blank" href=${link}>${words}</a>`)}
      ${paper && html`<${Print} text=${paper[1]}/>`}
      ${files.map(([name, text]) => html`<${Button} onClick=${() => save({name, text})}>↓ ${name}<//>`)}
    </div>
    <p class="note">${note}</p>
    ${calls.map(([name, text]) => html`<${Call} key=${text} name=${name} text=${text}/>`)}
  </section>`
}

export const render = panelView(Takeaways)
