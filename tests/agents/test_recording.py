import csv
import threading
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from cranium.agents import Bot, regret_by_turn, simulate, solve, wins_by_skill
from cranium.agents.recording import outputs
from cranium.cli import main
from cranium.engine import Board, BotError, Cards, CraniumError, Game, Scenario, Team, Timer
from cranium.engine.events import Choice
from cranium.engine.rules import DECKS, TURN_LIMIT, Character, Position

CROWDED = Scenario(
    [Team("A"), Team("B", 0.7, 0.6, 0.9), Team("C")],
    Board(12, [0, 3, 4, 11]),
    Timer(0.5, [1, 2, 0, 1]),
    Cards(0.5),
)
RATES = [f"{deck}_{character.key}" for deck in DECKS for character in Character]
BOTH = {"record_games": True, "record_choices": True}


def moments(game):
    """The game as it stood before each choice, and what was chosen."""
    again = Game(game.scenario, game.seed, game.number)
    for event in game.events:
        if isinstance(event, Choice):
            yield again, event.option
        again.step(event)


def count(seen, turn, teams):
    if turn.club:
        for seat in range(teams):
            seen[seat, f"club_{turn.character.key}_right"] += seat == turn.winner
            seen[seat, f"club_{turn.character.key}_tried"] += 1
    else:
        deck = "rally" if turn.ground else "main"
        seen[turn.team, f"{deck}_{turn.character.key}_right"] += turn.right
        seen[turn.team, f"{deck}_{turn.character.key}_tried"] += 3 if turn.ground else 1


def plain_choices(result):
    """The rows that stepping through each game gives."""
    scenario, teams = result.run.scenario, len(result.agents)
    for number in range(result.games):
        if number % result.run.series == 0:
            seen = Counter()
        game, counted = result.game(number), 0
        for now, option in moments(game):
            shown = now.turns_played + (now.phase == "stay")
            for turn in game.turns[counted:shown]:
                count(seen, turn, teams)
            counted, seat, (places, drawer) = shown, now.chooser, now.position
            yield (
                {"game": number, "turn": now.turns_played + 1, "seat": seat}
                | {"team": scenario.names[seat], "agent": result.agents[seat], "kind": now.phase}
                | {"options": " ".join(o.key for o in now.choices), "choice": option.key}
                | {"drawer": drawer, "lights": now.state.lights}
                | {
                    "ground": ("ordinary", "planet", "central")[
                        scenario.board.grounds[places[seat]]
                    ]
                }
                | {f"place_{other}": place for other, place in enumerate(places)}
                | {f"{r}_{n}": seen[seat, f"{r}_{n}"] for r in RATES for n in ("right", "tried")}
            )
        for turn in game.turns[counted:]:
            count(seen, turn, teams)


@pytest.mark.parametrize(
    ("scenario", "agents", "series"),
    [(CROWDED, "thompson,random,thompson", 3), ("rally-specialists", "optimal,greedy", 1)],
    ids=["drawn", "fixed"],
)
def test_the_rows_are_those_of_the_games_played_one_by_one(scenario, agents, series):
    result = simulate(scenario, agents, 12, seed=4, series=series, **BOTH)
    assert result.choice_rows.to_dict("records") == list(plain_choices(result))
    assert "stay" in set(result.choice_rows.choice)
    for number, row in enumerate(result.game_rows.to_dict("records")):
        game = result.game(number)
        rates = {
            f"{name}_{seat}": rate
            for seat, own in enumerate(() if result.run.scenario.fixed else game.scenario.rates)
            for name, rate in zip(RATES, own.ravel(), strict=True)
        }
        facts = {"winner": game.winner, "turns": game.turns_played, "starter": game.turns[0].team}
        assert row == pytest.approx({"game": number} | facts | rates, abs=1e-12)


def test_threads_change_neither_the_games_nor_the_rows_nor_the_files(tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "_GROUP_BYTES", 1 << 19)
    run = CROWDED, "random,greedy,greedy", 1500
    plain, one = simulate(*run, details=True), simulate(*run, threads=1, **BOTH)
    many = simulate(*run, threads=5, details=True, **BOTH)
    assert (many.wins, many.choices) == (plain.wins, plain.choices)
    assert tuple(np.bincount(one.game_rows.winner)) == plain.wins
    assert one.game_rows.equals(many.game_rows)
    assert one.choice_rows.equals(many.choice_rows)
    for ending, read in (".parquet", pd.read_parquet), (".csv", pd.read_csv):
        for threads in 1, 5:
            games, choices = (tmp_path / f"{name}{threads}{ending}" for name in "gc")
            simulate(*run, threads=threads, record_games=games, record_choices=choices)
        assert choices.read_bytes() == (tmp_path / f"c1{ending}").read_bytes()
        for path, rows in (games, one.game_rows), (choices, one.choice_rows):
            found = read(path)
            rounded = found.astype(rows.dtypes).round(9)  # an older pandas misreads a last digit
            assert rows.round(9).equals(rounded) if ending == ".csv" else rows.equals(found)


def test_values_are_the_solvers_with_the_chooser_as_optimal():
    scenario = Scenario([Team("A"), Team("B")], CROWDED.board, CROWDED.timer, CROWDED.cards)
    result = simulate(scenario, "random,thompson", 4, series=2, record_choices=True, values=True)
    rows = iter(result.choice_rows.to_dict("records"))
    for game in map(result.game, range(4)):
        solved = [solve(game.scenario, table) for table in ("optimal,greedy", "random,optimal")]
        for now, option in moments(game):
            row, worth = next(rows), solved[now.chooser].options(now)
            found = {key[6:]: x for key, x in row.items() if key[:6] == "value_" and x == x}
            assert found == pytest.approx({o.key: x for o, x in worth.items()})
            assert row["regret"] == pytest.approx(max(worth.values()) - worth[option])
    assert set(result.choice_rows.kind) == {"wild", "stay", "finale"}


