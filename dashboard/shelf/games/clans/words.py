"""What the page says of Crystal Clans: its rules, and its moves before and after they are made."""

from collections import Counter
from typing import Any

from cranium.dashboard.shelf.look import Moment
from cranium.dashboard.words import counted
from cranium.engine.shelf import Step
from cranium.engine.shelf.compiled import Record, members
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.battle import amount, battle_attack, losses, prevails
from cranium.engine.shelf.crystal_clans.rules import raid

ZONES = (
    "South Camp", "Orchard", "Ford", "Glimmer Cave", "High Spire", "Mirror Lake", "Quarry", "Heath",
    "North Camp",
)  # fmt: skip

RULES = (
    "Be the first to hold four crystals. Each gives you a power for the rest of the game.",
    "Every action costs initiative, which pushes the token towards your rival. Keep acting until "
    "it is past 1 on their side.",
    "Summon: put up to three units from your hand in your camp. Your units in one zone are a "
    "squad, and most abilities work only from its top.",
    "Activate a squad, for its highest activation cost. In this order, it may reorder, move to a "
    "neighbouring zone (leaving units behind if you like), and battle a squad in its zone.",
    "In a battle each side plays a card in secret, from the draw pile if its hand is empty. Then "
    "both squads deal their attack at once, from the top unit down. Damage that is too small to "
    "destroy a unit is lost.",
    "On a battle card, “block” lessens your rival’s damage, “draw” gives you cards, and “regain” "
    "pulls the token back towards you.",
    "Score: if yours are the only squads in two of the three crystal zones, buy a face-up crystal.",
    "Replenish, for 3: discard any cards, and draw up to five.",
    "Invade, for 3: if yours is the only squad in your rival’s camp, discard as many cards from "
    "their draw pile as its attack. Whoever has to reshuffle gives their rival a crystal.",
)
ASSUMED = (
    "The map, and every card, clan and crystal, are ours. The two players pick different clans.",
    "A squad holds three units, and a hand six cards. Summoned units go beneath a squad, in the "
    "order of your hand. Units that move go on top, and the joined squad battles as one.",
    "Strike beats Trick, Trick beats Guard, and Guard beats Strike. The winner gets the stronger "
    "effect of its card. The loser gets the weaker one, as both do in a tie.",
    "A squad cannot leave a zone that holds a rival’s.",
    "The token starts at 1 on the first player’s side, and its track has no end. An action costs "
    "at least 1, and an activation must do something.",
    "The same power from a crystal and from a unit counts once.",
    "You reshuffle when you need a card from an empty pile, and your rival gets the leftmost "
    "crystal. Both players may count the discards.",
    "Bots pick their clans at random.",
)

_EFFECTS = {c.HIT: "+{} attack", c.BLOCK: "block {}", c.DRAW: "draw {}", c.REGAIN: "regain {}"}


def effect(code: int) -> str:
    return _EFFECTS[code & ~c.AMOUNT].format(code & c.AMOUNT) if code else "nothing"


def names(cards: Any) -> str:
    copies = Counter(c.unit(card).name for card in cards)
    *others, last = (name + f" \N{MULTIPLICATION SIGN}{n}" * (n > 1) for name, n in copies.items())
    return f"{', '.join(others)} and {last}" if others else last


def label(state: Record, move: int) -> str:
    """On the button that makes the move."""
    (kind, zone, detail, to), seat = m.unpack(move), s.mover(state)
    squad, chosen = state.squads[seat, zone, : state.units[seat, zone]], len(members(detail))
    match kind:
        case m.PICK:
            return f"Lead {c.CLANS[detail].name}"
        case m.SUMMON:
            return f"Summon {counted(chosen, 'unit')}"
        case m.REPLENISH:
            return f"Discard {chosen} and replenish" if chosen else "Replenish"
        case m.REORDER:
            top, second = (c.unit(card).name for card in squad[m.ORDERS[detail, :2]])
            return f"{top}, then {second}"
        case m.MARCH:
            return f"Move to {ZONES[to]}"
        case m.BATTLE | m.DEFEND:
            card = names([state.hands[seat, detail]]) if state.in_hand[seat] else "a drawn card"
            return f"{'Battle' if kind == m.BATTLE else 'Defend'} with {card}"
        case m.SCORE:
            return f"Score {c.CRYSTALS[state.row[detail]].name}"
        case m.INVADE:
            return f"Invade for {counted(raid(state, seat), 'card')}"
    return "Stop here"


