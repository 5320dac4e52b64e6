// How to join a room, and the choice of activity.
import {button, region} from "cranium/components/controls"
import {h} from "cranium/components/dom"
import {sketch} from "cranium/classroom/bits"

export const spoken = address => address.replace(/^http:\/\//, "")

/** `onother` asks for the server's next address, where it has several. */
export function invitation(onother) {
  return region("div.invitation", (door, several, code, locked) => [
    door ? [
      h("img", {src: door.qr, alt: `QR code for ${door.address}?code=${code}`}),
      h("p", {}, "Scan this, or go to ", h("b.address", {}, spoken(door.address))),
    ] : h("div.problem", {},
      h("b", {}, "Phones cannot reach this server."),
      h("p", {}, "It listens on this computer only. Stop it with Ctrl-C, and start it again with:"),
      h("code", {}, "cranium serve --host 0.0.0.0"),
      h("p", {}, "This room will still be here. Meanwhile you can rehearse, or teach from this screen alone.")),
    h("p", {}, locked ? "Locked: nobody new can join" : door ? "and enter the code" : "The room’s code is", h("strong.code", {}, code)),
    several && button("link", "Phones can’t connect? Try this computer’s other address", onother),
  ])
}

/** `onsettings` is given a lesson's key. */
export function activities(send, onsettings) {
  return region("div.activities", menu => menu.map(([key, title, idea, icon, begun, settable], index) => h("div", {},
    button("activity", [sketch(icon), h("span", {}, h("b", {}, title), h("small", {}, begun ? "Begun: carry on" : index ? idea : "Start here: " + idea.toLowerCase()))],
      () => send({do: "begin", key}), {style: `--colour: var(--character-${index % 4})`}),
    settable && button("link", "Settings", () => onsettings(key), {"aria-label": `Settings of lesson ${index + 1}`}))))
}
