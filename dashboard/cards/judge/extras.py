"""What a guess may add to an answer, or leave out of it, and still name the same thing.

English puts the thing last, so a word in front mostly describes it (electric guitar), and a word
behind makes another thing (guitar case). Names take only titles: Lance Armstrong is not Armstrong.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from cranium.dashboard.cards.card import Card
from cranium.dashboard.cards.judge.words import GROUPS, LISTS, Kind, dictionary, plain, split, stem

_HEDGES = "i think|i guess|i believe|i reckon|maybe|perhaps|probably|surely|definitely|obviously"
_OPENINGS = "(?:is it|is that|it is|it'?s|that'?s|are you|you are|you'?re|(?:it )?looks like)"
_FRAMES = "(?:the )?answer(?: is)?|(?:an? |some )?(?:kind|sort|type|picture|drawing|model) of"
_ASIDES = re.compile(
    rf"^(?:(?:{_HEDGES}|{_OPENINGS}|{_FRAMES}|u+m+|e+r+m*|hm+)[ ,:.]+)+"
    rf"|[ ,](?:{_HEDGES}|of course|lol)[ .?!]*$"
)
_KINDS: dict[str, Kind] = {
    "cameo": "mime",
    "sideshow": "mime",
    "humdinger": "tune",
    "starstruck": "person",
    "mindmeld": "topic",
    "factoid": "fact",
}
_ADJECTIVE = re.compile(r"\d+|.{3,}(al|ic|ed|ing|ous|ish|ful|ian|ican|ese|ly)")
_MILD = re.compile(r".{3,}(ly|ish|ian|ican|ese)")  # statistically, Brazilian
_WHERE = "where city capital town country state island river lake mountain volcano desert"
_DESCRIBING = LISTS["colours"] | LISTS["sizes"] | LISTS["looks"]
_NOT_THE_LAST, _NOT_THE_FIRST = (set(GROUPS[name]) for name in ("not_the_last", "not_the_first"))
_COMPOUNDS = _NOT_THE_LAST | _NOT_THE_FIRST


def without_asides(text: str) -> str:
    """`i think it's mars, maybe` as `mars`."""
    return _ASIDES.sub("", text).strip(" ,")


class Extras:
    """The rules for one card."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self.kind = _KINDS.get(card.activity.key, "picture")
        self._answers = {text: split(text) for text in card.answers + card.also}
        self._asked = _stems(card.prompt)
        self._own = frozenset().union(*map(_stems, self._answers))
        if self.kind == "fact" and "who" in self._asked and not card.answer.islower():
            self.kind = "person"

    def readings(self, guess: str) -> list[list[str]]:
        """The guess's words, and the other ways to read them."""
        # Both, since a title can begin as a lead-in does: Are You Sleeping?
        texts = {plain(guess), without_asides(plain(guess))}
        if self.kind == "person":  # Dracula the vampire
            texts.add(plain(guess).replace(" the ", ", "))
        readings = [split(text) for text in texts]
        if self.kind == "mime":  # riding a big horse
            readings += [
                [word for word in said if word not in _DESCRIBING]
                for said in readings
                if not _DESCRIBING.isdisjoint(said)
            ]
        return readings

    def wordings(self, answer: str) -> Iterator[list[str]]:
        """The answer's words, and the other ways to put them."""
        if not (words := [word for word in self._answers[answer] if word not in ",("]):
            return
        yield words
        short = self._short(answer, words)
        if short != words and set(short) - LISTS["small"] - LISTS["links"] - {"and"}:
            yield short
        if len(words) == 3 and words[1] == "of":
            yield words[::-2]
        if len(words) == 3 and words[1] == "and" and answer in self._card.answers:
            yield from (words[::-1], words[::2])
        if self.kind == "mime" and len(words) == 2:  # dog walking
            yield words[::-1]
        if self.kind == "tune":  # any long start of a title, with or without its repeats
            once = list(dict.fromkeys(short))
            yield from (once[:n] for n in range(max(2, len(once) * 2 // 3), len(once) + 1))
        if self.kind == "person" and answer.istitle() and len(short) == len(answer.split()) > 1:
            yield [short[0], short[-1]]
            if not self._card.also and short[-1] not in _DESCRIBING | LISTS["no_surnames"]:
                yield short[-1:]

    def allow(
        self, before: list[str], found: list[str], after: list[str], answer: str, wanted: list[str]
    ) -> bool:
        """Whether a guess is right that has `found` for `wanted`, a wording of `answer`."""
        if answer.isupper() and found != wanted and "".join(wanted) not in dictionary():
            return False  # HTHT is no typo for HHTT
        if not before and not after:
            return True
        if not LISTS["doubts"].isdisjoint(before + after) or _is_other(before, found, after):
            return False
        is_main = answer in self._card.answers and wanted == self._answers[answer]
        # A short form has no room for a new word: "pump" is a petrol pump, "bike pump" is not.
        is_short = any(set(wanted) < set(words) for words in self._answers.values())
        is_whole = is_main or not (is_short or LISTS["vague"].issuperset(wanted))
        near = list(takewhile(lambda word: word != "," and word not in LISTS["links"], after))
        if self.kind == "picture" and near[1:] and re.fullmatch(".{3,}ing", near[0]):
            near = []  # a squirrel eating a nut
        if not self._may_add(after[len(near) :], answer, wanted, is_whole):
            return False
        behind = self._unknown(near, wanted, self._tails(answer) | LISTS["small"])
        sings_on = self.kind == "tune" and len(wanted) > 1 and len(after) > 1
        has_object = self.kind == "mime" and is_main and found[0] in LISTS["transitive"]
        if behind and not (
            (sings_on and "".join(behind).isalpha()) or (has_object and not behind[2:])
        ):
            return False
        if self.kind == "mime" and len(wanted) == 1:  # a golf swing is no swinging
            is_whole = is_main and found == wanted
        return self._may_lead(before, answer, wanted, is_whole)

    def items(self, text: str) -> list[str]:
        """`cow pig black sheep` as three things."""
        words, items = split(text), [""]
        if not LISTS["doubts"].isdisjoint(words):
            return []
        for word, following in pairwise([*words, ""]):
            items[-1] = f"{items[-1]} {word}".strip()
            one_thing = (word, following) in _COMPOUNDS or word + following in dictionary()
            is_linked = not LISTS["links"].isdisjoint((word, following))
            if following and not (word in _DESCRIBING or one_thing or is_linked):
                items.append("")
        return items

    def _is_name(self, answer: str) -> bool:
        return self.kind in ("person", "tune") or (self.kind == "fact" and not answer.islower())

    def _titles(self, answer: str) -> frozenset[str]:
        if self.kind == "tune":
            return LISTS["music"]
        if not self._is_name(answer):
            return frozenset()
        return LISTS["people" if self.kind == "person" else "places"]

    def _short(self, answer: str, words: list[str]) -> list[str]:
        """The answer without the words that go without saying."""
        spare = LISTS["light_verbs"] if self.kind == "mime" else self._titles(answer)
        short = [word for word in words if word not in spare]
        if self.kind == "person":  # King Arthur is Arthur, but Luther King is not Luther
            return list(dropwhile(spare.__contains__, words))
        if self.kind == "tune" and len(short) < 2 and short != words[1:]:  # nor Swan theme Swan
            return words[1:] if words[0] in spare and words[2:] else words
        if self.kind == "fact":  # "Which ocean?" "Pacific."
            return [word for word in short if stem(word) not in self._asked or not word.isalpha()]
        return short

    def _may_add(self, aside: list[str], answer: str, wanted: list[str], is_whole: bool) -> bool:
        """What starts with a pause or a link mostly just adds: "a cat with whiskers"."""
        if len(aside) == 2 and aside[1].isdigit() and self.kind != "tune":  # Napoleon the third
            return False
        if self.kind == "mime" and not is_whole:  # slipping on ice, for slipping on a banana skin
            return not self._unknown(aside, wanted, self._harmless(answer, wanted))
        if self.kind == "fact" and aside[:1] == [","]:  # "Canberra, ACT", but not "mean, median"
            is_place = self._is_name(answer) and not self._asked.isdisjoint(_stems(_WHERE))
            others = self._unknown(aside[1:], wanted, LISTS["small"] | LISTS["classes"])
            is_choice = self._own <= self._asked
            return (is_place and not is_choice) or not any(map(str.isalpha, others))
        return True

    def _harmless(self, answer: str, wanted: list[str]) -> frozenset[str]:
        """What may stand in front of the answer."""
        if self._is_name(answer):
            own = LISTS["people"] | LISTS["places"]
            has_title = not own.isdisjoint(self._answers[answer])  # Lake Victoria is no queen
            mild = self.kind != "fact" or not has_title
            return LISTS["small"] | (self._titles(answer) if mild else LISTS["short_titles"])
        words = LISTS["small"] | LISTS["amounts"] | _DESCRIBING
        if self.kind != "fact":
            words |= LISTS["shades"] | LISTS["scenes"]
        if self.kind == "mime":
            words |= LISTS["light_verbs"] | LISTS["links"] | {","}
        at_issue = {*wanted, *(split(self._card.prompt) if self.kind == "fact" else ())}
        for rivals in (LISTS["colours"] | LISTS["shades"], LISTS["sizes"]):
            if not rivals.isdisjoint(at_issue):  # no green apple for a red one
                words -= rivals
        return words

    def _tails(self, answer: str) -> frozenset[str]:
        """What may stand behind it."""
        if self.kind == "fact":
            return LISTS["classes"] | self._titles(answer)
        if self.kind in ("person", "tune"):
            return self._titles(answer)
        return LISTS["views"] | (LISTS["scenes"] if self.kind == "mime" else set())

    def _unknown(self, words: list[str], wanted: list[str], known: frozenset[str]) -> list[str]:
        """Those of `words` that are neither `known` nor on the card."""
        # A question that names its answer offers a choice, and naming both is no answer.
        offers = self._asked.issuperset(map(stem, wanted))
        on_card = self._own | (frozenset() if offers else self._asked)
        if self.kind == "tune":  # its composer
            on_card |= _stems(self._card.why)
        unknown = [w for w in words if w not in known and not (w.isalpha() and stem(w) in on_card)]
        return [] if unknown == ["and"] != words[-1:] else unknown  # black and white

    def _may_lead(self, before: list[str], answer: str, wanted: list[str], is_whole: bool) -> bool:
        """Whether these words may stand in front of the answer."""
        known = self._harmless(answer, wanted) | LISTS["links"] | {","}
        if not (unknown := self._unknown(before, wanted, known)):
            return True
        if self.kind == "person":
            given = [word for word in before if word not in LISTS["people"] | LISTS["small"]]
            first, *others = self._answers[self._card.answers[0]] or [""]
            # An initial or a middle name; or any first name, where the card knows of none.
            fits = given[:1] in ([first], [first[:1]]) if others else not self._card.also
            return fits and len(given) < 3 and "".join(given).isalpha()
        between = set(before[before.index(unknown[0]) :])
        rivals = LISTS["colours"] | LISTS["shades"] | LISTS["sizes"] | {"and"}
        if self._is_name(answer) or not is_whole or rivals & set(unknown):
            return False
        if between & (LISTS["links"] | {","}) or not "".join(unknown).isalnum():
            return False
        if self.kind == "fact":  # a geometric mean is not the mean
            return len(unknown) == 1 and bool(_MILD.fullmatch(unknown[0]))
        nouns = [word for word in unknown if not _ADJECTIVE.fullmatch(word)]
        return len(nouns) <= 1 and len(unknown) <= 2  # more are more guesses: cat dog bus


def _is_other(before: list[str], found: list[str], after: list[str]) -> bool:
    """Whether the extra words make a known name for something else: hot dog, bird of prey."""
    return any(
        (*phrase[:-1], last) in names
        for count in (1, 2)
        for phrase, names in (
            ((*before[-count:], *found), _NOT_THE_LAST),
            ((*found, *after[:count]), _NOT_THE_FIRST),
        )
        if len(phrase) > len(found)
        for last in (phrase[-1], phrase[-1].removesuffix("s"))
    )


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, split(text)))
