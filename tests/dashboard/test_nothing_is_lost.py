"""Whatever a person has done on any page outlives each mishap, and counts once.

To add a page, add a class to a group of `PAGES`. Its `begin` has the network. Its `work` is done
once before each mishap, with a new `n`, and with no network if that is a cut. Its `check` follows.
"""

import re
from dataclasses import replace

import pytest
from families import Device, in_play, rally_with
from matches import GUESSED, Player, Tab, Visitor
from playwright.sync_api import expect
from proxy import Proxy
from serving import Server

from cranium.agents import play, solve
from cranium.dashboard.lessons import LESSONS
from cranium.engine import Board, Scenario, Team

# A long cut is one that the visit does not outlive. This ends it without the wait.
FORGETFUL = """
from pathlib import Path
from cranium.dashboard.shell.visits import Visits

def sweep(visits, flag=Path({flag!r})):
    held = visits._server.get_sessions() if flag.exists() else None
    for visit in held or ():
        visit.request_expiration()
    if held == []:
        flag.unlink()

Visits.sweep = sweep
"""


def upload(box, name, text):
    box.set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


class Play:
    """Each guess is judged once, half a guess stays in its box, and no time is given back."""

    path = "/play"

    def begin(self, page):
        player = Player(page)
        page.emulate_media(reduced_motion="reduce")  # or its card is painted all through the test
        page.get_by_label("Time for a card").select_option("180")
        player.button("Play").click()
        player.arena.wait_for()
        with Tab(self.server, "play", player.key) as tab:
            while not (tab.stage == "card" and self.takes_guesses(tab.screen)):
                for card in range(len(tab.screen["faces"]) * (tab.stage == "card")):
                    tab.send("pass", card=card)
                tab.play_solo(lambda scene: scene["stage"] == "card")
        player.follow(tab)

    def takes_guesses(self, scene):
        return scene["turn"]["kind"] == "Card" and scene["activities"][0] in GUESSED

    def work(self, page, n):
        self.left = int(page.locator(".seconds").inner_text())
        page.get_by_label("Your answer").fill(f"zzz {n}")
        page.keyboard.press("Enter")
        page.keyboard.type(f"half {n}")

    def check(self, page, n):
        guesses = [re.compile(f"^No: zzz {count}") for count in range(1, n + 1)]
        expect(page.locator(".card-said li")).to_have_text(guesses)
        expect(page.get_by_label("Your answer")).to_have_value(f"half {n}")
        assert int(page.locator(".seconds").inner_text()) <= self.left + 2


class Table:
    path = "/table"

    def begin(self, page):
        self.host = Player(page)
        page.get_by_label("Name of team 1").fill("Mum & Zoë")
        page.reload()
        page.get_by_text("Match your own board").click()
        page.get_by_label("Wild spins").fill("0")
        self.host.button("Start the game").click()
        self.spin()
        expect(page.locator(".board")).to_contain_text("Mum & Zoë")

    def spin(self):
        assert self.host.stage == "spin"
        self.host.press("Spin")
        assert self.host.stage == "ready"

    def work(self, page, n):
        self.host.button("✕ Missed").dblclick()

    def check(self, page, n):
        expect(page.locator(".speaker .tag")).to_have_text(f"Turn {n + 1}")
        expect(page.locator(".log li")).to_have_count(n)
        self.spin()


class FamilysPhone:
    """It keeps its team and the answer, and each line is on its pad once, as the server has it."""

    path = "/join"

    def begin(self, page):
        host, options = Visitor("table", self.server.data_dir), {"seconds": None}
        card = rally_with(host, "cloodle", "Owls", "Foxes", options=options)
        host.send("show", card=card)
        self.artist, self.answer = Device(page), in_play(host)[card].answer
        page.goto(f"{page.url}?code={host.screen['code']}")
        self.artist.join("Owls")
        press(page, "I’ll perform", "Go!")

    def work(self, page, n):
        self.artist.draw((0.1, n / 20), (0.3, n / 20))

    def check(self, page, n):
        expect(page.locator(".pad canvas")).to_have_attribute("data-lines", str(n))
        expect(page.locator(".secret strong")).to_have_text(self.answer)
        for line in range(1, n + 1):
            assert self.artist.covers(0.29, line / 20, wait=True)


