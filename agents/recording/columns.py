"""Recorded rows as DataFrames, whose columns are views of them. docs/recording.md lists them."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from cranium.engine.arrays import Ints
from cranium.engine.bots.bot import OPTION_LISTS
from cranium.engine.rules import CHOICES, DECKS, NOBODY, OPTIONS, Character
from cranium.engine.selfplay.recorder import OPTION_SETS, Rows
from cranium.engine.selfplay.run import Run

if TYPE_CHECKING:
    from pandas import DataFrame

_GROUNDS = "ordinary", "planet", "central"
_RATES = [f"{deck}_{character.key}" for deck, character in product(DECKS, Character)]


def of_games(run: Run, rows: Rows) -> "DataFrame":
    import pandas as pd

    winner = pd.arrays.IntegerArray(rows["winner"], rows["winner"] == NOBODY)
    columns = {"game": rows["game"], "winner": winner}
    columns |= {name: rows[name] for name in ("turns", "starter")}
    for seat in range(0 if run.scenario.fixed else len(run.players)):
        for cell, name in enumerate(_RATES):
            columns[f"{name}_{seat}"] = rows["rates"][:, seat, cell // 4, cell % 4]
    return pd.DataFrame(columns, copy=False)


def of_choices(run: Run, rows: Rows) -> "DataFrame":
    import pandas as pd

    agents = list(dict.fromkeys(player.name for player in run.players))
    options = [" ".join(OPTIONS[option].key for option in OPTION_LISTS[s]) for s in OPTION_SETS]
    columns = {
        "game": rows["game"],
        "turn": rows["turn"],
        "seat": rows["seat"],
        "team": _named(rows["team"], run.scenario.names),
        "agent": _named(rows["agent"], agents),
        "kind": _named(rows["kind"], CHOICES),
        "options": _named(rows["options"], options),
        "choice": _named(rows["choice"], [option.key for option in OPTIONS]),
        "drawer": rows["drawer"],
        "ground": _named(rows["ground"], _GROUNDS),
        "lights": rows["lights"],
    }
    for seat in range(len(run.players)):
        columns[f"place_{seat}"] = rows["places"][:, seat]
    for cell, (rate, count) in enumerate(product(_RATES, ("right", "tried"))):
        columns[f"{rate}_{count}"] = rows["seen"][:, cell]
    if "values" in (rows.dtype.names or ()):
        columns |= {f"value_{option.key}": rows["values"][:, option] for option in OPTIONS}
        columns["regret"] = rows["regret"]
    return pd.DataFrame(columns, copy=False)


def _named(codes: Ints, names: Sequence[str]) -> Any:
    import pandas as pd

    return pd.Categorical.from_codes(codes, pd.Index(names), validate=False)
