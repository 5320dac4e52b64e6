// Small pieces that the lobbies and the game share.
import {button, filePicker, fold, region, select} from "cranium/components/controls"
import {badge, count, h, percent, piece} from "cranium/components/dom"
import {track} from "cranium/components/track"
import {CHARACTERS, DECKS} from "cranium/game"

const SWITCHES = {
  sound: "Sound",
  pictures: "Picture cards",
  calm: "Reduce motion",
  hints: "Coach’s hints",
  odds: "Live odds",
}
const LIMITS = [[60, "60 seconds"], [90, "90 seconds"], [120, "2 minutes"], [180, "3 minutes"], [null, "No limit"]]
const RULES = {
  "The aim": "Reach Cranium Central, in the middle of the board, and be first to collect a card from all four characters there.",
  "Main card": "Spin for a character and some red lights. Get its card in time, and move a space for each light. On a wild, you pick the character.",
  "Club card": "Some main cards are a race for every team. The first to answer moves, and the team that spun goes again.",
  "Turbo Rally": "Every move stops at a Planet. From there you get three activities on one clock, and a space for each one right.",
  "Finale": "In Cranium Central, pick a character. Two right out of three collects its card, and three earns another go.",
  "Rates and odds": "A rate is how often a team gets one kind of card right. To choose greedily is to pick the character with your best rate.",
}

export const day = seconds => new Date(1000 * seconds).toLocaleString("en-GB", {day: "numeric", month: "short", hour: "2-digit", minute: "2-digit"})

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control)

/** The rules in a minute, which explain every term that these pages use. */
export const howToPlay = () => fold("How to play", h("dl.rules", {}, Object.entries(RULES).map(([term, rule]) =>
  h("div", {}, h("dt", {}, term), h("dd", {}, rule)))))

export function toggle(label, checked, onchange) {
  const input = h("input", {type: "checkbox", role: "switch", onchange: () => onchange(input.checked)})
  input.checked = checked
  return h("label.switch", {}, h("span", {}, label), input)
}

/** Controls for the time limit and the named switches. `sync` sets them without a redraw. */
export function optionsForm(keys, onchange) {
  const limit = select(LIMITS, 60, seconds => onchange({seconds}))
  const switches = keys.map(key => toggle(SWITCHES[key], false, on => onchange({[key]: on})))
  const form = h("div.options", {}, field("Time for a card", limit), switches)
  form.sync = options => {
    limit.selectedIndex = LIMITS.findIndex(([seconds]) => seconds === options.seconds)
    keys.forEach((key, index) => switches[index].lastChild.checked = options[key])
  }
  return form
}

/** A button for what cannot be undone: it asks once more. */
export function careful(label, about, onclick) {
  const element = button("pill", label, () => {
    if (element.textContent === label) return element.textContent = element.ariaLabel = "Sure?"
    rest()
    onclick()
  })
  const rest = () => Object.assign(element, {textContent: label, ariaLabel: `${label} ${about}`})
  element.addEventListener("blur", rest)
  return rest()
}

/** A bar for each character's rate. */
export function strengths(rates) {
  const words = rates.map((rate, index) => `${CHARACTERS[index].label} ${percent(rate, 0)}`).join(", ")
  return h("span.strengths", {role: "img", "aria-label": words, title: words}, rates.map((rate, index) =>
    h("span", {style: `--colour: var(--character-${index}); --rate: ${rate}`},
      badge(index), h("span.meter"), h("small", {}, percent(rate, 0)))))
}

/** `rates[deck][character]` is an estimate and its interval; `truth`, if known, is marked too. */
export function ratesTable(caption, rates, truth = null) {
  const cell = ([value, low, high], real) => h("td", {},
    h("b", {}, percent(value, 0)), " ", h("small", {}, `${Math.round(100 * low)}–${Math.round(100 * high)}`),
    h("span", real === undefined ? {} : {role: "img", "aria-label": `truly ${percent(real, 0)}`}, track().show([value, low, high], real)))
  return h("table.rates", {}, h("caption", {}, caption),
    h("thead", {}, h("tr", {}, h("td"), DECKS.map(deck => h("th", {scope: "col"}, deck)))),
    h("tbody", {}, CHARACTERS.map(({label}, character) =>
      h("tr", {style: `--colour: var(--character-${character})`},
        h("th", {scope: "row", title: label}, badge(character), h("span", {}, label)),
        rates.map((deck, index) => cell(deck[character], truth?.[index][character]))))))
}

/** The visitor's stored games, and a way to bring one in. */
export function savedGames(line) {
  const row = ({key, names, turns, winner, time}) => {
    const title = names.join(" v ")
    return h("li", {}, piece(winner ?? 0),
      h("span.about", {}, h("b", {}, title),
        h("span.note", {}, `${day(time)} · ${winner === null ? `turn ${turns + 1}` : `${names[winner]} won`}`)),
      button("pill", winner === null ? "Resume" : "Open", () => line.send("open", {game: key})),
      careful("Delete", title, () => line.send("delete", {game: key})))
  }
  const more = (listed, saved) => h("li", {},
    h("span.about.note", {}, `The latest ${listed} of ${count(saved, "game")}`), button("pill", "Show more", () => line.send("list more")))
  const list = region("ul.rows", (games, saved) => [games.map(row), games.length < saved && more(games.length, saved)])
  const empty = h("p.note", {}, "Every turn is saved, and your games will be listed here.")
  const clear = careful("Delete finished", "games", () => line.send("delete finished"))
  const element = h("section.card.saved", {},
    h("div.heading", {}, h("h2", {}, "Your games"),
      h("div.buttons", {}, clear, filePicker("Import a game", ".json", file => line.upload("import", file)))),
    empty, list)
  element.update = ({games, saved, finished}) => {
    empty.hidden = !(list.hidden = !saved)
    clear.hidden = finished < 2
    list.update(games, saved)
  }
  return element
}
