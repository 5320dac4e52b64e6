"""A teacher, students and a solo player, without browsers. Only this file knows their messages.

`act()` does one thing, and gives the seconds until it is answered.
"""

import asyncio
import json
import secrets
import time
from random import Random
from typing import Any

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks.visit import Visit

_RANDOM = Random(0)


class Client:
    """What a phone or the projector does: fetch the page, open the line, and read it."""

    @classmethod
    async def of(cls, url: str) -> "Client":
        self = cls()
        await AsyncHTTPClient().fetch(f"{url}/class")
        self.parts: dict[str, Any] = {}
        self._news = asyncio.Event()
        self.line = await websocket_connect(
            f"{url.replace('http', 'ws')}/class/line", on_message_callback=self._hear
        )
        return self

    async def do(self, action: str, **more: Any) -> float:
        """The seconds until it is answered."""
        name, began = secrets.token_hex(6), time.perf_counter()
        activity = self.parts.get("room", {}).get("activity")
        self.line.write_message(json.dumps({"do": action, "id": name, "activity": activity} | more))
        while self.parts.get("ack") != name and not (action == "open" and "opened" in self.parts):
            self._news.clear()
            await self._news.wait()
            if problem := self.parts.get("problem") or self.parts.get("refused"):
                raise RuntimeError(problem)
        return time.perf_counter() - began

    async def act(self) -> float:
        return await self.do("run", count=_RANDOM.choice([1, 10, 100]))

    def close(self) -> None:
        self.line.close()

    def _hear(self, text: str | bytes | None) -> None:
        self.parts |= json.loads(text) if text else {"refused": "the line closed"}
        self._news.set()


async def classroom(url: str, size: int) -> tuple[Client, list[Client]]:
    """A teacher, and students who join at once and predict. They are then free to run trials."""

    async def join(number: int) -> Client:
        student = await Client.of(url)
        await student.do("enter", code=teacher.parts["room"]["code"], key=secrets.token_hex(16))
        await student.do("join", name=f"Student {number}")
        await student.do("predict", value=number / size)
        assert student.parts["me"]["guess"]
        return student

    teacher = await Client.of(url)
    await teacher.do("open")
    await teacher.do("enter", teaching=True, **teacher.parts["opened"])
    await teacher.do("begin", key="rally")
    students = await asyncio.gather(*map(join, range(size)))
    await teacher.do("pace", stage=2)
    return teacher, students


class SoloPlayer:
    """Plays `/play` against one bot, with the coach on, and passes every card."""

    @classmethod
    async def of(cls, url: str) -> "SoloPlayer":
        self = cls()
        self._visit, self._scene = await Visit.of(url, "/play"), None
        await self.act()
        return self

    async def act(self) -> float:
        began = time.perf_counter()
        self._visit.send(self._next())
        while not (news := await self._visit.message()).keys() & {"screen", "problem"}:
            pass
        if "problem" in news:
            raise RuntimeError(news["problem"])
        self._scene = news["screen"]["scene"]
        return time.perf_counter() - began

    def _next(self) -> dict[str, Any]:
        if not (scene := self._scene) or scene["stage"] == "over":
            settings = {"opponents": ["boffins"], "short": False, "options": {"hints": True}}
            return {"do": "new", "setup": {"quick": False, "settings": settings}}
        step, stage = {"step": scene["step"]}, scene["stage"]
        if stage == "choose":
            return step | {"do": "choose", "option": scene["turn"]["choices"][0]["option"]}
        if stage == "card":
            self._passes += 1
            return step | {"do": "pass", "card": self._passes - 1}
        self._passes = 0
        return step | {"do": {"spin": "spin", "ready": "start", "reveal": "continue"}[stage]}
