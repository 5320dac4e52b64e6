// Rewrites each component's style sheets into what Safari 15 understands. From 16.2 it does nothing.
{
  const CONTAINERS = "container-type: size"
  const CONTAINER = /^([^{]+)\{[^{]*container-type: ([\w-]+)/
  const QUERY = /@container \(max-width: (\d+)px\)[^{]*\{((?:[^{}]*\{[^{}]*\})*)\s*\}/g
  const MIX = /color-mix\(in srgb, (.+?) (\d+%|var\(--[\w-]+\)), (#\w+|var\(--[\w-]+\))\)/g
  const UNITS = {w: "var(--cqw, 1vw)", h: "var(--cqh, 1vh)", min: "min(var(--cqw), var(--cqh))"}
  const widths = new Set()

  /** A query's rules, made to apply inside any container that `measure` has marked as that narrow. */
  const within = (_, width, rules) => {
    widths.add(width)
    const narrowed = selector => selector.trim().replace(/(::[\w-]+)?$/, `:where([data-within~="${width}"] *)$&`)
    return rules.replace(/[^{}]+(?=\{)/g, selectors => selectors.split(/,(?![^()]*\))/).map(narrowed))
  }

  // Each is what the browser may lack, where a sheet uses it, and what stands in for it.
  const rewrites = [
    // A gradient 100 times as long as its box is all one colour there. So a mix can only be a background.
    ["color: color-mix(in srgb, red, tan)", MIX, "linear-gradient($1 calc(100 * ($2 - 100%)), $3 calc(100 * $2))"],
    [CONTAINERS, QUERY, within],
    [CONTAINERS, /container-type: inline-size/g, "contain: none; min-width: 0; --cqw: 0px"],
    [CONTAINERS, /container-type: size/g, "contain: size; min-width: 0; --cqw: 0px; --cqh: 0px"],
    [CONTAINERS, /(-?[\d.]+)cq(w|h|min)\b/g, (_, amount, unit) => `calc(${amount} * ${UNITS[unit]})`],
    // A flex box ignores a plain `start` or `end`. That cannot be asked, but was mended by Safari 16.
    [CONTAINERS, /(?:align|justify|place)-\w+: [\w ]+/g, text => text.replace(/ (start|end)/g, " flex-$1")],
    ["height: 1svh", /(\d)svh/g, "$1vh"],
    ["overflow-wrap: anywhere", /overflow-wrap: anywhere/g, "word-break: break-word"],
    ["overflow-wrap: anywhere", /overflow-wrap: normal/g, "word-break: normal"],
    ["selector(:focus-visible)", /:focus-visible/g, ":focus"],
    ["appearance: none", / ((?:appearance|backface-visibility|print-color-adjust): \w+;)/g, " -webkit-$1 $1"],
  ].filter(([feature]) => !CSS.supports(feature))

  /** Tells a container's contents its size, as container units and queries would. */
  const measure = container => {
    const {paddingLeft, paddingRight, paddingTop, paddingBottom} = getComputedStyle(container)
    const width = container.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)
    const height = container.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom)
    container.style.setProperty("--cqw", `${width / 100}px`)
    if (container.dataset.container === "size") container.style.setProperty("--cqh", `${height / 100}px`)
    container.dataset.within = [...widths].filter(most => width <= most).join(" ")
  }
  const resizes = new ResizeObserver(all => requestAnimationFrame(() => all.map(({target}) => measure(target))))

  /** Keeps up with the sheets and the containers that come into a shadow root. */
  const follow = root => {
    const [rewritten, containers] = [new WeakSet(), new Map()]
    const update = () => {
      for (const {firstChild: sheet} of root.querySelectorAll("style")) {
        if (!sheet || rewritten.has(sheet)) continue
        rewritten.add(sheet)
        const css = sheet.data.replace(/\/\*.*?\*\//gs, "")
        for (const rule of css.split("}")) {
          const [, selector, type] = rule.match(CONTAINER) ?? []
          if (selector) containers.set(selector, type)
        }
        sheet.data = rewrites.reduce((text, [, pattern, standIn]) => text.replace(pattern, standIn), css)
      }
      for (const [selector, type] of containers) {
        for (const container of root.querySelectorAll(selector)) {
          if (container.style.getPropertyValue("--cqw")) continue
          container.dataset.container = type
          measure(container)
          resizes.observe(container)
        }
      }
    }
    new MutationObserver(update).observe(root, {subtree: true, childList: true, attributeFilter: ["style"]})
    return root
  }

  if (rewrites.length) {
    const {attachShadow} = Element.prototype
    Element.prototype.attachShadow = function (options) {
      return follow(attachShadow.call(this, options))
    }
  }
}
