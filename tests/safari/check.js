// Fails if the dashboard uses what Safari 15 lacks, by MDN's data. Run `npm install-test` in this folder.
import {readdirSync, readFileSync} from "node:fs"
import {createRequire} from "node:module"
import {parse} from "acorn"
import {full} from "acorn-walk"
import postcss from "postcss"

const {api, css, javascript} = createRequire(import.meta.url)("@mdn/browser-compat-data")
const ROOT = new URL("../../", import.meta.url)

const words = text => text.trim().split(/\s+/)
const ALLOWED = new Set([
  // shell/polyfills.js supplies these,
  ...words("at findLast hasOwn HTMLDialogElement showModal requestFullscreen exitFullscreen fullscreenElement fullscreenEnabled"),
  // shell/restyle.js rewrites these,
  ...words(`@container container-type cqw cqh cqmin svh color-mix() :focus-visible appearance backface-visibility
    print-color-adjust overflow-wrap:anywhere`),
  ...words("align-content align-self justify-content place-content place-self").flatMap(name => [`${name}:start`, `${name}:end`]),
  // these have a second form beside them, or are used only if they are there,
  ...words("user-select :backdrop audioSession userActivation wakeLock moveBefore captureStackTrace"),
  // a page does well enough without these,
  ...words(`accent-color scrollbar-width scrollbar-gutter text-wrap contain break-after:avoid cursor:pointer
    cursor:default forced-colors inert isComposing resize`),
  // and these are names of our own, or of Bokeh.
  ...words("animation bytes connection fullScreen hand pose side"),
])

function lacked(feature) {
  const has = ({version_added: version, prefix, alternative_name, flags}) =>
    Number.parseFloat(`${version}`.replace("≤", "")) <= 15 && !prefix && !alternative_name && !flags
  const support = feature?.__compat?.support
  return support && ![support.safari, support.safari_ios].every(entries => [entries].flat().some(has))
}

// A member's owner is not known, so its name counts only if no older thing has one of that name.
const [newer, older] = [new Set(), new Set()]
for (const [name, owner] of Object.entries({...api, ...javascript.builtins})) {
  if (lacked(owner)) newer.add(name)
  else if (name !== "CSS") {
    for (const [member, feature] of Object.entries(owner)) {
      const names = lacked(feature) ? newer : older
      names.add(member.replace(/_static$/, ""))
    }
  }
}
const isNewer = name => newer.has(name) && !older.has(name)

function* inScript(text) {
  const nodes = []
  full(parse(text, {ecmaVersion: 2022, sourceType: "module"}), node => nodes.push(node))
  for (const {type, regex, name, property, computed} of nodes) {
    if (type === "StaticBlock") yield "static {}"
    if (/\(\?<[=!]/.test(regex?.pattern)) yield "lookbehind"
    if (type === "Identifier" && (name in api || name in javascript.builtins || name in api.Window) && isNewer(name)) yield name
    if (type === "MemberExpression" && !computed && property.type === "Identifier" && isNewer(property.name)) yield property.name
  }
}

const found = (text, pattern) => [...text.matchAll(pattern)].map(match => match[1])
const UNITS = /\d(cq\w+|[sld]v[whib]|[sld]vm\w+|r?lh)\b/g

function* inSheet(text) {
  const nodes = []
  postcss.parse(text).walk(node => void nodes.push(node))
  for (const {type, parent, selector, name, params, prop, value} of nodes) {
    if (type !== "decl" && type !== "comment" && parent.type === "rule") yield "nesting"
    if (type === "rule") {
      yield* found(selector, /:(\w[\w-]*)/g).flatMap(one => (lacked(css.selectors[one]) ? `:${one}` : []))
    } else if (type === "atrule") {
      if (lacked(css["at-rules"][name])) yield `@${name}`
      if (/[<>]/.test(params)) yield "a range in a query"
      if (name === "container" && !/^\(max-width: \d+px\)( and \(min-height: 0\))?$/.test(params)) yield params
      yield* found(params, /\(([\w-]+)/g).filter(one => lacked(css["at-rules"][name][one]))
    } else if (type === "decl") {
      const property = prop.startsWith("-") ? {} : css.properties[prop]
      if (!property || lacked(property)) yield prop
      else yield* words(value).flatMap(one => (lacked(property[one]) ? `${prop}:${one}` : []))
      yield* found(value, /([\w-]+)\(/g).flatMap(one => (lacked(css.types[one] ?? css.types.color[one]) ? `${one}()` : []))
      yield* found(value, UNITS)
      if (value.includes("color-mix") && !/^(background|--tint|--track)$/.test(prop)) yield "a mix that is no background"
    }
  }
}

/** Scripts, Python and markup write a little CSS too, where restyle.js may not see it. */
const inOtherText = text => found(text, /(\b(?:light-dark|color-mix|oklch|oklab)\(|:has\(|@container|\dcq[whm]|\d[sld]vh)/g)

const files = ["dashboard/", "engine/drawing/"].flatMap(folder =>
  readdirSync(new URL(folder, ROOT), {recursive: true}).map(name => folder + name),
)
for (const file of files.filter(name => /\.(css|js|py|html|svg)$/.test(name))) {
  const text = readFileSync(new URL(file, ROOT), "utf8")
  const used = file.endsWith(".css") ? [...inSheet(text)] : file.endsWith(".js") ? [...inScript(text)] : []
  const faults = new Set(used.filter(feature => !ALLOWED.has(feature)))
  if (!/\.css$|restyle\.js$/.test(file)) for (const feature of inOtherText(text)) faults.add(feature)
  for (const feature of faults) {
    console.error(`${file}: Safari 15 lacks ${feature}`)
    process.exitCode = 1
  }
}
