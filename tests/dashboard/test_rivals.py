"""What the rivals know, say and remember; the levels, the even match and the coach's reasons."""

import itertools
import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from matches import Visitor, upload

from cranium.agents import AGENTS, enlist, play, solve
from cranium.agents.review import Coach
from cranium.dashboard.cards import Box
from cranium.dashboard.match import room
from cranium.dashboard.match.coaching import advice
from cranium.dashboard.match.memory import BEATEN, Witnessed
from cranium.dashboard.match.opponents import OPPONENTS
from cranium.dashboard.match.seating import Seating
from cranium.dashboard.play.matchmaking import even_match
from cranium.dashboard.play.profile import Profile, Tally
from cranium.dashboard.play.rival_cards import rival_cards
from cranium.engine import Card, Character, CraniumError, Game, Position, Shout, Spin
from cranium.engine.rules import CLUB, MAIN, ORDINARY, PLANET, STAY

CAT, HEAD, STAR, WORM = Character
LABELS = {character.label: character for character in Character}
DECK = "|".join(LABELS)


@pytest.fixture
def ann(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "new_seed", itertools.count().__next__)
    return Visitor("play", tmp_path)


def against(key, **settings):
    return Profile(key="", opponents=[key], **settings).scenario


def on_a_wild(key, lights, memory=()):
    game = Game(against(key), start=Position((0, 0), 1))
    game.step(Spin(None, lights))
    return Seating(game, [None, key], {1: list(memory)})


@pytest.mark.parametrize("key", ["doodlebugs", "boffins", "divas", "bookworms"])
def test_a_specialist_knows_its_strength_from_the_first_turn(key):
    best = int(np.argmax(OPPONENTS[key].main))
    for lights in (1, 2, 3):
        choice = on_a_wild(key, lights).choice()
        assert choice.option == best
        assert f"{OPPONENTS[key].main[best]:.0%}" in choice.why


def test_a_record_changes_a_choice_and_is_given_as_its_cause():
    assert on_a_wild("copycats", 2).choice().option in (CAT, STAR)
    memory = [Witnessed(CLUB, deck, 1) for deck in (CAT, STAR)] * 5
    memory += [Witnessed(CLUB, deck, BEATEN) for deck in (HEAD, WORM)] * 2
    choice = on_a_wild("copycats", 2, memory).choice()
    assert choice.option in (HEAD, WORM)
    assert re.match(r"You have won 5 of 5 (.+) races, so we won’t risk a \1 Club card", choice.why)


def plain_race(rates, seat, character):
    missed = 1 - rates[:, CLUB, character]
    return (1 - missed.prod()) * np.log(missed[seat]) / np.log(missed).sum()


def plain_records(turns):
    """Every "3 of 4 ..." that is true of seat 0."""
    right, tried = Counter(), Counter()
    for turn in turns:
        if turn.club or turn.team == 0:
            label = turn.character.label
            for what in [f"{label} races", "Club races"] if turn.club else [f"on {label}", "cards"]:
                right[what] += turn.winner == 0 if turn.club else turn.right
                tried[what] += 1 if turn.club or turn.ground == ORDINARY else 3
    return {f"{right[what]} of {tried[what]} {what}" for what in tried}


def check_words(seating, why, option):
    """Gives the kinds of claim that it found."""
    game, ((bot, chosen), (stranger, otherwise)) = seating.game, seating.thoughts()
    assert option == chosen == max(game.choices, key=lambda o: (bot.worth[o], o == option))
    if gain := re.match(r"(Moving|A Rally from here) looks (.+?) turns", why):
        assert (gain[1] != "Moving") == (option == STAY)
        assert float(gain[2]) == pytest.approx(np.ptp(bot.worth[[*game.choices]]), abs=0.051)
        return ["planet"]
    assert Character(option).label in why
    figures = [int(figure) / 100 for figure in re.findall(r"(\d+)%", why)]
    learnt = bot.rates[0, CLUB] - stranger.rates[0, CLUB]
    if told := re.match(f"You have \\w+ (.+), so we (won’t risk|fancy) a ({DECK})", why):
        deck, wary = LABELS[told[3]], told[2] != "fancy"
        wilds = [t for t in game.turns if t.wild and t.team == 0 and t.ground == ORDINARY]
        picks = " and ".join({turn.character.label for turn in wilds})
        assert told[1] in {*plain_records(game.turns), f"{picks} at every wild"}
        assert otherwise != option
        assert deck == (otherwise if wary else option)
        assert (learnt[deck] > 0) == wary
        return ["wary" if wary else "bold"]
    if raced := re.match(f"({DECK}), for its Club|We would win only .+ of ({DECK})", why):
        expected = [plain_race(bot.rates, 1, LABELS[raced[1] or raced[2]])]
    else:
        rates = game.scenario.rates[1, int(game.state.ground(game.scenario.board) != ORDINARY)]
        assert rates[option] >= max(rates[[*game.choices]]) - 0.025
        expected = [rates[option], *[plain_race(bot.rates, 0, option)] * ("we give you" in why)]
    assert figures == pytest.approx(expected, abs=0.016), why
    return ["race" if raced else "best", *["your chance"] * ("we give you" in why)]


