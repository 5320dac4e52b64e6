"""Whole lessons, with a projector and phones."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def opened(visit, url):
    teacher = visit(f"{url}/class", reduced_motion="reduce")
    press(teacher, "Open a room")
    return teacher, teacher.locator(".join .code").inner_text()


def join(phone, name):
    phone.get_by_label("Your nickname").fill(name)
    press(phone, "Join")


def predict(phone):
    phone.get_by_role("slider").first.press("End")
    if phone.locator(".because").count():
        phone.locator(".because button").first.click()
    press(phone, "Lock it in")


def test_a_lesson_from_joining_to_deleting_the_room(visit, server):
    teacher, code = opened(visit, server.url)
    expect(teacher.get_by_text("Phones cannot reach this server.")).to_be_visible()
    secret = teacher.evaluate("code => localStorage['cranium-teacher-' + code]", code)
    phone = visit(f"{server.url}/class?code=AAAAA", PHONE, reduced_motion="reduce")
    expect(phone.get_by_text("No room has that code")).to_be_visible()
    assert not serious_violations(phone)
    phone.get_by_label("The code on the projector").fill(code.lower())
    press(phone, "Join the class")
    join(phone, "<b>Ada</b>")
    expect(teacher.locator(".chip")).to_contain_text("<b>Ada</b>")
    assert not serious_violations(teacher)

    press(teacher, re.compile("Two out of three"))
    predict(phone)
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    press(teacher, "Settings")
    teacher.get_by_role("slider", name="Chance of success").press("End")
    expect(teacher.get_by_text("so the tree has only one path")).to_be_visible()
    teacher.get_by_role("slider", name="Chance of success").fill("0.6")
    expect(teacher.get_by_role("dialog")).to_contain_text("with probability 0.6.")
    assert not serious_violations(teacher)
    press(teacher, "Start again with this question")
    expect(phone.get_by_text("with probability 0.6.")).to_be_visible()
    predict(phone)
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    press(teacher, "Try it →")
    press(phone, "+1")
    expect(phone.get_by_text(re.compile("^Rally 1: "))).to_be_visible()
    press(teacher, "Run many →")
    press(phone, "+100")
    expect(teacher.get_by_text("Class: 101 Rallies")).to_be_visible()

    press(teacher, "Type in tallies")
    press(teacher, "Print slips of trials")
    expect(teacher.frame_locator("iframe").locator("li")).to_have_count(36 * 20)
    teacher.get_by_label("✓✓✓").fill("9")
    press(teacher, "Save")
    expect(teacher.get_by_text("Saved Group 1.")).to_be_visible()
    expect(teacher.get_by_label("Name", exact=True)).to_have_value("Group 2")
    press(teacher, "Save")
    expect(teacher.get_by_role("dialog")).to_contain_text("Give the group a prediction")
    teacher.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(phone.get_by_text("Class: 110 Rallies")).to_be_visible()
    press(teacher, "Pause")
    expect(phone.get_by_role("heading", name="Paused")).to_be_visible()
    press(teacher, "Work it out →")
    phone.get_by_label("P(X = 2)").fill("14.4%")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("The miss can come first, second or last.")).to_be_visible()
    press(teacher, "Show the class’s slips")
    expect(teacher.get_by_text("Counts one order only: 1")).to_be_visible()
    assert not serious_violations(teacher)
    press(teacher, "Reveal →")
    expect(phone.locator(".score.exact strong")).to_have_text("64.8%")
    assert not serious_violations(teacher)
    press(teacher, "Ask questions →")
    press(phone, re.compile("^No: some paths"))
    expect(teacher.get_by_text("1 answered")).to_be_visible()
    expect(teacher.locator(".chip").first).to_contain_text("1 of 3 right")
    assert not serious_violations(phone)
    assert not overflows(phone)

    remote = visit(f"{server.url}/class?room={code}#{secret}", PHONE)
    press(remote, "Hide names")
    expect(teacher.locator(".chip").first).to_contain_text("Student 1")
    assert not overflows(remote)
    teacher.get_by_role("button", name="Room…").dblclick()  # the second is on the backdrop
    for page in teacher, remote:
        assert secret not in page.url + page.locator("#light").evaluate(
            "host => host.shadowRoot.innerHTML"
        )
    teacher.context.grant_permissions(["clipboard-read"])
    press(teacher, "Copy the secret teacher’s link")
    assert teacher.evaluate("navigator.clipboard.readText()").endswith(f"={code}#{secret}")
    with teacher.expect_download() as download:
        press(teacher, "Predictions and results")
    exported = download.value.path().read_text("utf-8")
    assert "rally,1,<b>Ada</b>,student,1.0,0," in exported
    assert "rally,2,<b>Ada</b>,student,1.0,101," in exported
    press(teacher, "Delete the room…")
    press(teacher, "Delete it")
    for page in teacher, phone:
        expect(page.get_by_text("This room has been deleted.")).to_be_visible()


def test_real_cards_lead_to_a_forecast_and_a_test(visit, server):
    teacher, code = opened(visit, server.url)
    press(teacher, "Rehearse with simulated students")
    press(teacher, re.compile("Real cards"))
    phone = visit(f"/class?code={code}", PHONE, color_scheme="dark", reduced_motion="reduce")
    join(phone, "Bo")
    expect(phone.get_by_text("include 24 simulated students")).to_be_visible()
    predict(phone)
    press(teacher, "Deal cards →")
    press(phone, "Start the first card")
    expect(phone.locator(".playing-card")).to_be_visible()
    press(teacher, "Pause")
    expect(phone.locator(".playing-card")).to_be_hidden()
    press(teacher, "Resume")
    press(phone, "Carry on")
    press(phone, "Pass")
    expect(teacher.locator(".glance .chip")).to_have_text(["Bo"])  # all that the class waits for
    expect(teacher.locator(".pips .done")).to_have_count(24)
    press(teacher, "Everyone…")
    expect(teacher.locator(".everyone .chip")).to_have_count(25)
    expect(teacher.locator(".everyone .chip.student")).to_contain_text("1 of 4")
    press(teacher, "Close")

    press(teacher, "Start the Rallies →")
    press(phone, "Start the first Rally")
    expect(phone.locator(".rally button")).to_have_count(3)
    assert not serious_violations(phone)
    for card in range(3):
        expect(phone.locator(".rally button").nth(card)).to_have_attribute("aria-pressed", "true")
        press(phone, "Pass")
    expect(phone.locator(".tally .played")).to_have_text("✕✕✕")
    expect(teacher.get_by_text("24 of 25 done")).to_be_visible()

    press(teacher, "Forecast the game →")
    for page in teacher, phone:
        expect(page.get_by_text(re.compile(r"The 95% interval is \d+% to \d+%"))).to_be_visible()
    press(teacher, "Test it →")
    expect(teacher.get_by_text("all-or-nothing Rallies of 144")).to_be_visible()
    assert not serious_violations(teacher)

    press(teacher, "Everyone…")
    teacher.locator(".everyone .chip.student").click()
    press(teacher, "Remove, with their results…")
    press(teacher, "Remove them")
    expect(phone.get_by_text("You are no longer in this room.")).to_be_visible()
    for page in teacher, phone:
        page.goto("about:blank")


def test_a_phone_follows_a_removal_a_step_back_and_a_cancelled_move(visit, server):
    teacher, code = opened(visit, server.url)
    phone = visit(f"/class?code={code}", PHONE, reduced_motion="reduce")
    join(phone, "Ada")
    press(teacher, re.compile("Two out of three"))
    predict(phone)
    expect(phone.get_by_text("Locked in ✓")).to_be_visible()
    for name in re.compile("Ada"), "Move to another phone", re.compile("changing phone"):
        press(teacher, name)
    press(teacher, "Cancel the move")
    expect(teacher.locator(".chip")).not_to_contain_text("changing phone")
    for name in re.compile("Ada"), "Remove, with their results…", "Remove them":
        press(teacher, name)
    join(phone, "Ada")
    expect(phone.get_by_role("button", name="Lock it in")).to_be_disabled()
    for name in "Try it →", "Run many →", "Work it out →", "Reveal →":
        press(teacher, name)
    expect(phone.locator(".score.exact")).to_be_visible()
    press(teacher, "Back")
    predict(phone)
    expect(phone.get_by_label("P(X = 2)")).to_be_enabled()
    for page in teacher, phone:
        page.goto("about:blank")


def test_a_groups_counts_follow_its_prediction_and_it_can_be_renamed(visit, server):
    teacher, _ = opened(visit, server.url)
    press(teacher, re.compile("Two out of three"))
    for box, text, onward in ("Prediction (%)", "40", "Try it →"), ("✓✓✓", "9", "Run many →"):
        press(teacher, "Type in tallies")
        teacher.get_by_label(box).fill(text)
        press(teacher, "Save")
        expect(teacher.get_by_text("Saved Group 1.")).to_be_visible()
        press(teacher, "Close")
        expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
        press(teacher, onward)
    press(teacher, re.compile("Group 1"))
    press(teacher, "Correct the tallies")
    expect(teacher.get_by_label("Prediction (%)")).to_have_value("40")
    teacher.get_by_label("Name", exact=True).fill("Window")
    press(teacher, "Save")
    expect(teacher.locator(".chip b")).to_have_text(["✓ Window"])
    expect(teacher.get_by_text("Class: 9 Rallies")).to_be_visible()
    teacher.goto("about:blank")


def test_either_the_cookie_or_the_stored_key_is_enough(visit, server):
    teacher, code = opened(visit, server.url)
    phone = visit(f"/class?code={code}", PHONE)
    join(phone, "Ada")
    expect(teacher.get_by_text("1 joined")).to_be_visible()
    for page, shown in (phone, "You’re in!"), (teacher, "1 joined"):
        page.evaluate("localStorage.clear(); sessionStorage.clear()")  # as Safari does
        page.reload()
        expect(page.get_by_text(shown)).to_be_visible()
        page.context.clear_cookies()  # which leaves only what the first release kept
        page.reload()
        expect(page.get_by_text(shown)).to_be_visible()
    press(teacher, "Room…")
    press(teacher, "Leave")
    expect(teacher.get_by_role("link", name=code)).to_be_visible()
    teacher.evaluate("localStorage.clear()")
    teacher.reload()
    teacher.get_by_role("link", name=code).click()
    press(teacher, "Room…")
    press(teacher, "Leave, and forget it on this computer")
    expect(teacher.get_by_role("button", name="Open a room")).to_be_visible()
    phone.goto(f"{server.url}/class?room={code}#{'0' * 32}")
    expect(phone.get_by_text("This link opens no room")).to_be_visible()
    teacher.goto(f"{server.url}/class?room={code}")  # the address that a teacher's browser shows
    press(teacher, "Join the class")
    expect(teacher.get_by_label("Your nickname")).to_be_visible()


def test_a_teachers_own_lesson_is_set_done_on_two_devices_and_marked(visit, server):
    teacher = visit("/class", reduced_motion="reduce", timezone_id="America/Bogota")
    for name in "Open a room", "Your own lessons…":
        press(teacher, name)
    code = teacher.locator(".join .code").inner_text()
    teacher.get_by_label("Start from").select_option("rally")
    for name in "Copy it", "+ Written":
        press(teacher, name)
    teacher.get_by_label("Title").fill("<i>Penalties</i>")
    teacher.get_by_role("textbox", name="Question").fill("Why?")
    with teacher.expect_download() as download:
        press(teacher, "Keep as a file")
    press(teacher, "Discard the changes")
    teacher.locator("dialog [type=file]").set_input_files(download.value.path())
    expect(teacher.get_by_role("button", name="Edit <i>Penalties</i>")).to_be_visible()
    for name in "Close", "Homework…":
        press(teacher, name)
    teacher.get_by_role("checkbox", name="Penalties").check()
    day = (datetime.now(UTC) + timedelta(7)).date()
    teacher.get_by_label("Deadline, by your clock").fill(f"{day}T18:30")  # five hours behind UTC
    press(teacher, "Set the homework")

    phone = visit(f"/class?code={code}", PHONE, timezone_id="Asia/Tokyo", locale="en-GB")
    join(phone, "Ada")
    expect(phone.locator(".tasks")).to_contain_text("8:30 GMT+9")
    passcode = phone.locator(".passcode").inner_text()
    press(phone, re.compile("<i>Penalties"))
    phone.get_by_label("In your own words").fill("<b>Three goes</b>")
    predict(phone)
    expect(phone.get_by_text("Locked in ✓")).to_be_visible()
    laptop = visit(f"/class?code={code}")
    join(laptop, "Ada")
    laptop.get_by_label("Your passcode").fill(passcode)
    for name in "Join", "Try it →", "Run many →", "Work it out →":
        press(laptop, name)
    laptop.get_by_label("P(X ≥ 2)").fill("1/2")
    laptop.keyboard.press("Enter")
    expect(phone.get_by_label("P(X ≥ 2)")).to_have_value("1/2")
    assert not overflows(phone)

    teacher.get_by_label("Move the deadline").fill(f"{day}T19:45")
    teacher.locator(".excused select").select_option("Ada")
    press(teacher, "Move it")
    expect(phone.get_by_text("9:45 GMT+9")).to_be_visible()
    press(teacher, "Marks: <i>Penalties</i>")
    expect(teacher.locator("td.wrong").last).to_contain_text("Treats outcomes as equally likely")
    assert not serious_violations(teacher)
    for name in "Writing", "Choose: Ada", "Project 1 without names":
        press(teacher, name)
    expect(teacher.locator(".projected li")).to_have_text("<b>Three goes</b>")
    assert "Ada" not in teacher.locator(".projector").inner_text()

    for name in "Marks", "Grid":
        press(teacher, name)
    file = '{"format": "cranium-hand-in", "version": 1, "lesson": "rally", "level": 16, "seed": 1, '
    file += '"name": "Bo", "work": {"answer": ["64.8%"]}}'
    teacher.get_by_label("Hand-ins").set_input_files(
        [
            {"name": f"{name}.json", "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in {"bo": file, "essay": "{}", "again": file}.items()
        ]
    )
    expect(teacher.get_by_text("Loaded 1 of 3 files. 1 had been loaded before.")).to_be_visible()
    expect(teacher.get_by_text("essay.json: not a hand-in")).to_be_visible()
    expect(teacher.locator(".gradebook tbody tr")).to_contain_text(["Bo1 of 13"])
    for page in teacher, phone, laptop:
        page.goto("about:blank")
