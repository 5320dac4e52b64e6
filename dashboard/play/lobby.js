// Before a solo game: one button to start, and everything else for those who want it.
import {button, filePicker, region, select} from "cranium/components/controls"
import {badge, count, h, percent, sentence} from "cranium/components/dom"
import {CHARACTERS} from "cranium/game"
import {careful, field, howToPlay, optionsForm, savedGames, strengths, toggle} from "cranium/match/parts"
import {profile} from "cranium/play/profile"

const MOST_BOTS = 3

export class Lobby {
  #line

  constructor(line, lobby) {
    this.#line = line
    this.name = h("input", {maxlength: 40, onchange: () => this.#change({name: this.name.value})})
    const start = quick => () => line.send("new", {setup: {quick, settings: {name: this.name.value}}})
    this.pitch = h("p")
    this.offer = region("div.offer", offer => offer && [
      h("p", {}, `That link is for the profile of ${offer.name}. To keep the one that this browser has now, copy its recovery link below before you switch.`),
      button("hero-button.second", "Switch profile", () => line.send("recover", {profile: offer.profile, sure: true})),
    ])
    this.resume = region("span", game => game && button("hero-button.second", `Resume at turn ${game.turns + 1}`, () => line.send("open", {game: game.key})))
    this.bots = lobby.bots.map(bot => this.#bot(bot))
    this.options = optionsForm(["sound", "pictures", "hints", "odds", "calm"], options => this.#change({options}))
    this.short = toggle(`Short board (${lobby.spaces[1]} spaces)`, false, short => this.#change({short}))
    this.options.prepend(field("Team name", this.name))
    this.options.append(this.short)
    this.decks = region("div.decks", (decks, first) => this.#decks(decks, first))
    this.troubles = region("div.troubles", troubles => troubles.map(trouble => h("p.problem", {}, sentence(trouble))))
    this.profile = region("section.card.wide.profile", (...data) => profile(line, ...data))
    this.games = savedGames(line)
    this.element = h("div.lobby", {},
      h("section.hero", {},
        h("div", {}, h("h1", {}, "Ready to play?"), this.pitch,
          h("div.buttons", {}, button("hero-button", "Play", start(false)), this.resume,
            button("hero-button.second", ["Quick game", h("small", {}, "no cards, only choices")], start(true))),
          howToPlay(), this.offer),
        h("div.cast", {"aria-hidden": true}, CHARACTERS.map((_, index) => badge(index)))),
      h("section.card.wide", {}, h("h2", {}, "Choose one to three opponents"), h("div.bots", {}, this.bots),
        h("p.note", {}, "Bars show how often each bot gets a character’s main card right. Your chance is against that bot alone, at your profile’s rates, if each side always picks its best character.")),
      h("section.card.wide", {}, h("h2", {}, "Options"), this.options,
        h("p.note", {}, `With no sound, no card needs hearing. With no picture cards, I describe instead. The rulebook gives no board and no odds: the ${lobby.spaces[0]} spaces, the wild spins and the share of Club cards are assumed.`)),
      h("section.card", {},
        h("div.heading", {}, h("h2", {}, "Your own cards"), h("div.buttons", {},
          button("pill", "Get a template", () => line.send("export", {form: "template"})),
          filePicker("Add a deck", ".csv,.xlsx,.xls,.ods", file => line.upload("add deck", file)))),
        this.decks, this.troubles),
      this.games, this.profile)
  }

  show(lobby) {
    const {settings, bots, games, decks, troubles, offer, news, limit, rates, history, answered, overruled, lab} = this.lobby = lobby
    if (this.named !== settings.name) this.name.value = this.named = settings.name // but leave what is being typed
    const names = settings.opponents.map(key => bots.find(bot => bot.key === key).name)
    this.pitch.textContent = `I draw, hum, mime and quiz; you guess. Race the ${new Intl.ListFormat("en-GB").format(names)} round the board to Cranium Central.`
    bots.forEach((bot, index) => this.bots[index].update(bot, settings.opponents.includes(bot.key)))
    this.options.sync(settings.options)
    this.short.lastChild.checked = settings.short
    this.offer.update(offer)
    this.resume.update(games[0]?.winner === null ? games[0] : null)
    this.decks.update(decks, settings.deck)
    this.troubles.update(troubles)
    this.profile.update({rates, history, answered, overruled, lab, limit, news})
    this.games.update(lobby)
  }

  #change(settings) {
    this.#line.send("settings", {settings})
  }

  /** A fourth bot takes the place of the one that was chosen first. */
  #bot({key}) {
    const onclick = () => {
      const {settings} = this.lobby
      const others = settings.opponents.filter(other => other !== key)
      const opponents = settings.opponents.includes(key) ? others : [...others, key].slice(-MOST_BOTS)
      if (opponents.length) this.#change({opponents: settings.opponents = opponents})
    }
    const element = region("button.bot", ({name, level, about, rates, chance}, chosen) => {
      element.ariaPressed = chosen
      return [
        h("span.heading", {}, h("b", {}, name), h("span.tag", {}, level)),
        h("span.note", {}, about),
        strengths(rates.main),
        h("span.heading.chance", {}, h("span", {}, "You win ", h("b", {}, chance > 0.99 ? ">99%" : chance < 0.01 ? "<1%" : percent(chance, 0))), h("span.tick", {"aria-hidden": true}, chosen ? "✓" : "+")),
      ]
    })
    element.addEventListener("click", onclick)
    return element
  }

  #decks(decks, first) {
    if (!decks.length) {
      return h("p.note", {}, "Add cards for your class or family from a spreadsheet (CSV or xlsx), one card a row. Only you are dealt them.")
    }
    const names = [["", "No deck"], ...decks.map(({name}) => [name, name])]
    return [
      h("ul.rows", {}, decks.map(({name, cards, own}) => h("li", {},
        h("span.about", {}, h("b", {}, name), h("span.note", {}, `${count(cards, "card")}${own ? "" : " · for everyone on this server"}`)),
        own && careful("Remove", name, () => this.#line.send("remove deck", {name}))))),
      field("Deal first from", select(names, first, deck => this.#change({deck}))),
    ]
  }
}
