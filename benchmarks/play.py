"""How soon `/play` responds, in a real browser, over a whole game; and how much it asks."""

import re
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from matches import FileClock, Player, peek
from playwright.sync_api import Page, sync_playwright
from serving import DESKTOP, Server, launch

from benchmarks.report import Row
from cranium.agents import play
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.storage import Database
from cranium.engine import Phase

TARGET_MS = 100

# From a press or a key that sends a message, to the frame that shows its reply.
STOPWATCH = """arena => {
  self.times = []
  let pressed = 0, sent = 0
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, event => pressed = event.timeStamp, true)
  }
  const send = WebSocket.prototype.send
  WebSocket.prototype.send = function (data) {
    if (/"step"/.test(data)) sent = pressed // a Rally has several answers in one step
    send.call(this, data)
  }
  new MutationObserver(() => {
    const began = sent
    sent = 0
    if (began) requestAnimationFrame(() => times.push(performance.now() - began))
  }).observe(arena, {attributeFilter: ["data-step"]})
}"""

# The least that any press can take: its own frame, with no server.
NEXT_FRAME = """async () => {
  const times = []
  for (let n = 0; n < 60; n++) {
    await new Promise(wake => setTimeout(wake, 17 * Math.random()))
    const began = performance.now()
    await new Promise(requestAnimationFrame)
    times.push(performance.now() - began)
  }
  return times
}"""


def rows() -> Iterator[Row]:
    yield Row("Choices in a new player's game", _choices(classic=False), _choices(classic=True))
    with tempfile.TemporaryDirectory() as folder:
        clock = FileClock(Path(folder))  # stands still, so that no bot's shout is timed as a reply
        with (
            Server(folder, prelude=clock.prelude, ready=True) as server,
            sync_playwright() as playwright,
        ):
            browser = launch(playwright)
            for work, more in (("one bot", []), ("three bots", ["Divas", "Dormice"])):
                page = browser.new_page(**DESKTOP)
                page.goto(f"{server.url}/play")
                times = _responses(page, more, Database(Path(folder)))
                yield Row(
                    f"Click or answer to response, {work}, with hints and odds",
                    f"{p95(times):.0f} ms at the 95th percentile of {len(times)}; "
                    f"median {statistics.median(times):.0f} ms",
                    f"{p95(page.evaluate(NEXT_FRAME)):.0f} ms for the next frame alone",
                    f"{TARGET_MS} ms",
                    p95(times) <= TARGET_MS,
                )
                page.close()


def _choices(classic: bool, games: int = 1000) -> str:
    scenario, stays, counts = Profile(key="", classic=classic).scenario, [], []
    for seed in range(games):
        states = play(scenario, seed=seed).states
        own = [s for s in states if s.chooser == 0 and len(s.choices(scenario.board)) > 1]
        stays.append(sum(state.phase == Phase.STAY for state in own))
        counts.append(len(own))
    return (
        f"{statistics.mean(counts):.1f} a game; move-or-stay {statistics.mean(stays):.2f} times, "
        f"and in {sum(map(bool, stays)) / games:.0%} of {'classic ' * classic}games"
    )


def _responses(page: Page, more_bots: list[str], database: Database) -> list[float]:
    player = Player(page)
    for bot in more_bots:
        player.button(re.compile(f"^{bot}")).click()
        page.locator(".hero", has_text=bot).wait_for()
    player.switch("Coach’s hints")
    player.button("Play").click()
    player.arena.evaluate(STOPWATCH)
    while (stage := player.stage) != "over":
        if stage == "card":
            player.answer_all(peek(database, player.key))
        else:
            player.proceed()
    return page.evaluate("times")


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
