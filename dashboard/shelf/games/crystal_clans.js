// The server offers each legal move with the selection that it needs. A person selects things on the
// board, and the moves that fit become gold buttons, so no single tap can spend anything.
import {count} from "cranium/components/dom"
import {html, render} from "cranium/components/ui"
import {COLOURS, Creature, Gem, Land} from "cranium/shelf/games/clans/art"
import {Guide, nextTap} from "cranium/shelf/games/clans/guide"
import {
  CardText,
  Clan,
  Face,
  Forecast,
  Member,
  Power,
  Recap,
  Reveal,
  Stats,
  Track,
  tint,
} from "cranium/shelf/games/clans/pieces"

// Where each zone's middle is, in percent, as the first player sees the map.
const PLACES = [
  [50, 91],
  [30, 70.5],
  [70, 70.5],
  [15, 50],
  [50, 50],
  [85, 50],
  [30, 29.5],
  [70, 29.5],
  [50, 9],
]
const ARROWS = {ArrowLeft: [-36, 0], ArrowRight: [36, 0], ArrowUp: [-1, -22], ArrowDown: [1, 22]}
const NOTHING = {cards: [], staying: [], zone: null, to: null, crystal: null, clan: null, mode: null, top: null}
const SECOND_TAP_MS = 450

const toggled = (list, item) => (list.includes(item) ? list.filter(other => other !== item) : [...list, item].sort())
const looks = (...names) => names.filter(Boolean).join(" ")

export class Board {
  element = Object.assign(document.createElement("div"), {className: "clans"})
  chosen = NOTHING
  log = [] // what the rival has done since this player last moved
  #dismiss = null // set while a battle is on show
  #moved = {at: -Infinity}

  constructor(table, {people: [own]}) {
    const {clans, guide} = table.room.parts.words
    Object.assign(this, {table, own, clans, near: own ?? 0, guide: new Guide(guide, () => this.#choose({}))})
    this.places = PLACES.map(([x, y]) => (this.near ? [100 - x, 100 - y] : [x, y]))
  }

  get #guided() {
    return this.guide.on && this.own !== undefined
  }

  get #advised() {
    return this.scene.offers.find(({move}) => move === this.scene.advice.move)
  }

  async show(frame) {
    const {scene, step, winners, told} = frame
    const [{tempo}, before] = [this.table, this.scene]
    Object.assign(this, {
      frame,
      scene,
      reading: null,
      log: step && step.seat !== this.own ? [...this.log, told].slice(-4) : [],
    })
    if (winners && this.own !== undefined) this.guide.finish()
    this.#clear()
    if (!step) return
    if (before.picking && !scene.picking && this.own !== undefined)
      this.element.closest(".arena").scrollIntoView({block: "nearest"})
    this.#animate(before, step.seat)
    if (scene.battle) await this.#reveal()
    else if (!scene.offers.length && !winners) await tempo.wait(step.seat === this.own ? 350 : 900)
  }

  remove() {
    this.#dismiss?.()
    render(null, this.element)
  }

  key(event) {
    const key = event.key.toLowerCase()
    const press = (selector, index = 0) => this.#all(selector)[index]?.click()
    if (event.key in ARROWS) this.#walk(event)
    else if (event.repeat) return
    else if (this.#dismiss) this.#dismiss()
    else if (/^[1-6]$/.test(key)) press(".hand button, .pick > button", key - 1)
    else if (key === "g") press(".offers .go")
    else if (key === "c") press(".row button", ((this.chosen.crystal ?? -1) + 1) % this.scene.row.length)
    else if (key === "r") press(".Replenish")
    else if (key === "h") this.#hint()
    else if (key === "escape") this.#clear()
  }

  #all(selector) {
    return [...this.element.querySelectorAll(selector)]
  }

  #animate(before, seat) {
    const [{scene, table}, zones] = [this, this.#all(".zone")]
    const pop = element => element && table.tempo.play(element, {scale: [2.2, 1], opacity: [0, 1]}, 550)
    const squad = zone => zones[zone]?.querySelector(`.squad.seat${seat}`)
    if (scene.march) {
      const [from, to] = scene.march.map(zone => zones[zone].getBoundingClientRect())
      table.tempo.play(
        squad(scene.march[1]),
        {transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"]},
        500,
      )
    } else if (!scene.battle) {
      const changed = (zone, index) =>
        JSON.stringify(zone.squads[seat]) !== JSON.stringify(before.zones[index].squads[seat])
      pop(squad(scene.zones.findIndex(changed)))
    }
    scene.sides.forEach(({crystals}, side) => {
      const won = crystals.findIndex(({art}) => !before.sides[side].crystals.some(had => had.art === art))
      pop(this.#all(`.side.seat${side} .gem`)[won])
    })
  }

  /** Until it has been read, or tapped away. */
  async #reveal() {
    const dismissed = new Promise(resolve => {
      this.#dismiss = resolve
    })
    this.#choose({})
    await Promise.race([dismissed, this.table.tempo.wait(this.#guided ? 7000 : 3600)])
    this.#dismiss = null
    if (this.element.isConnected) this.#choose({})
  }

  #walk(event) {
    const zones = this.#all(".zone")
    if (!zones.length) return
    event.preventDefault()
    const from = this.places[zones.indexOf(event.target)]
    const [x, y] = from ? from.map((at, axis) => at + ARROWS[event.key][axis]) : [50, 90]
    const gaps = this.places.map(place => Math.hypot(place[0] - x, 2 * (place[1] - y)))
    zones[gaps.indexOf(Math.min(...gaps))].focus()
  }

  #hint() {
    const advised = this.#advised
    this.reading = null
    if (advised) this.#choose({...NOTHING, ...advised.needs}, true)
  }

  #clear() {
    this.#choose({...NOTHING, zone: this.scene.active})
  }

  /** Buttons come and go, and the keys must still reach the board. */
  #choose(change, hinted = false) {
    if (Object.keys(change).length) this.#dismiss?.()
    const focused = this.element.matches(":focus-within")
    Object.assign(this, {chosen: {...this.chosen, ...change}, hinted})
    const leads = this.#guided && this.#advised && !this.#dismiss && !this.guide.stop.length && !this.scene.picking
    this.pointer = leads && nextTap(this.chosen, this.#advised.needs)
    render(this.scene.picking ? this.#picking() : this.#playing(), this.element)
    if (focused && !this.element.matches(":focus-within")) this.element.closest(".arena").focus({preventScroll: true})
  }

  /** The next move's button may come up under the finger, so the second of a double tap is ignored. */
  #move({move, topics}, {timeStamp}) {
    const untouched =
      !this.hinted && JSON.stringify(this.chosen) === JSON.stringify({...NOTHING, zone: this.scene.active})
    if (untouched && timeStamp - this.#moved.at < SECOND_TAP_MS) return
    this.#moved.at = timeStamp
    this.guide.learn(topics)
    this.table.move(this.own, {move})
  }

  #offered(wanted) {
    return this.scene.offers.filter(({needs}) => JSON.stringify({...NOTHING, ...needs}) === JSON.stringify(wanted))
  }

  #reaches(to) {
    const {zone, staying, mode} = this.chosen
    return this.#offered({...NOTHING, zone, staying, mode, to}).length > 0
  }

  #points(...tap) {
    return this.pointer === tap.join(" ") && "pointed"
  }

