// The way in. `?code=` is a student, `?room=` is a teacher, and neither is the front door.
// A teacher's link has its secret after the #, which is never sent and is gone from the address at once.
import {field, form, STUDENT, TEACHER} from "cranium/classroom/bits"
import {Phone} from "cranium/classroom/phone"
import {Projector} from "cranium/classroom/projector"
import {randomKey, Wire} from "cranium/classroom/wire"
import {button, Toast} from "cranium/components/controls"
import {badge, h, ignoreDoubleClicks, sentence} from "cranium/components/dom"

const host = document.getElementById("class")
const main = h("div")
const toast = new Toast()
host.attachShadow({mode: "open"}).append(host.firstChild.content, h("div.frame", {}, main), toast.element)

ignoreDoubleClicks(host.shadowRoot, target => target.closest("button:not(.run)") || target.matches("dialog"))

const tidied = code => code.replace(/\s/g, "").toUpperCase()

function frontDoor(problem = "", typed = "") {
  delete document.body.dataset.bare
  const open = ({currentTarget}) => {
    currentTarget.disabled = true
    const wire = new Wire({do: "open"}, ({opened, refused}) => {
      wire.close()
      if (refused) return frontDoor(refused)
      localStorage.setItem(TEACHER + opened.code, opened.key)
      location.search = `room=${opened.code}`
    })
  }
  const mine = Object.keys(localStorage).filter(key => key.startsWith(TEACHER)).map(key => key.slice(TEACHER.length))
  main.replaceChildren(h("div.door", {},
    h("h1", {}, "Class"),
    problem ? h("p.problem", {role: "alert"}, sentence(problem)) : null,
    form("card.column", ({code}) => location.search = new URLSearchParams({code: tidied(code)}),
      h("h2", {}, "Students"),
      field("The code on the projector", {name: "code", value: typed, required: "", maxlength: 12, autocapitalize: "characters", spellcheck: false, class: "code"}),
      h("button.pill.main.big", {}, "Join the class")),
    h("section.card.column", {},
      h("h2", {}, "Teachers"),
      h("p.characters", {}, [0, 1, 2, 3].map(badge)),
      h("p", {}, "Put this screen on the projector. Students join from their phones, and their predictions and trials pool live. Every step tells you what comes next. No accounts, no preparation."),
      button("pill.main.big", "Open a room", open),
      mine.length ? h("p.mine", {}, "Your rooms: ", mine.sort().map(code => h("a", {href: `?room=${code}`}, code))) : null)))
}

function enter(code, teaching) {
  const stored = (teaching ? TEACHER : STUDENT) + code
  const key = (teaching && location.hash.slice(1)) || localStorage.getItem(stored) || randomKey()
  history.replaceState(null, "", location.pathname + location.search)
  let view
  const wire = new Wire({do: "enter", code, key, teaching}, news => {
    if (news.gone) localStorage.removeItem(stored)
    if (news.refused) return frontDoor(news.refused, teaching || news.gone ? "" : code)
    if (news.problem && !main.querySelector("dialog[open]")) toast.show(news.problem) // a dialog shows its own
    if (!("me" in wire.parts)) return
    if (!view) {
      localStorage.setItem(stored, key)
      document.body.dataset.bare = ""
      const send = action => {
        toast.clear()
        wire.send(action)
      }
      view = teaching ? new Projector(send, key) : new Phone(send, code)
      main.replaceChildren(view.element)
    }
    view.show(wire.parts, news)
  })
  main.replaceChildren(h("p.waiting", {role: "status"}, "Finding the room…"))
}

const {room, code} = Object.fromEntries(new URLSearchParams(location.search))
if (room || code) enter(tidied(room || code), Boolean(room))
else frontDoor()
addEventListener("hashchange", () => /^#\w{32}$/.test(location.hash) && location.reload())
