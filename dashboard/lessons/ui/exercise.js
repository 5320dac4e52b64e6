// What a student fills in: the `parts` that `Exercise.plain` of exercises.py gives. It knows no answer.
import {html, useDraft, useLayoutEffect, useState} from "cranium/components/ui"

const look = mark => (mark?.right ? "right" : mark?.right === false ? "wrong" : mark?.hint ? "unread" : null)

/** `mark(key, text)` is called when a box is entered or left, or an option is pressed. `marks` has the latest
 * outcome for each key, `{text, right, hint}`; with only a `text`, it shows as given and not yet marked.
 * Typing is kept under the `name`. `answers`, by key, are shown wherever the student does not have them. */
export function Exercise({parts, name, marks = {}, mark, answers, disabled, numbered}) {
  const [typed, keep] = useDraft(`typed ${name}`, {})
  const textOf = key => typed[key] ?? marks[key]?.text ?? ""
  const markOf = key => (marks[key]?.text === textOf(key) ? marks[key] : null)
  const hand = key => textOf(key).trim() && !markOf(key) && mark(key, textOf(key))

  // Enter goes on to the next box, once the answer turns out to be right.
  const [entered, enter] = useState()
  useLayoutEffect(() => {
    if (!entered || !markOf(entered.name)) return
    const boxes = [...(entered.closest(".exercise")?.querySelectorAll("input") ?? [])]
    if (markOf(entered.name).right && entered.matches(":focus")) boxes[boxes.indexOf(entered) + 1]?.focus()
    enter()
  })
  const press = ({key, target}) => {
    if (key !== "Enter") return
    hand(target.name)
    enter(target)
  }
  // A box also loses the focus when the page is drawn again, or left, and then it may be half typed.
  const leave = (key, box) =>
    queueMicrotask(() => box.isConnected && box.getRootNode().activeElement !== box && hand(key))

  const item = cell => {
    if (typeof cell === "string") return cell && html`<span class="printed">${cell}</span>`
    const {key, label} = cell
    return html`<span class="box" key=${key} data-mark=${look(markOf(key))}>
      <input name=${key} aria-label=${label} value=${textOf(key)} disabled=${disabled} maxlength="40" enterkeyhint="done"
        autocomplete="off" autocapitalize="off" spellcheck=${false} style="--typed-width: ${textOf(key).length + 1}ch"
        aria-invalid=${markOf(key)?.right === false} onInput=${({target}) => keep({...typed, [key]: target.value})}
        onBlur=${({target}) => leave(key, target)} onKeyDown=${press} placeholder=${answers?.[key]}/>
      ${answers && textOf(key) && !markOf(key)?.right && html`<small class="answer">${answers[key]}</small>`}
    </span>`
  }

  const choice = ({key, words, options}) => {
    const chosen = marks[key]
    const option = (text, index) => {
      const own = chosen?.text === `${index}`
      return html`<button type="button" aria-pressed=${own} disabled=${disabled} onClick=${() => own || mark(key, `${index}`)}
        data-mark=${own ? look(chosen) : answers?.[key] === `${index}` ? "right" : null}>${text}</button>`
    }
    return html`<fieldset><legend>${words}</legend><div class="options">${options.map(option)}</div></fieldset>
      <div role="status">${chosen?.hint && reply(chosen, chosen.right ? "Yes." : "Not quite.")}</div>`
  }

  // A hint stays while the student mends the answer.
  const filled = part => {
    const cells = cellsOf(part)
    const hinted = cells.filter(({key}) => marks[key]?.hint)
    const done = cells.length > 0 && cells.every(({key}) => markOf(key)?.right)
    return html`${part.words && html`<p class="asked">${part.words}</p>`}${LAYOUTS[part.layout](part, item)}
      <div role="status">
        ${hinted.map(({key, label}) => reply(marks[key], cells.length > 1 ? `${label}:` : marks[key].right === false && "Not quite."))}
        ${done && html`<span class="unseen">Right.</span>`}
      </div>`
  }
  const shown = part => html`<li class="part">${part.layout === "choice" ? choice(part) : filled(part)}</li>`
  return html`<ol class="exercise ${numbered ? "numbered" : ""}" key=${name}>${parts.map(shown)}</ol>`
}

const reply = (mark, lead) =>
  html`<p class="reply" data-mark=${look(mark)}>${lead && html`<b>${lead} </b>`}${mark.hint}</p>`

/** Every cell and choice in these parts. */
export const cellsOf = thing =>
  typeof thing !== "object" ? [] : thing.key ? [thing] : Object.values(thing).flatMap(cellsOf)

const sliding = content => html`<div class="sliding" tabindex="0" role="group" aria-label="Working">${content}</div>`

const boxed = ({on, then}) => typeof on !== "string" || then.some(boxed)

const LAYOUTS = {
  sum: ({items}, item) => html`<p class="sum">${items.map(item)}</p>`,
  table: ({rows: [head, ...rows]}, item) =>
    sliding(html`<table class="grid">
      <tr>${head.map(cell => (cell ? html`<th scope="col">${item(cell)}</th>` : html`<td/>`))}</tr>
      ${rows.map(([name, ...cells]) => html`<tr><th scope="row">${item(name)}</th>${cells.map(cell => html`<td>${item(cell)}</td>`)}</tr>`)}
    </table>`),
  venn: ({circles, regions}, item) => html`<div class="circles">
    ${circles.map(name => html`<p><b>${name}</b></p>`)}${regions.map(region => html`<div>${item(region)}</div>`)}
  </div>`,
  tree: ({heads, branches}, item) => {
    const limb = ({on, label, then, end}) => html`<div class="limb">
      <span class="bough ${then.length ? "" : "last"}">${item(on)}<i/><b>${label}</b></span>
      ${then.length > 0 && html`<div class="fork">${then.map(limb)}</div>`}
      ${end.length > 0 && html`<span class="leaf">${end.map(item)}</span>`}
    </div>`
    return sliding(html`<div class="tree ${branches.some(boxed) ? "" : "slim"}">
      <div class="heads">${heads.map(head => html`<span>${head}</span>`)}</div>
      <div class="fork">${branches.map(limb)}</div>
    </div>`)
  },
}
