"""Whether a person's word fits, and whether their stunt comes off. Only the verdict is stored."""

from cranium.engine.shelf.compiled import Record
from cranium.engine.shelf.cranium_dice.box import CARDS, STUNTS, WORD_KINDS

TARGET = 0.18  # the share of a stunt's track in which the die lands

# Short words that the dictionary lacks as a noun, a verb and an adjective, or has by mistake.
_LACKING = (
    "ace act ad ammo bar blog chow cop dam dork feel five four gal geek info lab limo log loo lug "
    "mac mic mole nan nine nod pan poo pub rep ruse sis stud tab tan temp ten tin top",
    "blog cop cuss lap nuke poo prep sync tab",
    "ace lit lost mega puny",
)
_MISTAKEN = "all any her him his how its now our she thy who why you ago fell lay"


def is_a(kind: int, word: str) -> bool:
    """Any form of a noun or an adjective fits the sentences, but only the plain form of a verb."""
    from lemminflect import getAllLemmas

    lemmas, lacking = getAllLemmas(word), _LACKING[kind].split()
    if WORD_KINDS[kind] == "verb":
        return word in (*lemmas.get("VERB", ()), *lacking)
    if word in _MISTAKEN.split():
        return False
    if WORD_KINDS[kind] == "noun":
        return "NOUN" in lemmas or word in lacking or word.removesuffix("s") in lacking
    return "ADJ" in lemmas or word in lacking


def aim(state: Record, slot: int) -> float:
    """The target's middle, as a share of the track. A tower stays put; the others move about."""
    style = STUNTS[CARDS[state.row[slot]].needs[1]]
    return 0.5 if style == "stack" else (40 + int(state.picks + state.rolls) * 19 % 45) / 100


def lands(state: Record, slot: int, ms: int) -> bool:
    """For a die let go so long after it began to move. It spins round, or goes there and back."""
    _, style, pace = CARDS[state.row[slot]].needs
    crossings, along = divmod(ms / pace, 1)
    if crossings % 2 and STUNTS[style] != "spin":
        along = 1 - along
    return bool(abs(along - aim(state, slot)) <= TARGET / 2)
