// The cards in play, under a bar with the clock.
import {Spread} from "cranium/cards/spread"
import {button, region} from "cranium/components/controls"
import {count, h} from "cranium/components/dom"
import {SECONDS} from "cranium/game"

const FOCUS_MS = 900 // keys meant for a guess must not press Continue

export class Hand {
  #arena
  #later = 0

  constructor(arena) {
    this.#arena = arena
    this.spread = new Spread((action, more) => arena.act(action, more), () => arena.line.send("look"), true)
    this.seconds = h("b.seconds", {role: "timer", "aria-label": "Seconds left"})
    this.fuse = h("span.fuse")
    this.words = h("span", {role: "status"})
    this.next = region("span", stage => {
      const [look, action, label] = {
        example: ["main", "continue", "Got it"],
        card: ["plain", "pause", "Pause"],
        paused: ["main", "start", "Resume"],
        reveal: ["main", "continue", "Continue"],
      }[stage]
      return button(look, label, () => arena.act(action))
    })
    this.cover = h("p.cover", {}, "Paused. The card is hidden and the clock has stopped.")
    this.element = h("div.hand", {hidden: ""},
      h("div.bar", {}, this.seconds, h("div", {}, this.words, this.fuse), this.next),
      this.spread.tabs, this.spread.card.element, this.cover)
  }

  time(text, share) {
    if (this.seconds.textContent !== text) this.seconds.textContent = text
    this.fuse.style.setProperty("--left", share)
  }

  /** How the card stands, in a few words. */
  status({stage, turn, faces, names, shout, clock}) {
    const spaces = count(turn.spin?.lights ?? 0, "space")
    const right = faces?.filter(({result}) => result === "right").length
    if (stage === "example") return "An example: untimed, and it does not count."
    if (stage !== "reveal") {
      return {
        "Card": `Get it to move ${spaces}.`,
        "Club card": clock?.limit === null ? `The bots wait until you pass. For ${spaces}.` : `Race the bots for ${spaces}!`,
        "Turbo Rally": "Any order. A space for each one right.",
        "Finale": "Any order. Two right collects the card.",
      }[turn.kind]
    }
    const late = clock.elapsed === clock.limit ? "Time is up. " : ""
    if (faces.length > 1) return `${late}${right} of 3 right.`
    if (turn.kind === "Card") return right ? "Right! On you go." : `${late}No move this time.`
    const when = shout?.second ? ` after ${Math.floor(shout.second)} seconds` : ""
    if (right) return shout && when ? `You were first! ${names[shout.seat]} would have shouted${when}.` : "You were first!"
    return shout ? `${names[shout.seat]} shout it${when}!` : `${late}Nobody got it.`
  }

  show(scene) {
    const {stage, clock, faces = []} = scene
    const {received, still} = clock ? this.#arena : {}
    const moved = this.next.update(clock ? stage : "card")
    const onward = () => this.next.firstChild.focus({preventScroll: true})
    this.element.hidden = !clock
    const {fresh, ended} = this.spread.show(faces, {...clock, seconds: clock?.limit ?? SECONDS, received, reducedMotion: still})
    if (fresh || ended) clearTimeout(this.#later)
    if (!clock) return
    this.words.textContent = this.status(scene)
    this.cover.hidden = stage !== "paused"
    if (fresh && innerWidth < 880) this.#arena.element.scrollIntoView()
    if (ended) this.#arena.sounds.play(clock.elapsed === clock.limit && ended === "wrong" ? "buzz" : ended)
    if (stage === "paused" && moved) onward()
    if ((fresh || ended) && faces.length && faces.every(({reveal}) => reveal)) this.#later = setTimeout(onward, FOCUS_MS)
  }
}
