// Who sits where, the game's settings, and playback.
import {capitalised} from "cranium/components/dom"
import {Button, Select} from "cranium/components/inputs"
import {html, useDraft, useRef} from "cranium/components/ui"
import {Seat} from "cranium/shelf/parts"

const [PERSON, FRIEND] = ["you", "friend"]
const SPEEDS = [1, 2, 4, 16]

export const botOptions = names => [...new Set(names)].map(name => [name, capitalised(name)])

const isBot = name => name !== PERSON && name !== FRIEND

/** What the controls hold. A change that would end a game or its score waits to be confirmed. */
export function useChoices(room, frame) {
  const [draft, setDraft] = useDraft(`choices ${room.entry.room}`, null)
  const form = draft ?? room.parts.form
  const changes = useRef({}) // that are on their way
  const start = async link => {
    const {problem} = await room.send("set up", {link})
    if (!problem) setDraft()
  }
  const choose = async change => {
    const sent = {...changes.current, ...change}
    changes.current = sent
    const {reply} = await room.send("preview", {link: form.link, change: sent})
    if (sent !== changes.current) return
    changes.current = {}
    if (!reply) return
    const same = JSON.stringify(reply.form.link) === JSON.stringify(room.parts.form.link)
    setDraft(same ? undefined : reply.form)
    if (!same && !draft && !frame.step && !frame.score.some(Boolean)) start(reply.form.link)
  }
  const seat = names => choose({seats: names.join()})
  return {form, draft, choose, seat, start: () => start(draft.link), keep: () => setDraft()}
}

export function Seats({room, frame, choices, marked}) {
  const {seats, bots} = choices.form
  const {words, free, form} = room.parts
  const sit = (seat, name) => {
    const displaced = other => other === PERSON && name === PERSON && words.hides_hands
    choices.seat(seats.map((other, index) => (index === seat ? name : displaced(other) ? seats[seat] : other)))
  }
  const chip = (name, seat) => {
    const others = seats.filter((other, index) => index !== seat && !isBot(other))
    const shared = others.includes(PERSON) && !words.hides_hands
    const here = name === PERSON && others.length ? `Player ${seat + 1}` : shared ? "A friend, here" : "You"
    const taken = form.seats[seat] === FRIEND && !free.includes(seat)
    const options = [
      [PERSON, here],
      [FRIEND, taken ? frame?.names[seat] : "A friend’s phone"],
      ...botOptions(Object.keys(bots)),
    ]
    return html`<${Seat} seat=${seat} frame=${frame}>
      <${Select} options=${options} chosen=${name} onChoose=${chosen => sit(seat, chosen)} aria-label="Seat ${seat + 1}"
        aria-invalid=${marked(`seat ${seat}`) || marked("seats")}/>
    <//>`
  }
  return html`<div class="seats">${seats.map(chip)}</div>`
}

export const Confirm = ({room, choices: {draft, start, keep}}) =>
  draft &&
  !room.pending.some(message => message.do === "set up") &&
  html`<div class="card confirm" role="status">
    <p>Your changes need a new game.</p>
    <${Button} look="pill main" onClick=${start}>Start it<//><${Button} onClick=${keep}>Keep this game<//>
  </div>`

const AllOnPhones = ({choices, count = choices.form.seats.length, children = "All on phones", ...more}) =>
  html`<${Button} onClick=${() => choices.seat(Array(count).fill(FRIEND))} ...${more}>${children}<//>`

/** Before a party game begins, the quick way to seat a whole room. */
export function Company({choices}) {
  const {seats, settings} = choices.form
  const [, , , counts] = settings.find(([name]) => name === "players")
  const offer = count =>
    html`<${AllOnPhones} ...${{choices, count}} aria-label="${count} players on phones">${count}<//>`
  if (seats.includes(FRIEND)) return null
  return html`<div class="card company"><p><b>Got company? </b>Make this the shared screen. How many phones?</p>${counts.map(offer)}</div>`
}

const reveal = element => element?.scrollIntoView({block: "nearest"})

