"""The class attempts real cards. Its results give rates, a forecast and a test of independence."""

import time
from dataclasses import asdict
from functools import cache, lru_cache
from random import Random

from cranium.dashboard import cards
from cranium.dashboard.cards import Attempt, Box, Card
from cranium.dashboard.classroom import independence
from cranium.dashboard.classroom.activity import PREDICT, Activity, Message, Stage, Standing
from cranium.dashboard.classroom.clock import Clock
from cranium.dashboard.classroom.forecast import Forecast
from cranium.dashboard.classroom.room import TEAMS, Room, Student, Work
from cranium.dashboard.classroom.scores import MAIN, RALLY, Score
from cranium.dashboard.lessons.teaching import Plain, Quantity
from cranium.engine import Character, CraniumError, checks
from cranium.engine.estimate import proportion
from cranium.engine.rules import ACTIVITIES, SECONDS

KEY, TITLE, IDEA = "cards", "Real cards", "Your results forecast a game"
ICON = "M8 7l13-3 5 19-13 3zM27 3l13 3-4 19-6-1M14 15l3 2 2-6"

CARDS, RALLIES, FORECAST, TEST = range(1, 5)
IN_A_ROW = 3  # Rallies of one character, for the test to compare
ASKED = {MAIN: 4, RALLY: 2 * IN_A_ROW}
MOST = {MAIN: 12, RALLY: 4 * IN_A_ROW}  # the quick go on while the others finish

_DECK_AT = {CARDS: MAIN, RALLIES: RALLY}
_TALLIES = {f"{c.label} {'✓' if right else '✗'}": (c, right) for c in Character for right in (1, 0)}
_box = cache(Box)
_forecast = lru_cache(maxsize=4)(Forecast)


