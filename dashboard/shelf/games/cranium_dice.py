"""Cranium Dice on the page."""

from collections import Counter
from dataclasses import replace
from html import escape
from threading import Event
from typing import Any

from cranium.agents.shelf.cranium_dice import VOCABULARY, first_card
from cranium.dashboard.components.layout import note, table_html
from cranium.dashboard.jobs import Tell
from cranium.dashboard.shelf.figures import Figure, interval
from cranium.dashboard.shelf.look import Look, Moment
from cranium.dashboard.words import counted, listed, percent
from cranium.engine.estimate import Estimate
from cranium.engine.shelf import CHANCE, Step
from cranium.engine.shelf.compiled import Record, members, size
from cranium.engine.shelf.cranium_dice import rules as dice
from cranium.engine.shelf.cranium_dice.box import (
    ALL,
    BLUES,
    CARDS,
    DICE,
    FACES,
    KINDS,
    NUMBER,
    PICTURE,
    SHORTEST_WORD,
    STUNT,
    STUNTS,
    WORD,
    WORD_KINDS,
)
from cranium.engine.shelf.cranium_dice.judge import TARGET, aim, is_a, lands
from cranium.engine.shelf.cranium_dice.odds import HORIZON, advice
from cranium.engine.shelf.cranium_dice.rules import BACK, HIT, MISS, PUT, ROW, SPELL

A_WORD = "a noun", "a verb", "an adjective"
ROLLS = 1, 2, 3, 5  # the columns of the odds
STUDY_GAMES = 10_000


def _task(card: int) -> str:
    kind, _, needs = CARDS[card]
    if kind == PICTURE:
        return f"Find the {listed(FACES[face] for face in needs)}"
    if kind == NUMBER:
        return f"Add up to {needs[0]}"
    if kind == WORD:
        return f"Spell {A_WORD[needs[0]]}"
    return f"{STUNTS[needs[1]].capitalize()} {needs[0]} dice"


def _open(state: Record) -> list[int]:
    return [slot for slot in range(ROW) if dice.is_open(state, slot)]


def _hint(state: Record, slot: int) -> dict[str, Any] | None:
    """The dice that the card should hold before the next roll, and a few words."""
    kind, _, needs = CARDS[state.row[slot]]
    if kind in (PICTURE, NUMBER):
        keep, chance = advice(state, slot, HORIZON)
        if not chance:
            return {"keep": [], "words": "Its dice are taken"}
        words = f"{percent(chance, 0)} in {HORIZON} rolls" if chance < 1 else "It’s there!"
        return {"keep": members(keep), "words": words}
    if kind == STUNT or state.phase == dice.READY:
        return None
    usable = [*members(state.on[slot]), *members(state.loose)]
    faces = [FACES[state.faces[die]] for die in usable]
    for word in VOCABULARY[needs[0]].split():
        if Counter(word) <= Counter(faces):
            letters = [usable[faces.index(letter)] for letter in word]
            return {"keep": letters, "words": f"Try {word.upper()}"}
    return None


def _card(state: Record, slot: int) -> dict[str, Any] | None:
    if (card := int(state.row[slot])) == dice.EMPTY:
        return None
    kind, text, needs = CARDS[card]
    is_open = dice.is_open(state, slot)
    shown = {
        "id": card,
        "kind": KINDS[kind],
        "text": text,
        "task": _task(card),
        "dice": dice.laid(state, slot),
        "done": not is_open,
        "hint": _hint(state, slot) if is_open else None,
        "put": dice.put(slot, 0),
    }
    if kind == PICTURE:
        return shown | {"pictures": [FACES[face] for face in needs]}
    if kind == NUMBER:
        return shown | {"total": needs[0], "sum": dice.added(state, state.on[slot])}
    if kind == WORD:
        return shown | {
            "word": dice.spelt(state, slot),
            "least": SHORTEST_WORD,
            "say": SPELL + slot,
        }
    stunt = {"style": STUNTS[needs[1]], "pace": needs[2], "aim": aim(state, slot), "width": TARGET}
    return shown | stunt | {"count": needs[0], "die": dice.stunt_die(state), "attempt": HIT + slot}


