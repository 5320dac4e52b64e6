const EVERY_MS = 350 // browsers refuse an address that changes as often as a slider

export function render({model}) {
  let pending
  const write = () => {
    pending = null
    const search = new URLSearchParams(model.query).toString().replaceAll("%2C", ",")
    history.replaceState(history.state, "", search ? `?${search}` : location.pathname)
  }
  write()
  model.on("query", () => pending ??= setTimeout(write, EVERY_MS))
}
