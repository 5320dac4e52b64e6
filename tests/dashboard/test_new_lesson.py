"""A lesson is one class: once listed, it works in /learn, on paper and in a room."""

import asyncio

import numpy as np
import pytest
from classes import School

from cranium.dashboard.learn.state import Change, LearnState
from cranium.dashboard.lessons import LESSONS, papers
from cranium.dashboard.lessons.draws import Opening, still
from cranium.dashboard.lessons.exercises import Cell, Choice, Slip, Sum
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.link import Link
from cranium.dashboard.lessons.teaching import Notes, Outcome, Quantity, Step
from cranium.engine.rules import WILD


class Tame(Lesson):
    key, title, idea = "tame", "How often is the timer tame?", "Complements"
    trial = "spin", "spins"
    notes = Notes("Take a chance from 1.", "Subtraction.", [(9, "Spin.")] * 5, {}, ["7.SP.C.5"])

    def set_up(self):
        self.wild = self.wild_slider()
        self.question, self.givens = "What share of spins are not wild?", ["Some are wild."]
        self.quantity = Quantity("Share that are not wild")
        self.outcomes = [Outcome("Wild", 0, {"wild": 1}), Outcome("Tame", 1, {"wild": 0})]

    def chances(self):
        return np.array([self.wild, 1 - self.wild])

    def _draw(self, seed, games):
        return Opening(self.scenario, 0).draw(seed, games).face != WILD

    def _beats(self, seed, game):
        return [still(self.start, "The timer stops.")]

    def _pictures(self, results, chances):
        return [self.running(results, chances is not None)]

    def _derivation(self):
        return [Step("Take the chance of a wild from 1.")]

    def _because(self):
        return Choice(
            "because", "Because…", "it is the rest", "Yes.", [Slip("no", "Guesses", "No.")]
        )

    def _work(self):
        return [Sum("", ["1 − P(wild) =", Cell("tame", "Tame", 1 - self.wild, "Subtract.")])]

    def _questions(self, random):
        p = random.randint(1, 99) / 100
        return [Sum(f"P(A) = {p}. Find P(not A).", [Cell("not", "Not A", 1 - p, "Subtract.")])]


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(LESSONS, Tame.key, Tame)


def test_it_works_in_learn():
    async def visit():
        state = LearnState(Link.of())
        await state.obey(Change({"lesson": "tame", "wild": "0.3", "reveal": "1"}, run=100))
        await state.following.finished()
        return state.shown

    shown = asyncio.run(visit())
    assert not shown["problems"]
    assert shown["lessons"][-1][:2] == ["tame", Tame.idea]
    assert (shown["summary"]["trials"], shown["answer"]["text"]) == (100, "70%")
    assert f"Lesson {len(LESSONS)}" in papers.teachers_page(Tame())
    assert "80%" in papers.worksheet(Tame(), 0, key=True)


def test_it_works_in_a_room(tmp_path):
    school = School(tmp_path)
    school.begin("tame", 4)
    school.join("Ada").send("run", count=100)
    projector = school.teacher
    assert Tame.title in [one["title"] for one in projector["menu"]]
    assert (projector["pooled"]["count"], projector["working"]["text"]) == ("100 spins", "80%")
