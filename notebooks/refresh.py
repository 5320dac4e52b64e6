"""Runs notebooks, and stores the outputs that can be read without running them.

python notebooks/refresh.py              all of them
python notebooks/refresh.py 1-tour ...   only these
"""

import base64
import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from PIL import Image

FOLDER = Path(__file__).parent
PATIENCE = 300  # seconds: a cell may have to compile the engine on a busy machine
LIVE = "This view is live. Run the notebook to use it."

# Pixels change with matplotlib's version. So a figure's text is a checksum of what it plots, and a
# test can still tell a stale one.
_CHECKSUMS = """
def _describe(figure, printer, _):
    from zlib import crc32

    points = [line.get_xydata().round(5) + 0 for line in figure.axes[0].lines]
    printer.text(f"<Figure {crc32(repr([line.tolist() for line in points]).encode()):08x}>")

get_ipython().display_formatter.formatters["text/plain"].for_type_by_name(
    "cranium.engine.drawing.figure", "Figure", _describe
)
"""


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.ipynb"))


def read(name: str) -> NotebookNode:
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def run(notebook: NotebookNode, kernel: KernelManager | None = None) -> None:
    """In a copy of this folder, so that it finds no file of an earlier run, and leaves none.

    A `kernel` that has run another notebook forgets its names, but need not import anything again.
    """
    running = nbformat.v4.new_notebook(metadata=notebook.metadata)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for path in FOLDER.glob("*.*"):
            if path.suffix in (".py", ".csv"):
                shutil.copy(path, folder)
        setting_up = f"{_CHECKSUMS}\n__import__('os').chdir({folder!r})\n%reset -f"
        running.cells = [new_code_cell(setting_up), *notebook.cells]
        client = NotebookClient(running, kernel, timeout=PATIENCE, record_timing=False)
        try:
            client.execute()
        finally:
            if client.kc:
                client.kc.stop_channels()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code, 1):
        cell.execution_count, cell.outputs = number, _static(cell.outputs, number)


def _static(outputs: list[NotebookNode], number: int) -> list[NotebookNode]:
    """What was printed, and the cell's value. All that is merely displayed is Panel's scripts."""
    kept = []
    for name in "stdout", "stderr":
        if text := "".join(output.text for output in outputs if output.get("name") == name):
            kept.append(new_output("stream", name=name, text=text))
    for output in outputs:
        if output.output_type == "execute_result":
            if any("holoviews" in kind for kind in output.data):
                output.data, output.metadata = {"text/plain": LIVE}, {}
            if "image/png" in output.data:
                output.data["image/png"] = _smaller(output.data["image/png"])
            output.execution_count = number
            kept.append(output)
    return kept


def _smaller(png: str) -> str:
    picture = Image.open(BytesIO(base64.b64decode(png))).convert("RGB")
    picture.quantize(200, Image.Quantize.MAXCOVERAGE).save(file := BytesIO(), "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    for name in [Path(word).stem for word in sys.argv[1:]] or names():
        print(name, flush=True)
        run(notebook := read(name))
        text = nbformat.writes(notebook) + "\n"
        (FOLDER / f"{name}.ipynb").write_text(text, "utf-8", newline="\n")
