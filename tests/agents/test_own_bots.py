import random

import numpy as np
import pytest

from cranium.agents import (
    MOVE,
    STAY,
    STAY_CHOICE,
    Bot,
    agent,
    compare,
    exploitability,
    play,
    rerun,
    simulate,
    solve,
    tune,
)
from cranium.agents.running import sources
from cranium.engine import BotError, CraniumError, UnsolvableError

FILE = '''
from cranium.agents import Bot

class Last(Bot):
    """Takes an option from the end."""

    def __init__(self, back=1):
        self.back = back

    def choose(self, view):
        return view.options[-min(self.back, len(view.options))]
'''


class Scorer(Bot):
    def start(self, briefing):
        self.me, self.score, self.mood, self.motto = briefing.me, np.zeros(4), 0, "unused"

    def observe(self, seen):
        if seen.team == self.me:
            self.score[seen.character] += seen.result % 4
            self.mood += 0.4  # begins as an integer

    def choose(self, view):
        if view.kind == STAY_CHOICE or self.mood % 2 > 1:
            return view.options[int(view.luck * len(view.options))]
        best = view.options[0]
        for option in view.options:
            best = option if self.score[option] > self.score[best] else best
        return best


class PlainScorer(Scorer):
    def start(self, briefing):
        super().start(briefing)
        self.score = dict.fromkeys(range(4), 0)


class Chaser(Bot):
    """No memory, but it minds where its rival is."""

    def choose(self, view):
        behind = view.places[view.me] < view.places[1 - view.me]
        if view.kind == STAY_CHOICE:
            return STAY if behind and view.lights == 1 else MOVE
        return view.options[0 if behind else -1]


def in_python(bot):
    return simulate("classroom", [bot, "random"], 1).interpreted == [type(bot).__name__]


@pytest.mark.parametrize("series", [1, 4])
def test_compiled_and_plain_python_bots_play_the_same_games(series):
    assert (in_python(Scorer()), in_python(PlainScorer())) == (False, True)
    compiled, plain = (
        simulate("classroom", [bot, "random"], 1200, series=series, details=True)
        for bot in (Scorer(), PlainScorer())
    )
    assert (compiled.wins, compiled.choices) == (plain.wins, plain.choices)


def test_a_bot_loads_from_a_file_with_settings(tmp_path):
    (tmp_path / "my bots.py").write_text(FILE, encoding="utf-8-sig")
    names = f"{tmp_path}/my bots.py:Last(back=4), {tmp_path}/my bots.py:Last"
    assert solve("classroom", names).agents == ("Last(back=4)", "Last")
    loaded = agent(f"{tmp_path}/my bots.py:Last")
    assert (loaded.source, loaded.summary) == (FILE, "Takes an option from the end.")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (FILE, "Lats", "has no bot named Lats; did you mean 'Last'"),
        ("class Last: ...", "Last", "a bot is a subclass of cranium.agents.Bot"),
        ("x = 1\n1 / 0", "Last", r"ZeroDivisionError.* \(bot\.py, line 2\)"),
        ("from cranium.agents import Bot\nclass Last(Bot): ...", "Last", "needs a choose method"),
        ("def (", "Last", r"SyntaxError.*line 1"),
    ],
)
def test_a_file_that_holds_no_such_bot_says_why(text, name, message, tmp_path):
    (tmp_path / "bot.py").write_text(text)
    with pytest.raises(BotError, match=message):
        agent(f"{tmp_path}/bot.py:{name}")


class Illegal(Bot):
    def choose(self, view):
        return 9 if view.places[view.me] == 11 else view.options[0]


class OffTheEnd(Bot):
    def choose(self, view):
        return view.options[7 if view.places[view.me] == 11 else 0]


class Wordy(Bot):
    def choose(self, view):
        return "cat" if view.places[view.me] == 11 else view.options[0]


class Forgetful(Chaser):
    def observe(self, seen):
        if seen.result == 3:
            raise KeyError({"lost"})


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (Illegal, "it chose 9"),
        (OffTheEnd, "IndexError"),
        (Wordy, "it chose 'cat'"),
        (Forgetful, "KeyError"),
    ],
)
def test_a_failing_bot_is_named_with_the_game_and_the_turn(bot, cause):
    message = rf"bot {bot.__name__} failed in game (\d+), turn \d+: {cause}"
    with pytest.raises(BotError, match=message) as failure:
        simulate("classroom", [bot, "greedy"], 1000)
    number = int(str(failure.value).split("game ")[1].split(",")[0])
    with pytest.raises(BotError) as replayed:
        play("classroom", [bot, "greedy"], number=number)
    assert str(replayed.value) == str(failure.value)
    assert bot in (Illegal, Wordy) or "(test_own_bots.py, line " in str(failure.value)


BACK = 0


class Global(Bot):
    def choose(self, view):
        return view.options[-BACK]


class Swapper(Bot):
    def start(self, briefing):
        self.now, self.before = np.zeros(4), np.zeros(4)

    def observe(self, seen):
        self.now, self.before = self.before, self.now
        self.now[seen.character] += seen.result

    def choose(self, view):
        return view.options[int(self.now[0] + 2 * self.before[1]) % len(view.options)]


class Meddler(Bot):
    knows_rates = True

    def choose(self, view):
        view.rates[0] /= 2
        return view.options[0]


