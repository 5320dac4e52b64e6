"""The cookie by which a browser finds its profile and games.

Every page sets it in a header, for Safari deletes within a week what a script has set. Two tabs
that open at once on a first visit are each offered a key, and their browser keeps the later one.
So ask a websocket's request, which is sent afterwards, and not the page's.
"""

from tornado.httputil import HTTPServerRequest

from cranium.dashboard.storage import is_key, new_key

COOKIE = "cranium-player"
SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def player_of(request: HTTPServerRequest) -> str:
    """The key in its cookie. A request that came without one is given a new one."""
    if not (COOKIE in request.cookies and is_key(request.cookies[COOKIE].value)):
        request.cookies[COOKIE] = new_key()  # type: ignore[assignment]  # it makes the Morsel
    return request.cookies[COOKIE].value


def cookie_header(request: HTTPServerRequest) -> str:
    """Not `HttpOnly`: a recovery link's script replaces it."""
    secure = "; Secure" if request.protocol == "https" else ""
    return f"{COOKIE}={player_of(request)}; Path=/; Max-Age={SECONDS}; SameSite=Lax{secure}"
