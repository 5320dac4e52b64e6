// The browser holds a visitor's link, and the changes to it that the server has yet to answer.
// Each change is sent with the link that it applies to. So it counts once however often it is sent,
// and a server that has forgotten the visitor can answer it.
import {useKept} from "cranium/components/kept"
import {useEffect, useLayoutEffect, useMemo, useParam} from "cranium/components/ui"

const ADDRESS_MS = 350 // browsers refuse an address that changes as often as a slider

const newId = () => Math.random().toString(36).slice(2)

/** Gives what is `shown`, the `visit` and a way to `keep` more in it, and ways to `change` the link and to `run`. */
export function useVisit(model) {
  const [visit, save] = useKept("lesson", {id: newId(), query: model.query, changes: []})
  const text = useParam(model, "shown")
  const shown = useMemo(() => JSON.parse(text), [text])
  const [next, ...later] = visit.changes
  const keep = more => save({...visit, ...more})
  const send = (message, more) => keep({...more, changes: [...visit.changes, {id: newId(), ...message}]})

  useLayoutEffect(() => {
    if (!next) send({})
  }, [])
  useLayoutEffect(() => {
    if (next && next.id === shown.id) keep({query: shown.query, changes: later})
  }, [shown.id])
  useLayoutEffect(() => {
    if (next) model.send_msg({...next, query: visit.query})
  }, [next?.id])

  const search = `?${new URLSearchParams(visit.query)}`
  useEffect(() => {
    const writing = model.whole_page && setTimeout(() => history.replaceState(history.state, "", search), ADDRESS_MS)
    return () => clearTimeout(writing)
  }, [search])

  const change = (values, more) => send({change: Object.fromEntries(new URLSearchParams(values))}, more)
  return {shown, visit, keep, change, run: run => send({run})}
}