class Puzzles:
    """A Daily’s last five steps meet the mishaps: the server is killed as the streak is earned."""

    path = "/puzzles"

    def begin(self, page):
        page.locator(".choice").first.dblclick()
        expect(page.locator(".verdict")).to_be_visible()
        self.rating = page.locator(".rating").inner_text()
        press(page, "Daily")
        page.get_by_label("30 seconds a card").click()
        press(page, "Play today’s")
        for step in range(1, 11):
            self.work(page, step)
            self.go_on(page, step)

    def work(self, page, n):
        page.locator("button:text-is('Pass')" if n % 5 else ".choice").first.dblclick()

    def go_on(self, page, played):
        expect(page.get_by_role("img", name=f"of {played} played")).to_be_visible()
        page.locator(":is(.bar, .verdict) .main").click()
        expect(page.locator(":is(.bar, .verdict) .main")).to_have_count(0)

    def check(self, page, n):
        self.go_on(page, 10 + n)
        if n == 5:
            expect(page.locator(".streak")).to_have_text("1-day streak")
            press(page, "More puzzles")
            expect(page.locator(".form")).to_contain_text("of 1 puzzle")
            expect(page.locator(".rated")).to_contain_text(f"Rating {self.rating}")


class LabEditor:
    path = "/lab?scenario=classroom&section=Best choices"

    def begin(self, page):
        page.get_by_text("Board and timer").click()
        page.get_by_label("Spaces, typed").fill("15")
        page.get_by_label("Team 2 agent").select_option("random")
        page.get_by_role("combobox", name="Team", exact=True).select_option("Foxes")

    def work(self, page, n):
        page.get_by_label("Team 2 name").fill(f"Foxes {n}")
        page.get_by_label("Wild spins, typed").fill(f"1{n}0")

    def check(self, page, n):
        wild = page.get_by_label("Wild spins, typed")
        expect(wild).to_have_value(f"1{n}0")
        expect(page.get_by_role("alert")).to_contain_text(f"0 to 100%, not '1{n}0'")
        wild.fill(f"1{n}")
        start = Scenario.load("classroom")
        teams = start.teams[0], Team(f"Foxes {n}", 0.7, 0.6, 0.6)
        timer = replace(start.timer, wild=(10 + n) / 100)
        solved = solve(
            replace(start, teams=teams, board=Board(15, start.board.planets), timer=timer),
            "greedy,random",
        )
        chances = [f"{chance:.2%}" for chance in solved.win_probability]
        expect(page.locator(".answer strong")).to_have_text(chances)
        expect(page.locator("p.verdict")).to_contain_text(f"to Foxes {n}:")


class LabStudy:
    path = "/lab"

    def begin(self, page):
        page.get_by_role("button", name="Fit").click()
        expect(page.locator(".summary")).to_contain_text("true rates")

    def work(self, page, n):
        page.get_by_label("Teams to seat").fill(f"Herons {n}")
        log = "team,character,deck,right\n" + f"Herons {n},Word Worm,main,1\n" * (n + 1)
        upload(page.get_by_label("Logs or saved games"), f"log-{n}.csv", log)

    def check(self, page, n):
        expect(page.locator(".summary")).to_contain_text(f"from {n + 1} activities")
        expect(page.get_by_text(f"log-{n}.csv, as at")).to_be_visible()
        expect(page.get_by_label("Teams to seat")).to_have_value(f"Herons {n}")
        expect(page.get_by_text(f"The scenario seats Herons {n}")).to_be_visible()