class Shared(Bot):
    picks = [0]  # the slip under test

    def choose(self, view):
        self.picks[0] += 1
        return view.options[-(self.picks[0] > 3)]


class Lazy(Bot):
    asked = 0

    def choose(self, view):
        self.asked += len({view.kind: "not for numba"})
        return view.options[-(self.asked > 3)]


def plays_as_it_replays(bot):
    run = simulate("classroom", [bot, "greedy"], 40, threads=1)
    lengths = np.bincount([run.game(number).turns_played for number in range(40)])
    return run.lengths.tolist() == lengths.tolist()


@pytest.mark.parametrize("bot", [Swapper, Meddler, Shared, Lazy])
def test_self_play_equals_its_replays_where_numba_or_a_shared_attribute_would_differ(bot):
    assert plays_as_it_replays(bot)


def test_a_changed_global_reaches_the_compiled_bot(monkeypatch):
    for back in 0, 1:
        monkeypatch.setitem(globals(), "BACK", back)
        assert (plays_as_it_replays(Global), in_python(Global())) == (True, False)


def test_a_plain_python_bot_is_told_why(caplog):
    class Mapper(Bot):
        def start(self, briefing):
            self.order = {0: 0}

        def choose(self, view):
            return view.options[self.order[0]]

    simulate("classroom", Mapper, 1)
    line = Mapper.choose.__code__.co_firstlineno + 1
    cause = f"self.order is a dict (test_own_bots.py, line {line})"
    assert caplog.messages == [f"Mapper runs as plain Python, far more slowly: {cause}."]


def test_attributes_that_cannot_be_copied_are_one_error():
    class Endless(Bot):
        def start(self, briefing):
            self.picks = (0 for _ in range(99))

        def choose(self, view):
            return view.options[next(self.picks)]

    with pytest.raises(BotError, match=r"game 0, turn 1: its attributes cannot be copied"):
        simulate("classroom", Endless, 5)


def test_a_global_that_cannot_be_copied_is_one_error(monkeypatch):
    monkeypatch.setitem(globals(), "BACK", (0 for _ in range(99)))
    with pytest.raises(BotError, match=r"cannot pickle 'generator' object; put it in a file"):
        compare("classroom", Global, "greedy")


def test_a_bot_that_cannot_be_unpacked_is_one_error():
    with pytest.raises(BotError, match="cannot be made again here: ModuleNotFoundError"):
        sources.unpacked(b"cgone_since\nhelper\n.")


def test_a_table_too_large_to_copy_for_each_game_is_refused():
    with pytest.raises(BotError, match="keep a table that never changes in a global"):
        simulate("classroom", Knobs(size=10**6), 1)


def test_a_neighbouring_file_is_imported_afresh_and_kept_in_the_manifest(tmp_path):
    (tmp_path / "bot.py").write_text("from steps import BACK\n" + FILE.replace("=1", "=BACK"))
    (tmp_path / "steps.py").write_text("import far\nBACK = far.BACK")
    name, far = f"{tmp_path}/bot.py:Last", tmp_path / "far.py"
    far.write_text("BACK = 2")
    rows = compare("classroom", name, "greedy", games=200, out=tmp_path / "a").rows()
    far.write_text("BACK = 4")
    assert agent(name).bot.back == 4
    with pytest.raises(CraniumError, match="holds the code of the bot"):
        rerun(tmp_path / "a", out=tmp_path / "b")
    assert rerun(tmp_path / "a", out=tmp_path / "b", trust=True).rows() == rows


class Knobs(Bot):
    ranges = {"size": (1, 3)}

    def __init__(self, size: int = 1, other=0.0):
        self.size, self.other, self.room = size, other, np.zeros(size)

    def choose(self, view):
        return view.options[int(view.luck * self.other)]


def test_tuning_an_object_keeps_its_other_settings():
    best = tune("strangers", Knobs(other=0.5), games=10, trials=1).best.bot
    assert (best.other, best.size in (1, 2, 3)) == (0.5, True)
    del (secretive := Knobs()).other
    with pytest.raises(BotError, match="does not keep other"):
        tune("strangers", secretive)


def test_a_bot_without_memory_gets_its_exact_chance():
    exact = solve("rally-specialists", [Chaser(), "optimal"]).win_probability[0]
    run = simulate("rally-specialists", [Chaser(), "optimal"], 400_000)
    assert run.win_rates[0].value == pytest.approx(exact, abs=0.003)
    assert exploitability("rally-specialists", Chaser()) == pytest.approx(0.490790156707 - exact)
    assert exploitability("rally-specialists", "optimal", seat=1) == 0


def test_tactician_without_settings_is_greedy():
    assert solve("three-teams", "tactician").win_probability == solve("three-teams").win_probability


class Gambler(Bot):
    def choose(self, view):
        return view.options[-(0.5 < view.luck < 0.501)]


class OwnDice(Bot):
    def choose(self, view):
        return random.choice(view.options)


class Counter(Bot):
    asked = 0

    def choose(self, view):
        self.asked += 1
        return view.options[-(self.asked > 5)]


@pytest.mark.parametrize(
    ("bot", "reason"),
    [(Scorer, "learns"), (Gambler, "uses view.luck"), (OwnDice, "alike"), (Counter, "alike")],
)
def test_any_other_bot_is_refused_an_exact_answer(bot, reason):
    with pytest.raises(UnsolvableError, match=f"{bot.__name__} .*{reason}"):
        solve("classroom", [bot, "greedy"])
