import re
import socket
from dataclasses import replace
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from serving import Server

from cranium.agents import solve
from cranium.cli import main
from cranium.dashboard import server
from cranium.dashboard.components.query import link, scenario_query
from cranium.engine import Board, Scenario

# Large solves wait from `/hold` to `/go`, `/broken` cannot be built, and `/burst` is hasty.
RIGGED = """
import asyncio
import threading
import panel as pn
from cranium.dashboard import jobs, pages
from cranium.dashboard.components.layout import markup, stack
from cranium.dashboard.jobs.latest import Latest

released = threading.Event()

async def hold():
    job = asyncio.create_task(jobs.run(lambda _, cancel: cancel.wait(), jobs.LARGE))
    await asyncio.to_thread(released.wait)
    job.cancel()

class Hold(pages.Page):
    def build(self):
        threading.Thread(target=asyncio.run, args=[hold()], daemon=True).start()
        return "Held"

class Release(pages.Page):
    build = staticmethod(lambda: released.set() or "Released")

class Burst(pages.Page):
    def build(self):
        shown, button, latest = markup(), pn.widgets.Button(name="More"), Latest()

        async def burst(count):
            for number in range(1, count + 1):
                shown.object = f"{number} of {count}"
                await asyncio.sleep(0)

        button.on_click(lambda clicks: latest.start(burst(clicks.new)))
        return stack(button, shown)

pages.PAGES += [Burst("/burst", "Burst", ""), Hold("/hold", "Hold", "")]
pages.PAGES += [pages.Page("/broken", "Broken", "missing"), Release("/go", "Go", "")]
"""


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rigged"), prelude=RIGGED) as running:
        yield running


def test_it_listens_on_loopback_unless_told_otherwise(monkeypatch, tmp_path):
    def refuse(_, address, **options):
        asked.append(address)
        raise OSError

    asked = []
    monkeypatch.setattr(server, "get_server", refuse)
    for options in ([], ["--host", "0.0.0.0"]):
        main(["serve", "--no-browser", "--data-dir", str(tmp_path), *options])
    assert asked == ["127.0.0.1", "0.0.0.0"]


def test_a_port_that_is_taken_gets_one_message(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["serve", "--no-browser", "--data-dir", str(tmp_path), "--port", port]) == 2
    assert f"port {port} is taken" in capsys.readouterr().err


def test_a_broken_page_is_logged_and_shows_no_traceback(rigged, visit):
    page = visit(f"{rigged.url}/broken")
    expect(page.get_by_role("alert")).to_contain_text("could not be opened")
    assert "Traceback" not in page.content()
    assert "No module named 'cranium.dashboard.missing'" in rigged.log.read_text()


def test_the_last_update_of_a_burst_is_never_left_in_a_queue(rigged, visit):
    page = visit(f"{rigged.url}/burst")
    for count in range(1, 25):  # Panel would lose it only at certain lengths
        page.get_by_role("button", name="More").click()
        expect(page.get_by_text(f"{count} of {count}")).to_be_visible()


def test_a_page_outlives_a_dropped_connection_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as running:
        page = visit("about:blank", reduced_motion="reduce")
        page.add_init_script(
            "WebSocket = class extends WebSocket { constructor(...a) { self.line = super(...a) } }"
        )
        page.goto(f"{running.url}/learn?lesson=wild&seed=1&guess=0.5")
        more = page.get_by_role("button", name="+10", exact=True)
        more.click()
        expect(page).to_have_url(re.compile("trials=10$"))
        half_a_message = """line.onmessage({data: '{"msgtype": "PATCH-DOC"}'})"""
        page.evaluate(f"{half_a_message}; self.dropped = line; line.close(4000)")
        page.wait_for_function("line !== dropped && line.readyState === WebSocket.OPEN")
        expect(page.locator("#offline")).to_be_hidden()
        assert not page.faults

        running.kill()
        expect(page.locator("#offline")).to_be_visible()
        with page.expect_event("load"):
            running.start()
        more.click()
        expect(page.locator(".score.seen")).to_contain_text("From 20 spins")
        page.faults.clear()  # of the lost connection
        page.goto("about:blank")
    assert not running.log.read_text()


def test_four_teams_show_an_estimate_until_their_solve_ends(rigged, visit):
    scenario = replace(Scenario.load("four-teams"), board=Board(8, [4]))
    query = scenario_query(scenario)
    urlopen(f"{rigged.url}/hold").close()
    watch = visit(rigged.url + link("/watch", query)[1:], reduced_motion="reduce")
    expect(watch.locator(".odds .tag")).to_have_text("Estimate")
    lab = visit(rigged.url + link("/lab", query)[1:])
    expect(lab.locator(".answer .tag")).to_have_text("Estimate")
    expect(lab.get_by_text("Exact solve: waiting for other runs")).to_be_visible()

    urlopen(f"{rigged.url}/go").close()
    expect(watch.locator(".odds .tag")).to_have_text("Exact")
    chances = solve(scenario).win_probability
    expect(lab.locator(".answer strong")).to_have_text([f"{chance:.2%}" for chance in chances])
