"""Every place where we reach into Bokeh's or Panel's insides.

Each first checks that they are as it knows them. A patch of something that has moved would do
nothing in silence, so here it stops the program instead.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any

import bokeh
import panel as pn
from bokeh.protocol.exceptions import ProtocolError
from bokeh.server import session, tornado
from bokeh.server.server import Server
from bokeh.server.views.ws import WSHandler
from panel.custom import JSComponent
from tornado.web import Application
from tornado.websocket import WebSocketHandler

from cranium.engine import CraniumError

_PAGE_ROUTES = {"/?", "/ws"}  # not autoload.js, which gives a visit's token to any site


def _expect(found: object, what: str) -> None:
    if not found:
        raise CraniumError(
            f"{what} has changed in Bokeh {bokeh.__version__} or Panel {pn.__version__}; install "
            "earlier versions of them, or a later Cranium Lab"
        )


def _function(owner: Any, name: str, *parameters: str) -> Callable[..., Any]:
    """The library's own, which must still take these parameters."""
    found: Any = getattr(owner, name, None)
    same = callable(found) and tuple(signature(found).parameters) == parameters
    _expect(same, f"{owner.__name__}.{name}")
    return found  # type: ignore[no-any-return]


_bokeh_open = _function(WSHandler, "open", "self")
_panel_process_event = _function(JSComponent, "_process_event", "self", "event")


class PatientComponent(JSComponent):
    def _process_event(self, event: Any) -> None:
        """A message waits for the page to finish loading, or Panel would drop its answer."""
        pn.state.onload(partial(_panel_process_event, self, event))


def patch_server() -> None:
    """Call it before making one."""
    _function(WSHandler, "write_message", "self", "message", "binary", "locked")
    _expect("_token" in WSHandler.select_subprotocol.__code__.co_names, "WSHandler._token")
    WSHandler.open = _open  # type: ignore[method-assign]
    WSHandler.write_message = _write_at_once  # type: ignore[method-assign]

    if not bokeh.__version__.startswith("3.9."):
        _expect("_run_in_executor" in vars(session), "session._run_in_executor")
        vars(session)["_run_in_executor"] = _on_the_loop

    routes = vars(tornado).get("per_app_patterns", [])
    _expect(_PAGE_ROUTES.issubset(route[0] for route in routes), "per_app_patterns")
    routes[:] = [route for route in routes if route[0] in _PAGE_ROUTES]

    warnings.filterwarnings("ignore", "reference already known")  # after each reconnection


def web_app(server: Server) -> tornado.BokehTornado:
    """Bokeh has no public way to put a route before its own."""
    _expect(isinstance(getattr(server, "_tornado", None), Application), "Server._tornado")
    return server._tornado


def _open(socket: WSHandler) -> None:
    """A page that has outlived its visit, or its server, is turned away, and reloads itself."""
    if socket._token not in {visit.token for visit in socket.application_context.sessions}:
        socket.close()
        return
    socket.set_nodelay(True)  # a message has three pieces, and TCP would hold two back for 40 ms
    with suppress(ProtocolError):  # a token from yesterday: Bokeh has closed the socket
        _bokeh_open(socket)


async def _write_at_once(
    self: WSHandler, message: Any, binary: bool = False, locked: bool = True
) -> None:
    """Bokeh holds a lock while it waits between a message's pieces. Panel 1.9 then queues its own
    updates, and can leave the last in the queue until the visitor's next click. If nothing waits,
    nothing finds the lock held.
    """
    WebSocketHandler.write_message(self, message, binary)


async def _on_the_loop(callback: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """From 3.10 Bokeh runs callbacks in threads. Ours are short, start tasks, and take no locks,
    so they belong on the event loop, as they are in a notebook.
    """
    return callback(*args, **kwargs)
