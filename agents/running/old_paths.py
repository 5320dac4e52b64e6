"""Reading a bot that version 0.1.0 pickled into a run's manifest. Modules have moved since."""

import pickle
from importlib import import_module
from typing import Any

# A bot holds or reads whatever its notebook had: `Bot`, `View`, `Bayes`, a `Solution`.
MOVED = {
    "cranium.agents.bandits": "cranium.agents.bots.bandits",
    "cranium.agents.basic": "cranium.agents.bots.basic",
    "cranium.agents.bayes": "cranium.agents.bots.bayes",
    "cranium.agents.belief": "cranium.agents.bots.belief",
    "cranium.agents.lab.workbench": "cranium.agents.lab.experiment",
    "cranium.agents.sources": "cranium.agents.running.sources",
    "cranium.agents.tactician": "cranium.agents.bots.tactician",
    "cranium.engine.bot": "cranium.engine.bots.bot",
    "cranium.engine.plan": "cranium.engine.bots.plan",
    "cranium.engine.referee": "cranium.engine.bots.referee",
    "cranium.engine.run": "cranium.engine.selfplay.run",
    "cranium.engine.simulation": "cranium.engine.selfplay.simulation",
    "cranium.engine.solution": "cranium.engine.solver.solution",
    "cranium.engine.solver": "cranium.engine.solver.solving",
    "cranium.engine.tally": "cranium.engine.selfplay.tally",
}


class Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("cloudpickle.cloudpickle", "subimport"):  # a whole module
            return lambda old: import_module(MOVED.get(old) or old)
        return super().find_class(MOVED.get(module, module), name)
