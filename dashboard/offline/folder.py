"""The files of an export. Only the folder `students` is for the class.

index.html                      the teacher's way in
students/index.html             the students' own
students/rally.html             the lesson
students/worksheets/rally-12.html
teacher/rally-12-key.html       and rally-12-notes.html
"""

import json
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cranium.dashboard.classroom import settings
from cranium.dashboard.classroom.own import OwnLesson
from cranium.dashboard.classroom.paper import Paper
from cranium.dashboard.classroom.stored import Work
from cranium.dashboard.components.assets import read, styles
from cranium.dashboard.lessons import LESSONS, STYLES, papers
from cranium.dashboard.lessons.exercises import Exercise
from cranium.dashboard.lessons.teaching import LEVELS
from cranium.dashboard.offline.recording import recorded
from cranium.dashboard.rooms.light import light_view
from cranium.dashboard.shell.frame import lone_page
from cranium.engine import CraniumError, checks
from cranium.engine.io import files

MAX_SEED = 10**9  # JavaScript must hold it exactly
MAX_BYTES = 5_000_000  # in one file

_STYLES = (*STYLES, "learn/page", "learn/paper", "offline/page")
_LESSON = light_view("offline/page", *_STYLES)
_INDEX = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
).get_template("index.html")

# A page that only shows is in a shadow root too, for the sake of the same styles.
_STILL = """
<style media="print">@page { margin: 14mm; } body > :not(main) { display: none !important; }
  html, body { min-height: 0 !important; background: none !important; }</style>
<div id="still"><template><style>%s</style><div class="frame">%s</div></template></div>
<script>still.attachShadow({mode: "open"}).append(still.firstChild.content)</script>"""
_PAPER = """
<div class="printing daylight"><button class="pill main" onclick="print()">Print</button>
<article class="paper">%s</article></div>"""


def exported(
    lessons: Sequence[str | OwnLesson],
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> dict[str, str]:
    """The text of each file, by its path. A lesson is a key of `LESSONS`, or a teacher's own."""
    seed = checks.whole("seed", seed, 0, MAX_SEED, CraniumError)
    named = dict(map(_papers, lessons))
    found = {}
    for done, (name, levels) in enumerate(named.items()):
        progress(done / len(named))
        recording = recorded(levels, seed) | {"file": f"{name} {seed}"}  # work is kept under it
        data = json.dumps(recording).replace("<", "\\u003c")
        body = f'<script id="recording" type="application/json">{data}</script>{_LESSON()}'
        found[f"students/{name}.html"] = _page(recording["title"], body)
        for paper in levels:
            found |= _printed(name, paper, seed, [key for key in named if key in LESSONS])
    for path, teaching in ("index.html", True), ("students/index.html", False):
        body = _INDEX.render(lessons=named, teaching=teaching, levels=LEVELS)
        found[path] = _still("Lessons in probability", body)
    licences = escape(read("components/vendor/LICENSES.txt"))
    return found | {"students/licences.html": _still("Licences", f"<pre>{licences}</pre>")}


def write(folder: Path, texts: Mapping[str, str]) -> None:
    """If any file in the way is not as an export left it, nothing is written."""
    paths = {folder / name: text for name, text in texts.items()}
    for path, text in paths.items():
        if path.exists() and not _is_ours(files.read(path, MAX_BYTES, CraniumError), text):
            raise CraniumError(
                f"{path} is not from an export, or has been changed since, so nothing was "
                "written; move it, or choose another folder"
            )
    for parent in sorted({path.parent for path in paths}):
        try:
            parent.mkdir(parents=True, exist_ok=True)
        except OSError as problem:
            raise CraniumError(f"cannot make the folder {parent}: {problem.strerror}") from None
    for path, text in paths.items():
        files.write(path, text)


def _papers(lesson: str | OwnLesson) -> tuple[str, list[Paper]]:
    """The name of its files, and the lesson at each level. A teacher's words are for one level."""
    if isinstance(lesson, str):
        return lesson, [Paper(settings.from_file(lesson, {"level": level})) for level in LEVELS]
    settings.checked(lesson)
    link = settings.from_file(lesson.lesson, lesson.settings)
    checks.whole("the lesson’s seed", link.seed, 0, MAX_SEED, CraniumError)
    question = sha256(f"{lesson.fingerprint} {link.query}".encode()).hexdigest()[:6]
    return f"{lesson.slug}-{question}", [Paper(link, lesson)]


def _printed(name: str, paper: Paper, seed: int, beside: Sequence[str]) -> dict[str, str]:
    lesson, own, stem = paper.lesson, paper.own, f"{name}-{paper.lesson.level}"
    reworded = {}
    if own:
        asked = [paper.exercise(section, seed, Work()).parts for section in ("check", "own")]
        written = [one.text for one in own.questions if one.kind == "written"]
        reworded = {"words": own, "checks": Exercise([*asked[0], *asked[1]], seed)}
        reworded["written"] = written

    def page(kind: str, markup: str) -> str:
        return _still(f"{kind}: {(own or lesson).title}", _PAPER % markup)

    sheet, key = (papers.worksheet(lesson, seed, key, 0, **reworded) for key in (False, True))
    found = {
        f"students/worksheets/{stem}.html": page("Worksheet", sheet),
        f"teacher/{stem}-key.html": page("Key", key),
    }
    if own:
        return found | {f"teacher/{name}.lesson.json": own.dumps()}
    notes = papers.teachers_page(lesson, beside)
    return found | {f"teacher/{stem}-notes.html": page("Teacher’s page", notes)}


def _still(title: str, markup: str) -> str:
    return _page(title, _STILL % ("".join(styles(*_STYLES)), markup))


def _page(title: str, body: str) -> str:
    text = lone_page(title, body) + "\n"
    return text + _seal(text.encode())


def _seal(content: bytes) -> str:
    """A page's last line, by which a later export knows it."""
    return f"<!-- Exported by Cranium Lab: {sha256(content).hexdigest()} -->"


def _is_ours(content: bytes, coming: str) -> bool:
    page, end, seal = content.rpartition(b"\n")
    return content == coming.encode() or seal == _seal(page + end).encode()
