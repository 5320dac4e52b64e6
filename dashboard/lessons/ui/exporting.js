// The teacher's button for lessons that need no server. offline/download.py answers it.
import {save, sentence} from "cranium/components/dom"
import {Button, ignoreSecondTap} from "cranium/components/inputs"
import {html, useEffect, useRef, useState} from "cranium/components/ui"

const ALL = "Every lesson as a file that works with no server and no network, with its worksheets and keys."
const SAVED = "Saved. Unzip it, and open index.html."

const lastLine = ({responseText}) => JSON.parse(responseText.split("\n").at(-2) ?? "{}")

/** It exports all our lessons, or the teacher's own one that `own` resolves to. */
export function Exporting({own, label = "Export for use with no server", words = ALL, ...rest}) {
  const [{share, note = words}, show] = useState({})
  const request = useRef()
  useEffect(() => () => request.current?.abort(), [])
  const begin = async () => {
    show({share: 0, note: "Exporting: starting"})
    const sent = new XMLHttpRequest()
    request.current = sent
    const body = own && JSON.stringify(await own())
    if (request.current !== sent) return
    sent.onprogress = () => {
      const {share, words} = sent.status === 200 ? lastLine(sent) : {}
      if (words) show({share, note: words})
    }
    sent.onload = () => {
      if (sent.status !== 200) return sent.onerror()
      const {download, problem} = lastLine(sent)
      if (download) save(download)
      show({note: download ? SAVED : sentence(problem)})
    }
    sent.onerror = () => show({note: "The server is out of reach, so nothing was saved. Try again."})
    sent.open("POST", "export")
    sent.send(body)
  }
  const busy = share !== undefined
  const stop = () => {
    request.current.abort()
    request.current = null
    show({})
  }
  return html`<div class="exporting" onClickCapture=${ignoreSecondTap}>
    <p role="status">${note}</p>
    ${busy && html`<progress aria-label="Exported" value=${share}/>`}
    <${Button} ...${busy ? {} : rest} onClick=${busy ? stop : begin}>${busy ? "Stop" : label}<//>
  </div>`
}
