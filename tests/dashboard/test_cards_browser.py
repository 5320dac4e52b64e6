"""card.js on a bare page, with the real judge behind it."""

import json

import pytest
from playwright.sync_api import expect
from serving import PHONE, serious_violations

from cranium.dashboard import cards
from cranium.dashboard.cards import ACTIVITIES, Attempt, Card, example
from cranium.dashboard.components.assets import modules, styles

START = """async () => {
  const {Hand} = await import("cranium/cards/hand")
  const {html, render} = await import("cranium/components/ui")
  const send = async (action, more) => show([await window.act(action, more.text)])
  const [room, main] = [{send, pending: [], parts: {}}, document.querySelector("main")]
  window.show = faces => render(html`<${Hand} room=${room} faces=${faces} overrules/>`, main)
}"""


class Table:
    def __init__(self, page):
        self.page = page
        content = (
            f'<html lang="en"><title>Card</title><style>{"".join(styles(*cards.STYLES))}</style>'
            '<meta name="viewport" content="width=device-width"><main></main>'
        )
        page.route("**/*", lambda route: route.fulfill(body=content, content_type="text/html"))
        page.goto("http://localhost/")  # a blank page may keep no drafts
        page.add_script_tag(type="importmap", content=json.dumps(modules("cards/hand")))
        page.expose_function("act", self.act)
        page.evaluate(START)

    def act(self, action, text=None):
        if action == "answer":
            self.attempt = cards.answer(self.card, self.attempt, text)
        elif action == "pass":
            self.attempt = cards.give_up(self.attempt)
        elif action == "overrule":
            self.attempt = cards.overrule(self.card, self.attempt)
        return cards.view(self.card, self.attempt, self.elapsed)

    def deal(self, card, elapsed=0):
        self.card, self.attempt, self.elapsed = card, Attempt(1), elapsed
        self.draw()

    def draw(self):
        self.page.evaluate("face => show([face])", self.act("draw"))


@pytest.fixture
def table(visit):
    return Table(visit("about:blank", PHONE))


def test_every_activity_is_played_from_the_keyboard(table):
    page, keys = table.page, table.page.keyboard
    for activity in ACTIVITIES.values():
        table.deal(card := example(activity))
        expect(page.get_by_role("heading")).to_have_text(activity.label)
        if activity.form == "type":
            keys.type(card.answers[0] + "\n")
        elif activity.form == "spell":
            keys.type("\n" + card.answer[::-2])
        else:
            options = table.act("draw")["options"]
            keys.type("".join(str(options.index(text) + 1) for text in card.answers) + "\n")
        expect(page.locator(".card-reveal")).to_contain_text("Right!")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_the_reveal_shows_the_whole_picture(table):
    table.deal(example(ACTIVITIES["sculptorades"]))
    waiting = table.page.locator('.card-stage path[d=""]')
    table.page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    assert waiting.count()
    table.page.get_by_role("button", name="Pass").tap()
    expect(waiting).to_have_count(0)


def test_a_new_face_keeps_the_show_and_the_text_and_words_stay_words(table):
    page = table.page
    table.deal(example(ACTIVITIES["cloodle"]))
    show = page.locator(".card-stage > *").element_handle()
    page.keyboard.type("<b>half")
    table.draw()
    assert show.evaluate("element => element.isConnected")
    page.evaluate("show([])")  # Pause
    expect(page.locator(".playing-card > *")).to_have_count(0)
    table.draw()
    page.keyboard.type("way</b>\n")
    expect(page.locator(".card-said")).to_contain_text("<b>halfway</b>")
    page.locator(".card-said").get_by_role("button", name="I was right").tap()
    expect(page.locator(".card-reveal")).to_contain_text("Counted as right")

    clues = {"answer": "Thor", "clues": ["<i>one</i>", "two"]}
    table.deal(Card.from_table(ACTIVITIES["starstruck"], clues), elapsed=7)
    expect(page.locator(".card-clues li")).to_have_text(["<i>one</i>", "two"])
    assert serious_violations(page) == []
