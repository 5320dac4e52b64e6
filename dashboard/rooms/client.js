// The browser's end of a room. It reconnects for ever, and sends again whatever has not been answered.
import {save} from "cranium/components/dom"
import {ignoreSecondTap, Toast} from "cranium/components/inputs"
import {html, useEffect, useLayoutEffect, useMemo, useState} from "cranium/components/ui"

const SILENCE_MS = 8000 // a socket can be dead and not know it; the server speaks every 3 seconds
const COAST_SECONDS = 1.5 // how far a clock runs on without news
const HELD_MS = 1500 // an action that waited this long was no second tap

export const randomKey = (bytes = 16) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map(byte => byte.toString(16).padStart(2, "0")).join("")

const page = randomKey(6)
let numbered = 0

class Connection {
  parts = null // the screen, once it has come
  problem = ""
  box = null // the name of the box that the problem is about
  reply = null // to the last message
  refused = null // the news that put us out
  #outbox
  #waiting = new Map()
  #socket
  #timer
  #timed

  constructor(entry, onchange, onreply) {
    Object.assign(this, {entry, onchange, onreply})
    this.#outbox = JSON.parse(sessionStorage.getItem(this.#name) ?? "[]")
    this.#connect()
  }

  /** The messages that the server has yet to answer. */
  get pending() {
    return this.#outbox.map(({message}) => message)
  }

  /** The seconds on this seat's clock. */
  get elapsed() {
    const {spent = 0, running, limit} = this.parts?.clock ?? {}
    const since = running ? Math.min((performance.now() - this.#timed) / 1000, COAST_SECONDS) : 0
    return Math.min(spent + since, limit ?? Infinity)
  }

  /** Resolves to the answer, which may have a `reply`, a `problem`, or be `late`.
   * A problem is also shown over the page, unless the caller will show it `itself`. */
  send(action, more = {}, {itself = false} = {}) {
    const letter = {page, number: ++numbered, step: this.parts?.step, message: {do: action, ...more}, sent: Date.now()}
    this.#keep([...this.#outbox, letter])
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(letter))
    this.complain("")
    return new Promise(resolve => this.#waiting.set(letter, {resolve, itself}))
  }

  complain(problem) {
    Object.assign(this, {problem, box: null})
    this.onchange()
  }

  close() {
    clearTimeout(this.#timer)
    Object.assign(this.#socket, {onopen: null, onmessage: null, onclose: null}).close()
  }

  get #name() {
    return `cranium-outbox ${JSON.stringify(this.entry)}`
  }

  #keep(letters) {
    this.#outbox = letters
    try {
      sessionStorage.setItem(this.#name, JSON.stringify(letters))
    } catch {
      // A large upload does not fit. It is still sent again after a cut, but not after a reload.
    }
  }

  #connect() {
    const address = new URL(`${location.pathname.replace(/\/$/, "")}/room`, location.href)
    address.protocol = address.protocol.replace("http", "ws")
    this.#socket = Object.assign(new WebSocket(address), {
      onopen: () => {
        const greeting = this.greet ? [{page, number: 0, message: this.greet()}] : []
        for (const message of [this.entry, ...greeting, ...this.#outbox]) this.#socket.send(JSON.stringify(message))
      },
      onmessage: ({data}) => this.#read(JSON.parse(data)),
      onclose: () => this.#retry(),
    })
    this.#expect()
  }

  #expect() {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS)
  }

  #retry() {
    this.close()
    document.getElementById("offline").hidden = false
    this.#timer = setTimeout(() => this.#connect(), 300 + 1000 * Math.random()) // not all at once
  }

  #read(news) {
    const {parts, logs, refused} = news
    this.#socket.send("")
    this.#expect()
    document.getElementById("offline").hidden = true
    if (parts || logs) this.parts = {...this.parts, ...parts}
    if (parts?.clock) this.#timed = performance.now()
    for (const [name, [same, items]] of Object.entries(logs ?? {})) {
      this.parts[name] = (this.parts[name] ?? []).slice(0, same).concat(items)
    }
    if (refused) {
      this.refused = news
      this.close()
    }
    this.#settle(news)
    if (Object.keys(news).length) this.onchange()
  }

  #settle(news) {
    const letter = this.#outbox.find(({page, number}) => `${[page, number]}` === `${news.ack}`)
    const {resolve, itself} = this.#waiting.get(letter) ?? {}
    if (news.problem && !itself) Object.assign(this, {problem: news.problem, box: news.box})
    if (news.reply && news.ack[1] === 0) this.onreply?.(news.reply)
    if (!letter) return
    if (news.late && Date.now() - letter.sent > HELD_MS)
      this.problem = "that arrived after things had moved on, so it did not count"
    this.#keep(this.#outbox.filter(other => other !== letter))
    this.#waiting.delete(letter)
    this.reply = news.reply
    if (news.reply?.download) save(news.reply.download)
    if (news.reply) this.onreply?.(news.reply)
    resolve?.(news)
  }
}

/** The connection to `{kind, room, key}`. The component is drawn again whenever it has news.
 * `greet` gives a question that is asked at each connection, before any message that has waited. */
export function useRoom(entry, onreply, greet) {
  const [, redraw] = useState()
  const connection = useMemo(() => new Connection(entry, () => redraw({})), [JSON.stringify(entry)])
  useLayoutEffect(() => () => connection.close(), [connection])
  return Object.assign(connection, {onreply, greet})
}

/** The address's parameters, and a way to change them that leaves Back working. */
export function useAddress() {
  const [, redraw] = useState()
  useEffect(() => {
    const moved = () => redraw({})
    addEventListener("popstate", moved)
    return () => removeEventListener("popstate", moved)
  }, [])
  const go = (query, {replace = false} = {}) => {
    const search = new URLSearchParams(query).toString().replaceAll("%2C", ",")
    history[replace ? "replaceState" : "pushState"](null, "", search ? `?${search}` : location.pathname)
    redraw({})
  }
  return [Object.fromEntries(new URLSearchParams(location.search)), go]
}

/** What goes round a room's screen.
 * What is `floating` lies outside the frame, since in older Safari a container holds even fixed boxes. */
export function Frame({room, projected, floating, children}) {
  return html`<${Toast} problem=${room.problem} large=${projected} onClose=${() => room.complain("")}/>
    <div onClickCapture=${ignoreSecondTap}>${floating}<div class="frame">${children}</div></div>`
}
