"""The shelf's games on the host, without a browser."""

import json
import re

import pytest
from guests import House
from guests import _finished as finished

from cranium.agents.shelf import GAMES, find, simulate
from cranium.dashboard.rooms.joining import Door
from cranium.dashboard.shelf import long_run
from cranium.dashboard.shelf.choices import Choices
from cranium.dashboard.shelf.long_run import LongRun
from cranium.dashboard.shelf.look import look_of
from cranium.dashboard.shelf.room import ShelfRoom
from cranium.dashboard.storage import new_key
from cranium.engine import CraniumError
from cranium.engine.shelf import Step
from cranium.engine.shelf.cranium_dice.rules import HIT, MISS, ROLL, SPELL, STOP, put
from cranium.engine.shelf.matching_madness.rules import matching

DICE_SEED = 35  # an adjective, three pictures and a stack of three


@pytest.fixture
def house(tmp_path):
    return House(tmp_path)


def choices(game, **link):
    return Choices.read({"game": game} | {name: str(value) for name, value in link.items()})


def think(guest, *topics):
    """Does the chore of the bots, and those on these topics."""
    host = guest.host
    for name in [name for name in host.chores if isinstance(name, tuple)]:
        if name[0] in ("due", "call", *topics) and name not in host.room.found:
            guest.house.turn(host, found={name: finished(host.chores[name]())})


def opened(house, game, player=None, **link):
    guest = house.enter(ShelfRoom, new_key(), player=player)
    link = {"game": game} | {name: str(value) for name, value in ({"seed": 1} | link).items()}
    if key := guest.send("open", link=link).get("go"):
        guest = house.enter(ShelfRoom, key, player=player)
    think(guest)
    return guest


def back(house, guest):
    """The same browser at another server."""
    again = house.enter(ShelfRoom, guest.host.key, guest.visitor.key, guest.visitor.player)
    if bookmark := guest.parts.get("bookmark"):
        again.post(again.envelope("open") | {"message": bookmark})
    think(again)
    return again


def joined(owner, name, seat=1):
    room = owner.house.enter(Door, owner["code"])["room"]
    friend = owner.house.enter(ShelfRoom, room, owner["code"])
    friend.send("sit", seat=seat, name=name)
    return friend


def at(guest):
    return {name: guest["frame"][name] for name in ("number", "played")}


def advance(*guests):
    for guest in guests:
        guest.send("advance", **at(guest), ms=guest["due"]["ms"])
    think(guests[0])


def move(guest, move, seat=0, **more):
    guest.send("move", **at(guest) | {"seat": seat, "move": move, "ms": 0} | more)
    think(guest)


def steps(guest):
    return guest.room.game.match.steps


def stored(house):
    with house.database.reading() as documents:
        return {kind: total.documents for kind, total in documents.totals().items()}


@pytest.mark.parametrize("game", GAMES)
def test_watching_shows_the_first_game_of_self_play_and_stores_nothing(house, tmp_path, game):
    bot, size = look_of(game).opponent, {"columns": 5, "rows": 4} if "connect" in game else {}
    watcher = opened(house, game, seats=",".join([bot] * find(game).rules().seats), **size)
    while watcher["frame"]["winners"] is None:
        advance(watcher)
        think(watcher, "position", "study")
        assert watcher["frame"]["told"]
        assert watcher["position"]
    result = simulate(game, bot, 1, seed=1, **size)
    assert steps(watcher) == result.game(0).steps
    assert ("<p" if game == "cranium-dice" else "<table") in watcher["study"][0]
    assert not re.search(r"\ba (8|11|18)\d?%|\b1 (games|deals|jacks)", "".join(watcher.received))

    watcher.send("again")
    think(watcher)
    advance(watcher)
    assert (watcher["frame"]["score"], watcher["form"]["link"]["seed"]) == (result.wins, "2")
    assert back(House(tmp_path), watcher)["frame"] == watcher["frame"]
    assert not stored(house)


def test_a_game_and_its_score_outlive_the_server_and_a_move_counts_once(house, tmp_path):
    player = opened(house, "tic-tac-toe", seats="you,you")
    assert not stored(house)
    for turn, cell in enumerate([0, 3, 1, 4, 2]):
        move(player, cell, turn % 2)
    assert player["frame"]["result"] == "Player 1 won!"
    again = player.envelope("again")
    player.post(again)
    player.post(again | {"number": 99})  # a second tap
    letter = player.envelope("move", **at(player), seat=0, move=4, ms=0) | {"number": 100}
    player.post(letter)
    later = back(House(tmp_path), player)
    later.post(letter)
    assert later["frame"] == player["frame"]
    assert (later["frame"]["score"], len(steps(later))) == ([1, 0], 1)


