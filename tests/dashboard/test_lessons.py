"""The eight lessons' mathematics: against plain second derivations, simulation and `Game`."""

import json
import math
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from plain_turn import next_positions
from scipy import stats

from cranium.agents import simulate
from cranium.dashboard import words
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.course.first import p_value
from cranium.dashboard.lessons.teaching import STAGES, STANDARDS
from cranium.engine import (
    Board,
    Cards,
    CraniumError,
    Position,
    Scenario,
    Team,
    Timer,
    presets,
)

CLASSROOM = Scenario.load("classroom")
# Planets side by side and on START, six lights, and rates at both ends of the scale.
ODD = Scenario(
    [
        Team("A", (0.3, 1, 0, 0.55), (0.35, 0.9, 1, 0.2), (1, 0, 0.4, 0.2)),
        Team("B", 0.6, 0.5, 0.3),
    ],
    Board(9, (0, 1, 3)),
    Timer(0.37, (1, 0, 2, 1, 1, 3)),
)
each_lesson = pytest.mark.parametrize("kind", LESSONS.values(), ids=LESSONS)


def run(lesson, count, seed=1):
    return lesson.no_results().plus(lesson.draw(seed, 0, 0, count), lesson.estimate)


def everything(lesson, results, revealed):
    shown = [lesson.brief(), lesson.summary(results.counts), lesson.pictures(results, revealed)]
    return json.dumps([*shown, lesson.script(1, 0, 0)], allow_nan=False, ensure_ascii=False)


@pytest.mark.parametrize(
    ("key", "by_hand"),
    [
        ("wild", 0.3),
        ("rally", 3 * 0.6**2 * 0.4 + 0.6**3),
        ("waiting", 1 / 0.648),
        ("bayes", 0.55 * 0.9 / (0.15 * 0.5 + 0.55 * 0.9 + 0.15 * 0.5 + 0.15 * 0.8)),
        ("scout", 0.62),
    ],
)
def test_classroom_answers_by_hand(key, by_hand):
    assert LESSONS[key]().exact == pytest.approx(by_hand)


def test_move_or_stay_by_hand():
    club_win = (1 - 0.5 * 0.4) * math.log(0.5) / math.log(0.5 * 0.4)
    success = 2 * 0.2 * (0.75 * 0.5 + 0.25 * club_win) + 0.4 * 0.9 + 0.2 * 0.8
    p = 0.2 * (0.6 + 0.5 + 0.7) + 0.4 * 0.8
    for lights in (1, 2):
        assert lights < 3 * p  # the tempting rule says stay
        assert LESSONS["stay"](lights=lights).exact == pytest.approx(lights + 2 * success - 3 * p)
    assert LESSONS["stay"]("rally-specialists").exact < 0


def test_move_or_stay_stops_at_planets():
    lesson = LESSONS["stay"](ODD, lights=4)

    def mean_place(place):
        ends = next_positions(ODD, Position((place, 2), 0))
        return sum(p * end.places[0] for end, p in ends.items())

    assert lesson.exact == pytest.approx(mean_place(1) - mean_place(0))


def test_whole_games_by_plain_value_iteration():
    lesson = LESSONS["first"](replace(CLASSROOM, board=Board(2, ())))
    scenario, won = lesson.scenario, lesson.scenario.board.won
    assert scenario.rates[0].tolist() == scenario.rates[1].tolist()
    step = cache(lambda position: next_positions(scenario, position))
    value = defaultdict(float)
    for places in product(range(won - 1, -1, -1), repeat=2):
        for _, team in product(range(25), range(2)):
            here = Position(places, team)
            value[here] = sum(p * (e.places[0] == won or value[e]) for e, p in step(here).items())
    assert lesson.exact == pytest.approx(value[Position((0, 0), 0)], abs=1e-9)
    from_central = LESSONS["chain"](scenario, place=1, rival=2)
    assert from_central.exact == pytest.approx(value[Position((1, 2), 0)], abs=1e-9)


