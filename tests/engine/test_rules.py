"""One test for each rule of the rulebook, and for each of our rulings."""

from collections import Counter
from dataclasses import replace

import pytest

from cranium.engine import (
    Answer,
    Board,
    Card,
    Character,
    Game,
    IllegalStepError,
    OnPlanet,
    Phase,
    Position,
    Scenario,
    ScenarioError,
    Shout,
    Spin,
    Team,
)

CAT, DATA, STAR, WORM = Character
CENTRAL = 40
THREE = Scenario.load("three-teams")


def at(*places, team=0, scenario=THREE):
    return Game(scenario, start=Position((*places, 0, 0, 0)[:3], team))


def played(game, *steps):
    for step in steps:
        game.choose(step) if isinstance(step, Character | OnPlanet) else game.step(step)
    return game


def card(game, lights, right):
    return played(game, Spin(DATA, lights), Card(club=False), Answer(right)).position


def club(game, lights, winner):
    return played(game, Spin(CAT, lights), Card(club=True), Shout(winner))


def holding(*cards):
    return CENTRAL + sum(1 << card for card in cards)


# Setting up


def test_a_game_has_two_to_four_teams():
    teams = [Team(name) for name in "ABCDE"]
    assert [len(Scenario(teams[:count]).teams) for count in (2, 3, 4)] == [2, 3, 4]
    for count in 1, 5:
        with pytest.raises(ScenarioError, match="2 to 4 teams"):
            Scenario(teams[:count])


def test_every_piece_begins_on_start():
    assert Game(THREE).position.places == (0, 0, 0)


def test_each_character_has_a_main_deck_and_a_rally_deck():
    artists = THREE.teams[0]
    for character in Character:
        main = played(at(0), Spin(character, 1), Card(club=False)).outcomes()
        rally = played(at(10), Spin(character)).outcomes()
        assert main[Answer(1)] == pytest.approx(artists.main[character])
        assert rally[Answer(3)] == pytest.approx(artists.rally[character] ** 3)


def test_the_next_birthday_starts_so_any_team_is_as_likely():
    starters = Counter(Game(THREE, number=game).position.team for game in range(900))
    assert all(250 < starters[seat] < 350 for seat in range(3))


def test_a_scenario_can_name_the_first_team():
    named = replace(THREE, first=THREE.names[2])
    assert {Game(named, number=game).position.team for game in range(20)} == {2}


# An ordinary turn


def test_the_timer_shows_a_character_or_wild_and_red_lights():
    spins = at(0).outcomes()
    assert spins[Spin(None, 2)] == pytest.approx(0.2 / 3)
    assert spins[Spin(WORM, 3)] == pytest.approx(0.8 / 4 / 3)
    assert len(spins) == 15


def test_the_character_light_decides_the_deck():
    assert played(at(0), Spin(STAR, 1), Card(club=False), Answer(0)).last_turn.character == STAR


def test_the_team_to_the_right_reads():
    assert [at(0, team=seat).reader for seat in range(3)] == [2, 0, 1]


def test_wild_lets_the_team_choose_any_character():
    assert played(at(0), Spin(None, 1)).choices == tuple(Character)


@pytest.mark.parametrize("lights", [1, 2, 3])
def test_success_moves_the_red_lights(lights):
    assert card(at(4), lights, right=1).places == (4 + lights, 0, 0)


def test_a_move_stops_on_a_planet():
    assert card(at(9), 3, right=1).places[0] == 10


def test_play_passes_to_the_left_after_a_success():
    assert [card(at(0, team=seat), 1, right=1).team for seat in range(3)] == [1, 2, 0]


def test_a_miss_does_not_move():
    assert card(at(4), 3, right=0).places == (4, 0, 0)


def test_play_passes_to_the_left_after_a_miss():
    assert card(at(4), 3, right=0).team == 1


# Turbo Rally


def test_a_team_on_a_planet_rallies_with_three_activities():
    assert list(played(at(10), Spin(CAT)).outcomes()) == [Answer(right) for right in range(4)]


def test_a_rally_spins_for_its_character_and_uses_no_lights():
    assert set(at(10).outcomes()) == {Spin(face) for face in (*Character, None)}


def test_the_order_of_a_rallys_activities_does_not_matter():
    p = THREE.teams[0].rally[CAT]
    assert played(at(10), Spin(CAT)).outcomes()[Answer(2)] == pytest.approx(3 * p * p * (1 - p))


@pytest.mark.parametrize("right", [1, 2, 3])
def test_a_rally_moves_a_space_for_each_right_answer(right):
    assert played(at(10), Spin(CAT), Answer(right)).position.places[0] == 10 + right


def test_none_right_stays_put_and_rallies_again():
    game = played(at(10), Spin(CAT), Answer(0))
    card(game, 1, right=0), card(game, 1, right=0)
    assert game.position == ((10, 0, 0), 0)
    assert played(game, Spin(CAT)).phase == Phase.ANSWER


def test_play_passes_even_after_a_perfect_rally():
    assert played(at(10), Spin(CAT), Answer(3)).position.team == 1


# Club Cranium


def test_all_teams_compete_for_a_club_card():
    shouts = played(at(0), Spin(CAT, 1), Card(club=True)).outcomes()
    assert set(shouts) == {Shout(None), Shout(0), Shout(1), Shout(2)}


@pytest.mark.parametrize(("winner", "places"), [(0, (3, 5, 7)), (1, (1, 7, 7)), (2, (1, 5, 9))])
def test_the_first_to_shout_moves_the_red_lights(winner, places):
    assert club(at(1, 5, 7), 2, winner).position.places == places


def test_if_nobody_answers_nobody_moves():
    assert club(at(1, 5, 7), 2, None).position.places == (1, 5, 7)


