// A button for each file. The server draws it, and ignores a second tap while it does.
import {save} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, panelView, useEffect, useParam, useState} from "cranium/components/ui"

function Figures({model}) {
  const files = useParam(model, "files")
  const [awaited, setAwaited] = useState()
  useEffect(() => {
    const arrived = file => {
      save(file)
      setAwaited()
    }
    model.on("msg:custom", arrived)
    return () => model.off("msg:custom", arrived)
  }, [model])
  const ask = name => {
    setAwaited(name)
    model.send_msg(name)
  }
  return html`<div class="fields">
    ${files.map(name => html`<${Button} key=${name} onClick=${() => ask(name)}>↓ ${name}<//>`)}
    <span class="note" role="status">${files.includes(awaited) && `Drawing ${awaited}…`}</span>
  </div>`
}

export const render = panelView(Figures)
