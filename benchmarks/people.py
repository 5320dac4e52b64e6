"""A teacher, students and a solo player, without browsers. Only this file knows their messages.

`act()` does one thing, and gives the seconds until it is answered.
"""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from typing import Any, Self

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import WebSocketClosedError, websocket_connect

from cranium.dashboard.shell.players import COOKIE
from cranium.dashboard.storage import new_key

_RANDOM = Random(0)


class Seat:
    """A browser's end of a room, as `rooms/client.js` is."""

    @classmethod
    async def of(cls, page: str, player: str, **entry: str) -> Self:
        self = cls()
        self.parts: dict[str, Any] = {}
        self._page, self._number, self._answers = secrets.token_hex(6), 0, asyncio.Queue()
        address, cookie = f"{page.replace('http', 'ws')}/room", {"Cookie": f"{COOKIE}={player}"}
        request = HTTPRequest(address, headers=cookie)
        self._socket = await websocket_connect(request, on_message_callback=self._hear)
        await self._ask(entry)
        return self

    async def send(self, action: str, **more: Any) -> Any:
        """Its reply."""
        self._number += 1
        letter = {"page": self._page, "number": self._number, "step": self.parts.get("step")}
        return await self._ask(letter | {"message": {"do": action, **more}})

    def close(self) -> None:
        self._socket.close()

    async def _ask(self, message: dict[str, Any]) -> Any:
        self._socket.write_message(json.dumps(message))
        news = await self._answers.get()
        if problem := news.get("problem") or news.get("refused"):
            raise RuntimeError(problem)
        return news.get("reply")

    def _hear(self, text: str | bytes | None) -> None:
        news = json.loads(text) if text else {"refused": "the socket closed"}
        if news.keys() & {"ack", "refused"} or (news and not self.parts):
            self._answers.put_nowait(news)
        self.parts |= news.get("parts", {})
        with suppress(WebSocketClosedError):
            self._socket.write_message("")  # a sign of life


class Student(Seat):
    async def act(self) -> float:
        began = time.perf_counter()
        await self.send("run", count=_RANDOM.choice([1, 10, 100]))
        return time.perf_counter() - began


async def classroom(url: str, size: int) -> tuple[Seat, list[Student]]:
    """A teacher, and students who join at once and predict. They are then free to run trials."""
    page = f"{url}/class"

    async def join(number: int) -> Student:
        await AsyncHTTPClient().fetch(page, request_timeout=300)
        student = await Student.of(page, new_key(), kind="room", room=code, key=new_key())
        await student.send("join", name=f"Student {number}")
        await student.send("predict", value=number / size)
        assert student.parts["me"]["guess"]
        return student

    lobby = await Seat.of(page, new_key(), kind="class lobby")
    code = (await lobby.send("open"))["go"]
    lobby.close()
    teacher = await Seat.of(page, new_key(), kind="room", room=code, key=lobby.parts["rooms"][code])
    await teacher.send("begin", key="rally")
    students = await asyncio.gather(*map(join, range(size)))
    await teacher.send("pace", stage=2)
    return teacher, students


class SoloPlayer:
    """Plays `/play` against one bot, with the coach on, and passes every card."""

    @classmethod
    async def of(cls, url: str) -> "SoloPlayer":
        self = cls()
        self._enter = partial(Seat.of, f"{url}/play", new_key())
        await self._new_game()
        return self

    async def act(self) -> float:
        began, screen = time.perf_counter(), self._game.parts
        if (stage := screen["stage"]) == "over":
            self._game.close()
            await self._new_game()
        elif stage == "choose":
            await self._game.send("choose", option=screen["turn"]["choices"][0]["option"])
        elif stage == "card":
            await self._game.send("pass", card=next(self._cards))
        else:
            self._cards = count()
            await self._game.send({"spin": "spin", "ready": "start", "reveal": "continue"}[stage])
        return time.perf_counter() - began

    async def _new_game(self) -> None:
        lobby = await self._enter(kind="play lobby")
        settings = {"opponents": ["boffins"], "short": False, "options": {"hints": True}}
        reply = await lobby.send("new", quick=False, settings=settings)
        lobby.close()
        self._game = await self._enter(kind="play", room=reply["go"])
