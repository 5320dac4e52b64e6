"""The class attempts real cards. Its results give rates, a forecast and a test of independence."""

from functools import cache, lru_cache
from random import Random

from cranium.dashboard.cards import Box, Card
from cranium.dashboard.cards.hand import Answer, Pass
from cranium.dashboard.classroom import independence
from cranium.dashboard.classroom.activity import PREDICT, Activity, Prompt, Standing
from cranium.dashboard.classroom.forecast import Forecast
from cranium.dashboard.classroom.messages import Deal
from cranium.dashboard.classroom.scores import MAIN, RALLY, Score
from cranium.dashboard.classroom.stored import TEAMS, Played, Student, StudentHand, Work
from cranium.dashboard.lessons.teaching import Plain, Quantity
from cranium.dashboard.rooms import Action, Clock, Parts
from cranium.engine import Character, CraniumError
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
    on_paper = (CARDS,)
    prompts = (
        Prompt("Predict", "Lock in a prediction. Your phone shows your team.", ""),
        Prompt("Cards", "Try four cards on your own, a minute each. No helping!", "Deal cards"),
        Prompt("Rallies", "Try six Rallies: three activities in one minute.", "Start the Rallies"),
        Prompt(
            "Forecast", "Why is the interval so wide? What would narrow it?", "Forecast the game"
        ),
        Prompt("Test", "Which test should we trust? Why can the two disagree?", "Test it"),
    )
    quantity = Quantity("Share of cards right")
    unit = "card", "cards"
    tallies = tuple(_TALLIES)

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

    def step(self, student: Student) -> str:
        hand = self.work(student).hand
        return f"hand {hand.number}" if hand else super().step(student)

    def obey(self, student: Student, action: Action) -> Parts | None:
        work, deck = self.work(student), _DECK_AT.get(self.stage)
        match action:
            case Deal(pictures) if deck is not None and self.room.activity and not self.room.paused:
                hand = work.hand
                if not hand or hand.done or hand.deck != deck or not hand.goes(_box()):
                    hand = work.hand = self._deal(student, deck, pictures)
                hand.clock = hand.clock or Clock(SECONDS)
                hand.clock.running = True
            case Answer() | Pass() if (hand := work.hand) and (clock := hand.clock):
                if hand.done:
                    raise CraniumError("that card was already over, so that did not count")
                # The teacher may have stopped the clock while this answer was on its way.
                running, clock.running = clock.running, True
                try:
                    hand.obey(_box(), action)
                finally:
                    clock.running &= running
                _score(work, hand)
            case _:
                return super().obey(student, action)
        return None

    def tick(self, student: Student) -> None:
        work = self.work(student)
        if work.hand and not work.hand.done and work.hand.time_out():
            _score(work, work.hand)

    def scores(self, student: Student) -> list[Score]:
        work, who = self.work(student), (student.number, student.team)
        typed = [
            Score(*who, MAIN, character, (bool(right),) * work.tallies[label])
            for label, (character, right) in _TALLIES.items()
            if work.tallies.get(label)
        ]
        return typed + [
            Score(*who, one.deck, one.character, tuple(one.marks), _activities(*one.cards))
            for one in work.scores
        ]

    def _standing(self, student: Student) -> Standing:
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

    def _progress(self, student: Student) -> tuple[bool | None, str]:
        """How many they have tried. How well they did is not for the wall."""
        if (deck := _DECK_AT.get(self.stage)) is None:
            return None, TEAMS[student.team]
        done = len(_played(self.work(student), deck))
        return done >= ASKED[deck], f"{done} of {ASKED[deck]} tried"

    def own(self, student: Student) -> Plain:
        if (deck := _DECK_AT.get(self.stage)) is None:
            return {"deal": None}
        work = self.work(student)
        hand = work.hand if work.hand and work.hand.deck == deck else None
        deal = {
            "rally": deck == RALLY,
            "marks": [played.marks for played in _played(work, deck)],
            "asked": ASKED[deck],
            "most": MOST[deck],
            "open": bool(hand and not hand.done),
            "faces": hand.faces(_box()) if hand else [],
        }
        return {"deal": deal}

    def pictures(self) -> list[Plain]:
        scores = tuple(score for student in self.students for score in self.scores(student))
        if self.stage >= FORECAST and not scores:
            why = "Nobody has finished a card. Go back to try some, or type in a group’s tallies."
            return [self.spread() | {"title": "No cards to go on", "sentence": why}]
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
        marks = [random.random() < rate for _ in range(count)]
        work.scores.append(Played(deck, int(character), marks, []))
        return True

    def _character(self, student: Student, deck: int) -> Character:
        """Team-mates start at different characters, so that a team soon covers all four."""
        done = len(_played(self.work(student), deck))
        start = student.number // len(TEAMS)
        return Character((start + (done // IN_A_ROW if deck == RALLY else done)) % len(Character))

    def _deal(self, student: Student, deck: int, pictures: bool) -> StudentHand:
        work = self.work(student)
        if len(played := _played(work, deck)) >= MOST[deck]:
            raise CraniumError("you have tried all that this step allows")
        number = work.hand.number + 1 if work.hand else 0
        random = Random(f"{self.room.seed} {student.number} {number}")
        seen = [card for one in work.scores for card in one.cards]
        dealt = None
        if deck == RALLY and len(played) % IN_A_ROW:
            dealt = _like(played[-1].cards, seen, pictures, random)
        if not dealt:
            character, count = self._character(student, deck), ACTIVITIES if deck == RALLY else 1
            seed = random.getrandbits(60)
            dealt = _box().deal(character, seed, count, seen, sound=False, pictures=pictures)
        seeds = [random.getrandbits(48) for _ in dealt]
        return StudentHand.of(dealt, seeds, number=number, deck=deck)


def _like(before: list[str], seen: list[str], pictures: bool, random: Random) -> list[Card] | None:
    """Fresh cards of the same activities. None if one of those cannot be put into words."""
    dealt: list[Card] = []
    easier = [card for card in _box() if card.level != "expert"]
    for activity in (card.activity for card in map(_box().get, before) if card):
        described = activity.picture and not pictures
        alike = [c for c in easier if c.activity is activity and c.described == described]
        if not (alike := [card for card in alike if card not in dealt]):
            return None
        dealt.append(random.choice([card for card in alike if card.id not in seen] or alike))
    return dealt


@lru_cache(maxsize=4096)
def _activities(*ids: str) -> str:
    return str([(card.activity.key, card.described) for card in map(_box().get, ids) if card])


def _played(work: Work, deck: int) -> list[Played]:
    return [played for played in work.scores if played.deck == deck]


def _score(work: Work, hand: StudentHand) -> None:
    """If it is done, and no new release has taken its cards out of the box."""
    if hand.done and (goes := hand.goes(_box())):
        character = goes[0][0].activity.character
        work.scores.append(Played(hand.deck, int(character), hand.marks, hand.cards))
