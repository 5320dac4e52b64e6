"""An export as a ZIP file, for lessons/ui/exporting.js.

It is sent a teacher's own lesson, or nothing for all of ours. The answer is lines of JSON: the
`share` done so far, and at last a `download` or a `problem`.
"""

import asyncio
from contextlib import suppress
from functools import partial
from io import BytesIO
from threading import Event
from zipfile import ZIP_DEFLATED, ZipFile

from tornado.web import RequestHandler

from cranium.dashboard import jobs
from cranium.dashboard.rooms import Parts, download
from cranium.dashboard.rooms.host import encode, explained
from cranium.engine import CancelledError


class _Export(RequestHandler):
    async def post(self) -> None:
        self._task = asyncio.current_task()
        self.set_header("Content-Type", "application/x-ndjson")
        self.set_header("X-Accel-Buffering", "no")  # or nginx would hold the progress back
        work = partial(_zipped, self.request.body)
        with suppress(asyncio.CancelledError):
            try:
                self.write(await jobs.run(work, jobs.STUDY, progress=self._show))
            except Exception as problem:
                self.write(_line({"problem": explained(problem)}))

    def on_connection_close(self) -> None:
        if self._task:
            self._task.cancel()

    def _show(self, progress: jobs.Progress) -> None:
        self.write(_line({"share": progress.share, "words": progress.words("Exporting")}))
        self.flush()


def _zipped(sent: bytes, tell: jobs.Tell, cancel: Event) -> bytes:
    from cranium.dashboard.classroom import own  # in the worker, so the server starts no slower
    from cranium.dashboard.lessons import LESSONS
    from cranium.dashboard.offline.folder import exported

    def progress(share: float) -> None:
        if cancel.is_set():
            raise CancelledError
        tell(share, None)

    lesson = own.loads(sent) if sent else None
    texts = exported([lesson] if lesson else list(LESSONS), 0, progress)
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, text in texts.items():
            archive.writestr(path, text)
    name = lesson.slug if lesson else "cranium-lessons"
    return _line(download(f"{name}.zip", content.getvalue()))


def _line(news: Parts) -> bytes:
    return encode(news) + b"\n"


ROUTE = "/export", _Export