@pytest.mark.parametrize("scenario", [CLASSROOM, ODD], ids=["classroom", "odd"])
def test_the_flow_follows_the_rules(scenario):
    lesson = LESSONS["chain"](scenario, place=5, rival=scenario.board.spaces)
    frames = lesson.pictures(lesson.no_results(), revealed=True)[0]["frames"]
    mass, spaces = {Position(lesson.start, 0): 1.0}, scenario.board.spaces
    for frame in frames[:4]:
        plain, later = np.zeros((2, spaces + 2)), defaultdict(float)
        for position, p in mass.items():
            plain[[0, 1], np.minimum(position.places, spaces)] += p
            for end, q in next_positions(scenario, position).items():
                later[end] += p * q
        assert np.array(frame["mass"]) == pytest.approx(plain, abs=6e-4)
        mass = later
    rows = lesson.answer()["steps"][1]["table"][1:]
    total = sum(float(chance) * float(win) for *_, chance, win in rows)
    assert total == pytest.approx(lesson.exact, abs=1e-3)


@each_lesson
@pytest.mark.parametrize("scenario", [CLASSROOM, ODD], ids=["classroom", "odd"])
def test_trials_follow_the_exact_chances(kind, scenario):
    lesson = kind(scenario, **{"rate": 0.7} if kind.key == "bayes" else {})
    counts, expected = lesson.trials(5, 2, 10, 200_000), 200_000 * lesson.chances()
    assert expected.sum() == pytest.approx(200_000)
    assert not counts[expected == 0].any()
    common = expected > 10
    assert counts[~common].sum() < 10 + 2 * expected[~common].sum()
    misfit = ((counts - expected)[common] ** 2 / expected[common]).sum()
    assert stats.chi2.sf(misfit, common.sum()) > 1e-4
    value, low, high = lesson.estimate(counts)
    assert abs(value - lesson.exact) < high - low  # four standard errors
    assert lesson.quantity.low < lesson.exact < lesson.quantity.high


@each_lesson
def test_any_split_of_a_stream_gives_the_same_results(kind):
    lesson = kind()
    split = lesson.no_results()
    for first, count in (0, 1), (1, 0), (1, 2), (3, 8), (11, 100):
        split = split.plus(lesson.draw(1, 0, first, count), lesson.estimate)
    whole = run(lesson, 111)
    assert split.counts.tolist() == whole.counts.tolist() == lesson.trials(1, 0, 0, 111).tolist()
    assert (split.trace, split.recent) == (whole.trace, whole.recent)
    runs = {tuple(lesson.draw(seed, stream, 0, 111)) for seed, stream in product((1, 2), (0, 39))}
    assert len(runs) == 4


def test_whole_games_are_those_of_self_play():
    lesson = LESSONS["chain"]()
    wins = simulate(lesson.scenario, games=500, seed=3, start=Position(lesson.start, 0)).wins
    assert tuple(lesson.trials(3, 0, 0, 500).reshape(2, -1).sum(axis=1)) == wins


def seen_on_the_board(key, beats, won):
    """A trial's facts, as somebody who watched its animation would write them down."""
    last, marks = beats[-1], [sum(beat["marks"]) for beat in beats]
    return {
        "wild": lambda: {"wild": last["spin"]["character"] is None},
        "rally": lambda: {
            "first": last["marks"][0],
            "right": int(re.search(r"got (\d) of 3", last["words"])[1]),
        },
        "stay": lambda: {
            "spaces_if_move": beats[1]["after"][0] - beats[0]["before"][0],
            "spaces_if_stay": last["after"][0] - last["before"][0],
        },
        "waiting": lambda: {"tries": [right >= 2 for right in marks].index(True) + 1},
        "bayes": lambda: {
            "deck": re.search(r"[A-Z]\w+ [A-Z]\w+", last["words"])[0].lower().replace(" ", "_"),
            "success": marks[0],
        },
        "scout": lambda: {"cards": len(beats), "right": sum(marks)},
        "first": lambda: {"first_team_won": last["after"][0] == won},
        "chain": lambda: {"winner": ("Owls", "Foxes")[last["after"].index(won)]},
    }[key]()


@pytest.mark.parametrize(  # test_course.py has those with scenes
    "key", ["wild", "rally", "stay", "waiting", "bayes", "scout", "first", "chain"]
)
def test_the_board_shows_the_trial_that_is_counted(key):
    lesson = LESSONS[key]()
    for number, outcome in enumerate(lesson.draw(4, 7, 0, 25)):
        beats = lesson.script(4, 7, number)["beats"]
        seen = seen_on_the_board(key, beats, lesson.scenario.board.won)
        assert seen.items() <= lesson.outcomes[outcome].facts.items()


