// The cards in play, as dealt.py shows them to this device, with the buttons that judge them.
import {Show} from "cranium/cards/card"
import {FORMS, Tiles} from "cranium/cards/forms"
import {Seconds} from "cranium/cards/hand"
import {count} from "cranium/components/dom"
import {Button} from "cranium/components/inputs"
import {html, Icon, Piece, useEffect, useLayoutEffect, useRef, useState} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {needed} from "cranium/match/parts"
import {Pad} from "cranium/table/pad"

const PEEK_MS = 3000 // on a screen that the guessers are watching

const listed = (game, teams) => teams.map(team => game.names[team]).join(" and ")
const mark = ({right}) => (right === null ? "" : right ? "right" : "wrong")

export function Dealt({game}) {
  const {room, stage, hand, turn, phone, acts, act} = game
  const face = hand.faces[hand.showing]
  const element = useRef()
  const [peeking, peek] = useState(phone)
  useLayoutEffect(() => void (innerWidth < 880 && element.current.closest(".arena").scrollIntoView()), [stage])
  useLayoutEffect(() => void (stage !== "ready" && peek(phone)), [stage, hand.showing])
  useEffect(() => {
    const hiding = peeking && !phone && stage === "card" && setTimeout(() => peek(false), PEEK_MS)
    return () => clearTimeout(hiding)
  }, [peeking, stage])

  const tab = (one, card) =>
    html`<${Button} look=${mark(one)} aria-pressed=${one === face} disabled=${!acts} onClick=${act("show", {card})}>
      ${{right: "✓ ", wrong: "✕ "}[mark(one)]}${one.label}
    <//>`
  const secrets = (stage === "ready" ? hand.faces : [face]).filter(one => one.secret && !one.revealed)
  const Below = stage === "ready" ? Ready : stage === "paused" ? Paused : face.revealed ? Verdict : Judging
  const onePicture = face.show || (face.pad && game.playing.length === 1)
  const {label, icon} = CHARACTERS[turn.character]
  return html`<div class="hand ${hand.faces.length > 1 ? "three" : ""}" ref=${element}>
    <div class="bar">
      ${["card", "paused"].includes(stage) ? html`<${Seconds} room=${room}/>` : html`<${Piece} seat=${turn.team}/>`}
      <p role="status">${stakes(game)}</p>
      ${stage === "card" && acts && html`<${Button} onClick=${act("pause")}>Pause<//>`}
    </div>
    ${hand.faces.length > 1 && html`<div class="rally">${hand.faces.map(tab)}</div>`}
    <section class="playing-card is-${face.activity}" style="--colour: var(--character-${turn.character})"
        aria-label="${face.label} card">
      <div class="card-top">
        <span class="card-emblem"><${Icon} d=${icon}/></span>
        <div><p class="card-character">${label}</p><h2>${face.label}</h2></div>
        <p class="card-instructions">${face.instructions}</p>
      </div>
      <div class="card-body ${onePicture ? "beside" : ""}">
        ${secrets.length > 0 && html`<${Secrets} faces=${secrets} brief=${stage !== "ready"} ...${{peeking, peek}}/>`}
        <${Face} key=${hand.showing} ...${{game, face}}/>
        <${Below} ...${{game, face, peek}}/>
      </div>
    </section>
  </div>`
}

function stakes({turn, names, rules}) {
  const [name, spaces] = [names[turn.team], count(turn.spin?.lights ?? 0, "space")]
  return {
    Card: `${name}, for ${spaces}`,
    "Club card": `Club card! Every team plays, for ${spaces}`,
    "Turbo Rally": `${name}: a space for each one right`,
    Finale: `${name}: ${needed(rules).toLowerCase()} right collects the card`,
  }[turn.kind]
}

/** What only the performer sees. */
function Secrets({faces, brief, peeking, peek}) {
  const [hearing, hear] = useState(0)
  const secret = ({label, secret: {answer, also, ideas, backwards, tune}}) =>
    html`<div>
      <small>${faces.length > 1 ? label : "For your eyes only"}</small>
      <strong>${answer}</strong>
      ${backwards && html`<${Tiles} letters=${[...backwards]}/>`}
      ${ideas.length > 0 && html`<p>Ideas: ${ideas.join(" ")}</p>`}
      ${!brief && also.length > 0 && html`<p>Or: ${also.join(", ")}</p>`}
      ${!brief && tune && html`<${Button} onClick=${() => hear(hearing + 1)}>Remind me, quietly<//>`}
      ${!brief && tune && hearing > 0 && html`<div hidden><${Show} key=${hearing} face=${{show: tune}}/></div>`}
    </div>`
  return html`<div class="secret">
    <div>${peeking ? faces.map(secret) : html`<div><small>For the performer</small><strong>• • •</strong></div>`}</div>
    <${Button} onClick=${() => peek(!peeking)}>${peeking ? "Hide" : "Peek"}<//>
  </div>`
}

/** What everybody sees. */
function Face({game, face}) {
  const {room, stage, hand, clock, still} = game
  const {prompt, kind, letters, show, reveal} = face
  const hint = kind === "perform" || letters || show
  const pick = text => room.send("pick", {card: hand.showing, text})
  const unsent = room.pending.filter(sent => sent.do === "pick" && sent.card === hand.showing).map(({text}) => text)
  const timing = {elapsed: room.elapsed, seconds: clock?.limit, reducedMotion: still}
  return html`
    ${prompt && (hint ? html`<p class="card-hint"><b>Hint</b> ${prompt}</p>` : html`<p class="card-prompt">${prompt}</p>`)}
    ${show && html`<${Show} face=${face} clock=${timing}/>`}
    ${letters && html`<${Tiles} letters=${[...(reveal?.answers[0].replaceAll(" ", "") ?? letters)]}/>`}
    ${face.options && html`<fieldset disabled=${!game.acts}><${FORMS.choose} ...${{face, unsent}} answer=${pick}/></fieldset>`}
    ${face.pad && (stage === "card" || face.revealed) && html`<${Pads} ...${{game, face}}/>`}`
}

function Pads({game, face}) {
  const {room, hand, names, playing, phone} = game
  const own = face.revealed ? [] : hand.mine
  const teams = phone && own.length ? own : playing
  const pad = team =>
    html`<${Pad} key=${team} room=${room} deal=${hand.deal} pad=${[hand.showing, team]} clay=${face.pad === "clay"}
        mine=${own.includes(team)} blind=${phone && own.length > 0 && face.pad === "blind"} label="Made by ${names[team]}">
      ${teams.length > 1 && html`<figcaption><${Piece} seat=${team}/>${names[team]}</figcaption>`}
    <//>`
  const shared = !phone && own.length > 0
  return html`${shared && face.pad === "blind" && html`<p class="card-coming">Artist, shut your eyes!</p>`}
    ${shared && own.length > 1 && html`<p class="card-coming">No room for you all? Use paper, or a phone each.</p>`}
    <div class="pads" style="--pads: ${teams.length}; --abreast: ${Math.min(teams.length, 2)}">${teams.map(pad)}</div>`
}