def test_a_first_move_made_in_a_long_cut_counts(house, tmp_path):
    player = opened(house, "tic-tac-toe", seats="perfect,you")
    advance(player)
    cell = player["frame"]["moves"]["1"][0]
    letter = player.envelope("move", **at(player), seat=1, move=cell, ms=0)
    later = back(House(tmp_path), player)
    later.post(letter)
    assert steps(later) == [*steps(player), Step(1, cell)]


def test_a_step_that_is_called_for_before_it_is_known_is_played(house):
    watcher = opened(house, "tic-tac-toe", seats="random,random")
    for _ in range(2):
        watcher.send("advance", **at(watcher), ms=0)
    assert len(steps(watcher)) == 1
    think(watcher), think(watcher)
    assert len(steps(watcher)) == 2


def test_a_link_deals_everyone_the_same_cards_and_leads_each_back_to_their_own_game(house):
    link = {"seats": "you,optimal", "seed": 7}
    ann, bob = (opened(house, "bingo-bunch", **link) for _ in range(2))
    assert ann["frame"] == bob["frame"]
    while not ann["frame"]["moves"]["0"]:
        advance(ann)
    move(ann, ann["frame"]["moves"]["0"][0])
    assert bob["frame"]["step"] is None
    assert opened(house, "bingo-bunch", ann.visitor.player, **link).host is ann.host
    assert opened(house, "bingo-bunch", ann.visitor.player, seed=8).host is not ann.host


def test_a_second_tap_and_an_old_call_are_dropped(house):
    player = opened(house, "tic-tac-toe")
    before = at(player)
    move(player, 4)
    player.send("advance", **before, ms=0)
    assert len(steps(player)) == 1
    advance(player)
    move(player, player["frame"]["moves"]["0"][0], **before)
    assert len(steps(player)) == 2


def test_taking_back_returns_to_the_persons_turn(house):
    player = opened(house, "tic-tac-toe", seats="perfect,you")
    advance(player)
    player.send("take back")
    before = player["frame"]
    move(player, before["moves"]["1"][0], seat=1)
    advance(player)
    player.send("take back")
    assert (player["frame"]["scene"], player["canTakeBack"]) == (before["scene"], False)


def test_a_flip_still_counts_after_the_bot_has_flipped(house):
    player = opened(house, "bingo-bunch")
    while player["frame"]["movers"] != [0, 1]:
        move(player, own[0]) if (own := player["frame"]["moves"]["0"]) else advance(player)
    offered, cell = at(player), player["frame"]["moves"]["0"][0]
    advance(player)
    move(player, cell, **offered)
    assert [step.seat for step in steps(player)[-2:]] == [1, 0]


def fitting(guest, seat):
    state = guest.room.game.match.state
    return [slot for slot in range(7) if matching(state, seat, state.face) >> slot & 1]


def to_a_race(*guests):
    """One that everybody can enter."""
    for _ in range(20):
        while guests[0]["frame"]["movers"] == [-1]:
            advance(*guests)
        if all(fitting(guests[0], seat) for seat in range(2)):
            return
        guests[0].send("again")
        think(guests[0])
    raise AssertionError


@pytest.mark.parametrize(("later", "winner"), [(-1, 0), (1, 1)])
def test_a_race_waits_for_its_person_and_goes_by_their_clock(house, later, winner):
    player = opened(house, "matching-madness")
    to_a_race(player)
    played, player.cut_off = len(steps(player)), True
    house.wait(90)
    assert len(steps(player)) == played
    move(player, fitting(player, 0)[0], ms=player["due"]["ms"] + later)
    assert steps(player)[played].seat == winner


def test_friends_race_by_their_own_clocks_and_a_throw_outlives_the_server(house, tmp_path):
    owner = opened(house, "matching-madness", seats="you,friend")
    owner.send("invite")
    friend = joined(owner, "Ann")
    to_a_race(owner, friend)
    played = len(steps(owner))
    move(owner, fitting(owner, 0)[0], ms=900)
    assert len(steps(owner)) == played
    house = House(tmp_path)
    owner, friend = back(house, owner), back(house, friend)
    advance(owner)
    move(friend, fitting(friend, 1)[0], seat=1, ms=800)
    assert [(step.seat, step.ms) for step in steps(owner)[played:]] == [(1, 800)]
    assert not owner.room.state.claims


