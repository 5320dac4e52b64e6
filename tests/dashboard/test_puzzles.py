import json
from base64 import b64encode
from collections import Counter
from datetime import date, timedelta
from itertools import product
from random import Random

import numpy as np
import plain
import pytest
from guests import House
from matches import right_answers

from cranium.dashboard.cards import our_box
from cranium.dashboard.play.lobby import PlayLobby
from cranium.dashboard.puzzle_record import PuzzleRecord, Rating, Result
from cranium.dashboard.puzzles import calendar, dealing
from cranium.dashboard.puzzles.daily import DailyRoom
from cranium.dashboard.puzzles.run import RunRoom
from cranium.dashboard.storage.pruning import prune
from cranium.engine import CraniumError, Phase
from cranium.engine.solver.solution import Solution

DAY = date(2027, 3, 1)
ANN = "a" * 32


def on(days):
    return str(DAY + timedelta(days))


@pytest.fixture
def house(tmp_path, monkeypatch):
    house = House(tmp_path)
    house.today = DAY
    monkeypatch.setattr(calendar, "today", lambda: house.today)
    return house


def answer(guest, right=True):
    """Answers whatever either room is showing."""
    current = (
        guest.room.daily.current if isinstance(guest.room, DailyRoom) else guest.room.run.puzzle
    )
    if guest.parts.get("puzzle"):
        guest.send(
            "choose", option=(max if right else min)(current.chances, key=current.chances.get)
        )
    elif right:
        for text in right_answers(our_box().get(current.cards[0])):
            guest.send("answer", card=0, text=text)
    else:
        guest.send("pass", card=0)


def finish(guest, misses=()):
    """Plays the rest of a Daily, and gives what each step showed."""
    seen = []
    while step := guest["dealt"]:
        seen.append(guest.parts.get("puzzle") or guest["faces"][0])
        answer(guest, step not in misses)
        guest.send("next")
    return seen


def test_every_value_agrees_with_a_plain_calculation_from_what_the_screen_shows():
    wanted = product((True, False), (800, 1100, 1400, 1700, 2000), range(2))
    puzzles = [dealing.deal(f"{one}", *one[:2]) for one in wanted] + calendar.puzzles(DAY)
    picks = (dealing.deal(f"{n}", False, 1500) for n in range(200))
    puzzles.append(next(p for p in picks if p.phase == Phase.WILD and not p.lights))  # a Rally's
    assert len({puzzle.face()["puzzle"]["title"] for puzzle in puzzles}) == 4
    for puzzle in puzzles:
        shown = puzzle.face()["puzzle"]
        exact, labels = plain.puzzle(shown), {it["option"]: it["label"] for it in shown["options"]}
        assert {labels[o]: p for o, p in puzzle.chances.items()} == pytest.approx(exact, abs=1e-8)
        best, second, *_ = sorted(exact, key=exact.get, reverse=True)
        assert exact[best] - exact[second] >= 0.02
        for option, label in labels.items():
            verdict = puzzle.answered(option).face()["verdict"]
            assert labels[verdict["best"]] == best
            assert verdict["cost"] == pytest.approx(exact[best] - exact[label], abs=1e-8)
            assert verdict["why"].startswith(
                f"{best} beats {second if label == best else label} by"
            )


@pytest.mark.parametrize("difficulty", [1100, 1800])
def test_no_fixed_answer_wins(difficulty):
    dealt = [dealing.deal(f"{difficulty} {n}", n % 2 == 0, difficulty) for n in range(60)]
    answers = Counter(puzzle.best for puzzle in dealt)
    assert max(answers.values()) <= 20  # of 30 of its kind
    assert np.median([puzzle.difficulty for puzzle in dealt]) == pytest.approx(difficulty, abs=120)


def test_a_date_deals_the_same_puzzles_whatever_the_solver_s_last_digits(monkeypatch):
    def dealt():
        puzzles = [p for n in range(3) for p in calendar.puzzles.__wrapped__(DAY + timedelta(n))]
        return [(p.rival, p.game, p.places, p.lights, p.character, p.best) for p in puzzles]

    usual, noise = dealt(), np.random.default_rng(0)
    # As on the machine where this was written, so a change here changes everybody's Daily.
    assert [one[2] for one in usual[:3]] == [(14, 5), (10, 18), (2, 0)]
    for name in "all_chances", "pick_values":

        def blurred(*arguments, exact=getattr(Solution, name)):  # noqa: B008
            values = exact(*arguments)
            return values + noise.normal(0, 1e-12, values.shape)

        monkeypatch.setattr(Solution, name, blurred)
    assert dealt() == usual


