"""Design and compete: the challenges, the table, and the rounds in a room."""

import re
from itertools import product
from random import Random

import numpy as np
import plain
import pytest
from classes import School
from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations

from cranium.dashboard.classroom import classroom
from cranium.dashboard.classroom.contest import activity
from cranium.dashboard.classroom.contest.challenges import BestTeam, FairGame
from cranium.engine import Board, Cards, CraniumError, Scenario, Team

DESIGN, TABLE, REVISE, NEW_TABLE, FINAL = range(5)
KEYS = "creative_cat", "data_head", "star_performer", "word_worm", "rally", "wild", "stay"
FAIR_KEYS = "spaces", "planets", "club", "head_start", "first"
# Between them they use every option, and the last sorts between the others.
ADA, BO, CY = (4, 3, 0, 1, 2, 0, 0), (0, 4, 2, 0, 4, 2, 2), (3, 0, 2, 2, 3, 1, 1)


def submit(student, design, reason="Because.", keys=KEYS, **more):
    student.send("submit", design=dict(zip(keys, design, strict=True)), reason=reason, **more)


def pace(school, stage):
    school.teach("pace", stage=stage)
    school.settle()


def rows(guest):
    return {row["name"]: row for row in guest["me"]["table"]}


@pytest.fixture
def school(tmp_path):
    (school := School(tmp_path)).teach("begin", key="compete")
    return school


@pytest.fixture
def three(school):
    students = [school.join(name) for name in ("Ada", "Bo", "Cy")]
    for student, design in zip(students, (ADA, BO, CY), strict=True):
        submit(student, design, f"Reason of {student['me']['name']}")
    return students


def plain_game(one, other):
    """The first's chance, going first and going second, from the challenge as students read it."""

    def team(name, design):
        decks = [(20 + 20 * stars) / 100 for stars in design[:4]]
        return Team(name, decks, (50 + 10 * design[4]) / 100, decks)

    def rule(own, rival):
        decks = sorted(range(4), key=lambda deck: (-own[deck], rival[deck]))
        lead = max(decks, key=lambda deck: own[deck] - rival[deck])
        return [decks[0], lead, min(decks, key=rival.__getitem__)][own[5]], [0, 1, 3][own[6]]

    scenario = Scenario([team("A", one), team("B", other)], Board(20, [6, 13]), cards=Cards(0.5))
    return plain.solve(scenario, [rule(one, other), rule(other, one)])[:, 0]


def test_the_table_is_that_of_a_plain_second_calculation(school, three):
    pace(school, TABLE)
    designs = {"Ada": ADA, "Bo": BO, "Cy": CY}
    games = {
        (a, b): plain_game(designs[a], designs[b]) for a, b in product(designs, designs) if a < b
    }
    games |= {(b, a): 1 - chances[::-1] for (a, b), chances in games.items()}
    scores = {name: np.mean([it for (a, _), it in games.items() if a == name]) for name in designs}
    table = rows(school.teacher)
    assert list(table) == sorted(scores, key=scores.get, reverse=True)
    for place, (name, row) in enumerate(table.items(), 1):
        beats = sum(it.mean() > 0.5 for (a, _), it in games.items() if a == name)
        assert (row["place"], row["beats"]) == (place, beats)
        assert row["score"] == pytest.approx(scores[name], abs=1e-12)
    for student in three:
        for rival, *both in zip(table, *student["me"]["against"], strict=True):
            assert both == pytest.approx(games.get((student["me"]["name"], rival), both), abs=1e-5)
    pairings = school.table("pairings")
    assert len(pairings) == 6
    for row in pairings:
        both = games[row["student"], row["rival"]]
        exported = [float(row[name]) for name in ("going_first", "going_second", "chance")]
        assert exported == pytest.approx([*both, both.mean()], abs=1e-11)


def test_every_design_that_can_be_made_loses_clearly_to_another():
    challenge = BestTeam(0)
    spent = [stars for stars in product(range(5), repeat=5) if sum(stars) == challenge.budget]
    # Rivals are tried in the order that they last won, so a design takes only a few solves.
    rivals = [(*stars, 1, 0) for stars in sorted(spent, key=lambda it: -sum(n**3 for n in it))]
    designs = [(*stars, *menus) for stars in spent for menus in product(range(3), repeat=2)]
    assert len(designs) == 3429
    for design in designs:
        chances = ((one, np.mean(challenge.chances((one, design)))) for one in rivals)
        winner = next((one for one, chance in chances if chance > 0.57), None)
        assert winner, design
        rivals.insert(0, rivals.pop(rivals.index(winner)))