  #lit(part) {
    return this.#guided && this.guide.stop[0] === part && "lit"
  }

  #tapZone(zone) {
    const {chosen, scene} = this
    this.reading = null
    if (this.#reaches(zone)) this.#choose({to: chosen.to === zone ? null : zone, cards: []})
    else if (scene.offers.length && scene.active !== null) this.#choose({...NOTHING, zone: scene.active})
    else this.#choose({...NOTHING, zone: chosen.zone === zone ? null : zone})
  }

  /** With a squad that can battle selected, a card is its battle card. */
  #tapCard(slot, card) {
    const {zone, cards, mode} = this.chosen
    const battle = {...NOTHING, zone, cards: [slot]}
    this.reading = card
    if (zone !== null && this.#offered(battle).length) this.#choose(battle)
    else if (this.scene.active !== null) this.#choose({})
    else this.#choose({...NOTHING, mode: zone === null ? mode : null, cards: toggled(cards, slot)})
  }

  #picking() {
    const {scene, chosen, clans} = this
    const pick = (about, clan) =>
      html`<button type="button" style=${tint(clan)} aria-pressed=${chosen.clan === clan}
          disabled=${scene.sides[0].clan === clan} onClick=${() => this.#choose({clan})}><${Clan} clan=${clan} ...${about}/></button>`
    return html`<div class="pick"><h2>${scene.offers.length ? "Pick your clan" : "The clans gather…"}</h2>
      ${clans.map(pick)}${this.#offers()}
      <div class="abilities">${clans[chosen.clan]?.abilities.map(text => html`<p>${text}</p>`) ?? (scene.advice && this.#coach())}</div></div>`
  }

  #playing() {
    const {scene, near, chosen, frame} = this
    const crystal = (each, place) =>
      html`<button type="button" aria-pressed=${chosen.crystal === place}
          class=${looks(this.#offered({...NOTHING, crystal: place}).length && "open", this.#points("crystal", place))}
          onClick=${() => this.#choose({...NOTHING, crystal: chosen.crystal === place ? null : place})}
          disabled=${scene.active !== null}>
        <${Gem} ...${each}/><span><b>${each.name}</b><small>${each.power}</small></span><b class="cost">${each.cost}</b>
      </button>`
    const card = (each, slot) =>
      each
        ? html`<button type="button" class=${looks("unit", this.#points("cards", slot))} style=${tint(each.clan)}
            aria-pressed=${chosen.cards.includes(slot)} onClick=${() => this.#tapCard(slot, each)}><${Face} card=${each}/></button>`
        : html`<span class="unit back"/>`
    const {hand} = scene.sides[near]
    const [offer] = this.#offered(chosen)
    const colours = `--near: ${COLOURS[scene.sides[near].clan]}; --far: ${COLOURS[scene.sides[1 - near].clan]}`
    return html`<div class="field" style=${colours}>
      <div class="sides">${[near, 1 - near].map(seat => this.#side(seat))}</div>
      <${Track} ...${scene} next=${offer?.token ?? scene.token} near=${near} look=${looks(this.#lit("track"))}/>
      <div class=${looks("row", this.#lit("row"))} role="group" aria-label="Crystals to score">${scene.row.map(crystal)}</div>
      <div class=${looks("map", this.#lit("map"))} role="group" aria-label="The map">
        ${this.#roads()}${scene.zones.map((zone, index) => this.#zone(zone, index))}
        ${this.#dismiss && html`<${Reveal} battle=${scene.battle} names=${frame.names} near=${near} onClick=${this.#dismiss}/>`}
      </div>
      <div class="aside">${this.#coach()}<div class="details" tabindex="0">${this.#details(offer)}</div></div>
      ${this.#offers()}
      <div class=${looks("hand", this.#lit("hand"))} role="group" aria-label="Hand">
        ${hand.length ? hand.map(card) : html`<p>Hand empty: in battle, the draw pile plays.</p>`}</div>
    </div>`
  }

  #side(seat) {
    const {clan, hand, pile, crystals} = this.scene.sides[seat]
    const places = Array.from({length: this.scene.toWin}, (_, place) => crystals[place])
    return html`<div class=${looks(`side seat${seat}`, this.frame.movers[0] === seat && "acting")} style=${tint(clan)}>
      <${Creature} clan=${clan}/>
      <span><b>${this.frame.names[seat]}</b><small>Hand ${hand.length} · Pile ${pile}</small></span>
      <span class="won" role="img" aria-label=${count(crystals.length, "crystal")}>
        ${places.map(each => (each ? html`<${Gem} ...${each}/>` : html`<i/>`))}</span>
    </div>`
  }

  #roads() {
    const from = ({borders}, zone) =>
      borders.filter(to => to > zone).map(to => `M${this.places[zone]}L${this.places[to]}`)
    return html`<svg class="roads" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="valley" d="M50 2C74 2 99 30 99 50S74 98 50 98 1 70 1 50 26 2 50 2z"/><path d=${this.scene.zones.flatMap(from).join("")}/></svg>`
  }

  #zone({name, crystal, squads, totals}, zone) {
    const {chosen, near, scene} = this
    const [x, y] = this.places[zone]
    const holders = squads.flatMap((squad, seat) => (squad.length ? [scene.sides[seat].clan] : []))
    const state = ["", "held", "contested"][holders.length]
    const pointed = this.#points("zone", zone) || this.#points("to", zone)
    const squad = seat =>
      totals[seat] &&
      html`<span class="squad seat${seat}" style=${tint(scene.sides[seat].clan)}>
        <span role="img" aria-label="${this.frame.names[seat]}: ${squads[seat].map(card => card.name).join(", ")}">
          ${squads[seat].map(card => html`<${Creature} ...${card}/>`)}</span>
        <${Stats} attack=${totals[seat][0]} defence=${totals[seat][1]}/></span>`
    return html`<button type="button" class=${looks("zone", crystal && "crystal", this.#reaches(zone) && "open", state, pointed)}
        style="left: ${x}%; top: ${y}%; --camp: var(--${y > 50 ? "near" : "far"}); ${tint(holders[0])}" tabindex=${zone === 4 ? 0 : -1}
        aria-pressed=${chosen.zone === zone || chosen.to === zone} onClick=${() => this.#tapZone(zone)}>
      <${Land} zone=${zone}/><small>${crystal && "◆ "}${name}</small>${squad(1 - near)}${squad(near)}</button>`
  }

  /** About whatever is selected, or else what has just happened and the crystals that have been won. */
  #details(offer) {
    const {scene, chosen, near, reading, frame} = this
    if (chosen.crystal !== null) return html`<${Power} crystal=${scene.row[chosen.crystal]}/>`
    if (offer?.forecast) return html`<${Forecast} lines=${offer.forecast}/>`
    if (reading) return html`<${CardText} card=${reading}/>`
    if (chosen.zone !== null) return [near, 1 - near].map(seat => this.#squad(seat))
    const news = scene.battle
      ? html`<${Recap} battle=${scene.battle} names=${frame.names}/>`
      : this.log.map(line => html`<p class="log">${line}</p>`)
    return [
      news,
      scene.sides.map(({crystals, clan}, seat) =>
        crystals.map(crystal => html`<${Power} crystal=${crystal} clan=${clan} holder=${frame.names[seat]}/>`),
      ),
    ]
  }

  #squad(seat) {
    const {scene, chosen} = this
    const splits =
      seat === this.own && scene.offers.some(({needs}) => needs.zone === chosen.zone && needs.staying?.length)
    const member = (card, place) => {
      const button = (part, pressed, label, change) =>
        html`<button type="button" class=${looks("member", this.#points(part, place))} aria-pressed=${pressed}
          onClick=${() => this.#choose(change)}><${Member} card=${card}/><i>${label}</i></button>`
      const stays = chosen.staying.includes(place)
      if (chosen.mode && seat === this.own) return button("top", chosen.top === place, "top", {top: place})
      if (splits)
        return button("staying", stays, stays ? "stays" : "goes", {staying: toggled(chosen.staying, place), cards: []})
      return html`<div class="member"><${Member} card=${card}/></div>`
    }
    return html`<div class="members" style=${tint(scene.sides[seat].clan)}>${scene.zones[chosen.zone].squads[seat].map(member)}</div>`
  }

  #coach() {
    const {scene, frame, guide} = this
    if (!this.#guided)
      return (
        this.hinted && !scene.picking && html`<div class="coach"><p class="reason">${scene.advice.reason}</p></div>`
      )
    const choosing = scene.defending && !scene.offers.length
    const words = choosing
      ? html`<p>Your card is face down. Now they choose theirs.</p>`
      : guide.coach(this.#advised, scene.advice?.reason, scene.picking)
    return !frame.winners && html`<div class="coach" aria-live="polite">${words}</div>`
  }

  /** What the selected move costs, or else what to select next. */
  #nudge([offer]) {
    const {chosen, scene} = this
    const here = scene.offers.filter(({needs}) => needs.zone === chosen.zone)
    if (scene.picking) return offer ? "" : "Tap a clan."
    if (this.pointer && this.pointer !== "go") return "Tap where the arrow points."
    if (chosen.mode === "Replenish" && scene.sides[this.near].hand.length) return "Tap any cards to discard."
    if (chosen.mode && !offer) return "Tap the unit to go on top."
    if (offer?.cost) return offer.passes ? "Your last action this turn." : "You will act again."
    if (chosen.crystal !== null) return "To score, be alone in two crystal zones."
    if (chosen.to !== null) return "That group cannot go. Change who stays."
    if (chosen.cards.length) return offer ? "" : "Your camp holds only three units."
    if (here.some(({needs}) => needs.cards?.length)) return "Tap a card to play in battle."
    if (here.some(({needs}) => "to" in needs)) return "Tap a glowing zone."
    return offer ? "" : "Tap cards or a squad."
  }

  #offers() {
    const {scene, chosen, guide} = this
    if (!scene.offers.length) return html`<div class="offers"/>`
    const advised = this.#advised
    const offers = this.#offered(chosen).sort((a, b) => this.hinted * ((b === advised) - (a === advised)))
    const go = offer =>
      html`<button type="button" class=${looks("go", offer === advised && this.#points("go"))} onClick=${event => this.#move(offer, event)}>
        ${offer.label}${offer.cost > 0 && html` <b class="cost">${offer.cost}</b>`}</button>`
    const tool = (label, onClick, pressed) =>
      html`<button type="button" class=${looks("tool", label, this.#points("mode", label))} aria-pressed=${pressed} onClick=${onClick}>${label}</button>`
    const mode = (name, kept) =>
      scene.offers.some(({needs}) => needs.mode === name && (needs.zone ?? null) === chosen.zone) &&
      chosen.to === null &&
      tool(
        name,
        () => this.#choose({...NOTHING, ...kept, mode: chosen.mode === name ? null : name}),
        chosen.mode === name,
      )
    return html`<div class="offers">
      <span class="nudge">${this.#nudge(offers)}</span><span class="moves">${offers.map(go)}</span>
      <span class="modes">${mode("Replenish", {cards: chosen.cards}) || mode("Reorder", {zone: chosen.zone})}</span>
      <span class="tools">${!scene.picking && tool("Hint", () => this.#hint())}${tool("Guide", () => guide.toggle(), guide.on)}</span>
    </div>`
  }
}