def forecast(state: Record, zone: int, slot: int) -> list[tuple[str, str]]:
    """What the mover's battle card would do against each style, and what their squad faces."""
    seat = int(s.mover(state))
    card = c.unit(state.hands[seat, slot])

    def blow(dealer: int, extra: int = 0) -> str:
        damage = battle_attack(state, dealer, zone) + extra
        lost, units = losses(state, 1 - dealer, zone, damage), state.units[1 - dealer, zone]
        harm = "the whole squad" if lost == units else counted(lost, "unit") if lost else "nothing"
        return f"{damage} damage destroys {harm}"

    def outcome(code: int) -> str:
        return f"{effect(code)}, and {blow(seat, amount(code, c.HIT))}"

    beaten = (
        name
        for style, name in enumerate(c.STYLES)
        if prevails(state, seat, zone, card.style, style)
    )
    return [
        (f"Against {' or '.join(beaten)}", outcome(card.strong)),
        ("Otherwise", outcome(card.weak)),
        ("Their squad", f"{blow(1 - seat)}. Their card may add damage, or block yours"),
    ]


def verdict(state: Record) -> str:
    """How the styles of the last battle met."""
    if min(state.played) < 0:
        return "One side had no card"
    one, other = (c.unit(card).style for card in state.played)
    if one == other:
        return f"Both played {c.STYLES[one]}"
    winner, loser = (one, other) if (other - one) % len(c.STYLES) == 1 else (other, one)
    return f"{c.STYLES[winner]} beats {c.STYLES[loser]}"


def _deed(now: Moment, step: Step) -> str:
    (kind, zone, detail, to), seat = m.unpack(step.move), step.seat
    state, before, chosen = now.state, now.before, len(members(detail))
    match kind:
        case m.PICK:
            return f"picked {c.CLANS[detail].name}"
        case m.SUMMON:
            camp = s.home(seat)
            arrived = state.squads[seat, camp, before.units[seat, camp] : state.units[seat, camp]]
            return f"summoned {names(arrived)}"
        case m.REPLENISH:
            return f"discarded {chosen} and replenished" if chosen else "replenished"
        case m.REORDER:
            return f"reordered the squad at {ZONES[zone]}"
        case m.MARCH:
            return f"moved {names(state.squads[seat, to, :chosen])} to {ZONES[to]}"
        case m.BATTLE:
            return f"attacked at {ZONES[zone]}, with a card face down"
        case m.DEFEND:
            lost, destroyed = counted(state.lost[seat], "unit"), state.lost[1 - seat]
            return f"defended {ZONES[state.active]}, lost {lost} and destroyed {destroyed}"
        case m.SCORE:
            return f"scored {c.CRYSTALS[before.row[detail]].name}"
        case m.INVADE:
            return f"invaded, and discarded {counted(raid(before, seat), 'card')}"
    return f"stopped at {ZONES[state.active]}"


def told(now: Moment, step: Step) -> str:
    gifts = [
        f" {now.names[seat]} got {c.CRYSTALS[crystal].name} from a reshuffle."
        for seat in range(2)
        for crystal in members(now.state.crystals[seat] ^ now.before.crystals[seat])
        if m.unpack(step.move)[0] != m.SCORE
    ]
    return f"{now.names[step.seat]} {_deed(now, step)}.{''.join(gifts)}"
