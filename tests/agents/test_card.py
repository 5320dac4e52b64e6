import json
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from cranium.agents import play, simulate, solve
from cranium.agents.card import Rule, StrategyCard, distil
from cranium.agents.card.examples import Examples
from cranium.agents.card.learning import learn
from cranium.cli import main
from cranium.engine import Board, CancelledError, Cards, CraniumError, Scenario, Team
from cranium.engine.bots.referee import Player
from cranium.engine.bots.tabulation import by_position

FUSSY = StrategyCard(
    [
        Rule("wild", "data_head", lights=(None, 1), lead=(None, -2)),
        Rule("wild", "word_worm", to_stop=(2, 3)),
        Rule("wild", "creative_cat"),
        Rule("rally", "star_performer", rival_cards=(1, None)),
        Rule("rally", "data_head"),
        Rule("stay", "stay", lead=(0, None), space=(None, 3)),
        Rule("stay", "move"),
        Rule("finale", "data_head", "word_worm", "star_performer", "creative_cat", cards=(1, 1)),
        Rule("finale", "word_worm", "star_performer", "data_head", "creative_cat"),
    ]
)


def test_a_card_speaks_a_players_words():
    wild, rally, stay, finale = FUSSY.sentences().values()
    assert wild == [
        "If the timer shows 1 red light and you trail by at least 2 spaces, pick Data Head.",
        "If the next Planet or Central is 2 to 3 spaces away, pick Word Worm.",
        "Otherwise pick Creative Cat.",
    ]
    assert rally[0] == "If the leading rival holds at least 1 Finale card, pick Star Performer."
    assert stay[0] == "If you are at most 3 spaces from START and you are not behind, stay."
    assert finale[0].startswith("If you hold 1 Finale card, take the first that you lack of Data")


def test_a_card_plays_as_it_reads():
    board, checked = Scenario.load("three-teams").board, set()
    for number in range(12):
        for turn in play("three-teams", FUSSY, number=number).turns:
            places = list(turn.before.places)
            mine = places.pop(turn.team)
            if turn.wild and turn.lights:
                behind = min(max(places), board.spaces) - mine
                near = 2 <= 10 - mine % 10 <= 3
                expected = 1 if turn.lights == 1 and behind >= 2 else 3 if near else 0
                assert turn.character == expected
                checked.add(expected)
    assert checked == {0, 1, 3}


@pytest.mark.parametrize(("teams", "seat"), [(2, 0), (2, 1), (3, 1)])
def test_its_table_is_what_it_would_choose_everywhere(teams, seat):
    scenario = Scenario([Team(name, 0.6, 0.5, 0.5) for name in "ABC"[:teams]], Board(5, [1]))
    asked = by_position(Player("card", FUSSY), scenario, seat).words
    table = FUSSY.as_plan(scenario, seat).words
    picks = (1 << 14) - 1  # the table also has stays for Club cards that no rival could draw
    assert (table & picks == asked & picks).all()
    if teams == 2:
        ordinary = [0, 2, 3, 4]
        assert (table.take(ordinary, 1 - seat) == asked.take(ordinary, 1 - seat)).all()


def test_it_compiles_for_teams_without_fixed_rates():
    wins = np.bincount([play("strangers", FUSSY, number=n).winner for n in range(20)])
    assert list(simulate("strangers", FUSSY, 20).wins) == list(wins)


def test_rules_are_chosen_by_what_they_save():
    looks = np.zeros((30, 6), int)
    looks[:, 0], looks[:, 4] = np.arange(30) % 3 + 1, np.arange(30) // 3 - 5
    stay = (looks[:, 0] == 1) & (looks[:, 4] < 0)
    cost = np.column_stack([0.1 * stay, 0.01 * ~stay])
    cost[-1] = 1e-7, 0  # staying is best here too, but by too little to print
    examples = {"stay": Examples(looks, np.ones(30), cost)}
    assert learn(examples, {"stay": (4,)}, 0) == [Rule("stay", "stay")]
    rules = learn(examples, {"stay": (4,)}, 5)
    for look, stays in zip(looks, stay, strict=True):
        fits = (
            r for r in rules if all(a <= x <= b for x, (a, b) in zip(look, r.bounds, strict=True))
        )
        assert next(fits).picks == (("stay",) if stays else ("move",))
    assert len(rules) <= 3


def test_shouters_are_told_to_shout_and_the_figures_are_exact():
    steps = []
    found = distil("shouters", "shouters", progress=steps.append)
    assert Rule("wild", "creative_cat") in found.card.rules
    assert found.points_given_up["greedy"] == pytest.approx(5.36, abs=0.01)
    assert found.points_given_up["card"] < 0.01
    assert steps == sorted(steps)
    assert steps[-1] == 1
    assert list(found.to_frame().strategy) == ["optimal", "card", "greedy"]


def test_exceptions_earn_their_place_with_three_teams():
    hares, tortoises = Scenario.load("rally-specialists").teams
    teams = [tortoises, hares, replace(tortoises, name="Snails")]
    scenario = Scenario(teams, Board(16, [4, 8, 12]), cards=Cards(0.4))
    plain, full = (distil(scenario, 1, "random,greedy", exceptions=n) for n in (0, 3))
    assert len(plain.card.rules) == 4 < len(full.card.rules) <= 7
    assert 0 <= full.points_given_up["card"] < plain.points_given_up["card"] / 5
    agents = ["random", full.card, "greedy"]
    assert solve(scenario, agents).win_probability[1] == full.win_probability["card"]


def test_the_saved_card_is_an_agent(tmp_path, capsys):
    path = tmp_path / "card.py"
    assert main(["distil", "rally-specialists", "--json", "--save", str(path)]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert "If the timer shows 1 red light, stay." in str(answer["card"])
    chance = solve("rally-specialists", f"{path}:Card,greedy").win_probability[0]
    assert chance == answer["win_probability"]["card"] > answer["win_probability"]["greedy"]


def test_bad_input_and_cancelling():
    refusals = {
        "needs fixed rates": lambda: distil("strangers"),
        "bayes learns": lambda: distil("shouters", rivals="bayes"),
        "none is named 'Owls'": lambda: distil("shouters", "Owls"),
        "did you mean 'lights'": lambda: Rule("wild", "word_worm", light=(1, 1)),
        "names 4 of": lambda: Rule("finale", "word_worm"),
        "needs a finale rule": lambda: StrategyCard(FUSSY.rules[:-1]),
        "cards of version 1": lambda: StrategyCard(FUSSY.rules, version=2),
    }
    for cause, attempt in refusals.items():
        with pytest.raises(CraniumError, match=cause):
            attempt()
    (cancel := Event()).set()
    with pytest.raises(CancelledError):
        distil("shouters", cancel=cancel)
