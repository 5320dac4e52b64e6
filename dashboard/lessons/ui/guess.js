// A prediction: a slider over the lesson's quantity, and a button that locks it in.
import {h} from "cranium/components/dom"
import {share, tidy} from "cranium/lessons/ui/plot"

export class Guess {
  constructor(onlock) {
    this.label = h("span")
    this.reading = h("output")
    this.slider = h("input", {type: "range", oninput: () => this.#read()})
    this.button = h("button.pill.main", {type: "button", onclick: () => onlock(this.slider.valueAsNumber)})
    this.element = h("div.guessing", {}, h("label", {}, h("span.heading", {}, this.label, this.reading), this.slider), this.button)
  }

  /** Start afresh. The slider must be moved, so that where it starts suggests no answer. */
  ask(quantity) {
    this.quantity = quantity
    this.label.textContent = this.slider.ariaLabel = quantity.label
    Object.assign(this.slider, {min: quantity.low, max: quantity.high, step: quantity.step})
    this.show(null)
  }

  /** Show the prediction that is locked in, or null. It is `closed` once it is too late for one. */
  show(value, closed = false) {
    this.slider.value = value ?? this.quantity.low
    this.slider.disabled = closed || value !== null
    this.#read()
    this.button.disabled = true
    this.button.textContent = value === null ? "Lock it in" : "Locked in ✓"
    if (value === null) this.reading.textContent = closed ? "–" : "?"
  }

  #read() {
    this.button.disabled = false
    const [value, {unit}] = [this.slider.valueAsNumber, this.quantity]
    this.slider.ariaValueText = this.reading.textContent = unit ? `${tidy(value)} ${unit[Number(Math.abs(value) !== 1)]}` : share(value)
  }
}
