"""Connect-O-Round on the page."""

from dataclasses import asdict, replace
from functools import cache
from typing import Any

from cranium.agents.shelf import simulate
from cranium.dashboard.components.layout import note, table_html, team_html
from cranium.dashboard.shelf.figures import Figure, bar, interval, verdict
from cranium.dashboard.shelf.look import Look, Moment
from cranium.engine.shelf import Step
from cranium.engine.shelf.connect_o_round.rules import ConnectORound
from cranium.engine.shelf.connect_o_round.values import QUOTED, random_play, solve, values

SOLVED = ((4, 4), (5, 4), (6, 4), (5, 5), (6, 5))
NODES = 1_500_000
PLAYOUTS = 5_000
RANDOM_GAMES = 100_000


@cache
def _perfect_play() -> str:
    rows = [
        [f"{columns} × {rows}"]
        + [verdict(solve(ConnectORound(columns, rows, wrap))[0]) for wrap in (False, True)]
        for columns, rows in SOLVED
    ]
    rows.append(["7 × 6, quoted", *(verdict(quote.value) for quote in QUOTED.values())])
    flat, wrapped = (quote.source for quote in QUOTED.values())
    return table_html(("First player, perfect play", "flat", "wrapped"), rows) + note(
        f"Columns × rows. All are solved here but 7 × 6: flat is from {flat}, and wrapped from "
        f"{wrapped}."
    )


@cache
def _random_play(rules: ConnectORound) -> str:
    towers = [replace(rules, wrap=wrap) for wrap in (False, True)]
    runs = [
        simulate("connect-o-round", "random", RANDOM_GAMES, threads=1, **asdict(tower))
        for tower in towers
    ]
    return table_html(
        (f"{rules.columns} × {rules.rows}, random play", "flat", "wrapped"),
        [
            ["Lines", *(str(len(tower.lines)) for tower in towers)],
            ["First wins", *(interval(run.win_rates[0]) for run in runs)],
            ["Second wins", *(interval(run.win_rates[1]) for run in runs)],
        ],
    ) + note(f"{RANDOM_GAMES:,} games each, with 95% intervals.")


class ConnectLook(Look):
    assumed = (
        "The usual tower has 7 columns and 6 rows, for 21 tokens each. You can change both.",
        "The first seat goes first.",
    )
    rules, keys = (), ""  # they depend on the tower
    opponent = "sharp"
    position_title = "What each column is worth"
    study_title = "How wrapping changes who wins"
    takes_back = True

    def words(self, game: str, rules: Any) -> dict[str, Any]:
        lines = (
            "Take turns to drop a token into any column with room.",
            "Four of yours in a line win: up, across or diagonal.",
            "The tower is round, so a line may run off one side and on at the other."
            if rules.wrap
            else "This tower is flat, so a line stops at either side.",
            "A full tower is a draw.",
        )
        keys = (
            f"Tap a column{', and drag to spin' * rules.wrap}. Or use the arrow keys and Enter, "
            f"or a column’s number{' and Enter' * (rules.columns > 9)}"
            f"{'; U unrolls the tower' * rules.wrap}."
        )
        return super().words(game, rules) | {"rules": lines, "keys": keys}

    def scene(self, now: Moment) -> dict[str, Any]:
        rules, tokens = now.rules, [now.state.tokens(seat) for seat in range(2)]
        won = [line for line in rules.lines for own in tokens if own & line == line]
        spaces = [
            [1 << rules.space(column, row) for row in range(rules.rows)]
            for column in range(rules.columns)
        ]
        return {
            "wrap": rules.wrap,
            "columns": [
                [
                    {"seat": int(bool(tokens[1] & space)), "lined": any(space & w for w in won)}
                    for space in column
                    if now.state.taken & space
                ]
                for column in spaces
            ],
            "rows": rules.rows,
        }

    def tell(self, now: Moment, step: Step) -> str:
        return f"{now.names[step.seat]} dropped a token in column {step.move + 1}."

    def position(self, now: Moment) -> str:
        rules, state, seat = now.rules, now.state, now.state.turn
        if not rules.movers(state):
            return note("The game is over.")
        rows = []
        for column, (proved, horizon) in values(rules, state, NODES).items():
            wins = random_play(rules, state, column, PLAYOUTS, now.seed)
            unproved = f'<span class="note">open for {horizon}</span>'
            worth = unproved if proved is None else verdict(proved)
            rows.append([str(column + 1), worth, interval(wins) + bar(wins.value, seat)])
        return (
            f"<p>{team_html(seat, now.names[seat])} to move.</p>"
            + table_html(("Column", "perfect play", "wins at random, 95% interval"), rows)
            + note(
                "A win, draw or loss is proved by search. “Open for 9” means that nobody can force "
                f"a win within 9 moves. Each column is played out {PLAYOUTS:,} times at random."
            )
        )

    def study(self, now: Moment) -> Figure:
        return Figure(_perfect_play() + _random_play(now.rules))


LOOK = ConnectLook()
