// The player's record: rates with intervals, game by game, and the link that gets it back.
import {count, percent} from "cranium/components/dom"
import {Button, Fold} from "cranium/components/inputs"
import {Badge, html, useEffect, useState} from "cranium/components/ui"
import {CHARACTERS} from "cranium/game"
import {day, LEVELS, RatesTable, Upload} from "cranium/match/parts"

export function Profile({room}) {
  const {rates, history, answered, overruled, lab, limit, player, best, settings} = room.parts
  const level = LEVELS[settings.level]
  const basis = answered
    ? `From ${count(answered, "answer")} and your Club races, filled out from your other rates where they are few.`
    : `You have played no ${level} card yet, so these are assumed, from your other levels or a typical player.`
  return html`<section class="card wide profile">
    <div class="heading">
      <h2>Your profile</h2>
      <div class="buttons">
        <a class="pill" href=${lab}>Open in the Lab</a>
        <${Button} onClick=${() => room.send("export", {form: "profile"})}>Export the profile<//>
        <${Upload} room=${room} action="import profile" limit=${limit} accept=".json">Import a profile<//>
      </div>
    </div>
    ${room.pending.some(sent => sent.do === "import profile") && html`<progress aria-label="Importing the profile"/>`}
    ${room.reply?.news && html`<p class="news" role="alert">${room.reply.news}</p>`}
    <div class="record">
      <div>
        <${RatesTable} caption="Your rates at ${level}, with 95% intervals" rates=${rates}/>
        <p class="note">${basis}${overruled > 0 && ` You overruled the judge ${count(overruled, "time")}.`}${best > 0 && ` Your best score is ${best.toLocaleString("en-GB")}.`}</p>
      </div>
      <div>
        <b>Game by game</b>
        ${history.length ? html`<${Trends} games=${history}/>` : html`<p class="note">Each game that you play with cards adds a point here.</p>`}
      </div>
    </div>
    <${Fold} summary="Recovery link">
      <p class="note">A cookie holds your profile. This link brings it to another browser, or back if cookies are cleared. Keep it private: it opens your games too.</p>
      <label class="field link">
        <input readonly aria-label="Recovery link" value="${location.origin}${location.pathname}?profile=${player}"
          onFocus=${({target}) => target.select()}/>
      </label>
    <//>
  </section>`
}

/** Follows a recovery link, and asks first if this browser has a profile already. */
export function Recovery({room, profile}) {
  const [found, setFound] = useState()
  const take = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS. The server sets it again, for long.
    document.cookie = `cranium-player=${profile}; path=/; samesite=lax`
    location.replace(location.pathname)
  }
  useEffect(() => {
    room.send("recover", {profile}).then(({reply}) => (reply?.asks === false ? take() : setFound(reply)))
  }, [profile])
  if (!found) return null
  return html`<div class="offer">
    <p>That link is for the profile of ${found.name}. To keep the one that this browser has now, copy its recovery link below before you switch.</p>
    <${Button} look="hero-button second" onClick=${take}>Switch profile<//>
  </div>`
}

function Trends({games}) {
  const whisker = rate =>
    html`<span class="whisker" style=${rate && `--value: ${rate[0]}; --low: ${rate[1]}; --high: ${rate[2]}`}>${rate && html`<i/>`}</span>`
  const trend = (_, c) =>
    html`<div style="--colour: var(--character-${c})">
      <${Badge} character=${c}/><span class="trend">${games.map(({rates}) => whisker(rates[c]))}</span>
    </div>`
  const row = ({time, level, score, right, tried, rates}) =>
    html`<tr>
      <th scope="row">${day(time)}, ${LEVELS[level]}</th>
      ${rates.map((rate, c) => html`<td>${rate ? `${right[c]} of ${tried[c]} (${percent(rate[1], 0)} to ${percent(rate[2], 0)})` : "none"}</td>`)}
      <td>${score || ""}</td>
    </tr>`
  return html`<div class="trends" aria-hidden="true">${CHARACTERS.map(trend)}</div>
    <p class="note">The share right in each recent game, from 0 to 100%, with 95% intervals. The latest is on the right.</p>
    <${Fold} summary="As a table">
      <table class="history">
        <thead><tr>${[{label: "Game"}, ...CHARACTERS, {label: "Score"}].map(({label}) => html`<th scope="col">${label}</th>`)}</tr></thead>
        <tbody>${games.map(row)}</tbody>
      </table>
    <//>`
}
