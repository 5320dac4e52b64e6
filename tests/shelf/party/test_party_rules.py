"""Wacky Words and Tune Twister: their rules, cards, bots and exact answers."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from cranium.agents.shelf import find, simulate, solve
from cranium.agents.shelf.party.guests import likely_tastes, liking
from cranium.agents.shelf.party.sounds import do_rhyme, sounds, syllables, words_in
from cranium.agents.shelf.party.words import BLANKS, LINES, plural
from cranium.dashboard.cards.shows import tune
from cranium.dashboard.shelf.games.tune_twister import sung
from cranium.engine import CraniumError, IllegalStepError
from cranium.engine.shelf import CHANCE, Match, Step
from cranium.engine.shelf.party.odds import expected_score, own_answers, scores
from cranium.engine.shelf.party.rules import JUDGING, WRITING, Slip, Verdict
from cranium.engine.shelf.tune_twister.rules import SONGS, TuneTwister, marked_syllables
from cranium.engine.shelf.wacky_words.rules import POSTSCRIPTS, STORIES, WackyWords

WILD = WackyWords.spinner.index("")


def begun(rules, card=0):
    match = Match(rules)
    match.play(0, card)
    return match


def write(match, *answers):
    for seat, words in zip(list(match.movers), answers, strict=True):
        match.play(seat, 0, words=words)


def test_a_round_of_wacky_words():
    match = begun(WackyWords(4))
    match.play(CHANCE, WackyWords.spinner.index("B"))
    assert match.movers == [0, 1, 2]  # all at once, but for the judge
    match.play(1, 0, words="bald")
    for seat in 1, 3:
        with pytest.raises(IllegalStepError, match="cannot move"):
            match.play(seat, 0, words="big")
    write(match, "bouncy", "brave")
    assert len(match.moves(CHANCE)) == 6
    match.play(CHANCE, list(permutations(range(3))).index((1, 0, 2)))
    match.play(CHANCE, WILD)
    write(match, "yak", "newt", "emu")
    assert match.state.ballot == (("bald", "yak"), ("bouncy", "newt"), ("brave", "emu"))
    assert match.movers == [3]
    match.play(3, 0)
    assert match.state.points == (2, 2, 0, 1)
    assert match.rules.judge(match.state) == 0
    match.undo()
    match.play(3, 2)
    assert match.state.points == (0, 0, 4, 1)  # dealt back to its author


def test_a_round_of_tune_twister_in_which_two_write_the_same():
    match = begun(TuneTwister(4))
    assert (match.rules.syllables(match.state), match.rules.rhymes_with(match.state)) == (7, "")
    write(match, "zip", "far too short", "zip")
    assert match.state.ballot == (("far too short",), ("zip",))
    match.play(3, 1)
    assert (match.state.points, match.movers) == ((2, 0, 2, 1), [1, 2, 3])
    assert match.rules.rhymes_with(match.state) == "zip"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Big \n toe\u202e", "Big toe"),
        ("the bee", "the bee"),
        ("A “bat”", "A “bat”"),
        ("ḃog 👩\u200d🚀", "ḃog 👩\u200d🚀"),
    ],
)
def test_an_answer_is_tidied(typed, kept):
    match = begun(WackyWords())
    match.play(CHANCE, 0)
    match.play(0, 0, words=typed)
    assert match.state.slips[0].answer == (kept,)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("cab", "begin with B"), ("a cab", "with B"), (" \u200d", "something"), ("b" * 41, "is 40")],
)
def test_a_bad_answer_changes_nothing(typed, cause):
    match = begun(WackyWords())
    match.play(CHANCE, 0)
    with pytest.raises(IllegalStepError, match=cause):
        match.play(0, 0, words=typed)
    assert (len(match.steps), match.movers) == (2, [0, 1])


@pytest.mark.parametrize(
    ("game", "rounds"), [("wacky-words", [6, 8, 10, 6]), ("tune-twister", [6, 4, 5, 6])]
)
def test_everybody_judges_equally_often_and_most_points_wins(game, rounds):
    for players, length in enumerate(rounds, 3):
        match = simulate(game, "chef", 1, players=players).game(0)
        judges, points = [v.judge for v in match.state.verdicts], match.state.points
        assert judges == [(turn - 1) % players for turn in range(length)]
        assert match.winners == [seat for seat in range(players) if points[seat] == max(points)]
    assert match.rules.winners(match.state._replace(points=(5, 1, 5))) == [0, 2]
    with pytest.raises(CraniumError, match="players: must be from 3 to 6"):
        simulate(game, "chef,vet")


def test_a_seat_sees_its_own_slip_and_no_authors():
    match = begun(TuneTwister())
    write(match, "one", "two")
    assert match.rules.seen(match.state, 1).slips == (Slip(("",)), Slip(("two",)), Slip())


@pytest.mark.parametrize("players", range(3, 7))
def test_own_answers_against_every_deal(players):
    match = begun(WackyWords(players))
    match.play(CHANCE, WILD)
    write(match, *"abcde"[: players - 1])
    deals = [match.rules.after(match.state, Step(CHANCE, deal)) for deal in match.moves(CHANCE)]
    counts = Counter(sum(s.authors == (seat,) for seat, s in enumerate(d.slips)) for d in deals)
    assert own_answers(players - 1) == [Fraction(counts[k], len(deals)) for k in range(players)]
    assert solve("wacky-words", players=players).table["chance"][0] == counts[0] / len(deals)


@pytest.mark.parametrize("rules", [WackyWords(3), WackyWords(4), TuneTwister(3), TuneTwister(6)])
def test_scores_against_every_deal_and_choice(rules):
    """Plays them all by the rules, joining the games in which seat 0 has the same points."""

    def ends(state, round, chance):
        if state.round > round:
            yield state, chance
            return
        seat = rules.movers(state)[0]
        moves = rules.moves(state, seat)
        moves = [WILD] if len(moves) == len(WackyWords.spinner) else moves
        for move in moves:
            after = rules.after(state, Step(seat, move, words=str(seat)))
            yield from ends(after, round, chance / len(moves))

    games = {0: (begun(rules).state, Fraction(1))}
    for round in range(rules.rounds):
        ended, games = [end for game in games.values() for end in ends(game[0], round, game[1])], {}
        for state, chance in ended:
            games[state.points[0]] = state, chance + games.get(state.points[0], (0, 0))[1]
    assert scores(rules) == {points: chance for points, (_, chance) in games.items()}
    assert expected_score(rules) == (2 * rules.blanks + 1) * rules.rounds // rules.players


def test_the_stories():
    assert len(STORIES) >= 20
    assert {len(story) for story in STORIES.values()} == {6}
    for around, kinds in [*POSTSCRIPTS, *(each for story in STORIES.values() for each in story)]:
        assert len(kinds) == 2
        assert set(kinds) <= {"noun", "plural", "adjective", "verb"}
        assert not any(text.lower().endswith((" a ", " an ")) for text in around[:2]), around
    assert WackyWords().sentence(0, 7).around[0].startswith("P.P.S. ")


@pytest.mark.parametrize("song", SONGS, ids=lambda song: song.title)
def test_a_song_has_a_note_for_each_syllable(song):
    notes = [sum(not note.slurred for note in line) for line in tune.lines(song.tune)]
    assert notes == list(map(marked_syllables, song.lines))
    assert len(notes) in (4, 6)


def test_words_light_up_with_their_notes():
    card = [song.title for song in SONGS].index("Oh! Susanna")  # its first syllable has two notes

    def beats(words):
        return [round(3 * span.at, 1) for span in sung(card, 0, words)["spans"]]

    assert len(SONGS) >= 20
    assert beats("") == [0, 1, 2, 3, 4.5, 5, 6, 7]
    assert beats("My hamster ate a banana") == [0, 1, 3, 4.5, 5]
    assert beats("Oh no") == [0, 4.5]
    assert beats("?!") == [0]


def test_syllables_and_rhymes():
    assert [syllables(text) for text in ("Don’t tickle me!", "flurbledorp", "", "猫")] == [
        4,
        3,
        0,
        1,
    ]
    assert do_rhyme("my shoe!", "a Kangaroo")
    assert not any(do_rhyme(*pair) for pair in (("cough", "dough"), ("a cat", "cat"), ("zq", "qz")))
    for phrase in (phrase for phrases in LINES.values() for phrase in phrases):
        assert all(map(sounds, words_in(phrase))), phrase
    assert [e for e in LINES["ending"] if not any(do_rhyme(e, o) for o in LINES["ending"])] == []


def test_bots_fill_any_blank_with_its_letter_and_part_of_speech():
    rules, bot, random = WackyWords(), find("wacky-words").bot("random"), Random(1)
    lists = BLANKS | {"plural": [plural(noun) for noun in BLANKS["noun"]]}
    for card, story in enumerate(STORIES.values()):
        for letter in rules.spinner:
            blank = random.randrange(2)
            state = rules.start()._replace(phase=WRITING, card=card, letter=letter, blank=blank)
            words = bot.draft(rules, state, random)
            assert words.startswith(letter.lower())
            assert set(words.split()[:2]) & set(lists[story[0].kinds[blank]])
            assert rules.checked(state, words) == words
    longest = {kind: max(map(len, words)) + 1 for kind, words in lists.items()}
    assert longest["plural"] + max(longest["adjective"], longest["after_noun"]) <= rules.longest


def test_bots_fit_every_line_and_rhyme_with_a_person():
    rules, bot = TuneTwister(), find("tune-twister").bot("poet")
    for card, song in enumerate(SONGS):
        for number, old in enumerate(song.lines):
            for theirs in "I am a diplomat", "an orange", "🎺":
                verdicts = (Verdict(0, (), (theirs,)),) * number
                state = rules.start()._replace(phase=WRITING, card=card, verdicts=verdicts)
                line = rules.checked(state, bot.choose(rules, state, 0, card).words)
                assert syllables(line) == marked_syllables(old), line
                assert do_rhyme(line, theirs) or not (number % 2 and "diplomat" in theirs), line


BALLOT = {
    "chef": "hot Cherries",
    "vet": "seven puppies",
    "professor": "an incomprehensible one",
    "poet": "big blue box",
    "charmer": "me",
}
REMARKS = {
    "chef": "You had me at “cherries”.",
    "vet": "“Puppies”! Who’s a good boy, then?",
    "professor": "“Incomprehensible”. How gratifyingly extensive.",
    "poet": "“Big, blue, box”. Simply, sweetly sublime.",
    "charmer": "Short. Good.",
}


def test_a_judge_has_something_to_say_of_any_answer():
    game = find("wacky-words")
    assert game.bot("chef").remark(("{a} rock", "Tuesday"), 1).startswith("Not a crumb")
    assert all(bot.remark(("🎺", "?"), 2) for bot in game.bots)


@pytest.mark.parametrize("name", BALLOT)
def test_a_judge_has_a_taste_that_its_choice_gives_away(name):
    rules, bot = TuneTwister(6), find("tune-twister").bot(name)
    ballot = tuple((words,) for words in BALLOT.values())
    state = rules.start()._replace(phase=JUDGING, ballot=ballot)
    [move] = {bot.choose(rules, state, 5, luck).move for luck in range(9)}
    assert ballot[move] == (BALLOT[name],)
    assert bot.remark(ballot[move], 0) == REMARKS[name]
    verdict = Verdict(5, tuple(map(Slip, ballot)), ballot[move])
    assert likely_tastes(state._replace(verdicts=(verdict,)), 5) == [bot.taste]


def test_the_charmer_writes_to_a_taste_that_it_has_seen():
    rules, game = TuneTwister(), find("tune-twister")
    slips = tuple(Slip((words,)) for words in BALLOT.values())
    verdicts = (Verdict(2, slips, (BALLOT["chef"],)),) * 3
    state = rules.start()._replace(phase=WRITING, verdicts=verdicts)
    charmer, plain = (
        sum(liking("food", game.bot(bot).choose(rules, state, 0, n).words) > 0 for n in range(100))
        for bot in ("charmer", "random")
    )
    assert charmer > 1.5 * plain