def test_each_device_is_sent_only_what_its_seat_sees(house, monkeypatch):
    owner = opened(house, "matching-madness", seats="you,friend,quick", seed=987654)
    owner.send("invite")
    friend = joined(owner, "<b>Ann")
    onlooker = house.enter(ShelfRoom, owner.host.key, owner["code"])
    hands = [[seat["hand"] for seat in one["frame"]["scene"]["seats"]] for one in (owner, friend)]
    assert [[sum(map(bool, hand)) for hand in seen] for seen in hands] == [[7, 0, 0], [0, 7, 0]]
    for one, other in (onlooker, 0), (friend, 0), (owner, 1):
        assert not any(card["name"] in "".join(one.received) for card in hands[other][other])
    assert "987654" not in "".join(friend.received)

    # A look that tried to show them all would have nothing to show.
    look = type(look_of("matching-madness"))
    monkeypatch.setattr(look, "scene", lambda _, now: now.state.hands.any(axis=1).tolist())
    house.turn(owner.host, found={("due", owner.room.game.at): None})
    assert friend["frame"]["scene"] == [False, True, False, False]


def test_a_friend_plays_only_their_own_seat_and_can_be_replaced(house):
    owner = opened(house, "tic-tac-toe")
    owner.send("set up", link={"seats": "you,friend"})
    assert owner["invitations"][0]["address"] == "http://lab.example.org/join"
    with pytest.raises(CraniumError, match="no game has this code"):
        house.enter(Door, "AAAAA")
    with pytest.raises(CraniumError, match="called player 1"):
        joined(owner, "player 1")
    friend = joined(owner, "Ann")
    with pytest.raises(CraniumError, match="taken that seat"):
        joined(owner, "Bob")
    with pytest.raises(CraniumError, match="not yours"):
        move(friend, 0, seat=0)
    for action in "again", "take back", "stop":
        with pytest.raises(CraniumError, match="only whoever opened"):
            friend.send(action)
    move(owner, 4)
    with pytest.raises(CraniumError, match="not yours"):
        move(owner, 0, seat=1)
    move(friend, 0, seat=1)
    assert owner["frame"]["told"] == "Ann marked the top left."
    friend.leave()
    assert owner["away"] == [1]
    owner.send("unseat", seat=1)
    assert joined(owner, "Bob")["frame"]["played"] == 2


def test_a_preview_loses_nothing_and_a_bad_box_is_named(house):
    player = opened(house, "connect-o-round")
    move(player, 3)
    link = player["form"]["link"]
    form = player.send("preview", link=link, change={"columns": "12"})["form"]
    assert form["link"] == link | {"columns": "12", "rows": "4"}
    for typed in "", "-1", "1.5":
        with pytest.raises(CraniumError, match=r"^Seed: "):
            player.send("preview", link=link, change={"seed": typed})
        assert player.news["box"] == "seed"
    with pytest.raises(CraniumError, match="not allowed"):
        advance(player), move(player, 7)
    assert len(steps(player)) == 2


def test_the_dice_timer_starts_at_the_first_roll_and_ends_the_turn(house):
    player = opened(house, "cranium-dice", seed=DICE_SEED)
    house.wait(5)
    assert player["clock"] is None
    move(player, ROLL)
    house.wait(59)
    move(player, HIT + 2, ms=750)  # a device's own time decides only its stunt
    assert steps(player)[-1] == Step(0, HIT + 2, 59_000)
    house.wait(1)
    assert steps(player)[-1] == Step(0, STOP, 60_000)
    assert (player["frame"]["told"], player["clock"]) == ("Time! You won no cards.", None)
    move(player, ROLL)
    assert steps(player)[-1].move == STOP


def test_a_cut_or_a_restart_neither_costs_time_nor_gives_it_back(house, tmp_path):
    player = opened(house, "cranium-dice", seed=DICE_SEED, seats="you,friend")
    player.send("invite")
    friend = joined(player, "Ann")
    move(player, ROLL)
    house.wait(20)
    assert player["clock"]["spent"] == friend["clock"]["spent"] == 20
    player.cut_off = True
    house.wait(100)  # the friend, who looks on, does not wind it
    later = back(House(tmp_path), player)
    assert later["frame"] == player["frame"]
    assert later["clock"] == {"limit": 60, "spent": 21, "running": True}
    later.house.wait(39)
    assert later["frame"]["told"].startswith("Time!")


def test_each_turn_has_a_fresh_timer_and_only_its_player_moves(house):
    player = opened(house, "cranium-dice", seed=DICE_SEED, seats="you,friend", timer=30)
    player.send("invite")
    friend = joined(player, "Ann")
    move(player, ROLL)
    house.wait(10)
    with pytest.raises(CraniumError, match="not yours"):
        move(friend, STOP)
    move(player, STOP)
    advance(player, friend)
    move(friend, ROLL, seat=1)
    assert friend["clock"] == {"limit": 30, "spent": 0, "running": True}


def test_the_start_of_cranium_dice_passes_round(house):
    player, starters = opened(house, "cranium-dice", seats="you,you,you"), []
    survey = player.room.survey
    for _ in range(4):
        starters += player["frame"]["movers"]
        player.send("again")
    assert starters == [0, 1, 2, 0]
    assert player.room.survey is survey
    player.send("set up", link={"timer": "30"})
    assert player.room.survey.choices.rules.timer == 30