const Buttons = ({children}) => html`<div class="verdicts">${children}</div>`
const Lead = ({children}) => html`<p class="lead">${children}</p>`

/** Offers the card to a performer. The shared screen serves teams with no phone, or any if need be. */
function Offer({game, peek}) {
  const {room, hand, phone, team, joined} = game
  const take = teams => () => {
    room.send("perform", {deal: hand.deal, teams})
    peek(true)
  }
  if (phone) return hand.wanted.includes(team) && html`<${Button} look="main" onClick=${take([team])}>I’ll perform<//>`
  const [without, having] = [false, true].map(has => hand.wanted.filter(one => joined.includes(one) === has))
  return html`
    ${having.length > 0 && html`<${Lead}>${listed(game, having)}: pick a performer, who taps <b>I’ll perform</b> on a phone.<//>`}
    ${
      without.length > 0
        ? html`<${Lead}>${listed(game, without)}: pick a performer, who takes this device. Everybody else, look away!<//>
          <${Button} look="main" onClick=${take(without)}>Show me the card<//>`
        : having.length > 0 && html`<${Button} look="card-quiet" onClick=${take(having)}>Use this screen instead<//>`
    }`
}

/** The answer never moves to a second device, so the way round a lost phone is a new card. */
function Redeal({game}) {
  const {hand, phone, acts, act, stage} = game
  const lost = hand.away.length > 0
  const held = hand.faces.some(face => face.kind === "perform") && hand.wanted.length < game.playing.length
  const offered = acts && held && (lost || (stage !== "card" && (!phone || hand.mine.length > 0)))
  return html`
    ${lost && html`<p class="remark" role="status">${listed(game, hand.away)}: your phone has dropped out. Play on without it, or take another card.</p>`}
    ${offered && html`<${Button} look="card-quiet" onClick=${act("redeal")}>Another card<//>`}`
}

export const canStart = ({hand, playing}) => hand.wanted.length < playing.length

function Ready({game, peek}) {
  const {hand, phone, playing, acts, act} = game
  const performed = hand.faces.some(face => face.kind === "perform")
  const late = hand.wanted.length > 0
  const starts = acts && canStart(game) && !(phone && performed && !hand.mine.length && !hand.away.length)
  const ready = playing.filter(team => !hand.wanted.includes(team))
  const words = performed
    ? ready.length > 0 && `${listed(game, ready)}: your performer has the card.`
    : "The card turns over when the clock starts."
  return html`${words && !hand.mine.length && html`<${Lead}>${words}<//>`}
    ${phone && late && !hand.wanted.includes(game.team) && html`<${Lead}>Waiting for ${listed(game, hand.wanted)} to pick a performer.<//>`}
    <${Offer} ...${{game, peek}}/>
    ${starts && html`<${Button} look=${late ? "plain" : "main"} onClick=${act("start")}>${late ? "Go anyway" : "Go!"}<//>`}
    <${Redeal} game=${game}/>`
}

const Paused = ({game}) =>
  html`<${Lead}>Paused. The clock has stopped.<//>
    <${Button} look="main" onClick=${game.act("start")}>Resume<//><${Redeal} game=${game}/>`

/** The buttons that give a card its verdict. In a Club card, they name the team that was first. */
function verdicts({room, hand, turn, names, bots, playing, shouter}, [yes, no], teams = playing) {
  const judge = (right, team) => () => room.send("judge", {card: hand.showing, right, team})
  if (turn.kind !== "Club card") {
    return html`<${Button} look="good" onClick=${judge(true)}>✓ ${yes}<//><${Button} look="bad" onClick=${judge(false)}>✕ ${no}<//>`
  }
  const first = (seat, onClick) =>
    html`<${Button} look="choice" onClick=${onClick}><${Piece} seat=${seat}/><span>${names[seat]} got it</span><//>`
  const none =
    shouter === null
      ? html`<${Button} look="plain" onClick=${judge(false)}>${bots.some(Boolean) ? "None of us" : "Nobody"}<//>`
      : first(shouter, judge(false))
  return html`${teams.map(team => first(team, judge(true, team)))}${teams === playing && none}`
}

function Judging({game, face, peek}) {
  const {hand, phone, acts, act} = game
  const guessing = phone && !hand.mine.length && !hand.away.length
  const buttons = {
    perform: !guessing && verdicts(game, ["Got it", "Pass"], phone && hand.mine.length ? hand.mine : undefined),
    compare: verdicts(game, ["A match", "No match"]),
    say: html`<${Button} look="main" onClick=${act("judge", {card: hand.showing, right: null})}>Show the answer<//>`,
  }[face.kind]
  return html`${acts && buttons && html`<${Buttons}>${buttons}<//>`}
    ${face.kind === "perform" && html`${phone && html`<${Offer} ...${{game, peek}}/>`}<${Redeal} game=${game}/>`}`
}

function Verdict({game, face}) {
  const {hand, turn, names, shouter, clock, acts, act} = game
  const {right, reveal} = face
  const winner = hand.first ?? shouter
  const late = clock && clock.spent === clock.limit ? "Time is up! " : ""
  const [asking, told] =
    turn.kind === "Club card"
      ? [
          shouter === null ? `${late}Who was first?` : `Was anybody quicker than ${names[shouter]}?`,
          winner === null ? "Nobody got it" : `${names[winner]} got it first!`,
        ]
      : [`${late}Did you get it?`, right ? "Right!" : "Not this time"]
  const change = html`<${Button} look="card-quiet" onClick=${act("judge", {card: hand.showing, right: null})}>Change<//>`
  const judged = hand.faces.every(one => one.right !== null)
  return html`<div class="card-reveal ${mark(face) || "asking"}" role="status">
      <span class="card-mark" aria-hidden="true">${right === null ? "?" : right ? "✓" : "✕"}</span>
      <div>
        <p class="card-verdict">${right === null ? asking : told}</p>
        ${reveal && html`<p class="card-answer">${reveal.answers.join(" and ")}</p>`}
        ${reveal?.why && html`<p>${reveal.why}</p>`}
      </div>
      ${acts && right !== null && change}
    </div>
    ${acts && right === null && html`<${Buttons}>${verdicts(game, ["Got it", "Missed"])}<//>`}
    ${acts && judged && html`<${Button} look="main" onClick=${act("continue")}>Continue<//>`}`
}
