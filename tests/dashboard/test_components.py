import asyncio
import random
import zlib
from base64 import urlsafe_b64encode
from threading import Event

import pytest

from cranium.agents import simulate, solve
from cranium.dashboard import typed
from cranium.dashboard.components.query import MAX_PACKED, scenario_in, scenario_query
from cranium.dashboard.jobs import off_loop
from cranium.dashboard.jobs.latest import Latest
from cranium.dashboard.jobs.selfplay import SelfPlay
from cranium.engine import Board, CraniumError, Scenario, ScenarioError, Team, Timer, presets

CLASSROOM = Scenario.load("classroom")
GREEDY = ("greedy", "greedy")


def packed(content):
    return "1." + urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize("name", presets())
def test_a_preset_travels_by_name(name):
    assert scenario_query(Scenario.load(name)) == {"scenario": name}
    assert scenario_in({"scenario": name}) == Scenario.load(name)


def test_the_largest_scenario_fits_in_an_address():
    draw = random.Random(0)

    def numbers(count):
        return [draw.random() for _ in range(count)]

    names = ["".join(chr(draw.randrange(0x20000, 0x2A000)) for _ in range(40)) for _ in range(4)]
    teams = [Team(name, numbers(4), numbers(4), numbers(4)) for name in names]
    board = Board(200, draw.sample(range(200), 150))
    scenario = Scenario(teams, board, Timer(draw.random(), numbers(6)), first=names[2])
    assert scenario_in(scenario_query(scenario)) == scenario


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"scenario": "clasroom"}, "did you mean 'classroom'"),
        ({"packed": "2.abcd"}, "not made by this version"),
        ({"packed": "1." + "A" * MAX_PACKED}, "longer than the limit"),
        ({"packed": "1.é"}, "damaged"),
        ({"packed": packed(b'{"teams": []}')[:-8]}, "cut short"),
        ({"packed": packed(b" " * 10**6)}, "damaged"),
        ({"packed": packed(b"[" * 15_000)}, "nested too deeply|not valid JSON"),  # by Python
        ({"packed": packed(b'{"teams": []}')}, "2 to 4 teams"),
    ],
)
def test_a_bad_address_names_its_fault(query, cause):
    with pytest.raises(ScenarioError, match=cause):
        scenario_in(query)


def test_an_address_cannot_name_a_file(tmp_path):
    CLASSROOM.save(tmp_path / "mine.toml")
    with pytest.raises(ScenarioError, match="no preset"):
        scenario_in({"scenario": str(tmp_path / "mine.toml")})


@pytest.mark.parametrize("text", ["1000000", " 1,000,000 ", "1e6", "1000000.0"])
def test_a_whole_number_as_people_type_it(text):
    assert typed.whole("games", text, 1, 10**6) == 10**6


@pytest.mark.parametrize("text", ["", "1,5", "1.5", "1,0000", "nan", "-1", "1e999999", "1e-999999"])
def test_anything_else_is_named(text):
    with pytest.raises(CraniumError, match="games: expected a whole number from 0 to 1,000,000"):
        typed.whole("games", text, 0, 10**6)


def test_a_long_seed_keeps_every_digit():
    assert typed.whole("seed", str(2**63 - 1), 0, 2**63) == 2**63 - 1


def test_new_work_cancels_the_old_in_its_thread():
    async def main():
        began, stopped, latest = Event(), Event(), Latest()
        latest.start(off_loop(lambda cancel: (began.set(), cancel.wait(60) and stopped.set())))
        await asyncio.to_thread(began.wait)
        latest.start(asyncio.sleep(0))
        assert await asyncio.to_thread(stopped.wait, 60)

    asyncio.run(main())


def played(scenario, agents, games, **options):
    async def main():
        play = SelfPlay(pace=0.001)
        play.start(scenario, agents, games, **options)
        await play.finished()
        return play

    return asyncio.run(main())


def test_every_round_is_the_start_of_the_same_run():
    play = played(CLASSROOM, GREEDY, 30_000, seed=5)
    games = [one.games for one in play.rounds]
    assert games == sorted(set(games))
    assert (games[0], games[-1], play.running) == (10, 30_000, False)
    for one in (play.rounds[3], *play.rounds[-2:]):
        assert one.win_rates == simulate(CLASSROOM, GREEDY, one.games, seed=5).win_rates
    assert play.exact == list(solve(CLASSROOM).win_probability)


def test_a_run_stops_at_its_time_limit():
    assert 0 < played(CLASSROOM, GREEDY, 10**12, seconds=0).latest.games < 10**12


def test_a_run_that_cannot_be_played_says_why():
    play = played(Scenario([Team(name) for name in "ABCD"]), ("optimal",) * 4, 100)
    assert "optimal cannot play here" in play.problem
    assert "needs fixed rates" in play.why_inexact
    assert not play.running
