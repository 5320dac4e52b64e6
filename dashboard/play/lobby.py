"""Before a solo game: the opponents, the player's settings, their decks and their record."""

from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, Literal, Self

import numpy as np
from msgspec import structs

from cranium.agents import solve
from cranium.agents.review import FirstShout
from cranium.dashboard.cards.decks import template_xlsx
from cranium.dashboard.components.query import link, scenario_query
from cranium.dashboard.match import saves
from cranium.dashboard.match.lobby import COMMON, GameLobby, read_file
from cranium.dashboard.match.opponents import OPPONENTS, introduce
from cranium.dashboard.play import decks, profile_file
from cranium.dashboard.play.profile import KIND, SHORT_BOARD, Profile, Tally
from cranium.dashboard.play.solo import YOU, Details, Solo
from cranium.dashboard.rooms import Action, Message, Parts, Question, Visitor, download
from cranium.dashboard.storage import Database, Documents, checked
from cranium.dashboard.words import counted, listed
from cranium.engine import Board, CraniumError, Game, Phase, RecordError, Scenario, Team, checks
from cranium.engine.errors import shown
from cranium.engine.estimate import proportion
from cranium.engine.rules import CLUB

SHOWN_GAMES = 12


class New(Action):
    quick: bool = False
    settings: dict[str, Any] = {}


class Change(Action, tag="settings"):
    settings: dict[str, Any]


class AddDeck(Action):
    name: str
    content: bytes


class RemoveDeck(Action):
    name: str


class ImportProfile(Action):
    content: bytes


class Merge(Action):
    """An `ImportProfile`, once its file has been read."""

    file: profile_file.ProfileFile


class Export(Question):
    form: Literal["profile", "template"]


class Recover(Question):
    profile: str


