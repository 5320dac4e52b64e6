// A study's question, its fields, and Run and Cancel. It checks nothing: the server does.
import {button, encoded, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {drawField} from "cranium/components/field"

/** [name, base 64] of each file; or, sparing a long upload that would be refused, only their size. */
function contents(files, limit) {
  const size = [...files].reduce((sum, file) => sum + file.size, 0)
  return size > limit ? size : Promise.all([...files].map(async file => [file.name, await encoded(file)]))
}

function heading({question, method, examples}) {
  const links = examples.flatMap(([words, href], at) => [at ? " or " : " Try ", h("a", {href}, words)])
  return h("div", {}, h("h2", {}, question), h("p.note", {}, method, links, links.length > 0 && "."))
}

export function render({model}) {
  const boxes = new Map()
  const touched = new Set()
  const cancel = button("pill", "Cancel", () => model.send_msg("cancel"))
  const status = h("p.note", {role: "status"})
  const bar = h("progress", {"aria-label": "Progress"})
  const running = h("div.fields.running", {}, h("button.pill.main", {}, "Run"), cancel, h("div.progress", {}, status, bar))
  const fields = h("div.fields.answers", {}, running)
  const messages = region("div", (problem, notice) =>
    problem ? h("p.problem", {role: "alert"}, problem) : notice && h("p.notice", {role: "status"}, notice))

  function draw() {
    while (fields.firstChild !== running) fields.firstChild.remove()
    running.before(...model.fields.flatMap(field => {
      const before = boxes.get(field.key)?.control
      const kept = touched.has(field.key) && (field.kind !== "choice" || field.options.includes(before.value))
      if (!before?.files) boxes.set(field.key, drawField(field, kept ? before.value : field.value))
      return [...field.new_row ? [h("div.break")] : [], boxes.get(field.key)]
    }))
  }

  function edited({target}) {
    touched.add(target.name)
    for (const {key, follows} of model.fields) {
      if (follows?.[0] !== target.name || !Object.hasOwn(follows[1], target.value)) continue
      boxes.get(key).control.value = follows[1][target.value]
      touched.add(key)
    }
  }

  async function run(event) {
    event.preventDefault()
    const values = {}
    for (const {key, limit} of model.fields) {
      const {files, value} = boxes.get(key).control
      values[key] = files ? await contents(files, limit) : value
    }
    model.send_msg({run: values})
  }

  function show() {
    const {progress} = model
    cancel.disabled = !progress.running
    status.ariaLive = progress.running ? "off" : "polite"
    status.textContent = progress.status
    bar.value = progress.done
    messages.update(progress.problem, progress.notice)
  }

  draw()
  show()
  model.on("fields", draw)
  model.on("progress", show)
  return h("form.card.study", {"aria-label": model.words.question, onsubmit: run, oninput: edited},
    model.words.method ? heading(model.words) : null, fields, messages)
}
