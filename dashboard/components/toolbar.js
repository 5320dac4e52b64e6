import {button, encoded, filePicker} from "cranium/components/controls"
import {h, save} from "cranium/components/dom"
import {drawField} from "cranium/components/field"

export function render({model}) {
  const bar = h("div.fields.toolbar")
  let drawn = new Map()

  function draw(field) {
    const send = text => model.send_msg([field.key, text])
    if (field.kind === "button") return button("pill", field.label, () => send(""))
    if (field.kind === "open") return filePicker(field.label, field.options.join(), async file => send(await encoded(file, field.limit)))
    const box = drawField(field)
    box.control.addEventListener(field.kind === "text" ? "change" : "input", () => send(box.control.value))
    return box
  }

  /** A control stays for as long as only its value changes, so that a drag or a word is not cut short. */
  function show() {
    const focused = bar.getRootNode().activeElement?.name
    drawn = new Map(model.fields.map(field => {
      const shape = JSON.stringify({...field, value: null})
      const {box = draw(field), value} = drawn.get(shape) ?? {}
      if (box.control && value !== field.value && field.kind !== "range") box.control.value = field.value
      return [shape, {box, value: field.value}]
    }))
    const boxes = [...drawn.values()].map(({box}) => box)
    for (const old of [...bar.children]) boxes.includes(old) || old.remove()
    boxes.forEach((box, index) => box === bar.children[index] || bar.insertBefore(box, bar.children[index] ?? null))
    if (focused) bar.querySelector(`[name="${focused}"]`)?.focus()
  }

  show()
  model.on("fields", show)
  model.on("msg:custom", save)
  return bar
}