export function Invitation({room}) {
  const {free, code, invitations} = room.parts
  if (!free.length) return null
  if (!code) return html`<${Button} look="pill main" onClick=${() => room.send("invite")}>Invite your friend<//>`
  const [door] = invitations
  return html`<section class="card invitation" ref=${reveal}>
    ${door && html`<img src=${door.qr} alt="QR code of the invitation"/>`}
    <div>
      <h2>Invite your friend${free.length > 1 ? "s" : ""}</h2>
      ${
        door
          ? html`<p>Scan this, or open <b>${door.address}</b> and type</p>`
          : html`<p>Only this computer can reach this server: start it with <code>--host 0.0.0.0</code> for
            ${" "}phones. <a href="./join?code=${code}" target="_blank">Another window</a> can join now.</p>`
      }
      <p class="code">${code}</p>
    </div>
  </section>`
}

export function Controls({room, dealer, choices, marked, speed, setSpeed}) {
  const {words, canTakeBack, free, away} = room.parts
  const {seats, settings, link} = choices.form
  const [seed, typeSeed] = useDraft(`seed ${link.seed}`, link.seed)
  const watching = room.parts.form.seats.every(isBot)
  const switchMode = () =>
    choices.seat(watching ? [PERSON, ...seats.slice(1)] : seats.map(name => (isBot(name) ? name : words.opponent)))
  const befriend = name => {
    if (words.is_party && seats.includes(FRIEND)) {
      const spare = seats.some(isBot) ? seats.findIndex(isBot) : seats.length
      return choices.seat([...seats.slice(0, spare), FRIEND, ...seats.slice(spare + 1)])
    }
    const seated = seats.includes(PERSON) ? seats : [PERSON, ...seats.slice(1)]
    const spare = seated.some(isBot) ? seated.findIndex(isBot) : Number(seated.indexOf(PERSON) === 0)
    choices.seat(seated.map((other, seat) => (seat === spare ? name : other)))
  }
  const setting = ([name, label, value, values]) => {
    const choose = chosen => choices.choose({[name]: `${chosen}`})
    const box = {"aria-label": label, "aria-invalid": marked(name)}
    return html`<label>${label}${
      typeof value === "boolean"
        ? html`<input type="checkbox" checked=${value} onChange=${({target}) => choose(target.checked)} ...${box}/>`
        : html`<${Select} options=${values.map(n => [n, n])} chosen=${value} onChoose=${choose} ...${box}/>`
    }</label>`
  }
  const chooseSeed = async ({target}) => {
    await choices.choose({seed: target.value})
    if (room.box !== "seed") typeSeed()
  }
  const gone = away.filter(seat => !free.includes(seat))
  return html`<div class="card controls" role="group" aria-label="Controls">
    <${Button} onClick=${() => dealer.again()}>New game<//>
    ${
      words.takes_back &&
      !watching &&
      html`<${Button} aria-disabled=${!canTakeBack} onClick=${() => room.send("take back")}>Take back<//>`
    }
    ${
      (watching || words.runs_by_itself) &&
      html`<${Button} onClick=${() => dealer.pause(!dealer.paused)}>${dealer.paused ? "Play" : "Pause"}<//>`
    }
    ${watching && dealer.paused && html`<${Button} data-repeats onClick=${() => dealer.advance()}>Step<//>`}
    <${Button} onClick=${switchMode}>${watching ? "Take a seat" : "Watch bots"}<//>
    <${Select} options=${SPEEDS.map(n => [n, `${n}×`])} chosen=${speed} onChoose=${setSpeed} aria-label="Speed"/>
    <div class="settings friends">Play a friend
      ${!words.hides_hands && html`<${Button} onClick=${() => befriend(PERSON)}>On this device<//>`}
      <${Button} onClick=${() => befriend(FRIEND)}>On their phone<//>
      ${words.is_party && html`<${AllOnPhones} choices=${choices}/>`}
      ${gone.map(seat => html`<${Button} onClick=${() => room.send("unseat", {seat})}>Free ${dealer.frame?.names[seat]}’s seat<//>`)}
    </div>
    <div class="settings">
      ${settings.map(setting)}
      <label>Seed<input class="box" inputmode="numeric" value=${seed} aria-invalid=${marked("seed")}
        onInput=${({target}) => typeSeed(target.value)} onChange=${chooseSeed}/></label>
    </div>
  </div>`
}
