from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from cranium.agents import (
    AGENTS,
    Bot,
    Briefing,
    Seen,
    View,
    best_option,
    compare,
    learning_curves,
    play,
    simulate,
)
from cranium.agents.bots.bandits import Ucb
from cranium.agents.bots.bayes import Bayes
from cranium.agents.selfplay import set_up
from cranium.engine import (
    Board,
    Cards,
    Character,
    Choice,
    Game,
    OnPlanet,
    Population,
    Scenario,
    Team,
    Timer,
    estimate,
    luck,
)
from cranium.engine.bots.bot import UNKNOWN_RATES
from cranium.engine.bots.referee import Player, Referee, view_of
from cranium.engine.rules import (
    CLUB,
    MAIN,
    ORDINARY,
    PLANET,
    RALLY,
    SHOUTED,
    STAY_CHOICE,
    UNANSWERED,
    WILD_CHOICE,
)
from cranium.engine.selfplay.run import Runner

STRANGERS = Scenario.load("strangers")
CAT, DATA, STAR, WORM = Character


def bayes_after(*turns):
    return after(Bayes(), STRANGERS, turns)


def after(bot, scenario, turns):
    bot.start(Briefing.of(scenario, 0))
    for team, ground, character, result in turns:
        bot.observe(Seen(team, ground, character, False, 1, result, False))
    return bot


def veterans(scenario, agents, games, series):
    """The `bayes` in the first seat, as it is after each series of so many games."""
    (runner := Runner(set_up(scenario, agents, series=games))).play(0, games * series)
    for memory in runner.memories(0)[:series]:
        bot = after(Bayes(), scenario, [])
        vars(bot).update({name: memory[name].copy() for name in memory.dtype.names})
        yield bot


def choice(bot, places, lights, kind=WILD_CHOICE, luck=0.5):
    options, ground = (OnPlanet, PLANET) if kind == STAY_CHOICE else (Character, ORDINARY)
    return bot.choose(View(kind, tuple(options), 0, 0, places, ground, lights, luck, UNKNOWN_RATES))


def test_each_learner_beats_the_best_bot_that_never_learns():
    class Blind(Bayes):
        observe = Bot.observe

    agents = Blind, "thompson", "ucb", "bayes", "greedy"
    wins = [simulate(STRANGERS, [one, "greedy"], 400_000).win_rates[0].value for one in agents]
    assert wins == pytest.approx([0.465, 0.470, 0.475, 0.483, 0.5], abs=0.002)


def best_at(place):
    rates = [0.9 if character == place else 0.45 for character in Character]
    return Scenario([Team("A", rates, rates, 0.5), Team("B", 0.55, 0.55, 0.5)], cards=Cards(0))


@pytest.mark.parametrize("name", ["thompson", "ucb", "bayes"])
def test_a_learner_wins_as_often_wherever_its_best_character_comes(name):
    wins = [simulate(best_at(place), [name, "greedy"], 100_000).wins[0] for place in Character]
    assert np.ptp(wins) < 0.006 * 100_000  # the standard error of each is 0.0015


@pytest.mark.parametrize("kind", [Ucb, Bayes])
def test_luck_picks_evenly_among_characters_with_the_same_record(kind):
    """Each has its results in another order, so that sums differ by their rounding."""
    results = [(ORDINARY, 1), (ORDINARY, SHOUTED), (PLANET, 2), (ORDINARY, 0), (PLANET, 1)]
    for orders in np.reshape(list(permutations(results)), (-1, 4, 5, 2)).tolist():
        turns = [(0, ground, c, result) for c in Character for ground, result in orders[c]]
        bot = after(kind(), best_at(CAT), turns)
        assert [choice(bot, (3, 3), 2, luck=x) for x in (0.1, 0.3, 0.6, 0.9)] == [*Character]