def test_dry_runs_are_counted_from_the_spins():
    lesson = LESSONS["wild"]()
    spins = ""
    for outcome in lesson.draw(9, 1, 0, 300):
        facts, dry = lesson.outcomes[outcome].facts, len(spins) - len(spins.rstrip("0"))
        assert facts["dry_run_before"] == ("5+" if dry >= 5 else str(dry) * ("1" in spins))
        spins += str(facts["wild"])


def test_intervals_and_beliefs_match_scipy():
    lesson = LESSONS["scout"](rate=0.35, cards=12)
    intervals = [(k / 12, 1.96 * stats.binom.std(12, k / 12) / 12) for k in range(13)]
    catches = [abs(share - 0.35) <= margin for share, margin in intervals]
    coverage = stats.binom.pmf(range(13), 12, 0.35) @ catches
    assert f"<mn>{words.number(coverage)}</mn>" in lesson.answer()["steps"][2]["math"]
    results = run(lesson, 1000)
    assert f" {results.counts @ catches} of 1,000 " in lesson.pictures(results, True)[0]["sentence"]
    script = lesson.script(1, 0, 0)
    marks = [beat["marks"][0] for beat in script["beats"]]
    for cards, frame in enumerate(script["picture"]["frames"]):
        belief = stats.beta(1 + sum(marks[:cards]), 1 + cards - sum(marks[:cards]))
        assert frame["curve"] == pytest.approx(belief.pdf(np.linspace(0, 1, 101)), abs=0.006)
        assert frame["ends"] == pytest.approx(belief.interval(0.95))


def test_the_test_matches_scipy_and_has_the_promised_power():
    for wins, games in (0, 1), (5, 10), (0, 7), (54, 100), (460, 1001), (500_900, 10**6):
        assert p_value(wins, games) == pytest.approx(
            stats.binomtest(wins, games, 0.5, "greater").pvalue
        )
    lesson = LESSONS["first"]()
    needed = int(re.findall(r"<mn>([\d,]+)<", lesson.answer()["steps"][-1]["math"])[-1])
    found = [p_value(wins, needed) < 0.05 for wins in range(needed + 1)]
    power = stats.binom.pmf(range(needed + 1), needed, lesson.exact) @ found
    assert power == pytest.approx(0.8, abs=0.03)


@each_lesson
def test_the_answer_is_absent_until_it_is_revealed(kind):
    scenario = replace(CLASSROOM, timer=Timer(0.3713))
    lesson = kind(scenario, **{"rate": 0.6117} if kind.key == "scout" else {})
    results, text = run(lesson, 7), lesson.answer()["text"]
    hidden = everything(lesson, results, revealed=False)
    assert text not in hidden
    assert not re.search(rf"{str(lesson.exact)[:6]}|\"exact\": [^n]", hidden)
    assert text in everything(lesson, results, revealed=True)


def variants(kind):
    """Every preset, and each slider at its two ends and in the middle."""
    yield from (kind(one, level=level) for one in [*presets(), ODD] for level in (12, 16))
    for setting in kind().settings:
        if not setting.options:
            middle = 0.5 if setting.step < 1 else (setting.low + setting.high) // 2
            for value in setting.low, setting.low + 10 * setting.step % 1, middle, setting.high:
                yield from (kind(level=level, **{setting.key: value}) for level in (12, 16))


@each_lesson
def test_house_rules_are_refused_by_name(kind):
    why_not = kind(replace(CLASSROOM, cards=Cards(0.2, 0.3))).why_not
    assert ("(rally_correlation)" in why_not) == kind.turbo


@each_lesson
def test_every_variant_is_whole_or_says_why_not(kind):
    for lesson in variants(kind):
        if lesson.why_not:
            with pytest.raises(CraniumError, match=re.escape(lesson.why_not)):
                lesson.trials(0, 0, 0, 1)
            continue
        answer, exercises = lesson.answer(), [lesson.because(), lesson.work(), lesson.checks()]
        asked = [exercise.with_key() for exercise in exercises]
        for exercise in exercises:
            assert all(exercise.mark(*pair)["right"] for pair in exercise.answers().items())
        for results, revealed in product([lesson.no_results(), run(lesson, 1)], (False, True)):
            pictures = lesson.pictures(results, revealed)
            text = json.dumps([pictures, answer, lesson.givens, asked], allow_nan=False)
            assert not re.search(r"\b(nan|inf|None)\b", text)
            for picture in pictures:
                assert picture["sentence"]
                assert len({len(row) for row in picture["table"]}) == 1
        for step in answer["steps"]:
            ElementTree.fromstring(f"<p>{step['math']}</p>")


