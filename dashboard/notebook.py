"""The dashboard's views in Jupyter."""

from typing import Any

import panel as pn
from panel.custom import JSComponent
from panel.io.resources import patch_model_css
from panel.viewable import Viewable, Viewer

from cranium.dashboard import jobs
from cranium.dashboard.components.assets import read
from cranium.dashboard.components.layout import NO_STRAY
from cranium.dashboard.theme import CHART_TOKENS, TOKENS
from cranium.engine import CraniumError

_FROM_JUPYTER = "/panel-preview/static/extensions/panel/"
_EVER_CHANGING = "watch.view.WatchView", "lab.view.LabView", "components.board.BoardView"


def use_notebook() -> None:
    """Let views show in this notebook: live, in JupyterLab's theme, with nothing from outside."""
    from IPython.core.getipython import get_ipython
    from IPython.display import HTML, display

    if not ((shell := get_ipython()) and shell.display_formatter):
        raise CraniumError("use_notebook: this is not a notebook; run cranium serve instead")
    jobs.start()
    pn.extension(inline=True)
    page = read("notebook.html")
    display(HTML(f"<style>{TOKENS}{CHART_TOKENS}</style>{page}"))
    formatter = shell.display_formatter.mimebundle_formatter
    for kind in Viewable, Viewer:
        formatter.for_type(kind, lambda view: _Output(view).bundle())
    for name in _EVER_CHANGING:
        formatter.for_type(
            f"cranium.dashboard.{name}", lambda view: _Output.on_arrival(view).bundle()
        )


class Arrival(JSComponent):
    """Stands in for a view, and sends a message once the browser shows it."""

    _esm = """export function render({model, el}) {
      el.textContent = "This view is live. It appears once its cell has run and the kernel is free."
      model.send_msg("here")
    }"""


class _Output(pn.Column):
    """Takes Panel's last few style sheets from Jupyter; even `inline` would ask a CDN for them."""

    @classmethod
    def on_arrival(cls, view: Viewer) -> "_Output":
        """Panel drops or shuffles the changes that it has to send before an output is drawn."""
        output = cls(arrival := Arrival())
        arrival.on_msg(lambda _: output.param.update(objects=[view]))
        return output

    def bundle(self) -> Any:
        self.param.update(sizing_mode="stretch_width", stylesheets=[NO_STRAY])
        return self._repr_mimebundle_()

    def get_root(self, doc: Any = None, comm: Any = None, preprocess: bool = True) -> Any:
        doc.template_variables["dist_url"] = _FROM_JUPYTER
        root = super().get_root(doc, comm, preprocess)
        patch_model_css(root, _FROM_JUPYTER)
        return root