class PlayLobby(GameLobby):
    KIND, GAME, LONGEST = "play lobby", Solo, 2 * profile_file.MAX_BYTES
    MESSAGES = COMMON | New | Change | AddDeck | RemoveDeck | ImportProfile | Export | Recover

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        _ = decks.read_all(database, key).scenario  # the first fit is slow
        return super().load(database, key)

    @classmethod
    async def prepare(cls, message: Message) -> Message:
        if isinstance(message, ImportProfile):
            return Merge(await read_file(profile_file.loads, message.content))
        return await super().prepare(message)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        profile, reply = Profile.load(documents, self.key), None
        match action:
            case New(settings=settings) | Change(settings):
                profile.change(settings)
            case AddDeck(file, content):
                profile.deck = decks.named(PurePath(file).stem)
                decks.add(self.database, documents, profile, profile.deck, content)
            case RemoveDeck(name):
                decks.remove(documents, profile, name)
            case Merge(file):
                reply = self._merge(documents, profile, file)
            case _:
                return super().obey(visitor, action, documents)
        profile.save(documents)
        if isinstance(action, New):
            return {"go": Solo.begin_next(self.database, documents, visitor, action.quick)}
        return reply

    def adopt(self, visitor: Visitor, saved: saves.Saved, documents: Documents) -> str:
        game, bots, _, notes, _ = saved
        if bots[YOU] is not None or bots.count(None) > 1:
            raise RecordError("bots: the first team must be the player, and the others bots")
        details, profile = (
            checked("details", saved.details, Details),
            Profile.load(documents, self.key),
        )
        state: Parts = {"options": profile.options, "deck": profile.deck, "quick": details.quick}
        state["races"] = {} if details.quick else _races(details.races, game)
        return Solo.begin(self.database, documents, visitor, game, notes, bots=bots, **state)

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        match question:
            case Export("template"):
                return download("my-deck.xlsx", template_xlsx())
            case Export():
                return self._export()
            case Recover(key):
                with self.database.reading() as documents:
                    if not documents.has(KIND, key):
                        raise CraniumError("no profile here has this recovery link")
                    # A link alone never takes a browser away from a profile that it already has.
                    asks = key != self.key and documents.has(KIND, self.key)
                    return {"name": Profile.load(documents, key).name, "asks": asks}
        return super().answer(visitor, question)

    def screen(self, visitor: Visitor) -> Parts:
        with self.database.reading() as documents:
            profile = Profile.load(documents, self.key)
            games = profile.games(documents, SHOWN_GAMES)
            held = decks.of(self.database, documents, profile)
        game = profile.scenario
        you = replace(game.teams[YOU], name="You")
        return super().screen(visitor) | {
            "player": self.key,
            "settings": profile.settings,
            "spaces": [Board().spaces, SHORT_BOARD.spaces],
            "bots": [introduce(k, you) | {"chance": _duel(you, k, game.board)} for k in OPPONENTS],
            "rates": profile.rates.round(3),
            "history": list(map(_results, games.values())),
            "answered": int(np.sum(profile.total.tried[:CLUB])),
            "overruled": profile.total.overruled,
            "lab": link("/lab", scenario_query(game)),
            "decks": [
                {"name": name, "cards": len(deck), "own": name in profile.decks}
                for name, deck in held.items()
            ],
            "troubles": list(decks.shared(self.database).troubles.values()),
            "limit": profile_file.MAX_BYTES,
        }

    def _export(self) -> Parts:
        with self.database.reading() as documents:
            profile = Profile.load(documents, self.key)
            games, own = profile.games(documents), decks.files(documents, profile)
            unfinished = [key for key, it in self.listings(documents).items() if it.winner is None]
            hands = [Solo.read(documents, key).hand for key in unfinished]
        secret = {card for hand in hands if hand for card in hand.cards}  # an id tells its answer
        profile = structs.replace(
            profile, seen=[card for card in profile.seen if card not in secret]
        )
        text, left_out = profile_file.dumps(profile, games.values(), own)
        return download("cranium-profile.json", text) | {"news": _no_room(left_out)}

    def _merge(
        self, documents: Documents, profile: Profile, file: profile_file.ProfileFile
    ) -> Parts:
        brought = decks.bring(self.database, documents, profile, file.own_decks)
        games = profile_file.merge(profile, profile.games(documents), file)
        profile.recall(file.seen, file.met, decks.box(self.database, documents, profile))
        added = f"{counted(games, 'new game')} and {counted(brought, 'new deck')}"
        return {"news": f"Imported the profile, with {added}. {_no_room(file.left_out)}".strip()}


@lru_cache(maxsize=256)
def _duel(you: Team, key: str, board: Board) -> float:
    """What makes a level honest: the player's chance against this bot alone, both greedy."""
    return solve(Scenario([you, OPPONENTS[key].team(you)], board), threads=1).win_probability[0]


def _results(tally: Tally) -> Parts:
    """One game's main and Rally activities, by character."""
    right, tried = (np.sum(counts[:CLUB], axis=0).tolist() for counts in (tally.right, tally.tried))
    rates = [proportion(r / n, n) if n else None for r, n in zip(right, tried, strict=True)]
    return {"time": tally.time, "right": right, "tried": tried, "rates": rates}


def _no_room(left_out: list[str]) -> str:
    if not left_out:
        return ""
    return (
        f"A profile’s file holds {profile_file.MAX_BYTES // 10**6} MB, which left no room for "
        f"{listed(map(shown, left_out))}. Bring what is missing with Add a deck."
    )


def _races(given: dict[int, FirstShout], game: Game) -> dict[int, FirstShout]:
    """The review needs the first bot's shout in every Club race that has been run."""
    winners = {turn.number: turn.winner for turn in game.turns if turn.club}
    if game.phase == Phase.STAY:
        winners[game.turns_played + 1] = game.chooser
    bots = (None, *range(1, len(game.scenario.teams)))
    for turn, winner in winners.items():
        if (
            not (first := given.get(turn))
            or first.seat not in bots
            or winner not in (YOU, first.seat)
        ):
            raise RecordError(f"details.races: turn {turn} is missing or has another winner")
        checks.number(f"details.races.{turn}", first.share, 0, 1, RecordError)
    return {turn: given[turn] for turn in winners}
