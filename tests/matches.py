"""Playing `/play` and `/table`, with a browser or without, for tests and the benchmark."""

import base64
import io
import re
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import openpyxl
from guests import House, Remote
from serving import Server, overflows

from cranium.dashboard.cards import READY, our_box
from cranium.dashboard.play.view import ROOMS as PLAY
from cranium.dashboard.storage import Database, new_key
from cranium.dashboard.table.view import ROOMS as TABLE

GUESSED = "Cloodle", "Sensosketch", "Zooma", "Cameo", "Starstruck", "Zelpuz"  # with any tries

# For `Server(prelude=...)`: seeds count up, and clocks run by what is added to a file.
FROZEN = """
import itertools, pathlib
from cranium.dashboard.match import room
from cranium.dashboard.rooms import Clock
room.new_seed = itertools.count().__next__
path, run = pathlib.Path({path!r}), Clock.run
times = [float(path.read_text())]
def run_by_file(clock, _):
    times.append(float(path.read_text()))
    run(clock, times[-1] - times.pop(0))
Clock.run = run_by_file
"""


class FileClock:
    def __init__(self, folder):
        self.path, self.time = folder / "now", 0
        self.prelude = FROZEN.format(path=str(self.path))
        self.advance(0)

    def advance(self, seconds):
        self.time += seconds
        (draft := self.path.with_suffix(".next")).write_text(str(self.time))
        draft.replace(self.path)


@contextmanager
def frozen_server(folder):
    """One whose games' luck is fixed, and whose `clock` runs only when it is advanced."""
    clock = FileClock(folder)
    with Server(folder, prelude=clock.prelude) as server:
        server.clock, server.database = clock, Database(folder)
        yield server
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


def right_answers(card):
    """What a player who knows the card sends, one message after another."""
    if card.activity.form == "spell":
        return [READY, *card.answer.lower()[::-2]]
    return ["\n".join(card.answers) if card.activity.form == "choose" else card.answers[0]]


def peek(database, key):
    """The cards of a solo game, as only the server knows them. An example comes last."""
    with database.reading() as documents:
        game = documents.get("play", key)
    hands = filter(None, [game["hand"], game["practice"]])
    return [our_box().get(name) for hand in hands for name in hand["cards"]]


@contextmanager
def measured(database):
    """A list that holds the bytes read from the database and written to it in this block."""
    total, connection = [0], database._connection

    def add(text):
        total[0] += len(str(text))
        return text

    connection.set_trace_callback(add)
    connection.row_factory = lambda _, row: add(row)
    yield total
    connection.set_trace_callback(None)
    connection.row_factory = None


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def upload(content):
    return base64.b64encode(content.encode() if isinstance(content, str) else content).decode()


class Visitor:
    """Somebody at `/play` or `/table`, who goes from room to room as the page does."""

    def __init__(self, page, house, player=None):
        self.house = house if isinstance(house, House) else House(house)
        self.page, self.player, self.guest = page, player or new_key(), None
        self.leave()

    def open(self, key):
        lobby, game = {"play": PLAY, "table": TABLE}[self.page]
        before, self.guest = (
            self.guest,
            self.house.enter(game if key else lobby, key, "", self.player),
        )
        if before:
            before.leave()
        self.key = key
        return self.screen

    def leave(self):
        return self.open("")

    def send(self, action, **more):
        self.reply = self.guest.send(action, **more) or {}
        return self.open(self.reply["go"]) if "go" in self.reply else self.screen

    def wait(self, seconds):
        self.house.wait(seconds)
        return self.screen

    def export(self, form):
        self.send("export", form=form)
        return self.reply["download"]["text"]

    @property
    def screen(self):
        return self.guest.parts | {"key": self.key}

    @property
    def stage(self):
        return self.guest["stage"]

    @property
    def advice(self):
        """The screen once the odds and the coach have caught up."""
        self.house.settle(self.guest.host)
        return self.screen

    @property
    def cards(self):
        """As only the server knows them. An example comes last."""
        room = self.guest.room
        hands = filter(None, [room.state.hand, room.state.practice])
        return [card for hand in hands for card, _ in hand.goes(room.box)]

    def answer(self, index):
        card = self.cards[-1 if self.stage == "example" else index]
        for text in right_answers(card):
            self.send("answer", card=index, text=text)

    def play_solo(self, until=lambda scene: False, knows=lambda card: True, prefers=lambda _: 0):
        while self.stage != "over" and not until(self.screen):
            if self.stage == "choose":
                options = [choice["option"] for choice in self.screen["turn"]["choices"]]
                self.send("choose", option=max(options, key=prefers))
            elif self.stage == "card":
                for index, card in enumerate(self.cards):
                    self.answer(index) if knows(card) else self.send("pass", card=index)
            else:
                self.send({"spin": "spin", "ready": "start", "reveal": "continue"}[self.stage])
        return self.screen


