/** Draws a light page. Safari has import maps only from 16.4, so each module is linked by its address. */
export async function start(page, sources) {
  const addresses = {}
  const addressOf = name => {
    const linked = () => sources[name].replace(/from "cranium\/([\w/]+)"/g, (_, other) => `from "${addressOf(other)}"`)
    addresses[name] ??= URL.createObjectURL(new Blob([linked()], {type: "text/javascript"}))
    return addresses[name]
  }
  const {render} = await import(addressOf(page))
  const host = document.getElementById("light")
  const view = render({model: {on() {}}})
  host.attachShadow({mode: "open"}).append(host.firstChild.content, view)
}
