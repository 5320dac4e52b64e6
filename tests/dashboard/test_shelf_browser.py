"""Each game on the shelf, played to its end by a person."""

import re

from playwright.sync_api import expect
from proxy import Proxy
from serving import DESKTOP, PHONE, overflows, serious_violations

OPEN = ".felt button[aria-disabled=false]"

# Events carry their own times, so that the toss is judged the same on a busy machine.
TOSS = """(toss, {grabs, ms}) => {
  const press = (key, timeStamp) => toss.dispatchEvent(Object.defineProperty(
    new KeyboardEvent("keydown", {key, bubbles: true}), "timeStamp", {value: timeStamp}))
  press(" ", 0)
  for (let grab = 0; grab < grabs; grab++) press("g", 0)
  press(" ", ms)
}"""

# Plays from what is on show: the die, the play card's name and the names of its own cards.
RACE = """arena => new Promise(done => {
  const features = card => card.ariaLabel.split(": ")[1].replace(/s$/, "").split(" ")
  const watch = new MutationObserver(play)
  function play() {
    if (arena.querySelector(".ending")) return done(watch.disconnect())
    arena.querySelector(".curtain .go")?.click() // a busy machine looks like a cut
    const face = arena.querySelector(".die").textContent
    const named = ["number", "pattern", "colour", "shape"].indexOf(face)
    const top = features(arena.querySelector(".top"))
    const fits = card => features(card).some((v, k) => v === top[k] && [-1, k].includes(named))
    ;[...arena.querySelectorAll(".own [aria-disabled=false]")].find(fits)?.click()
  }
  watch.observe(arena, {subtree: true, childList: true, attributeFilter: ["data-shown", "class"]})
  play()
})"""

# The event carries its own time, so that the drop is judged the same on a busy machine.
DROP = """(stage, ms) => stage.dispatchEvent(Object.defineProperty(
  new KeyboardEvent("keydown", {key: " ", bubbles: true}),
  "timeStamp", {value: Number(stage.dataset.began) + ms}))"""

PASS_EVERY_TURN = """arena => new Promise(done => {
  const timer = setInterval(() => {
    if (arena.querySelector(".ending")) return done(clearInterval(timer))
    const [, roll, stop] = arena.querySelectorAll(".buttons button")
    ;[stop, roll].find(button => button.ariaDisabled === "false")?.click()
  }, 20)
})"""

TWO_TAPS = """arena => new Promise(done => {
  const column = arena.querySelectorAll(".chute")[5]
  const watch = new MutationObserver(() => done(watch.disconnect(), column.click()))
  watch.observe(arena.querySelector(".told"), {subtree: true, characterData: true})
  column.click()
})"""

CLEAR_OF_THE_MAP = """tower => {
  const boxes = [...tower.querySelectorAll(".map, .chute")].map(one => one.getBoundingClientRect())
  const map = boxes.pop()
  return boxes.every(column => column.left >= map.right || column.top >= map.bottom)
}"""


def sit(visit, query, screen=DESKTOP):
    page = visit(f"/shelf?{query}", screen, reduced_motion="reduce")
    page.get_by_label("Speed").select_option("16")
    return page


def shown(page, played):
    expect(page.locator(".arena")).to_have_attribute("data-shown", str(played))


def finish(page, result):
    expect(page.locator(".ending h2")).to_have_text(result)
    expect(page.locator(".study table").first).to_be_visible()
    expect(page.locator(".long-run")).to_contain_text("won, 95% interval")
    assert not overflows(page)
    assert not serious_violations(page)


