"""Crystal Clans on the page."""

from functools import cache, lru_cache
from threading import Event
from typing import Any

import numpy as np

from cranium.dashboard.components.layout import note, table_html
from cranium.dashboard.jobs import Tell
from cranium.dashboard.shelf.figures import Figure, bar
from cranium.dashboard.shelf.games.clans import guide, study, words
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import Step
from cranium.engine.shelf.compiled import Record, members
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.battle import attack, top_bonus
from cranium.engine.shelf.crystal_clans.odds import holds_style


@cache
def _card(card: int) -> dict[str, Any] | None:
    if card < 0:
        return None
    unit, clan = c.unit(card), int(card) // c.STRIDE
    return unit._asdict() | {
        "clan": clan,
        "art": c.CLANS[clan].units.index(unit),
        "ability": c.ABILITIES.get(unit.ability, ""),
        "style": c.STYLES[unit.style],
        "beats": c.STYLES[(unit.style + 1) % len(c.STYLES)],
        "strong": words.effect(unit.strong),
        "weak": words.effect(unit.weak),
    }


def _crystal(crystal: int) -> dict[str, Any]:
    return c.CRYSTALS[crystal]._asdict() | {"art": int(crystal)}


def _clan(clan: c.Clan) -> dict[str, Any]:
    abilities = dict.fromkeys(c.ABILITIES[unit.ability] for unit in clan.units if unit.ability)
    return {"name": clan.name, "about": clan.about, "abilities": list(abilities)}


def _side(state: Record, seat: int) -> dict[str, Any]:
    return {
        "clan": int(state.clans[seat]),
        "hand": [_card(card) for card in state.hands[seat, : state.in_hand[seat]]],
        "pile": int(s.pile_size(state, seat)),
        "crystals": [_crystal(crystal) for crystal in members(state.crystals[seat])],
    }


def _squad(state: Record, seat: int, zone: int) -> list[dict[str, Any] | None]:
    return [_card(card) for card in state.squads[seat, zone, : state.units[seat, zone]]]


def _totals(state: Record, seat: int, zone: int) -> list[int] | None:
    """A squad's attack, and the damage that would destroy all of it."""
    cards = state.squads[seat, zone, : state.units[seat, zone]]
    defence = c.CARDS[cards, c.DEFENCE].sum() + top_bonus(state, seat, zone)
    return [int(attack(state, seat, zone)), int(defence)] if len(cards) else None


def _needs(state: Record, move: int) -> dict[str, Any]:
    """What must be selected on the board to be offered this move."""
    (kind, zone, detail, to), seat = m.unpack(move), int(s.mover(state))
    match kind:
        case m.SUMMON:
            return {"cards": members(detail)}
        case m.REPLENISH:
            return {"cards": members(detail), "mode": "Replenish"}
        case m.BATTLE | m.DEFEND:
            zone = zone if kind == m.BATTLE else int(state.active)
            return {"zone": zone, "cards": [detail] if state.in_hand[seat] else []}
        case m.MARCH:
            everyone = (1 << state.units[seat, zone]) - 1
            return {"zone": zone, "to": to, "staying": members(everyone ^ detail)}
        case m.REORDER:
            return {"zone": zone, "mode": "Reorder", "top": int(m.ORDERS[detail, 0])}
        case m.STOP | m.INVADE:
            return {"zone": int(state.active) if kind == m.STOP else s.home(1 - seat)}
    return {"crystal" if kind == m.SCORE else "clan": detail}


def _offer(state: Record, move: int) -> dict[str, Any]:
    (kind, _, detail, _), needs = m.unpack(move), _needs(state, move)
    cost, fights = int(m.cost(state, move)), kind in (m.BATTLE, m.DEFEND) and needs["cards"]
    token = int(state.token + cost * (1 - 2 * state.turn))
    return {
        "move": move,
        "needs": needs,
        "label": words.label(state, move),
        "cost": cost,
        "token": token,
        "passes": bool(s.is_spent(token, state.turn)),
        "topics": guide.topics(state, move),
        "forecast": words.forecast(state, needs["zone"], detail) if fights else None,
    }


@lru_cache(64)  # a room draws its screens again for every scrap of news
def _choice(rules: Any, seen: bytes) -> dict[str, Any]:
    state = np.frombuffer(seen, s.STATE)[0]
    offers = [_offer(state, move) for move in rules.moves(state, s.mover(state))]
    return {"offers": offers, "advice": guide.advice(state)}


