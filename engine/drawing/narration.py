"""A game in plain words. The words hold team names as they are: escape them for a page.

They are in the past tense, which suits a team called Sam as well as one called Owls.
"""

from cranium.engine.events import Turn
from cranium.engine.parts import Board
from cranium.engine.rules import CENTRAL, ORDINARY, PLANET
from cranium.engine.scenario import Scenario


def describe_place(board: Board, place: int) -> str:
    if board.grounds[place] == CENTRAL:
        cards = len(board.cards(place))
        return "Cranium Central" + (f" with {cards} of 4 cards" if cards else "")
    if board.grounds[place] == PLANET:
        return f"the Planet on space {place}"
    return f"space {place}" if place else "START"


def describe_turn(scenario: Scenario, turn: Turn) -> str:
    """For example: `Owls spun Data Head with 2 lights. They succeeded and moved to space 2.`"""
    name, character = scenario.names[turn.team], turn.character.label
    if turn.ground == CENTRAL:
        return f"Finale: {name} chose {character}. {_finale(scenario.board, turn)}"
    lights = f" with {turn.lights} light{'s' * (turn.lights > 1)}" if turn.lights else ""
    spin = f"wild{lights} and chose {character}" if turn.wild else f"{character}{lights}"
    if turn.club:
        again = f" Another turn for {name}." * _goes_again(turn)
        return f"{name} spun {spin}. Club card! {_club(scenario, turn)}.{again}"
    move = _move(scenario.board, turn)
    if turn.ground == ORDINARY:
        return f"{name} spun {spin}. They {f'succeeded and {move}' if turn.right else 'missed'}."
    return f"Turbo Rally: {name} spun {spin}. They got {turn.right} of 3 and {move}."


def _goes_again(turn: Turn) -> bool:
    return turn.after.team == turn.team


def _move(board: Board, turn: Turn) -> str:
    before, after = turn.before.places[turn.mover], turn.after.places[turn.mover]
    if after == before:
        return "stayed on their Planet" if board.grounds[before] == PLANET else "stayed in Central"
    verb = {ORDINARY: "moved to", PLANET: "stopped at", CENTRAL: "entered"}[board.grounds[after]]
    return f"{verb} {describe_place(board, after)}"


def _club(scenario: Scenario, turn: Turn) -> str:
    if turn.winner is None:
        return "Nobody answered"
    move = "chose to stay on their Planet" if turn.stayed else _move(scenario.board, turn)
    return f"{scenario.names[turn.winner]} shouted first and {move}"


def _finale(board: Board, turn: Turn) -> str:
    place, got = turn.after.places[turn.team], f"They got {turn.right} of 3"
    if place == board.won:
        return f"{got}, collected their fourth card and won the game!"
    if place == turn.before.places[turn.team]:
        return f"{got}, not enough for the card."
    collect = f"collected their {('first', 'second', 'third')[len(board.cards(place)) - 1]} card"
    return (
        f"{got}, {collect} and earned another turn."
        if _goes_again(turn)
        else f"{got} and {collect}."
    )
