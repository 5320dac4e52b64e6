"""A compiled bot does what Python does, or else it is Python that plays."""

import copy
import linecache
import math
import textwrap

import numba
import numpy as np
import pytest

from cranium.agents import MOVE, STAY_CHOICE, Bot, View, best_option, simulate
from cranium.agents.bots.basic import Random
from cranium.agents.running import sources
from cranium.engine import Board, BotError
from cranium.engine.bots.bot import UNKNOWN_RATES
from cranium.engine.bots.compiling import memory
from cranium.engine.bots.compiling.vetting import UnfaithfulError

VIEW = View(0, (0, 1, 2, 3), 0, 0, (5, 7), 0, 2, 0.3, UNKNOWN_RATES)


@numba.njit
def scrambled(number):
    return number * 6364136223846793005


HELPERS = """
class Theirs(Bot):
  ORDER = 3, 1, 2
  def score(self, option, bonus=0.0):
    return self.row[option] + bonus
  def add(self, items, amount):
    items[0] += amount
    self.__calls = self.__calls + 1
  def doubled(self, items):
    return items * 2
  def first_row(self):
    return self.table[0]
  def forever(self, depth):
    return depth and self.forever(depth - 1)
  @staticmethod
  def square(x):
    return x * x
  @property
  def total(self):
    return sum(self.wins)
def shifted(x):
  return x + SHIFT
SHIFT, NAMES = 1, {}
"""


def bot_that(body):
    scope = {"np": np, "math": math, "best_option": best_option, "scrambled": scrambled}
    scope |= {"__name__": "theirs", "Bot": Bot}
    text = f"def choose(self, view):\n{textwrap.indent(body, '  ')}{HELPERS}Theirs.choose = choose"
    linecache.cache["theirs.py"] = len(text), None, text.splitlines(keepends=True), "theirs.py"
    exec(compile(text, "theirs.py", "exec"), scope)
    bot = scope["Theirs"]()
    vars(bot).update(wins=[0, 3, 3, 1], table=[[0, 0], [1, 2]], pair=(1, 2))
    vars(bot).update(twins=[[0]] * 2, words=["a"], board=Board(), _Theirs__calls=0)
    vars(bot).update(zero=0, two=2, big=2**40, half=0.5, flag=False, count=np.arange(4))
    vars(bot).update(row=np.array([0.1, 0.7, 0.7, 0.2]), grid=np.ones((2, 4)))
    vars(bot).update(small=np.full(4, 200, np.uint8), single=np.full(4, 0.1, np.float32))
    return bot


def compiled(bot):
    record = memory.memory_of(bot)[0]
    choose = memory.typed_methods(memory.kind_of(bot), record.dtype)[1]
    return choose(record, memory.for_compiled(VIEW)), record


@pytest.mark.parametrize(
    "body",
    [
        "return (-7 // self.two, -7 % self.two, self.big * 9 >> 3, 1 << self.two, self.two**9)",
        "return (self.half % -0.3, 7 / self.two, 1.1 ** (self.two * 9), round(2 + self.half))",
        "self.zero += 0.4\nself.row *= 0.9\nself.row[1:] += self.row[:-1]\nreturn self.grid[-1, 3]",
        "self.row[1:] = self.row[:-1]\nself.count[self.two] += self.row[0] > 0\nreturn 0",
        "top = max([self.row[o] for o in view.options])\n"
        "ties = [o for o in view.options if self.row[o] == top]\n"
        "return ties[int(view.luck * len(ties))]",
        "best, top = None, -math.inf\nfor o in view.options[1:]:\n"
        "  if self.row[o] > top + 1e-9:\n    best, top = o, self.row[o]\n"
        "return 9 if best is None else best + 1",
        "return np.argmax(self.row[np.asarray(view.options)]) + self.row[self.row > 0.5].sum()",
        "return np.array([self.row[o] for o in view.options]).argmax() + max(view.places)",
        "assert 2 in view.options\nreturn best_option(self.row, view) + scrambled(self.big) % 5",
        "self.add(self.table[1], 0.5)\nself.wins[1] += 1\n"
        "return self.score(1, bonus=1.0), self.square(self.total), shifted(self.ORDER[0]), "
        "self.table[1][0], self.board.spaces + self.board.planets[-1], self.wins[1]",
        "return max(view.options, key=self.score), min(view.options, key=lambda o: -self.wins[o]), "
        "max(0, 2, 1, key=self.wins.__getitem__), self.wins.index(3), view.options.count(2), "
        "sorted(view.options, key=self.score, reverse=True), sorted(self.wins), np.argmax([1, 4]), "
        "sum(w for w in self.wins if w), any(p > 6 for p in view.places), all(self.wins)",
        "r = view.rng\nreturn r.random(), r.uniform(1, 2), r.normal(scale=2), r.gamma(0.3), "
        "r.beta(2, self.half), r.integers(9), r.integers(1, 7, size=2)[1], r.choice(self.wins), "
        "r.choice(self.pair, p=[0.1, 0.9]), r.standard_normal((2, 2))[1, 0]",
    ],
)
def test_ordinary_code_is_compiled_and_does_as_python_does(body):
    plain = copy.deepcopy(bot := bot_that(body))
    answer, record = compiled(bot)
    assert answer == plain.choose(VIEW)
    kept = vars(plain).keys() & record.dtype.names
    assert all(np.array_equal(record[name], getattr(plain, name)) for name in kept)