def test_tic_tac_toe_by_keyboard_from_the_shelf(visit):
    page = visit("/shelf?game=<b>chess</b>", color_scheme="dark")
    expect(page.locator(".problem")).to_contain_text("no game '<b>chess</b>'")
    assert not serious_violations(page)
    page.get_by_role("link", name="Play Tic Tac Toe").click()
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="On this device").click()
    expect(page.locator(".told")).to_contain_text("Your turn, Player 1")
    expect(page.locator(".seat option:checked")).to_have_text(["Player 1", "Player 2"])
    page.get_by_role("button", name="top left").focus()
    for played, keys in enumerate(["Enter", "ArrowDown Space", "2", "5", "3"], start=1):
        for key in keys.split():
            page.keyboard.press(key)
        shown(page, played)
    finish(page, "Player 1 won!")
    expect(page.locator(".long-run")).to_contain_text("58.49%")

    page.get_by_label("Seat 2", exact=True).press("ArrowDown")
    page.get_by_role("button", name="Keep this game").click()
    expect(page.locator(".score")).to_have_text(["1", "0"])
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".worth td").nth(2)).to_contain_text("wins 100.0%")

    page.get_by_role("button", name="Watch bots").click()
    page.get_by_role("button", name="Start it").click()
    expect(page).to_have_url(re.compile("seats=careful,careful"))
    expect(page.locator(".ending h2")).to_have_text(re.compile("Careful . won!|A draw!"))


