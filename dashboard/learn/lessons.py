"""The `LESSONS` that /learn offers, and what it shows of one, as plain data."""

from cranium.dashboard.lessons import LESSONS, papers
from cranium.dashboard.lessons.lesson import MAX_TRIALS
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.results import Results
from cranium.dashboard.lessons.teaching import Plain, Setting
from cranium.engine import Scenario

__all__ = ["CHUNK", "LESSONS", "advance", "assumptions", "frame"]

CHUNK = 250_000  # trials between two looks at the results, and at Stop


def advance(link: Link, results: Results) -> tuple[Results, Plain]:
    lesson, done = link.lesson, results.trials
    outcomes = lesson.draw(link.seed, 0, done, min(link.trials - done, CHUNK))
    results = results.plus(outcomes, lesson.estimate)
    if link.view != "lesson":
        return results, frame(link)
    checks = lesson.checks(link.seed, link.practice) if link.revealed else None
    return results, frame(link) | {
        "brief": lesson.brief(),
        "guess": None if link.guess is None else [link.guess, lesson.quantity.text(link.guess)],
        "summary": lesson.summary(results.counts),
        "wanted": link.trials,
        "most": MAX_TRIALS,
        "script": lesson.script(link.seed, 0, results.trials - 1) if results.trials else None,
        "single": len(outcomes) == 1,
        "pictures": lesson.pictures(results, link.revealed),
        "answer": lesson.answer() if link.revealed else None,
        "because": lesson.because(link.seed).with_key(),
        "work": lesson.work(link.seed).with_key() if results.trials or link.revealed else None,
        "checks": checks and checks.with_key() | {"practice": link.practice},
    }


def frame(link: Link) -> Plain:
    """What is on show around any lesson, even one that makes no sense."""
    lesson, paper = link.lesson, ""
    if link.view == "teacher":
        paper = papers.teachers_page(lesson)
    elif link.view != "lesson" and not lesson.why_not:
        paper = papers.worksheet(lesson, link.seed, link.view == "key", link.practice)
    seed = Setting("seed", "Seed", str(link.seed), step=0)  # too long for a JavaScript number
    return {
        "lessons": [[kind.key, kind.idea, kind.icon] for kind in LESSONS.values()],
        "key": lesson.key,
        "view": link.view,
        "title": lesson.title,
        "settings": [setting._asdict() for setting in (*link.fields, seed)],
        "secret": lesson.secret,
        "whyNot": lesson.why_not,
        "paper": paper,
        "assumptions": assumptions(link.scenario) if lesson.turbo else "",
    }


def assumptions(scenario: Scenario) -> str:
    notes = [
        "The rulebook gives no board and no odds, so the spaces, the Planets, the timer’s odds, "
        "the share of Club cards and the teams’ chances are all assumptions. Given a choice of "
        "deck, a team picks its best."
    ]
    if len(scenario.teams) > 2:
        notes.append("A lesson has two teams: the one chosen in Settings, and the one on its left.")
    if not scenario.fixed:
        notes.append("The seed draws these teams’ chances, once for all the trials.")
    return " ".join(notes)
