"""Playing `/table` with our cards, with a browser or without, for tests and the benchmark."""

import re
from dataclasses import replace
from unittest.mock import patch

from matches import Player
from playwright.sync_api import expect

from cranium.dashboard.cards import ACTIVITIES
from cranium.dashboard.cards.attempts import options
from cranium.dashboard.match import room
from cranium.dashboard.table.dealt import way_of
from cranium.dashboard.table.family import Family
from cranium.engine import Game

NO_BOARD = {"spaces": "2", "planets": "", "lights": "1", "wild": "0"}
RALLY = NO_BOARD | {"spaces": "9", "planets": "0", "wild": "100"}


def begin(screen, *teams, **more):
    """The first team goes first."""
    named = [team if isinstance(team, dict) else {"name": team} for team in teams]
    seats = [{"name": "", "first": not seat} | team for seat, team in enumerate(named)]
    return screen.send(
        "new", form=screen.leave()["form"] | {"teams": seats, "level": "normal"} | more
    )


def phone_of(screen, team, player=None):
    phone = screen.house.enter(Family, screen.key, "phone", player)
    phone.send("join", team=team)
    return phone


def in_play(screen):
    """The cards, as only the server knows them."""
    return [go.card for go in screen.guest.room.state.dealt.goes]


def first_card(screen, activity, kind, *teams, spun=True, board=NO_BOARD):
    """Begins a game whose first spin brings this card."""
    begin(screen, *teams, **board)
    scenario = screen.guest.room.game.scenario
    for seed in range(10_000):
        game = Game(scenario, seed)
        spin, card = game.step(), game.step()
        if (spin.character, card.club) != (ACTIVITIES[activity].character, kind == "Club card"):
            continue
        with patch.object(room, "new_seed", lambda seed=seed: seed):
            begin(screen, *teams, **board)
            screen.send("spin")
            if in_play(screen)[0].activity.key == activity:
                if not spun:
                    begin(screen, *teams, **board)
                return
    raise AssertionError(f"no game begins with {activity}")


def rally_with(screen, activity, *teams, **more):
    """The number of this Creative Cat card, in a Rally that the first team has been dealt."""
    while True:
        begin(screen, *teams, **RALLY, **more)
        screen.send("spin")
        screen.send("choose", option=0)
        if activity in (dealt := [card.activity.key for card in in_play(screen)]):
            return dealt.index(activity)


class Device(Player):
    """The shared screen, or a phone."""

    def join(self, team):
        self.button(team).click()
        self.arena.wait_for()

    def at(self, stage):
        """Waits for this stage, and skips any turns that are being shown on the way."""
        self.page.wait_for_function(
            """([arena, stage]) => arena.dataset.stage === stage
              || arena.querySelector(".skip")?.click()""",
            arg=[self.arena.element_handle(), stage],
        )
        return self

    def play_cards(self, room, right, meanwhile=lambda card: None):
        """Performs and judges the cards of this room, from `ready` until the turn has ended."""
        if room.state.dealt.performed:
            self.button(re.compile("^(I.ll perform|Show me the card|Use this screen.*)$")).click()
        self.press(re.compile("^Go( anyway|!)$"))
        for go in room.state.dealt.goes:
            expect(self.page.locator(".playing-card h2")).to_have_text(go.card.activity.label)
            meanwhile(go.card)
            if (kind := way_of(go.card).kind) == "choose":
                self.choose(go.card, right)
                continue
            if kind == "say":
                self.button("Show the answer").click()
            if len(room.playing) > 1:
                self.page.locator(".verdicts .choice").first.click()
            else:
                self.page.locator(".verdicts").locator(".good" if right else ".bad").click()
        self.press("Continue")

    def choose(self, card, right):
        wrong = sorted(set(options(card)) - set(card.answers))[: len(card.answers)]
        self.answer(card if right else replace(card, answers=tuple(wrong)))

    def draw(self, *path):
        """Drags across its own pad. Each point is a share of the width and of the height."""
        canvas, mouse = self.page.locator(".mine canvas").first, self.page.mouse
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in path]
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point, steps=3)
        mouse.up()

    def covers(self, x, y, pad=0, wait=False):
        """Whether there is ink or clay at this point of a pad."""
        covered = """([canvas, x, y]) => canvas.getContext("2d")
          .getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] > 0"""
        where = [self.page.locator(".pad canvas").nth(pad).element_handle(), x, y]
        if wait:
            self.page.wait_for_function(covered, arg=where)
        return self.page.evaluate(covered, where)
