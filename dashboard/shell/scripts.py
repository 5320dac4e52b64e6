"""Serve Bokeh's and Panel's scripts in a form that Safari 15 can read.

From Bokeh 3.10 their classes have `static {...}` blocks, a syntax error before Safari 16.4. They
also have fields that begin with a parenthesis, which can fail before 16: webkit.org/b/236843.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

from bokeh.settings import settings
from panel.io.resources import DIST_DIR
from tornado.web import StaticFileHandler

_BLOCK = re.compile(rb"(?<=[{};])static\{")
_BRACKETED_CALL = re.compile(rb"([{};]\w+=)\(0,(\w+\.\w+)\)\(")  # el=(0,dom.div)(


def without_static_blocks(minified: bytes) -> bytes:
    """Each becomes a static method, and a static field in the same place that calls it."""
    return _BLOCK.sub(
        lambda block: b"static _%d=this._%d();static _%d(){" % (3 * (block.start(),)), minified
    )


@cache
def _script(path: str) -> bytes:
    return _BRACKETED_CALL.sub(rb"\1\2(", without_static_blocks(Path(path).read_bytes()))


class _Script(StaticFileHandler):
    @classmethod
    def get_content(cls, abspath: str, start: int | None = None, end: int | None = None) -> Any:
        return _script(abspath)[start:end]

    def get_content_size(self) -> int:
        return len(self.get_content(str(self.absolute_path)))


ROUTES = [
    (r"/static/(js/bokeh[\w-]*\.min\.js)", _Script, {"path": settings.bokehjs_path()}),
    (r"/static/extensions/panel/(panel\.min\.js)", _Script, {"path": DIST_DIR}),
]