def test_a_fair_game_is_scored_by_a_plain_second_calculation(tmp_path):
    (school := School(tmp_path)).teach("begin", key="fair")
    said = [re.findall(r"(\d+)%", line) for line in school.teacher["brief"]["givens"][:2]]
    teams = [Team(name, *(int(n) / 100 for n in it)) for name, it in zip("HT", said, strict=True)]
    games = {
        "Ada": ((3, 2, 1, 4, 1), Board(12, [3, 6, 9]), 0.25, [1]),
        "Bo": ((3, 0, 0, 0, 2), Board(12, []), 0, [0, 1]),
    }
    chances = {}
    for name, (design, board, club, starters) in games.items():
        submit(school.join(name), design, keys=FAIR_KEYS)
        scenario = Scenario(teams, board, cards=Cards(club))
        chances[name] = plain.solve(scenario, ["greedy"] * 2, [0, design[3]])[starters, 0].mean()
    pace(school, FINAL)
    table = rows(school.teacher)
    assert list(table) == sorted(chances, key=lambda name: abs(chances[name] - 0.5))
    assert {name: row["score"] for name, row in table.items()} == pytest.approx(chances, abs=1e-12)
    assert school.teacher["overview"]["final"]["chance"] == pytest.approx(
        chances[next(iter(table))]
    )


@pytest.mark.parametrize("seed", range(len(FairGame.variants)))
def test_each_unfair_game_starts_far_from_fair_and_can_be_tipped_the_other_way(seed):
    start, other = (FairGame(seed).set_up((it,)) for it in [(0, 0, 0, 0, 0), (3, 3, 0, 5, 1)])
    assert start.overall(start.chances()) > 0.75
    assert other.overall(other.chances()) < 0.35


def test_designs_stay_hidden_until_their_table_and_reasons_from_other_students(school, three):
    def heard(guest, design):
        return str(list(design)).replace(" ", "") in "".join(guest.received)

    ada, bo, _ = three
    school.settle()
    assert heard(bo, BO)
    assert not any(heard(guest, BO) for guest in (ada, school.teacher))
    assert "Reason of" not in "".join(school.teacher.received)
    pace(school, REVISE)
    assert heard(ada, BO)
    submit(bo, revised := (2, 2, 2, 2, 2, 0, 0), "Second thoughts")
    school.settle()
    assert not any(heard(guest, revised) for guest in (ada, school.teacher))
    assert "Second thoughts" not in "".join(school.teacher.received)
    pace(school, FINAL)
    assert heard(ada, revised)
    assert ["Reason of Bo", "Second thoughts"] in school.teacher["overview"]["reasons"]
    assert not re.search("Reason of Bo|Second thoughts", "".join(ada.received))
    with pytest.raises(CraniumError, match="only the teacher"):
        ada.send("export", table="designs")
    school.teach("switch", name="anonymous", on=True)
    assert not re.search(
        r"(?<!Reason of )(Ada|Bo|Cy)\b", f"{ada['me']['table']} {school.teacher['overview']}"
    )


def test_a_revision_makes_a_new_table_and_all_of_it_is_stored_and_exported(school, three):
    ada, bo, _ = three
    pace(school, TABLE)
    first = rows(ada)
    with pytest.raises(CraniumError, match="after the table"):
        submit(ada, BO)
    pace(school, REVISE)
    submit(ada, BO, "=1+1\n<b>copied</b>\0")
    submit(school.join("Di"), ADA)
    submit(school.teacher, CY, "On paper", group="Back row")
    assert rows(bo) == first
    assert [one["done"] for one in school.teacher["roster"]] == [True, False, False, True, True]
    pace(school, NEW_TABLE)
    second = rows(ada)
    assert second["Ada"]["place"] == second["Bo"]["place"]
    assert (second["Cy"]["was"], second["Di"]["was"]) == (first["Cy"]["place"], None)
    school.restart()
    school.settle()
    assert rows(ada) == second

    school.teach("begin", key="rally")
    school.restart()
    exported = {(row["student"], row["round"]): row for row in school.table("designs")}
    assert len(exported) == 3 + 5
    assert exported["Ada", "2"]["reason"] == "'=1+1 <b>copied</b>"
    assert [exported["Ada", "1"][key] for key in KEYS] == [
        *("100", "80", "20", "40", "70", "My strongest deck", "Always move")
    ]
    assert (exported["Bo", "2"]["reason"], exported["Back row", "2"]["kind"]) == ("", "typed")
    assert float(exported["Di", "2"]["chance"]) == pytest.approx(second["Di"]["score"])
    assert {row["activity"] for row in school.table("students")} == {"rally"}


@pytest.mark.parametrize(
    ("design", "reason", "words"),
    [
        ((4, 4, 4, 0, 0, 0, 0), "Why not", "spends 10 stars, and this one spends 12"),
        ((4, 4, 0, 0, 0, 0, 0), "Why not", "this one spends 8"),
        ((5, 5, 0, 0, 0, 0, 0), "Why not", "creative_cat"),
        ((4, 4, 3, -1, 0, 0, 0), "Why not", "word_worm"),
        ((4, 4, 2, 0, 0, 3, 0), "Why not", "wild"),
        ((4, 4, 2, 0, 0, 0), "Why not", "lacks stay"),
        (ADA, " \n ", "write why"),
        (ADA, "x" * 401, "at most 400"),
    ],
)
def test_a_bad_design_is_refused_with_its_cause(school, design, reason, words):
    with pytest.raises(CraniumError, match=words):
        submit(ada := school.join("Ada"), design, reason, KEYS[: len(design)])
    assert ada["me"]["entries"] == [None]


