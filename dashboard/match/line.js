// The line to the server's desk, and all that belongs to the browser: address, cookie and files.
import {encoded, Toast} from "cranium/components/controls"
import {h, ignoreDoubleClicks, save} from "cranium/components/dom"

const COOKIE_SECONDS = 400 * 24 * 3600 // the longest that browsers allow
const MAX_UPLOAD = 2_000_000
const RETRY_MS = 3000

export class Line {
  #model
  #views
  #view = null
  #shown = null // the key of the game on show, or the lobby's player
  #retry = 0
  #closing = new AbortController()

  /** `Lobby` and `Game` are views: made with this line, they have `element` and `show`. */
  constructor(model, Lobby, Game) {
    this.#model = model
    this.#views = {Lobby, Game}
    this.toast = new Toast()
    this.main = h("div", {}, h("p.loading", {}, "Setting out the board…"))
    this.element = h("div.frame", {}, this.toast.element, this.main)
    ignoreDoubleClicks(this.element)
    model.on("msg:custom", news => {
      const {screen, advice, problem, download} = JSON.parse(news)
      if (screen) this.#show(screen)
      if (advice) this.#view?.advise?.(advice)
      if (problem) this.#refused(problem)
      if (download) save(download)
    })
    model.on("remove", () => this.#close())
    const {signal} = this.#closing
    addEventListener("popstate", () => this.#followAddress(), {signal})
    document.addEventListener("visibilitychange", () => document.hidden || this.send("look"), {signal})
    this.#followAddress()
  }

  /** A message that gets no reply may have been lost with the connection, so look again. */
  send(action, more = {}) {
    if (action !== "look") this.toast.clear()
    this.#model.send_msg({do: action, ...more})
    clearTimeout(this.#retry)
    this.#retry = setTimeout(() => this.#view ? this.send("look") : this.#followAddress(), RETRY_MS)
  }

  async upload(action, file, limit = MAX_UPLOAD) {
    this.send(action, {name: file.name, content: await encoded(file, limit)})
  }

  #refused(problem) {
    clearTimeout(this.#retry)
    this.toast.show(problem)
    const loading = this.main.querySelector(".loading")
    if (loading && location.search) this.send("look") // a bad link still leads to the lobby
    loading?.remove()
  }

  #followAddress() {
    const {game, profile} = Object.fromEntries(new URLSearchParams(location.search))
    if (game) this.send("open", {game})
    else if (profile) this.send("recover", {profile})
    else this.send("leave")
  }

  #show({player, lobby, scene, picture}) {
    clearTimeout(this.#retry)
    if (player !== this.player) {
      const secure = location.protocol === "https:" ? "; secure" : ""
      document.cookie = `cranium-player=${player}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax${secure}`
      this.player = player
    }
    const subject = scene?.key ?? player
    if (subject !== this.#shown) {
      if (scene && !picture) return this.send("open", {game: scene.key}) // its opening was lost
      const address = location.pathname + (scene ? `?game=${scene.key}` : "")
      const moved = this.#view && address !== location.pathname + location.search
      history[moved ? "pushState" : "replaceState"](null, "", address)
      this.#view?.close?.()
      this.#view = new this.#views[scene ? "Game" : "Lobby"](this, scene ?? lobby, picture)
      this.#shown = subject
      this.main.replaceChildren(this.#view.element)
    }
    this.#view.show(scene ?? lobby)
  }

  #close() {
    clearTimeout(this.#retry)
    this.#closing.abort()
    this.#view?.close?.()
  }
}
