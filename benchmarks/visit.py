"""A visit to a Panel page, as Bokeh's script makes one, at a fraction of a browser's cost."""

import json
import re
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


class Visit:
    @classmethod
    async def of(cls, url: str, address: str) -> "Visit":
        """Load the page, pull its document, and say that it is drawn, which starts its work."""
        self = cls()
        page = (await AsyncHTTPClient().fetch(url + address, request_timeout=300)).body.decode()
        [token] = re.findall(r'"token":\s*"([^"]+)"', page)
        socket = f"{url.replace('http', 'ws')}{urlsplit(address).path.rstrip('/')}/ws"
        request = HTTPRequest(socket, connect_timeout=300, request_timeout=300)
        self.line = await websocket_connect(request, subprotocols=["bokeh", token])
        await self.until("ACK")
        self._write("PULL-DOC-REQ", {})
        self.document = await self.until('"roots"')
        self._event("document_ready")
        if urlsplit(address).path == "/lab":  # it asks for a section, whose form sends itself
            asked = dict(parse_qsl(urlsplit(address).query))
            self.send(self.document, {"section": asked.get("section", "Self-play")})
            section = await self.until("StudyForm")
            usual = re.findall(r'"key","(\w+)"\],\["label",".*?"\],\["value","(.*?)"', section)
            self.send(section, {"run": dict(usual) | asked, "presses": 0, "unasked": True})
        return self

    async def until(self, pattern: str) -> str:
        """Read as far as the frame in which the pattern is found."""
        while (frame := await self.line.read_message()) is not None:
            if isinstance(frame, str) and re.search(pattern, frame):
                return frame
        raise RuntimeError(f"the page's websocket closed before {pattern!r} came")

    def send(self, frame: str, message: Any) -> None:
        """To the first component in this frame."""
        [first, *_] = re.findall(r'ReactiveESM",\s*"id":\s*"([^"]+)"', frame)
        self._event("data_event", model={"id": first}, data=message)

    def _event(self, name: str, **values: Any) -> None:
        data = {"type": "event", "name": name, "values": values}
        event = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": data}
        self._write("PATCH-DOC", {"events": [event]})

    def _write(self, kind: str, content: Any) -> None:
        for part in {"msgid": "1", "msgtype": kind}, {}, content:
            self.line.write_message(json.dumps(part))
