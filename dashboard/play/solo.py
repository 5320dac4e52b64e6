"""One person's game against bots. They have seat 0."""

import time
from collections.abc import Callable
from random import Random
from threading import Event
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct, field

from cranium.agents.review import FirstShout
from cranium.agents.skill import to_csv
from cranium.dashboard import cards
from cranium.dashboard.cards import Attempt, Box, Card, Level
from cranium.dashboard.cards import hand as held
from cranium.dashboard.cards.decks import Decks
from cranium.dashboard.cards.hand import Hand
from cranium.dashboard.match import race
from cranium.dashboard.match.opponents import guests, opponent
from cranium.dashboard.match.room import COMMON, GameRoom, Set, Start, Stored
from cranium.dashboard.play import ladder, matchmaking
from cranium.dashboard.play.ladder import YOU, Ladder, Rivalry
from cranium.dashboard.play.profile import Profile, Tally, get_ready
from cranium.dashboard.play.rival_cards import rival_cards
from cranium.dashboard.rooms import Action, Clock, Parts, Visitor, download
from cranium.dashboard.storage import Database, Documents, new_key
from cranium.engine import Answer, Character, CraniumError, Phase, Shout, State, rules
from cranium.engine.rules import CLUB

KEPT = 3  # missed cards that the review shows again

_RATES = "At your profile's rates when the game began, "


class SoloGame(Stored, kw_only=True):
    quick: bool = False
    level: Level = "normal"
    score: int = 0
    greetings: list[str | None] = []  # by seat
    missed: list[tuple[str, Attempt]] = []  # the latest, by id
    quickest: tuple[str, Attempt] | None = None
    races: dict[int, FirstShout] = {}  # by turn, once they are over
    deck: str = ""  # an own deck to deal first
    hand: Hand | None = None
    practice: Hand | None = None  # an example, while one is on show
    record: str = field(default_factory=new_key)  # names this game's tally in the profile


class Details(Struct, forbid_unknown_fields=True):
    """What only this page's exported games hold."""

    quick: bool
    races: dict[int, FirstShout]
    level: Level = "normal"
    score: Annotated[int, Meta(ge=0, le=10**9)] = 0


class Example(Action): ...


class Continue(Action): ...


class Rematch(Action):
    """The even match that was offered."""

    level: Level
    rival: str