def _first_cards(shares: dict[str, Estimate], bot: str, seed: int) -> Figure:
    pays = [f"{kind}s" for kind, share in shares.items() if share.low > 0.5]
    costs = [f"{kind}s" for kind, share in shares.items() if share.high < 0.5]
    verdict = f"Go for {listed(pays)} first. " if pays else "No kind clearly pays first. "
    verdict += f"Leave {listed(costs)} until later." if costs else ""
    rows = ([f"{kind}s first", interval(share)] for kind, share in shares.items())
    return Figure(
        f"<p><b>{verdict}</b></p>" * (len(shares) == len(KINDS))
        + table_html((f"{STUDY_GAMES:,} games each", "won, 95% interval"), rows)
        + note(
            f"{bot.capitalize()} plays its twin, which takes the cards from left to right, so 50% "
            f"is no gain. Each starts half of the games. Seed\u00a0{seed}."
        )
    )


class DiceLook(Look):
    rules = (
        "Three cards lie face up. Your first roll starts the timer.",
        "Put dice on any of the cards, and roll the rest as often as you like. You can take a die "
        "back until its card is finished.",
        "Find a card’s three pictures, add up to its total exactly, spell a word for its sentence "
        "(the sillier the better), or tap it and do its stunt.",
        "A finished card is yours, and its dice are out until your turn ends. Unfinished cards "
        "stay for the next player.",
        "When all 18 cards are won, whoever has most wins.",
    )
    assumed = (
        "There are 2 to 4 players or teams, the timer is 60 seconds unless you change it, and a "
        "tie is shared. Going first helps, so the start passes round with each new game.",
        "The dice and the 120 cards are ours. Only the nine blue dice have numbers: 3, 5 and 7. "
        "Each picture is on three dice.",
        "A word has 3 to 8 letters. A dictionary judges whether it is the noun, verb or adjective "
        "that the sentence takes. It has no names.",
        "A stunt is a test of timing, and one miss starts it again. It uses the white dice first.",
        "The timer waits while you are cut off. A bot plays against the same timer, with its own "
        "time for each roll and pick, and is shown speeded up.",
    )
    keys = (
        "Roll, then tap dice to put them on the cards. "
        "Or press Space to roll and to do a stunt, type a letter or number to take its die, and "
        "Backspace to put it back. Tab, the arrows and Enter reach any die or card. ? shows hints."
    )
    opponent = "steady"
    position_title = "The chance of finishing each card"
    study_title = "Which card should you go for first?"
    survey_bots = "steady", "careless", "quick", "solver"
    time_up = dice.STOP

    def rematch(self, rules: Any) -> Any:
        return replace(rules, first=rules.first % rules.players + 1)

    def is_dealing(self, state: Any) -> bool:
        return state.phase in (dice.SHUFFLING, dice.ROLLING)

    def timer(self, rules: Any, state: Any) -> int | None:
        return rules.timer if state.phase == dice.PLAYING else None

    def scene(self, now: Moment) -> dict[str, Any]:
        state, before = now.state, now.before
        return {
            "turn": int(state.turn),
            "ready": bool(state.phase == dice.READY),
            "midTurn": bool(state.phase == dice.PLAYING),
            "timed": now.bots[state.turn] is None,
            "timer": now.rules.timer,
            "spent": int(state.spent) / 1000,
            "pile": dice.PILE - int(state.drawn),
            "won": state.won[: now.rules.seats].tolist(),
            "rolled": bool(before.phase == dice.ROLLING),
            "faces": [FACES[face] for face in state.faces.tolist()],
            "blues": BLUES,
            "loose": members(int(state.loose)),
            "cards": [_card(state, slot) for slot in range(ROW)],
            "missed": _missed(now),
            "codes": {"roll": dice.ROLL, "stop": dice.STOP, "back": BACK},
        }

    def read(self, now: Moment, seat: int, sent: Any) -> tuple[Step, str]:
        state, move = now.state, sent.move
        if SPELL <= move < MISS and move in now.rules.moves(state, seat):
            slot = (move - SPELL) % ROW
            if move >= HIT:
                stands = lands(state, slot, sent.ms)
            else:
                stands = is_a(CARDS[state.row[slot]].needs[0], dice.spelt(state, slot))
            move = move if stands else MISS + slot
        return Step(seat, move), ""

    def tell(self, now: Moment, step: Step) -> str:
        state, before, name = now.state, now.before, now.names[now.before.turn]
        if step.seat == CHANCE:
            if before.phase == dice.ROLLING:
                rolled = f"{name} rolled {counted(size(state.loose), 'die', 'dice')}."
                is_new = state.turn in now.own and state.loose == ALL and not state.won[state.turn]
                return rolled + " Tap the dice that a card needs, or roll again." * bool(is_new)
            return f"{counted(dice.PILE - state.won.sum(), 'card')} to go."
        haul = f"{name} won {counted(size(state.done), 'card') if state.done else 'no cards'}"
        if state.spent == 1000 * now.rules.timer:
            return f"Time! {haul}."
        if step.move == dice.STOP:
            return f"{haul}, and ended the turn."
        if finished := members(state.done & ~before.done):
            kind, text, _ = CARDS[state.row[finished[0]]]
            if kind == WORD:
                return f"{name}: “{text.replace('_', dice.spelt(state, finished[0]).upper())}”"
            return f"{name} won “{text}”!"
        if (slot := _missed(now)) is not None:
            kind, _, needs = CARDS[state.row[slot]]
            if kind == WORD:
                word = dice.spelt(before, slot).upper()
                return f"{word} is not {A_WORD[needs[0]]} in our dictionary."
            return f"{name} missed, so the stunt starts again."
        if step.move < MISS:
            return f"{name} landed it!"
        face = FACES[state.faces[(step.move - BACK) % DICE]]
        face = face.upper() if len(face) == 1 else face
        return f"{name} {'took back' if step.move < PUT else 'kept'} the {face}."

    def position(self, now: Moment) -> str:
        state, rows = now.state, []
        for slot in _open(state):
            if CARDS[card := state.row[slot]].kind in (PICTURE, NUMBER):
                chances = (f"<b>{percent(advice(state, slot, n).chance)}</b>" for n in ROLLS)
                rows.append([escape(_task(card).removeprefix("Find the ").capitalize()), *chances])
        if not rows:
            return note("There is no picture or number card to go for. Those have exact odds.")
        return table_html(("Within", *(counted(n, "roll") for n in ROLLS)), rows) + note(
            "Exact, if you go for that card alone and always keep the best dice. "
            f"Hint, on the table, lights up the dice to keep with {HORIZON} rolls to go."
        )

    def study(self, now: Moment) -> Figure:
        if now.people:  # the dictionary loads now, and not against their timer
            is_a(WORD_KINDS.index("noun"), "die")
        return Figure(note("A finished card takes its dice with it, so the order matters."))

    def survey(self, rules: Any, bot: str, seed: int, tell: Tell, cancel: Event) -> Figure:
        shares = {}
        for kind in KINDS:
            shares[kind] = first_card(bot, kind, STUDY_GAMES, rules.timer, seed)
            tell(len(shares) / len(KINDS), figure := _first_cards(shares, bot, seed))
            if cancel.is_set():
                break
        return figure


def _missed(now: Moment) -> int | None:
    """The slot whose word or stunt has just failed."""
    step, in_time = now.step, now.state.phase == dice.PLAYING
    if step and step.seat != CHANCE and MISS <= step.move < BACK and in_time:
        return step.move - MISS
    return None


LOOK = DiceLook()
