"""Each party game, played to its end."""

import re

from playwright.sync_api import expect
from proxy import Proxy
from serving import PHONE, overflows, serious_violations

# Writes, judges and skips whatever comes up, from what is on show.
PLAY_ON = """arena => new Promise(done => {
  const seen = new WeakSet()
  const fresh = css => [...arena.querySelectorAll(css)].find(e => !seen.has(e) && seen.add(e))
  const timer = setInterval(async () => {
    if (arena.querySelector(".ending")) return done(clearInterval(timer))
    ;[...arena.querySelectorAll(".tools button")].find(b => b.textContent === "Skip")?.click()
    arena.querySelector(".ballot [aria-disabled=false]")?.click()
    const box = fresh("input")
    if (!box) return
    box.value = `${box.parentNode.textContent.match(/with ([A-Z])$/)?.[1] ?? ""} <i>pie pie pie`
    box.dispatchEvent(new Event("input"))
    setTimeout(() => box.form.requestSubmit())
  }, 30)
})"""

COUNT_NOTES = """() => {
  const {setTargetAtTime} = AudioParam.prototype
  window.pitches = []
  AudioParam.prototype.setTargetAtTime = function (value, ...rest) {
    if (value > 1) pitches.push(Math.round(69 + 12 * Math.log2(value / 440)))
    return setTargetAtTime.call(this, value, ...rest)
  }
}"""


def test_tune_twister_alone_by_keyboard(visit):
    page = visit("/shelf?game=tune-twister&seed=1", reduced_motion="reduce")
    page.get_by_label("Speed").select_option("16")
    page.evaluate(COUNT_NOTES)
    page.get_by_role("button", name="Twinkle").press("Enter")
    expect(page.get_by_label("A new line of 7 syllables")).to_be_focused()
    expect(page.locator(".hint")).to_contain_text("Vet is judging")
    page.keyboard.type("Pie and cake and jam and cheese")
    expect(page.locator(".fits")).to_have_text("7 of 7 syllables")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Pick your favourite")).to_be_visible()
    page.keyboard.press("2")
    page.locator(".arena").evaluate(PLAY_ON)
    expect(page.locator(".whole .line")).to_have_count(6)
    expect(page.locator(".whole .line").last).to_have_text("How I wonder what you are")
    expect(page.locator(".whole")).to_contain_text("Jane Taylor, 1806")
    expect(page.locator(".position")).to_contain_text("Likes food")
    expect(page.locator(".study")).to_contain_text("3 points")
    expect(page.locator(".long-run")).to_contain_text("Every game took 4 rounds.")
    page.wait_for_function("`${pitches}`.includes('61,61,68,68,70,70,68')")
    assert not serious_violations(page)


def test_wacky_words_on_a_phone_with_a_shared_screen(visit, server):
    screen = visit("/shelf?game=wacky-words&seats=friend,vet,chef&seed=1", reduced_motion="reduce")
    screen.get_by_label("Speed").select_option("16")
    screen.get_by_role("button", name="Invite your friend").click()
    with Proxy(server) as network:
        phone = visit(f"{network.url}/join?code={screen.locator('.code').inner_text()}", PHONE)
        phone.get_by_label("Your name").fill("<b>Ann")
        phone.get_by_role("button", name="Take seat 1").tap()
        phone.get_by_role("button", name="First Contact").tap()
        box = phone.get_by_label("beginning with")
        box.fill("1 half")
        network.cut()
        expect(screen.get_by_role("button", name="Go on without <b>Ann")).to_be_visible()
        phone.keyboard.type("-ty")
        network.mend()
        expect(screen.get_by_role("button", name="Go on without")).to_have_count(0)
        phone.keyboard.type("ped")
        expect(box).to_have_value("1 half-typed")
        phone.reload()
        expect(box).to_have_value("1 half-typed")
        phone.get_by_role("button", name="Hand it in").tap()
        expect(phone.locator(".toast")).to_contain_text("must begin with")
        assert not overflows(phone)
        assert not serious_violations(phone)
        phone.locator(".arena").evaluate(PLAY_ON)
        expect(screen.locator(".whole")).to_contain_text("<i>pie pie pie")
        expect(screen.locator(".whole .line")).to_have_count(6)
        screen.get_by_role("button", name="Print").click()
        paper = screen.frame_locator("iframe").locator("body")
        expect(paper).to_contain_text(re.compile(r"First Contact.*<i>pie.*<b>Ann \(\d+ point"))
        phone.close()
    phone.faults[:] = [fault for fault in phone.faults if not re.search("net::|WebSocket", fault)]
