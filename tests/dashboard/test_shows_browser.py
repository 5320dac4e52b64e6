"""The seven shows, performed in a browser on a clock that the test moves."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from serving import PHONE, serious_violations

from cranium.dashboard.cards import Box, shows
from cranium.dashboard.components import assets

ART = {
    "cloodle": "house",
    "sensosketch": "heart",
    "zooma": "sun",
    "sculptorades": "red lump 50,50 20,10; blue coil 5 10,10 50,20 90,10",
    "cameo": "+ R o:0,0,5; R=18,84 | R=32,76",
    "sideshow": "+ R~L; R=18,84 | R=32,76",
}

# `advance` gives one frame, some seconds on, so that no test waits for real time.
HARNESS = """async () => {
  const {perform} = await import("cranium/cards/shows/show")
  const waiting = new Map(), main = document.querySelector("main")
  let now = 0, requests = 0
  performance.now = () => now
  window.requestAnimationFrame = callback => (waiting.set(++requests, callback), requests)
  window.cancelAnimationFrame = request => waiting.delete(request)
  window.advance = seconds => {
    now += 1000 * seconds
    for (const [request, callback] of [...waiting]) waiting.delete(request), callback()
    return main.innerHTML.replace(/show-\\d+/g, "")
  }
  window.start = (show, options) => {
    window.running?.stop()
    window.running = perform(main, show, options)
    return advance(0)
  }
}"""


@pytest.fixture
def page(visit):
    page = visit("about:blank", PHONE)
    imports = json.dumps(assets.modules("cards/shows/show"))
    page.set_content(
        f"<html lang=en><title>Shows</title><style>{''.join(assets.styles(*shows.STYLES))}</style>"
        f"<script type=importmap>{imports}</script><main></main>"
    )
    page.evaluate(HARNESS)
    return page


def start(page, show, **options):
    return page.evaluate("([show, options]) => start(show, options)", [show, options])


def advance(page, seconds):
    return page.evaluate("advance", seconds)


def test_pictures_and_mimes_unfold_resume_and_stop(page):
    for activity, art in ART.items():
        show = shows.show(activity, art, 1)
        frames = [start(page, show, seconds=30), advance(page, 4), advance(page, 6)]
        assert len(set(frames)) == 3, activity
        if "poses" not in show:  # a picture is whole at a third of the time
            assert advance(page, 10) == frames[2], activity
        assert start(page, show, seconds=30, elapsed=4) == frames[1], activity
        page.evaluate("running.stop()")
        assert advance(page, 3) == frames[1], activity

        still = start(page, show, seconds=None, reducedMotion=True)
        assert advance(page, 0.5) == still, activity
        assert advance(page, 10) != still, activity

        if activity not in ("cloodle", "sensosketch"):  # the rest keep something back
            start(page, shows.show(activity, art.replace("+", "?"), 1), elapsed=40)
            before = advance(page, 0)
            page.evaluate("running.finish()")
            assert advance(page, 0) != before, activity


# A prop may swing past the face, but it may not come to rest across it.
SLIPS = """async acts => {
  const {joints, poseAt, propLines} = await import("cranium/cards/shows/skeleton")
  const slips = new Set()
  for (const [name, {poses, props}] of Object.entries(JSON.parse(acts))) {
    poses.forEach((to, index) => {
      for (const share of [0.25, 0.5, 0.75, 0.999]) {
        const pose = poseAt([poses.at(index - 1), to], share * to.t[0], same => same)
        const {limbs, anchors} = joints(pose), [x, y] = anchors.head[0]
        const lines = prop => propLines(prop, pose, anchors)
        const points = [...Object.values(limbs), ...props.flatMap(lines), [[x, y - 10]]].flat()
        if (!points.every(([, height]) => height >= -4)) slips.add(`${name}: floor`)
        const crosses = ([bx, by], i, line) => {
          const [ax, ay] = line[i - 1] ?? line[i], dx = bx - ax, dy = by - ay
          const along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)
          const nearest = Math.max(0, Math.min(1, along))
          return Math.hypot(ax + nearest * dx - x, ay + nearest * dy - y) < 5
        }
        const loose = props.filter(prop => !["head", "stage"].includes(prop.anchors[0]))
        if (share > 0.9 && loose.flatMap(lines).some(line => line.some(crosses))) {
          slips.add(`${name}: face`)
        }
      }
    })
  }
  return [...slips]
}"""


def test_no_prop_passes_through_the_floor_or_rests_across_the_face(page):
    acts = {"sunk": "+ R M0,0 v-50; grin | sad", "stuck": "+ R M0,0 h-50; R=20,72 | sad"}
    acts |= {card.answer: card.art for card in Box() if card.activity.key in ("cameo", "sideshow")}
    made = {name: shows.show("cameo", art, 0) for name, art in acts.items()}
    assert page.evaluate(SLIPS, json.dumps(made)) == ["sunk: floor", "stuck: face"]


def test_a_tune_is_hummed_at_its_pitches_and_can_be_played_again(page):
    show = shows.show("humdinger", "60: C G z c", 1)
    rate = 8000
    sound = page.evaluate(
        """async ([notes, rate]) => {
          const {sing} = await import("cranium/cards/shows/tune")
          const audio = new OfflineAudioContext(1, 4 * rate, rate)
          sing(audio, notes, 0)
          return JSON.stringify([...(await audio.startRendering()).getChannelData(0)])
        }""",
        [show["notes"], rate],
    )
    seconds = np.reshape(json.loads(sound), (4, rate))
    for pitch, at, _ in show["notes"]:
        hertz = np.abs(np.fft.rfft(seconds[int(at)])).argmax()
        assert 69 + 12 * np.log2(hertz / 440) == pytest.approx(pitch, abs=0.2)
    assert np.abs(seconds[2, rate // 4 :]).max() < 0.001 < np.abs(seconds).max() < 1

    finished = start(page, shows.show("humdinger", "1: C G", 1), elapsed=300)
    button = page.get_by_role("button", name="Play it again")
    assert not serious_violations(page)
    button.press("Enter")
    assert advance(page, 0) != finished
    page.evaluate("running.stop()")
    expect(page.get_by_role("button")).to_have_count(0)
