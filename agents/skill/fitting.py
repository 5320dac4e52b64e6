"""`fit`: from logs and games to rates with intervals, and to a scenario that plays with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from cranium.agents.skill.log import Log, Source
from cranium.agents.skill.names import KnownTeams, folded, joined
from cranium.agents.skill.posterior import Posterior, cells_of, posterior, rate_of
from cranium.engine import chance, checks, jit, luck
from cranium.engine.arrays import Floats, Ints
from cranium.engine.drawing.chart import Axis, Chart, Plottable, side_by_side
from cranium.engine.errors import CraniumError, nearest, shown
from cranium.engine.estimate import Estimate, Z
from cranium.engine.parts import Cards, Population, Rates, Team
from cranium.engine.rules import ACTIVITIES, CLUB, DECKS, MAX_TEAMS, RALLY, Character
from cranium.engine.scenario import Scenario

if TYPE_CHECKING:
    from pandas import DataFrame

    from cranium.agents.skill.calibration import Calibration

MAX_DRAWS = 1_000_000  # of a team's rates


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Plottable):
    """Arrays are by team, deck and character. `low` and `high` are the ends of 95% intervals."""

    log: Log
    population: Population
    successes: Ints  # of Club cards, the races won
    attempts: Ints
    seconds: float
    _posterior: Posterior = field(repr=False)
    rally_correlation: float = 0.0

    @property
    def teams(self) -> tuple[str, ...]:
        return self.log.teams

    @cached_property
    def rates(self) -> Floats:
        return rate_of(self._posterior.logits)

    @cached_property
    def low(self) -> Floats:
        return rate_of(self._posterior.logits - Z * self._posterior.errors)

    @cached_property
    def high(self) -> Floats:
        return rate_of(self._posterior.logits + Z * self._posterior.errors)

    @property
    def notes(self) -> list[str]:
        """What a reader of the rates should know was assumed."""
        notes = []
        if untried := int((self.attempts == 0).sum()):
            notes.append(
                f"{untried:,} of the {self.attempts.size:,} rates have no attempts of their own, "
                "and rest on the team's other decks and the population."
            )
        if any(race.deck == CLUB and len(race.entrants) == 1 for race in self.log.races):
            notes.append(
                "Club totals name no rivals, so they count as cards tried alone. "
                "If they were races, log each with its entrants and winner."
            )
        if self.rally_correlation:
            notes.append(
                f"With a Rally correlation of {self.rally_correlation:g}, a Rally counts as "
                f"{ACTIVITIES * chance.activity_weight(self.rally_correlation):.2f} attempts."
            )
        return notes

    def estimate(self, team: str, deck: str, character: str | int) -> Estimate:
        if deck not in DECKS:
            raise CraniumError(f"deck: {shown(deck)} is unknown; {nearest(deck, DECKS)}")
        if character not in (*range(4), *Rates._fields):
            hint = nearest(character, Rates._fields)
            raise CraniumError(f"character: {shown(character)} is unknown; {hint}")
        column = Rates._fields.index(character) if isinstance(character, str) else character
        cell = self._index(team), DECKS.index(deck), column
        return Estimate(*(float(part[cell]) for part in (self.rates, self.low, self.high)))

    def draws(self, count: int = 1000, seed: int = 0) -> Floats:
        """Sets of rates that fit the log, from the posterior: by draw, team, deck and character."""
        count = checks.whole("draws", count, 1, MAX_DRAWS // len(self.teams), CraniumError)
        seed = checks.whole("seed", seed, 0, luck.MAX_SEED, CraniumError)
        return rate_of(self._posterior.draws(count, np.random.default_rng(seed)))

    def team(self, name: str, rates: Floats | None = None) -> Team:
        index, rates = self._index(name), self.rates if rates is None else np.asarray(rates)
        if rates.shape != self.rates.shape:
            raise CraniumError(f"rates: expected one draw, of shape {self.rates.shape}")
        # A rate that was rounded to 0 or 1 would be a certainty that no log can give.
        return Team(self.teams[index], *rates[index].round(4).clip(0.0001, 0.9999).tolist())

    def scenario(
        self,
        teams: str | Sequence[str] | None = None,
        like: Scenario | str | PathLike[str] | None = None,
        rates: Floats | None = None,
    ) -> Scenario:
        """These teams, or all, in seat order. A lone team meets one with typical rates.

        `teams` may be one text, with commas between the names.

        The rules, board, timer and cards are those of `like`, else of the first saved game, else
        the defaults. `rates` is one of `draws`, in place of the fitted ones.
        """
        teams = KnownTeams(self.teams).split(teams) if isinstance(teams, str) else teams
        seated = [self.team(name, rates) for name in (self.teams if teams is None else teams)]
        if len(seated) > MAX_TEAMS:
            raise CraniumError(
                f"teams: a scenario seats up to {MAX_TEAMS}, so name which of these "
                f"{len(seated):,} play, such as {joined((team.name for team in seated[:2]), ',')}"
            )
        if len(seated) == 1:
            name = "Typical" if seated[0].name.casefold() != "typical" else "Typical rivals"
            seated.append(Team(name, *(getattr(self.population, deck) for deck in DECKS)))
        usual = Scenario(seated, cards=Cards(rally_correlation=self.rally_correlation))
        table = Scenario.load(like) if like else self.log.table or usual
        return replace(table, teams=seated, first=None, population=self.population)

    def calibration(self, folds: int = 5, seed: int = 0) -> "Calibration":
        """How well the model and raw frequencies foretell activities that they were not shown."""
        from cranium.agents.skill.calibration import held_out

        if self.rally_correlation:
            raise CraniumError(
                "calibration holds out one activity at a time, which is no fair test when "
                "rally_correlation ties it to the rest of its Rally"
            )
        return held_out(self.log, self.population, folds, seed)

    def chart(self, *teams: str) -> Chart:
        """The rates of these teams, or of as many as can sit at a table."""
        some = f"the first {MAX_TEAMS} of {len(self.teams):,} teams"
        label = some * (not teams and len(self.teams) > MAX_TEAMS)
        rows = [(team, c) for team in teams or self.teams[:MAX_TEAMS] for c in Character]
        rates = {deck: [self.estimate(team, deck, c) for team, c in rows] for deck in DECKS}
        axis = Axis("chance of success", "%", 100, span=(0, 100))
        return side_by_side((f"{team}: {c.label}" for team, c in rows), axis, rates, label=label)

    def to_dict(self) -> dict[str, Any]:
        parts = {
            "teams": self.rates,
            "intervals": np.stack([self.low, self.high], axis=-1),
            "successes": self.successes,
            "attempts": self.attempts,
        }
        keys = [character.key for character in Character]
        nested = {
            name: {
                team: {
                    deck: dict(zip(keys, row, strict=True))
                    for deck, row in zip(DECKS, rows, strict=True)
                }
                for team, rows in zip(self.teams, part.tolist(), strict=True)
            }
            for name, part in parts.items()
        }
        return {**nested, "notes": self.notes, "seconds": self.seconds}

    def to_frame(self) -> "DataFrame":
        """A row for each team, deck and character."""
        from pandas import DataFrame, MultiIndex

        labels = [self.teams, DECKS, [character.key for character in Character]]
        index = MultiIndex.from_product(labels, names=["team", "deck", "character"])
        parts = {"rate": self.rates, "low": self.low, "high": self.high}
        counts = {"successes": self.successes, "attempts": self.attempts}
        columns = {name: part.ravel() for name, part in [*parts.items(), *counts.items()]}
        return DataFrame(columns, index).reset_index()

    def __repr__(self) -> str:
        return f"<Fit: {len(self.teams):,} teams from {self.log.races.total():,} activities>"

    def _index(self, team: str) -> int:
        names = [folded(name) for name in self.teams]
        if folded(team) not in names:
            hint = nearest(team, self.teams[:20])
            raise CraniumError(f"teams: the log has no team named {shown(team)}; {hint}")
        return names.index(folded(team))


def fit(
    *sources: Source, population: Population | None = None, rally_correlation: float | None = None
) -> Fit:
    """Estimate every team's rates from logs, games, and the paths or bytes of either.

    `population` is what to expect of a team before any evidence. It defaults to that of the first
    saved game, or else to the usual one, and so does `rally_correlation`, which widens the Rally
    rates' intervals.
    """
    clock, log = jit.stopwatch(), Log.of(*sources)
    if not log.teams:
        raise CraniumError("there is nothing to fit: no card has been played")
    population = population or (log.table.population if log.table else Population())
    usual = log.table.cards if log.table else Cards()
    cards = usual if rally_correlation is None else Cards(0, rally_correlation)
    (races, winners, counts), teams = log.tally(), len(log.teams)
    weights = np.where(races[:, 0] == RALLY, chance.activity_weight(cards.rally_correlation), 1)
    found = posterior(races, winners, counts * weights, teams, population)
    raw = raw_counts(races, winners, counts, teams)
    return Fit(log, population, *raw, clock(), found, cards.rally_correlation)


def raw_counts(races: Ints, winners: Ints, counts: Ints, teams: int) -> tuple[Ints, Ints]:
    """Each rate's races won and races entered."""
    cells, (won, entered) = cells_of(races), np.zeros((2, teams * 12), np.int64)
    race, lane = np.nonzero(cells >= 0)
    np.add.at(entered, cells[race, lane], counts[race])
    np.add.at(won, cells[race, lane], counts[race] * (winners[race] == lane + 1))
    return won.reshape(-1, 3, 4), entered.reshape(-1, 3, 4)
