"""The gate that every request passes, whatever its route. It keeps other sites' pages out."""

from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import Application, OutputTransform, RequestHandler

from cranium.dashboard.shell.addresses import PUBLIC_URL, Addresses
from cranium.dashboard.shell.frame import notice_page
from cranium.dashboard.shell.players import cookie_header, player_of
from cranium.dashboard.shell.visits import Visits
from cranium.engine import CraniumError
from cranium.engine.errors import shown


def guard(app: Application, addresses: Addresses, visits: Visits) -> None:
    """Call it before adding any route: those that are added first are tried first."""
    app.add_handlers(".*", [(_Gate(addresses, visits), _Refusal)])
    app.add_transform(_Headers)


class _Gate(Matcher):
    """As a route, it matches the requests that must be refused."""

    def __init__(self, addresses: Addresses, visits: Visits) -> None:
        self._addresses, self._visits = addresses, visits

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        # A site can point its own name at this computer, and its pages then count as ours.
        if not self._addresses.answers_to(request.host_name):
            return _refused(
                403,
                f"this server does not answer to the name {shown(request.host_name)}; use the "
                f"address that it printed, or start it with that name as --host (or, behind a "
                f"proxy, in {PUBLIC_URL})",
            )
        # A browser names the page behind every websocket and POST, and a page cannot forge that.
        ours = request.host.lower(), urlsplit(self._addresses.public).netloc or None
        for origin in request.headers.get_list("Origin"):
            if origin.lower().partition("://")[2] not in ours:
                return _refused(403, "another site's page may not use this server")
        try:
            self._visits.admit(request)
        except CraniumError as problem:
            return _refused(429, str(problem))
        return None


def _refused(status: int, why: str) -> dict[str, Any]:
    return {"target_kwargs": {"status": status, "why": why}}


class _Refusal(RequestHandler):
    def initialize(self, status: int, why: str) -> None:
        self.set_status(status)
        self._why = why

    def prepare(self) -> None:
        self.finish(notice_page(f"{self._why[0].upper()}{self._why[1:]}."))


class _Headers(OutputTransform):
    """No other site may read, run or frame a response. A page sets or renews the cookie."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._request = request
        player_of(request)  # so that a first page is built with the key that it will set

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.pop("Access-Control-Allow-Origin", None)
        headers["Cross-Origin-Resource-Policy"] = "same-origin"
        headers["X-Frame-Options"] = "SAMEORIGIN"
        asked = self._request.headers.get("Accept", "")  # a 304 does not say what it stands for
        if status_code in (200, 304) and headers.get("Content-Type", asked).startswith("text/html"):
            headers.add("Set-Cookie", cookie_header(self._request))
        return status_code, headers, chunk