def test_the_server_judges_the_dice_words_and_stunts(house):
    player = opened(house, "cranium-dice", seed=DICE_SEED)
    move(player, ROLL)
    move(player, HIT + 2, ms=100)
    assert steps(player)[-1].move == MISS + 2
    for wrong in SPELL, SPELL + 1, HIT:
        with pytest.raises(CraniumError, match="not allowed"):
            move(player, wrong)
    faces = player["frame"]["scene"]["faces"]
    letters = [die for die, face in enumerate(faces) if face.isalpha() and len(face) == 1][:5]
    for die in letters:
        move(player, put(0, die))
    move(player, SPELL)
    assert player["frame"]["told"].endswith("is not an adjective in our dictionary.")
    assert player["frame"]["scene"]["loose"] == list(range(18))


@pytest.mark.parametrize("game", GAMES)
def test_no_list_offers_what_is_refused(game):
    first, _ = choices(game)
    for start in first, first.changed({"columns": "12"})[0], first.changed({"columns": "4"})[0]:
        for name, _, _, values in start.form()["settings"]:
            for value in values:
                changed, problems = start.changed({name: str(value)})
                assert (getattr(changed.rules, name), problems) == (value, {})
                assert Choices.read(changed.link) == (changed, {})


@pytest.mark.parametrize(
    ("typo", "box", "words", "instead"),
    [
        ({"seed": "-1"}, "seed", "Seed: expected a whole number", {}),
        ({"rows": "six"}, "rows", "Rows: expected a whole number from 1 to 4", {"rows": "4"}),
        ({"rows": "6"}, "rows", "Rows: expected a whole number from 1 to 4", {"rows": "4"}),
        ({"columns": ""}, "columns", "Columns: ", {"columns": "7"}),
        ({"colums": "5", "utm_source": "mail"}, "columns", "This link has 'colums'", {}),
        ({"wrap": "2"}, "wrap", "Lines wrap round: ", {"wrap": "1"}),
        ({"seats": "novice,<b>"}, "seat 1", "Seat 2: .*no bot", {"seats": "novice,novice"}),
        ({"seats": "novice,you,you"}, "seats", "Seats: expected 2", {"seats": "novice,you"}),
        ({"seats": "9" * 99 + ",you"}, "seat 0", "Seat 1: .*too long", {"seats": "sharp,you"}),
    ],
)
def test_one_typo_in_a_link_costs_only_that_setting(typo, box, words, instead):
    good = {"seats": "novice,you", "columns": "12", "rows": "3", "wrap": "0", "seed": "5"}
    read, problems = choices("connect-o-round", **good | typo)
    assert list(problems) == [box]
    assert re.match(words, problems[box])
    kept = {name: value for name, value in good.items() if name not in typo}
    assert (kept | instead).items() <= read.link.items()


def test_hidden_hands_need_a_device_each():
    read, problems = choices("matching-madness", seats="you,you")
    assert (read.seats, list(problems)) == (("you", "friend"), ["seat 1"])


def test_the_rules_are_those_of_this_tower():
    look, tower = look_of("connect-o-round"), find("connect-o-round").rules
    flat, wrapped = (json.dumps(look.words(GAMES[1], tower(wrap=wrap))) for wrap in (False, True))
    for words in "run off one side", "spin", "unrolls":
        assert (words in flat, words in wrapped) == (False, True)


@pytest.mark.parametrize(
    ("game", "seats", "agents"),
    [
        ("tic-tac-toe", "perfect,random", ["perfect", "random"]),
        ("super-jacks", "you,0.9,nimble", ["steady", "0.9", "nimble"]),
    ],
)
def test_self_play_seats_the_bots_that_are_seated(house, monkeypatch, game, seats, agents):
    monkeypatch.setattr(long_run, "ROUND_SECONDS", 0.001)
    monkeypatch.setattr(long_run, "GLANCE_SECONDS", 600)
    player = opened(house, game)
    player.send("set up", link={"seats": seats})
    house.settle()
    shown = player["longRun"]
    assert (shown["agents"], shown["running"], len(shown["figure"][1])) == (
        agents,
        False,
        len(agents),
    )
    for games, estimates, exact in shown["figure"][1]:
        assert games[-1] == long_run.GAMES
        assert estimates[-1][0] == pytest.approx(exact[-1], abs=0.006)
    player.send("run", agents=agents[:1])
    player.send("stop")
    assert "Stopped" in player["longRun"]["figure"][0]


def test_one_game_is_not_games(monkeypatch):
    monkeypatch.setattr(long_run, "GAMES", 1)
    run = LongRun(choices("tic-tac-toe")[0])
    finished(run.chores()[run]())
    assert ">1 game<" in run.figure.html