class Solo(GameRoom[SoloGame]):
    """A card's stages are `ready`, perhaps `example`, then `card` or `paused`, and `reveal`.

    Its result enters the game only when the player moves on, since they may overrule the judge.
    """

    KIND, STATE, COACHED = "play", SoloGame, YOU
    MESSAGES = COMMON | Example | Continue | Rematch | held.Answer | held.Pass | held.Overrule
    ASSUMES = "Assumes simple bots"
    ASSUMED: ClassVar = {
        True: _RATES + "if you choose perfectly and the bots always pick their best character.",
        False: _RATES + "if every team always picks its best character.",
    }

    box: Box
    decks: Decks | None = None
    profile: Profile  # as last read; the lobby and other games change it too
    rivalries: Ladder  # likewise

    @classmethod
    def load(cls, database: Database, key: str) -> Self | None:
        if solo := super().load(database, key):
            solo.profile, solo.decks = get_ready(database, solo.state.owner)
            solo.box = solo.decks.box
            with database.reading() as documents:
                solo.rivalries = ladder.load(documents, solo.state.owner)
            if (hand := solo.state.hand) and not hand.goes(solo.box):  # its deck was removed
                solo.state.hand = solo.state.practice = None
                with database.writing() as documents:
                    solo.move_on(documents)
                    solo.save(documents)
        return solo

    @classmethod
    def upgraded(cls, stored: dict[str, Any]) -> dict[str, Any]:
        def hand(goes: list[Any], clock: Any) -> Parts:
            ids, attempts = zip(*goes, strict=True)
            return {"cards": ids, "attempts": attempts, "clock": clock}

        if not (old := stored["hand"]):
            return stored
        if not old["practising"]:
            return stored | {"hand": hand(old["goes"], stored["clock"])}
        practice = hand(old["goes"][-1:], stored["clock"] | {"running": True})
        return stored | {"hand": hand(old["goes"][:-1], None), "practice": practice}

    @classmethod
    def begin_next(
        cls, database: Database, documents: Documents, visitor: Visitor, quick: bool
    ) -> str:
        """A game as the visitor's profile has it."""
        profile = Profile.load(documents, visitor.player)
        for key in set(profile.opponents).difference(guests()):
            if name := opponent(key).agent:
                raise CraniumError(f"this server was started without {name}; choose another rival")
        state = cls.setting(documents, profile, [None, *profile.opponents], profile.level)
        return cls.begin(database, documents, visitor, profile.scenario, quick=quick, **state)

    @staticmethod
    def setting(
        documents: Documents, profile: Profile, bots: list[str | None], level: Level
    ) -> Parts:
        """What a game takes from the player's profile, and from their past with these bots."""
        past = ladder.load(documents, profile.key)
        return {"options": profile.options, "deck": profile.deck, "bots": bots, "level": level} | {
            "memories": ladder.memories(past, bots, level),
            "greetings": [key and past.get(key, Rivalry()).greeting(key, level) for key in bots],
        }

    @property
    def on_show(self) -> Hand | None:
        return self.state.practice or self.state.hand

    @property
    def timer(self) -> Clock | None:
        return self.on_show.clock if self.on_show else None

    @property
    def card_stage(self) -> str:
        if self.state.practice:
            return "example"
        if not (self.state.hand and self.timer):
            return "ready"
        return "reveal" if self.state.hand.done else "card" if self.timer.running else "paused"

    @property
    def cards(self) -> list[Card]:
        return [card for card, _ in self.state.hand.goes(self.box)] if self.state.hand else []

    @property
    def unmet(self) -> list[Card]:
        """The cards in hand whose activity is new to the player."""
        return [card for card in self.cards if not self.profile.knows(card)]

    def needs_people(self, state: State) -> bool:
        if self.state.quick:
            return state.chooser == YOU and len(state.choices(self.game.scenario.board)) > 1
        return state.phase != Phase.CARD and super().needs_people(state)

    def advance(self, documents: Documents) -> None:
        super().advance(documents)
        if self.game.phase in (Phase.ANSWER, Phase.SHOUT) and not self.state.hand:
            self._deal(documents)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        state, was_over = self.state, self.game.over
        reply = self._obey(visitor, action, documents)
        if self.game.over and not (was_over or state.quick):
            ladder.add_game(documents, state.owner, self.game, state.bots, state.level)
            self.rivalries = ladder.load(documents, state.owner)
        return reply

    def _obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        state, hand = self.state, self.on_show
        match action, self.stage:
            case Set(changes), _:
                self._set(changes, documents)
                return None
            case held.Answer() | held.Pass() | held.Overrule() as go, stage if hand:
                hand.obey(self.box, go)
                if self.stage == stage:  # so that one guess can follow another without waiting
                    return None
            case Example(), "ready" if self.unmet:
                card = cards.example(self.unmet[0].activity, self.unmet[0].described)
                state.practice = Hand.of([card], [state.step], clock=Clock(None, running=True))
            case Continue(), "example":
                self._meet(self.unmet[:1], documents)
                state.practice = None
            case Start(), "ready" if hand:
                self._meet(self.unmet, documents)
                hand.clock = self.new_clock()
            case Continue(), "reveal" if hand:
                self._settle(hand, documents)
            case Rematch(level, rival), "over":
                profile = Profile.load(documents, visitor.player)
                profile.change({"level": level, "opponents": [rival]})
                profile.save(documents)
                return {"go": self.again(visitor, documents)}
            case _:
                return super().obey(visitor, action, documents)
        self.move_on(documents)
        return None

    def tick(self, visitor: Visitor, documents: Documents) -> None:
        if self.state.hand and self.state.hand.time_out():
            self.state.step += 1

    def again(self, visitor: Visitor, documents: Documents) -> str:
        return self.begin_next(self.database, documents, visitor, self.state.quick)

    def log_file(self) -> Parts:
        return download("cranium-log.csv", to_csv(self.game))

    def details(self) -> Details:
        return Details(self.state.quick, self.state.races, self.state.level, self.state.score)

    @property
    def shows_odds(self) -> bool:
        return self.state.options.odds or self.game.over

    def advise(self) -> Callable[[Event], Parts]:
        common, adviser, game = super().advise(), self.adviser, self.game
        state, over, races = game.state, game.over, None if self.state.quick else self.state.races
        hinted = self.state.options.hints and self.stage == "choose"
        profile, rivalries = self.profile, self.rivalries

        def work(cancel: Event) -> Parts:
            coach: Parts = adviser.hints(state) if hinted else {}
            if over:  # so nothing will change the game meanwhile
                coach["review"] = adviser.review(game, races, cancel)
                coach["offer"] = matchmaking.even_match(profile, rivalries)._asdict()
            return common(cancel) | {"coach": coach and coach | {"exact": adviser.odds.exact}}

        return work

    def screen(self, visitor: Visitor) -> Parts:
        hand, rival, shout = self.on_show, self.rival, None
        if self.stage == "reveal" and self.timer and rival.seat is not None:
            shout = {"seat": rival.seat, "second": self.timer.alarm}
        return super().screen(visitor) | {
            "quick": self.state.quick,
            "level": self.state.level,
            "score": self.state.score,
            "greetings": self.state.greetings,
            "their_cards": [] if self.state.quick else rival_cards(),
            "ending": self._ending() if self.game.over else None,
            "activities": [card.activity.label for card in self.cards],
            "unmet": [card.activity.label for card in self.unmet],
            "faces": hand.faces(self.box) if hand else [],
            "shout": shout,
        }

    def _ending(self) -> Parts:
        state = self.state
        goes = filter(None, [*state.missed, state.quickest])
        records = [key and self.rivalries.get(key) for key in state.bots]
        return {
            "faces": [cards.view(card, go) for name, go in goes if (card := self.box.get(name))],
            "best": self.profile.best.get(state.level, 0),
            "records": [it and [it.won, it.lost] for it in records],
        }

    def _read_profile(self, documents: Documents) -> Profile:
        self.profile = Profile.load(documents, self.state.owner)
        return self.profile

    def _set(self, changes: dict[str, Any], documents: Documents) -> None:
        """The profile takes what was changed, and not the rest of this game's options."""
        was, profile = self.state.options, self._read_profile(documents)
        now, profile.options = was.changed(changes), profile.options.changed(changes)
        profile.save(documents)
        self.state.options = now
        if self.stage == "ready" and (now.sound, now.pictures) != (was.sound, was.pictures):
            self._deal(documents)

    def _meet(self, met: list[Card], documents: Documents) -> None:
        if met:
            self._read_profile(documents).meet(met)
            self.profile.save(documents)

    def _deal(self, documents: Documents) -> None:
        game, options, profile = self.game, self.state.options, self._read_profile(documents)
        luck = Random(f"cards {game.seed} {game.state.clock}")
        self.decks = self.decks or Decks(self.database.path.parent, profile.key)
        self.box = self.decks.refresh(documents).box
        dealt = self.box.deal(
            Character(game.state.character),
            luck.getrandbits(62),
            rules.activities(game.state.ground(game.scenario.board)),
            profile.seen,
            level=self.state.level,
            sound=options.sound,
            pictures=options.pictures,
            race=game.phase == Phase.SHOUT,
            prefer=self.state.deck,
        )
        profile.see(dealt)
        profile.save(documents)
        self.state.hand = Hand.of(dealt, [luck.getrandbits(62) for _ in dealt])

    def _settle(self, hand: Hand, documents: Documents) -> None:
        game, rival, right = self.game, self.rival, sum(hand.marks)
        state, overruled = self.state, sum(attempt.overruled for attempt in hand.attempts)
        result = Tally(round(time.time(), 3), overruled=overruled)
        result.score, result.level = hand.score, state.level
        deck, tried = rules.deck_for(game.state.ground(game.scenario.board)), len(hand.cards) * 1.0
        if (racing := game.phase == Phase.SHOUT) and (clock := hand.clock):
            # A race tests the player for as long as it lasts, or would have if they had not passed.
            deck, tried = CLUB, race.share_run(clock) if right or clock.rung else rival.share
            self.state.races[game.turns_played + 1] = rival
        result.right[deck][game.state.character] = right
        result.tried[deck][game.state.character] = tried
        self._read_profile(documents).count(documents, self.state.record, result)
        self.profile.save(documents)
        for card, attempt in hand.goes(self.box):
            self.history.note(f"{card.activity.label}: {card.answer} ({_verdict(attempt)})")
            if attempt.result != "right":
                state.missed = [*state.missed, (card.id, attempt)][-KEPT:]
            elif not state.quickest or attempt.score > state.quickest[1].score:
                state.quickest = card.id, attempt
        state.score += hand.score
        self.history.step(Shout(YOU if right else rival.seat) if racing else Answer(right))
        self.state.hand = None


def _verdict(attempt: Attempt) -> str:
    if attempt.overruled:
        return f"you overruled the judge on “{attempt.said[-1]}”"
    return "right" if attempt.result == "right" else "missed"
