"""Put a page's view into the frame."""

from html import escape
from pathlib import Path

import panel as pn
from bokeh.models import CustomJS
from jinja2 import Environment, FileSystemLoader
from panel.viewable import Viewable, Viewer

from cranium.dashboard.components.layout import markup, stack
from cranium.dashboard.jobs import notice
from cranium.dashboard.pages import PAGES, Page
from cranium.dashboard.theme import CHART_TOKENS, TOKENS
from cranium.engine import jit
from cranium.engine.drawing.art import BRAIN

_HERE = Path(__file__).parent
_COMPILING = f'<p class="compiling" role="status">{jit.NOTICE}</p>'
_BANNER = """
:host { position: fixed !important; z-index: 9998; inset: auto 0 16px; pointer-events: none; }
p.compiling { width: fit-content; max-width: 84vw; margin: auto; padding: 10px 16px;
  border-radius: 12px; background: var(--text); color: var(--page); font-size: 16px; }
"""

_TEMPLATE = Environment(loader=FileSystemLoader(_HERE), autoescape=True).get_template(
    "frame.html", globals={"tokens": TOKENS + CHART_TOKENS, "brain": BRAIN}
)


def show(view: Viewable | Viewer, path: str) -> None:
    """Make `view` this visit's page."""
    banner = markup("", _BANNER)
    notice.listen(lambda compiling: banner.param.update(object=_COMPILING * compiling))
    document = stack(view, banner).server_doc(pn.state.curdoc, title=_title(path), location=False)
    document.template = _TEMPLATE
    document.template_variables.update(here=path, links=_links())
    document.config.update(notify_connection_status=False, reconnect_session=False)  # recover.js
    document.js_on_event("connection_lost", CustomJS(code="connectionLost(cb_data)"))
    document.js_on_event("client_reconnected", CustomJS(code="reconnected()"))


def static_page(path: str, body: str) -> str:
    """A page without Panel. `body` is our own markup."""
    return _TEMPLATE.render(title=_title(path), here=path, links=_links(), body=body)


def lone_page(title: str, body: str) -> str:
    """One that needs no server, so it has no way to the other pages."""
    return _TEMPLATE.render(title=f"{title} · Cranium Lab", links=[], body=body)


def notice_page(words: str) -> str:
    return static_page("/", f'<h1>Not just now</h1><p role="alert">{escape(words)}</p>')


def _links() -> list[Page]:
    return [page for page in PAGES if page.listed]


def _title(path: str) -> str:
    label = next(page.label for page in PAGES if page.path == path)
    return "Cranium Lab" if path == "/" else f"{label} · Cranium Lab"
