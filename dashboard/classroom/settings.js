// The teacher tries a lesson's settings, and reads the question that they make. Phones see none of it until it is asked.
import {useEditor} from "cranium/classroom/editor"
import {Form} from "cranium/classroom/parts"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useEffect, useState} from "cranium/components/ui"
import {Settings} from "cranium/lessons/ui/settings"
import {Givens} from "cranium/lessons/ui/tiles"

export function LessonSettings({room, subject: key, open}) {
  const [changes, setChanges] = useDraft(`settings ${room.entry.room} ${key}`, {})
  const [percent, setPercent] = useDraft(`secret ${room.entry.room} ${key}`)
  const edit = useEditor(room, open)
  const [preview, setPreview] = useState()
  useEffect(() => {
    room.send("preview", {key, changes}).then(({reply}) => reply && setPreview(reply))
  }, [JSON.stringify(changes)])
  if (!preview) return null

  const {fields, secret, words, whyNot, begun} = preview
  // They are kept in the order that they were made, for a new deck resets its rate.
  const change = latest => {
    const earlier = Object.entries(changes).filter(([name]) => !(name in latest || "scenario" in latest))
    setChanges({...Object.fromEntries(earlier), ...latest})
  }
  const ask = async () => {
    const {problem} = await room.send("begin", {
      key,
      changes: {...changes, ...(percent && {[secret[0]]: percent / 100})},
    })
    if (problem) return
    setChanges()
    setPercent()
    open()
  }
  return html`<${Form} look="draft" onSubmit=${ask}>
    <${Settings} settings=${fields} onChange=${change}>${
      secret &&
      html`<label>${secret[1]} (%)<input class="covered" type="number" min="1" max="99" placeholder="A random secret"
        autocomplete="off" value=${percent} onInput=${({target}) => setPercent(target.value)}/></label>`
    }<//>
    <div class="column asking" role="status">
      ${whyNot ? html`<p class="problem">${whyNot}</p>` : html`<b>${words[0]}</b><${Givens} givens=${words.slice(1)}/>`}
    </div>
    ${begun && html`<p>The class starts afresh. Its results so far stay in the room’s exports.</p>`}
    <button class="pill main big" disabled=${Boolean(whyNot)}>${begun ? "Start again with this question" : "Ask this question"}</button>
    <${Button} look="link" disabled=${Boolean(whyNot)} onClick=${() => edit("copy", {key, changes})}>Copy it with these numbers, to reword or to set as homework<//>
  <//>`
}