@pytest.mark.parametrize("winner", [None, 0, 1, 2])
def test_the_drawing_team_goes_again_whatever_happens(winner):
    assert club(at(1, 5, 7, team=1), 2, winner).position.team == 1


def test_a_winner_on_a_planet_has_two_choices():
    game = club(at(1, 10), 2, winner=1)
    assert (game.chooser, game.choices) == (1, (OnPlanet.MOVE, OnPlanet.STAY))


def test_it_may_move_the_red_lights():
    assert played(club(at(1, 10), 2, winner=1), OnPlanet.MOVE).position == ((1, 12, 0), 0)


def test_or_stay_for_its_next_rally():
    assert played(club(at(1, 10), 2, winner=1), OnPlanet.STAY).position == ((1, 10, 0), 0)


# Winning


def test_a_move_past_the_last_space_enters_central():
    places = [card(at(38), lights, right=1).places[0] for lights in (1, 2, 3)]
    assert places == [39, CENTRAL, CENTRAL]


def test_the_finale_waits_for_the_next_turn():
    assert card(at(39), 3, right=1).team == 1


def test_the_finale_has_no_spin_and_any_character_may_be_chosen():
    game = at(CENTRAL)
    assert game.choices == tuple(Character)
    with pytest.raises(IllegalStepError):
        game.step(Spin(CAT))


def test_the_finale_draws_from_the_rally_deck():
    p = THREE.teams[0].rally[WORM]
    assert played(at(CENTRAL), WORM).outcomes()[Answer(3)] == pytest.approx(p**3)


def test_two_right_collects_the_card():
    assert played(at(CENTRAL), STAR, Answer(2)).position == ((holding(STAR), 0, 0), 1)


@pytest.mark.parametrize("right", [0, 1])
def test_fewer_than_two_tries_again_next_turn(right):
    assert played(at(CENTRAL), STAR, Answer(right)).position == ((CENTRAL, 0, 0), 1)


def test_three_right_collects_the_card_and_a_bonus_turn():
    assert played(at(CENTRAL), STAR, Answer(3)).position == ((holding(STAR), 0, 0), 0)


def test_the_bonus_turn_chooses_a_new_character():
    assert played(at(CENTRAL), STAR, Answer(3)).choices == (CAT, DATA, WORM)


def test_the_first_team_with_all_four_cards_wins_at_once():
    three = holding(CAT, DATA, STAR)
    game = played(at(three, three, team=1), WORM, Answer(2))
    assert (game.over, game.winner) == (True, 1)


# Our rulings


def test_the_lights_show_before_a_wild_is_chosen_and_the_club_card_after():
    game = played(at(0), Spin(None, 3))
    assert (game.phase, game.state.lights) == (Phase.WILD, 3)
    assert played(game, CAT).outcomes() == {Card(club=False): 0.75, Card(club=True): 0.25}


def test_rally_and_club_moves_stop_at_the_first_planet_too():
    close = replace(THREE, board=Board(40, [10, 12, 13]))
    assert played(at(10, scenario=close), Spin(CAT), Answer(3)).position.places[0] == 12
    assert club(at(0, 9, scenario=close), 3, winner=1).position.places[1] == 10


def test_club_cards_are_only_in_main_decks():
    for game in played(at(10), Spin(CAT)), played(at(CENTRAL), CAT):
        with pytest.raises(IllegalStepError):
            game.step(Card(club=True))


def test_the_extra_turn_is_a_whole_new_turn_from_where_the_team_stands():
    assert club(club(at(0), 1, winner=0), 2, winner=0).position == ((3, 0, 0), 0)
    assert played(club(at(9), 3, winner=0), Spin(CAT)).phase == Phase.ANSWER
    assert club(at(39), 1, winner=0).phase == Phase.FINALE


def test_a_team_in_central_competes_but_nobody_moves_if_it_wins():
    game = played(at(0, holding(DATA)), Spin(CAT, 3), Card(club=True))
    assert game.outcomes()[Shout(1)] > 0
    assert played(game, Shout(1)).position == ((0, holding(DATA), 0), 0)


def test_the_finale_offers_only_the_missing_cards():
    assert at(holding(CAT, WORM)).choices == (DATA, STAR)


def test_bonus_turns_chain():
    game = at(CENTRAL)
    for character in Character:
        played(game, character, Answer(3))
    assert (game.winner, game.turns_played) == (0, 4)


def test_start_is_ordinary_unless_it_is_listed_as_a_planet():
    assert played(at(0), Spin(CAT, 1)).phase == Phase.CARD
    planet = replace(THREE, board=Board(40, [0]))
    assert played(at(0, scenario=planet), Spin(CAT)).phase == Phase.ANSWER


# The Club race


@pytest.mark.parametrize(
    ("rates", "expected"),
    [
        ((0.7, 0.7), {None: 0.09, 0: 0.455, 1: 0.455}),
        ((0.75, 0.5), {None: 0.125, 0: 0.875 * 2 / 3, 1: 0.875 / 3}),
        ((1, 0.9, 1), {0: 0.5, 2: 0.5}),
        ((0, 0), {None: 1}),
        ((1e-15, 0), {None: 1, 0: 1e-15}),
    ],
)
def test_a_club_card_is_a_race_of_exponential_times(rates, expected):
    scenario = Scenario([Team(f"T{seat}", 0.5, 0.5, rate) for seat, rate in enumerate(rates)])
    shouts = played(Game(scenario), Spin(CAT, 1), Card(club=True)).outcomes()
    assert {shout.winner: p for shout, p in shouts.items()} == pytest.approx(
        expected, abs=0, rel=1e-9
    )
