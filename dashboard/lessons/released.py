"""What the first release meant by the links and the rooms that people have kept."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from cranium.dashboard.lessons.draws import Opening
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.words import counted, number, percent
from cranium.engine import Character, Scenario
from cranium.engine.rules import MAIN, RALLY


def is_released(query: Mapping[str, str]) -> bool:
    """Every whole link, and every room's settings, now has a level."""
    return "lesson" in query and "scenario" in query and "level" not in query


def usual_settings(query: Mapping[str, str], scenario: Scenario) -> dict[str, str]:
    """Those that a lesson then began with, and now does not."""
    if query["lesson"] in ("wild", "bayes"):
        return {"wild": str(scenario.timer.wild)}
    if query["lesson"] == "scout":
        seats, decks = enumerate(scenario.names), {deck.key: deck for deck in Character}
        seat = next((seat for seat, name in seats if name == query.get("team")), 0)
        deck = decks.get(query.get("character", ""), Character.WORD_WORM)
        return {"rate": str(scenario.rates[seat, MAIN, deck]), "cards": "20"}
    return {}


def right_choices(lesson: Lesson, seed: int) -> list[int]:
    """Where the right option stood in each of its checks, for rooms stored only that place.

    The options were shuffled by the seed and the question's words, once repeats were left out.
    """
    places = []
    for question, options in _checks(lesson):
        order = list(range(len(set(options))))
        Random(f"{seed} {question}").shuffle(order)
        places.append(order.index(0))
    return places


def _checks(lesson: Lesson) -> list[tuple[str, Collection[object]]]:
    name, chances, three = lesson.name, lesson.chances(), range(3)
    set_to: dict[str, Any] = {setting.key: setting.value for setting in lesson.settings}

    def shares(*values: float) -> list[str]:
        return list(map(percent, values))

    match lesson.key:
        case "wild":
            return [
                ("Ten spins in a row have not been wild. What is the chance that the next one is?",
                 three),
                ("Another timer has a 35% chance of a wild. How many wilds will 1,000 spins give?",
                 three),
                ("Ana spins 10 times and Ben 1,000 times. Whose share of wilds is likely to be "
                 "nearer the true chance?", three),
            ]  # fmt: skip
        case "rally":
            p, path, none = set_to["rate"], chances[1], chances[-1]
            return [
                (f"What is the chance that {name} get exactly two right?",
                 shares(3 * path, path, p * p, lesson.exact)),
                (f"What is the chance that {name} get at least one right?",
                 shares(1 - none, 3 * p, none, p)),
                ("Four of the eight paths win the card. Must the chance of winning it be 50%?",
                 three),
            ]  # fmt: skip
        case "stay":
            p = (
                Opening(lesson.scenario, lesson.start[0]).deck_odds
                @ lesson.scenario.rates[0, RALLY]
            )
            moves = [float(outcome.facts["spaces_if_move"]) for outcome in lesson.outcomes]
            mean = float(chances @ moves)
            return [
                (f"Sam says: “Just compare the {counted(set_to['lights'], 'light')} with 3p = "
                 f"{number(3 * p, 2)}, and take the bigger.” What has Sam missed?", three),
                (f"If {name} move, how far past the Planet are they after their next turn, on "
                 "average?", [number(x, 2) for x in (mean, moves[0], mean - moves[0], moves[-1])]),
                ("A team makes the choice with the higher expected value, and it turns out badly. "
                 "Was the choice wrong?", three),
            ]  # fmt: skip
        case "waiting":
            q = chances[0]
            return [
                (f"{name} have missed four times. On average, how many more tries will it be?",
                 three),
                ("What is the chance that the wait is exactly 2 tries?",
                 shares((1 - q) * q, q, q * q, 1 - (1 - q) ** 2)),
                ("A weaker team waits 5 tries on average. Which single wait is its most likely?",
                 three),
            ]  # fmt: skip
        case "bayes":
            deck, rate = Character[set_to["character"].upper()], set_to["rate"]
            (miss, hit), misses = chances.reshape(4, 2)[deck], chances[::2].sum()
            return [
                (f"A {deck.label} card is drawn. What is the chance that {name} get it right?",
                 shares(rate, lesson.exact, hit, miss + hit)),
                ("When would hearing of a success tell you nothing about the deck?", three),
                (f"Now {name} miss a card. What is the chance that it was a {deck.label} card?",
                 shares(miss / (misses or 1), 1 - rate, 1 - lesson.exact, miss)),
            ]  # fmt: skip
        case "scout":
            return [
                ("What does the 95% in a scout’s interval mean?", three),
                (f"A scout watched {set_to['cards']} cards. About how many would make the interval "
                 "half as wide?", three),
                ("A new team gets its first 3 cards right. What should you believe?", three),
            ]  # fmt: skip
        case "first":
            return [
                ("The first team wins 54 of 100 games. The p-value is 0.48. What can you say?",
                 three),
                ("A test gives a p-value of 0.01. What does that mean?", three),
                ("On a longer board the advantage is half as big. How many games do you need now?",
                 three),
            ]  # fmt: skip
    return [
        ("Two games reach this same state. In one, a team has just got five cards right in a row. "
         "In this model, is its chance of winning higher there?", three),
        ("A turn succeeds 70% of the time, and you then have a 60% chance to win. If it fails, you "
         "have 20%. What is your chance before the turn?", range(4)),
        ("Why does probability pile up on a Planet?", three),
    ]  # fmt: skip
