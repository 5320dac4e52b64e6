"""Wacky Words on the page."""

from typing import Any

from cranium.dashboard.components.layout import table_html
from cranium.dashboard.shelf.figures import Figure, bar
from cranium.dashboard.shelf.games.party.look import ASSUMED, Line, PartyLook, Span, luck_alone
from cranium.dashboard.shelf.look import Moment
from cranium.engine.shelf.party.odds import own_answers
from cranium.engine.shelf.party.rules import WRITING, Answer

KINDS = {  # what a blank says, and what its writer is asked for
    "noun": ("thing", "A thing, person or animal"),
    "plural": ("things", "Some things, people or animals"),
    "adjective": ("describing word", "A describing word"),
    "verb": ("action", "Something to do"),
}
LETTERS_A_SECOND = 17  # read aloud


class WackyLook(PartyLook):
    rules = (
        "Each sentence of the story has two blanks. One player is the judge, and a letter is spun.",
        "Everybody else secretly fills the first blank with a word or phrase of that letter.",
        "The answers are shuffled and dealt back. A new letter is spun, and you fill the second "
        "blank of the one that you hold.",
        "The judge hears them all and picks one for the story: 2 points to the author of each "
        "half, and 1 to the judge. Then the next seat judges.",
        "At the end the story is read out, and most points wins.",
    )
    assumed = (
        *ASSUMED,
        "A story has six sentences. With 4 or 5 players it gains postscripts, until everybody has "
        "judged equally often.",
        "The spinner has 12 letters and two wilds. “A”, “an” or “the” may come before the letter. "
        "Grammar is for the judge to mind.",
        "The stories, and the bots’ words and tastes, are ours.",
    )
    keys = "Tap a story to begin. Or use Tab and Enter; a judge can press 1 to 5, and Escape skips."
    study_title = "Will you get your own answer back?"

    def line(self, now: Moment, number: int, answer: Answer) -> Line:
        state = now.state
        around, kinds = now.rules.sentence(state.card, number)
        parts = [(around[0], "")]
        for blank, (kind, after) in enumerate(zip(kinds, around[1:], strict=True)):
            empty = "open" if (state.phase, state.blank) == (WRITING, blank) else "blank"
            filling = (answer[blank], "new") if blank < len(answer) else (KINDS[kind][0], empty)
            parts += [filling, (after, "")]
        spans, clock = [], 0.0
        for text, look in parts:
            spans.append(Span(text, look, round(clock, 2)))
            clock += len(text) / LETTERS_A_SECOND
        return {"spans": spans, "seconds": round(clock + 0.4, 2)}

    def task(self, now: Moment) -> dict[str, Any]:
        state = now.state
        _, asked = KINDS[now.rules.sentence(state.card, state.round).kinds[state.blank]]
        letter = f"beginning with {state.letter}" if state.letter else "with any letter"
        spun = state.letter if state.phase == WRITING else None
        return {"asked": f"{asked}, {letter}", "spinner": now.rules.spinner, "letter": spun}

    def study(self, now: Moment) -> Figure:
        writers = now.rules.players - 1
        rows = [
            [str(count), str(chance), f"{float(chance):.1%}{bar(float(chance), 1)}"]
            for count, chance in enumerate(own_answers(writers))
        ]
        return Figure(
            f"<p>Your chance is 1 in {writers}, so on average exactly one of the {writers} writers "
            f"does. Can you see why it is never exactly {writers - 1} of them?</p>"
            + table_html(("Writers who do", "exact chance", "in percent"), rows)
            + luck_alone(now.rules)
        )


LOOK = WackyLook()
