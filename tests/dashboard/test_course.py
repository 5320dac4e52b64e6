"""The lessons from `dice` to `power`, against counts by brute force; and the unit plans."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from statistics import fmean

import numpy as np
import pytest
from marked import assert_marked, chance_of, coin, printed
from scipy import integrate

from cranium.agents import play, solve
from cranium.dashboard.lessons import LESSONS, papers
from cranium.dashboard.lessons.course.venn import PILE
from cranium.dashboard.lessons.draws import PART
from cranium.dashboard.lessons.units import UNITS
from cranium.dashboard.pieces import madness_card
from cranium.engine import Cards, Position, Scenario, Team, Timer

KEYS = "dice", "venn", "club", "spread", "means", "power"
CLASSROOM = Scenario.load("classroom")
each_level = pytest.mark.parametrize("level", [12, 16])


def setting(lesson, key):
    return next(one.value for one in lesson.settings if one.key == key)


def share(event, cases):
    return fmean(event(*case) for case in cases)


def totals(draw, times):
    """The chance of each total of so many independent draws, added one at a time."""
    found = {0: 1.0}
    for _ in range(times):
        later = defaultdict(float)
        for (total, p), (more, q) in product(found.items(), draw.items()):
            later[total + more] += p * q
        found = later
    return found


def at_least(wins, games, p):
    return sum(chance for total, chance in totals(coin(p), games).items() if total >= wins)


def deviation(chances):
    mean = sum(x * p for x, p in chances.items())
    return sum((x - mean) ** 2 * p for x, p in chances.items()) ** 0.5


def fits(cards):
    return lambda head, body: any(head in (h, "wild") and body in (b, "wild") for h, b in cards)


@each_level
def test_dice(level):
    def work(lesson):
        heads, bodies = (
            re.findall(r"\w+", die) for die in re.findall(r": (.*?) or", lesson.givens[0])
        )
        rolls = list(product([*heads, "wild"], [*bodies, "wild"]))
        match = fits(re.findall(r"the (\w+) with (\w+)", lesson.givens[2]))
        blocks = Counter(
            (head == "wild", body == "wild") for head, body in rolls if match(head, body)
        )
        assert lesson.exact == pytest.approx(share(match, rolls))
        found = dict(
            zip(
                ("named", "heads", "bodies", "wilds"),
                map(blocks.get, product((0, 1), repeat=2)),
                strict=True,
            )
        )
        found |= {"rolls": len(rolls), "wins": blocks.total(), "answer": share(match, rolls)}
        if level == 12:
            return found | {"expected": 180 * share(match, rolls)}
        return found | {"given": share(match, [roll for roll in rolls if "wild" in roll])}

    def checks(_, figures):
        *ends, total = map(int, figures["total"])
        small, large = ends[1], ends[-1]
        numbered = product(range(1, small + 1), range(1, large + 1))
        key, cards = ("card", [(0, 0)]) if level == 12 else ("cards", [(0, 0), (1, 1)])
        faces, wilds = map(int, figures[key])
        die = [*range(faces - wilds), *["wild"] * wilds]
        return {
            "total": share(lambda a, b: a + b == total, numbered),
            key: share(fits(cards), product(die, die)),
        }

    assert_marked(LESSONS["dice"], level, work, checks)


@each_level
def test_venn(level):
    def work(lesson):
        names = [madness_card(card)["name"] for card in PILE[: setting(lesson, "cards")]]
        assert len(set(names) - {"two striped red moons"}) == len(names)
        cards = [(" red " in name, "moon" in name) for name in names]
        regions, answer = Counter(cards), share(lambda red, moon: red or moon, cards)
        assert lesson.exact == pytest.approx(answer)
        found = {"both": regions[1, 1], "red": regions[1, 0], "moon": regions[0, 1]}
        found |= {"neither": regions[0, 0], "answer": answer}
        if level == 12:
            return found | {"wins": sum(map(any, cards))}
        red, moon = np.mean(cards, axis=0)
        both = share(lambda red, moon: red and moon, cards)
        verdict = lesson.work().questions["independent"].right
        assert verdict.startswith("Independent") == (abs(red * moon - both) < 1e-12)
        return found | {"p-red": red, "p-moon": moon, "p-both": both, "product": red * moon}

    def checks(_, figures):
        if level == 12:
            size, cats, dogs, both = map(int, figures["pets"])
            owners = set(range(cats)) | set(range(cats - both, cats - both + dogs))
            return {"pets": size - len(owners), "either": len(owners) / size}
        a, b, either = (round(100 * figure) for figure in figures["overlap"])
        first, second = set(range(a)), set(range(either - b, either))
        return {"overlap": len(first & second) / 100, "one": len(first ^ second) / 100}

    assert_marked(LESSONS["venn"], level, work, checks)


@each_level
def test_club(level):
    def dealt(cards, clubs, drawn):
        return list(permutations(["club"] * clubs + ["plain"] * (cards - clubs), drawn))

    def work(lesson):
        cards, clubs = map(int, printed(lesson.givens[1]))
        pairs, kinds = dealt(cards, clubs, 2), ("club", "plain")
        paths, firsts = Counter(pairs), Counter(first for first, _ in pairs)
        found = {"answer": share(lambda *pair: "club" in pair, pairs)}
        assert lesson.exact == pytest.approx(found["answer"])
        if level == 12:
            for kind in kinds:
                deck = [card for (card,) in dealt(cards, clubs, 1)]
                deck.remove(kind)
                found |= {f"clubs-{kind}": deck.count("club"), f"cards-{kind}": len(deck)}
            found |= {f"{a}-{b}": count for (a, b), count in paths.items()}
            return found | firsts | {"wins": sum("club" in pair for pair in pairs)}
        found |= {kind: firsts[kind] / len(pairs) for kind in kinds}
        for (a, b), count in paths.items():
            found |= {f"{a}-{b}": count / firsts[a], f"path-{a}-{b}": count / len(pairs)}
        return found | {"second": share(lambda _, second: second == "club", pairs)}

    def checks(_, figures):
        deck = [*map(int, figures["next" if level == 12 else "mixed"])]
        pairs, all_clubs = dealt(*deck, 2), lambda *cards: "plain" not in cards
        if level == 12:
            after = [pair for pair in pairs if pair[0] == "club"]
            return {"next": share(all_clubs, after), "both": share(all_clubs, pairs)}
        return {"mixed": share(str.__ne__, pairs), "three": share(all_clubs, dealt(*deck, 3))}

    assert_marked(LESSONS["club"], level, work, checks)


@each_level
def test_spread(level):
    def work(lesson):
        p, (k, n) = setting(lesson, "rate"), map(int, printed(lesson.question))
        scores, orders = totals(coin(p), n), Counter(map(sum, product((0, 1), repeat=4)))
        assert lesson.exact == pytest.approx(scores[k])
        found = {f"orders-{x}": count for x, count in orders.items()} | {"answer": scores[k]}
        if level == 12:
            return found | {"orders": totals({0: 1, 1: 1}, n)[k], "sets": round(100 * scores[k])}
        small = {x: chance_of(lambda *m, x=x: sum(m) == x, *[coin(p)] * 4) for x in orders}
        found |= {f"small-{x}": chance for x, chance in small.items()}
        mean = sum(x * chance for x, chance in small.items())
        return found | {
            "mean": mean,
            "small": deviation(small) ** 2,
            "deviation": deviation(scores),
        }

    def checks(_, figures):
        if level == 12:
            (p, many), (misses, few) = figures["expected"], figures["misses"]
            return {
                "expected": sum(x * q for x, q in totals(coin(p), int(many)).items()),
                "misses": sum(sum(way) == misses for way in product((0, 1), repeat=int(few))),
            }
        (p, n, k), [many] = figures["exactly"], figures["long"]
        scores = totals(coin(p), int(n))
        return {"exactly": scores[k], "long": deviation(totals(coin(p), int(many)))}

    assert_marked(LESSONS["spread"], level, work, checks)


@cache
def night_totals(games):
    """From the chance of winning on each turn, which the lesson does not use."""
    flow = solve(CLASSROOM).flow(Position((0, 0), 0))
    lengths = {turn: float(won.sum()) for turn, (_, won) in zip(range(90), flow, strict=False)}
    return totals({turn: p for turn, p in lengths.items() if p > 1e-14}, games)


def normal_area(z):
    return integrate.quad(lambda x: np.exp(-x * x / 2), z, 40)[0] / np.sqrt(2 * np.pi)


@each_level
def test_means(level):
    def work(lesson):
        n, limit = printed(lesson.question)
        nights = night_totals(int(n))
        late = sum(p for total, p in nights.items() if total / n > limit)
        assert lesson.exact == pytest.approx(late, abs=1e-8)
        if level == 12:
            turns = printed(lesson.work().parts[0].words)
            bands = [
                (printed(band), printed(count)[0])
                for band, count in lesson.work().parts[1].rows[1:]
            ]
            over = sum(count for ends, count in bands[1:] if ends[0] >= limit)
            assert (over, len(turns), sum(c for _, c in bands)) == (round(1000 * late), n, 1000)
            return {"total": sum(turns), "mean": fmean(turns), "late": over, "answer": over / 1000}
        mean, spread, *_ = printed(lesson.givens[1])
        assert spread / n**0.5 == pytest.approx(deviation(nights) / n, rel=0.01)
        assert mean == round(sum(total * p for total, p in nights.items()) / n, 1)
        z = (limit - mean) / (spread / n**0.5)
        assert normal_area(z) == pytest.approx(late, abs=0.025)
        return {"centre": mean, "error": spread / n**0.5, "z": z, "answer": normal_area(z)}

    def checks(_, figures):
        if level == 12:
            late, nights = figures["nights"]
            return {"average": fmean(figures["average"]), "nights": nights - late * nights}
        (mean, spread, n), [limit] = figures["narrow"], figures["tail"]
        error = deviation(totals({spread: 0.5, -spread: 0.5}, int(n))) / n
        return {"narrow": error, "tail": 1 - normal_area((limit - mean) / error)}

    assert_marked(LESSONS["means"], level, work, checks)


def critical(games, level):
    return min(wins for wins in range(games + 2) if at_least(wins, games, 0.5) <= level)


@each_level
def test_power(level):
    owls = CLASSROOM.teams[0]
    twins = replace(CLASSROOM, teams=[owls, replace(owls, name="Twins")], timer=Timer(1))
    p = solve(twins, ["random", "greedy"]).win_probability[1]

    def work(lesson):
        n = setting(lesson, "games")
        mark = critical(n, 0.05)
        assert printed(lesson.givens[1])[-1] == mark
        assert lesson.exact == pytest.approx(at_least(mark, n, p))
        alarm, lower = at_least(mark, n, 0.5), at_least(mark - 1, n, 0.5)
        if level == 12:
            rows = [[printed(cell)[0] for cell in row] for row in lesson.work().parts[0].rows[1:]]
            passes, misses = (
                sum(row[2] for row in rows if (row[0] >= mark) == up) for up in (1, 0)
            )
            alarms, easier = (sum(row[1] for row in rows if row[0] >= c) for c in (mark, mark - 1))
            assert [alarms, easier, passes] == [
                round(1000 * x) for x in (alarm, lower, lesson.exact)
            ]
            return {"alarms": alarms, "misses": misses, "answer": passes / 1000, "easier": easier}
        power = at_least(mark, n, *printed(lesson.givens[0]))
        assert lesson.work().questions["answer"].accepts(lesson.exact)
        return {"lower": lower, "alarm": alarm, "answer": power, "miss": 1 - power}

    def checks(_, figures):
        if level == 12:
            (alarm, plain), (power, good) = figures["false"], figures["missed"]
            return {"false": alarm * plain, "missed": good - power * good}
        (n, *_, alpha), (games, mark, p) = figures["critical"], figures["power"]
        return {"critical": critical(int(n), alpha), "power": at_least(mark, int(games), p)}

    assert_marked(LESSONS["power"], level, work, checks)


@pytest.mark.parametrize("key", KEYS)
@each_level
def test_no_misconception_gives_a_rooms_answer(key, level):
    for variant in [{}, *LESSONS[key].variants]:
        lesson = LESSONS[key](level=level, **variant)
        assert not [cell.key for cell in lesson.work().cells if cell.coincidences], variant
        assert abs(lesson.exact - 0.5) > 0.02, variant


def seen_in_the_scene(scene):
    """What somebody who watched a trial would say that it adds to the estimate."""
    match scene["kind"]:
        case "rolling":
            head, body = (face if face < 4 else "wild" for face in scene["faces"])
            assert scene["matched"] == [
                fits([card.values()])(head, body) for card in scene["cards"]
            ]
            return any(scene["matched"])
        case "comparing":
            same = [
                scene["card"][feature] == scene["top"][feature] for feature in ("colour", "shape")
            ]
            assert scene["verdicts"] == same
            return any(same)
        case "deck":
            assert len(set(scene["taken"]) & set(range(scene["cards"]))) == 2
            return min(scene["taken"]) < scene["clubs"]
        case "pegs":
            return scene["rights"][scene["cards"] - 1] == scene["target"]
        case "lengths":
            return sum(scene["played"]) / scene["games"] > scene["limit"]
    return sum(scene["results"]) >= scene["needed"]


@pytest.mark.parametrize("key", KEYS)
def test_the_scene_shows_the_trial_that_is_counted(key):
    lesson = LESSONS[key]()
    counted = [lesson.outcomes[outcome].value for outcome in lesson.draw(4, 7, 0, 30)]
    scripts = json.loads(json.dumps([lesson.script(4, 7, number) for number in range(30)]))
    assert [seen_in_the_scene(script["beats"][-1]["scene"]) for script in scripts] == counted
    assert set(counted) == {0, 1}


def test_nights_and_matches_are_real_games():
    lesson = LESSONS["means"](games=3)
    games = [play(lesson.scenario, seed=5, number=game * PART) for game in range(3)]
    assert lesson.script(5, 0, 0)["beats"][-1]["scene"]["played"] == [g.turns_played for g in games]
    lesson = LESSONS["power"](games=10)
    games = [play(lesson.scenario, "greedy,random", seed=5, number=g * PART) for g in range(10)]
    assert lesson.script(5, 0, 0)["beats"][-1]["scene"]["results"] == [g.winner == 0 for g in games]


def test_a_pointless_lesson_says_why():
    assert "sure to come" in LESSONS["club"](cards=4, clubs=3).why_not
    assert "only one way" in LESSONS["spread"](cards=5, rate=0.95).why_not
    assert "little to do" in LESSONS["power"](team="Foxes").why_not
    quick = [Team(name, 1, 1, 1) for name in "AB"]
    sure = replace(CLASSROOM, teams=quick, timer=Timer(0, [1]), cards=Cards(0))
    assert "about as long" in LESSONS["means"](sure).why_not


def test_the_unit_plans_teach_every_standard_that_they_list():
    assert {period.lesson for unit in UNITS for period in unit.periods} > set(LESSONS)
    for unit in UNITS:
        listed = {code for asked in unit.exams.values() for code in asked}
        assert {code for period in unit.periods for code in period.codes} == listed
    page = papers.teachers_page(LESSONS["venn"](level=12))
    assert re.findall(r"open>\s*<summary>(.*?)<", page) == ["Grade 7 or GCSE"]
    assert "lesson=power&amp;level=16" in page
    assert "GCSE P4, P6, P7" in page
