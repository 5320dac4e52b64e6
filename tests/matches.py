"""Playing `/play` and `/table`, at a desk or in a browser, for tests and the benchmark."""

import base64
import json
import re
from threading import Event
from urllib.parse import parse_qs, urlsplit

from serving import overflows

from cranium.dashboard.cards import READY, Box
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.storage import Database

# For `Server(prelude=...)`: seeds count up, and the time is whatever is written in a file.
FROZEN = """
import itertools, pathlib
from cranium.dashboard.match import match
from cranium.dashboard.match.desk import Desk
match.new_seed = itertools.count().__next__
Desk.now = staticmethod(lambda: float(pathlib.Path({path!r}).read_text()))
"""


class FileClock:
    def __init__(self, folder):
        self.path, self.time = folder / "now", 1.8e9
        self.prelude = FROZEN.format(path=str(self.path))
        self.advance(0)

    def advance(self, seconds):
        self.time += seconds
        (draft := self.path.with_suffix(".next")).write_text(str(self.time))
        draft.replace(self.path)


def right_answers(card):
    """What a player who knows the card sends, one message after another."""
    if card.activity.form == "spell":
        return [READY, *card.answer.lower()[::-2]]
    return ["\n".join(card.answers) if card.activity.form == "choose" else card.answers[0]]


def peek(database, key, box=None):
    """The cards of a solo game, as only the server knows them. An example comes last."""
    with database.reading() as documents:
        hand = documents.get("play", key)["hand"]
    return [(box or Box()).get(name) for name, _ in hand["goes"]]


def upload(content):
    return base64.b64encode(content.encode() if isinstance(content, str) else content).decode()


class Visitor:
    """Somebody at a desk, with a clock that moves only when told to."""

    def __init__(self, kind, folder, player=None):
        self.desk, self.time = kind(Database(folder), player), 1.8e9
        self.desk.now = lambda: self.time

    def send(self, action, **more):
        self.reply = self.desk.handle({"do": action, **more})
        self.screen = json.loads(json.dumps(self.reply.screen))
        self.scene, self.lobby = self.screen.get("scene"), self.screen.get("lobby")
        return self.scene or self.lobby

    def act(self, action, **more):
        return self.send(action, step=self.scene["step"], **more)

    def wait(self, seconds):
        self.time += seconds
        return self.send("look")

    def export(self, form):
        self.send("export", form=form)
        return self.reply.download.text

    @property
    def stage(self):
        return self.scene["stage"]

    @property
    def advice(self):
        return json.loads(json.dumps(self.reply.advice(Event())))

    @property
    def cards(self):
        with self.desk.database.reading() as documents:
            stored = documents.get("play", self.scene["key"])
            box = self.desk._decks.box(documents, Profile.load(documents, stored["owner"]))
        return peek(self.desk.database, self.scene["key"], box)

    def answer(self, index):
        card = self.cards[-1 if self.stage == "example" else index]
        for text in right_answers(card):
            self.act("answer", card=index, text=text)

    def play_solo(self, until=lambda scene: False, knows=lambda card: True):
        while self.stage != "over" and not until(self.scene):
            if self.stage == "choose":
                self.act("choose", option=self.scene["turn"]["choices"][0]["option"])
            elif self.stage == "card":
                self.time += 1e-6  # quicker than any bot
                for index, card in enumerate(self.cards):
                    self.answer(index) if knows(card) else self.act("pass", card=index)
            else:
                self.act({"spin": "spin", "ready": "start", "reveal": "continue"}[self.stage])
        return self.scene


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