class RealCards(Activity):
    stages = (
        Stage("Predict", "Lock in a prediction. Your phone shows your team.", ""),
        Stage("Cards", "Try four cards on your own, a minute each. No helping!", "Deal cards"),
        Stage("Rallies", "Try six Rallies: three activities in one minute.", "Start the Rallies"),
        Stage(
            "Forecast", "Why is the interval so wide? What would narrow it?", "Forecast the game"
        ),
        Stage("Test", "Which test should we trust? Why can the two disagree?", "Test it"),
    )
    quantity = Quantity("Share of cards right")
    unit = "card", "cards"
    tallies = tuple(_TALLIES)

    def __init__(self, key: str, room: Room, students: list[Student]) -> None:
        super().__init__(key, room, students)
        for student in students:  # a clock left running by a server that stopped
            if hand := self.work(student).hand:
                hand["clock"]["since"] = None

    @property
    def predictions_closed(self) -> bool:
        return self.stage >= FORECAST

    def brief(self) -> Plain:
        return {
            "key": KEY,
            "title": TITLE,
            "question": "What share of its cards will this class get right?",
            "givens": [
                f"You are in two teams, {' and '.join(TEAMS)}. Everyone plays on their own phone.",
                "Your results become your team’s success rates, and forecast a game between you.",
            ],
            "quantity": self.quantity._asdict(),
            "minutes": [5, 7, 10, 11, 12],
            "teams": TEAMS,
            "later": {
                FORECAST: f"Who would win a whole game, {' or '.join(TEAMS)}?",
                TEST: "The forecast took a Rally’s three activities as independent. Were they?",
            },
        }

    def obey(self, student: Student, message: Message) -> None:
        work = self.work(student)
        if (deck := _DECK_AT.get(self.stage)) is None or student.kind != "student":
            return
        if message.get("do") == "deal":
            self._deal(student, deck, pictures=message.get("pictures") is not False)
        hand = work.hand
        if not hand or hand["deck"] != deck or _over(hand):
            return
        clock, now = Clock(**hand["clock"]), time.time()
        goes = _goes(hand)
        if clock.elapsed(now) >= SECONDS:
            goes = [(card, cards.give_up(attempt)) for card, attempt in goes]
        elif message.get("do") == "deal" or clock.running:
            clock = clock.going(now)
            if message.get("do") in ("answer", "pass") and message.get("hand") == hand["number"]:
                at = checks.whole("card", message.get("card"), 0, len(goes) - 1, CraniumError)
                card, attempt = goes[at]
                said = cards.answer(card, attempt, str(message.get("text", "")))
                goes[at] = card, said if message["do"] == "answer" else cards.give_up(attempt)
        hand["attempts"] = [attempt.to_dict() for _, attempt in goes]
        hand["clock"] = asdict(clock.stopped(now) if _over(hand) else clock)
        if _over(hand):
            marks = [attempt.result == "right" for _, attempt in goes]
            _score(work, deck, goes[0][0].activity.character, marks, hand["cards"])

    def rest(self, student: Student) -> bool:
        hand = self.work(student).hand
        if not hand or not (clock := Clock(**hand["clock"])).running:
            return False
        hand["clock"] = asdict(clock.stopped(time.time()))
        return True

    def recount(self) -> None:
        """Nothing is kept but the students' own scores."""

    def scores(self, student: Student) -> list[Score]:
        work, who = self.work(student), (student.number, student.team)
        typed = [
            Score(*who, MAIN, character, (bool(right),) * work.tallies[label])
            for label, (character, right) in _TALLIES.items()
            if work.tallies.get(label)
        ]
        return typed + [
            Score(*who, score["deck"], score["character"], tuple(score["marks"]))
            for score in work.scores
        ]

    def standing(self, student: Student) -> Standing:
        marks = [mark for score in self.scores(student) for mark in score.marks]
        return Standing(
            len(marks), proportion(sum(marks) / len(marks), len(marks)) if marks else None
        )

    def pooled(self) -> Standing:
        """One student's cards are alike, so the interval widens as far as students differ."""
        own = [(n, found.value) for n, found in map(self.standing, self.students) if found]
        if not (total := sum(n for n, _ in own)):
            return Standing(0, None)
        share = sum(n * value for n, value in own) / total
        variance = sum((n * (value - share)) ** 2 for n, value in own) / total**2
        variance *= len(own) / max(len(own) - 1, 1)
        worth = min(total, share * (1 - share) / variance) if variance else total
        return Standing(total, proportion(share, worth))

    def progress(self, student: Student) -> tuple[bool | None, str]:
        """How many they have tried. How well they did is not for the wall."""
        if (deck := _DECK_AT.get(self.stage)) is None:
            return None, TEAMS[student.team]
        done = len(_played(self.work(student), deck))
        return done >= ASKED[deck], f"{done} of {ASKED[deck]}"

    def own(self, student: Student) -> Plain:
        if (deck := _DECK_AT.get(self.stage)) is None:
            return {"deal": None}
        work = self.work(student)
        deal: Plain = {
            "rally": deck == RALLY,
            "marks": [score["marks"] for score in _played(work, deck)],
            "asked": ASKED[deck],
            "most": MOST[deck],
            "faces": [],
        }
        if (hand := work.hand) and hand["deck"] == deck:
            clock = Clock(**hand["clock"])
            elapsed = clock.elapsed(time.time())
            deal |= {"hand": hand["number"], "elapsed": elapsed, "running": clock.running}
            deal["stopped"] = not (clock.running or _over(hand))
            if not deal["stopped"]:
                deal["faces"] = [cards.view(*go, elapsed) for go in _goes(hand)]
        return {"deal": deal}

    def pictures(self) -> list[Plain]:
        scores = tuple(score for student in self.students for score in self.scores(student))
        if self.stage == PREDICT or not scores:
            return [self.spread()]
        if self.stage == TEST:
            return independence.charts(scores)
        forecast = _forecast(scores, self.room.seed)
        if self.stage == FORECAST:
            return [forecast.chart(), forecast.rates_chart(MAIN), forecast.rates_chart(RALLY)]
        return [self.spread(), forecast.rates_chart(_DECK_AT[self.stage])]

    def _rehearse(self, student: Student, random: Random) -> bool:
        """Simulated students differ in ability, and their activities are independent."""
        work, deck = self.work(student), _DECK_AT.get(self.stage)
        if deck is None or len(_played(work, deck)) >= ASKED[deck]:
            return False
        character = self._character(student, deck)
        rate = Random(f"{self.room.seed} {student.number} {character}").betavariate(2.4, 1.6)
        count = ACTIVITIES if deck == RALLY else 1
        _score(work, deck, character, [random.random() < rate for _ in range(count)], [])
        return True

    def _character(self, student: Student, deck: int) -> Character:
        """Team-mates start at different characters, so that a team soon covers all four."""
        done = len(_played(self.work(student), deck))
        start = student.number // len(TEAMS)
        return Character((start + (done // IN_A_ROW if deck == RALLY else done)) % len(Character))

    def _deal(self, student: Student, deck: int, pictures: bool) -> None:
        work = self.work(student)
        played = _played(work, deck)
        if len(played) >= MOST[deck] or (
            work.hand and work.hand["deck"] == deck and not _over(work.hand)
        ):
            return
        number = work.hand["number"] + 1 if work.hand else 0
        random = Random(f"{self.room.seed} {student.number} {number}")
        seen = [card for score in work.scores for card in score["cards"]]
        dealt: list[Card] = []
        if deck == RALLY and len(played) % IN_A_ROW:
            for before in filter(None, map(_box().get, played[-1]["cards"])):
                dealt.append(_another(before, [*seen, *(card.id for card in dealt)], random))
        else:
            character, count = self._character(student, deck), ACTIVITIES if deck == RALLY else 1
            seed = random.getrandbits(60)
            dealt = _box().deal(character, seed, count, seen, sound=False, pictures=pictures)
        work.hand = {
            "number": number,
            "deck": deck,
            "cards": [card.id for card in dealt],
            "attempts": [Attempt(random.getrandbits(48)).to_dict() for _ in dealt],
            "clock": asdict(Clock(SECONDS)),
        }


def _another(like: Card, seen: list[str], random: Random) -> Card:
    """A fresh card of the same activity."""
    alike = [c for c in _box() if c.activity is like.activity and c.described == like.described]
    return random.choice([card for card in alike if card.id not in seen] or alike)


def _goes(hand: Plain) -> list[tuple[Card, Attempt]]:
    dealt = filter(None, map(_box().get, hand["cards"]))
    return list(zip(dealt, map(Attempt.from_dict, hand["attempts"]), strict=True))


def _over(hand: Plain) -> bool:
    return all(attempt["result"] != "open" for attempt in hand["attempts"])


def _played(work: Work, deck: int) -> list[Plain]:
    return [score for score in work.scores if score["deck"] == deck]


def _score(work: Work, deck: int, character: int, marks: list[bool], dealt: list[str]) -> None:
    work.scores.append({"deck": deck, "character": int(character), "marks": marks, "cards": dealt})
