"""Everything that a link to a lesson holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cranium.dashboard import typed
from cranium.dashboard.lessons import LESSONS, released
from cranium.dashboard.lessons.lesson import DEFAULT_PRESET, MAX_TRIALS, Lesson
from cranium.dashboard.lessons.teaching import Setting
from cranium.engine import CraniumError, Scenario, checks, presets
from cranium.engine.errors import nearest, shown
from cranium.engine.luck import MAX_SEED

VIEWS = ("lesson", "teacher", "worksheet", "key")

_OWN_KEYS = ("lesson", "scenario", "seed", "guess", "trials", "reveal", "practice", "view")


@dataclass(frozen=True)
class Link:
    """`settings` are those of the lesson's that the visitor has changed."""

    lesson: Lesson
    scenario: Scenario
    preset: str | None
    seed: int = 0
    settings: Mapping[str, float | str] = field(default_factory=dict)
    guess: float | None = None
    trials: int = 0
    revealed: bool = False
    view: str = VIEWS[0]
    practice: int = 0  # which set of checks

    @classmethod
    def of(cls, source: Scenario | str = DEFAULT_PRESET, seed: int = 0) -> Self:
        """The first lesson, not yet begun."""
        scenario, first = Scenario.load(source), next(iter(LESSONS.values()))
        preset = source if isinstance(source, str) and source in presets() else None
        return cls(first(scenario.drawn(seed, 0)), scenario, preset, seed)

    @property
    def query(self) -> dict[str, str]:
        values = {
            "lesson": self.lesson.key,
            "scenario": self.preset,
            "seed": self.seed,
            "level": self.lesson.level,
            **self.settings,
            "guess": self.guess,
            "trials": self.trials or None,
            "reveal": 1 if self.revealed else None,
            "practice": self.practice or None,
            "view": None if self.view == VIEWS[0] else self.view,
        }
        return {k: str(v).removesuffix(".0") for k, v in values.items() if v is not None}

    @property
    def fields(self) -> list[Setting]:
        """Everything that makes the question."""
        names = ({} if self.preset else {"": "your own"}) | {name: name for name in presets()}
        scenario = Setting("scenario", "Scenario", self.preset or "", options=names)
        return [*[scenario] * self.lesson.turbo, *self.lesson.settings]

    def changed(self, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """This link with the good values of `query`, and a message for each bad one.

        A new question clears the prediction. Once the answer is out, the trials are run again.
        """
        problems: list[str] = []
        new = self
        # Only presets count: an address must never name a file to load.
        with typed.noting(problems):
            if "scenario" in query:
                preset = typed.named("scenario", query["scenario"], presets())
                level = {key: value for key, value in new.settings.items() if key == "level"}
                new = replace(new, scenario=Scenario.load(preset), preset=preset, settings=level)
        with typed.noting(problems):
            if "seed" in query:
                new = replace(new, seed=typed.whole("seed", query["seed"], 0, MAX_SEED))
        kind = type(self.lesson)
        with typed.noting(problems):
            kind = LESSONS[typed.named("lesson", query.get("lesson", kind.key), LESSONS)]
        if kind is not type(self.lesson):
            shared = ("level", "team") if kind.turbo else ("level",)
            kept = {key: value for key, value in new.settings.items() if key in shared}
            new = replace(new, settings=kept, revealed=False)
        if released.is_released(query):
            query = {**released.usual_settings(query, new.scenario.drawn(new.seed, 0)), **query}
        new = new._posed(kind, self, query, problems)
        if new.lesson is not self.lesson:
            new = replace(new, guess=None, practice=0, trials=new.trials * new.revealed)
        return new._progressed(query, problems), problems

    def _posed(
        self, kind: type[Lesson], old: "Link", query: Mapping[str, str], problems: list[str]
    ) -> Self:
        """With the lesson that the scenario and the settings make."""
        scenario, settings = self.scenario.drawn(self.seed, 0), dict(self.settings)
        asked = {key: text for key, text in query.items() if key not in _OWN_KEYS}
        same = scenario == old.scenario.drawn(old.seed, 0) and settings == old.settings
        if same and not asked and kind is type(old.lesson):
            return self
        lesson = kind(scenario, **settings)
        for setting in lesson.settings:  # in order, so that a rate applies to the deck asked for
            if (text := asked.pop(key := setting.key, None)) is None:
                continue
            with typed.noting(problems):
                value = text.strip() if setting.options else typed.number(key, text)
                # Another team or deck has a rate of its own.
                other = key in ("team", "character")
                kept = {k: v for k, v in settings.items() if not (other and k == "rate")}
                lesson = kind(scenario, **kept | {key: value})
                settings = kept | {key: value}
        known = [*_OWN_KEYS, *(setting.key for setting in lesson.settings)]
        problems += [f"{shown(k)} is not a setting here; {nearest(k, known)}" for k in asked][:5]
        if same and settings == old.settings and kind is type(old.lesson):
            return self
        return replace(self, lesson=lesson, settings=settings)

    def _progressed(self, query: Mapping[str, str], problems: list[str]) -> Self:
        readers: dict[str, Callable[[str], Self]] = {
            "view": lambda text: replace(new, view=typed.named("view", text, VIEWS)),
            "guess": lambda text: replace(new, guess=self._guess(text)),
            "trials": lambda text: replace(new, trials=typed.whole("trials", text, 0, MAX_TRIALS)),
            "reveal": lambda text: replace(new, revealed=bool(typed.whole("reveal", text, 0, 1))),
            "practice": lambda text: replace(
                new, practice=typed.whole("practice", text, 0, MAX_TRIALS)
            ),
        }
        new = self
        for key in filter(query.__contains__, readers):
            with typed.noting(problems):
                new = readers[key](query[key])
        return new

    def _guess(self, text: str) -> float | None:
        if not text or self.lesson.why_not:
            return None
        _, low, high, *_ = self.lesson.quantity
        return checks.number("guess", typed.number("guess", text), low, high, CraniumError)
