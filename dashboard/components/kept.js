// What a person has typed or chosen lives in their browser, which tells the server whenever a view is
// drawn. So it outlives a lost connection, a reload, Back and a new server.
import {encoded} from "cranium/components/inputs"
import {useDraft, useMemo} from "cranium/components/ui"

const WEEK_MS = 7 * 24 * 3600 * 1000

/** Like `useState`, for this place in the tab's history. So a link to the page starts afresh. */
export function useKept(name, first) {
  const visit = useMemo(() => window.visitKey ?? Math.random(), []) // a notebook's views have no key
  return useDraft(`${visit} ${name}`, first)
}

// Files are too large for a draft, so their copies go in the browser's database, by when they were chosen.
const onDisk = new Map()

const copies = (use, mode = "readonly") =>
  new Promise(resolve => {
    const opening = indexedDB.open("cranium-files")
    opening.onupgradeneeded = () => opening.result.createObjectStore("copies")
    opening.onerror = () => resolve()
    opening.onsuccess = () => {
      const deal = opening.result.transaction("copies", mode)
      const request = use(deal.objectStore("copies"))
      deal.oncomplete = deal.onabort = () => resolve(request.result)
    }
  })

/** What stands for these files in a draft. */
export function chosen(files) {
  const at = Date.now()
  onDisk.set(at, files)
  copies(store => store.delete(IDBKeyRange.upperBound(at - WEEK_MS)), "readwrite")
  return {at, names: files.map(file => file.name), size: files.reduce((sum, file) => sum + file.size, 0)}
}

/** As `typed.files` takes them. They are read afresh while they can be, so an edit is never missed. */
export async function contents({at, names, size}, limit) {
  if (size > limit) return {size}
  if (!onDisk.has(at)) return (await copies(store => store.get(at))) ?? {unreadable: names[0]}
  const pairs = await Promise.all(onDisk.get(at).map(async file => [file.name, await encoded(file)]))
  const lost = pairs.find(([, content]) => content === null)
  if (lost) return {unreadable: lost[0]}
  await copies(store => store.put(pairs, at), "readwrite")
  return pairs
}