class PausedWatch:
    path = "/watch?scenario=classroom"
    game = "classroom", "greedy,random"

    def begin(self, page):
        page.get_by_label("Foxes").select_option("random")
        expect(page.locator(".who .note").last).to_have_text("random")
        page.get_by_label("Speed").select_option("4")

    def work(self, page, n):
        page.get_by_role("slider", name="Turn").fill(str(20 + n))

    def check(self, page, n):
        expect(page.locator(".log li")).to_have_count(20 + n)
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
        expect(page.get_by_label("Speed")).to_have_value("4")
        turns = play(*self.game).turns
        expect(page.get_by_role("slider", name="Turn")).to_have_attribute("max", str(len(turns)))
        for seat, place in enumerate(turns[19 + n].after.places):
            expect(page.locator(f'[data-piece="{seat}"]')).to_have_attribute(
                "data-place", str(place)
            )


class SavedGameInWatch(PausedWatch):
    game = "shouters", "bayes"

    def begin(self, page):
        upload(page.get_by_label("From a file"), "game.json", play(*self.game).to_json())
        expect(page.locator(".who .note").last).to_have_text("saved game")
        page.get_by_label("Speed").select_option("4")


class Learn:
    path = "/learn?lesson=rally&seed=7"

    def begin(self, page):
        page.locator(".guessing input").fill("0.35")
        page.locator(".because button").first.click()
        page.reload()
        for name in "Lock it in", "+100", "Reveal", "Settings":
            page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator(".checking")).to_be_visible()

    def work(self, page, n):
        page.get_by_role("button", name="+10", exact=True).dblclick()
        page.locator(".work input").nth(n).fill(f"0.{n}")
        page.keyboard.press("Enter")
        page.get_by_label("Seed").fill(f"7{n}")

    def check(self, page, n):
        lesson, trials = LESSONS["rally"](), 100 + 20 * n
        seen = lesson.summary(lesson.trials(7, 0, 0, trials))["text"]
        expect(page.locator(".score.seen")).to_contain_text(f"From {trials} Rallies{seen}")
        expect(page).to_have_url(re.compile(f"seed=7&level=16&guess=0.35&trials={trials}&reveal=1"))
        expect(page.locator(".work [data-mark] input")).to_have_count(n)
        expect(page.locator(".work input").nth(n)).to_have_value(f"0.{n}")
        expect(page.get_by_label("Seed")).to_have_value(f"7{n}")
        page.get_by_label("Seed").fill("7")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


class Projector:
    path = "/class"

    def begin(self, page):
        press(page, "Open a room", "Two out of three", "Try it", "Run many")

    def work(self, page, n):
        press(page, "+10", "Type in tallies")
        page.get_by_label("✓✓✓").fill(str(n))

    def check(self, page, n):
        expect(page.get_by_label("✓✓✓")).to_have_value(str(n))
        expect(page.get_by_text(f"Class: {10 * n + sum(range(n))} Rallies")).to_be_visible()
        press(page, "Save")
        expect(page.get_by_text(f"Saved Group {n}.")).to_be_visible()
        press(page, "Close")


class StudentsTrials(Projector):
    def begin(self, page):
        super().begin(page)
        self.join(page)

    def join(self, page):
        expect(page.locator(".sending")).to_have_count(0)
        page.goto(page.url.replace("room=", "code="))
        page.get_by_label("Your nickname").fill("Ada")
        press(page, "Join")
        page.get_by_role("slider").press("End")
        if page.locator(".because").count():
            page.locator(".because button").first.click()
        press(page, "Lock it in")
        expect(page.locator(".score.guess")).to_contain_text("100%")

    def work(self, page, n):
        page.get_by_role("button", name="+10", exact=True).click(click_count=25)

    def check(self, page, n):
        expect(page.locator(".sending")).to_have_count(0)
        expect(page.get_by_text(f"You: {250 * n:,} Rallies")).to_be_visible()


class StudentsCards(StudentsTrials):
    def begin(self, page):
        press(page, "Open a room", "Real cards", "Deal cards")
        self.join(page)
        press(page, "Start the first card")
        expect(page.get_by_role("timer")).to_be_visible()

    def work(self, page, n):
        press(page, "Pass")

    def check(self, page, n):
        expect(page.locator(".tally .played")).to_have_count(n)
        page.locator(".onward").click()
        expect(page.get_by_role("timer")).to_be_visible()