def test_regrets_add_up_to_the_win_chance_given_up():
    rows = simulate("shouters", "random,optimal", 300, record_choices=True, values=True).choice_rows
    assert rows.regret[rows.seat == 1].max() < 1e-9
    rows = simulate("shouters", "greedy", 4000, record_choices=True, values=True).choice_rows
    best, own = (solve("shouters", [a, "greedy"]).win_probability[0] for a in ("optimal", "greedy"))
    assert rows.regret[rows.seat == 0].sum() / 4000 == pytest.approx(best - own, rel=0.05)


def test_regret_by_turn_sums_the_recorded_regrets_on_any_threads():
    scenario = Scenario([Team("A"), Team("B")], CROWDED.board, CROWDED.timer, CROWDED.cards)
    luck = {"games": 24, "seed": 3, "series": 2}
    found, again = (
        regret_by_turn(scenario, "greedy,random", team="B", **luck, threads=n) for n in (1, 3)
    )
    assert found.rows() == again.rows()
    rows = simulate(scenario, "greedy,random", **luck, record_choices=True, values=True).choice_rows
    rows = rows[rows.seat == 1]
    for first, last, _, regret, _ in found.bands["random"]:
        expected = rows.regret[rows.turn.between(first, last)].sum() / 24
        assert regret.value == pytest.approx(expected, abs=1e-9)
    by_series = rows.regret.groupby(rows.game // 2).sum() / 2
    value, _, high = found.totals["random"]
    assert (value, high - value) == pytest.approx((by_series.mean(), 2.200985 * by_series.sem()))


def test_wins_by_skill_groups_the_recorded_games_and_draws_a_fixed_team():
    found = wins_by_skill(CROWDED, "random,greedy", games=2000, team="B", series=2)
    drawn = found.matches[1].scenario
    assert not any(team.fixed for team in drawn.teams)
    rows = simulate(drawn, "greedy", 2000, series=2, record_games=True).game_rows
    skill = rows[[f"{rate}_1" for rate in RATES]].mean(axis=1)
    for low, high, games, wins, _ in found.bands["greedy"]:
        won = rows.winner[skill.between(low, high)] == 1
        assert (games, wins.value) == pytest.approx((len(won), won.mean()))
    assert sum(band.games for band in found.bands["greedy"]) == 2000


def test_a_game_that_is_stopped_has_no_winner_and_every_choice(tmp_path):
    stalled = Scenario([Team("A", 0, 0, 0), Team("B", 1e-12, 1, 0)], timer=Timer(wild=1))
    start, path = Position((1, 2), 1), tmp_path / "games.csv"
    result = simulate(stalled, "greedy", 1, start=start, record_games=path, record_choices=True)
    assert path.read_text().splitlines()[1:] == [f"0,,{TURN_LIMIT},1"]
    assert result.choice_rows.turn.tolist() == list(range(1, TURN_LIMIT + 1))


def test_a_run_that_is_cancelled_or_fails_leaves_the_old_file(tmp_path):
    class Late(Bot):
        def choose(self, view):
            return 9 if view.luck < 0.001 else view.options[0]

    (old := tmp_path / "old.csv").write_text("kept")
    cancel, new = threading.Event(), tmp_path / "new.parquet"
    stop = {"cancel": cancel, "progress": lambda _: cancel.set()}
    result = simulate("classroom", games=10**5, record_games=True, record_choices=old, **stop)
    assert 0 < len(result.game_rows) == result.games < 10**5
    with pytest.raises(BotError, match="chose 9"):
        simulate("classroom", Late(), record_games=old, record_choices=new)
    with pytest.raises(ZeroDivisionError):
        simulate("classroom", record_games=old, record_choices=new, progress=lambda _: 1 / 0)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "kept")


def test_the_command_writes_names_as_text(tmp_path, capsys):
    names = ['=1+1,"x"', "Zoë"]
    Scenario([Team(name, 0.5, 0.5, 0.5) for name in names]).save(scenario := tmp_path / "s.toml")
    path = tmp_path / "choices.CSV"
    main(["simulate", str(scenario), "--games=3", f"--record-choices={path}", "--values"])
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["team"] for row in rows} == {f"'{names[0]}", "Zoë"}
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert rows[0]["value_stay"] == ""
    assert 0 < float(rows[0]["value_word_worm"]) < 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"record_games": "games.xlsx"}, "record_games: expected a file that ends in .csv or"),
        ({"record_choices": ""}, "record_choices: expected a file"),
        ({"record_games": "a.csv", "record_choices": "./a.csv"}, "a file of their own"),
        ({"record_games": "a.csv", "record_choices": "no/b.csv"}, "cannot write no.b.csv"),
        ({"record_games": True, "values": True}, "values: they are columns of the choices"),
        ({"record_games": True, "device": "cuda"}, "a GPU cannot record"),
        ({"record_choices": True, "games": 10**12}, "record them to a .parquet file"),
        ({"record_choices": True, "values": True, "scenario": "four-teams"}, "36,602,500 states"),
    ],
)
def test_what_cannot_be_recorded_is_refused(settings, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CraniumError, match=cause):
        simulate(**{"scenario": "classroom"} | settings)
    assert not list(tmp_path.iterdir())
