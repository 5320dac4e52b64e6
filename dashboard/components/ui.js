// Screens are Preact components, written with htm's html`…` tag. A string in one is always text.

import {useContext, useEffect, useLayoutEffect, useRef, useState} from "cranium/components/vendor/hooks"
import htm from "cranium/components/vendor/htm"
import {createContext, h, render} from "cranium/components/vendor/preact"
import {CHARACTERS, PIECES} from "cranium/game"

export {useContext, useEffect, useLayoutEffect, useMemo, useRef, useState} from "cranium/components/vendor/hooks"
export {render}

export const html = htm.bind(h)

/** The `render` of a Panel component that `View` draws. It is given the `model`. */
export const panelView =
  View =>
  ({model}) => {
    const element = document.createElement("div")
    render(html`<${View} model=${model}/>`, element)
    model.on("remove", () => render(null, element))
    return element
  }

/** A parameter of a Panel component, as it is now. */
export function useParam(model, name) {
  const [, redraw] = useState()
  useLayoutEffect(() => {
    const changed = () => redraw({})
    model.on(name, changed)
    return () => model.off(name, changed)
  }, [model, name])
  return model[name]
}

/** The `storage` that drafts are kept in, and the `prefix` of their keys, if they are not the tab's. */
export const Drafts = createContext({})

/** Like `useState`, for what somebody has typed and not yet sent. It outlives a reload and Back. */
export function useDraft(name, first = "") {
  const {storage = sessionStorage, prefix = `cranium-draft ${location.pathname}`} = useContext(Drafts)
  const key = `${prefix} ${name}`
  const [, redraw] = useState()
  const set = value => {
    if (value === undefined) storage.removeItem(key)
    else storage.setItem(key, JSON.stringify(value))
    redraw({})
  }
  const kept = storage.getItem(key)
  return [kept === null ? first : JSON.parse(kept), set]
}

/** An object that animates an `element` of its own, such as the board. It is made once. */
export function useWidget(make) {
  const widget = useRef()
  widget.current ??= make()
  useEffect(() => () => widget.current.close?.(), [])
  return widget.current
}

/** Where such an object's element goes. */
export const Widget = ({of}) =>
  html`<div style="display: contents" ref=${slot => {
    if (slot && slot.firstChild !== of.element) slot.replaceChildren(of.element)
  }}/>`

/** A path in a box 24 units across, centred on 0, 0. */
export const Icon = ({d}) => html`<svg class="icon" viewBox="-12 -12 24 24" aria-hidden="true"><path d=${d}/></svg>`

/** Each seat's piece, as markup. A game with pieces of its own provides them. */
export const Pieces = createContext(PIECES)

export const Piece = ({seat}) =>
  html`<svg class="piece" viewBox="-27 -27 54 54" aria-hidden="true" dangerouslySetInnerHTML=${{__html: useContext(Pieces)[seat]}}/>`

export const Badge = ({character}) =>
  html`<span class="badge" style="--colour: var(--character-${character})"><${Icon} d=${CHARACTERS[character].icon}/></span>`
