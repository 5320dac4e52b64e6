// Each team's chance of winning, as figures and as its share of one bar.
import {h, piece} from "cranium/components/dom"

export function render({model}) {
  const tag = h("span.tag")
  const note = h("p.note")
  const teams = h("ul")
  const shares = [0, 1, 2, 3].map(seat => h("span", {style: `background: var(--team-${seat})`}, piece(seat)))
  const card = h("section.card.answer", {"aria-label": "Chance of winning"},
    h("div.heading", {}, h("h1", {}, "Who wins?"), tag, note),
    h("div.shares", {"aria-hidden": true}, shares),
    h("div", {role: "status"}, teams))
  let said

  function show() {
    const {label, names, agents, chances, figures, details} = model.reading
    tag.textContent = label
    note.textContent = model.reading.note
    shares.forEach((share, seat) => share.style.width = `${100 * (chances[seat] ?? 0)}%`)
    const news = JSON.stringify([names, agents, figures, details])
    if (news === said) return // a screen reader need not hear it again as a solve advances
    said = news
    teams.style.setProperty("--teams", names.length)
    teams.replaceChildren(...names.map((name, seat) =>
      h("li", {}, piece(seat), h("b", {title: name}, name), h("strong", {}, figures[seat] ?? "…"),
        h("span.note", {}, [agents[seat], details[seat]].filter(Boolean).join(" · ")))))
  }

  const dim = () => card.ariaBusy = model.stale
  show()
  dim()
  model.on("reading", show)
  model.on("stale", dim)
  return card
}
