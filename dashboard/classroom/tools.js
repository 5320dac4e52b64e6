// The teacher's dialogs. They open on the projector, so none of them ever shows the secret link.
import {field, form, TEACHER} from "cranium/classroom/bits"
import {Draft} from "cranium/classroom/draft"
import {button} from "cranium/components/controls"
import {h, save, sentence} from "cranium/components/dom"

const SLIPS = `
  body { display: grid; grid-template-columns: 1fr 1fr; margin: 0; font: 12px sans-serif; }
  section { padding: 8px 14px; border: 1px dashed; break-inside: avoid; }
  h2 { margin: 0; font-size: 14px; }
  ol { columns: 2; }`

export class Tools {
  element = h("dialog.card", {"aria-labelledby": "asking", onclick: ({target}) => target === this.element && this.element.close()})
  #problem = h("p.problem", {role: "alert"})

  constructor(send, secret) {
    Object.assign(this, {send, secret})
  }

  open(title, ...children) {
    const close = button("pill", "Close", () => this.element.close())
    this.#problem.hidden = true
    this.element.replaceChildren(h("div.column", {}, h("div.heading", {}, h("h2", {id: "asking"}, title), close), this.#problem, ...children))
    if (!this.element.open) this.element.showModal()
  }

  room({room, brief, notes}) {
    const group = (title, ...buttons) => h("section", {}, h("h3", {}, title), h("div.buttons", {}, buttons))
    const table = (words, table) => button("pill", words, () => this.send({do: "export", table}))
    this.open(`Room ${room.code}`,
      group("Teach",
        brief ? this.#action("Choose another activity", {do: "begin", key: ""}) : null,
        this.#action(room.simulated ? "Remove the simulated students" : "Rehearse with simulated students", {do: "rehearse", on: !room.simulated}),
        notes && h("a.pill", {href: notes.link, target: "_blank"}, "Teacher’s notes")),
      notes && h("p.note", {}, notes.secret
        ? "This room’s answer is a secret even from the notes, so ignore theirs."
        : "The notes give away the answer, so keep them off the projector."),
      group("Screen",
        button("pill", "Full screen", () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
        button("pill", "Light or dark", () => switchTheme())),
      group("Export as CSV", table("Students", "students"), table("Outcomes", "outcomes"), table("Real cards", "cards")),
      group("Keep",
        button("pill", "Copy the secret teacher’s link", ({currentTarget}) => this.#copy(room.code, currentTarget)),
        h("a.pill", {href: "class"}, "Leave"),
        h("a.pill", {href: "class", onclick: () => localStorage.removeItem(TEACHER + room.code)}, "Leave, and forget it on this computer"),
        button("pill.danger", "Delete the room…", () => this.open(`Delete room ${room.code}?`,
          h("p", {}, "Every name and result in it goes for good. Export first to keep them."),
          this.#action("Delete it", {do: "delete"}, "pill.danger")))),
      h("p.note", {}, "The link runs this room from any device, such as your phone. If you lose it, run “cranium rooms” on the server."))
  }

  settings(key, {menu}) {
    this.draft = new Draft(key, this.send, () => this.element.close())
    this.open(`Settings: ${menu.find(([other]) => other === key)[1]}`, this.draft.element)
  }

  student(entry, parts) {
    const {name, number, kind, guess, note} = entry
    this.open(name,
      h("p", {}, [guess && `Predicted ${guess}.`, note !== guess && note].filter(Boolean).join(" ")),
      h("div.buttons", {},
        entry.typed ? button("pill", "Correct the tallies", () => this.tallies(parts, entry)) : null,
        kind === "student" ? this.#action("Move to another phone", {do: "move", number}) : null,
        this.#action("Remove, with their results", {do: "remove", number}, "pill.danger")),
      kind === "student" ? h("p.note", {}, "After a move, the next phone to join with this nickname carries on their work.") : null)
  }

  /** For a group without a phone. The form stays open for the next group. */
  tallies(parts, entry) {
    const {brief: {quantity, board, teams}, tallies, roster} = parts
    const times = quantity.unit ? 1 : 100
    let count = roster.filter(({kind}) => kind === "typed").length + 1
    const unused = () => {
      while (roster.some(({name}) => name === `Group ${count}`)) count++
      return `Group ${count++}`
    }
    const saved = h("p", {role: "status"})
    const enter = ({name, guess, team, ...counts}, element) => {
      const typed = Object.fromEntries(Object.entries(counts).map(([at, text]) => [tallies[at], Number(text)]))
      saved.textContent = ""
      this.#problem.hidden = true
      this.send({do: "tally", name, guess: guess ? guess / times : null, tallies: typed, ...team && {team: Number(team)}})
      this.onsaved = () => {
        if (entry) return this.element.close()
        element.reset()
        element.elements.name.value = unused()
        element.elements.guess.focus()
        saved.textContent = `Saved ${name}.`
      }
    }
    const guess = entry?.typed.guess ?? null
    this.open("Type in a group’s tallies",
      h("p", {}, board ? "Give each group a slip of trials to count, and type in what they call out." : "Let each group try cards from your own box, and type in how many they got right and wrong."),
      board ? button("pill", "Print slips of trials", () => this.send({do: "slips"})) : null,
      form("column", enter,
        h("div.fields", {},
          field("Group", {name: "name", value: entry?.name ?? unused(), required: "", maxlength: 20}),
          field(`Prediction (${quantity.unit?.[1] ?? "%"})`, {name: "guess", type: "number", step: "any", min: times * quantity.low, max: times * quantity.high, value: guess === null ? "" : +(times * guess).toFixed(4)}),
          board ? null : h("label.field", {}, "Team", h("select", {name: "team"}, teams.map((team, seat) => h("option", {value: seat, ...seat === entry?.seat && {selected: ""}}, team))))),
        h("div.fields", {}, tallies.map((label, at) => field(label, {name: at, type: "number", min: 0, placeholder: 0, value: entry?.typed.tallies[label] ?? ""}))),
        h("button.pill.main", {}, "Save"), saved))
  }

  /** What the server sends to this teacher alone. */
  hear({ack, problem, preview, download, slips}, {brief}) {
    if (problem || preview) Object.assign(this.#problem, {hidden: !problem, textContent: problem && sentence(problem)})
    if (preview) this.draft?.show(preview)
    if (ack && this.onsaved) {
      if (!problem) this.onsaved()
      this.onsaved = null
    }
    if (download) save(download)
    if (slips) this.#print(slips, brief)
  }

  #action(words, action, look = "pill") {
    return button(look, words, () => {
      this.send(action)
      this.element.close()
    })
  }

  /** `navigator.clipboard` needs HTTPS, which a laptop in a classroom does not have. */
  #copy(code, pressed) {
    const link = new URL(`class?room=${code}#${this.secret}`, this.door ?? location.href).href
    document.addEventListener("copy", event => {
      event.clipboardData.setData("text/plain", link)
      event.preventDefault()
      pressed.textContent = "Copied. Keep it from the class"
    }, {once: true})
    document.execCommand("copy")
  }

  #print(slips, {title, question}) {
    this.paper?.remove()
    document.body.append(this.paper = h("iframe", {title: "Slips", style: "position: fixed; visibility: hidden"}))
    this.paper.contentDocument.body.append(h("style", {}, SLIPS), ...slips.map((trials, slip) => h("section", {},
      h("h2", {}, `Group ${slip + 1}: ${title}`), h("p", {}, `${question} Predict, then tally these trials.`),
      h("ol", {}, trials.map(trial => h("li", {}, trial))))))
    this.paper.contentWindow.print()
  }
}