def test_what_a_rival_says_is_what_it_computed():
    said, luck = Counter(), Random(0)
    for seed, key in enumerate([*OPPONENTS, "copycats", "polymaths", "dormice"] * 2):
        you, rival = (scenario := against(key)).teams
        rates = [luck.choice([0.25, 0.95]) for _ in Character]
        you = replace(you, main=rates, rally=0.6, club=rates)
        seating = Seating(
            game := Game(replace(scenario, teams=[you, rival]), seed), [None, key], {}
        )
        while not game.over:
            if game.choices and game.chooser == 1:
                choice = seating.choice()
                said.update(check_words(seating, choice.why, choice.option))
                game.choose(choice.option)
            else:
                game.choose(game.choices[0]) if game.choices else game.step()
    assert said.keys() == {"planet", "wary", "bold", "race", "best", "your chance"}, said


def test_a_game_is_kept_by_level_with_its_score_and_its_rival_remembers(ann, tmp_path):
    normal = ann.screen["rates"]
    ann.send("new", settings={"level": "expert", "opponents": ["dormice"], "short": True})
    first, dealt = ann.advice["beliefs"]["1"][0][MAIN], []

    def knows(card):
        dealt.append(card)
        return card.activity.character != HEAD or ann.screen["turn"]["kind"] == "Finale"

    over = ann.play_solo(knows=knows)
    right = sum(map(sum, (turn["marks"] for turn in over["turns"] if not turn["team"])))
    right += sum(turn["shouter"] == 0 for turn in over["turns"])
    assert (over["winner"], over["score"]) == (0, 100 * right)
    assert (over["ending"]["records"], over["ending"]["best"]) == ([None, [1, 0]], 100 * right)
    assert over["ending"]["faces"][-1]["reveal"]["score"] == 100
    assert "kids" not in {card.level for card in dealt}

    offer, key = ann.advice["coach"]["offer"], ann.key
    ann.send("again")
    assert "You lead 1–0. We remember your" in ann.screen["greetings"][1]
    assert ann.advice["beliefs"]["1"][0][MAIN][CAT][0] > first[CAT][0] + 0.1
    ann.open(key)
    rematch = ann.send("rematch", level=offer["level"], rival=offer["rival"])
    assert (rematch["names"][1], rematch["level"]) == (offer["name"], offer["level"])

    ann.leave()
    lobby = ann.send("settings", settings={"level": "normal"})
    assert (lobby["answered"], lobby["best"]) == (0, 0)
    assert lobby["rates"][MAIN][CAT][0] > normal[MAIN][CAT][0]  # from how they did at Expert
    lobby, file = ann.send("settings", settings={"level": "expert"}), ann.export("profile")
    bob = Visitor("play", tmp_path / "elsewhere")
    for _ in range(2):
        bob.send("import profile", content=upload(file))
        assert all(bob.screen[part] == lobby[part] for part in ("rates", "best", "history"))
        assert (bob.screen["bots"][0]["record"], lobby["best"]) == ([1, 0], 100 * right)
        assert bob.screen["bots"][0]["greeting"] == lobby["bots"][0]["greeting"]


def test_a_quick_game_asks_only_real_questions_and_stays_off_the_ladder(ann):
    ann.send("new", quick=True, settings={"opponents": ["dormice"], "short": True})
    ann.play_solo(lambda scene: len(scene["turn"]["choices"]) < 2)
    assert (ann.stage, ann.screen["winner"]) == ("over", 0)
    assert ann.leave()["bots"][0]["record"] == [0, 0]


def test_the_rivals_cards_give_away_none_of_the_players():
    subjects = {card.subject.casefold() for card in Box()}
    for pile in rival_cards():
        assert len(pile) >= 16
        assert subjects.isdisjoint(answer.casefold() for _, _, answer, _ in pile)


@pytest.mark.parametrize("rate", [0.15, 0.35, 0.5, 0.65, 0.8, 0.95, 1])
def test_the_suggested_match_is_even(rate):
    for level, answers, lean in (("normal", 5, 0), ("normal", 60, 0), ("expert", 60, 0.2)):
        right = np.round(answers * np.clip(rate + lean * np.array([1, -1, 0, 0]), 0, 1)).tolist()
        total = Tally(0, [right] * 3, [[answers] * 4] * 3, level=level)
        profile = Profile(key="", totals={level: total})
        offer = even_match(profile, {})
        profile.change({"level": offer.level, "opponents": [offer.rival]})
        assert 0.35 < solve(profile.scenario, "optimal").win_probability[0] < 0.65
        if level == "normal" and answers > 5:
            assert offer.level == ("kids" if rate < 0.55 else "expert" if rate > 0.9 else level)


