// The rivals' faces, in a box 100 units across that is centred on 0, 0. They share eyes and mouths,
// and so moods: calm, thinking, happy, sad and shouting.
import {html} from "cranium/components/ui"

const INK = "#1b1240"
const shape = (d, fill, more = "") => `<path d="${d}" fill="${fill}" ${more}/>`
const line = (d, colour = INK, width = 2.2) => shape(d, "none", `stroke="${colour}" stroke-width="${width}"`)
const disc = (x, y, r, fill, more = "") => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}" ${more}/>`
const FLAT = 'stroke="none"'
const mirrored = half => `${half}<g transform="scale(-1 1)">${half}</g>`
const cheeks = (x, y) => mirrored(disc(x, y, 4.2, "#ff5f8a", `${FLAT} opacity=".4"`))

/** `lid` is the colour of heavy eyelids, and `brow` that of the brows. */
function eyes(mood, {y = 0, gap = 11, r = 7, lid, brow = INK}) {
  const eye = side => {
    const x = side * gap
    if (mood === "happy") return line(`M${x - r + 1.5} ${y + 2}q${r - 1.5} -${1.3 * r} ${2 * r - 3} 0`, brow, 3)
    const [dx, dy] = {thinking: [2.4, lid ? 1.5 : -2.6], sad: [0, 2.4]}[mood] ?? [-side * 0.6, lid ? 2 : 0.5]
    const pupil = mood === "shouting" ? 0.36 * r : 0.52 * r
    const drooping = lid && mood !== "shouting" ? shape(`M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0z`, lid) : ""
    const [inner, outer] = {sad: [-4, 1], thinking: side < 0 ? [1.5, 0] : [-3, -3], shouting: [-3, -2]}[mood] ?? [-1, 0]
    const top = y - r - 3
    return `${disc(x, y, r, "#fff")}${disc(x + dx, y + dy, pupil, INK, FLAT)}
      ${disc(x + dx + 1.2, y + dy - 1.2, 1.1, "#fff", FLAT)}${drooping}
      ${line(`M${x - side * 4.5} ${top + inner}Q${x} ${top + (inner + outer) / 2 - 1.5} ${x + side * 5} ${top + outer}`, brow)}`
  }
  const tear = shape(`M${gap + r} ${y + r - 1}q4 6 0 7.5q-4-1.5 0-7.5`, "#8fdcff", 'stroke-width="1.2"')
  return eye(-1) + eye(1) + (mood === "sad" ? tear : "")
}

function mouth(mood, y, lips = INK) {
  const edge = `stroke="${lips}" stroke-width="${lips === INK ? 2.2 : 3.2}"`
  const drawn = {
    calm: shape("M-7 0q7 6 14 0", "none", edge),
    thinking: shape("M-3 3q3-2.5 5-.5t5-1.5", "none", edge),
    sad: shape("M-6 5q6-6 12 0", "none", edge),
    happy:
      shape("M-9-1h18q-1 11-9 11t-9-11z", "#5c1238", edge) + shape("M-4.5 7q4.5-4 9 0q-4.5 3.5-9 0", "#ff7d9c", FLAT),
    shouting:
      shape("M0-2q7 0 7 6.5t-7 7t-7-7t7-6.5z", "#5c1238", edge) + shape("M-4 8q4-4 8 0q-4 4-8 0", "#ff7d9c", FLAT),
  }
  return `<g transform="translate(0 ${y})">${drawn[mood]}</g>`
}

const star = (x, y, size, fill) =>
  shape(
    "M0-6l1.8 4 4.2.4-3.2 2.8 1 4.3-3.8-2.3-3.8 2.3 1-4.3-3.2-2.8 4.2-.4z",
    fill,
    `transform="translate(${x} ${y}) scale(${size})" stroke-width="1.3"`,
  )