@pytest.mark.parametrize(
    "body",
    [
        "return self.big * self.big",
        "self.big = self.big * 2**13 + 1\nself.big = self.big if self.two else 0.5\nreturn 0",
        "return self.big << 30",
        "return 1 << -self.two",
        "return self.big >> 32 * self.two",
        "return self.two**-1",
        "return self.two**70",
        "return (-self.half) ** self.half",
        "return 1 % self.zero",
        "return self.half / self.zero",
        "return math.log(self.zero)",
        "return int(view.rates[0, 0])",
        "return self.row[2 * self.two]",
        "self.grid[self.two, :] = 0\nreturn 0",
        "return self.row[self.count + 1].sum()",
        "return self.row[self.count[1:] > 0].sum()",
        "self.row[self.two:] = self.row[1:]\nreturn 0",
        "return [1, 2][self.two]",
        "return best_option(self.row[:2], view)",
        "return self.square(self.big)",
        "return self.score(4)",
        "return self.wins[4]",
        "return self.wins.index(7)",
        "return max([o for o in view.options if o > 5], key=self.score)",
        "return sorted([1.0, view.rates[0, 0]])[0]",
        "return view.rng.beta(self.zero, 1)",
    ],
)
def test_compiled_code_stops_where_python_would_do_otherwise(body):
    with pytest.raises((ArithmeticError, IndexError, ValueError)):
        compiled(bot_that(body))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return self.small[0] + self.small[1]", r"uses uint8 numbers.*line 2"),
        ("return self.single[0] == 0.1", "uses float32"),
        ("return (self.row[0] > 0) + (self.row[1] > 0)", "sums on True and False"),
        ("return self.flag if self.two else 1", "True or False and numbers"),
        ("self.flag = self.two\nreturn 0", "changes the type of self.flag"),
        ("self.two = None\nreturn 0", "changes the type of self.two"),
        ("self.count[0] = math.nan\nreturn 0", "float among integers"),
        ("self.count /= 2\nreturn 0", r"in `self.count /= 2` \(theirs.py, line 2\)"),
        ("return (self.count**-self.two)[0]", "array of integers"),
        ("old = self.row\nself.row = old * 2\nreturn old[0]", "replaces the array self.row"),
        ("if self.zero:\n  found = 1\nreturn found", "may read found before setting it"),
        ("return len(view.options[1:] * 2)", "view.options or view.places as an array"),
        ("view.places[0] = 1\nreturn 0", "changes view.options or view.places"),
        ("view.rates[0, 0] = 1\nreturn 0", "no setitem"),
        ("return np.random.randint(4)", "calls randint"),
        ("return round(self.half, 1)", "calls round"),
        ("return self.row.argsort()[0]", "uses .argsort"),
        ("for x in {self.big, 3}:\n  return x\nreturn 0", "makes a set"),
        ("return self.big is self.big + 0", "compares with `is`"),
        ("try:\n  return self.big**2\nexcept Exception:\n  return 0", "uses try"),
        ("return len(self.wins + self.wins)", "treats self.wins as an array"),
        ("return len(self.doubled(self.wins))", r"treats self.wins as an array .*line 2\)"),
        ("return len(self.first_row() * 2)", "treats self.table as an array"),
        ("for row in self.table:\n  row += row\nreturn 0", "treats self.table as an array"),
        ("return len((view.places, 1)[0] * 2)", "view.options or view.places as an array"),
        ("return self.table[0, 1]", "treats self.table as an array"),
        ("part = self.wins[1:]\npart[0] = 9\nreturn 0", "takes a slice of self.wins"),
        ("self.table[0] = self.table[1]\nreturn 0", "treats self.table as an array"),
        ("self.wins[0] = True\nreturn 0", "True or False and numbers in self.wins"),
        ("self.add(self.pair, 1)\nreturn 0", "changes self.pair"),
        ("self.add(self.count, 0.5)\nreturn 0", "float among integers"),
        ("return self.row.index(0.1)", "uses .index of what is no list"),
        ("return self.twins[0][0]", r"the rows of self.twins are one list \(theirs.py, line 2"),
        ("x = 1\nself.wins.append(x)\nreturn 0", r"cannot change its length.*line 3"),
        ("return len(self.words)", r"self.words is a list that is not a small table.*line 2"),
        ("self.new = 1\nreturn 0", r"self.new is not set in start.*line 2"),
        ("return len(NAMES)", r"NAMES is a dict.*line 2"),
        ("return self.forever(2)", "forever calls itself"),
        ("return self.doubled(self.small[0])", "uses uint8"),
        ("return self.score(0.5)", r"in `return self.row.option. . bonus`"),
    ],
)
def test_code_that_means_something_else_to_numba_is_not_compiled(body, cause):
    with pytest.raises(UnfaithfulError, match=cause):
        compiled(bot_that(body))


