// Where a student types a room's code, and a teacher opens a room or goes back to one.
import {Characters, Field, Form, Problem, TEACHER, tidied} from "cranium/classroom/parts"
import {Button} from "cranium/components/inputs"
import {html, useDraft, useLayoutEffect} from "cranium/components/ui"
import {Frame, useRoom} from "cranium/rooms/client"

export const NO_SUCH_LINK = "this link opens no room; “cranium rooms” on the server lists the right ones"

// A teacher may well give the class the address that their own browser shows.
const NOT_THEIRS =
  "students: press “Join the class”. Teachers: this browser lacks the room’s secret link, which “cranium rooms” on the server lists"

/** `wanted` is the code of a room whose secret this browser has lost, and the server may have. */
export function Lobby({problem, code = "", wanted, enter}) {
  const teach = (room, how) => {
    localStorage.setItem(TEACHER + room, lobby.parts.rooms[room])
    enter({room}, how)
  }
  const lobby = useRoom({kind: "class lobby"}, reply => teach(reply.go))
  const [typed, type] = useDraft("code", code || wanted || "")
  const rooms = lobby.parts?.rooms
  useLayoutEffect(() => void (rooms?.[wanted] && teach(wanted, {replace: true})), [rooms, wanted])
  if (wanted && !lobby.refused && (!rooms || rooms[wanted])) return null

  const kept = Object.keys(localStorage).flatMap(name => name.split(TEACHER).slice(1))
  const mine = [...new Set([...kept, ...Object.keys(rooms ?? {})])].sort()
  const join = () => {
    type()
    enter({code: tidied(typed)})
  }
  return html`<${Frame} room=${lobby}><div class="door">
    <h1>Class</h1>
    <${Problem} words=${problem ?? lobby.refused?.refused ?? (wanted && NOT_THEIRS)}/>
    <${Form} look="card" onSubmit=${join}>
      <h2>Students</h2>
      <${Field} label="The code on the projector" class="code" value=${typed} onType=${type}
        required maxlength="12" autocapitalize="characters" spellcheck=${false}/>
      <button class="pill main big">Join the class</button>
    <//>
    <section class="card column">
      <h2>Teachers</h2>
      <${Characters}/>
      <p>Teach a lesson on the projector while students join in from their phones, set homework and mark it,
        or run a contest. Every step tells you what comes next. No accounts, no preparation.</p>
      <${Button} look="pill main big" disabled=${lobby.pending.length > 0} onClick=${() => lobby.send("open")}>Open a room<//>
      ${mine.length > 0 && html`<p class="mine">Your rooms: ${mine.map(room => html`<a href="?room=${room}">${room}</a>`)}</p>`}
    </section>
  </div><//>`
}
