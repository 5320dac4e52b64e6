// The player's record: rates with intervals, game by game, and the link that gets it back.
import {button, filePicker, fold} from "cranium/components/controls"
import {badge, count, h, percent} from "cranium/components/dom"
import {CHARACTERS} from "cranium/game"
import {day, ratesTable} from "cranium/match/parts"

export function profile(line, {rates, history, answered, overruled, lab, limit, news}) {
  const basis = answered
    ? `From ${count(answered, "answer")} and your Club races, filled out from your other rates where they are few.${overruled ? ` You overruled the judge ${count(overruled, "time")}.` : ""}`
    : "You have played no card yet, so these are a typical player’s rates, which are assumed."
  const link = `${location.origin}${location.pathname}?profile=${line.player}`
  const recovery = h("input", {readonly: "", value: link, "aria-label": "Recovery link", onfocus: () => recovery.select()})
  return [
    h("div.heading", {}, h("h2", {}, "Your profile"), h("div.buttons", {},
      h("a.pill", {href: lab}, "Open in the Lab"),
      button("pill", "Export the profile", () => line.send("export", {form: "profile"})),
      filePicker("Import a profile", ".json", file => line.upload("import profile", file, limit)))),
    news && h("p.news", {role: "alert"}, news),
    h("div.record", {},
      h("div", {}, ratesTable("Your rates, with 95% intervals", rates), h("p.note", {}, basis)),
      h("div", {}, h("b", {}, "Game by game"), history.length ? trends(history) : h("p.note", {}, "Each game that you play with cards adds a point here."))),
    fold("Recovery link",
      h("p.note", {}, "A cookie holds your profile. This link brings it to another browser, or back if cookies are cleared. Keep it private: it opens your games too."),
      h("label.field.link", {}, recovery)),
  ]
}

function trends(history) {
  const whisker = rate => h("span.whisker", rate ? {style: `--value: ${rate[0]}; --low: ${rate[1]}; --high: ${rate[2]}`} : {}, rate && h("i"))
  const figure = ({right, tried, rates}, c) => rates[c] ? `${right[c]} of ${tried[c]} (${percent(rates[c][1], 0)} to ${percent(rates[c][2], 0)})` : "none"
  return [
    h("div.trends", {"aria-hidden": true}, CHARACTERS.map((_, c) =>
      h("div", {style: `--colour: var(--character-${c})`}, badge(c), h("span.trend", {}, history.map(({rates}) => whisker(rates[c])))))),
    h("p.note", {}, "The share right in each recent game, from 0 to 100%, with 95% intervals. The latest is on the right."),
    fold("As a table", h("table.history", {},
      h("thead", {}, h("tr", {}, ["Game", ...CHARACTERS.map(({label}) => label)].map(label => h("th", {scope: "col"}, label)))),
      h("tbody", {}, history.map(game =>
        h("tr", {}, h("th", {scope: "row"}, day(game.time)), CHARACTERS.map((_, c) => h("td", {}, figure(game, c)))))))),
  ]
}
