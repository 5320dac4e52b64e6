"""The log of attempts, tallied from games and spreadsheets.

Every activity is tallied as a race. An ordinary attempt is a race with one entrant.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from cranium.agents.skill import spreadsheet
from cranium.agents.skill.names import KnownTeams, folded
from cranium.agents.skill.spreadsheet import Raced, Tried
from cranium.engine.arrays import Ints
from cranium.engine.errors import CraniumError, SheetError, shown
from cranium.engine.game import Game
from cranium.engine.io import files, sheets
from cranium.engine.parts import Team
from cranium.engine.rules import ACTIVITIES, CLUB, MAIN, MAX_TEAMS, ORDINARY, RALLY
from cranium.engine.scenario import Scenario

_MOST_ROWS = 1_000_000
_NOBODY = ("", "-", "–", "—", "nobody", "none", "no one")


class Race(NamedTuple):
    deck: int
    character: int
    entrants: tuple[str, ...]
    winner: str | None


Source: TypeAlias = "Log | Game | bytes | str | PathLike[str]"


class Log:
    """How often each race ended each way. Names that differ only in letter case are one team."""

    def __init__(self) -> None:
        self.races = Counter[Race]()
        self.table: Scenario | None = None  # of the first saved game, for its board
        self._names: dict[str, str] = {}
        self._bare: dict[str, str] = {}  # without the differences that are probably slips

    @property
    def teams(self) -> tuple[str, ...]:
        """In order of appearance."""
        return tuple(self._names.values())

    @classmethod
    def of(cls, *sources: Source) -> "Log":
        """From any mix of logs, games, and the paths or bytes of spreadsheets and saved games."""
        log = cls()
        for source in sources:
            part = _read(source)
            log.table = log.table or part.table
            names = {name: log.enrol(name) for name in part.teams}
            for (deck, character, entrants, winner), count in part.races.items():
                renamed = tuple(names[name] for name in entrants)
                log.races[Race(deck, character, renamed, winner and names[winner])] += count
        return log

    @classmethod
    def of_counts(cls, team: str, successes: ArrayLike, attempts: ArrayLike) -> "Log":
        """One team's lone attempts, `[deck, character]`. The later decks may be left out."""
        right, tried = np.atleast_2d(successes), np.atleast_2d(attempts)
        if right.shape != tried.shape or right.shape not in [(1, 4), (2, 4), (3, 4)]:
            raise CraniumError("counts: expected up to three decks of four characters each")
        log = cls()
        for (deck, character), count in np.ndenumerate(tried):
            log.add(team, deck, character, int(right[deck, character]), int(count))
        return log

    def enrol(self, name: str) -> str:
        """The team's name as it was first spelt."""
        same = folded(name)
        if same not in self._names:
            bare = " ".join(unicodedata.normalize("NFKC", same).rstrip(".").split())
            if twin := self._bare.get(bare):
                raise CraniumError(
                    f"{shown(name)} and {shown(twin)} look like one team; "
                    "spell them alike, or rename one"
                )
            self._names[same] = self._bare[bare] = Team(name).name
        return self._names[same]

    def add(self, team: str, deck: int, character: int, successes: int, attempts: int) -> None:
        """Activities that a team tried alone."""
        if not 0 <= successes <= attempts:
            raise CraniumError(f"{successes:,} successes in {attempts:,} attempts is impossible")
        team = self.enrol(team)
        for winner, count in (team, successes), (None, attempts - successes):
            if count:
                self.races[Race(deck, character, (team,), winner)] += count

    def add_race(
        self, character: int, entrants: Iterable[str], winner: str | None, count: int = 1
    ) -> None:
        """A Club card, with no winner if nobody answered."""
        teams = tuple(map(self.enrol, entrants))
        if not 2 <= len(set(teams)) == len(teams) <= MAX_TEAMS:
            raise CraniumError(
                f"entrants: expected 2 to {MAX_TEAMS} different teams with | between them, "
                f"not {shown(' | '.join(teams))}"
            )
        if winner is not None and self._names.get(folded(winner)) not in teams:
            raise CraniumError(f"winner: {shown(winner)} is not among {', '.join(teams)}")
        self.races[Race(CLUB, character, teams, winner and self.enrol(winner))] += count

    def to_arrays(self) -> tuple[Ints, Ints, Ints]:
        """`races`, `winners` and `counts`, which are scikit-learn's X, y and sample_weight.

        They are `tally` with a row for each activity, shuffled, so that any fold is a fair sample.
        A count is above 1 only in a log of more than a million activities.
        """
        races, winners, counts = self.tally()
        pieces = -(-counts // max(1, -(-counts.sum() // _MOST_ROWS)))
        row = np.repeat(np.arange(len(counts)), pieces)
        piece = np.arange(len(row)) - (pieces.cumsum() - pieces)[row]
        generator, places = np.random.default_rng(0), np.empty(len(row))
        for winner in np.unique(winners):  # spread evenly, so that even a few rows have each
            chosen = winners[row] == winner
            places[chosen] = (generator.permutation(chosen.sum()) + 0.5) / chosen.sum()
        order = places.argsort(kind="stable")
        shares = (counts[row] + piece) // pieces[row]
        return races[row[order]], winners[row[order]], shares[order]

    def tally(self) -> tuple[Ints, Ints, Ints]:
        """`races`, `winners` and `counts`: each way that a race ended, and how often.

        A race is its deck, its character and four indices into `teams`, -1 for an empty lane. A
        winner is its lane from 1, or 0 for nobody.
        """
        index = {name: number for number, name in enumerate(self.teams)}
        rows = [
            (
                *(deck, character, *(index[name] for name in entrants)),
                *[-1] * (MAX_TEAMS - len(entrants)),
                *(0 if winner is None else entrants.index(winner) + 1, count),
            )
            for (deck, character, entrants, winner), count in self.races.items()
        ]
        table = np.array(rows, np.int64).reshape(-1, MAX_TEAMS + 4)
        return table[:, :-2], table[:, -2], table[:, -1]


def _read(source: Source) -> Log:
    if isinstance(source, Log):
        return source
    if isinstance(source, Game):
        return _of_game(source)
    if isinstance(source, bytes):
        if re.match(rb"(\xef\xbb\xbf)?\s*\{", source):
            return _of_game(Game.from_json(source))
        return _of_sheet(source)
    if not isinstance(source, str | PathLike):
        raise CraniumError(f"expected a log, a game or a file, not {shown(source)}")
    content = files.read(Path(source), sheets.MAX_BYTES, SheetError)
    try:
        return _read(content)
    except CraniumError as problem:
        raise type(problem)(f"{source}: {problem}") from None


def _of_game(game: Game) -> Log:
    log, names = Log(), game.scenario.names
    log.table = game.scenario
    for turn in game.turns:
        team, character = log.enrol(names[turn.team]), int(turn.character)
        if turn.club:
            log.add_race(character, names, None if turn.winner is None else names[turn.winner])
        elif turn.ground == ORDINARY:
            log.add(team, MAIN, character, turn.right, 1)
        else:
            log.add(team, RALLY, character, turn.right, ACTIVITIES)
    return log


def _of_sheet(content: bytes) -> Log:
    log, open_to_all, rows = Log(), [], spreadsheet.different_rows(content)
    known = KnownTeams(row.cells.get(key, "") for row, _ in rows for key in ("team", "winner"))
    try:
        for row, times in rows:
            match spreadsheet.meaning(row.cells, known):
                case Tried(team, deck, character, successes, attempts):
                    log.add(team, deck, character, successes * times, attempts * times)
                case Raced() as card:
                    if card.drawer:
                        log.enrol(card.drawer)
                    if card.entrants:
                        _add_raced(log, card, times)
                    else:  # who that is shows only at the end
                        open_to_all.append((row, card, times))
        everyone = log.teams
        for row, card, times in open_to_all:  # noqa: B007  # an error names the row
            if not 2 <= len(everyone) <= MAX_TEAMS:
                raise CraniumError(
                    "entrants: name the teams that raced, with | between them; a blank means "
                    f"every team only in a log of 2 to {MAX_TEAMS}, and this has {len(everyone)}"
                )
            _add_raced(log, card._replace(entrants=everyone), times)
    except CraniumError as problem:
        raise row.error(str(problem).replace("teams.name", "team")) from None
    return log


def _add_raced(log: Log, card: Raced, times: int) -> None:
    winner, racing = folded(card.winner), [*map(folded, card.entrants)]
    if card.drawer and folded(card.drawer) not in racing:
        raise CraniumError(f"entrants: {shown(card.drawer)} drew the card but is not among them")
    nobody = winner in _NOBODY and winner not in racing
    log.add_race(card.character, card.entrants, None if nobody else card.winner, times)
