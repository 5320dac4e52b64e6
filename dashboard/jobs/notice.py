"""Tells a page when one of its jobs is waiting for a kernel to be compiled."""

from collections.abc import Callable, Hashable

import panel as pn

from cranium.dashboard.jobs import runner

_visits: dict[object, tuple[Callable[[bool], object], set[Hashable]]] = {}  # by document


def listen(hear: Callable[[bool], object]) -> None:
    """For as long as the current visit lasts, call `hear` with whether any of its jobs waits."""
    _visits[document := pn.state.curdoc] = hear, set()

    def forget(_: object) -> None:
        del _visits[document]

    pn.state.on_session_destroyed(forget)


def _note(job: Hashable, compiling: bool) -> None:
    if visit := _visits.get(pn.state.curdoc):
        hear, waiting = visit
        (waiting.add if compiling else waiting.discard)(job)
        hear(bool(waiting))


runner.on_compiling.append(_note)
