// How to join a room, who has, and the choice of activity.
import {button, region} from "cranium/components/controls"
import {h, piece} from "cranium/components/dom"
import {sketch} from "cranium/learn/menu"

const KINDS = {simulated: "simulated", typed: "typed in"}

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
    h("p", {}, locked ? "Locked: nobody new can join" : "and enter the code", h("strong.code", {}, code)),
    several && button("link", "Phones can’t connect? Try this computer’s other address", onother),
  ])
}

/** `onpick` is given the entry that the teacher pressed. */
export function roster(onpick) {
  return region("ul.roster", (entries, teams) => entries.map(entry => {
    const {name, kind, seat, away, moving, done, note, guess} = entry
    const state = moving ? "changing phone" : away ? "away" : KINDS[kind]
    return h("li", {}, button(`chip.${kind}${done ? ".done" : ""}${away ? ".away" : ""}`, [
      teams ? piece(seat) : null,
      h("b", {}, done ? "✓ " : "", name),
      h("small", {}, [kind === "simulated" ? "" : state, note].filter(Boolean).join(" · ")),
    ], () => onpick(entry), {title: [name, state, guess && `predicted ${guess}`].filter(Boolean).join(", ")}))
  }), {"aria-label": "Students"})
}

export function activities(send) {
  return region("div.activities", menu => menu.map(([key, title, idea, begun], index) =>
    button("activity", [sketch(key), h("span", {}, h("b", {}, title), h("small", {}, begun ? "Begun: carry on" : index ? idea : "Start here: " + idea.toLowerCase()))],
      () => send({do: "begin", key}), {style: `--colour: var(--character-${index % 4})`})))
}