def test_progress_is_shown_and_a_removal_changes_the_table(school, three, monkeypatch):
    monkeypatch.setattr(activity, "BATCH", 1)
    school.teach("pace", stage=TABLE)
    shown = []
    while isinstance(share := three[0]["me"]["table"], float):
        shown.append(share)
        school.settle(most=1)
    assert shown == pytest.approx([0, 1 / 3, 2 / 3])
    for left in (2, 1, 0):
        school.teach("remove", number=left + 1)
        pace(school, FINAL)
        assert len(rows(school.teacher)) == left
        assert bool(school.teacher["overview"]["final"]) == (left == 2)


def test_an_export_waits_for_its_games_without_holding_the_room(school, three, monkeypatch):
    monkeypatch.setattr(activity, "BATCH", 1)
    for key in "rally", "wild":
        school.teach("begin", key=key)
    school.restart()
    shares = []
    while "share" in (reply := school.teach("export", table="designs")):
        shares.append(reply["share"])
        school.settle(most=1)
    assert shares == pytest.approx([0, 1 / 3, 2 / 3])
    assert reply["download"]["text"].count("Reason of") == 3


def test_games_that_are_solved_once_for_all_their_likes_have_their_own_chances():
    challenge, random = BestTeam(0), Random(3)
    for _ in range(200):
        game = challenge.at_random(random), challenge.at_random(random)
        assert challenge.chances(game) == pytest.approx(challenge.set_up(game).chances(), abs=1e-12)


def test_a_rehearsal_has_a_circle_and_a_final_between_the_top_two(school, monkeypatch):
    monkeypatch.setattr(classroom, "SIMULATED_SECONDS", 0)
    school.teacher.room._random = Random(1)
    school.teach("rehearse", on=True)
    pace(school, DESIGN)
    pace(school, FINAL)
    table, overview = school.teacher["me"]["table"], school.teacher["overview"]
    assert len(table) == 24
    winners, losers, chances = zip(*overview["circle"], strict=True)
    assert losers == (*winners[1:], winners[0])
    assert min(chances) > 0.5
    assert overview["final"]["names"] == [row["name"] for row in table[:2]]
    assert overview["final"]["chance"] == pytest.approx(overview["grid"][0][1], abs=1e-5)
    for starter in 0, 1:
        script = school.teacher["overview"]["final"]["script"]
        assert script["beats"][0]["team"] == starter
        assert script["beats"][-1]["words"].endswith("won the game!")
        school.teach("run", count=1)


def test_a_contest_in_the_browser(server, visit):
    def press(page, *names):
        for name in names:
            page.get_by_role("button", name=re.compile(f"^{name}")).click()

    def design(page, *skills):
        for skill, stars in zip(skills, (4, 4, 2), strict=True):
            page.get_by_role("group", name=skill).locator(".stars > span").nth(stars - 1).click()

    writing = "<img src=x onerror=alert(1)>"
    teacher = visit(f"{server.url}/class")
    press(teacher, "Open a room", "Design and compete", "Type in a design")
    teacher.get_by_label("The group’s name").fill("Back row")
    design(teacher, "Creative Cat", "Data Head", "Rallies")
    teacher.get_by_label("Their reason").fill("Two perfect decks")
    press(teacher, "Hand it in")
    phone = visit(teacher.url.replace("room=", "code="), PHONE, reduced_motion="reduce")
    phone.get_by_label("Your nickname").fill("<b>Ada</b>")
    press(phone, "Join")
    expect(phone.get_by_role("button", name="Spend 10 more stars")).to_be_disabled()
    design(phone, "Word Worm", "Rallies", "Star Performer")
    phone.get_by_label("Why will").fill(writing)
    press(phone, "Hand it in")
    expect(phone.get_by_text("Handed in.")).to_be_visible()
    assert not serious_violations(phone)
    assert not overflows(phone)
    expect(teacher.get_by_text("2 of 2 done")).to_be_visible()

    press(teacher, "Show the table")
    expect(teacher.locator(".league tbody th")).to_have_text(["<b>Ada</b>", "Back row"])
    expect(phone.locator("button.rival")).to_contain_text("59.4%")
    press(teacher, "Room…")
    with teacher.expect_download() as download:
        press(teacher, "Contest pairings")
    assert "Back row,typed,<b>Ada</b>,0.40" in download.value.path().read_text("utf-8")
    press(teacher, "Close", "Reasons")
    expect(teacher.locator(".reasons li").first).to_contain_text(writing)
    press(teacher, "Revise")
    expect(phone.get_by_label("Why are you keeping")).to_be_empty()
    expect(phone.locator(".skill .filled")).to_have_count(10)
    press(teacher, "Show the new table", "Watch the final")
    expect(teacher.locator(".words")).to_contain_text("spun")  # it is played, turn by turn
    press(teacher, "Skip to the end")
    expect(teacher.get_by_text(re.compile("^Game 1: .* won$"))).to_be_visible()
    expect(teacher.locator(".board")).to_contain_text("<b>Ada</b>")
