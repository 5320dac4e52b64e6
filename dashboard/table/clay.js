// A lump of clay, seen from above: a height at each point. The same strokes give the same shape.

const SCALE = 0.5 // points of clay for each unit of the pad
const [WIDTH, HEIGHT] = [400, 300]
const LUMP = 72
const THINNEST = 0.16 // any less is bare board
const COLOUR = [158, 92, 224]
const [PUSH, ADD, CARVE] = [0, 1, 2]
const KEPT = 10 // lines that can be taken back without shaping it all again
const REACH = {[PUSH]: 30, [ADD]: 11, [CARVE]: 8}

/** 1 at the middle of a fingertip, falling to 0 at its edge. */
const dome = (x, y, reach) => Math.max(1 - (x * x + y * y) / (reach * reach), 0)

export class Clay {
  static TOOLS = ["Push", "Add", "Carve"]
  #heights = new Float32Array(WIDTH * HEIGHT)
  #earlier = [] // the heights as each of the last few lines began
  #image = new ImageData(WIDTH, HEIGHT)
  #changed = null // the rows and columns to light again

  constructor(canvas) {
    this.context = Object.assign(canvas, {width: WIDTH, height: HEIGHT}).getContext("2d")
  }

  clear() {
    this.#each(WIDTH / 2, HEIGHT / 2, WIDTH, (at, x, y) => {
      this.#heights[at] = 1.8 * dome(x / 1.12, y, LUMP)
    })
    this.#earlier = [this.#heights.slice()]
  }

  /** Undoes the last line, if it can. */
  takeBack() {
    if (this.#earlier.length < 2) return false
    this.#heights = this.#earlier.pop()
    this.#changed = [0, 0, WIDTH - 1, HEIGHT - 1]
    return true
  }

  /** The finger moves from one point to the next. */
  move(tool, begins, [x0, y0], [x1, y1]) {
    if (begins) this.#earlier = [...this.#earlier.slice(-KEPT), this.#heights.slice()]
    const reach = REACH[tool] ?? REACH[PUSH]
    const steps = Math.ceil((SCALE * Math.hypot(x1 - x0, y1 - y0)) / (reach / 5)) || 1
    const [dx, dy] = [(SCALE * (x1 - x0)) / steps, (SCALE * (y1 - y0)) / steps]
    for (let step = 1; step <= steps; step++) {
      const finger = [SCALE * x0 + step * dx, SCALE * y0 + step * dy, reach]
      if (tool === ADD || tool === CARVE) this.#press(...finger, tool === ADD)
      else this.#push(...finger, dx, dy)
    }
  }

  /** Lights it from the top left. */
  show() {
    if (!this.#changed) return
    const [left, top, right, bottom] = this.#changed
    const [heights, pixels] = [this.#heights, this.#image.data]
    const rounded = at => Math.sqrt(Math.max(heights[at] - THINNEST, 0) + 0.01)
    for (let y = Math.max(top - 1, 1); y <= Math.min(bottom + 1, HEIGHT - 2); y++) {
      for (let x = Math.max(left - 1, 1); x <= Math.min(right + 1, WIDTH - 2); x++) {
        const at = y * WIDTH + x
        const [across, down] = [1, WIDTH].map(next => 14 * (rounded(at + next) - rounded(at - next)))
        const light = (0.45 * across + 0.55 * down + 0.7) / Math.sqrt(across * across + down * down + 1)
        const shine = 70 * Math.max(light, 0) ** 12
        for (let part = 0; part < 3; part++) pixels[4 * at + part] = COLOUR[part] * (0.56 + 0.58 * light) + shine
        const slope = Math.hypot(heights[at + 1] - heights[at - 1], heights[at + WIDTH] - heights[at - WIDTH])
        pixels[4 * at + 3] = 255 * (0.5 + (heights[at] - THINNEST) / (0.7 * slope + 1e-4))
      }
    }
    this.context.putImageData(this.#image, 0, 0)
    this.#changed = null
  }

  /** Lays a coil on what was there when the finger came down, or cuts a groove in it. */
  #press(cx, cy, reach, adding) {
    const before = this.#earlier.at(-1)
    this.#each(cx, cy, reach, (at, x, y) => {
      const [was, now, depth] = [before[at], this.#heights[at], dome(x, y, reach)]
      this.#heights[at] = adding
        ? Math.max(now, was + 0.7 * depth)
        : Math.min(now, was * (1 - Math.min(1.3 * depth, 1)))
    })
  }

  /** Each point under the finger takes the height of the point that was dragged to it. */
  #push(cx, cy, reach, dx, dy) {
    const [heights, moved] = [this.#heights, []]
    this.#each(cx, cy, reach, (at, x, y) => {
      const grip = Math.min(1.5 * dome(x, y, reach) ** 2, 1)
      const fromX = Math.min(Math.max(cx + x - grip * dx, 0), WIDTH - 1.001)
      const fromY = Math.min(Math.max(cy + y - grip * dy, 0), HEIGHT - 1.001)
      const from = Math.floor(fromY) * WIDTH + Math.floor(fromX)
      const row = start => heights[start] + (fromX % 1) * (heights[start + 1] - heights[start])
      moved.push(at, row(from) + (fromY % 1) * (row(from + WIDTH) - row(from)))
    })
    for (let n = 0; n < moved.length; n += 2) heights[moved[n]] = moved[n + 1]
  }

  /** Visits the points of a square, and tells how far each is from its middle. */
  #each(cx, cy, reach, visit) {
    const [left, right] = [Math.max(Math.ceil(cx - reach), 0), Math.min(Math.floor(cx + reach), WIDTH - 1)]
    const [top, bottom] = [Math.max(Math.ceil(cy - reach), 0), Math.min(Math.floor(cy + reach), HEIGHT - 1)]
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit(y * WIDTH + x, x - cx, y - cy)
    const was = this.#changed ?? [left, top, right, bottom]
    this.#changed = [Math.min(was[0], left), Math.min(was[1], top), Math.max(was[2], right), Math.max(was[3], bottom)]
  }
}
