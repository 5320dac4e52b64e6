"""A second, plain version of the rules and of the solver, which shares no code with the engine."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from cranium.engine import Board, Cards, HouseRules, Scenario, Team, Timer

CHARACTERS = range(4)


def random_scenario(seed, teams=2, most_spaces=6):
    rng = np.random.default_rng(seed)
    spaces = int(rng.integers(2, most_spaces + 1))
    return Scenario(
        [Team(f"Team {seat}", *rng.uniform(0.1, 0.95, (3, 4))) for seat in range(teams)],
        Board(spaces, np.flatnonzero(rng.random(spaces) < 0.35)),
        Timer(rng.uniform(0, 0.8), rng.uniform(0, 1, rng.integers(1, 7))),
        Cards(rng.uniform(0, 0.7, 4) * (rng.random(4) < 0.7)),
    )


def with_house_rules(scenario, number):
    """One of the 24 sets of rules, with independent activities for one number in five."""
    every = list(product((False, True), (False, True), (1, 2, 3), (False, True)))
    cards = replace(scenario.cards, rally_correlation=(number + 1) % 5 / 5)
    return replace(scenario, rules=HouseRules(*every[7 * number % 24]), cards=cards)


def rally_odds(p, r):
    """The chance of each number right, by following every path of the tree."""
    odds = [0] * 4
    for path in product((0, 1), repeat=3):
        chance = 1
        for m, right in enumerate(path):
            next_right = (p * (1 - r) + sum(path[:m]) * r) / (1 - r + m * r)
            chance *= next_right if right else 1 - next_right
        odds[sum(path)] += chance
    return odds


def race(rates):
    """Each team's chance of shouting first."""
    if 1 in rates:
        return [(rate == 1) / rates.count(1) for rate in rates]
    speeds = [-math.log(1 - rate) for rate in rates]
    return [(1 - math.exp(-sum(speeds))) * speed / sum(speeds) for speed in speeds]


def solve(scenario, agents, start=None):
    """`[starter][team]`: win chances from START. A team is its space and its set of cards.

    An agent is a name, or a pair: its deck for a wild, and the most lights that it stays for.
    """
    teams, central, planets = scenario.teams, scenario.board.spaces, scenario.board.planets
    seats, wild, house = range(len(teams)), scenario.timer.wild, scenario.rules
    lights = [(n, w / sum(scenario.timer.lights)) for n, w in enumerate(scenario.timer.lights, 1)]

    def moved(table, seat, steps=0, card=None):
        space, cards = table[seat]
        for _ in range(steps):
            space = min(space + 1, central)
            if space in planets and house.stop_at_planets:
                break
        return (*table[:seat], (space, cards | ({card} - {None})), *table[seat + 1 :])

    def mix(parts):
        total = Counter()
        for weight, outcomes in parts:
            for outcome, chance in outcomes.items():
                total[outcome] += weight * chance
        return total

    def turn(table, me, value):
        """The chance of each (table, next seat)."""
        (space, cards), left = table[me], (me + 1) % len(teams)
        after_club = me if house.club_extra_turn else left

        def choose(seat, options, greedy):
            if agents[seat] == "random":
                return mix((1 / len(options), option) for option in options.values())
            if agents[seat] != "optimal":
                return options[greedy]
            return max(
                options.values(), key=lambda o: sum(p * value(*k)[seat] for k, p in o.items())
            )

        def pick(options, rates):
            if isinstance(agents[me], tuple) and rates is teams[me].main:
                return options[agents[me][0]]
            return choose(me, options, max(options, key=lambda character: rates[character]))

        def spin(options, rates):
            spun = [((1 - wild) / 4, option) for option in options.values()]
            return mix([*spun, (wild, pick(options, rates))])

        def rally(character, then):
            odds = rally_odds(teams[me].rally[character], scenario.cards.rally_correlation)
            return mix((odds[k], {then(k): 1}) for k in range(4))

        def shout(seat, steps):
            options = {
                "move": {(moved(table, seat, steps), after_club): 1},
                "stay": {(table, after_club): 1},
            }
            usual = (
                "stay" if isinstance(agents[seat], tuple) and steps <= agents[seat][1] else "move"
            )
            return choose(seat, options, usual) if table[seat][0] in planets else options["move"]

        def card(character, steps):
            share, p = scenario.cards.club_share[character], teams[me].main[character]
            wins = race([team.club[character] for team in teams])
            own = mix([(p, {(moved(table, me, steps), left): 1}), (1 - p, {(table, left): 1})])
            club = mix((wins[seat], shout(seat, steps)) for seat in seats)
            return mix(
                [
                    (1 - share, own),
                    (share, club),
                    (share * (1 - sum(wins)), {(table, after_club): 1}),
                ]
            )

        def finale(c):
            won = moved(table, me, card=c)
            needs, perfect = house.finale_needs, me if house.finale_bonus_turn else left
            return rally(c, lambda k: (won if k >= needs else table, perfect if k == 3 else left))

        if space == central:
            return pick({c: finale(c) for c in CHARACTERS if c not in cards}, teams[me].rally)
        if space in planets:
            options = {c: rally(c, lambda k: (moved(table, me, k), left)) for c in CHARACTERS}
            return spin(options, teams[me].rally)
        return mix(
            (chance, spin({c: card(c, steps) for c in CHARACTERS}, teams[me].main))
            for steps, chance in lights
        )

    @cache
    def values(table):
        if any(won := [len(cards) == 4 for _, cards in table]):
            return np.array([won] * len(teams), float)
        here = np.zeros((len(teams), len(teams)))

        def value(there, seat):
            return here[seat] if there == table else values(there)[seat]

        for _ in range(50):  # policy iteration
            loops, onward = np.eye(len(teams)), np.zeros_like(here)
            for me in seats:
                for (there, seat), chance in turn(table, me, value).items():
                    if there == table:
                        loops[me, seat] -= chance
                    else:
                        onward[me] += chance * value(there, seat)
            before, here = here, np.linalg.solve(loops, onward)
            if "optimal" not in agents or np.abs(here - before).max() < 1e-14:
                break
        return here

    return values(tuple((space, frozenset()) for space in start or [0] * len(teams)))


