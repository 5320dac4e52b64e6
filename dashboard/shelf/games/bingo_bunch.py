"""Bingo Bunch on the page."""

from typing import Any

from cranium.agents.shelf.bingo_bunch import GAME, simulated_lines
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.pieces import BODIES, HEADS, creature
from cranium.dashboard.shelf.figures import Curve, Figure, interval
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import CHANCE, Step
from cranium.engine.shelf.bingo_bunch.odds import HORIZON, cheapest, outlook, rolls_left
from cranium.engine.shelf.bingo_bunch.rules import CELLS, DECK, FACES, KINDS, LINES
from cranium.engine.shelf.compiled import members

GAMES = 20_000
TABLED = (4, 6, 8, 10, 15)


def _worth(now: Moment, seat: int) -> str:
    state, left = now.state, rolls_left(now.state, seat)
    flipped, owed = int(state.flipped[seat]), int(state.owed[seat])
    best = cheapest(left, flipped, owed)
    cells = []
    for cell in range(CELLS):
        bit = 1 << cell
        kind = "best" if best & bit else "owed" if owed & bit else "gone" if flipped & bit else ""
        words = "✓" if flipped & bit else f"{'★' * bool(best & bit)}{left[flipped | bit]:.2f}"
        cells.append(f'{"<tr>" * (cell % KINDS == 0)}<td class="{kind}">{words}')
    expected = left[flipped | best & -best]
    return (
        f"<div><p>{team_html(seat, now.names[seat])}</p><table>{''.join(cells)}</table>"
        f"{note(f'{expected:.2f} rolls to go')}</div>"
    )


class BingoLook(Look):
    rules = (
        "Each player has 16 cards, face up. A card shows a head and a body.",
        "Two dice are rolled: one names a head, and one a body. A star matches anything.",
        "Everyone with a matching card flips one, and chooses if there are several.",
        "Four flipped cards in a row, a column or a diagonal win.",
    )
    assumed = (
        "There are 4 heads and 4 bodies, and each pair comes twice in the 32 cards.",
        "Cards are laid out at random. Each die has the four pictures and two stars.",
        "You must flip if you can, and both flip at once, so it does not matter who rolls.",
        "If both finish on one roll, each has half a win.",
    )
    keys = "Tap one of the cards that light up. Or use the arrow keys and Enter."
    opponent = "greedy"
    position_title = "Which card to flip"
    study_title = "Chance of a line by each roll"
    study_axis = "rolls"
    runs_by_itself = True

    def is_dealing(self, state: Any) -> bool:
        return bool(state.dealt < DECK)

    def scene(self, now: Moment) -> dict[str, Any]:
        state, over = now.state, not now.rules.movers(now.state)
        faces = [min(face, KINDS) for face in divmod(int(state.roll), FACES)]
        return {
            "dice": faces if state.rolls else None,
            "rolls": int(state.rolls),
            "layouts": [
                [
                    {
                        "head": card // KINDS,
                        "body": card % KINDS,
                        "name": creature(card),
                        "flipped": cell in members(flipped),
                        "owed": cell in members(owed),
                        "lined": over and any(flipped & w == w and w >> cell & 1 for w in LINES),
                    }
                    for cell, card in enumerate(cards)
                ]
                for cards, flipped, owed in zip(
                    state.cards.tolist(), state.flipped.tolist(), state.owed.tolist(), strict=True
                )
            ],
        }

    def tell(self, now: Moment, step: Step) -> str:
        head, body = divmod(int(now.state.roll), FACES)
        rolled = f"Rolled: {HEADS[head]} with {BODIES[body]}."
        if step.seat == CHANCE:
            return rolled if now.state.owed.any() else f"{rolled} Nobody has a match."
        card = creature(now.state.cards[step.seat, step.move])
        return f"{rolled} {now.names[step.seat]} flipped the {card}."

    def position(self, now: Moment) -> str:
        return f'<div class="worth">{_worth(now, 0)}{_worth(now, 1)}</div>' + note(
            "Each card shows the expected rolls left if it is flipped next, solved exactly for the "
            "best choices from then on. Outlined cards match this roll, and ★ is the best of them."
        )

    def study(self, now: Moment) -> Figure:
        curves, words = [], []
        for seat, bot in enumerate(now.bots):
            flipper: Any = bot or GAME.bot("optimal")
            costs = flipper.costs(now.state, seat)
            exact = outlook(now.state, seat, costs)
            played = simulated_lines(now.state, seat, costs, GAMES, now.seed)
            curves.append(Curve([*range(HORIZON + 1)], played, exact.line_within))
            way = "" if bot else ", flipping at best"
            words.append(
                f"<p>{team_html(seat, now.names[seat])}{way}: <b>{exact.rolls_left:.2f}</b> rolls "
                "expected.</p>"
            )
        rows = [
            [str(rolls)] + [interval(c.estimates[rolls], c.exact[rolls]) for c in curves]
            for rolls in TABLED
        ]
        head = ("By roll", *(team_html(seat, name) for seat, name in enumerate(now.names)))
        caption = note(
            f"For the layouts on the table. Bold figures and dashes are exact. The ranges and dots "
            f"are from {GAMES:,} games each, with 95% intervals."
        )
        return Figure("".join(words) + table_html(head, rows) + caption, curves)


LOOK = BingoLook()