class Homework:
    """Each answer is one try, and half of the next stays in its box."""

    path = "/class"

    def begin(self, page):
        press(page, "Open a room", "Homework")
        page.get_by_role("checkbox", name="Two out of three").check()
        press(page, "Set the homework")
        expect(page.get_by_text("0 of 0 finished")).to_be_visible()
        page.goto(page.url.replace("room=", "code="))
        page.get_by_label("Your nickname").fill("Ada")
        press(page, "Join", "Two out of three")
        page.get_by_role("slider").press("End")
        page.locator(".because button").first.click()
        press(page, "Lock it in", "Try it", "Run many", "Work it out")

    def work(self, page, n):
        page.locator(".tree input").nth(n - 1).fill(f"0.9{n}")
        page.keyboard.press("Enter")
        page.locator(".tree input").nth(n).fill("1/")

    def check(self, page, n):
        expect(page.locator(".box[data-mark=wrong]")).to_have_count(n)
        expect(page.locator(".tree input").nth(n)).to_have_value("1/")
        expect(page.get_by_text(f"{10 - n} are left")).to_be_visible()


class HalfMadeDesign:
    """What is handed in reaches the server, and each star and letter after it stays."""

    path = "/class"

    def begin(self, page):
        press(page, "Open a room", "Design and compete")
        expect(page.get_by_text("Keep it secret!")).to_be_visible()
        page.goto(page.url.replace("room=", "code="))
        page.get_by_label("Your nickname").fill("Ada")
        press(page, "Join", "Always stay")
        for skill in range(5):
            page.locator(".skill").nth(skill).get_by_role("button", name="Add a star").dblclick()

    def work(self, page, n):
        page.get_by_label("Why will").fill(f"Reason {n}")
        press(page, "Hand it in")
        page.locator(".skill").nth(n - 1).get_by_role("button", name="Take a star").dblclick()
        page.get_by_label("Why will").fill(f"Half a reason {n}")

    def check(self, page, n):
        expect(page.locator(".skill .filled")).to_have_count(8)
        expect(page.get_by_role("button", pressed=True).last).to_have_text("Always stay")
        expect(page.get_by_label("Why will")).to_have_value(f"Half a reason {n}")
        page.locator(".skill").nth(n - 1).get_by_role("button", name="Add a star").dblclick()
        page.get_by_label("Why will").fill(f"Reason {n}")
        expect(page.locator(".handed")).to_be_visible()  # only if the server holds just this


class LessonEditor:
    """Each question stays while it is not saved, and the lesson is saved once."""

    path = "/class"

    def begin(self, page):
        press(page, "Open a room", "Your own lessons", "Copy it")
        expect(page.get_by_label("Title")).to_be_visible()

    def work(self, page, n):
        press(page, "+ Written")
        page.get_by_role("textbox", name="Question").nth(n - 1).fill(f"Why {n}?")
        if n == 5:
            page.get_by_role("button", name="Save in this room").dblclick()

    def check(self, page, n):
        if n == 5:
            page.get_by_role("button", name="Edit How often").click()
            expect(page.locator(".activity", has_text="(my copy)")).to_have_count(1)
        for at in range(n):
            box = page.get_by_role("textbox", name="Question").nth(at)
            expect(box).to_have_value(f"Why {at + 1}?")


class ShelfGame:
    path = "/shelf?game=tic-tac-toe&seats=you,you"

    def begin(self, page):
        for played, cell in enumerate([0, 3, 1, 4, 2]):
            self.shown(page, played)
            page.locator(".cell").nth(cell).click()
        page.get_by_role("button", name="Play again").click()
        self.shown(page, 0)

    def work(self, page, n):
        page.locator(".cell").nth(n).dblclick()

    def check(self, page, n):
        self.shown(page, n)
        expect(page.locator(".cell.taken")).to_have_count(n)
        expect(page.locator(".score")).to_have_text(["1", "0"])

    def shown(self, page, played):
        expect(page.locator(".arena")).to_have_attribute("data-shown", str(played))


