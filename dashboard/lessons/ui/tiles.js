// Small parts of a lesson: what is given, the buttons that add trials, and the tiles that show what came of them.
import {button} from "cranium/components/controls"
import {h} from "cranium/components/dom"

export const givenList = givens => h("ul.givens", {}, givens.map(given => h("li", {}, given)))

/** `onrun` is given the count. */
export const runButtons = (counts, onrun) => counts.map(count =>
  button("pill.run", `+${count.toLocaleString("en")}`, () => onrun(count)))

/** `value` is words, or a button in their place. Either can take the focus. */
export const score = (look, name, value, note = "") => h(`div.score.${look}`, {},
  h("span", {}, name), value instanceof Element ? value : h("strong", {tabindex: -1}, value || "–"), h("small", {}, note))

export const sketch = icon => h("svg", {viewBox: "0 0 48 28", "aria-hidden": true}, h("path", {d: icon}))