STUCK = Team("Stuck", 0.5, (0.5, 0.5, 0, 0.5), 0.5)


@pytest.mark.parametrize(
    ("key", "change", "settings", "reason"),
    [
        ("wild", {"timer": Timer(0)}, {}, "never wild"),
        ("rally", {}, {"rate": 0}, "only one path"),
        ("stay", {"board": Board(12, ())}, {}, "no Planets"),
        ("stay", {"cards": Cards(0)}, {}, "never win a Club card"),
        ("stay", {"board": Board(12, (11,))}, {}, "straight into Cranium Central"),
        ("waiting", {}, {"rate": 0}, "would never get this card"),
        ("waiting", {}, {"rate": 1}, "no wait"),
        ("bayes", {}, {"wild": 1}, "always a Data Head"),
        ("bayes", {"board": Board(2, (0, 1))}, {}, "Every space"),
        ("scout", {}, {"rate": 1}, "all scouts would agree"),
        ("first", {"teams": [STUCK, CLASSROOM.teams[0]]}, {}, "no team can finish"),
        ("chain", {"teams": [Team(name, 0.5, 0.01, 0.5) for name in "AB"]}, {}, "500 turns"),
    ],
)
def test_a_pointless_lesson_says_why(key, change, settings, reason):
    assert reason in LESSONS[key](replace(CLASSROOM, **change), **settings).why_not


@each_lesson
def test_typed_tallies_give_the_estimate_of_the_trials_that_they_count(kind):
    lesson, tallies = kind(), defaultdict(int)
    for outcome in lesson.draw(2, 0, 0, 200):
        tallies[lesson.outcomes[outcome].label] += 1
    typed = lesson.tallied(tallies)
    assert lesson.estimate(typed) == lesson.estimate(lesson.trials(2, 0, 0, 200))
    json.dumps(lesson.pictures(replace(lesson.no_results(), counts=typed)), allow_nan=False)


def test_bad_requests_are_named():
    lesson = LESSONS["wild"]()
    for bad, named in [
        (lambda: LESSONS["rally"](rate=2), "rate: must be from 0 to 1"),
        (lambda: LESSONS["rally"](rat=0.5), "did you mean 'rate'"),
        (lambda: LESSONS["rally"](team="Bears"), "team: none is named 'Bears'"),
        (lambda: lesson.trials(0, 0, 0, 10**9), "trials: must be from 0 to 1,000,000"),
        (lambda: lesson.trials(0, -1, 0, 1), "stream"),
        (lambda: lesson.tallied({"Wild": -1}), "Wild: must be from 0"),
        (lambda: lesson.tallied({"Tame": 1}), "unknown key 'Tame'"),
    ]:
        with pytest.raises(CraniumError, match=named):
            bad()


def test_each_plan_fills_a_period_and_the_standards_are_all_used():
    for kind in LESSONS.values():
        assert len(kind.notes.plan) == len(STAGES)
        assert sum(minutes for minutes, _ in kind.notes.plan) == 45
    assert {code for kind in LESSONS.values() for code in kind.notes.standards} == set(STANDARDS)


def test_numbers_and_formulas():
    assert [words.number(x) for x in (100, -0.00001, -1.5)] == ["100", "0", "−1.5"]
    assert (words.percent(0.6275), words.number(1.005, 2)) == ("62.8%", "1.01")
    assert [words.percent(x) for x in (0.99996, 1, 0.0002)] == ["99.996%", "100%", "0.02%"]
    assert [words.equals(x) for x in (0.648, 1 / 3)] == ["= 0.648", "≈ 0.333"]
    assert words.mathml("{p^2}/[<b>]") == (
        '<math displaystyle="true"><mfrac><mrow><msup><mi>p</mi><mn>2</mn></msup></mrow>'
        "<mtext>&lt;b&gt;</mtext></mfrac></math>"
    )