class PausedShelfBots(ShelfGame):
    """The server stores nothing of this."""

    path = "/shelf?game=tic-tac-toe&seats=perfect,perfect"

    def begin(self, page):
        expect(page.locator(".ending")).to_be_visible()
        page.get_by_role("button", name="Pause").click()
        page.get_by_role("button", name="Play again").click()
        self.shown(page, 0)

    def work(self, page, n):
        page.get_by_role("button", name="Step").click()

    def check(self, page, n):
        self.shown(page, n)
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


class HalfAnAnswer:
    path = "/shelf?game=wacky-words&seed=1"

    def begin(self, page):
        page.get_by_role("button", name="First Contact").click()
        page.get_by_label("beginning with").wait_for()

    def work(self, page, n):
        page.get_by_label("beginning with").fill(f"<b>{n}</b> and")

    def check(self, page, n):
        expect(page.get_by_label("beginning with")).to_have_value(f"<b>{n}</b> and")


# A group meets each mishap together, since most of the time goes on restarts and on waiting out
# cuts. A page with a running clock comes last, so that it waits least for the others.
PAGES = {
    "playing": [Table, FamilysPhone, Puzzles, Play],
    "shelf": [ShelfGame, PausedShelfBots, HalfAnAnswer],
    "teachers": [Learn, Projector, LessonEditor],
    "students": [StudentsTrials, HalfMadeDesign, Homework, StudentsCards],
    "research": [LabEditor, LabStudy, PausedWatch, SavedGameInWatch],
}


def short_cut(pages, network, server, work):
    network.cut(silently=True)
    work(*pages)
    pages[0].wait_for_timeout(2000)
    redrawn(pages, network.mend)


def long_cut(pages, network, server, work):
    network.cut()
    work(*pages)
    (flag := server.data_dir / "forget").touch()
    while flag.exists():
        pages[0].wait_for_timeout(100)
    redrawn(pages, network.mend)


def reload(pages, network, server, work):
    for page in pages:
        work(page)
        page.reload()


def back(pages, network, server, work):
    for page in pages:
        work(page)
        page.goto(f"{network.url}/class")
        page.go_back()


def killed_server(pages, network, server, work):
    work(*pages)
    server.kill()
    redrawn(pages, server.start)


def redrawn(pages, mend):
    """Wait for each page to come back, so that no check is passed by what was there before."""
    for page in pages:
        page.evaluate("window.before = document.querySelector('[data-root-id] > *')")
    mend()
    for page in pages:
        page.wait_for_function("!window.before?.isConnected")
        expect(page.locator("#offline")).to_be_hidden()


def leave(page):
    """A browser rightly complains of a network that is cut."""
    page.close()
    page.faults[:] = [
        one for one in page.faults if not re.search("net::|Socket|not connected", one)
    ]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, prelude=FORGETFUL.format(flag=str(folder / "forget"))) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.mark.parametrize("group", PAGES)
def test_work_outlives_every_mishap(group, server, visit):
    def work(*pages):
        for page in pages:
            people[page].work(page, n)

    with Proxy(server) as network:
        people = {}
        for kind in PAGES[group]:
            page = visit(network.url + kind.path)
            people[page] = person = kind()
            person.server = server
            person.begin(page)
        for n, mishap in enumerate([short_cut, long_cut, reload, back, killed_server], 1):
            print(mishap.__name__)
            mishap([*people], network, server, work)
            for page, person in people.items():
                person.check(page, n)
        for page in people:
            leave(page)


def test_typing_goes_on_through_a_cut_and_a_link_starts_afresh(server, visit):
    with Proxy(server) as network:
        page = visit(f"{network.url}/lab")
        name = page.get_by_label("Team 1 name")
        name.fill("Art")
        network.cut()
        redrawn([page], network.mend)
        expect(name).to_be_focused()
        page.keyboard.type("ful")
        expect(page.locator(".answer li b").first).to_have_text("Artful")
        page.goto(f"{network.url}/lab?scenario=shouters")
        expect(name).to_have_value("Shouters")
        leave(page)