def test_the_copycats_come_to_race_as_fast_as_a_player_who_answers_at_once_or_never():
    luck, total = Random(0), Tally(0, [[19] * 4, [19] * 4, [0] * 4], [[20] * 4, [20] * 4, [0] * 4])
    profile, won = Profile(key="", opponents=["copycats"], totals={"normal": total}), []
    for _ in range(10):
        speeds = -np.log1p(-profile.scenario.rates[1, CLUB])
        for character in [*Character] * 10:
            mine = luck.uniform(0, 0.2) if luck.random() < 0.95 else 1  # of the clock
            theirs = min(luck.expovariate(speeds[character]), 1)
            won.append(mine < theirs)
            total.right[CLUB][character] += mine < theirs
            total.tried[CLUB][character] += min(mine, theirs)
    assert np.mean(won[:40]) > 0.65 > 0.58 > np.mean(won[80:]) > 0.42


def test_move_or_stay_comes_up_far_more_often_than_in_the_classic_game():
    def asked(scenario):
        turns = (turn for seed in range(60) for turn in play(scenario, seed=seed).turns)
        grounds = scenario.board.grounds
        return sum(t.winner == 0 and grounds[t.before.places[0]] == PLANET for t in turns)

    assert asked(against("boffins")) > 3 * asked(against("boffins", classic=True)) > 0


def test_the_coach_gives_the_solvers_margin_and_its_cause():
    def told(name, place, team, *events):
        game = Game(name, start=Position((place, 1), team))
        for event in events:
            game.step(event)
        hints = Coach(game.scenario, 0).hints(game.state)
        words = advice(game.scenario, game.state, hints)
        assert words.startswith(hints[0].option.label)
        assert hints[1].near_tie or f"by {round(100 * hints[1].cost, 1):g} points" in words
        return words

    def shouts(lights):
        return Spin(CAT, lights), Card(club=True), Shout(0)

    even, usual = against("copycats"), against("boffins")
    you = replace(usual.teams[0], main=0.2, rally=0.95)
    rallier = replace(usual, teams=[you, usual.teams[1]])
    artist = replace(usual, teams=[replace(you, rally=[0.9, 0.3, 0.3, 0.3]), usual.teams[1]])
    assert "too close to call" in told(even, 1, 0, Spin(None, 2))
    assert re.match("Move .* 3 free spaces", told(usual, 3, 1, *shouts(3)))
    assert re.match(r"Stay .* 2\.[89] spaces .* only 0\.4", told(rallier, 3, 1, *shouts(1)))
    assert "90% of its cards, against 30%" in told(artist, 3, 0, Spin(None))
    shouter = replace(you, main=[0.4, 0.5, 0.1, 0.1], club=[0.95, 0.3, 0.3, 0.3])
    words = told(replace(usual, teams=[shouter, usual.teams[1]]), 1, 0, Spin(None, 2))
    assert re.match("Creative Cat .* 60% of its cards are Club cards", words)


GUEST = """
from cranium.agents import Bot

class Last(Bot):
    choices = 0

    def choose(self, view):
        self.choices += 1
        if self.choices == 3:
            raise ValueError("tired")
        return view.options[-1]

    def explain(self, view, option):
        return f"Choice {self.choices}."
"""


def test_a_users_bot_is_seated_and_the_game_outlives_its_failure_and_its_absence(ann, tmp_path):
    (tmp_path / "mine.py").write_text(GUEST)
    enlist(f"{tmp_path / 'mine.py'}:Last")

    def next_words():
        def said():
            notes = (note for notes in ann.guest.room.history.notes.values() for note in notes)
            return [note for note in notes if note.startswith("Last: ")]

        before = len(said())
        ann.play_solo(lambda scene: scene["stage"] == "thinking")
        with pytest.raises(CraniumError, match="cannot be done now"):
            ann.send("choose", option=ann.screen["turn"]["choices"][0]["option"])
        ann.house.settle(ann.guest.host, most=1)
        return said()[before]

    try:
        assert ann.send("settings", settings={})["bots"][-1]["name"] == "Last"
        ann.send("new", quick=True, settings={"opponents": ["guest Last"]})
        assert [next_words(), next_words()] == ["Last: Choice 1.", "Last: Choice 2."]
        assert re.search(r"bayes chose for me.*tired \(mine.py, line 10\)", next_words())
    finally:
        del AGENTS["Last"]
    assert "no agent is named 'Last'" in next_words()
    assert json.loads(ann.export("json"))["bots"] == [None, "guest Last"]
    assert ann.leave()["settings"]["opponents"] == ["guest Last"]
    with pytest.raises(CraniumError, match="started without Last"):
        ann.send("new")
