// The finished story or song, on a sheet of its own.
import {h} from "cranium/components/dom"

const SHEET = `<!doctype html><html lang="en"><style>
  body { max-width: 36em; margin: 2em auto; padding: 0 1em; font: 17pt/1.5 Georgia, serif; overflow-wrap: anywhere; }
  h1 { padding-bottom: .3em; border-bottom: 4px double; font-size: 28pt; line-height: 1.15; }
  p { break-inside: avoid; }
  footer { margin-top: 2em; font-size: 12pt; font-style: italic; }
</style></html>`

export function print(parent, {title, whole, points, credit}, names) {
  const line = ({spans}) =>
    h(
      "p",
      {},
      spans.map(([text, look]) => (look ? h("b", {}, text) : text)),
    )
  const credits = names
    .map((name, seat) => `${name} (${points[seat]} point${points[seat] === 1 ? "" : "s"})`)
    .join(", ")
  const onload = ({target: {contentDocument: sheet, contentWindow}}) => {
    sheet.title = title
    sheet.body.append(h("h1", {}, title), ...whole.map(line), h("footer", {}, `By ${credits}. ${credit}`))
    contentWindow.print()
  }
  parent.querySelector("iframe")?.remove()
  // Some browsers print a hidden frame as a blank page, so it is only made too small to see.
  parent.append(h("iframe", {tabindex: -1, "aria-hidden": "true", title: "To print", srcdoc: SHEET, onload}))
}
