import pytest

from cranium.agents.shelf import find, simulate, solve
from cranium.engine import CraniumError
from cranium.engine.shelf import Bot, Match, Step
from cranium.engine.shelf.super_jacks.chain import odds
from cranium.engine.shelf.super_jacks.rules import CATCH, MISS, SuperJacks, handfuls

GAME = find("super-jacks")


def test_leftovers_go_in_a_last_sweep():
    expected = [[1] * 10, [2] * 5, [3, 3, 3, 1], [4, 4, 2], [5, 5]]
    assert [handfuls(level) for level in range(1, 6)] == expected


def test_success_raises_the_level_and_a_miss_repeats_it():
    match = Match(SuperJacks(players=3))
    for seat, moves in enumerate([[CATCH] * 10, [CATCH] * 9 + [MISS], [MISS]]):
        for move in moves:
            match.play(seat, move)
    assert (match.state.levels[:3].tolist(), match.movers, match.state.down) == ([2, 1, 1], [0], 10)


def test_the_first_to_finish_level_five_wins_at_once():
    match = simulate("super-jacks", "1,1", 1).game(0)
    assert (match.winners, match.state.turns, len(match.steps)) == ([0], 9, 24 + 22)


@pytest.mark.parametrize(
    ("grabbed", "ms", "fault"),
    [
        (1, 1440, ""),
        (1, 1800, ""),
        (1, 1439, "too early"),
        (1, 1801, "too late"),
        (0, 1600, "too few jacks"),
        (2, 1600, "too many jacks"),
    ],
)
def test_a_persons_toss(grabbed, ms, fault):
    rules = SuperJacks()
    assert rules.fault(rules.start(), grabbed, ms) == fault


def test_a_race_with_a_closed_form():
    # Only level 5 can be missed, and it is cleared one time in four: 1/4 / (1 - (3/4)^2) = 4/7.
    facts = solve("super-jacks", "1/1/1/1/0.5").facts
    assert facts["win_probability"] == pytest.approx([4 / 7, 3 / 7])
    assert facts["expected_turns"] == pytest.approx(8 + 4)


def test_the_odds_within_a_turn_are_the_mean_of_what_follows():
    rules, bots = GAME.set_up("clumsy,nimble,steady", {})
    skills = [bot.skill for bot in bots]
    match = Match(rules, 4)
    match.play_on(bots)
    for state in match.states[:-1:7]:
        catch = skills[state.turn][rules.wanted(state) - 1]
        missed, caught = (
            odds(skills, rules.after(state, Step(state.turn, m)))[0] for m in (MISS, CATCH)
        )
        mean = [catch * a + (1 - catch) * b for a, b in zip(caught, missed, strict=True)]
        assert odds(skills, state)[0] == pytest.approx(mean)


@pytest.mark.parametrize("agents", ["steady", "clumsy,steady,0.9", "nimble,nimble,champion,steady"])
def test_self_play_agrees_with_the_chain(agents):
    result, exact = simulate("super-jacks", agents, 300_000), solve("super-jacks", agents).facts
    rates = [rate.value for rate in result.win_rates]
    assert rates == pytest.approx(exact["win_probability"], abs=0.0035)
    assert result.length.value == pytest.approx(exact["expected_turns"], rel=0.003)


def test_hopeless_players_are_solved_but_not_played():
    assert solve("super-jacks", "0.001").facts["win_probability"] == pytest.approx([0.5, 0.5])
    with pytest.raises(CraniumError, match="solve instead"):
        simulate("super-jacks", "0.001")


@pytest.mark.parametrize("skill", ["0", "1.5", "nan", "0.9/0.8", "0.9/x"])
def test_a_bad_skill_is_refused(skill):
    with pytest.raises(CraniumError):
        GAME.bot(skill)


class Butterfingers(Bot):
    def choose(self, rules, state, seat, luck):
        return Step(seat, 0)


def test_a_game_that_never_ends_is_unfinished_and_no_draw(monkeypatch):
    monkeypatch.setattr("cranium.agents.shelf.selfplay.STEP_LIMIT", 100)
    result = simulate("super-jacks", Butterfingers(), 3)
    told = result.to_dict()
    assert (told["games"], told["unfinished"], told["draws"], told["wins"]) == (3, 3, 0, [0, 0])
    assert result.to_frame()[["seat", "unfinished"]].to_numpy().tolist() == [[0, 3], [1, 3]]
    assert result.game(0).winners is None
