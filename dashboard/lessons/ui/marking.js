// Marking with no server: the twin of marking.py, which explains it. The tests hold the two together.
import {useDraft} from "cranium/components/ui"

const LONGEST = 40
const TRIES_KEPT = 20
const UNREADABLE = "Type one number, such as 3/10, 0.3, 30% or 3 out of 10."
const NUMBER =
  /^=? ?([+-]?) ?(?:(\d+) (?=\d+\/))?(\d+\.?\d*|\.\d+)(?: ?(?:\/|÷|out of|in|of) ?(\d+\.?\d*|\.\d+)| ?(%))?$/

export function read(typed) {
  const text = typed
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[−–]/g, "-")
    .replace(/\u2044/g, "/")
    .replace(/(^|[^\d.,])([1-9]\d{0,2}(,\d{3})+)(?!\d)/g, (_, before, digits) => before + digits.replace(/,/g, ""))
  const [found, sign, whole = 0, top, bottom = 1, percent] = NUMBER.exec(text.replace(/,/g, ".")) ?? []
  const divisor = percent ? 100 : Number(bottom)
  if (!found || !divisor || text.length > LONGEST) return null
  return (Number(whole) + Number(top) / divisor) * (sign === "-" ? -1 : 1)
}

export function marked(ranges, text) {
  const number = read(text)
  if (number === null) return {text, right: null, slip: "", hint: UNREADABLE}
  const [, , right, slip, hint] = ranges.find(([low, high]) => low <= number && number <= high)
  return {text, right, slip, hint}
}

/** The `marks` and `mark` of an `Exercise`, from its `marking` form. They are kept under its `name`.
 * Each mark also says whether the `first` try was right, and has the text of the `tries`: the first and the latest. */
export function useMarking(name, marking) {
  const [marks, keep] = useDraft(`marks ${name}`, {})
  const mark = (key, text) => {
    const now = marked(marking[key], text)
    const tries = [...(marks[key]?.tries ?? []), ...(now.right === null ? [] : [text])]
    if (tries.length > TRIES_KEPT) tries.splice(1, 1)
    keep({...marks, [key]: {...now, first: marks[key]?.first ?? now.right, tries}})
  }
  return {marks, mark}
}
