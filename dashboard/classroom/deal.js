// A student's real cards, under the clock.
import {Hand, Seconds} from "cranium/cards/hand"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useEffect} from "cranium/components/ui"

export function Deal({room, rally, marks, asked, most, open, faces}) {
  const [words, setWords] = useDraft("words instead of pictures", false)
  const running = room.parts.clock?.running
  useEffect(() => {
    const dark = () => document.hidden && running && room.send("pause")
    document.addEventListener("visibilitychange", dark)
    return () => document.removeEventListener("visibilitychange", dark)
  }, [running])

  const mark = (_, hand) =>
    html`<span class=${marks[hand] && "played"}>${marks[hand]?.map(right => (right ? "✓" : "✕")) ?? hand + 1}</span>`
  const another = marks.length >= asked ? "One more" : marks.length ? "Next" : "Start the first"
  return html`<div class="heading">
      <p class="tally">${Array.from({length: Math.max(asked, marks.length)}, mark)}</p>
      ${running && html`<${Seconds} room=${room}/>`}
    </div>
    <${Hand} room=${room} faces=${faces}/>
    ${!running && marks.length >= asked && html`<p class="waiting">That is all we need. Thank you!</p>`}
    ${
      !running &&
      marks.length < most &&
      html`<${Button} look="pill main big onward" disabled=${room.pending.some(sent => sent.do === "deal")}
          onClick=${() => room.send("deal", {pictures: !words})}>
          ${open ? "Carry on" : `${another} ${rally ? "Rally" : "card"}`}<//>
        <label class="option" hidden=${open}>
          <input type="checkbox" checked=${words} onChange=${() => setWords(!words)}/>Words instead of pictures
        </label>`
    }`
}
