"""The 18 dice and 120 cards. All are ours.

The nine blue dice have the same three numbers, and the three dice of a set have the same pictures.
That keeps the exact odds quick to work out.
"""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

KINDS = ("picture", "number", "word", "stunt")
PICTURE, NUMBER, WORD, STUNT = range(4)

SETS = ("star", "heart", "key", "sun moon cloud", "fish tree flower", "boat house apple")
PICTURES = " ".join(SETS).split()
NUMBERS = (3, 5, 7)
_LETTERS = "at es in or up ed am og el abt ech idw ofn ugs akp elm ory ibt"

DICE, SIDES, BLUES = 18, 6, 9
ALL, BLUE = (1 << DICE) - 1, (1 << BLUES) - 1  # dice, as bits

# A face is its place in this list.
FACES = [*PICTURES, *map(str, NUMBERS), *ascii_lowercase]
FIRST_NUMBER, FIRST_LETTER = len(PICTURES), len(PICTURES) + len(NUMBERS)


def _die(die: int, letters: str) -> list[int]:
    blue = die < BLUES
    pictures = SETS[die % 3 + 3 * (not blue)].split()
    return [FACES.index(str(face)) for face in (*pictures, *NUMBERS * blue, *letters)]


SIDES_OF = np.array([_die(*each) for each in enumerate(_LETTERS.split())])
# The dice that have each face, as bits.
BEARERS = np.array(
    [sum(1 << die for die in range(DICE) if face in SIDES_OF[die]) for face in range(len(FACES))]
)

WORD_KINDS = ("noun", "verb", "adjective")
SHORTEST_WORD, LONGEST_WORD = 3, 8
STUNTS = ("stack", "spin", "flick")

# A card's three pictures are from different sets.
_PICTURE_CARDS = """\
Night fishing: moon fish boat
A day at the seaside: sun fish boat
The orchard: sun tree apple
Home, sweet home: heart key house
Lost at sea: star cloud boat
The secret garden: key sun flower
A valentine: heart moon flower
Bedtime: star moon house
The tree house: key tree house
A rainy harvest: cloud tree apple
Sunken treasure: key fish boat
A picnic: sun flower apple
The starfish: star sun fish
A wish: star heart moon
Locked out in the rain: key cloud house
The love boat: heart sun boat
A midnight snack: star moon apple
The aquarium: key fish house
A winter holiday: star tree house
April showers: cloud flower house
The secret diary: star heart key
A desert island: sun tree boat
Teacher’s pet: star heart apple
The stormy catch: cloud fish boat
Carved in the bark: heart key tree
A healthy lunch: heart fish apple
The haunted wood: key moon tree
Best in show: star heart flower
The pirate’s map: star key boat
A cottage in bloom: sun flower house"""

# For the totals from 10 up.
_NUMBER_CARDS = """\
Toes in the bath, A football team, Eggs in a box, A baker’s dozen, Days in a fortnight, \
Minutes of fame, Pawns on the board, Syllables in a haiku, Holes of golf, The last teen, \
Fingers and toes, Spots on a die, Two little ducks, Socks without a partner, Hours in a day, \
A silver wedding, Letters from A to Z, Three times three times three, Dominoes in a set, \
A leap February, Days in June, Halloween, A grown-up’s teeth, Penguins on a bus, \
Peas under the mattress, Bees in a bonnet, Inches in a yard, Degrees of body heat, \
Sheep before sleep, Steps to the attic"""
LEAST_TOTAL = 10

# A noun may be singular or plural, and an adjective may compare, so no sentence has "a _".
_SENTENCES = (
    """\
I never go swimming without my _.
The queen keeps her _ in the fridge.
Waiter, please take the _ out of my soup!
Our teacher came to school on the _.
The dragon was scared of my _.
Grandpa knitted a jumper for his _.
The aliens have come for our _.
Never tickle the _ after midnight.
I swapped my brother for your _.
The pirates buried their _ by mistake.""",
    """\
Penguins secretly love to _.
It is rude to _ at a wedding.
My robot can _ all night.
Please do not _ in the lift.
Real heroes _ before breakfast.
The dentist told me to _.
When the moon is full, I _.
Our goldfish is learning to _.
All passengers must now _.
I would rather _ than tidy my room.""",
    """\
This sandwich tastes _.
The king’s new trousers are _.
After the roller coaster I felt _.
Your hamster looks like my _ uncle.
Tomorrow’s weather will be _.
The wizard made my ears _.
Nobody wants these _ socks.
Beware of the _ sheep!
My trumpet sounds _ today.
The museum has lost its _ dinosaur.""",
)

# Each kind of stunt from easiest to hardest.
_STUNT_CARDS = (
    "Sandcastle, Snowman, Pancake pile, Wedding cake, Chimney, Flagpole, Lighthouse, "
    "Giraffe’s neck, Skyscraper, Ladder to the moon",
    "Merry-go-round, Windmill, Pizza dough, Spinning top, Ballerina, Washing machine, Ice skater, "
    "Whirlpool, Helicopter, Tornado",
    "Tiddlywink, Easy putt, Paper in the bin, Frog to the lily pad, Penalty kick, Curling stone, "
    "Hole in one, Bullseye, Human cannonball, Moon landing",
)


class Card(NamedTuple):
    """`needs` is three pictures, a total, a kind of word, or a stunt's dice, style and pace.

    The pace is the ms that its die takes to cross once.
    """

    kind: int
    text: str
    needs: tuple[int, ...]


CARDS = (
    *(
        Card(PICTURE, title, tuple(map(FACES.index, pictures.split())))
        for title, pictures in (line.split(": ") for line in _PICTURE_CARDS.splitlines())
    ),
    *(
        Card(NUMBER, title, (total, 0, 0))
        for total, title in enumerate(_NUMBER_CARDS.split(", "), LEAST_TOTAL)
    ),
    *(
        Card(WORD, sentence, (kind, 0, 0))
        for kind, sentences in enumerate(_SENTENCES)
        for sentence in sentences.splitlines()
    ),
    *(
        Card(STUNT, title, (3 + rank // 4, style, 1500 - 60 * rank))
        for style, titles in enumerate(_STUNT_CARDS)
        for rank, title in enumerate(titles.split(", "))
    ),
)
DECK = len(CARDS)
KIND_OF, NEEDS = np.array([card.kind for card in CARDS]), np.array([card.needs for card in CARDS])
TOTALS = [card.needs[0] for card in CARDS if card.kind == NUMBER]
