// What our scripts, Bokeh's or Panel's call and Safari 15 lacks. Each does only as much as they need.
{
  const supply = (owner, name, value) =>
    name in owner || Object.defineProperty(owner, name, {value, writable: true, configurable: true})

  for (const {prototype} of [Array, String, Object.getPrototypeOf(Int8Array)]) {
    supply(prototype, "at", function (index) {
      return this[index < 0 ? this.length + index : index]
    })
  }
  supply(Array.prototype, "findLast", function (wanted) {
    return this.filter(wanted).pop()
  })
  supply(Object, "hasOwn", (owner, name) => Object.getOwnPropertyDescriptor(owner, name) !== undefined)
  supply(AbortSignal, "timeout", ms => {
    const controller = new AbortController()
    setTimeout(() => controller.abort(), ms)
    return controller.signal
  })

  // Safari has these, but Firefox only from 119.
  for (const [name, attribute] of Object.entries({ariaLabel: "aria-label", ariaDisabled: "aria-disabled"})) {
    if (name in Element.prototype) continue
    Object.defineProperty(Element.prototype, name, {
      get() {
        return this.getAttribute(attribute)
      },
      set(value) {
        this.setAttribute(attribute, value)
      },
    })
  }

  // Macs and iPads have these under other names. An iPhone has no full screen at all.
  if (document.webkitFullscreenEnabled && !document.fullscreenEnabled) {
    supply(document, "fullscreenEnabled", true)
    supply(document, "exitFullscreen", document.webkitExitFullscreen)
    supply(Element.prototype, "requestFullscreen", Element.prototype.webkitRequestFullscreen)
    Object.defineProperty(document, "fullscreenElement", {get: () => document.webkitFullscreenElement})
  }

  // projector.css lays such a dialog over the page.
  if (!window.HTMLDialogElement) {
    supply(HTMLElement.prototype, "onclose", null) // or Preact would listen for "Close"
    supply(HTMLElement.prototype, "close", function () {
      this.dispatchEvent(new Event("close"))
    })
    supply(HTMLElement.prototype, "showModal", function () {
      for (const [name, value] of Object.entries({role: "dialog", "aria-modal": true, open: ""})) {
        this.setAttribute(name, value)
      }
      this.addEventListener("keydown", ({key}) => key === "Escape" && this.close())
      this.querySelector("button").focus()
    })
  }
}
