"""A contest's two rounds in a room. Nobody sees another's design until its round's table.

Only designs are stored. Their games are solved as they come in, a batch at a time, so that most
of the table is ready by the time the teacher asks for it.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from random import Random

from msgspec import Raw

from cranium.dashboard import jobs
from cranium.dashboard.classroom.activity import Activity, Prompt, Standing
from cranium.dashboard.classroom.contest.challenges import (
    CHALLENGES,
    BestTeam,
    Chances,
    Design,
    Fixture,
)
from cranium.dashboard.classroom.contest.table import Table
from cranium.dashboard.classroom.messages import Pause, Run, Submit
from cranium.dashboard.classroom.stored import Entry, StoredRoom, Student, Work
from cranium.dashboard.lessons.teaching import PRIMER, Plain
from cranium.dashboard.rooms import Action, BoxError, Chores, Parts
from cranium.dashboard.rooms.host import encode
from cranium.dashboard.turns import told
from cranium.engine import CraniumError
from cranium.engine.drawing.picture import board_svg

DESIGN, TABLE, REVISE, NEW_TABLE, FINAL = range(5)
LONGEST_REASON = 400
BATCH = 500  # games, which take about a tenth of a second
GRID = 10  # the leaders in "Who beats whom"

_OPEN = {DESIGN: 0, REVISE: 1}  # by stage, the round that takes designs
_SHOWN = {TABLE: 0, REVISE: 0, NEW_TABLE: 1, FINAL: 1}  # and the one whose table may be seen


class Contest(Activity):
    predicts, on_paper, tallies, unit = False, (), (), ("design", "designs")
    prompts = (
        Prompt("Design", "Make your design, and write why. Keep it secret!", ""),
        Prompt("Table", "What do the best designs share? Why does it work?", "Show the table"),
        Prompt("Revise", "Study your results. Change your design, or keep it.", "Revise"),
        Prompt("New table", "Who climbed, and what did they change?", "Show the new table"),
        Prompt("Final", "Would one game tell us what the table does?", "Watch the final"),
    )

    def __init__(self, key: str, room: StoredRoom, students: list[Student]) -> None:
        super().__init__(key, room, students)
        self.challenge = CHALLENGES[self.name](room.seed)
        self._solved: dict[Fixture, Chances] = {}
        self._batch: tuple[Fixture, ...] = ()  # being solved
        self._awaited = False  # whether a screen shows how far that has got
        # These three go by round, and are dropped when its designs change.
        self._games: dict[int, tuple[set[Fixture], int]] = {}  # those left to solve, of how many
        self._tables: dict[int, tuple[list[Student], Table]] = {}
        self._written: dict[tuple[int, bool], Raw] = {}  # and by whether names are hidden

    def obey(self, student: Student, action: Action) -> Parts | None:
        match action:
            case Submit():
                self.enter(student, self.checked(action))
            case Run() if student.kind == "projector":
                self.work(student).trials += 1  # the next game of the final
            case Pause():
                pass
            case _:
                raise CraniumError("the class has moved on, so that did not count")
        return None

    def checked(self, submit: Submit) -> Entry:
        if self.stage not in _OPEN:
            raise CraniumError("your design arrived after the table, so it did not count")
        design = self.challenge.checked(submit.design)
        reason = "".join(c for c in " ".join(submit.reason.split()) if c >= " ")
        if not reason:
            raise BoxError("reason", "write why you chose this design")
        if len(reason) > LONGEST_REASON:
            raise BoxError("reason", f"a reason has at most {LONGEST_REASON} characters")
        return Entry(design, reason)

    def enter(self, student: Student, entry: Entry) -> None:
        self.work(student).entries[_OPEN[self.stage]] = entry
        self._forget_from(_OPEN[self.stage])

    def typed(self, guess: float | None, tallies: Mapping[str, int]) -> Work:
        raise CraniumError("a contest takes a design, not tallies")

    def recount(self) -> None:
        self._forget_from(0)

    def entry(self, student: Student, round_: int) -> Entry | None:
        """A design that is not revised plays again."""
        entries = self.work(student).entries
        return entries.get(round_) or entries.get(0)

    def table(self, round_: int) -> tuple[list[Student], Table]:
        """With its students in order. Its games must have been solved."""
        if round_ not in self._tables:
            table = Table.of(self.challenge, self._designs(round_), self._solved)
            entrants = [student for student in self.students if self.entry(student, round_)]
            self._tables[round_] = [entrants[at] for at in table.order], table
        return self._tables[round_]

    @property
    def rounds(self) -> range:
        """Those that have begun."""
        return range(1 + (self.stage >= REVISE))

    @property
    def solved(self) -> float:
        """The share of the games of all those rounds."""
        return self._share(self.rounds[-1])

    def hear(self, found: Mapping[Hashable, Mapping[Fixture, Chances]]) -> bool:
        if self._batch not in found:
            return False
        self._solved |= found[self._batch]
        for left, _ in self._games.values():
            left.difference_update(self._batch)
        awaited, self._awaited, self._batch = self._awaited, False, ()
        return awaited

    def chores(self) -> Chores:
        if not self._batch:
            left = chain.from_iterable(self._left(round_)[0] for round_ in self.rounds)
            self._batch = tuple(islice(left, BATCH))
        batch = self._batch
        return {batch: partial(jobs.off_loop, lambda _: self._solve(batch))} if batch else {}

    def brief(self) -> Plain:
        challenge = self.challenge
        contest: Plain = {
            "budget": challenge.budget,
            "skills": [skill._asdict() for skill in challenge.skills],
            "menus": [menu._asdict() for menu in challenge.menus],
            "tracks": [[(b.spaces, b.planets) for b in row] for row in challenge.boards],
            "longest": LONGEST_REASON,
        }
        return {
            "title": challenge.title,
            "question": challenge.question,
            "givens": challenge.givens,
            "primer": list(PRIMER.items()),
            "minutes": [12, 8, 10, 8, 7],
            "contest": contest,
        }

    def own(self, student: Student) -> Plain:
        """`table` is the share that has been solved, until it is ready."""
        entries, shown = self.work(student).entries, _SHOWN.get(self.stage)
        own: Plain = {"entries": [entries.get(round_) for round_ in self.rounds]}
        if shown is None:
            own["table"] = None
        elif (share := self._share(shown)) < 1:
            own["table"], self._awaited = share, True
        else:
            own["table"] = self._for_everyone(shown)
            students, table = self.table(shown)
            numbers = [one.number for one in students]
            if student.number in numbers and (first := table.going_first) is not None:
                row = numbers.index(student.number)
                own["against"] = first[row].round(5), (1 - first[:, row]).round(5)
        return own

    def overview(self) -> Plain | None:
        shown = _SHOWN.get(self.stage)
        if shown is None or self._share(shown) < 1:
            return None
        students, table = self.table(shown)
        chances = table.chances
        reasons = ([self.work(s).entries.get(r) for r in range(shown + 1)] for s in students)
        return {
            "reasons": [[entry and entry.reason for entry in own] for own in reasons],
            "grid": None if chances is None else chances[:GRID, :GRID].round(5),
            "circle": table.circle(),
            "final": self._final(students) if self.stage == FINAL else None,
        }

    def progress(self, student: Student) -> tuple[bool | None, str]:
        return self._progress(student)

    def pooled(self) -> Standing:
        return Standing(0, None)

    def pictures(self) -> list[Plain]:
        return []

    def _standing(self, student: Student) -> Standing:
        return Standing(0, None)

    def _progress(self, student: Student) -> tuple[bool | None, str]:
        return _OPEN[self.stage] in self.work(student).entries if self.stage in _OPEN else None, ""

    def _rehearse(self, student: Student, random: Random) -> bool:
        if waiting := self._progress(student)[0] is False:
            self.enter(student, Entry(self.challenge.at_random(random), "I chose at random."))
        return waiting

    def _designs(self, round_: int) -> list[Design]:
        return [entry.design for s in self.students if (entry := self.entry(s, round_))]

    def _left(self, round_: int) -> tuple[set[Fixture], int]:
        if round_ not in self._games:
            games = set(self.challenge.fixtures(self._designs(round_)))
            self._games[round_] = games.difference(self._solved), len(games)
        return self._games[round_]

    def _share(self, round_: int) -> float:
        """How much is solved of all that its table needs, which includes the places before."""
        games = [self._left(earlier) for earlier in range(round_ + 1)]
        return 1 - sum(len(left) for left, _ in games) / max(sum(total for _, total in games), 1)

    def _solve(self, fixtures: Iterable[Fixture]) -> dict[Fixture, Chances]:
        return {one: self.challenge.chances(one) for one in fixtures}

    def _forget_from(self, round_: int) -> None:
        self._games = {key: it for key, it in self._games.items() if key < round_}
        self._tables = {key: it for key, it in self._tables.items() if key < round_}
        self._written = {key: it for key, it in self._written.items() if key[0] < round_}

    def _for_everyone(self, round_: int) -> Raw:
        if (key := (round_, self.room.anonymous)) not in self._written:
            self._written[key] = Raw(encode(self._rows(round_)))
        return self._written[key]

    def _rows(self, round_: int) -> list[Plain]:
        (students, table), (before, first) = self.table(round_), self.table(0)
        was = {s.number: place for s, place in zip(before, first.places, strict=True) if round_}
        columns = zip(students, table.places, table.scores, table.beaten, strict=True)
        return [
            {"number": student.number, "name": self.room.name_of(student), "design": entry.design}
            | {"place": place, "was": was.get(student.number), "score": score, "beats": beats}
            for student, place, score, beats in columns
            if (entry := self.entry(student, round_))
        ]

    def _final(self, students: Sequence[Student]) -> Plain | None:
        """A game between the two best teams, or of the fairest design."""
        finalists = students[: 1 + isinstance(self.challenge, BestTeam)]
        fixture = tuple(entry.design for s in finalists if (entry := self.entry(s, 1)))
        if not any(self.challenge.fixtures(fixture)):
            return None
        names = list(map(self.room.name_of, finalists))
        if len(set(map(str.casefold, names))) < len(names):  # a group may be named "Student 7"
            names[-1] += " (2)"
        setup = self.challenge.set_up(fixture, names)
        scenario, number = setup.scenario, self.work(self.students[0]).trials
        game = setup.play(self.room.seed, number)
        beats = [told(scenario, turn) for turn in game.turns]
        assert game.winner is not None
        return {
            "names": scenario.names,
            "chance": setup.overall(setup.chances()),
            "brief": {
                "board": board_svg(scenario.board, scenario.names, setup.places),
                "places": setup.places,
                "lights": len(scenario.timer.lights),
                "trial": ("game", "games"),
            },
            "script": {
                "number": number,
                "beats": beats,
                "result": f"{scenario.names[game.winner]} won",
            },
        }