def test_scores_that_differ_only_by_rounding_are_equal():
    view = View(WILD_CHOICE, (0, 1, 3), 0, 0, (0, 0), ORDINARY, 1, 0.0, UNKNOWN_RATES)
    scores = [0.3, 0.29999, 9, 0.1 + 0.2]
    assert [best_option(scores, view._replace(luck=x)) for x in (0, 0.49, 0.5, 0.99)] == [
        0,
        0,
        3,
        3,
    ]


@pytest.mark.parametrize(
    ("scenario", "bayes"),
    [
        (replace(STRANGERS, population=Population(0.3, 0.8, 0.2, 0.8, 1.5, 0.6)), "bayes"),
        (replace(STRANGERS, population=Population(0.8, 0.4, 0.9, 0.1, 0.2, 0.9)), "bayes"),
        (replace(STRANGERS, board=Board(90, range(4, 90, 6)), timer=Timer(0.5, [1] * 6)), "bayes"),
        (replace(STRANGERS, teams=[Team(name) for name in "ABCD"], board=Board(15, [7])), "bayes"),
        (STRANGERS, "bayes(main=0.3, rally=0.8, club=0.2, character_spread=0.25, deck_spread=0.6)"),
    ],
)
def test_bayes_beats_thompson_elsewhere_and_with_a_wrong_prior(scenario, bayes):
    result = compare(scenario, bayes, "thompson", games=1_000_000)
    assert result.better == result.agents[0]


def test_with_history_bayes_beats_greedy_and_nears_optimal_in_shouters():
    result = learning_curves("shouters", "bayes", games=384_000)
    first, *_, last = result.curves["bayes"]
    assert first.win.high < last.win.low
    assert last.win.low > result.yardsticks["optimal"] - 0.01 > result.yardsticks["greedy"] + 0.04


@pytest.mark.parametrize("name", ["thompson", "ucb", "bayes"])
def test_a_learners_choices_depend_only_on_what_it_has_observed(name):
    """Shown the same events in a world with other true rates, it makes the same choices."""
    real = play("shouters", name, seed=4)
    other = replace(real.scenario, teams=[Team(n, 0.1, 0.9, 0.2) for n in real.scenario.names])
    game, referee = Game(other, seed=4), Referee(other, [Player(name, AGENTS[name].bot)] * 2)
    for event in real.events:
        if isinstance(event, Choice):
            assert np.isnan(view_of(game, AGENTS[name].bot.knows_rates).rates).all()
            assert referee.choice(game) == event.option
            bot = referee.players[game.chooser].strategy
            assert bot.explain(view_of(game, False), event.option).endswith(".")
            bot.beliefs()  # and being watched changes nothing
        referee.step(game, event)
    assert sum(isinstance(event, Choice) for event in real.events) > 8


def test_bayes_pools_a_characters_decks_and_learns_from_club_cards():
    fresh = bayes_after().beliefs()[..., 0]
    for turn in (0, PLANET, WORM, 3), (1, ORDINARY, WORM, SHOUTED + 0):
        shift = bayes_after(turn).beliefs()[..., 0] - fresh
        assert shift[0, MAIN, WORM] > 3 * shift[0, MAIN, CAT] > 0
    assert shift[1, CLUB, WORM] < 0


def test_bayes_takes_a_rival_that_always_picks_one_character_to_be_best_at_it():
    def shift(team, *picks):
        told, untold = bayes_after(), bayes_after()
        for character in picks:
            for bot in told, untold:
                bot.observe(Seen(team, ORDINARY, character, bot is told, 1, UNANSWERED, False))
        return told.beliefs()[team, MAIN, :, 0] - untold.beliefs()[team, MAIN, :, 0]

    rivals = np.array([STRANGERS.drawn(0, game).rates[1, MAIN] for game in range(2000)])
    truth = rivals[rivals.argmax(axis=1) == STAR].mean(axis=0) - rivals.mean(axis=0)
    assert shift(1, STAR) == pytest.approx(truth, abs=0.02)
    assert not shift(1, STAR, CAT).any()
    assert not shift(0, STAR).any()


