"""What the page does with its visitor's messages."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from threading import Event
from typing import Any

from cranium.agents.review import Odds
from cranium.agents.skill import to_csv
from cranium.dashboard.match import advice, saves
from cranium.dashboard.match.desk import Advice, Desk, Download, Screen
from cranium.dashboard.match.opponents import OPPONENTS, introduce
from cranium.dashboard.match.options import Options
from cranium.dashboard.match.seating import Seating
from cranium.dashboard.storage import Database, Documents
from cranium.dashboard.table import setup
from cranium.dashboard.table.table import Table
from cranium.dashboard.turns import positions
from cranium.engine import Game

_ASSUMED = "People are assumed to have typical rates, and every team to choose greedily."
_OPTIONS = Options(odds=False)


class TableDesk(Desk[Table]):
    KIND = Table.KIND

    def __init__(self, database: Database, player: str | None = None) -> None:
        super().__init__(database, player)
        self._odds = lru_cache(maxsize=1)(Odds)

    def lobby(self, documents: Documents) -> Screen:
        people = setup.typical("People")
        bots = [introduce(key, people) for key, bot in OPPONENTS.items() if bot.main]
        return {"bots": bots, "box": setup.defaults(), "options": asdict(_OPTIONS)}

    def begin(self, documents: Documents, given: Any) -> Table:
        scenario, bots = setup.seated(given)
        options = _OPTIONS.changed(given.get("options", {}))
        return Table.of(scenario, bots, options=options, now=self.now())

    def again(self, documents: Documents, key: str, last: Table) -> Table:
        scenario, earlier = replace(last.game.scenario, first=None), [*last.earlier, key]
        return Table.of(scenario, last.bots, options=last.options, now=last.now, earlier=earlier)

    def adopt(self, documents: Documents, saved: saves.Saved) -> Table:
        game, bots, options, notes, _ = saved
        return Table.of(game, bots, options=options, notes=notes, now=self.now())

    def resume(
        self, documents: Documents, stored: Mapping[str, Any], known: Seating | None
    ) -> Table:
        return Table.from_dict(stored, self.now(), known)

    def show(self, match: Table) -> tuple[Screen, Advice]:
        scenario, witness = match.game.scenario, match.seating.witness()
        path = positions(match.game, match.game.turns) if match.options.odds else []

        def advise(cancel: Event) -> Screen:
            odds = advice.graph(self._odds(scenario), path, _ASSUMED, cancel) if path else None
            return {"odds": odds, "beliefs": advice.beliefs(witness)}

        return {
            "reader": match.reader,
            "shouter": match.rival.seat if match.stage == "time" else None,
            "undo": match.undo_to is not None,
            "games": len(match.earlier) + 1,
        }, advise

    def export(self, documents: Documents, match: Table, form: Any) -> Download:
        if form != "csv":
            return Download("cranium-table.json", saves.dumps(match, {}))
        kept = (documents.get(self.KIND, key) for key in match.earlier)
        earlier = [Game.from_json(stored["game"]) for stored in kept if stored]
        return Download("cranium-evening.csv", to_csv(*earlier, match.game))