def test_connect_o_round_is_won_across_the_seam(visit):
    page = sit(visit, "game=connect-o-round&seats=you,you&columns=12&rows=many")
    expect(page.locator(".problem")).to_contain_text("Rows: expected a whole number from 1 to 4")
    expect(page.get_by_label("Rows")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Seed").fill("")
    page.get_by_label("Seed").press("Enter")
    expect(page.locator(".toast")).to_contain_text("Seed: ")
    expect(page.get_by_label("Seed")).to_have_attribute("aria-invalid", "true")
    for screen in PHONE, DESKTOP:
        page.set_viewport_size(screen["viewport"])
        page.wait_for_function(CLEAR_OF_THE_MAP, arg=page.locator(".tower").element_handle())

    page.get_by_role("button", name="Column 6").focus()
    # The second tap comes as soon as the first has been answered.
    page.locator(".arena").evaluate(TWO_TAPS)
    for played, number in enumerate(["6", "11", "11", "12", "12", "1", "1", "2"], start=1):
        shown(page, played)
        expect(page.locator(".token")).to_have_count(played)
        page.keyboard.type(number)
        page.keyboard.press("Enter")
    finish(page, "Player 1 won!")
    expect(page.locator(".token.lined")).to_have_count(4)
    expect(page.get_by_role("button", name="Roll up")).to_be_visible()


def test_bingo_bunch_on_a_phone(visit):
    page = sit(visit, "game=bingo-bunch&seed=1", PHONE)
    page.get_by_role("button", name="Start").tap()
    flipped, over = page.locator(".own .flipped"), page.locator(".ending:visible")
    while page.locator(OPEN).or_(over).first.wait_for() or not over.count():
        count = flipped.count()
        page.locator(OPEN).first.tap()
        expect(flipped).to_have_count(count + 1)
    finish(page, re.compile("won!|shared the win!"))
    assert page.locator(".lined").count() >= 4


def test_super_jacks_is_won_by_good_timing(visit):
    page = sit(visit, "game=super-jacks&seats=you,0.001&seed=1", PHONE)
    toss, told = page.locator(".hands .go").last, page.locator(".told")
    page.locator(OPEN).tap()  # and then nothing, so the ball is dropped
    expect(told).to_have_text(re.compile("0.001 missed at level 1. Your turn"))
    frame = 2
    for handfuls in ([1] * 10, [2] * 5, [3, 3, 3, 1], [4, 4, 2], [5, 5]):
        for grabs in handfuls:
            shown(page, frame)
            toss.evaluate(TOSS, {"grabs": grabs, "ms": 1600})
            frame += 1
        frame += 1  # the bot's miss
    finish(page, "You won!")
    expect(page.locator(".position")).to_contain_text("wins 100.0%")
    expect(page.locator(".grab")).to_have_text("Grab")
    expect(page.get_by_label("Self-play seat 2")).to_have_value("0.001")


def test_matching_madness_to_two_deals(visit):
    page = sit(visit, "game=matching-madness&seed=2")
    page.get_by_role("button", name="Start").click()
    page.locator(".arena").evaluate(RACE)
    finish(page, re.compile("won!"))
    expect(page.get_by_label("2 deals won")).to_have_count(1)


def test_a_race_is_not_lost_in_a_cut(visit, server):
    with Proxy(server) as network:
        page = visit(f"{network.url}/shelf?game=matching-madness&seed=2")
        page.clock.install()  # Sleepy takes 7 seconds, most of which are skipped
        page.get_by_role("button", name="Start").click()
        shown(page, 16)
        network.cut(silently=True)
        page.clock.fast_forward(7000)
        race = page.locator(".told").inner_text()
        expect(page.locator(".curtain h2")).to_have_text("Paused")
        network.mend()
        page.reload()
        expect(page.locator(".curtain h2")).to_have_text("Paused")
        expect(page.locator(".told")).to_have_text(race)
        page.get_by_role("button", name="Carry on").click()
        page.clock.fast_forward(4000)  # any more would seem to be another cut
        expect(page.locator(".told")).to_contain_text("Sleepy threw")
        page.close()
    page.faults[:] = [fault for fault in page.faults if not re.search("net::|WebSocket", fault)]


def test_cranium_dice_on_a_phone_by_touch_and_keys(visit):
    page = sit(visit, "game=cranium-dice&seed=35&seats=you,solver&timer=180", PHONE)
    arena = page.locator(".arena")
    word, pictures, stack = (page.locator(".task").nth(slot) for slot in range(3))

    def play(act):
        played = arena.get_attribute("data-shown")
        act()
        page.locator(f".arena[data-shown]:not([data-shown='{played}'])").wait_for()

    expect(arena).to_have_attribute("data-shown", "18")
    play(page.get_by_role("button", name="Roll to start").tap)
    page.get_by_role("button", name="Hint").tap()
    expect(pictures.locator(".tip")).to_contain_text("% in 3 rolls")
    assert not overflows(page)
    assert not serious_violations(page)
    while not (tip := word.locator(".tip").inner_text()):
        play(lambda: page.keyboard.press(" "))
    page.keyboard.type(spelling := tip.removeprefix("Try "))  # quicker than the server answers
    expect(word.locator("u")).to_have_text(spelling)
    play(lambda: page.keyboard.press("Enter"))
    expect(page.locator(".told")).to_contain_text(spelling)

    page.reload()
    page.get_by_role("button", name="Hint").tap()
    keep, roll = page.locator(".tray .keep:not(.gone)"), page.locator(".buttons .main")
    while "done" not in pictures.get_attribute("class"):
        play((keep.first if keep.count() else roll).tap)

    stack.locator(".head").tap()
    for ms, told in (750, "landed"), (100, "missed"), (750, "landed"), (2250, "landed"), (750, ""):
        play(lambda ms=ms: page.locator(".stage").evaluate(DROP, ms))
        expect(page.locator(".told")).to_contain_text(told)
    expect(page.locator(".hauls b").first).to_have_text("3")
    arena.evaluate(PASS_EVERY_TURN)
    finish(page, "Solver won!")
    expect(page.locator(".hauls b")).to_have_text(["3", "15"])


def test_a_friend_joins_from_a_phone(visit):
    page = sit(visit, "game=tic-tac-toe")
    page.get_by_role("button", name="On their phone").click()
    phone = visit("/join?code=AAAAA", PHONE)
    expect(phone.locator(".problem")).to_contain_text("No game has this code")
    phone.get_by_label("The code").fill(page.locator(".code").inner_text().lower())
    phone.get_by_role("button", name="Join").tap()
    phone.get_by_role("button", name="Take seat 2").tap()
    expect(phone.get_by_label("Your name")).to_have_attribute("aria-invalid", "true")
    phone.get_by_label("Your name").fill("<b>Ann")
    phone.get_by_label("Your name").press("Enter")
    expect(page.locator(".seat option:checked")).to_have_text(["Player 1", "<b>Ann"])
    for turn, cell in enumerate([0, 3, 1, 4, 8, 5]):
        shown(device := (page, phone)[turn % 2], turn)
        device.locator(".cell").nth(cell).click()
        if turn == 2:
            phone.reload()
    for device in page, phone:
        expect(device.locator(".ending h2")).to_have_text("<b>Ann won!")
    assert not overflows(phone)
    assert not serious_violations(phone)
    phone.get_by_role("button", name="Play again").tap()
    shown(page, 0)
    expect(page.locator(".score")).to_have_text(["0", "1"])