def test_the_rating_gives_glickman_s_worked_example():
    games = (Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)
    after = Rating(1500, 200).after(*games)
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_the_rating_s_interval_holds_the_true_skill_and_stays_within_its_limits():
    random, held = Random(0), 0
    for _ in range(100):
        skill, rating = random.uniform(1000, 2000), Rating()
        for _ in range(40):
            difficulty = rating.value - 200
            won = random.random() < 1 / (1 + 10 ** ((difficulty - skill) / 400))
            rating = rating.after((Rating(difficulty, 150), won))
        held += abs(rating.value - skill) < 1.96 * rating.deviation
    assert held >= 88
    for value, deviation, difficulty, won in product((0, 4000), (1, 350), (0, 2600), (False, True)):
        assert 0 <= Rating(value, deviation).after((Rating(difficulty, 150), won)).value <= 4000


def test_a_run_keeps_its_answers_back_counts_each_once_and_follows_the_rating(house):
    last = {}
    for player, right in (ANN, True), ("b" * 32, False):
        guest, dealt = house.enter(RunRoom, player=player), []
        for number in range(10):
            sent = guest.received[-1]
            assert guest["verdict"] is None
            assert not any(word in sent for word in ("chances", "best", "difficulty"))
            with pytest.raises(CraniumError, match="answer this puzzle first"):
                guest.send("next")
            with pytest.raises(CraniumError, match="not one of the options"):
                guest.send("choose", option=9)
            before, step = guest["record"]["rating"], guest["step"]
            answer(guest, right)
            guest.send("choose", option=guest["verdict"]["best"], step=step)  # a second tap
            assert guest["record"]["rating"] == before + guest["change"]
            assert (guest["change"] > 0) == right
            dealt.append(guest.room.run.puzzle)
            house.settle(most=number % 2)  # the next is dealt ahead, or else at once
            guest.send("next")
        assert [guest["record"][key] for key in ("tried", "solved")] == [10, 10 * right]
        assert sum(puzzle.phase == Phase.STAY for puzzle in dealt) == 5
        last[right] = np.mean([puzzle.difficulty for puzzle in dealt[5:]])
        restarted = House(house.database.path.parent).enter(RunRoom, player=player)
        assert restarted.parts == guest.parts
    assert last[True] > last[False] + 400


def test_a_daily_is_the_same_for_everyone_has_one_try_and_its_result_spoils_nothing(
    house, tmp_path
):
    ann, bob = house.enter(DailyRoom), House(tmp_path / "elsewhere").enter(DailyRoom)
    for guest in ann, bob:
        guest.send("begin", day=on(0))
    assert "reveal" not in ann["faces"][0]
    with pytest.raises(CraniumError, match="not what the Daily is waiting for"):
        ann.send("next")
    seen = finish(ann, misses=(2, 10, 14))
    assert seen == finish(bob)
    assert ["options" in one and "svg" in one for one in seen] == 3 * ([False] * 4 + [True])
    assert len({one["activity"] for one in seen if "activity" in one}) == 12
    assert ann["result"]["text"].split("\n") == [
        "Cranium Lab Daily, 1 March 2027",
        "🟦⬜🟩🟨 ✅",
        "🟦🟥🟩🟨 ❌",
        "🟦🟥🟩⬜ ✅",
        "Cards 10/12 · Puzzles 2/3 · Score 1200",
        "🔥 1-day streak",
    ]
    for day, cause in (
        (0, "one try"),
        (-1, "one try"),
        (2, "3 March 2027 and the server’s is 1 March"),
    ):
        with pytest.raises(CraniumError, match=cause):
            ann.send("begin", day=on(day))


def test_a_card_s_clock_runs_only_while_its_player_is_there(house):
    ann = house.enter(DailyRoom, player=ANN)
    ann.send("begin", day=on(0))
    house.wait(10)
    ann.leave()
    house.wait(100)
    ann = house.enter(DailyRoom, player=ANN)
    house.wait(18)
    assert ann["marks"] == []
    house.wait(3)
    assert ann["marks"] == [False]
    ann.send("set", option="timed", on=False)
    ann.send("next")
    house.wait(40)
    finish(ann)
    assert "Cards 11/12 · Puzzles 3/3 · Score 1360, untimed" in ann["result"]["text"]


