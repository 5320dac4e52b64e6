"""How soon a stroke is on the shared screen, and a phone's tap is answered, at `/table`."""

import math
import statistics
import tempfile
from collections.abc import Iterator

from families import NO_BOARD, Device, first_card
from matches import Visitor
from playwright.sync_api import Browser, sync_playwright
from serving import DESKTOP, PHONE, Server, launch

from benchmarks.play import NEXT_FRAME, STOPWATCH, TARGET_MS, p95
from benchmarks.report import Row
from cranium.dashboard.storage import Database
from cranium.dashboard.table.family import Family

STROKE_MS = 150
POINTS = 240  # four seconds of drawing

# When the finger was at each place across the pad. Both pages read this machine's one clock.
_TOUCHED = """canvas => {
  self.touched = {}
  canvas.addEventListener("pointermove", ({clientX, timeStamp}) => {
    const {left, width} = canvas.getBoundingClientRect()
    touched[Math.round(800 * (clientX - left) / width)] = performance.timeOrigin + timeStamp
  })
}"""

# When each was on the screen: the frame that follows its arrival and then its painting.
_SHOWN = """() => {
  self.shown = {}
  const arrived = [], parse = JSON.parse
  JSON.parse = text => {
    const news = parse(text)
    for (const {points} of news?.logs?.["pad 0"]?.[1] ?? []) arrived.push(...points)
    return news
  }
  for (const name of ["stroke", "putImageData"]) {
    const paint = CanvasRenderingContext2D.prototype[name]
    CanvasRenderingContext2D.prototype[name] = function (...given) {
      paint.apply(this, given)
      const painted = arrived.splice(0)
      requestAnimationFrame(() => {
        for (const [x] of painted) shown[x] ??= performance.timeOrigin + performance.now()
      })
    }
  }
}"""


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for activity in ("cloodle", "sculptorades"):
            with tempfile.TemporaryDirectory() as name, Server(name) as server:
                yield from _game(browser, server, activity)


def _game(browser: Browser, server: Server, activity: str) -> Iterator[Row]:
    host, board = Visitor("table", server.data_dir), NO_BOARD | {"spaces": "16", "planets": "8"}
    first_card(host, activity, "Card", "Owls", "Foxes", spun=False, board=board)
    screen, *phones = (Device(browser.new_page(**size)) for size in (DESKTOP, PHONE, PHONE))
    screen.page.goto(f"{server.url}/table?game={host.key}")
    for phone, team in zip(phones, ("Owls", "Foxes"), strict=True):
        phone.page.goto(f"{server.url}/team?game={screen.key}")
        phone.join(team)
    frame = f"{p95(screen.page.evaluate(NEXT_FRAME)):.0f} ms for the next frame alone"
    work = f"A finger on a phone to the shared screen, {activity.title()}"
    yield _row(work, _strokes(screen, phones[0]), frame, STROKE_MS)
    if activity == "cloodle":
        times = _taps(screen, phones, Database(server.data_dir))
        yield _row("A tap on a phone to its response, over a game", times, frame, TARGET_MS)
    for device in (screen, *phones):
        device.page.close()


def _strokes(screen: Device, phone: Device) -> list[float]:
    phone.press("Spin")
    phone.at("ready").button("I\N{RIGHT SINGLE QUOTATION MARK}ll perform").click()
    phone.press("Go!")
    screen.at("card").page.evaluate(_SHOWN)
    canvas, mouse = phone.page.locator(".mine canvas"), phone.page.mouse
    box = canvas.bounding_box()
    assert box
    for point in range(POINTS + 1):
        across, down = 0.05 + 0.9 * point / POINTS, 0.5 + 0.3 * math.sin(point / 8)
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        if not point:
            mouse.down()
            canvas.evaluate(_TOUCHED)
    mouse.up()
    screen.page.wait_for_timeout(1000)
    touched, shown = phone.page.evaluate("touched"), screen.page.evaluate("shown")
    phone.press("✓ Got it")
    phone.press("Continue")
    return [shown[place] - touched[place] for place in shown.keys() & touched.keys()]


def _taps(screen: Device, phones: list[Device], database: Database) -> list[float]:
    for phone in phones:
        phone.arena.evaluate(STOPWATCH)
    while (room := Family.load(database, screen.key)).playing:
        phone = phones[room.playing[0]]
        phone.page.locator(f'.arena[data-step="{room.state.step}"]').wait_for()
        screen.at(room.stage)
        if phone.at(room.stage) and room.stage == "ready":
            phone.play_cards(room, right=True)
        else:
            phone.proceed()
    return [time for phone in phones for time in phone.page.evaluate("times")]


def _row(work: str, times: list[float], baseline: str, target: int) -> Row:
    measured = (
        f"{p95(times):.0f} ms at the 95th percentile of {len(times)}; "
        f"median {statistics.median(times):.0f} ms"
    )
    return Row(work, measured, baseline, f"{target} ms", p95(times) <= target)