def puzzle(shown):
    """Your chance after each option, by its label, from no more than a puzzle's screen shows.

    It is value iteration. `wins[team][own place, other's place]` is for the team to play, and a
    place in Central is `spaces` plus a bit for each card held.
    """
    central, planets, wild = shown["spaces"], shown["planets"], shown["wild"]
    places = np.arange(central + 16)
    on_planet, held = np.isin(places, planets), np.maximum(places - central, 0)
    stops = [min(stop for stop in (*planets, central) if stop > space) for space in range(central)]
    go = [np.minimum(places + steps, [*stops, *places[central:]]) for steps in range(4)]
    wins = np.zeros((2, len(places), len(places)))
    wins[:, -1] = 1

    def options(me):
        """By character: a card for each number of lights, a Rally, and the Finale."""
        (main, rally, club), rivals = shown["rates"][me], shown["rates"][1 - me][2]
        again, passed, found = wins[me], 1 - wins[1 - me].T, []
        for c, share in enumerate(shown["shares"]):
            (mine, theirs), odds = race([club[c], rivals[c]]), rally_odds(rally[c], 0)
            cards = []
            for to in go[1:]:
                beaten = np.where(on_planet, np.minimum(again, again[:, to]), again[:, to])
                raced = mine * again[to] + theirs * beaten + (1 - mine - theirs) * again
                alone = main[c] * passed[to] + (1 - main[c]) * passed
                cards.append(share * raced + (1 - share) * alone)
            got = central + (held | 1 << c)
            finale = (odds[0] + odds[1]) * passed + odds[2] * passed[got] + odds[3] * again[got]
            finale[held >> c & 1 == 1] = 0
            found.append([*cards, sum(odds[k] * passed[go[k]] for k in range(4)), finale])
        return np.array(found)

    before = 0
    while np.abs(wins - before).max() > 1e-11:
        before = wins.copy()
        for me in (0, 1):
            worth = options(me)
            spun = wild * worth.max(axis=0) + (1 - wild) * worth.mean(axis=0)
            now = np.where(on_planet[:, None], spun[3], spun[:3].mean(axis=0))
            now[central:] = worth[:, 4, central:].max(axis=0)
            wins[me, :-1, :-1] = now[:-1, :-1]

    (you, them), lights = shown["places"], shown["lights"]
    if on_planet[you] and lights:
        return {"Move": 1 - wins[1, them, go[lights][you]], "Stay": 1 - wins[1, them, you]}
    worth = options(0)[:, 4 if you >= central else 3 if on_planet[you] else lights - 1, you, them]
    labels = "Creative Cat", "Data Head", "Star Performer", "Word Worm"
    return {labels[c]: worth[c] for c in CHARACTERS if not held[you] >> c & 1}
