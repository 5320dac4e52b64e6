"""`/class`: one static page, with its scripts and styles inside it, and the line that it opens."""

import json
from functools import cache
from typing import Any

from tornado.web import RequestHandler

from cranium.dashboard import cards, lessons
from cranium.dashboard.classroom.line import Line
from cranium.dashboard.components.assets import modules, styles
from cranium.dashboard.shell.addresses import Addresses
from cranium.dashboard.shell.frame import static_page

PATH = "/class"


@cache
def page() -> str:
    looks = styles(*lessons.STYLES, *cards.STYLES, "classroom/class", "classroom/projector")
    imports = json.dumps(modules("classroom/app")).replace("<", "\\u003c")
    return static_page(
        PATH,
        f'<div id="class"><template><style>{"".join(looks)}</style></template></div>'
        f'<script type="importmap">{imports}</script>'
        '<script type="module">import "cranium/classroom/app"</script>',
    )


class _Page(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(page())


def routes(addresses: Addresses) -> list[Any]:
    return [(PATH, _Page), (f"{PATH}/line", Line, {"addresses": addresses})]
