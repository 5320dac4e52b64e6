"""Lessons in probability, which need no page. To add one, write it in `course/` and list it here.

lesson.py      the interface;  teaching.py, the parts that a lesson is made of
exercises.py   what a student fills in;  marking.py, how it is marked
draws.py       its luck;  results.py, the trials so far;  pictures.py, its charts as data
link.py        a lesson with its scenario, seed and settings;  released.py, what older links meant
papers.py      the pages to print;  export.py, the trials as CSV;  units.py, the unit plans
ui/            the Preact components that /learn and a room draw a lesson with
"""

from pathlib import Path

from cranium.dashboard.lessons.course.bayes import WhichDeck
from cranium.dashboard.lessons.course.chain import WhoWins
from cranium.dashboard.lessons.course.club import ClubCardsLeft
from cranium.dashboard.lessons.course.dice import TwoDice
from cranium.dashboard.lessons.course.first import GoingFirst
from cranium.dashboard.lessons.course.means import MeanLength
from cranium.dashboard.lessons.course.power import BetterBot
from cranium.dashboard.lessons.course.rally import TwoOfThree
from cranium.dashboard.lessons.course.scout import HowGood
from cranium.dashboard.lessons.course.spread import HowManyRight
from cranium.dashboard.lessons.course.stay import MoveOrStay
from cranium.dashboard.lessons.course.venn import ColourOrShape
from cranium.dashboard.lessons.course.waiting import HowLong
from cranium.dashboard.lessons.course.wild import HowOftenWild
from cranium.dashboard.lessons.lesson import Lesson

_IN_ORDER = (
    *(HowOftenWild, TwoDice, ColourOrShape, TwoOfThree, ClubCardsLeft, WhichDeck),  # events
    *(MoveOrStay, HowLong, HowManyRight),  # distributions
    *(MeanLength, HowGood, GoingFirst, BetterBot),  # samples and tests
    WhoWins,  # the whole game
)

LESSONS: dict[str, type[Lesson]] = {lesson.key: lesson for lesson in _IN_ORDER}

# What a page needs in order to show a lesson's prediction, trial, pictures and answer.
STYLES = (
    *(f"components/{name}" for name in ("controls", "turn", "board", "timer", "chart")),
    "lessons/ui/lesson",
    "lessons/ui/exercise",
    "lessons/ui/pieces",
    *sorted(f"lessons/course/{own.stem}" for own in Path(__file__).parent.glob("course/*.css")),
)
