"""The web server."""

import asyncio
import errno
import logging
import secrets
import signal
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

from panel.io.server import get_server
from panel.viewable import Viewable, Viewer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.websocket import WebSocketClosedError

from cranium.dashboard import jobs, storage
from cranium.dashboard.components.layout import markup, problems_html
from cranium.dashboard.jobs.worker import collect_seldom
from cranium.dashboard.offline import download
from cranium.dashboard.pages import PAGES, Page
from cranium.dashboard.rooms.light import LightPage
from cranium.dashboard.rooms.socket import Socket
from cranium.dashboard.shell import gate, patches, scripts, visits
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.shell.frame import show
from cranium.dashboard.shell.loop import new_loop
from cranium.engine import CraniumError

MAX_MESSAGE = 32 * 2**20  # the longest saved game, as base 64
MAX_BODY = 2**17  # of a request, such as a lesson to export: uploads come by websocket

_BROKEN = "This page could not be opened. The cause is in the terminal where the server runs."
_LOG = logging.getLogger(__name__)


def serve(
    port: int = 5006,
    host: str = "127.0.0.1",
    open_browser: bool = True,
    data_dir: str | Path | None = None,
) -> None:
    """Serve the dashboard until Ctrl-C."""
    if not 1 <= port <= 65535:
        raise CraniumError(f"port: must be from 1 to 65535, not {port}")
    with storage.serving(data_dir):
        _run(Addresses(host, port), open_browser)


def _run(addresses: Addresses, open_browser: bool) -> None:
    loop = new_loop()
    loop.set_exception_handler(_log_unless_gone)
    asyncio.set_event_loop(loop)
    _listen(addresses)
    with suppress(ValueError):  # only the main thread gets signals
        for stop in signal.SIGINT, signal.SIGTERM:  # Ctrl-C, and how a service is stopped
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(loop.stop))
    collect_seldom()
    sys.setswitchinterval(0.001)  # a thread waits this long for the GIL after each call to SQLite
    jobs.start()
    Thread(target=_import_pages, daemon=True).start()
    print(f"Cranium Lab is at {addresses.own} (Ctrl-C stops it)", flush=True)
    if shared := " or ".join(addresses.shared):
        print(f"Share with other devices: {shared}", flush=True)
    else:
        print("Only this computer can reach it. For a class, add --host 0.0.0.0", flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=[addresses.own], daemon=True).start()
    try:
        IOLoop.current().start()
    finally:
        jobs.stop()


def _listen(addresses: Addresses) -> None:
    host, port = addresses.host, addresses.port
    panels: dict[str, Any] = {page.path: _visit(page) for page in PAGES if not page.light}
    patches.patch_server()
    logging.getLogger("bokeh.server.util").setLevel(logging.ERROR)  # it would warn of the "*"
    try:
        server = get_server(
            panels,
            port=port,
            address=host,
            websocket_origin=["*"],  # the gate checks origins
            use_xheaders=bool(addresses.public),  # only a proxy is believed about who is calling
            include_cookies=[],  # or they go into the token, which a proxy then finds too long
            include_headers=[],
            sign_sessions=True,
            secret_key=secrets.token_bytes(32),
            session_token_expiration=24 * 3600,  # a reconnection shows the same token
            unused_session_lifetime_milliseconds=visits.AWAY_SECONDS * 1000,
            check_unused_sessions_milliseconds=visits.SWEEP_SECONDS * 1000,
            websocket_max_message_size=MAX_MESSAGE,
            http_server_kwargs={"max_body_size": MAX_BODY},
            compress_response=True,
        )
    except (OSError, UnicodeError) as problem:
        if getattr(problem, "errno", None) == errno.EADDRINUSE:
            raise CraniumError(f"port {port} is taken; choose another with --port") from None
        raise CraniumError(f"cannot listen on {host} port {port}: {problem}") from None
    app, open_pages = patches.web_app(server), visits.Visits(server, panels)
    gate.guard(app, addresses, open_pages)
    for context in app.applications.values():
        context.application.add(open_pages.turnstile)
    rooms = [(f"{p.path}/room", Socket, {"rooms": p.rooms, "addresses": addresses}) for p in PAGES]
    light = [(page.path, LightPage, {"page": page}) for page in PAGES if page.light]
    app.add_handlers(".*", [*rooms, *light, *scripts.ROUTES, download.ROUTE])
    PeriodicCallback(open_pages.sweep, visits.SWEEP_SECONDS * 1000).start()
    server.start()


def _visit(page: Page) -> Callable[[], Any]:
    return lambda: show(_built(page), page.path)


def _built(page: Page) -> Viewable:
    try:
        view = page.build()
        return view.__panel__() if isinstance(view, Viewer) else view  # which can fail too
    except Exception:
        _LOG.exception("The page %s failed to build", page.path)
        return markup(problems_html([_BROKEN]))


def _import_pages() -> None:
    """So that no first visit waits for its page's code."""
    for page in PAGES:
        with suppress(Exception):  # a visit meets the same fault, and logs it
            import_module(f"cranium.dashboard.{page.folder}.view")


def _log_unless_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A tab that closes while an update is on its way is no fault."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)
