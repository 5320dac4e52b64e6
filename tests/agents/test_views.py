"""What a bot has besides the position: draws, a game to search in, and the end of each game."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from cranium.agents import (
    MOVE,
    NOBODY,
    ORDINARY,
    STAY_CHOICE,
    UNANSWERED,
    Bot,
    View,
    best_option,
    play,
    simulate,
    solve,
)
from cranium.agents.bots.basic import Random
from cranium.engine import BotError, Game, Scenario, Team, Timer, UnsolvableError
from cranium.engine.bots.bot import UNKNOWN_RATES
from cranium.engine.bots.referee import Player, Referee, view_of
from cranium.engine.selfplay.stepper import Stepper


def rng(luck=0.3):
    return View(0, (0, 1), 0, 0, (0, 0), 0, 1, luck, UNKNOWN_RATES).rng


def equals_its_replays(run):
    turns = [run.game(number).turns_played for number in range(run.games)]
    return run.lengths.tolist() == np.bincount(turns).tolist()


@pytest.mark.parametrize(
    ("name", "given", "law"),
    [
        ("random", (), stats.uniform()),
        ("uniform", (-1, 3), stats.uniform(-1, 4)),
        ("standard_normal", (), stats.norm()),
        ("normal", (2, 0.5), stats.norm(2, 0.5)),
        ("gamma", (3, 2), stats.gamma(3, scale=2)),
        ("gamma", (0.2,), stats.gamma(0.2)),
        ("beta", (2, 7), stats.beta(2, 7)),
        ("beta", (0.5, 0.3), stats.beta(0.5, 0.3)),
    ],
)
def test_draws_follow_their_laws_within_a_choice_and_across_choices(name, given, law):
    many = getattr(rng(), name)(*given, size=20_000)
    firsts = [getattr(rng(luck), name)(*given) for luck in rng(0.7).random(2000)]
    assert min(stats.kstest(draws, law.cdf).pvalue for draws in (many, firsts)) > 0.001
    assert abs(stats.spearmanr(many[1:], many[:-1]).statistic) < 0.025
    one = getattr(rng(), name)
    assert [one(*given) for _ in range(5)] == many[:5].tolist()


def test_whole_numbers_choices_and_shapes_are_as_numpys():
    draws = rng()
    values, counts = np.unique(draws.integers(-2, 3, 5000), return_counts=True)
    assert (values.tolist(), stats.chisquare(counts).pvalue > 0.001) == ([-2, -1, 0, 1, 2], True)
    assert {draws.integers(2) for _ in range(40)} == {0, 1}
    picks = [draws.choice("abcd", p=[0.2, 0, 0.8, 0]) for _ in range(2000)]
    assert (set(picks), round(picks.count("a") / 2000, 1)) == ({"a", "c"}, 0.2)
    assert draws.beta(np.ones((2, 1)), [1, 2, 3]).shape == (2, 3)
    assert draws.normal([0, 9], 0, size=(2, 2)).tolist() == [[0, 9], [0, 9]]
    assert set(draws.beta(1e-4, 1e-4, 99).round()) == {0, 1}


@pytest.mark.parametrize(
    "call",
    ["beta(0, 1)", "gamma(np.nan)", "normal(0, -1)", "integers(0)", "choice((1, 2), (0.5, 0.4))"],
)
def test_a_draw_that_makes_no_sense_is_refused(call):
    with pytest.raises(ValueError, match="need"):
        eval(f"rng().{call}")


class Sampler(Bot):
    def start(self, briefing):
        self.me, self.right, self.wrong = briefing.me, np.ones((2, 4)), np.ones((2, 4))

    def observe(self, seen):
        if seen.team == self.me and seen.result < UNANSWERED:
            deck, activities = (0, 1) if seen.ground == ORDINARY else (1, 3)
            self.right[deck, seen.character] += seen.result
            self.wrong[deck, seen.character] += activities - seen.result

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        deck, scores = min(view.ground, 1), np.zeros(4)
        options = np.asarray(view.options)
        scores[options] = view.rng.beta(self.right[deck][options], self.wrong[deck][options])
        return best_option(scores, view)


def test_posterior_sampling_with_the_views_draws_is_compiled_and_plays_thompsons_games():
    own, ours = (simulate("strangers", [bot, "greedy"], 3000) for bot in (Sampler, "thompson"))
    assert (own.interpreted, own.lengths.tolist()) == ([], ours.lengths.tolist())
    assert play("strangers", Sampler).events == play("strangers", "thompson").events


def test_draws_leave_no_exact_answer():
    class Dice(Bot):
        def choose(self, view):
            return view.rng.choice(view.options)

    with pytest.raises(UnsolvableError, match=r"view\.rng"):
        solve("classroom", Dice)


def test_a_views_game_waits_for_the_same_choice_and_holds_no_secret():
    scenario, kinds = Scenario.load("three-teams"), set()
    for number in range(8):
        game, referee = Game(scenario, 5, number), Referee(scenario, [Player("", Random())] * 3)
        while not game.over:
            if game.choices:
                view = view_of(game, False)
                imagined, knowing = view.game(), view_of(game, True).game()
                kinds.add(view.kind)
                assert imagined.state._replace(clock=0) == game.state._replace(clock=0)
                assert (imagined.scenario.rates == Scenario.load("strangers").rates[0]).all()
                same = (knowing.scenario.rates == scenario.rates).all(axis=(1, 2))
                assert same.tolist() == [seat == view.me for seat in range(3)]
                assert len({game.seed, imagined.seed, view.game().seed}) == 3
                assert imagined.seed == knowing.seed
            referee.step(game)
    assert len(kinds) == 3
    assert (view.game(np.full((3, 3, 4), 0.9)).scenario.rates == 0.9).all()
    with pytest.raises(BotError, match=r"the shape \(3, 3, 4\), not \(4,\)"):
        view.game([0.5] * 4)


class Searcher(Bot):
    knows_rates = True

    def choose(self, view):
        scores = np.zeros(6)
        for option in view.options:
            game = view.game()
            game.choose(option)
            while not (game.choices or game.over) and game.turns_played < 3:
                game.step()
            scores[option] = game.position.places[view.me]
        return best_option(scores, view)


def test_a_bot_that_searches_replays():
    assert equals_its_replays(simulate("strangers", [Searcher, "greedy"], 12))


class Sulker(Bot):
    def start(self, briefing):
        self.me, self.mood = briefing.me, 0

    def observe_end(self, winner):
        self.mood += 1 if winner == self.me else 2

    def choose(self, view):
        return view.options[self.mood % len(view.options)]


class PlainSulker(Sulker):
    def observe_end(self, winner):
        self.mood += {self.me: 1}.get(winner, 2)


def test_a_bot_hears_each_end_compiled_in_python_and_in_a_replay():
    compiled, plain = (simulate("classroom", bot, 24, series=4) for bot in (Sulker, PlainSulker))
    assert (compiled.interpreted, len(plain.interpreted)) == ([], 2)
    assert compiled.lengths.tolist() == plain.lengths.tolist()
    assert compiled.lengths.tolist() != simulate("classroom", Sulker, 24).lengths.tolist()
    assert equals_its_replays(compiled)


def test_a_bot_in_an_environment_hears_the_end():
    class Listener(Random):
        def observe_end(self, winner):
            heard.append(winner)

    heard, game = [], Stepper(Scenario.load("classroom"), {1: Player("", Listener())})
    game.start(0, 0)
    while game.legal:
        game.choose(game.view().options[0])
    assert heard == [game.to_game().winner]


def test_a_bot_hears_that_nobody_won():
    class Stubborn(Bot):
        """Picks the deck that it always fails, until a game has been stopped."""

        pick = 0

        def observe_end(self, winner):
            self.pick = 1 if winner == NOBODY else 0

        def choose(self, view):
            return view.options[min(self.pick, len(view.options) - 1)]

    teams = [Team(name, (0, 1, 1, 1), 1, 0) for name in "ab"]
    scenario = replace(Scenario.load("classroom"), teams=teams, timer=Timer(wild=1))
    run = simulate(scenario, Stubborn, 2, series=2)
    assert (run.unfinished, sum(run.wins)) == (1, 1)
