"""Before a solo game: the opponents, the player's settings, their decks and their record."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import PurePath
from typing import Any, Literal, Self

import numpy as np
from msgspec import structs

from cranium.agents.review import FirstShout
from cranium.dashboard import jobs, puzzle_record
from cranium.dashboard.cards.decks import LONGEST_NAME, Decks, Stored, usable
from cranium.dashboard.cards.old_decks import read_carried
from cranium.dashboard.cards.spreadsheet import read_tables, template_xlsx
from cranium.dashboard.components.query import link, scenario_query
from cranium.dashboard.match import saves
from cranium.dashboard.match.lobby import COMMON, GameLobby
from cranium.dashboard.match.opponents import OPPONENTS, guests, introduce
from cranium.dashboard.play import ladder, matchmaking, profile_file
from cranium.dashboard.play.ladder import YOU, Ladder, Rivalry
from cranium.dashboard.play.profile import BOARDS, KIND, Profile, Tally, get_ready
from cranium.dashboard.play.solo import Details, Solo
from cranium.dashboard.puzzle_record import PuzzleRecord
from cranium.dashboard.rooms import Action, Message, Parts, Question, Visitor, download
from cranium.dashboard.storage import Database, Documents, checked
from cranium.dashboard.words import counted, listed
from cranium.engine import CraniumError, Game, Phase, RecordError, checks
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


class KeepDeck(Action):
    """An `AddDeck`, once its file has been read."""

    deck: Stored
    upload: bytes


class RemoveDeck(Action):
    name: str


class ImportProfile(Action):
    content: bytes


class Merge(Action):
    """An `ImportProfile`, once its file has been read."""

    file: profile_file.ProfileFile
    decks: list[KeepDeck]


class Export(Question):
    form: Literal["profile", "template"]


class Recover(Question):
    profile: str


class PlayLobby(GameLobby):
    KIND, GAME, LONGEST = "play lobby", Solo, 2 * profile_file.MAX_BYTES
    MESSAGES = COMMON | New | Change | AddDeck | RemoveDeck | ImportProfile | Export | Recover

    decks: Decks

    @classmethod
    def load(cls, database: Database, key: str) -> Self:
        lobby = super().load(database, key)
        profile, lobby.decks = get_ready(database, key)
        _ = profile.scenario  # the first fit is slow
        return lobby

    @classmethod
    async def prepare(cls, message: Message) -> Message:
        if isinstance(message, AddDeck | ImportProfile):  # even a small workbook can be slow
            return await jobs.run(lambda *_: _read(message), jobs.PAGE)
        return await super().prepare(message)

    def obey(self, visitor: Visitor, action: Action, documents: Documents) -> Parts | None:
        profile, reply = Profile.load(documents, self.key), None
        match action:
            case New(settings=settings) | Change(settings):
                profile.change(settings)
            case KeepDeck(deck, upload):
                if deck.name in self.decks.refresh(documents).all:
                    raise CraniumError(
                        f"there is already a deck {shown(deck.name)}: remove it, or rename this"
                    )
                self.decks.add(documents, deck, upload)
                profile.deck = deck.name
            case RemoveDeck(name):
                self.decks.refresh(documents).remove(documents, name)
                profile.deck = "" if profile.deck == name else profile.deck
            case Merge(file, decks):
                reply = self._merge(documents, profile, file, decks)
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
        state = Solo.setting(documents, profile, bots, details.level)
        state |= {"quick": details.quick, "score": details.score}
        state["races"] = {} if details.quick else _races(details.races, game)
        return Solo.begin(self.database, documents, visitor, game, notes, **state)

    def answer(self, visitor: Visitor, question: Question) -> Parts:
        match question:
            case Export("template"):
                return download("my-deck.xlsx", template_xlsx())
            case Export():
                return self._export()
            case Recover(key):
                with self.database.reading() as documents:
                    if not _has_profile(documents, key):
                        raise CraniumError("no profile here has this recovery link")
                    # A link alone never takes a browser away from a profile that it already has.
                    asks = key != self.key and _has_profile(documents, self.key)
                    return {"name": Profile.load(documents, key).name, "asks": asks}
        return super().answer(visitor, question)

    def screen(self, visitor: Visitor) -> Parts:
        with self.database.reading() as documents:
            profile = Profile.load(documents, self.key)
            games, past = profile.games(documents, SHOWN_GAMES), ladder.load(documents, self.key)
            held, troubles = usable(self.decks.refresh(documents).all.values())
        game, total = profile.scenario, profile.total(profile.level)
        duels, offer = self.found.get(_question(profile, past), ({}, None))

        def rung(key: str) -> Parts:
            rivalry = past.get(key, Rivalry())
            return introduce(key, game.teams[YOU]) | {
                **dict(zip(("chance", "turns"), duels.get(key, (None, None)), strict=True)),
                "record": [rivalry.won, rivalry.lost],
                "greeting": rivalry.greeting(key, profile.level),
            }

        return super().screen(visitor) | {
            "player": self.key,
            "settings": profile.settings,
            "boards": [BOARDS[profile.classic, short] for short in (False, True)],
            "bots": list(map(rung, dict.fromkeys([*OPPONENTS, *guests(), *profile.opponents]))),
            "offer": offer,
            "best": profile.best.get(profile.level, 0),
            "rates": profile.rates(profile.level).round(3),
            "history": list(map(_results, games.values())),
            "answered": int(np.sum(total.tried[:CLUB])),
            "overruled": total.overruled,
            "lab": link("/lab", scenario_query(game)),
            "decks": [
                {"name": name, "cards": len(deck), "own": name in self.decks.own}
                for name, deck in held.items()
            ],
            "troubles": list(troubles.values()),
            "limit": profile_file.MAX_BYTES,
        }

    def chores(self) -> dict[Any, Callable[[], Any]]:
        """The lobby shows before its chances, for which the solver may have to be compiled."""
        with self.database.reading() as documents:
            profile, past = Profile.load(documents, self.key), ladder.load(documents, self.key)

        def work(_: object) -> tuple[dict[str, matchmaking.Duel], Parts]:
            offer = matchmaking.even_match(profile, past)
            return matchmaking.duels(profile, profile.level), offer._asdict()

        return {_question(profile, past): partial(jobs.off_loop, work)}

    def _export(self) -> Parts:
        with self.database.reading() as documents:
            profile = Profile.load(documents, self.key)
            games, own = profile.games(documents), self.decks.refresh(documents).uploads(documents)
            past, puzzles = ladder.load(documents, self.key), PuzzleRecord.load(documents, self.key)
            unfinished = [key for key, it in self.listings(documents).items() if it.winner is None]
            hands = [Solo.read(documents, key).hand for key in unfinished]
        secret = {card for hand in hands if hand for card in hand.cards}  # an id tells its answer
        profile = structs.replace(
            profile, seen=[card for card in profile.seen if card not in secret]
        )
        text, left_out = profile_file.dumps(profile, games.values(), past, puzzles, own)
        return download("cranium-profile.json", text) | {"news": _no_room(left_out)}

    def _merge(
        self,
        documents: Documents,
        profile: Profile,
        file: profile_file.ProfileFile,
        decks: list[KeepDeck],
    ) -> Parts:
        """A deck that is here already is passed over, and a name that is taken gets a number."""
        here, taken = self.decks.refresh(documents).uploads(documents).values(), {*self.decks.all}
        new = [carried for carried in decks if carried.upload not in here]
        for carried in new:
            names = chain([carried.deck.name], (f"{carried.deck.name} {n}" for n in count(2)))
            taken.add(name := next(name for name in names if name not in taken))
            self.decks.add(documents, Stored(name, carried.deck.cards), carried.upload)
        games = profile_file.merge(profile, profile.games(documents), file)
        ladder.merge(documents, self.key, file.ladder)
        PuzzleRecord.load(documents, self.key).merged(file.puzzles).save(documents, self.key)
        profile.recall(file.seen, file.met, self.decks.refresh(documents).box)
        added = f"{counted(games, 'new game')} and {counted(len(new), 'new deck')}"
        return {"news": f"Imported the profile, with {added}. {_no_room(file.left_out)}".strip()}


def _has_profile(documents: Documents, player: str) -> bool:
    """Somebody who has played only puzzles has one too."""
    return documents.has(KIND, player) or documents.has(puzzle_record.KIND, player)


def _read(message: AddDeck | ImportProfile) -> KeepDeck | Merge:
    def keep(name: str, tables: list[Any], upload: bytes) -> KeepDeck:
        return KeepDeck(Stored(name.strip()[:LONGEST_NAME] or "My deck", tables), upload)

    if isinstance(message, AddDeck):
        return keep(PurePath(message.name).stem, read_tables(message.content), message.content)
    file = profile_file.loads(message.content)
    return Merge(file, [keep(n, read_carried(n, one), one) for n, one in file.own_decks.items()])


def _question(profile: Profile, past: Ladder) -> str:
    """All that the chances and the offer of an even match depend on."""
    games = sum(rivalry.won + rivalry.lost for rivalry in past.values())
    return repr(
        (profile.name, profile.level, profile.classic, profile.short, profile.totals, games)
    )


def _results(tally: Tally) -> Parts:
    """One game's main and Rally activities, by character."""
    right, tried = (np.sum(counts[:CLUB], axis=0).tolist() for counts in (tally.right, tally.tried))
    rates = [proportion(r / n, n) if n else None for r, n in zip(right, tried, strict=True)]
    game = {"time": tally.time, "level": tally.level, "score": tally.score}
    return game | {"right": right, "tried": tried, "rates": rates}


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
