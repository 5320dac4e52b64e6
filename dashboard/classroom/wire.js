// The line to a room. It reconnects for ever, and sends again whatever has not been answered.
const HEARTBEAT_MS = 15_000
const PATIENCE_MS = 8000 // a line that was open when the phone locked can be dead and not know it
const MOST_UNANSWERED = 20

export const randomKey = (bytes = 16) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map(byte => byte.toString(16).padStart(2, "0")).join("")

export class Wire {
  parts = {}
  #socket
  #unanswered = new Map()
  #closed = false
  #retry = 0
  #watch = 0

  /** `greeting` opens each connection. `onnews` is given the parts that have just come. */
  constructor(greeting, onnews) {
    Object.assign(this, {greeting, onnews})
    this.#connect()
    const look = () => document.hidden || this.#unanswered.size || this.send({do: "look"})
    setInterval(look, HEARTBEAT_MS)
    document.addEventListener("visibilitychange", look)
    addEventListener("online", look)
  }

  /** The server obeys an id once, so sending it twice is harmless. */
  send(action) {
    if (this.#closed || this.#unanswered.size >= MOST_UNANSWERED) return
    const message = {activity: this.parts.room?.activity, round: this.parts.brief?.round, ...action, id: randomKey(6)}
    this.#unanswered.set(message.id, message)
    if (this.#socket.readyState === WebSocket.OPEN) this.#write(message)
  }

  close() {
    this.#closed = true
    this.#drop()
  }

  #connect() {
    const address = new URL("class/line", location.href)
    address.protocol = address.protocol.replace("http", "ws")
    this.#socket = Object.assign(new WebSocket(address), {
      onopen: () => [this.greeting, ...this.#unanswered.values()].forEach(message => this.#write(message)),
      onmessage: ({data}) => this.#read(JSON.parse(data)),
      onclose: () => this.#drop(),
    })
    this.#expect()
  }

  #write(message) {
    this.#socket.send(JSON.stringify(message))
    this.#expect()
  }

  #expect() {
    this.#watch ||= setTimeout(() => this.#drop(), PATIENCE_MS)
  }

  #read(news) {
    this.#watch = clearTimeout(this.#watch)
    this.#unanswered.delete(news.ack)
    if (this.#unanswered.size) this.#expect()
    document.getElementById("offline").hidden = true
    Object.assign(this.parts, news)
    if (news.refused) this.close()
    this.onnews(news)
  }

  #drop() {
    Object.assign(this.#socket, {onopen: null, onmessage: null, onclose: null}).close()
    this.#watch = clearTimeout(this.#watch)
    clearTimeout(this.#retry)
    if (this.#closed) return
    document.getElementById("offline").hidden = false
    this.#retry = setTimeout(() => this.#connect(), 500 + 1500 * Math.random()) // not all at once
  }
}
