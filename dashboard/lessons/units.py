"""Two plans for a unit of three weeks, with what the exams ask in our words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cranium.dashboard.lessons import LESSONS
from cranium.dashboard.lessons.lesson import Lesson
from cranium.dashboard.lessons.teaching import STANDARDS


class Period(NamedTuple):
    lesson: str  # a lesson's key, or the name of another activity
    focus: str
    codes: Sequence[str] = ()  # of the unit's exams; a lesson's notes have its Common Core codes
    page: str = ""  # where another activity is


class Unit(NamedTuple):
    name: str
    level: int
    common_core: str  # how the codes for this age begin
    periods: Sequence[Period]
    exams: Mapping[str, Mapping[str, str]]  # by exam and code
    limits: Sequence[str]

    def core_of(self, lesson: type[Lesson]) -> list[str]:
        return [code for code in lesson.notes.standards if code.startswith(self.common_core)]

    @property
    def standards(self) -> dict[str, Mapping[str, str]]:
        taught = (LESSONS[period.lesson] for period in self.periods if period.lesson in LESSONS)
        codes = sorted({code for lesson in taught for code in self.core_of(lesson)})
        return {**self.exams, "Common Core": {code: STANDARDS[code] for code in codes}}


GCSE = {
    "P1": "Record and analyse the results of chance experiments, in tables and frequency trees.",
    "P2": "Use fairness and equally likely outcomes to say how often to expect a result.",
    "P3": "Connect expected frequencies with probabilities, on the scale from 0 to 1.",
    "P4": "Use the fact that outcomes which cover every case, with no overlap, add up to 1.",
    "P5": "Know that a fair sample comes closer to the theory as it grows.",
    "P6": "List outcomes in an orderly way, with tables, grids, Venn diagrams and trees.",
    "P7": "Set out the equally likely outcomes of one or more experiments, and count them.",
    "P8": "Combine independent or dependent events, as in a tree, knowing what is assumed.",
    "P9": "Find and explain conditional probabilities from expected frequencies.",
}

A_LEVEL = {
    "K1": "Tell a population from a sample, infer from a sample, and know that samples disagree.",
    "M1": "Calculate with events that are mutually exclusive, or independent.",
    "M2": "Find conditional probabilities by formula, tree, Venn diagram or two-way table.",
    "M3": "Question a probability model’s assumptions, and say what better ones would change.",
    "N1": "Model with simple discrete distributions, and find binomial probabilities.",
    "N2": "Model with the normal distribution, find its probabilities, and link it to histograms.",
    "N3": "Choose a distribution with reasons, and notice when a binomial or normal does not fit.",
    "O1": "Use a binomial test’s terms: hypotheses, level, tails, critical region, p-value.",
    "O2": "Test a binomial proportion, and read the level as the chance of a wrong rejection.",
}

AP = {
    "2.3": "Estimate a probability by simulation.",
    "2.4": "Sample spaces, equally likely outcomes and complements.",
    "2.5": "Events that cannot happen together.",
    "2.6": "Conditional probability, and the multiplication rule.",
    "2.7": "Independence, and the probability of a union.",
    "2.8": "Random variables and their distributions.",
    "2.9": "A random variable’s mean and standard deviation.",
    "2.10": "The binomial: its conditions, probabilities, mean and standard deviation.",
    "2.11": "Probabilities from a normal distribution.",
    "2.12": "Sampling distributions, and the central limit theorem.",
    "3.3": "A confidence interval for a proportion.",
    "3.6": "What a p-value means.",
    "3.8": "Type I and Type II errors, and power.",
    "4.1": "The sampling distribution of a mean.",
}

_TEST = Period("Test", "Print four lessons’ worksheets with a new seed, and set their checks.")

UNITS = (
    Unit(
        "Grade 7 or GCSE",
        12,
        "7.SP",
        [
            Period("wild", "Probability as a long-run share.", ["P1", "P3", "P5"]),
            Period("dice", "List the outcomes in a grid, and count.", ["P2", "P6", "P7"]),
            Period(
                "dice",
                "Each pair takes other cards from Settings, shades its grid, and checks it by "
                "rolling. The class ranks the six hands, and says what makes one better.",
                ["P3", "P7"],
            ),
            Period("venn", "“Or”, “and” and “neither”.", ["P4", "P6", "P7"]),
            Period("rally", "A frequency tree for independent events.", ["P1", "P6", "P8"]),
            Period("waiting", "Repeated tries: a win is never due.", ["P2", "P8"]),
            Period("club", "A tree in which the first card changes the second.", ["P6", "P8"]),
            Period("bayes", "A two-way table, read both ways.", ["P9"]),
            Period("stay", "Choose by what happens on average.", ["P2"]),
            Period(
                "spread", "The expected number, and how results scatter round it.", ["P2", "P8"]
            ),
            Period("scout", "Estimate from a sample, and see samples disagree.", ["P3", "P5"]),
            Period("means", "Why a larger sample’s mean can be trusted more.", ["P5"]),
            Period("power", "Luck or skill? False alarms and misses.", ["P2", "P3"]),
            Period(
                "Real cards",
                "In a room, the class collects its own data.",
                ["P1"],
                "class",
            ),
            _TEST,
        ],
        {"GCSE": GCSE},
        [
            "For grade 7 alone, two weeks are enough: leave out periods 8 to 10, 13 and 14.",
            "Students run simulations but do not design one (7.SP.C.8c). How to choose a sample "
            "(7.SP.A.1) and comparing two populations (7.SP.B) are not taught.",
            "At GCSE, P9 is for the Higher tier. For trees with probabilities on their branches, "
            "repeat periods 5 and 7 at the level for 16 and up.",
        ],
    ),
    Unit(
        "AP Statistics or A level",
        16,
        "HSS",
        [
            Period("wild", "Simulation, the long run and independence.", ["2.3", "2.7", "M1"]),
            Period("dice", "A sample space, and events within it.", ["2.4", "2.6", "M2"]),
            Period("venn", "The addition rule; exclusive or independent?", ["2.5", "2.7", "M1"]),
            Period("rally", "From a tree to a distribution.", ["2.7", "2.8", "M1", "N1"]),
            Period("club", "Dependent events and the multiplication rule.", ["2.6", "M2", "M3"]),
            Period("bayes", "Reversing a conditional probability.", ["2.6", "M2"]),
            Period("stay", "Expected value, and a decision.", ["2.8", "2.9"]),
            Period(
                "spread", "The binomial, its mean and its variance.", ["2.9", "2.10", "N1", "N3"]
            ),
            Period("waiting", "A count that is not binomial.", ["2.8", "2.9", "N1"]),
            Period("chain", "Conditioning on the next turn, in a whole game.", ["2.6", "M2"]),
            Period("means", "A mean’s sampling distribution.", ["2.11", "2.12", "4.1", "K1", "N2"]),
            Period("scout", "A confidence interval, and what it promises.", ["3.3", "K1"]),
            Period("first", "Hypotheses and the p-value.", ["3.6", "O1", "O2"]),
            Period("power", "Critical regions, the two errors and power.", ["3.8", "O1", "O2"]),
            _TEST,
        ],
        {"AP Statistics": AP, "A level": A_LEVEL},
        [
            "The AP numbers are the topics of the course as revised for 2026–27, in five units. "
            "Collecting data, regression and inference for means or two groups are not taught, and "
            "the tests are binomial where AP uses z.",
            "A level Mathematics does not ask for a discrete variable’s mean and variance (periods "
            "7 to 9), the central limit theorem, confidence intervals, or power.",
            "“Will games night overrun?” uses the normal distribution, and one period cannot also "
            "introduce it. Teach z-scores and normal probabilities before it.",
            "Sampling methods (in K1), correlation (in O1) and the test for a normal mean (O3) are "
            "not taught.",
        ],
    ),
)
