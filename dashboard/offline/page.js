// A lesson with no server. It plays back the recording of recording.py, and works out no chance itself.
import {Area} from "cranium/classroom/parts"
import {Button, ignoreSecondTap} from "cranium/components/inputs"
import {Drafts, html, panelView, useDraft, useMemo, useState} from "cranium/components/ui"
import {inflateSync} from "cranium/components/vendor/fflate"
import {Steps} from "cranium/learn/steps"
import {Exercise} from "cranium/lessons/ui/exercise"
import {useMarking} from "cranium/lessons/ui/marking"
import {PrimerCard} from "cranium/lessons/ui/primer"
import {Door, HandIn, numberFor, useDesk} from "cranium/offline/desk"

const RECORDING = JSON.parse(document.getElementById("recording").textContent)
const ONE_BY_ONE = RECORDING.totals.findLast((total, index) => total === index)

const unpacked = text =>
  JSON.parse(new TextDecoder().decode(inflateSync(Uint8Array.from(atob(text), letter => letter.charCodeAt(0)))))

function Page() {
  const desk = useDesk(RECORDING)
  return html`<div class="frame" onClickCapture=${ignoreSecondTap}><div class="column lesson">${
    desk.student
      ? html`<${Drafts.Provider} value=${desk.drafts}><${Lesson} ...${desk}/><//>`
      : html`<${Door} recording=${RECORDING} ...${desk}/>`
  }</div></div>`
}

function Lesson({student, leave, forgetful}) {
  const level = RECORDING.levels.find(({level}) => level === student.level)
  const number = numberFor(student.name)
  const pick = (list, further = 0) => list[(number + further) % list.length]
  const [common, moments] = useMemo(() => [level.common, pick(level.streams)].map(unpacked), [])
  const {brief, guesses, answer, assumptions, blank, versions, practice: sets} = common
  const version = pick(versions)
  const [progress, keep] = useDraft("progress", {guess: null, trials: 0, reveal: 0, practice: 0, reason: ""})
  const {guess, trials, reveal, practice, reason, primed = false} = progress
  const change = changes => keep({...progress, ...changes})

  // The trial that is watched, from 1. Past those that come one by one, watching adds nothing to the count.
  const [watched, watch] = useState(0)
  const run = total => {
    watch(total === trials + 1 ? total : 0)
    change({trials: total})
  }
  const one = () => (trials < ONE_BY_ONE ? run(trials + 1) : watch((watched % ONE_BY_ONE) + 1))
  const buttons = begun => html`<${Button} look="pill run" data-repeats disabled=${!begun} onClick=${one}>
      ${trials < ONE_BY_ONE ? "+1" : "Replay"}<//>
    ${RECORDING.totals.slice(ONE_BY_ONE).map(
      total => html`<${Button} look="pill run" disabled=${!begun || total <= trials} onClick=${() => run(total)}>
        To ${total.toLocaleString("en")}<//>`,
    )}`

  const moment = moments[RECORDING.totals.indexOf(trials)]
  const checks = practice ? pick(sets, practice) : version.check
  const shown = {
    brief,
    guess: guess === null ? null : [guess, guesses[Math.round((guess - brief.quantity.low) / brief.quantity.step)]],
    wanted: trials,
    summary: moment.summary,
    script: watched ? moments[watched].script : moment.script,
    single: watched > 0,
    pictures: moment.pictures[reveal].map((changes, index) => ({...blank[reveal][index], ...changes})),
    answer: reveal ? answer : null,
    because: version.predict,
    work: version.work,
    checks: checks.parts.length > 0 && {...checks, practice},
  }
  const why = html`<${Area} label="In your own words" maxlength="1000" value=${reason} disabled=${guess !== null}
    onType=${reason => change({reason})}/>`
  return html`<div class="column menu">
      <div class="heading"><h1>${brief.title}</h1><div class="tabs">
        <span class="student"><b>${student.name}</b> · ${level.words}</span>
        <${Button} aria-expanded=${!primed} onClick=${() => change({primed: !primed})}>The game<//>
        <${Button} onClick=${leave}>Change student<//>
      </div></div>
      ${forgetful && html`<p class="problem" role="alert">This browser will not keep your work. Save your hand-in before you close or reload the page.</p>`}
      <${PrimerCard} primer=${brief.primer} hidden=${primed} onClose=${() => change({primed: true})}/>
    </div>
    <${Steps} ...${{shown, change, buttons}} name="lesson" onPress=${one} reason=${why} marked/>
    ${reveal > 0 && version.own.parts.length > 0 && html`<${Own} ...${version.own}/>`}
    ${guess !== null && html`<${HandIn} recording=${RECORDING} settings=${common.settings} ...${{student, version, progress, leave}}/>`}
    <p class="note">${assumptions}</p>`
}

/** The questions that a teacher added to their own copy. */
function Own({parts, marking}) {
  const {marks, mark} = useMarking("own", marking)
  const [written, write] = useDraft("written", {})
  const asked = (part, index) =>
    part.layout === "written"
      ? html`<${Area} label=${part.words} rows="3" maxlength="1000" value=${written[part.key] ?? ""}
          onType=${text => write({...written, [part.key]: text})}/>`
      : html`<${Exercise} parts=${[part]} name="own ${index}" marks=${marks} mark=${mark}/>`
  return html`<section class="card column own"><h2>Your teacher’s questions</h2>${parts.map(asked)}</section>`
}

export const render = panelView(Page)
