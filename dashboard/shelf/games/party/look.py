"""A party game on the page. All that its board shows is made of lines, which it can perform."""

from abc import abstractmethod
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from cranium.agents.shelf.party.guests import Guest
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.shelf.figures import bar
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import Step
from cranium.engine.shelf.party.odds import expected_score, scores
from cranium.engine.shelf.party.rules import (
    AUTHOR_POINTS,
    DEALING,
    OVER,
    PICKING,
    SPINNING,
    WRITING,
    Answer,
    Party,
)

PHASES = "picking", "spinning", "writing", "dealing", "judging", "over"
COMPANY = "chef", "poet", "vet", "professor", "charmer", "random"
ASSUMED = (
    "There are 3 to 6 players. Seat 1 picks the card, and the last seat judges first.",
    "The judge hears the answers in alphabetical order. Two that are the same are heard once, "
    "and both score. A tie for most points is shared.",
    "If somebody has been cut off for 20 seconds, a bot moves for them until they are back.",
)

Line = dict[str, Any]  # its `spans`, the `seconds` that it takes, and any `notes`


class Span(NamedTuple):
    text: str
    look: str = ""  # "new" for a player's words, "blank", or "open" for the blank being filled
    at: float = 0  # seconds into its line


class PartyLook(Look):
    opponent = "chef"
    position_title = "What do the judges like?"
    hides_hands = is_party = True
    sheets = ("party/board",)

    @property
    def rivals(self) -> Sequence[str]:
        return COMPANY[:3]

    def newcomer(self, seated: Sequence[str]) -> str:
        return next(name for name in COMPANY if name not in seated)

    @abstractmethod
    def line(self, now: Moment, number: int, answer: Answer) -> Line:
        """That of round `number`, with as much as has been written."""

    @abstractmethod
    def task(self, now: Moment) -> dict[str, Any]:
        """What the writers are `asked` for, and whatever else the game's own art needs."""

    def credit(self, now: Moment) -> str:
        """For whatever on the card is not ours."""
        return ""

    def whole(self, now: Moment) -> list[Line]:
        """The story or song so far."""
        return [self.line(now, n, verdict.chosen) for n, verdict in enumerate(now.state.verdicts)]

    def scene(self, now: Moment) -> dict[str, Any]:
        rules, state = now.rules, now.state
        scene = {"phase": PHASES[state.phase], "points": state.points}
        if state.phase == PICKING:
            return scene | {"cards": rules.titles}
        scene |= {"title": rules.titles[state.card], "whole": self.whole(now)}
        scene["credit"] = self.credit(now)
        if state.verdicts:
            scene["verdict"] = self._verdict(now)
        if state.phase == OVER:
            return scene
        own = state.slips[now.own[0]].answer if now.own else ()
        bot = now.bots[rules.judge(state)]
        return scene | {
            "round": state.round,
            "rounds": rules.rounds,
            "blank": state.blank,
            "judge": rules.judge(state),
            "byBot": bot is not None,
            "hint": bot and bot.about,
            "line": self.line(now, state.round, own),
            "longest": rules.longest,
            "task": self.task(now),
            "ballot": [self.line(now, state.round, answer) for answer in state.ballot],
        }

    def tell(self, now: Moment, step: Step) -> str:
        state, phase = now.state, now.before.phase
        if phase == SPINNING:
            return f"The letter is {state.letter}." if state.letter else "Wild! Any letter will do."
        if phase == DEALING:
            return "The answers were shuffled and dealt back."
        name = now.names[step.seat]
        if phase == PICKING:
            return f"{name} picked “{now.rules.titles[state.card]}”."
        if phase == WRITING:
            return f"{name} handed one in." if state.phase == WRITING else "The answers are all in."
        return f"{name} chose “{' … '.join(state.verdicts[-1].chosen)}”."

    def position(self, now: Moment) -> str:
        rows = []
        for seat, (name, bot) in enumerate(zip(now.names, now.bots, strict=True)):
            chosen = [" … ".join(v.chosen) for v in now.state.verdicts if v.judge == seat]
            cell = "<br>".join(f"“{escape(words)}”" for words in chosen) or "nothing yet"
            if now.state.phase == OVER and isinstance(bot, Guest) and bot.taste:
                cell += f"<br><b>Likes {bot.taste}</b>"
            rows.append([team_html(seat, name), cell])
        advice = (
            "Every bot but Random has a taste, and owns up to it when the game is over."
            if any(now.bots)
            else "Everybody has a weakness."
        )
        return table_html(("Judge", "has chosen"), rows) + note(
            f"{advice} Work it out, and write to please."
        )

    def _verdict(self, now: Moment) -> dict[str, Any]:
        judge, slips, chosen = now.state.verdicts[-1]
        bot = now.bots[judge]
        return {
            "judge": judge,
            "remark": isinstance(bot, Guest)
            and bot.remark(chosen, now.state.round + now.state.card),
            "each": AUTHOR_POINTS,
            "slips": [
                self.line(now, now.state.round - 1, answer)
                | {"authors": authors, "won": answer == chosen}
                for answer, authors in sorted(slips, key=lambda slip: slip.answer != chosen)
            ],
        }


def luck_alone(rules: Party) -> str:
    """The study of scores under judges who pick at random, as far as they are at all likely."""
    chances, rows = scores(rules), []
    for score in chances:
        at_least = float(sum(chance for other, chance in chances.items() if other >= score))
        if at_least >= 0.001:
            exactly = float(chances[score])
            rows.append([str(score), f"{exactly:.1%}", f"{at_least:.1%}{bar(at_least, 0)}"])
    return (
        f"<p>If every judge picked at random, each of {rules.players} players would expect "
        f"<b>{float(expected_score(rules)):g} points</b> from {rules.rounds} rounds.</p>"
        + table_html(("Points", "exactly that", "that or more"), rows)
        + note("Exact, if no two answers in a round are the same.")
    )
