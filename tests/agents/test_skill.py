import json

import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.optimize import approx_fprime, minimize
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from cranium.agents import play, solve
from cranium.agents.skill import Log, fit, posterior, to_csv
from cranium.agents.skill.estimator import SkillModel
from cranium.cli import main
from cranium.engine import Board, CraniumError, Population, Scenario, Team, chance
from cranium.engine.rules import CLUB, MAIN, RALLY, UNANSWERED

CARDS = "team,character,deck,right,entrants,winner\n"
TOTALS = "team,character,deck,successes,attempts\n"


def raced(log, generator, names, rates, cards):
    """Add Club cards of each character, drawn by the engine's own odds."""
    odds = chance.card_odds(rates, np.ones(4), 0)[0, MAIN, :, UNANSWERED:][:, : len(names) + 1]
    for character, counts in enumerate(generator.multinomial(cards, odds).tolist()):
        for winner, count in zip([None, *names], counts, strict=True):
            log.add_race(character, names, winner, count)


def league(seed, teams, attempts):
    """Pairs of strangers, and a log of them."""
    generator, log, truth = np.random.default_rng(seed), Log(), []
    for pair in range(teams // 2):
        rates, names = Scenario.load("strangers").drawn(seed, pair).rates, [f"A{pair}", f"B{pair}"]
        for (team, deck, character), rate in np.ndenumerate(rates[:, :CLUB]):
            log.add(names[team], deck, character, generator.binomial(attempts, rate), attempts)
        raced(log, generator, names, rates, attempts)
        truth.extend(rates)
    return log, np.array(truth)


def test_a_games_log_reads_back_as_the_game_whatever_the_names():
    teams = [Team(name, 0.6, 0.5, 0.4) for name in ('=A | "B"', "nobody", "Zoë, Al; Jo")]
    game = play(Scenario(teams), seed=3)
    log = Log.of(to_csv(game).encode())
    assert log.races == Log.of(game).races == Log.of(game.to_json().encode()).races
    found, seat = fit(log), log.teams.index("nobody")
    mine = [turn for turn in game.turns if turn.team == 1 and not turn.club]
    assert found.successes[seat, :CLUB].sum() == sum(turn.right for turn in mine)
    assert found.attempts[seat, RALLY].sum() == 3 * sum(turn.ground > 0 for turn in mine)
    assert found.successes[seat, CLUB].sum() == sum(turn.winner == 1 for turn in game.turns) > 0


def test_a_typed_log_gives_the_clean_ones_tally():
    clean = CARDS + (
        "Owls,word_worm,main,1\nOwls,data_head,club,,Owls|Foxes,Foxes\n"
        "Foxes,data_head,rally,2\nFoxes,data_head,club,,Owls|Foxes,\n"
    )
    typed = (
        "\ufeffFriday\n\nTeam;Deck;Character;Result;Winner\nOwls;Main;Word Worm;Yes\n"
        "OWLS;club;data head;;foxes\n;;\nFoxes ;Finale;Data-Head;2.0\nfoxes;CLUB;DataHead;;Nobody"
    )
    assert Log.of(typed.encode()).races == Log.of(clean.encode()).races


@pytest.mark.parametrize("count", ["1400", '"1,400"', "1.400", "1\xa0400", "1400.0"])
def test_a_count_may_have_a_thousands_mark(count):
    assert Log.of(f"{TOTALS}A,word_worm,main,0,{count}".encode()).races.total() == 1400


REFUSED = {
    "row 3: character: 'wordwurm' is unknown; did you mean 'word_worm'": (
        CARDS + "\nA,wordwurm,main,1"
    ),
    "row 2: right: expected a whole number from 0 to 1": CARDS + "A,word_worm,main,2",
    "row 2: right: expected a whole number from 0 to 3": CARDS + "A,word_worm,rally,yes",
    "row 2: team: expected text": CARDS + ",word_worm,main,1",
    "row 2: winner: 'C' is not among A, B": CARDS + "A,word_worm,club,,A|B,C",
    "row 2: entrants: expected 2 to 4": CARDS + "A,word_worm,club,,A|a,A",
    "row 2: entrants: 'A' drew the card": CARDS + "A,word_worm,club,,B|C,B",
    "row 2: entrants: name the teams": CARDS + "A,word_worm,club,,,A",
    "row 2: a Club card is a race": "team,character,deck,right\nA,word_worm,club,1",
    "row 2: 5 successes are more than the 4": TOTALS + "A,word_worm,main,5,4",
    "row 2: attempts: .* not '1.000'": TOTALS + "A,word_worm,main,1,1.000",
    "both successes and attempts": "team,character,deck,successes\nA,word_worm,main,1",
    "row 3: 'A.' and 'A' look like one team": CARDS + "A,word_worm,main,1\nA.,word_worm,main,1",
    "no rows": TOTALS,
    "not a saved game": "{}",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_log_names_the_row_and_the_cause(cause):
    with pytest.raises(CraniumError, match=cause):
        fit(REFUSED[cause].encode())


def test_two_teams_that_each_win_45_in_100_races_are_rated_70():
    log = Log()
    for winner, count in ("A", 4550), ("B", 4550), (None, 900):
        log.add_race(0, "AB", winner, count)
    assert fit(log).rates[:, CLUB, 0] == pytest.approx(0.7, abs=0.002)


def test_race_odds_are_the_engines():
    logits = np.random.default_rng(0).normal(size=(3, 3, 4))
    engine = chance.card_odds(posterior.rate_of(logits), np.ones(4), 0)[0, MAIN, 2, UNANSWERED:]
    assert posterior.race_odds(logits, np.array([[CLUB, 2, 0, 1, 2, -1]]))[0] == pytest.approx(
        engine
    )


def test_with_fixed_spreads_it_is_a_ridge_logistic_regression_plus_races(monkeypatch):
    monkeypatch.setattr(posterior, "_SPREAD_TRUST", 1e12)
    log, _ = league(1, teams=2, attempts=30)
    even = Population(0.5, 0.5, 0.5)
    team, deck, character = np.indices((2, 3, 4)).reshape(3, -1)
    effects = (deck, 0.3), (team, 0.3), (4 * team + character, 0.7), (np.arange(24), 0.2)
    design = np.hstack([np.eye(24)[index] * spread for index, spread in effects])
    design = design[:, design.any(axis=0)]
    races, winners, counts = log.tally()

    alone = races[:, 3] < 0
    regression = LogisticRegression(fit_intercept=False, tol=1e-8)
    regression.fit(design[posterior.cells_of(races)[alone, 0]], winners[alone], counts[alone])
    model = SkillModel(even).fit(races[alone], winners[alone], counts[alone])
    assert model.logits_[:2].ravel() == pytest.approx(
        regression.decision_function(design), abs=2e-3
    )

    def surprise(weights):
        odds = posterior.race_odds(design @ weights, races)[np.arange(len(races)), winners]
        return weights @ weights / 2 - counts @ np.log(odds)

    mode = design @ minimize(surprise, np.zeros(design.shape[1])).x
    found = fit(log, population=even)
    assert found.rates.ravel() == pytest.approx(posterior.rate_of(mode), abs=1e-3)


def test_much_data_gives_the_raw_frequency_even_far_from_the_population():
    truth = np.array([[0.99, 0.05, 0.5, 1], [0.1, 0.9, 0, 0.3], [0.95, 0.5, 0.2, 0.6]])
    for attempts, within in (1000, 0.005), (10**9, 1e-5):
        found = fit(Log.of_counts("A", (truth * attempts).round(), np.full((3, 4), attempts)))
        assert found.rates[0] == pytest.approx(truth, abs=within)
    assert "tried alone" in found.notes[0]


def test_a_team_that_wins_every_race_against_a_strong_one_gets_a_rate():
    log = Log.of_counts("B", np.full((3, 4), 9000), np.full((3, 4), 10_000))
    log.add_race(0, "AB", "A", 10_000)
    found = fit(log)
    assert found.estimate("A", "club", 0).low > 0.999
    assert found.rates[0, MAIN] == pytest.approx(0.9, abs=0.01)


def test_thin_data_is_pooled():
    nothing = fit(Log.of_counts("A", [0] * 4, [0] * 4))
    assert nothing.rates[0, :, 0] == pytest.approx([0.62, 0.55, 0.5])
    found = fit(Log.of_counts("A", [2, 0, 0, 0], [2, 0, 0, 0]))
    assert 0.62 < found.rates[0, MAIN, 1] < found.rates[0, MAIN, 0] < 0.85
    assert found.rates[0, RALLY, 0] > found.rates[0, RALLY, 1] > 0.55


def test_known_rates_are_recovered_from_played_games():
    scenario = Scenario.load("shouters")
    found = fit(*(play(scenario, "random", number=number) for number in range(300)))
    truth = scenario.rates[[scenario.names.index(team) for team in found.teams]]
    seen = found.attempts > 0
    assert seen.sum() == 20
    assert np.abs(found.rates - truth)[seen].max() < 0.07
    assert ((found.low < truth) & (truth < found.high))[seen].sum() >= 17
    assert solve(found.scenario(scenario.names)).win_probability == pytest.approx(
        solve(scenario).win_probability, abs=0.06
    )


@pytest.mark.parametrize("attempts", [3, 30, 300])
@pytest.mark.parametrize(("logs", "teams"), [(60, 2), (3, 40)])
def test_intervals_cover_the_truth_95_times_in_100(logs, teams, attempts):
    covered = []
    for seed in range(logs):
        log, truth = league(seed, teams, attempts)
        found = fit(log)
        covered.extend((found.low < truth) & (truth < found.high))
    assert 0.93 < np.mean(covered) < 0.98
    assert 0.92 < np.mean(np.array(covered)[:, CLUB]) < 0.985


def test_draws_have_the_covariance_of_the_posterior(monkeypatch):
    monkeypatch.setattr(posterior, "_SPREAD_TRUST", 1e12)
    log = Log.of_counts("C", [3, 1, 0, 0], [4, 4, 0, 0])
    for winner, count in ("A", 150), ("B", 50), (None, 1):
        log.add_race(0, "AB", winner, count)
    found, (races, winners, counts) = fit(log), log.tally()
    team, deck, character = np.indices((3, 3, 4)).reshape(3, -1)
    effects = (deck, 0.3), (team, 0.3), (4 * team + character, 0.7), (np.arange(36), 0.2)
    prior = sum(np.equal.outer(index, index) * spread**2 for index, spread in effects)

    def likelihood(logits):
        return counts @ np.log(posterior.race_odds(logits, races)[np.arange(len(races)), winners])

    mode, steps = logit(found.rates).ravel(), 1e-3 * np.eye(36)
    slopes = [approx_fprime(mode + step, likelihood, 1e-4) for step in [0, *steps]]
    covariance = np.linalg.inv(np.linalg.inv(prior) - (slopes[1:] - slopes[0]) / 1e-3)
    assert covariance[20, 32] > 0.3 * covariance[20, 20]  # the race ties A to B
    draws = logit(found.draws(40_000)).reshape(-1, 36)
    assert draws.mean(axis=0) == pytest.approx(mode, abs=0.02)
    assert np.cov(draws.T) == pytest.approx(covariance, abs=0.03)
    assert np.quantile(draws, 0.975, axis=0) == pytest.approx(logit(found.high).ravel(), abs=0.05)


def test_the_covariance_of_a_league_is_the_plain_inverse():
    luck, teams, racers = np.random.default_rng(0), 50, np.arange(3, 48)
    variances = luck.uniform(0.01, 2, (teams, 3))
    blocks = posterior._precision(variances)
    assert np.linalg.inv(blocks) == pytest.approx(np.tensordot(variances, posterior._SHARED, 1))
    blocks += luck.uniform(0, 30, (teams, 12, 1)) * np.eye(12)
    raced = (root := luck.normal(size=(4, len(racers), 20))) @ root.mT
    whole = block_diag(*blocks)
    for character in range(4):
        cells = 12 * racers + 4 * CLUB + character
        whole[np.ix_(cells, cells)] += raced[character]
    plain, ours = np.linalg.inv(whole), posterior._Covariance(blocks, raced, racers)
    columns = luck.normal(size=(teams, 12, 2))
    assert ours.times(columns).reshape(-1, 2) == pytest.approx(plain @ columns.reshape(-1, 2))
    assert ours.by_team() == pytest.approx(np.einsum("tatb->tab", plain.reshape(teams, 12, -1, 12)))


def test_a_draw_makes_a_scenario():
    found = fit(Log.of_counts("A", [2, 0, 0, 0], [2, 0, 0, 0]))
    first, second = draws = found.draws(2, seed=1)
    assert (draws == found.draws(2, seed=1)).all()
    assert found.scenario(rates=second).rates[0] == pytest.approx(second[0], abs=1e-4)
    with pytest.raises(CraniumError, match="expected one draw"):
        found.scenario(rates=first[0])
    with pytest.raises(CraniumError, match="draws: must be from 1 to"):
        found.draws(10**9)


def test_held_out_forecasts_are_calibrated_and_beat_raw_frequencies():
    report = fit(league(0, teams=40, attempts=8)[0]).calibration()
    assert report.advantage.low > 0
    assert report.advantage.value == pytest.approx(report.raw.brier - report.model.brier)
    assert report.model.log_loss < report.raw.log_loss
    bands = report.to_frame().assign(miss=lambda b: (b.forecast - b.observed).abs() * b["count"])
    totals = bands.groupby("forecaster").sum()
    assert list(totals["count"]) == [40 * 12 * 8] * 2
    miss = totals["miss"] / totals["count"]
    assert miss["model"] < 0.03 < 0.06 < miss["raw"]


def test_a_scenario_seats_the_teams_asked_for():
    found = fit(league(0, teams=6, attempts=5)[0])
    with pytest.raises(CraniumError, match="name which of these 6 play"):
        found.scenario()
    assert found.scenario(["b1", "A2"]).names == ("B1", "A2")
    assert found.scenario(["B1"]).rates[0] == pytest.approx(found.rates[3], abs=1e-4)
    assert found.scenario(["B1"]).teams[1] == Team("Typical", 0.62, 0.55, 0.5)
    assert len(found.to_frame()) == 72
    small = Scenario([Team("A"), Team("B")], Board(9, [4]))
    assert fit(play(small)).scenario().board == small.board


def test_the_command_says_when_it_shows_only_some_teams(tmp_path, capsys):
    rows = "".join(f"T{team},word_worm,main,1,2\n" for team in range(101))
    (tmp_path / "log.csv").write_text(TOTALS + rows)
    assert main(["fit", str(tmp_path / "log.csv")]) == 0
    shown = capsys.readouterr().out
    assert ("T99" in shown, "T100" in shown, "100 of 101 teams" in shown) == (True, False, True)


def test_the_command(tmp_path, capsys):
    log, game, saved = (str(tmp_path / name) for name in ("log.csv", "game.json", "out.toml"))
    (tmp_path / "log.csv").write_text(TOTALS + "artists,Word Worm,main,9000,10000")
    play("artists-scholars").save(game)
    assert main(["fit", log, game, "--json", "--calibration", "--save", saved]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["teams"]["artists"]["main"]["word_worm"] == pytest.approx(0.9, abs=0.003)
    assert Scenario.load(saved).names == ("artists", "Scholars")
    assert main(["fit", log, "--calibration"]) == 0
    assert "9,000 of 10,000" in capsys.readouterr().out
    assert main(["fit", log, "--save", log]) == main(["fit", log, saved]) == 2
    assert "out.toml: none of the first 50 rows" in capsys.readouterr().err