def test_a_streak_goes_on_across_midnight_and_ends_with_a_missed_day(house):
    ann = house.enter(DailyRoom)

    def streak(days):
        house.today = DAY + timedelta(days)
        ann.send("today", day=on(days))
        return ann["record"]["days"][on(days)]["streak"]

    ann.send("begin", day=on(0))
    assert streak(1) == 0
    finish(ann)
    assert (ann["result"]["day"], streak(1)) == (on(0), 1)
    ann.send("begin", day=on(1))
    finish(ann)
    assert [streak(days) for days in (1, 2, 3)] == [2, 2, 0]
    ann.send("begin", day=on(3))
    assert streak(4) == 0
    ann.send("begin", day=on(4))  # which gives up the day before's
    finish(ann)
    assert (streak(4), ann["record"]["dailies"]) == (1, 3)


@pytest.mark.parametrize(("sound", "pictures"), [(False, True), (True, False), (False, False)])
def test_only_the_cards_that_a_player_cannot_hear_or_see_are_changed(sound, pictures):
    def suits(card):
        return (sound or not card.activity.needs_hearing) and (
            pictures or card.art is None or card.activity.needs_hearing
        )

    for day in (DAY + timedelta(n) for n in range(4)):
        played = []
        for usual in calendar.cards(day):
            card = calendar.card(day, played, sound, pictures)
            assert suits(card)
            assert (card == usual) == suits(usual)
            assert card.activity.character == usual.activity.character
            played.append(card.id)
        assert len(set(played)) == 12


def test_no_card_comes_twice_in_six_weeks_of_dailies():
    dealt = [card for n in range(42) for card in calendar.cards(DAY + timedelta(n))]
    assert len(set(dealt)) == 42 * 12
    assert [card.level for card in dealt] == 42 * (8 * ["normal"] + 4 * ["expert"])
    assert set(dealt) <= set(our_box())


def test_the_record_is_part_of_the_profile(house, tmp_path):
    run, daily = house.enter(RunRoom, player=ANN), house.enter(DailyRoom, player=ANN)
    answer(run)
    daily.send("begin", day=on(0))
    finish(daily)
    record = daily["record"]
    assert (record["tried"], record["days"][on(0)]["streak"]) == (1, 1)
    # Ann has never opened Play. Her link works, and another's asks before it takes her browser.
    bob, lobby = house.enter(PlayLobby), house.enter(PlayLobby, player=ANN)
    assert bob.send("recover", profile=ANN)["asks"] is False
    bob.send("settings", settings={"name": "Bob"})
    assert lobby.send("recover", profile=bob.visitor.player)["asks"] is True

    file = json.loads(lobby.send("export", form="profile")["download"]["text"])
    other = House(tmp_path / "elsewhere")
    moved = other.enter(PlayLobby, player=ANN)

    def bring(**changes):
        text = json.dumps(file | {"puzzles": file["puzzles"] | changes})
        moved.send("import profile", content=b64encode(text.encode()).decode())

    bring()
    bring(tried=0, solved=0, rating={}, dailies={})
    for wrong, cause in [
        ({"solved": 2}, "more puzzles are solved than tried"),
        ({"rating": {"deviation": 0}}, "puzzles.rating.deviation"),
        ({"dailies": {"0001-01-01": {"marks": "1" * 15, "score": 0}}}, "1970 or later"),
        ({"dailies": {on(1): {"marks": "1", "score": 0}}}, "marks"),
    ]:
        with pytest.raises(CraniumError, match=cause):
            bring(**wrong)
    there = other.enter(DailyRoom, player=ANN)
    assert (there["record"], there["result"]) == (record, daily["result"])
    with pytest.raises(CraniumError, match="one try"):
        there.send("begin", day=on(0))

    prune(house.database, before=2e10, kinds=["puzzle record"], delete=True)
    with house.database.reading() as documents:
        assert [entry for entry in documents.entries() if ANN in entry.key] == []


def test_two_records_merge_into_one_streak():
    result = Result("1" * 15, 0)
    even, odd = ({DAY + timedelta(n): result for n in range(first, 6, 2)} for first in (0, 1))
    merged = PuzzleRecord(dailies=even).merged(PuzzleRecord(Rating(1700), 3, 3, odd))
    assert (merged.rating.value, merged.streak(DAY + timedelta(6))) == (1700, 6)
