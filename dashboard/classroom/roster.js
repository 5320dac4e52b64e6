// Who is in the room. Names never shrink to fit, so a large class shows only those that matter now.
import {button, region} from "cranium/components/controls"
import {h, piece} from "cranium/components/dom"

const FEW = 12 // as many as fit with a row each
const [NEWEST, WAITING, AWAY, CLOSEST] = [24, 12, 4, 8] // the places for each group of a larger class

export class Roster {
  /** `onpick` is given the entry that the teacher pressed, and `onlist` the list of everyone, to show. */
  constructor(onpick, onlist) {
    this.onpick = onpick
    this.count = h("h2")
    this.glance = region("div.column.glance", (entries, teams) => entries.length > FEW ? this.#crowd(entries, teams) : this.#rows(entries, teams))
    this.everyone = region("div.column.everyone", (entries, teams) =>
      this.#rows(entries.toSorted((a, b) => a.name.localeCompare(b.name, "en", {numeric: true})), teams))
    this.opener = button("pill", "Everyone…", () => onlist(this.everyone))
    this.element = h("div.column.roster", {}, this.count, this.glance, this.opener)
  }

  /** An entry's `done` is true or false only while something is asked of the class. */
  show(entries, teams) {
    const done = entries.filter(({done}) => done).length
    this.count.textContent = asked(entries) ? `${done} of ${entries.length} done` : `${entries.length} joined`
    this.opener.hidden = entries.length <= FEW
    this.glance.update(entries, teams)
    this.everyone.update(entries, teams)
  }

  #crowd(entries, teams) {
    const open = entries.filter(({done}) => !done)
    const away = open.filter(({away}) => away)
    const here = open.filter(({away}) => !away)
    const scored = entries.filter(predicted).sort((a, b) => a.miss - b.miss)
    const absent = this.#names("Away", away, AWAY)
    const spare = away.length ? 0 : AWAY
    if (asked(entries)) return [pips(entries), this.#names("Waiting for", here, WAITING + spare), absent]
    if (scored.length) return [h("h3", {}, "Closest predictions"), this.#list("chips", scored.slice(0, CLOSEST).map(entry => this.#chip(entry, entry.guess))), absent]
    if (teams) return [teams.map((team, seat) => h("p.question", {}, piece(seat), ` ${team}: ${entries.filter(entry => entry.seat === seat).length}`)), absent]
    return [this.#names("Newest first", here.toReversed(), NEWEST + spare), absent]
  }

  /** Two to a row. If they do not all fit, the last place says how many are left out. */
  #names(title, entries, places) {
    const shown = entries.length > places ? entries.slice(0, places - 1) : entries
    const list = this.#list("chips.paired", shown.map(entry => this.#chip(entry)))
    if (shown !== entries) list.append(h("li.more", {}, `+${entries.length - shown.length} more`))
    return entries.length > 0 && [h("h3", {}, title), list]
  }

  #rows(entries, teams) {
    return entries.length > 0 && [
      entries.some(predicted) && h("h3", {}, "Prediction → own result"),
      this.#list("chips", entries.map(entry => this.#chip(entry, [state(entry), entry.note].filter(Boolean).join(" · "), teams)))]
  }

  #list(look, chips) {
    return h(`ul.${look}`, {}, chips.map(chip => h("li", {}, chip)))
  }

  #chip(entry, note = "", teams = null) {
    const {name, kind, seat, away, done} = entry
    return button(`chip.${kind}${done ? ".done" : ""}${away ? ".away" : ""}`,
      [teams ? piece(seat) : null, h("b", {}, done ? "✓ " : "", name), note ? h("small", {}, note) : null], () => this.onpick(entry), {title: name})
  }
}

const asked = entries => typeof entries[0]?.done === "boolean"

/** Once the answer is out, `miss` is how far a prediction was from it. */
const predicted = entry => "miss" in entry

const state = ({moving, away, kind}) => moving ? "changing phone" : away ? "away" : kind === "typed" && "typed in"

/** One for each student, filling up from the left: the done, then those at work, then those away. */
function pips(entries) {
  const looks = entries.map(({done, away}) => done ? 0 : away ? 2 : 1).sort()
  const across = Math.max(10, Math.ceil(entries.length / 5))
  return h("div.pips", {"aria-hidden": true, style: `--across: ${across}`},
    looks.map(look => h(["span.done", "span", "span.away"][look], {}, look || across > 14 ? "" : "✓")))
}