def _battle(now: Moment) -> dict[str, Any] | None:
    """Both cards and what they did, if the last step ended a battle."""
    if not now.step or m.unpack(now.step.move)[0] != m.DEFEND:
        return None
    state, zone = now.state, now.state.active
    sides = [
        {
            "card": _card(state.played[seat]),
            "effect": words.effect(state.effects[seat]),
            "damage": int(state.damage[seat]),
            "squad": _squad(now.before, seat, zone),
            "lost": int(state.lost[seat]),
        }
        for seat in range(2)
    ]
    return {"verdict": words.verdict(state), "sides": sides}


def _march(step: Step | None) -> list[int] | None:
    kind, zone, _, to = m.unpack(step.move if step else m.STOP)
    return [zone, to] if kind == m.MARCH else None


class ClansLook(Look):
    rules, assumed = words.RULES, words.ASSUMED
    keys = (
        "Tap what you want to use, and then a gold button. Or press 1 to 6 for your cards, "
        "the arrows and Enter on the map, C for the crystals, R to replenish, H for a hint, G for "
        "the first gold button, and Escape to start again."
    )
    opponent = "greedy"
    position_title = "What might they play in battle?"
    study_title = "Are the clans fair?"
    survey_bots = tuple(study.ROUNDS)
    hides_hands = True

    def words(self, game: str, rules: Any) -> dict[str, Any]:
        taught = {"tour": guide.TOUR, "lessons": guide.LESSONS, "waiting": guide.WAITING}
        return super().words(game, rules) | {"clans": list(map(_clan, c.CLANS)), "guide": taught}

    def is_dealing(self, state: Any) -> bool:
        return bool(state.phase == s.SHUFFLING)

    def scene(self, now: Moment) -> dict[str, Any]:
        state, viewer = now.state, now.own[0] if now.own else 0
        to_move = state.phase != s.OVER and s.mover(state) in now.own
        choice = _choice(now.rules, state.tobytes()) if to_move else {"offers": [], "advice": None}
        return choice | {
            "picking": bool(state.phase == s.PICKING),
            "defending": bool(state.phase == s.DEFENDING),
            "token": int(state.token),
            "neutral": s.NEUTRAL,
            "toWin": s.TO_WIN,
            "active": int(state.active) if s.ACTING < state.phase < s.OVER else None,
            "sides": [_side(state, seat) for seat in range(2)],
            "row": [
                _crystal(crystal) | {"cost": int(m.price(state, viewer, place))}
                for place, crystal in enumerate(state.row)
            ],
            "zones": [
                {
                    "name": name,
                    "crystal": bool(s.CRYSTAL_ZONES >> zone & 1),
                    "borders": members(s.NEXT_TO[zone]),
                    "squads": [_squad(state, seat, zone) for seat in range(2)],
                    "totals": [_totals(state, seat, zone) for seat in range(2)],
                }
                for zone, name in enumerate(words.ZONES)
            ],
            "battle": _battle(now),
            "march": _march(now.step),
        }

    def tell(self, now: Moment, step: Step) -> str:
        return words.told(now, step)

    def position(self, now: Moment) -> str:
        state, rows = now.state, []
        if state.phase == s.PICKING:
            return note("Once the clans are picked, this counts the cards that you have not seen.")
        seat = 1 - now.own[0] if now.own else 1 - int(s.mover(state))
        state = now.rules.seen(state, 1 - seat)
        clan, cards = c.CLANS[state.clans[seat]], max(int(s.unseen_held(state, seat)), 1)
        unseen = [clan.deck[place] for place in members(state.pile[seat] or state.discards[seat])]
        if not unseen:
            return note(f"{clan.name} has no card to play.")
        for style, name in enumerate(c.STYLES):
            chance, left = holds_style(unseen, style, cards), sum(u.style == style for u in unseen)
            rows.append([name, c.STYLES[style - 1], str(left), f"{chance:.0%}{bar(chance, seat)}"])
        return table_html((clan.name, "beat it with", "unseen", "can play one"), rows) + note(
            f"Counted exactly, as if they held {cards} of the {len(unseen)} unseen cards at "
            "random. A player who keeps cards on purpose is not quite random."
        )

    def study(self, now: Moment) -> Figure:
        return study.decks()

    def survey(self, rules: Any, bot: str, seed: int, tell: Tell, cancel: Event) -> Figure:
        return study.survey(bot, seed, tell, cancel)


LOOK = ClansLook()
