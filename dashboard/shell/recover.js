// Brings a Panel page back after a lost connection, however long that takes.
const RETRY_MS = 1000
const PATIENCE_MS = 5000
const LOOK_MS = 100
let reconnections = 0
let looking

// Names this place in the tab's history, which is where kept.js files what a person has typed.
// Chrome loses the history's state if the address changes as a reload begins, so a reload asks the tab.
const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload"
window.visitKey = history.state?.visitKey ?? (reloaded ? sessionStorage.visitKey : null) ?? `${Math.random()}`
function markVisit() {
  history.replaceState({...history.state, visitKey}, "")
  sessionStorage.visitKey = visitKey
}
markVisit()
for (const event of ["hashchange", "pageshow"]) addEventListener(event, markVisit)

const serverAnswers = () =>
  fetch("static/js/bokeh.min.js", {method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS)}).then(
    answer => answer.ok,
    () => false,
  )

/** A server that answers but will not have the page back has lost its visit. The address resumes it. */
window.connectionLost = async event => {
  document.getElementById("offline").hidden = false
  while (!(await serverAnswers())) await new Promise(resolve => setTimeout(resolve, RETRY_MS))
  if (reconnections++ >= 2) return location.reload()
  keepPlace()
  // A cut can fall between the pieces of a message, and Bokeh would join its start to the next one.
  const connection = event.connection.deref()
  connection._receiver = new connection._receiver.constructor()
  event.reconnect()
}

const everything = root =>
  [...root.querySelectorAll("*")].flatMap(one => (one.shadowRoot ? everything(one.shadowRoot) : one))

/** Bokeh draws the page again from nothing, which would lose the scroll and the box being typed in. */
function keepPlace() {
  const main = document.getElementById("main")
  const box = everything(main).find(one => one.matches(":focus"))
  main.style.minHeight = `${main.offsetHeight}px`
  clearInterval(looking)
  let looks = 0
  looking = setInterval(() => {
    if (box?.isConnected && box.matches(":focus")) return
    const twin = box?.ariaLabel && everything(main).find(one => one.ariaLabel === box.ariaLabel && one.offsetParent)
    if (twin && document.activeElement === document.body) {
      twin.focus({preventScroll: true})
      if (box.type === "text") twin.setSelectionRange(box.selectionStart, box.selectionEnd)
    }
    if (++looks * LOOK_MS < PATIENCE_MS) return
    clearInterval(looking)
    main.style.minHeight = ""
  }, LOOK_MS)
}

window.reconnected = () => {
  reconnections = 0
  document.getElementById("offline").hidden = true
}
