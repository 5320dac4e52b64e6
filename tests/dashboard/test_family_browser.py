from families import Device, seed_for
from playwright.sync_api import expect
from serving import PHONE, Server, overflows, serious_violations

from cranium.agents.skill import Log
from cranium.dashboard.storage import Database
from cranium.dashboard.table.family import Family

# The first card is known, and no clock runs out, however slow the machine.
STEADY = """
from cranium.dashboard.match import room
from cranium.dashboard.rooms import Clock
room.new_seed, Clock.run = lambda: {seed}, lambda *_: None
"""
STILL = {"reduced_motion": "reduce"}
ACROSS, DOWN = [(0.2, 0.2), (0.8, 0.2)], [(0.5, 0.5), (0.5, 0.85)]


def test_a_whole_game_on_three_phones_and_a_screen_with_one_dropping_out(visit, tmp_path):
    seed = seed_for(tmp_path / "rehearsal", "cloodle", "Club card", teams=3)
    with Server(tmp_path, prelude=STEADY.format(seed=seed)) as server:
        screen = Device(visit(f"{server.url}/table", **STILL))
        heard = []
        screen.page.on(
            "websocket", lambda line: line.on("framereceived", lambda t: heard.append(t))
        )
        screen.set_up(teams=3)
        code = screen.page.locator(".code").inner_text()
        phones = [Device(visit(f"{server.url}/join?code={code}", PHONE, **STILL)) for _ in range(3)]
        for phone, team in zip(phones, ["Owls", "Foxes", "Otters"], strict=True):
            phone.join(team)
        expect(screen.page.locator(".joining li span")).to_have_text(["1 phone"] * 3)
        owls, foxes, otters = phones

        owls.press("Spin", "tap")
        for phone in phones:
            phone.at("ready").button("I’ll perform").tap()
        [answer] = {phone.page.locator(".secret strong").inner_text() for phone in phones}
        owls.press("Go!")
        owls.draw(*ACROSS)
        foxes.at("card").draw(*DOWN)
        assert screen.at("card").covers(0.8, 0.2, pad=0, wait=True)
        assert screen.covers(0.5, 0.85, pad=1, wait=True)
        assert not screen.covers(0.8, 0.2, pad=1)
        foxes.page.reload()
        assert foxes.covers(0.5, 0.85, wait=True)
        assert not overflows(foxes.page)
        assert not serious_violations(foxes.page)

        owls.page.close()
        expect(screen.page.locator(".remark")).to_contain_text("Owls: your phone has dropped out")
        assert "Cloodle" in (news := "".join(map(str, heard)))
        assert f'"{answer}"' not in news
        foxes.press("Foxes got it")
        expect(screen.page.locator(".card-answer")).to_have_text(answer)
        otters.at("reveal").press("Continue")

        def watch(card):
            """The Foxes' Finale brings one of the other two pads at least."""
            if card.activity.key not in ("sensosketch", "sculptorades") or device is not foxes:
                return
            pad = len(room.playing) // 2  # theirs is the second of a Club card's three
            expect(screen.page.locator(".playing-card h2")).to_have_text(card.activity.label)
            assert not screen.covers(0.5, 0.8, pad)
            foxes.draw(*DOWN)
            assert screen.covers(0.5, 0.8, pad, wait=True)
            assert foxes.covers(0.5, 0.8) == (card.activity.key == "sculptorades")
            met.add(card.activity.key)

        # The Owls go on at the shared screen. Only the Foxes get their cards.
        met, database = set(), Database(tmp_path)
        while (room := Family.load(database, screen.key)).playing:
            device = [screen, foxes, otters][room.playing[0] if len(room.playing) == 1 else 1]
            expect(device.arena).to_have_attribute("data-step", str(room.state.step))
            if room.stage == "ready":
                device.at("ready").play_cards(room, device is foxes, watch)
            else:
                device.at(room.stage).proceed()
        assert met
        expect(otters.at("over").page.locator(".title")).to_have_text("Foxes won!")
        log = screen.at("over").download("Save the log")
        assert {"Owls", "Foxes", "Otters"} == set(Log.of(log).teams)
        for device in (screen, foxes, otters):
            device.page.close()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
