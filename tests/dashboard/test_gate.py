"""What the server's gate lets in and keeps out, its cookie, and the patches behind it."""

import re
import secrets
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from serving import Server

from cranium.dashboard.shell import addresses, patches
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.storage import is_key, new_key
from cranium.engine import CraniumError

# It listens on loopback, but takes names as with `--host 0.0.0.0`. Careless routes come late.
RIGGED = """
import asyncio, os
from tornado.web import RequestHandler
from tornado.websocket import WebSocketHandler
from cranium.dashboard.shell import addresses, gate, players

os.environ["CRANIUM_PUBLIC_URL"] = "https://lab.example.org"
answers_to, guard = addresses.Addresses.answers_to, gate.guard
addresses.Addresses.answers_to = lambda _, name: answers_to(addresses.Addresses("0.0.0.0", 1), name)
addresses._full_name = lambda: "laptop.school.example"

class Whose(WebSocketHandler):
    def check_origin(self, origin):
        return True
    def open(self):
        self.write_message(players.player_of(self.request))

class Secret(RequestHandler):
    def get(self):
        self.set_header("Access-Control-Allow-Origin", "*")
        self.set_header("Content-Type", "text/javascript")
        self.write("self.secret = 1")

class Together(RequestHandler):
    both = asyncio.Barrier(2)
    async def get(self):
        await self.both.wait()
        self.write(f"<link rel=icon href=data:,><p>{players.player_of(self.request)}")

def guarded(app, *rest):
    guard(app, *rest)
    app.add_handlers(".*", [("/whose", Whose), ("/secret.js", Secret), ("/together", Together)])

gate.guard = guarded
"""
SOCKETS = "/ws", "/learn/ws", "/play/room", "/class/room", "/whose"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
WHOSE = """url => new Promise(resolve => {
  const socket = new WebSocket(url.replace("http", "ws"))
  socket.onmessage = event => resolve(event.data)
  socket.onerror = () => resolve("refused")
})"""


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("gate"), prelude=RIGGED) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def ask(rigged):
    def ask(path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", rigged.port, timeout=90)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        connection.close()
        return response

    return ask


def cookie(response):
    return re.match(r"cranium-player=(\w+);", response.headers["Set-Cookie"])[1]


def test_cookies_of_other_programs_do_not_lengthen_the_token(ask):
    def token(**headers):  # a browser sends it back in one header, and nginx allows that 8 kB
        return re.search(r'"token": ?"(.*?)"', ask("/", **headers).text)[1]

    others = "; ".join(f"other{n}={secrets.token_urlsafe(750)}" for n in range(7))
    assert len(token(Cookie=others, Referer=others)) < len(token()) + 20


@pytest.mark.parametrize("path", SOCKETS)
def test_a_websocket_opens_only_from_our_own_page_under_our_own_name(ask, path):
    def status(host, origin):
        return ask(path, Host=host, Origin=origin, **UPGRADE).status

    for host in "localhost:5006", "192.168.1.5:5006", "[::1]:80", "laptop.local:5006":
        assert status(host, f"http://{host}") == 101
    assert status("lab.example.org", "https://lab.example.org") == 101
    for origin in "http://other.example", "http://localhost:5007", "null", "", "http://localhost":
        assert status("localhost:5006", origin) == 403
    assert status("rebound.example:5006", "http://rebound.example:5006") == 403


@pytest.mark.parametrize("path", ["/", "/class", "/static/js/bokeh.min.js", "/secret.js", "/none"])
def test_every_request_is_checked(ask, path):
    for method in "GET", "HEAD", "POST", "OPTIONS":
        assert ask(path, method, Origin="http://other.example").status == 403
        assert ask(path, method, Host="rebound.example").status == 403
    refusal = ask(path, Host="rebound.example")
    assert "does not answer to the name &#x27;rebound.example&#x27;" in refusal.text
    assert "Set-Cookie" not in refusal.headers


@pytest.mark.parametrize("path", ["/autoload.js", "/lab/autoload.js", "/lab/autoload-js"])
def test_no_script_hands_out_a_token(ask, path):
    assert ask(f"{path}?bokeh-autoload-element=1").status == 404


def test_the_names_that_a_server_answers_to(monkeypatch):
    monkeypatch.setattr(addresses.socket, "gethostname", lambda: "Laptop")
    monkeypatch.setattr(addresses, "_full_name", lambda: "laptop.school.example")
    always = ["localhost", "LOCALHOST.", "lab.localhost", "10.0.0.7", "[::1]", "laptop"]
    shared = ["Adas-Mac.local", "laptop.lan", "room-12", "laptop.school.example"]
    never = ["other.example", "laptop.other.example", "localhost.other.example", "10.0.0.7.example"]
    for host, names in ("127.0.0.1", always), ("0.0.0.0", always + shared):
        assert list(filter(Addresses(host, 1, "").answers_to, always + shared + never)) == names
    assert Addresses("Maths.school.example", 1, "").answers_to("maths.school.example")


def test_a_page_of_another_origin_gets_nothing(rigged, visit, tmp_path):
    other = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    Thread(target=other.serve_forever, daemon=True).start()
    page = visit(f"http://localhost:{other.server_port}/")
    other.shutdown()
    other.server_close()
    for path in SOCKETS:
        assert page.evaluate(WHOSE, rigged.url + path) == "refused"
    read = "url => fetch(url).then(() => 'read', () => 'refused')"
    run = """src => new Promise(done => document.body.append(
      Object.assign(document.createElement("script"), {src, onload: () => done("run"),
                                                       onerror: () => done("refused")})))"""
    for path in "/secret.js", "/learn/autoload.js?bokeh-autoload-element=1":
        assert page.evaluate(read, rigged.url + path) == "refused"
        assert page.evaluate(run, rigged.url + path) == "refused"
    page.set_content(f'<iframe src="{rigged.url}/class"></iframe>')
    assert not page.frames[1].url.startswith(rigged.url)

    page.goto(f"{rigged.url}/class")
    page.faults.clear()  # the refusals
    assert is_key(page.evaluate(WHOSE, f"{rigged.url}/whose"))
    assert page.evaluate(run, f"{rigged.url}/secret.js") == "run"


@pytest.mark.parametrize("path", ["/learn", "/class"])
def test_every_page_sets_the_cookie_or_renews_it(ask, path):
    first, key = ask(path), new_key()
    assert is_key(cookie(first))
    assert first.headers["Set-Cookie"].endswith("; Path=/; Max-Age=34560000; SameSite=Lax")
    assert is_key(cookie(ask(path, Cookie="cranium-player=nonsense")))
    cached = {"If-None-Match": first.headers["Etag"], "Accept": "text/html,*/*"}
    assert cookie(ask(path, Cookie=f"cranium-player={key}", **cached)) == key
    assert ask(path, **{"X-Forwarded-Proto": "https"}).headers["Set-Cookie"].endswith("; Secure")
    assert "Set-Cookie" not in ask("/static/js/bokeh.min.js", "HEAD").headers


def test_two_tabs_of_a_first_visit_are_one_player(rigged, visit):
    first = visit("about:blank")
    tabs = first, first.context.new_page()
    for number, tab in enumerate(tabs):
        tab.evaluate("url => { location = url }", f"{rigged.url}/together?{number}")
    offered = {tab.locator("p").inner_text() for tab in tabs}
    [player] = {tab.evaluate(WHOSE, f"{rigged.url}/whose") for tab in tabs}
    assert len(offered) == 2
    assert player in offered


@pytest.mark.parametrize(
    ("owner", "name", "moved"),
    [
        (patches.WSHandler, "write_message", lambda self, message: None),
        (patches.WSHandler, "select_subprotocol", lambda self, offered: None),
        (patches.tornado, "per_app_patterns", [("/page", None), ("/ws", None)]),
        (patches, "session", SimpleNamespace()),
    ],
    ids=["a method", "an attribute", "a route", "a function"],
)
def test_a_library_that_has_moved_stops_the_server(monkeypatch, owner, name, moved):
    for patched in "open", "write_message":  # so that they are put back afterwards
        monkeypatch.setattr(patches.WSHandler, patched, getattr(patches.WSHandler, patched))
    if name == "session":
        monkeypatch.setattr(patches.bokeh, "__version__", "3.10.0")
    monkeypatch.setattr(owner, name, moved)
    with pytest.raises(CraniumError, match="has changed in Bokeh"):
        patches.patch_server()
