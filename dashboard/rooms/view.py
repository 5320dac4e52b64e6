"""The Panel component that shows a page's rooms."""

from cranium.dashboard.components.assets import Component, drawn_by, styles


def room_view(module: str, *sheets: str) -> type[Component]:
    """Drawn by this JavaScript module. It has no parameters: all goes by the room's own socket."""
    esm, imports = drawn_by(module)
    assets = {"_esm": esm, "_importmap": imports, "_stylesheets": styles(*sheets)}
    return type(f"{module.rpartition('/')[2].title()}View", (Component,), assets)
