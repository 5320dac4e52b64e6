// A lesson's revealed answer: the derivation, and questions that give feedback.
import {h} from "cranium/components/dom"
import {table} from "cranium/lessons/ui/figure"

export function derivation(steps) {
  return h("ol.steps", {}, steps.map(({words, math, table: rows}) => {
    const formula = h("p.formula")
    formula.innerHTML = math // our own MathML, with its words escaped
    return h("li", {}, h("p", {}, words), math ? formula : null, rows.length ? table(rows) : null)
  }))
}

/** `onanswer` is told the question's index and the option's. */
export function questions(checks, onanswer = () => {}) {
  return h("div.checks", {}, checks.map(({question, options}, index) => {
    const reply = h("p.reply", {role: "status"})
    const choose = ({right, feedback}, choice) => ({currentTarget: button}) => {
      button.dataset.mark = reply.dataset.mark = right ? "right" : "wrong"
      reply.replaceChildren(h("b", {}, right ? "Yes. " : "Not quite. "), feedback)
      onanswer(index, choice)
    }
    return h("fieldset", {}, h("legend", {}, question),
      h("div.options", {}, options.map((option, choice) => h("button", {type: "button", onclick: choose(option, choice)}, option.text))),
      reply)
  }))
}
