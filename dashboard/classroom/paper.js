// What a student fills in, in a room. The server marks it, so this page is never sent a key too soon.
import {Area, Form} from "cranium/classroom/parts"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {cellsOf, Exercise} from "cranium/lessons/ui/exercise"
import {Guess} from "cranium/lessons/ui/guess"

/** One section of the student's `forms`. An answer on its way shows as given, and not yet marked. */
export function Section({room, section, name, ...rest}) {
  const {
    forms,
    practice: [practice],
  } = room.parts.me
  const [unread, setUnread] = useState({})
  const {parts, marks: kept, answers} = forms[section]
  const sent = room.pending.filter(one => one.do === "fill" && one.section === section)
  const marks = {...kept, ...unread, ...Object.fromEntries(sent.map(({key, text}) => [key, {text}]))}
  const mark = async (key, text) => {
    const {reply} = await room.send("fill", {section, key, text, practice})
    setUnread(({[key]: _, ...others}) => (reply ? {...others, [key]: reply} : others))
  }
  const given = {marks, mark, answers, ...rest}
  if (section !== "own") return html`<${Exercise} parts=${parts} name="${name} ${section}" ...${given}/>`
  return parts.map((part, at) => {
    const own = `${name} own ${at}`
    if (part.layout !== "written") return html`<${Exercise} parts=${[part]} name=${own} ...${given}/>`
    return html`<${Written} ...${part} ...${given} id=${part.key} name=${own} saved=${kept[part.key]}/>`
  })
}

function Written({id, words, name, saved, mark, disabled}) {
  const [typed, type] = useDraft(`written ${name}`, null)
  const text = typed ?? saved?.text ?? ""
  const same = text.trim() === (saved?.text ?? "")
  const verdict = {true: "✓ Your teacher marked it right.", false: "✗ Your teacher marked it wrong."}[saved?.right]
  return html`<${Form} look="writing-box" onSubmit=${() => mark(id, text)}>
    <${Area} label=${words} rows="3" maxlength="1000" value=${text} disabled=${disabled} onType=${type}
      onBlur=${({target}) => same || queueMicrotask(() => target.isConnected && mark(id, text))}/>
    ${saved && same ? html`<p role="status">${verdict ?? "Handed in. Your teacher will read it."}</p>` : html`<button class="pill" disabled=${same || disabled}>Hand it in</button>`}
  <//>`
}

/** A prediction, with its reasons. */
export function Prediction({room, name}) {
  const {me, brief} = room.parts
  const {parts, marks} = me.forms?.predict ?? {}
  const [draft, keep] = useDraft(`because ${name}`, {because: "", reason: ""})
  const {because, reason} = me.predicting ? draft : {because: marks?.because?.text, reason: marks?.reason?.text}
  return html`<${Guess} quantity=${brief.quantity} name=${name} locked=${me.guess?.[0]} closed=${!me.predicting}
    ready=${!parts || because !== ""} onLock=${value => room.send("predict", {value, ...draft})}>${
      parts &&
      html`<div class="column because">
        <${Exercise} parts=${parts} name="${name} because" marks=${{because: {text: because}}} disabled=${!me.predicting}
          mark=${(_, because) => keep({...draft, because})}/>
        <${Area} label="In your own words" maxlength="1000" value=${reason ?? ""} disabled=${!me.predicting}
          onType=${reason => keep({...draft, reason})}/>
      </div>`
    }<//>`
}

/** The questions that count, and then as many more as the student wants. */
export function Checks({room, name, disabled}) {
  const {
    forms,
    practice: [set, right, tried],
  } = room.parts.me
  const ready = cellsOf(forms.check.parts).every(({key}) => forms.check.marks[key])
  const section = section => html`<${Section} ...${{room, name, section, disabled}}/>`
  return html`<section class="card column">${section("check")}${section("own")}</section>
    <section class="card column">
      <div class="heading"><h2>Practice</h2><span class="note">${tried ? `${right} of ${tried} right so far` : "It is not part of your mark"}</span></div>
      ${forms.practice && html`<${Section} key=${set} room=${room} section="practice" name="${name} ${set}"/>`}
      <${Button} disabled=${!ready} onClick=${() => room.send("practise", {practice: set + 1})}>
        ${ready ? "More, with new numbers" : "Answer the questions first"}<//>
    </section>`
}
