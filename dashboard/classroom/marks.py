"""What the teacher marks: a grid of student by question for each lesson, and students' writing."""

from collections import Counter
from collections.abc import Iterable

from cranium.dashboard.classroom.messages import Judge, Project
from cranium.dashboard.classroom.paper import REASON, SCORED, Paper, score
from cranium.dashboard.classroom.stored import Marked, Projected, StoredRoom, Student, Work
from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.teaching import LEVELS
from cranium.dashboard.rooms import Parts
from cranium.engine import CraniumError

MAX_PROJECTED = 6


def title(room: StoredRoom, key: str) -> str:
    name = key.split()[0]
    return room.own[name].title if name in room.own else LESSONS[name].title


def setting(key: str) -> str:
    """Where the work was done."""
    return "homework" if " homework" in key else "handed in" if " files" in key else "in class"


def sheets(room: StoredRoom) -> dict[str, str]:
    """A name for each lesson that has been asked, by its key."""
    names, seen = {}, Counter[str]()
    for key, settings in room.settings.items():
        name = f"{title(room, key)} ({setting(key)}, {LEVELS[settings.get('level', '16')].lower()})"
        seen[name] += 1
        names[key] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names


def has_row(key: str, student: Student) -> bool:
    """One who has done nothing has a row too, unless they were never asked."""
    work = student.work.get(key)
    if work and (work.answers or work.handed_in or work.guess is not None):
        return student.kind != "projector"
    return student.kind in ("student", "simulated") and setting(key) != "handed in"


def row(paper: Paper, work: Work) -> Parts:
    right, tried = work.practised
    return {
        "guess": "" if work.guess is None else paper.lesson.quantity.text(work.guess, 1),
        "right": score(work, *SCORED)[0],
        "of": len(paper.keys(*SCORED)),
        "answers": {c.key: work.answers[c.key] for c in paper.columns if c.key in work.answers},
        "practice": f"{right} of {tried}" if tried else "",
    }


def tally(paper: Paper, works: Iterable[Work], *sections: str) -> list[Parts]:
    """How the class did at each question, with no names."""
    works, keys, found = list(works), paper.keys(*sections), []
    for column in paper.columns:
        if column.key in keys and not column.written:
            answers = [work.answers[column.key] for work in works if column.key in work.answers]
            slips = Counter(answer.slip for answer in answers if answer.slip).most_common(3)
            right = sum(bool(answer.right) for answer in answers)
            found.append({"key": column.key, "right": right, "of": len(answers), "slips": slips})
    return found


def judge(paper: Paper, student: Student, order: Judge) -> None:
    _writing(paper, student, order).right = order.right


def project(room: StoredRoom, paper: Paper, student: Student, order: Project) -> None:
    """It takes a copy, so that a student cannot change what is on the wall."""
    text, chosen = _writing(paper, student, order).text, room.projected
    if not chosen or (chosen.key, chosen.question) != (order.key, order.question):
        labels = {column.key: column.label for column in paper.columns}
        asked = paper.brief()["question"] if order.question == REASON else labels[order.question]
        chosen = Projected(order.key, order.question, asked)
    if not order.on:
        chosen.texts.pop(order.number, None)
    elif len(chosen.texts) >= MAX_PROJECTED:
        raise CraniumError(f"the screen has room for {MAX_PROJECTED}; take one off first")
    else:
        chosen.texts[order.number] = text
    room.projected = chosen


def _writing(paper: Paper, student: Student, order: Judge | Project) -> Marked:
    work = student.work.get(order.key)
    if not (work and order.question in work.answers and paper.is_written(order.question)):
        raise CraniumError("that writing is no longer there")
    return work.answers[order.question]