class Tab(Visitor):
    """Another tab on a game at a real server. With no browser, it plays on in no time."""

    def __init__(self, server, page, key):
        self.key, self.server = key, server
        self.guest = Remote(server, f"/{page}", page, key)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.guest.close()

    @property
    def cards(self):
        return peek(self.server.database, self.key)


class Player:
    """Somebody at a page in a browser."""

    def __init__(self, page):
        self.page, self.arena = page, page.locator(".arena")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def switch(self, name):
        self.page.get_by_role("switch", name=name).click()

    @property
    def key(self):
        return parse_qs(urlsplit(self.page.url).query)["game"][0]

    @property
    def stage(self):
        """What the game is asking, once any turns of the bots have been skipped."""
        return self.arena.evaluate(
            """async arena => {
              if (arena.dataset.stage === "watch") arena.querySelector(".actions button").click()
              while (arena.dataset.stage === "watch") await new Promise(requestAnimationFrame)
              return arena.dataset.stage
            }"""
        )

    def follow(self, tab):
        """Waits until it shows the step that this other tab has reached."""
        self.page.locator(f'.arena[data-step="{tab.screen["step"]}"]').wait_for()
        return self.stage

    def press(self, target, how="click"):
        """Press a button, and wait for the next question."""
        step = self.arena.get_attribute("data-step")
        getattr(target if hasattr(target, how) else self.button(target), how)()
        self.page.locator(f'.arena:not([data-step="{step}"])').wait_for()

    def proceed(self):
        """Spin, take the first choice, start the clock, or move on from an answer."""
        start = re.compile("^(Start|Skip the examples?)$")
        choice = self.page.locator(".choice").first
        buttons = {"spin": "Spin", "choose": choice, "ready": start, "reveal": "Continue"}
        self.press(buttons[self.stage])

    def answer(self, card):
        if card.activity.form == "choose":
            for answer in card.answers:
                self.page.locator(".card-option").get_by_text(answer, exact=True).click()
            if len(card.answers) > 1:
                self.button("These two").click()
        elif card.activity.form == "spell":
            self.button("Hide it and start").click()
            self.page.keyboard.type("".join(right_answers(card)[1:]))
        else:
            self.page.get_by_label("Your answer").fill(card.answers[0])
            self.page.keyboard.press("Enter")

    def answer_all(self, cards):
        """In a Rally, the last first."""
        for index, card in reversed(list(enumerate(cards))):
            tab = self.page.locator(".rally button").nth(index)
            if len(cards) > 1:
                tab.click()
            self.answer(card)
            right = self.page.locator(".rally button.right, .rally[hidden] + * .card-reveal.right")
            right.nth(len(cards) - 1 - index).wait_for(state="attached")

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value.path().read_bytes()

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def fits(self, *selectors):
        """Whether these are all on the screen at once, and nothing scrolls sideways."""
        size = self.page.viewport_size
        boxes = [self.page.locator(selector).first.bounding_box() for selector in selectors]
        inside = all(box["y"] >= -1 and box["y"] + box["height"] <= size["height"] for box in boxes)
        return inside and not overflows(self.page)