// Each has the colour of its `sky`, a `body` that only the portrait shows, and a `head` for a mood.
const RIVALS = {
  dormice: {
    sky: "#5a57b8",
    body: `${star(-37, 14, 0.6, "#fff3b0")}${star(38, 22, 0.5, "#fff3b0")}
      ${shape("M-32 56q0-28 32-28t32 28z", "#cfe6ff")}${line("M-20 35v20M-8 31v24M8 31v24M20 35v20", "#6fa5ee", 4)}`,
    head: mood => `${mirrored(disc(25, -15, 14, "#dda160") + disc(26, -15, 8, "#ffb9c4", FLAT))}
      ${shape("M0-21q25 0 29 27 2 26-29 27-31-1-29-27 4-27 29-27z", "#e9b273")}
      ${shape("M0 8q17 0 19 14-5 9.5-19 10-14-.5-19-10 2-14 19-14z", "#fff1d9", FLAT)}${cheeks(21, 14)}
      ${shape("M-20-17q2-24 22-25 20-1 32 11-12-4-17-1 3 7 3 15z", "#ff7d8f")}${line("M-13-30q13-5 28 0M-2-39q10-2 19 2", "#fff", 3)}
      ${disc(35, -30, 5, "#fff")}${shape("M-22-19q22-9 44 0 3 5-1 7-21-7-42 0-4-2-1-7z", "#fff")}
      ${eyes(mood, {y: 3, gap: 12, r: 6.5, lid: "#c98c4b"})}${mirrored(line("M15 17l19-3M15 20l18 4", INK, 1.3))}
      ${mouth(mood, 20)}${shape("M-4 12h8q0 5-4 5t-4-5z", "#ff7d8f")}`,
  },
  doodlebugs: {
    sky: "#bfe0ff",
    body: `<g transform="translate(36 22) rotate(18)">${shape("M-4-14h8v44h-8z", "#ffd23f")}${shape("M-4-14l4-11 4 11z", "#ffe9c7")}
        ${shape("M-1.5-21l1.5-4 1.5 4z", INK)}</g>${line("M-45 8q6-12 8-3t6-8", "#ee54a4", 3)}
      ${shape("M-36 56q0-30 36-30t36 30z", "#ff5f5f")}${line("M0 30v26")}${mirrored(disc(14, 41, 4.5, INK) + disc(27, 44, 2.5, INK))}`,
    head: mood => `${line("M-14-22q-4-17-15-15M16-22q6-14 15-12", INK, 2.6)}${disc(-30, -36, 4.5, "#ffd23f")}${disc(32, -33, 4.5, "#36c977")}
      ${shape("M0-23q28 0 28 28t-28 27q-28 1-28-27t28-28z", "#5fb0ff")}${cheeks(-19, 15)}
      ${shape("M15 13q5-4 7 0t4 3-2 5-6 1-5-3 2-6z", "#ffd23f", FLAT)}${disc(12, 24, 1.6, "#ffd23f", FLAT)}
      ${line("M-3-34l-1-6", INK, 3.4)}${shape("M-31-14q-5-17 24-21 28-2 32 12 1 6-7 6-20-3-40 6-7 2-9-3z", "#7b3fe4")}
      ${line("M-20-24q8-6 18-6", "#b594ff", 2.5)}${eyes(mood, {y: 3, r: 8})}${mouth(mood, 17)}`,
  },
  boffins: {
    sky: "#ffc9c2",
    body: `${shape("M-35 56q0-26 35-26t35 26z", "#fff")}${shape("M-11 31l11 24 11-24z", "#9fd8e8")}${line("M-17 33l6 14M17 33l-6 14")}
      ${mirrored(shape("M0 39l11-5v11z", "#e5383b"))}${disc(0, 39, 2.8, "#e5383b")}`,
    head: mood => `${mirrored(shape("M17-27l13-11-2 11 14-5-7 11 12 3-12 6 8 9-13-1 2 10-12-6z", "#f4f2ff") + disc(24, 7, 5, "#f2b98d"))}
      ${line("M-2-34q-6-7-2-11M2-34q1-8 7-9")}${shape("M0-35q25 0 25 29 0 39-25 39t-25-39q0-29 25-29z", "#ffd2ab")}
      ${line("M-9-26q9-3 18 0M-6-21q6-2 12 0", "#dd9f72", 1.8)}${cheeks(16, 15)}
      ${mirrored(disc(11.5, 0, 10.5, "#d9f6ff", 'stroke-width="3.2"'))}${eyes(mood, {gap: 11.5, r: 6, y: 0.5})}
      ${mouth(mood, 20)}${mirrored(shape("M0 12q9-3 14 6-9 2-14-2z", "#f4f2ff", 'stroke-width="1.6"'))}${disc(0, 9.5, 3.8, "#f7a988", 'stroke-width="1.6"')}`,
  },
  divas: {
    sky: "#bff0d2",
    body: `${star(-38, -10, 0.9, "#fff")}${star(39, -4, 0.7, "#fff")}${shape("M-9 28h18v24h-18z", "#a9673f")}
      ${mirrored(
        [
          [34, 42],
          [24, 38],
          [15, 44],
          [5, 50],
        ]
          .map(([x, y]) => disc(x, y, 9, "#ff8ac8", 'stroke="#c2307f" stroke-width="1.6" stroke-dasharray="4 3"'))
          .join(""),
      )}`,
    head: mood => `${shape("M0-46q19 0 21 16 13 4 11 19 7 12-4 23h-56q-11-11-4-23-2-15 11-19 2-16 21-16z", "#8a2be2")}
      ${line("M-13-34q10-10 24-2M-26-14q0-9 8-11M26-14q0-9-8-11", "#c79bff", 2.2)}
      ${mirrored(line("M24 10v8", INK, 1.5) + star(25, 23, 1, "#ffd23f"))}
      ${shape("M0-19q8 10 23 12 3 41-23 41t-23-41q15-2 23-12z", "#c07d50")}${cheeks(15, 16)}
      ${shape("M-13-22l-2-9 8 4 7-9 7 9 8-4-2 9q-13-4-26 0z", "#ffd23f", 'stroke-width="1.6"')}${disc(0, -27.5, 1.8, "#ee54a4", FLAT)}
      ${mirrored(line("M16 3l6-3M16 5.5l6 0", INK, 1.8))}${eyes(mood, {y: 5, gap: 10, r: 6.3, lid: "#3fdc9a"})}
      ${line("M-2 14q2 1.5 4 0", INK, 1.5)}${mouth(mood, 20, "#e0134f")}${disc(12, 21, 1, INK, FLAT)}`,
  },
  bookworms: {
    sky: "#ffedaa",
    body: `${shape("M-13 20h26v26h-26z", "#7ed04b")}${line("M-13 29q13 5 26 0", "#3f8f2a")}
      ${mirrored(shape("M0 44q18-9 40-6v16h-40z", "#c2363f") + shape("M0 43q14-14 35-11l2 8q-22-2-37 7z", "#fffdf4") + line("M14 38.5q8-3 16-3", "#a9a2c4", 1.3))}`,
    head: mood => `${shape("M0-27q26 0 26 27t-26 27q-26 0-26-27t26-27z", "#95e05f")}${cheeks(17, 13)}
      ${shape("M-19-32h36v9h-36q-4-4.5 0-9z", "#4d9bff")}${shape("M-14-29.5h31v4h-31z", "#fffdf4", FLAT)}
      <g transform="rotate(-7)">${shape("M-9-41h27q4 4 0 8h-27z", "#ee54a4")}${shape("M-9-38.7h23v3.4h-23z", "#fffdf4", FLAT)}</g>
      ${eyes(mood, {y: -2, r: 6.8})}${mirrored(shape("M2 1h19q0 9-9.5 9t-9.5-9z", "#ffffff55", 'stroke="#8a4b12"') + line("M21 1l5-3M0 0l2 1", "#8a4b12"))}
      ${mouth(mood, 14)}`,
  },
  polymaths: {
    sky: "#b8eef2",
    body: `${mirrored(
      ["M14 20q18 12 22-2t6-5", "M12 24q8 20 19 12", "M5 26q4 12 3 26"]
        .map(d => line(d, INK, 12.5) + line(d, "#ff8a5c", 8))
        .join("") +
        disc(27, 24, 1.6, "#ffe0c9", FLAT) +
        disc(33, 22, 1.6, "#ffe0c9", FLAT) +
        disc(21, 36, 1.6, "#ffe0c9", FLAT) +
        disc(8, 41, 1.6, "#ffe0c9", FLAT),
    )}`,
    head: mood => `${shape("M0-30q29 0 29 27 0 14-7 21 2 12-22 12t-22-12q-7-7-7-21 0-27 29-27z", "#ff8a5c")}${cheeks(18, 14)}
      ${disc(-21, -12, 2.4, "#ffb999", FLAT)}${disc(-24, -5, 1.5, "#ffb999", FLAT)}
      ${shape("M-17-32h34v10q-17-5-34 0z", "#3b2f7a")}${shape("M0-45l33 10-33 8-33-8z", "#4b3d99")}
      ${line("M0-36l27 3v11", "#ffd23f")}${shape("M27-23l3 9h-6z", "#ffd23f", 'stroke-width="1.3"')}
      ${eyes(mood, {y: 1, r: 7})}${disc(11, 1, 9.6, "none", 'stroke="#ffe066" stroke-width="2.4"')}${line("M20 5q5 12 1 20", "#ffe066", 1.4)}${mouth(mood, 16)}`,
  },
  copycats: {
    sky: "#e2d4ff",
    body: `${shape("M0 28q-31 0-31 28h31z", "#4a4470")}${shape("M0 28q31 0 31 28h-31z", "#fff")}
      ${shape("M-18 29q18 8 36 0v6q-18 8-36 0z", "#ee54a4")}${disc(0, 42, 4.5, "#ffd23f")}`,
    head: mood => {
      const half = fur =>
        shape("M0-21q7 0 12 2l16-17q5 13 1 29 6 7 3 14l5 4-7 2q-6 18-30 18z", fur) +
        shape("M17-17l9-10q2 7 0 15z", "#ffa6c9", FLAT)
      return `${half("#4a4470")}<g transform="scale(-1 1)">${half("#fff")}</g>
        ${shape("M0 9q14 0 14 10t-14 11q-14-1-14-11t14-10z", "#efe9ff", FLAT)}${shape("M0-8q12-7 24-1 4 10-3 17-10 3-21-3-11 6-21 3-7-7-3-17 12-6 24 1z", "#25c4c9")}
        ${eyes(mood, {y: 1, gap: 12, r: 6})}${line("M-17 16l-22-2M-17 20l-20 5", INK, 1.3)}${line("M17 16l22-2M17 20l20 5", "#fff", 1.3)}
        ${mouth(mood, 18)}${shape("M-4 10h8l-4 5z", "#ff7d9c", 'stroke-width="1.6"')}`
    },
  },
  guest: {
    sky: "#d5dcea",
    body: `${shape("M-8 26h16v12h-16z", "#7d88a8")}${shape("M-30 56v-12q0-8 8-8h44q8 0 8 8v12z", "#aab6d3")}${disc(-8, 44, 2.5, "#ff5f5f")}${disc(8, 44, 2.5, "#36c977")}`,
    head: mood => `${line("M0-24v-11")}${disc(0, -38, 5, "#ffd23f")}${mirrored(shape("M28-6h4q4 0 4 4v10q0 4-4 4h-4z", "#7d88a8"))}
      ${shape("M-17-25h34q12 0 12 12v31q0 12-12 12h-34q-12 0-12-12v-31q0-12 12-12z", "#aab6d3")}
      ${shape("M-16-18h32q7 0 7 7v28q0 7-7 7h-32q-7 0-7-7v-28q0-7 7-7z", "#c9fbe6")}${eyes(mood, {y: -2, gap: 10, r: 6})}${mouth(mood, 11)}`,
  },
}

const of = key => RIVALS[key] ?? RIVALS.guest
const inked = markup =>
  `<g stroke="${INK}" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round">${markup}</g>`

export function Portrait({rival, mood = "calm"}) {
  const {sky, body, head} = of(rival)
  const drawing = inked(`${body}<g class="head">${head(mood)}</g>`)
  return html`<svg class="portrait ${mood}" viewBox="-50 -50 100 100" style="background: ${sky}" aria-hidden="true"
    dangerouslySetInnerHTML=${{__html: drawing}}/>`
}

/** Its playing piece: its head, on the colour that its seat has in the charts. */
export const piece = (rival, seat) =>
  `${disc(0, 3, 22, `var(--team-${seat})`, 'stroke="#fff" stroke-width="2.5"')}
  <g transform="translate(0 1) scale(.58)">${inked(of(rival).head("calm"))}</g>`
