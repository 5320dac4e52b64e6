// The scenario as a form. It checks nothing: the engine does, and the page shows what it says.
import {encoded, filePicker, select} from "cranium/components/controls"
import {badge, h} from "cranium/components/dom"
import {CHARACTERS} from "cranium/game"
import {row, slider, text} from "cranium/lab/inputs"
import {Teams} from "cranium/lab/teams"

const SEND_MS = 60 // at most this often, as a slider moves
const RATES = {main: "Typical card rate", rally: "Typical Rally rate", club: "Typical Club rate"}
const SPREADS = {team_spread: "Team spread", character_spread: "Character spread", deck_spread: "Deck spread"}

const labelled = (label, ...rest) => row(label, slider(label, ...rest))
const fold = (title, ...children) => h("details.card", {}, h("summary", {}, title), h("div.rows", {}, ...children))

function boardFields(board, most) {
  let typed = board.planets // a shorter board drops Planets, and a longer one brings them back
  const planets = text("Planets on spaces", typed.join(", "), words => {
    typed = board.planets = words.split(/[\s,;]+/).filter(Boolean).map(word => isFinite(word) ? Number(word) : word)
  })
  const then = () => {
    board.planets = typed.filter(planet => !(planet >= board.spaces))
    planets.value = board.planets.join(", ")
  }
  return [labelled("Spaces", board, "spaces", {min: 2, max: most.spaces, scale: 1, then}), row("Planets on", planets)]
}

function timerFields(timer, most) {
  const weights = h("div.rows")
  const draw = () => weights.replaceChildren(...timer.lights.map((_, index) =>
    labelled(`Weight of ${index + 1} light${index ? "s" : ""}`, timer.lights, index, {max: 10, step: 0.5, scale: 1})))
  const fit = count => {
    timer.lights = Array.from({length: count}, (_, index) => timer.lights[index] ?? 1)
    draw()
  }
  draw()
  const counts = Array.from({length: most.lights}, (_, index) => [index + 1, `${index + 1}`])
  return [labelled("Wild spins", timer, "wild"), row("Red lights", select(counts, timer.lights.length, fit, {"aria-label": "Red lights"})), weights]
}

function fields(form, offer) {
  const {board, timer, cards, population} = form.scenario
  return [
    fold("Board and timer", boardFields(board, offer.most), timerFields(timer, offer.most),
      h("p.note", {}, "The rulebook gives none of these figures, so the presets’ are assumptions. If you own the box, enter its own.")),
    fold("Club cards",
      CHARACTERS.map(({label}, character) =>
        row(h("span.line", {}, badge(character), label), slider(`Club share of ${label}`, cards.club_share, character, {max: 99}))),
      h("p.note", {}, "The share of each deck that is Club cards. The presets’ shares are assumptions.")),
    new Teams(form, offer).element,
    fold("Population",
      Object.entries(RATES).map(([key, label]) => labelled(label, population, key, {min: 1, max: 99})),
      Object.entries(SPREADS).map(([key, label]) => labelled(label, population, key, {max: 2, step: 0.05, scale: 1})),
      h("p.note", {}, "Where drawn teams come from. A spread is a standard deviation on the logit scale.")),
  ]
}

function fileBar(model) {
  const preset = select([["", "your own"], ...model.offer.presets.map(name => [name, name])], "",
    name => model.send_msg({preset: name}), {"aria-label": "Scenario"})
  preset.options[0].disabled = true
  const open = filePicker("Open", ".toml", async file => model.send_msg({file: await encoded(file, model.offer.most.bytes)}))
  const save = h("a.pill", {}, "Save")
  const watch = h("a.pill.main", {}, "Watch a game")
  const show = () => {
    const {current} = model
    preset.value = current.preset
    save.href = `data:application/toml;charset=utf-8,${encodeURIComponent(current.toml)}`
    save.download = `${current.preset || "scenario"}.toml`
    watch.href = current.watch
  }
  show()
  model.on("current", show)
  return h("section.card.rows", {"aria-label": "Load and save"},
    h("div.line", {}, h("h2", {}, "Scenario"), preset),
    h("div.line", {}, open, save, watch))
}

export function render({model}) {
  let form, pending
  let sent = -SEND_MS
  const send = () => {
    pending ??= setTimeout(() => {
      pending = null
      sent = performance.now()
      model.send_msg(structuredClone({scenario: form.scenario, agents: form.agents}))
    }, sent + SEND_MS - performance.now())
  }
  const body = h("div.cards", {oninput: send})
  const draw = () => {
    const open = [...body.children].map(card => card.open)
    form = structuredClone(model.form)
    body.replaceChildren(...fields(form, model.offer))
    open.forEach((was, index) => body.children[index].open = was)
  }
  draw()
  model.on("form", draw)
  return h("div.cards", {}, fileBar(model), body)
}
