// Whose work this is. The computer keeps each student's under their name, and a tab remembers who is at it.
import {Field, Form} from "cranium/classroom/parts"
import {save} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useState} from "cranium/components/ui"
import {cellsOf} from "cranium/lessons/ui/exercise"
import {Score, Sketch} from "cranium/lessons/ui/tiles"

const tidied = name =>
  name
    .normalize("NFKC")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim()

/** The same for a name on any computer, so that a student's numbers are too. */
export const numberFor = name =>
  [...name.toLowerCase()].reduce((sum, letter) => (sum * 48_271 + letter.codePointAt(0)) % 2_147_483_647, 1)

// A school's browser may refuse to store anything. Then this holds the work while the page is open.
const unsaved = new Map()

const lenient = (name, onChange) => ({
  getItem(key) {
    try {
      return unsaved.get(key) ?? window[name].getItem(key)
    } catch {
      return null
    }
  },
  setItem(key, text) {
    try {
      window[name].setItem(key, text)
      unsaved.delete(key)
    } catch {
      unsaved.set(key, text)
    }
    onChange()
  },
})

/** The `student` at this tab, if any, and the place for their `drafts`. */
export function useDesk({file}) {
  const [, redraw] = useState()
  const [tab, storage] = ["sessionStorage", "localStorage"].map(name => lenient(name, () => redraw({})))
  const seat = `cranium-lesson ${file}`
  const prefixOf = ({name, level}) => `${seat} ${JSON.stringify([name.toLowerCase(), level])}`
  const student = JSON.parse(tab.getItem(seat))
  const sit = student => {
    tab.setItem(seat, JSON.stringify(student))
    scrollTo(0, 0)
  }
  return {
    student,
    drafts: student && {storage, prefix: prefixOf(student)},
    forgetful: unsaved.size > 0,
    hasWork: student => storage.getItem(`${prefixOf(student)} progress`) !== null,
    sit,
    leave: () => sit(null),
  }
}

export function Door({recording: {title, icon, levels}, hasWork, sit}) {
  const [typed, type] = useState("")
  const [level, choose] = useState(levels.length === 1 ? levels[0].level : null)
  const student = {name: tidied(typed), level}
  const [ready, known] = [student.name && level, hasWork(student)]
  const age = one =>
    html`<${Button} aria-pressed=${one.level === level} onClick=${() => choose(one.level)}>${one.words}<//>`
  return html`<section class="card door"><${Form} onSubmit=${() => ready && sit(student)}>
    <div class="opening"><${Sketch} icon=${icon}/><h1>${title}</h1></div>
    <${Field} label="Your first name and surname" value=${typed} required maxlength="60" onType=${type}/>
    ${levels.length > 1 && html`<div class="ages" role="group" aria-label="Level"><b>Your level</b>${levels.map(age)}</div>`}
    <p class=${known ? "remark" : "note"} role="status">${
      known
        ? "This computer has work under that name. If it is not yours, add more of your name."
        : "This computer keeps your work under your name, so you can come back to it."
    }</p>
    <button class="pill main" disabled=${!ready}>${known ? "Carry on" : "Start"}</button>
  <//></section>`
}

/** The result so far, and the file of classroom/hand_ins.py. The teacher's grid marks every try again. */
export function HandIn({recording, settings, student: {name, level}, version, progress: {guess, reason}, leave}) {
  const [[because], [work], [checks], [own], [written], [saved, keep]] = [
    ...["lesson because", "lesson work", "lesson checks 0", "own"].map(name => `marks ${name}`),
    "written",
    "handed in",
  ].map(name => useDraft(name, {}))
  const each = (answers, tries) => Object.fromEntries(Object.entries(answers).map(([key, one]) => [key, tries(one)]))
  const tried = marks => each(marks, ({tries}) => tries)
  const text = JSON.stringify({
    format: "cranium-hand-in",
    version: 1,
    name,
    lesson: recording.lesson,
    copy: recording.copy,
    title: recording.title,
    settings,
    level,
    seed: version.seed,
    prediction: guess,
    because: because.because.text,
    reason,
    work: tried(work),
    checks: tried(checks),
    own: {...tried(own), ...each(written, text => [text])},
  })
  const hand = () => {
    save({name: `${`${recording.title} ${name}`.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "hand-in"}.json`, text})
    keep({text})
  }

  const sections = [
    ["Work it out", version.work, work],
    ["Check", version.check, checks],
    ["Your teacher’s", version.own, own],
  ].map(([words, {parts}, marks]) => ({
    words,
    all: cellsOf(parts.filter(({layout}) => layout !== "written")).length,
    right: Object.values(marks).filter(({first}) => first).length,
    answered: Object.values(marks).filter(({tries}) => tries.length).length,
  }))
  const unwritten = version.own.parts.filter(({layout, key}) => layout === "written" && !written[key]?.trim())
  const left = sections.reduce((sum, {all, answered}) => sum + all - answered, unwritten.length)
  const score = ({words, all, right}) =>
    all > 0 && html`<${Score} look="seen" name=${words} value="${right} of ${all}" note="right at the first try"/>`
  const todo = left ? `You have ${left} still to answer.` : "You have answered everything."
  const again = saved.text ? " Your work has changed since you saved it." : ""
  return html`<section class="card handing">
    <div class="column">
      <h2>Hand it in</h2>
      <p role="status">${saved.text === text ? "Saved. Look in your Downloads folder, and give that file to your teacher." : todo + again}</p>
      <div class="runs">
        <${Button} look=${left || saved.text === text ? "pill" : "pill main"} onClick=${hand}>Save my hand-in<//>
        ${saved.text === text && html`<${Button} onClick=${leave}>Finish, for the next student<//>`}
      </div>
    </div>
    <div class="results">${sections.map(score)}</div>
  </section>`
}