def test_attributes_that_a_record_cannot_stand_for_are_not_compiled():
    bot = bot_that("return self.row[0] + self.same[0]")
    bot.same, bot.knows_rates = bot.row, True
    with pytest.raises(UnfaithfulError, match=r"knows_rates is not.*row and self\.same are one"):
        compiled(bot)


def test_a_global_that_only_a_helper_reads_is_not_frozen():
    bot = bot_that("return shifted(1)")
    assert compiled(bot)[0] == 2
    bot.choose.__globals__["SHIFT"] = 5
    assert compiled(bot)[0] == 6


def test_source_that_has_been_edited_since_is_not_believed():
    bot = bot_that("return self.square(2)")
    linecache.cache["theirs.py"][2][1] = "  return self.square(3)\n"
    with pytest.raises(UnfaithfulError, match="the source of choose is lost"):
        compiled(bot)


def test_a_notebooks_bot_takes_its_source_to_another_machine():
    bot = bot_that("return self.square(2)")
    parcel = sources.packed(bot)
    del linecache.cache["theirs.py"]
    assert compiled(sources.unpacked(parcel))[0] == 4


class Everyday(Random):
    knows_rates = True

    def start(self, briefing):
        self.board, self.form = briefing.board, [0] * 4

    def observe(self, seen):
        self.form[seen.character] += 0.1 * (seen.result == 1)

    def worth(self, view, option):
        return view.rates[0, option] + self.form[option] + view.rng.normal(0, 0.1)

    def choose(self, view):
        if view.kind == STAY_CHOICE or view.places[view.me] > self.board.spaces:
            return super().choose(view)
        return max(view.options, key=lambda option: self.worth(view, option))


def test_a_bot_with_helpers_lists_and_its_rates_is_compiled_and_equals_its_replays():
    run = simulate("strangers", [Everyday, "greedy"], 60)
    turns = [run.game(number).turns_played for number in range(60)]
    assert (run.interpreted, run.lengths.tolist()) == ([], np.bincount(turns).tolist())


class Historian(Bot):
    """Keeps the history of turns as one number, which passes 2**63 only in a long game."""

    def start(self, briefing):
        self.history = 1

    def observe(self, seen):
        self.history = self.history * 4 + seen.character

    def choose(self, view):
        if view.kind == STAY_CHOICE:
            return MOVE
        return view.options[self.history % 7 % len(view.options)]


class PlainHistorian(Historian):
    def start(self, briefing):
        self.history, self.table = 1, {"move": MOVE}

    def choose(self, view):
        return self.table["move"] if view.kind == STAY_CHOICE else super().choose(view)


def test_a_number_that_outgrows_the_machine_wins_the_same_games(caplog):
    for bot in Historian, PlainHistorian:
        run = simulate("classroom", [bot, "greedy"], 3000)
        assert (run.wins[0], run.interpreted) == (1614, [bot.__name__])
    assert "Historian runs as plain Python" in caplog.text


class Rare(Bot):
    """Its slip comes in about one game of thirty, and not in the games that check it."""

    def __init__(self, power):
        self.power = power

    def choose(self, view):
        number = (view.lights + 2) ** (self.power if view.luck < 0.006 else 1)
        return view.options[int(number * 9 % 7) % len(view.options)]


@pytest.mark.parametrize("power", [80, -1])
def test_a_run_goes_over_to_python_in_its_middle(power):
    bot = type("Rare", (Rare,), {})(power)  # a class that has tripped no guard yet
    assert simulate("classroom", [bot, "greedy"], 1).interpreted == []
    run = simulate("classroom", [bot, "greedy"], 200, threads=2)
    games = map(run.game, range(200))
    assert run.lengths.tolist() == np.bincount([game.turns_played for game in games]).tolist()
    assert len(run.interpreted) == 1


def test_a_slip_that_python_refuses_too_is_the_bots_error():
    class Logger(Bot):
        def choose(self, view):
            return view.options[int(math.log(int(view.luck * 500))) % len(view.options)]

    with pytest.raises(BotError, match=r"failed in game \d+, turn \d+: ValueError"):
        simulate("classroom", [Logger, "greedy"], 2000)
