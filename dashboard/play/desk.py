"""What the page does with its visitor's messages."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from cranium.agents.review import Coach, FirstShout
from cranium.agents.skill import to_csv
from cranium.dashboard import cards, typed
from cranium.dashboard.cards import judge
from cranium.dashboard.cards.decks import template_xlsx
from cranium.dashboard.match import saves
from cranium.dashboard.match.desk import Advice, Desk, Download, Reply, Screen
from cranium.dashboard.match.match import Message
from cranium.dashboard.match.seating import Seating
from cranium.dashboard.play import lobby, profile_file
from cranium.dashboard.play.coaching import coaching
from cranium.dashboard.play.decks import Decks
from cranium.dashboard.play.hand import Hand
from cranium.dashboard.play.profile import Profile
from cranium.dashboard.play.solo import YOU, Solo
from cranium.dashboard.storage import Database, Documents, is_key
from cranium.dashboard.words import counted, listed
from cranium.engine import CraniumError, Game, Phase, RecordError, checks
from cranium.engine.errors import shown


class PlayDesk(Desk[Solo]):
    KIND = Solo.KIND

    def __init__(self, database: Database, player: str | None = None) -> None:
        super().__init__(database, player)
        self._decks = Decks(database.path.parent)
        self._coaches = lru_cache(maxsize=1)(Coach)
        self._offer: Screen | None = None  # a profile that a recovery link would switch to
        self._news = ""  # what the last export or import of the profile did

    def handle(self, message: Any) -> Reply:
        if message != {"do": "look"}:
            self._news = ""
        try:
            return super().handle(message)
        except CraniumError:  # so it did not happen
            self._news = ""
            raise

    @staticmethod
    @cache
    def warm_up() -> None:
        Desk.warm_up()
        lobby.describe(Profile())
        cards.Box()
        judge.dictionary()

    def lobby(self, documents: Documents) -> Screen:
        profile = _profile(documents, self.player)
        decks = [
            {"name": name, "cards": len(deck), "own": name in profile.decks}
            for name, deck in self._decks.of(documents, profile).items()
        ]
        return lobby.describe(profile) | {
            "decks": decks,
            "troubles": list(self._decks.shared.troubles.values()),
            "news": self._news,
            "limit": profile_file.MAX_BYTES,
            "offer": self._offer,
        }

    def in_lobby(self, documents: Documents, message: Message) -> Download | None:
        profile = _profile(documents, self.player)
        match message:
            case {"do": "settings", "settings": settings}:
                lobby.change(profile, settings)
            case {"do": "add deck", "name": str(file)}:
                self._decks.add(documents, profile, file, typed.uploaded(message.get("content")))
            case {"do": "remove deck", "name": str(name)}:
                self._decks.remove(documents, profile, name)
            case {"do": "import profile"}:
                self._import(documents, profile, typed.uploaded(message.get("content")))
            case {"do": "recover", "profile": key}:
                self._recover(documents, key, sure=message.get("sure") is True)
                return None
            case {"do": "export", "form": "profile"}:
                return self._export(documents, profile)
            case {"do": "export", "form": "template"}:
                return Download("my-deck.xlsx", base64=b64encode(template_xlsx()).decode())
            case _:
                return super().in_lobby(documents, message)
        profile.save(documents, self.player)
        return None

    def begin(self, documents: Documents, given: Any) -> Solo:
        setup = checks.table("setup", given or {}, ["quick", "settings"], error=CraniumError)
        profile = _profile(documents, self.player)
        lobby.change(profile, setup.get("settings", {}))
        solo = self._solo(documents, profile, lobby.scenario(profile), [None, *profile.opponents])
        solo.quick = setup.get("quick") is True
        return solo

    def again(self, documents: Documents, key: str, last: Solo) -> Solo:
        return self.begin(documents, {"quick": last.quick})

    def adopt(self, documents: Documents, saved: saves.Saved) -> Solo:
        if saved.bots[YOU] is not None or saved.bots.count(None) > 1:
            raise RecordError("bots: the first team must be the player, and the others bots")
        keys = "quick", "races"
        details = checks.table("details", saved.details, keys, keys, RecordError)
        solo = self._solo(documents, _profile(documents, self.player), saved.game, saved.bots)
        solo.notes, solo.quick = saved.notes, details["quick"] is True
        solo.races = {} if solo.quick else _races(details["races"], saved.game)
        return solo

    def resume(
        self, documents: Documents, stored: Mapping[str, Any], known: Seating | None
    ) -> Solo:
        profile = _profile(documents, stored["owner"])
        box = self._decks.box(documents, profile)
        return Solo.from_dict(stored, self.now(), known, profile=profile, box=box)

    def keep(self, documents: Documents, key: str, match: Solo) -> None:
        super().keep(documents, key, match)
        match.profile.save(documents, match.owner)

    def show(self, match: Solo) -> tuple[Screen, Advice]:
        more: Screen = {"quick": match.quick}
        if hand := match.hand:
            more["activities"] = [card.activity.label for card in hand.cards]
            more["unmet"] = [card.activity.label for card in match.unmet]
            if match.clock and match.stage != "paused":
                elapsed = match.clock.elapsed(match.now)
                more["faces"] = [cards.view(card, go, elapsed) for card, go in hand.on_show]
            if match.stage == "reveal" and match.clock and (rival := match.rival).seat is not None:
                second = match.clock.limit and match.clock.second(rival.share)
                more["shout"] = {"seat": rival.seat, "second": second}
        return more, coaching(match, self._coaches)

    def export(self, documents: Documents, match: Solo, form: Any) -> Download:
        if form == "csv":
            return Download("cranium-log.csv", to_csv(match.game))
        return Download("cranium-play.json", saves.dumps(match, match.details()))

    def _solo(self, documents: Documents, profile: Profile, *seated: Any) -> Solo:
        box = self._decks.box(documents, profile)
        chosen: dict[str, Any] = {"options": profile.options, "deck": profile.deck}
        return Solo.of(*seated, now=self.now(), profile=profile, box=box, **chosen)

    def _export(self, documents: Documents, profile: Profile) -> Download:
        secret = set(self._cards_in_play(documents))  # an id could be traced to its answer
        profile = replace(profile, seen=[card for card in profile.seen if card not in secret])
        text, left_out = profile_file.dumps(profile, self._decks.files(documents, profile))
        self._news = _no_room(left_out)
        return Download("cranium-profile.json", text)

    def _import(self, documents: Documents, profile: Profile, content: bytes) -> None:
        carried, before = profile_file.loads(content), len(profile.tallies)
        decks = self._decks.bring(documents, profile, carried.decks)
        profile_file.merge(profile, carried, self._decks.box(documents, profile))
        games = len(profile.tallies) - before
        added = f"{counted(games, 'new game')} and {counted(decks, 'new deck')}"
        self._news = f"Imported the profile, with {added}. {_no_room(carried.left_out)}".strip()

    def _cards_in_play(self, documents: Documents) -> Iterator[str]:
        for key, listing in self.library(documents).listings(self.player).items():
            if listing["winner"] is None and (hand := documents.get(self.KIND, key).get("hand")):
                yield from Hand.ids(hand)

    def _recover(self, documents: Documents, key: Any, sure: bool) -> None:
        """A link alone never takes a browser away from a profile that it already has."""
        if not is_key(key) or not (found := Profile.load(documents, key)):
            raise CraniumError("no profile here has this recovery link")
        if sure or key == self.player or not Profile.load(documents, self.player):
            self.player, self._offer = key, None
        else:
            self._offer = {"profile": key, "name": found.name}


def _profile(documents: Documents, key: str) -> Profile:
    return Profile.load(documents, key) or Profile(key=key)


def _no_room(decks: list[str]) -> str:
    if not decks:
        return ""
    return (
        f"A profile’s file holds {profile_file.MAX_BYTES // 10**6} MB, which left no room for "
        f"{listed(map(shown, decks))}. Bring what is missing with Add a deck."
    )


def _races(given: Any, game: Game) -> dict[int, FirstShout]:
    """The review needs the first bot's shout in every Club race that has been run."""
    winners = {turn.number: turn.winner for turn in game.turns if turn.club}
    if game.phase == Phase.STAY:
        winners[game.turns_played + 1] = game.chooser
    races = {}
    for turn, winner in winners.items():
        match given.get(str(turn)) if isinstance(given, dict) else None:
            case [int() | None as seat, share] if winner in (YOU, seat) and (
                seat is None or 0 < seat < len(game.scenario.teams)
            ):
                share = checks.number(f"details.races.{turn}", share, 0, 1, RecordError)
                races[turn] = FirstShout(seat, share)
            case _:
                raise RecordError(f"details.races: turn {turn} is missing or has another winner")
    return races