def test_bayes_weighs_club_cards_by_the_lights_and_the_board():
    turns = [(0, ORDINARY, DATA, 1)] * 3
    assert choice(bayes_after(*turns), (3, 3), lights=3) == DATA
    assert choice(bayes_after(), (3, 3), lights=1) in (CAT, STAR)
    shouting_rival = bayes_after(*[(1, ORDINARY, c, SHOUTED + 1) for c in (CAT, STAR)] * 9)
    assert choice(shouting_rival, (3, 3), lights=3) in (DATA, WORM)


def test_bayes_stays_on_a_planet_only_for_a_rally_that_is_worth_it():
    rallier = bayes_after(*[(0, g, c, 3 * g) for g in (ORDINARY, PLANET) for c in Character] * 200)
    assert choice(rallier, (10, 3), 1, STAY_CHOICE) == OnPlanet.STAY
    assert choice(rallier, (10, 3), 3, STAY_CHOICE) == OnPlanet.MOVE
    assert choice(bayes_after(), (10, 3), 1, STAY_CHOICE) == OnPlanet.MOVE


@pytest.mark.parametrize(
    "scenario",
    [
        STRANGERS,
        Scenario.load("shouters"),
        Scenario.load("rally-specialists"),
        Scenario([Team("Aces", 0.95, 0.95, 0.95), Team("Duds", 0.1, 0.1, 0.1)]),
    ],
)
@pytest.mark.parametrize(
    ("games", "series", "width"), [(1, 60, 0.85), (10, 12, 0.5), (100, 4, 0.33)]
)
def test_the_bands_of_bayes_cover_every_teams_true_rates(scenario, games, series, width):
    covered, widths = [], []
    for number, bot in enumerate(veterans(scenario, "bayes,greedy", games, series)):
        _, low, high = np.moveaxis(bot.beliefs(), -1, 0)
        rates = scenario.drawn(0, number * games).rates
        covered.append((low <= rates) & (rates <= high))
        widths.append(high - low)
    assert np.mean(covered, axis=(0, 2, 3)).min() >= 0.9
    assert np.mean(widths) < width * (0.7 if scenario is STRANGERS else 1)


@pytest.mark.parametrize("tries", [0, 1, 3, 10, 100])
def test_a_bandits_band_covers_any_rate_even_0_and_1(tries):
    right, rates = np.arange(tries + 1.0), np.linspace(0, 1, 101)[:, None]
    _, low, high = estimate.beta_bands(right + 1, tries - right + 1).T
    covered = stats.binom.pmf(right, tries, rates) * ((low <= rates) & (rates <= high))
    assert covered.sum(axis=1).min() >= 0.95


@pytest.mark.parametrize("mean", [0.02, 0.1, 0.5, 0.97])
@pytest.mark.parametrize(("count", "series"), [(2, 2), (5, 4), (30, 10)])
def test_a_win_rate_over_few_series_has_a_true_interval(mean, count, series):
    draws = np.random.default_rng(0)
    wins = draws.binomial(series, draws.beta(10 * mean, 10 * (1 - mean), (1000, count)))
    rates = [estimate.win_rate(w.sum(), w @ w, count * series, series) for w in wins]
    assert np.mean([mean in rate for rate in rates]) > 0.93


def test_with_many_games_bayes_estimates_the_true_rates():
    shouters = Scenario.load("shouters")
    [bot] = veterans(shouters, "bayes", 300, 1)
    error = bot.beliefs()[..., 0] - shouters.rates
    assert np.abs(error[:, [MAIN, RALLY]]).max() < 0.05
    assert np.abs(error[:, CLUB, [CAT, STAR]]).max() < 0.08


@pytest.mark.parametrize("shape", [1, 2.5, 40])
def test_gamma_variates_have_the_right_distribution(shape):
    draws = [luck.gamma(key, 0, shape)[0] for key in range(4000)]
    assert stats.kstest(draws, stats.gamma(shape).cdf).pvalue > 0.001
