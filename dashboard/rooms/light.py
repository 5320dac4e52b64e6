"""A page with no Panel, for guests' phones: one file, with its scripts and styles inside it.

Its `view.py` has `page = light_view(...)`, and its line in `pages.py` has `light=True`.
"""

import json
from collections.abc import Callable
from functools import cache

from tornado.web import RequestHandler

from cranium.dashboard.components.assets import read, sources, styles
from cranium.dashboard.pages import Page
from cranium.dashboard.shell.frame import static_page


def light_view(module: str, *sheets: str) -> Callable[[], str]:
    """Like `room_view`, and drawn by the same `render`, which is given an idle model."""

    @cache
    def markup() -> str:
        scripts = json.dumps(sources(module)).replace("<", "\\u003c")
        return f"""
            <div id="light"><template><style>{"".join(styles(*sheets))}</style></template></div>
            <script type="module">{read("rooms/light.js")}start("{module}", {scripts})</script>"""

    return markup


class LightPage(RequestHandler):
    def initialize(self, page: Page) -> None:
        self._page = page

    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(static_page(self._page.path, self._page.module.page()))
