"""Safari 15 and iPhones, as far as Chromium can be made to resemble them."""

import io
import re
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from serving import DESKTOP, PHONE, overflows

from cranium.dashboard.shell.scripts import without_static_blocks

AS_SAFARI_15 = """
  for (const kind of [Array, String, Object.getPrototypeOf(Int8Array)]) {
    for (const name of ["at", "findLast", "toSorted", "toReversed", "with"])
      delete kind.prototype[name]
  }
  for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name]
  for (const name of ["HTMLDialogElement", "OffscreenCanvas", "structuredClone", "reportError",
    "requestIdleCallback", "Iterator"]) delete window[name]
  delete Object.hasOwn
  delete AbortSignal.timeout
  delete Element.prototype.requestFullscreen
  delete Document.prototype.fullscreenEnabled
  delete Document.prototype.webkitFullscreenEnabled
  delete ShadowRoot.prototype.adoptedStyleSheets
  CSS.supports = () => false
"""
NEWER_CSS = re.compile(r"@container|container-type|\dcq[whm]|color-mix|light-dark|:has\(|\dsvh")


@pytest.fixture
def visit_as_safari_15(visit, server):
    def open_page(path, *screen, **options):
        page = visit("about:blank", *screen, **options)
        page.add_init_script(AS_SAFARI_15)
        page.goto(server.url + path)
        return page

    return open_page


def pixels(page, selector):
    shot = page.locator(selector).screenshot(animations="disabled")
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)


@pytest.mark.parametrize(
    ("path", "still", "screen", "theme"),
    [
        ("/play", ".lobby:has(.chance b)", PHONE, "light"),
        ("/lab?scenario=classroom", ".editor", DESKTOP, "dark"),
        ("/learn?seed=7", ".lesson:has(.chart)", DESKTOP, "light"),
        ("/shelf?game=connect-o-round", ".arena:has(.chute)", PHONE, "dark"),
        ("/class", ".door", PHONE, "dark"),
    ],
)
def test_a_page_looks_the_same_without_newer_features(
    visit, visit_as_safari_15, path, still, screen, theme
):
    options = {"color_scheme": theme, "reduced_motion": "reduce"}
    new, old = visit(path, screen, **options), visit_as_safari_15(path, screen, **options)
    wanted, shown = pixels(new, still), pixels(old, still)
    assert not NEWER_CSS.search("".join(old.locator("#main style").all_text_contents()))
    assert shown.shape == pytest.approx(wanted.shape, abs=1)
    height, width, _ = np.minimum(shown.shape, wanted.shape)
    assert np.mean(abs(shown[:height, :width] - wanted[:height, :width]) > 12) < 0.01


def test_a_teacher_manages_without_dialogs_or_a_full_screen(visit_as_safari_15):
    page = visit_as_safari_15("/class", permissions=["clipboard-read"])
    page.get_by_role("button", name="Open a room").click()
    page.get_by_role("button", name="Room…").click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    page.evaluate(
        "addEventListener('copy', event => selected = event.composedPath()[0].selectionEnd)"
    )
    page.get_by_role("button", name="Copy the secret").click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert re.search(r"class\?room=\w+#\w{32}$", link)
    assert page.evaluate("selected") == len(link)  # or older Safari would copy nothing
    expect(page.get_by_role("button", name="Full screen")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("path", ["/class", "/table"])
def test_an_older_browser_is_told_so(visit, path):
    page = visit(path)
    expect(page.get_by_text("too old")).to_be_hidden()
    page.locator("head style").evaluate_all(
        "all => all.map(one => one.innerHTML = one.innerHTML.replaceAll('aspect-ratio', 'unknown'))"
    )
    expect(page.get_by_role("alert")).to_contain_text("needs Safari 15")
    expect(page.locator("main")).to_be_hidden()


def test_a_static_block_still_runs_in_its_turn(visit):
    block = (
        b"class A{static a=[1];static{var n=2;this.a.push(n)}static{A.a.push(3)}static b=A.a+''}"
    )
    rewritten = without_static_blocks(block).decode()
    assert "static{" not in rewritten
    assert visit("about:blank").evaluate(f"({rewritten}).b") == "1,2,3"


def test_no_library_is_served_with_a_static_block(server):
    with urlopen(f"{server.url}/lab") as page:
        scripts = re.findall(r'<script[^>]* src="(static/[^"]+)"', page.read().decode())
    assert len(scripts) > 2
    for script in scripts:
        with urlopen(f"{server.url}/{script}") as answer:
            assert not re.search(rb"[{};]\s*static\s*\{", answer.read()), script


def test_a_silenced_iphone_is_asked_to_sound_the_timer(visit):
    page = visit("/table", PHONE)
    page.evaluate("navigator.audioSession = {type: 'auto'}")
    page.get_by_role("button", name="Start the game").tap()
    page.get_by_role("button", name="Spin").tap()
    page.wait_for_function("navigator.audioSession.type === 'playback'")


# Links in a sentence, a board's pieces and the Lab's grid of rates are as large as they can be.
# The timer's button takes taps from beyond its edge.
AWKWARD = """all => all.flatMap(one => {
  const target = one.matches("[type=checkbox]") ? one.closest("label") : one
  const {width, height} = target.getBoundingClientRect()
  const excused = one.matches("p a:not(.pill), .felt *, .ring button, .skip")
  const typed = one.matches("select, input:not([type=range], [type=checkbox], [type=file])")
  const small = !excused && (height < 43.5 || width < (one.matches(".rates *") ? 36 : 43.5))
  const zooms = typed && parseFloat(getComputedStyle(one).fontSize) < 16
  return one.checkVisibility() && (small || zooms) ? `${width}×${height} ${one.outerHTML}` : []
})"""


@pytest.mark.parametrize(
    ("path", "last"),
    [
        ("/", ".controls"),
        ("/play", ".bot"),
        ("/puzzles", ".picks"),
        ("/table", ".seats"),
        ("/watch", ".controls"),
        ("/lab", ".answer strong"),
        ("/learn", ".chart"),
        ("/class", ".door"),
        ("/shelf", "li.card"),
        ("/shelf?game=connect-o-round", ".line-up"),
        ("/join", ".ask"),
    ],
)
def test_a_finger_can_hit_everything_and_no_box_makes_an_iphone_zoom(visit, path, last):
    page = visit(path, PHONE, reduced_motion="reduce")
    page.locator(last).first.wait_for()
    page.locator("details").evaluate_all("all => all.map(one => one.open = true)")
    assert page.locator("a, button, input, select, summary").evaluate_all(AWKWARD) == []
    assert not overflows(page)
