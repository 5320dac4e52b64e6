import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import random_scenario

from cranium.engine import (
    Answer,
    Card,
    Character,
    Choice,
    CraniumError,
    Game,
    IllegalStepError,
    OnPlanet,
    RecordError,
    Shout,
    Spin,
    luck,
)
from cranium.engine.drawing.narration import describe_turn

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
ANY_EVENT = st.one_of(
    st.builds(Spin, st.sampled_from([None, *Character]), st.integers(-1, 7)),
    st.builds(Choice, st.sampled_from([*Character, *OnPlanet])),
    st.builds(Card, st.booleans()),
    st.builds(Answer, st.integers(-1, 4)),
    st.builds(Shout, st.none() | st.integers(-1, 4)),
)


@st.composite
def games(draw):
    """Part or all of a game, with some results drawn and some supplied."""
    scenario = random_scenario(draw(st.integers(0, 999)), draw(st.integers(2, 4)), most_spaces=12)
    game, rng = (
        Game(scenario, seed=draw(st.integers(0, 99))),
        draw(st.randoms(use_true_random=True)),
    )
    for _ in range(draw(st.integers(0, 400))):
        if not game.over:
            supplied = game.choices or rng.random() < 0.3
            game.step(rng.choice(game.state.allowed(scenario)) if supplied else None)
    return game


@quick
@given(games())
def test_one_team_moves_in_a_turn_never_backwards_and_never_past_a_planet(game):
    for turn in game.turns:
        for seat, (before, after) in enumerate(zip(turn.before[0], turn.after[0], strict=True)):
            assert before == after or (before < after and seat == turn.mover)
            assert not any(before < planet < after for planet in game.scenario.board.planets)
        assert game.scenario.names[turn.team] in describe_turn(game.scenario, turn)


@quick
@given(games())
def test_the_next_step_is_a_choice_or_outcomes_that_sum_to_one(game):
    assert bool(game.choices) + bool(game.outcomes()) + game.over == 1
    assert not game.outcomes() or sum(game.outcomes().values()) == pytest.approx(1)


@quick
@given(games())
def test_a_saved_game_replays_exactly(game):
    loaded = Game.from_json(game.to_json())
    assert (loaded.scenario, loaded.states, loaded.turns) == (
        game.scenario,
        game.states,
        game.turns,
    )


@quick
@given(games())
def test_undo_goes_back_through_every_state(game):
    for state in reversed(game.states[:-1]):
        game.undo()
        assert game.state == state
    assert game.turns == ()
    with pytest.raises(IllegalStepError, match="nothing to undo"):
        game.undo()


@quick
@given(games())
def test_undo_does_not_roll_again(game):
    if game.outcomes():
        drawn = game.step()
        assert game.undo() == drawn == game.step()


@quick
@given(games(), st.lists(ANY_EVENT, min_size=5))
def test_an_illegal_step_raises_and_changes_nothing(game, events):
    before = game.states, game.events, game.turns
    for event in {*events, "junk"} - {*game.state.allowed(game.scenario)}:
        with pytest.raises(IllegalStepError):
            game.step(event)
    assert (game.states, game.events, game.turns) == before


def test_chance_does_not_make_a_choice():
    game = Game("classroom")
    game.step(Spin(None, 2))
    with pytest.raises(IllegalStepError, match="must choose a wild character"):
        game.step()


def test_the_random_words_are_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [luck.word(0, clock) % 2**64 for clock in range(3)] == published


def test_a_game_draws_itself_in_a_notebook():
    assert "Owls" in "".join(ElementTree.fromstring(Game("classroom")._repr_svg_()).itertext())


def test_a_game_saved_in_version_1_opens():
    saved = """{"format": "cranium-game", "version": 1, "seed": 0, "number": 0,
    "scenario": {"teams": [{"name": "A", "main": 0.5, "rally": 0.5, "club": 0.5},
                           {"name": "B", "main": 0.5, "rally": 0.5, "club": 0.5}]},
    "start": {"places": [0, 10], "team": 0},
    "events": [{"spin": "wild", "lights": 2}, {"choice": "creative_cat"}, {"club": true},
               {"shout": 1}, {"choice": "move"},
               {"spin": "word_worm", "lights": 3}, {"club": false}, {"right": 1}]}"""
    assert Game.from_json(saved).position == ((3, 12), 1)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"version": 2}, "version 1, not 2"),
        ({"format": "other"}, "not a saved game"),
        ({"events": [{"right": 1}]}, "event 1 breaks the rules"),
        ({"events": [{"spin": "dog", "lights": 1}]}, "event 1 is not a spin"),
        ({"events": 3}, "events: expected a list"),
        ({"seed": -1}, "seed: must be from 0"),
        ({"start": {"places": [0], "team": 0}}, "needs 2 places"),
        ({"scenario": {"teams": []}}, "2 to 4 teams"),
    ],
)
def test_a_damaged_game_is_refused_with_the_cause(damage, message):
    with pytest.raises(RecordError, match=message):
        Game.from_json(json.dumps(json.loads(Game("classroom").to_json()) | damage))


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(CraniumError, match="cannot write"):
        Game("classroom").save(tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_a_games_frame_has_a_row_for_each_turn():
    game = Game("classroom", seed=3)
    assert game.to_frame().empty
    while not game.over:
        game.choose(game.choices[0]) if game.choices else game.step()
    frame, names = game.to_frame(), game.scenario.names
    assert frame.turn.tolist() == list(range(1, game.turns_played + 1))
    assert frame.mover.iloc[-1] == names[game.winner]
    moved = (frame.after - frame.before).groupby(frame.mover).sum()
    assert tuple(moved[name] for name in names) == game.position.places
