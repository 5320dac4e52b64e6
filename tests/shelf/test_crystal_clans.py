"""Each rule of Crystal Clans in a position set up by hand, and then whole games and the bots."""

from itertools import combinations
from threading import Event

import numpy as np
import pytest

from cranium.agents.shelf import simulate, solve
from cranium.agents.shelf.crystal_clans import GAME
from cranium.agents.shelf.crystal_clans.balance import balance
from cranium.engine import CraniumError
from cranium.engine.shelf import CHANCE, Match, Step
from cranium.engine.shelf.compiled import members, size
from cranium.engine.shelf.crystal_clans import cards as c
from cranium.engine.shelf.crystal_clans import moves as m
from cranium.engine.shelf.crystal_clans import state as s
from cranium.engine.shelf.crystal_clans.odds import holds_style
from cranium.engine.shelf.crystal_clans.rules import KEYS, CrystalClans

RULES = CrystalClans()
BLANK = c.Unit("", 1, 1, 1, 1, 0, c.STRIKE, c.HIT, c.HIT)
CAVE, SPIRE, LAKE, NORTH = 3, 4, 5, 8


class Table:
    """A position with made-up cards, so that tuning the real ones changes no answer here.

    Only Python sees them: no test that has a table compiles anything.
    """

    def __init__(self):
        self.state = state = RULES.start()
        state.phase, state.token, state.clans[:], state.row[:] = s.ACTING, 0, (0, 1), (0, 1, 2)
        state.bag ^= 0b111
        c.CARDS[:] = BLANK[1:]

    def card(self, seat, **unit):
        place = members(self.state.pile[seat])[0]
        self.state.pile[seat] ^= 1 << place
        c.CARDS[seat * c.STRIDE + place] = BLANK._replace(**unit)[1:]
        return seat * c.STRIDE + place

    def hand(self, seat, *units):
        cards = [self.card(seat, **unit) for unit in units]
        for card in cards:
            s.hold(self.state, seat, card)
        return cards

    def put(self, seat, zone, *units):
        cards = [self.card(seat, **unit) for unit in units or [{}]]
        self.state.squads[seat, zone, : len(cards)] = cards
        s.resize(self.state, seat, zone, len(cards))
        return cards

    def squad(self, seat, zone):
        return self.state.squads[seat, zone, : self.state.units[seat, zone]].tolist()

    def held(self, seat):
        return self.state.hands[seat, : self.state.in_hand[seat]].tolist()

    def leave_pile(self, seat, cards):
        gone = sum(1 << place for place in members(self.state.pile[seat])[cards:])
        self.state.pile[seat] ^= gone
        self.state.discards[seat] |= gone

    def legal(self, kind=None):
        moves = map(m.unpack, RULES.moves(self.state, *RULES.movers(self.state)))
        return {move[0] if kind is None else move[1:] for move in moves if kind in (None, move[0])}

    def reach(self, zone):
        return {to for start, _, to in self.legal(m.MARCH) if start == zone}

    def play(self, kind, zone=0, detail=0, to=0):
        """Gives how far the token went towards the second player."""
        assert (zone, detail, to) in self.legal(kind)
        token, step = (
            self.state.token,
            Step(*RULES.movers(self.state), m.pack(kind, zone, detail, to)),
        )
        self.state = RULES.after(self.state, step)
        return self.state.token - token

    def battle(self, first=None, second=None, zone=SPIRE):
        """With these two cards. Gives the damage that each side dealt."""
        self.hand(0, first or {}), self.hand(1, second or {})
        self.play(m.BATTLE, zone), self.play(m.DEFEND)
        return self.state.damage.tolist()


@pytest.fixture
def table():
    real = c.CARDS.copy()
    yield Table()
    c.CARDS[:] = real


def test_the_box():
    assert len({crystal.name for crystal in c.CRYSTALS}) == 15
    for clan in c.CLANS:
        assert sorted(map(clan.deck.count, set(clan.deck))) == [1] * 3 + [4] * 6
        assert {unit.style for unit in clan.units} == {c.STRIKE, c.TRICK, c.GUARD}
    abilities = [{unit.ability for unit in clan.units} - {0} for clan in c.CLANS]
    assert sorted(one for own in abilities for one in own) == sorted(c.ABILITIES)  # none is shared
    roads = {(zone, to) for zone in range(9) for to in members(s.NEXT_TO[zone])}
    assert roads == {(to, zone) for zone, to in roads} == {(8 - a, 8 - b) for a, b in roads}
    assert members(s.CRYSTAL_ZONES) == [CAVE, SPIRE, LAKE]


def test_players_pick_different_clans_and_draw_five_and_six():
    match = Match(RULES)
    match.play(CHANCE, KEYS[7])
    match.play(0, m.pack(m.PICK, 0, 2, 0))
    assert [m.unpack(move)[2] for move in match.moves(1)] == [0, 1, 3]
    match.play(1, match.moves(1)[0])
    state = match.state
    assert (state.in_hand.tolist(), list(map(size, state.pile))) == ([5, 6], [22, 21])
    assert (match.movers, state.token, len(set(state.row)), size(state.bag)) == ([0], -1, 3, 12)
    assert {card // c.STRIDE for card in state.hands[0, :5]} == {2}


def test_the_turn_passes_only_beyond_the_rivals_neutral_space(table):
    table.hand(0, {}, {}), table.hand(1, {"summon": 3}, {})
    turns = []
    for _ in range(4):
        table.play(m.SUMMON, detail=1)
        turns.append((table.state.token, *RULES.movers(table.state)))
    assert turns == [(1, 0), (2, 1), (-1, 1), (-2, 0)]


def test_summoning_pays_for_each_unit_and_fills_the_camp_from_beneath(table):
    cards = table.hand(0, {"summon": 2}, {}, {"summon": 4}, {})
    assert max(size(slots) for _, slots, _ in table.legal(m.SUMMON)) == 3
    there = table.put(0, 0)
    assert max(size(slots) for _, slots, _ in table.legal(m.SUMMON)) == 2
    assert table.play(m.SUMMON, detail=0b101) == 6
    assert (table.squad(0, 0), table.held(0)) == ([*there, cards[0], cards[2]], cards[1::2])
    table.state.turn = 0
    assert not table.legal(m.SUMMON)


def test_an_activation_is_paid_once_and_goes_reorder_move_battle(table):
    top, slow, last = table.put(0, 1, {}, {"activation": 3}, {})
    table.put(1, SPIRE)
    assert len(table.legal(m.REORDER)) == 5
    assert table.play(m.REORDER, 1, 3) == 3
    assert (table.squad(0, 1), table.legal()) == ([last, top, slow], {m.MARCH, m.STOP})
    assert table.reach(1) == {0, 2, CAVE, SPIRE}
    assert table.play(m.MARCH, 1, 0b101, SPIRE) == 0
    assert (table.squad(0, 1), table.squad(0, SPIRE)) == ([top], [last, slow])
    assert table.legal() == {m.BATTLE, m.STOP}
    assert table.play(m.STOP) == 0
    assert (RULES.movers(table.state), RULES.length(table.state)) == ([1], 1)


def test_units_left_behind_still_set_the_cost_and_arrivals_go_on_top(table):
    going, _ = table.put(0, 1, {}, {"activation": 2})
    there = table.put(0, 2, {}, {})
    assert {places for zone, places, to in table.legal(m.MARCH) if (zone, to) == (1, 2)} == {1, 2}
    assert table.play(m.MARCH, 1, 1, 2) == 2
    assert table.squad(0, 2) == [going, *there]


def test_a_squad_cannot_leave_a_rival_unless_its_top_unit_slips(table):
    table.put(0, CAVE, {}, {"ability": c.SLIP}), table.put(1, CAVE)
    assert not table.reach(CAVE)
    table.play(m.REORDER, CAVE)
    assert {places for _, places, _ in table.legal(m.MARCH)} == {0b01, 0b11}


def test_flight_goes_two_zones_over_rivals_if_the_flier_goes(table):
    table.put(0, 0, {"ability": c.FLIGHT}, {}), table.put(1, 1), table.put(1, 2)
    assert table.reach(0) == {1, 2, CAVE, SPIRE, LAKE}
    assert {places for _, places, to in table.legal(m.MARCH) if to == LAKE} == {0b01, 0b11}


@pytest.mark.parametrize("first", range(3))
@pytest.mark.parametrize("second", range(3))
def test_the_winning_style_gets_its_stronger_effect(table, first, second):
    table.put(0, SPIRE), table.put(1, SPIRE)
    beats = {(c.STRIKE, c.TRICK), (c.TRICK, c.GUARD), (c.GUARD, c.STRIKE)}
    cards = ({"style": style, "strong": c.HIT + 5, "weak": c.HIT + 1} for style in (first, second))
    expected = [6 if pair in beats else 2 for pair in ((first, second), (second, first))]
    assert table.battle(*cards) == expected


@pytest.mark.parametrize(("attack", "lost"), [(2, 0), (3, 1), (6, 1), (7, 2), (8, 3), (20, 3)])
def test_damage_is_dealt_at_once_from_the_top_and_the_rest_is_lost(table, attack, lost):
    table.put(0, SPIRE, {"attack": attack})
    squad = table.put(1, SPIRE, {"defence": 3}, {"defence": 4}, {"defence": 1})
    assert table.battle() == [attack, 3]
    assert (table.squad(0, SPIRE), table.squad(1, SPIRE)) == ([], squad[lost:])
    assert list(map(size, table.state.discards)) == [2, lost + 1]  # with the battle cards


def test_blocking_drawing_and_regaining(table):
    table.put(0, SPIRE, {"attack": 4, "defence": 9}), table.put(1, SPIRE, {"defence": 9})
    assert table.battle({"weak": c.BLOCK + 3}, {"weak": c.BLOCK + 3}) == [1, 0]
    table.state.token = 0
    table.battle({"weak": c.REGAIN + 3}, {"weak": c.DRAW + 2})
    assert (table.state.token, table.state.in_hand.tolist()) == (1 - 3, [0, 2])


def test_an_empty_hand_plays_from_the_pile_and_no_card_at_all_loses(table):
    table.put(0, SPIRE), table.put(1, SPIRE)
    c.CARDS[:, c.STRONG] = c.HIT + 4
    table.state.pile[1] = 0
    table.play(m.BATTLE, SPIRE), table.play(m.DEFEND)
    assert (table.state.damage.tolist(), size(table.state.pile[0])) == ([5, 1], 25)


@pytest.mark.parametrize(
    ("ability", "seat", "more"),
    [(c.CHARGE, 0, 2), (c.CHARGE, 1, 0), (c.AMBUSH, 0, 0), (c.AMBUSH, 1, 2), (c.PACK, 1, 2),
     (c.CUNNING, 0, 5)],
)  # fmt: skip
@pytest.mark.parametrize("place", [0, 1])
def test_abilities_that_add_damage_work_only_from_the_top(table, ability, seat, more, place):
    table.put(seat, SPIRE, *({"ability": ability * (n == place)} for n in range(3)))
    table.put(1 - seat, SPIRE)
    card = {"strong": c.HIT + 5}
    assert table.battle(card, card)[seat] == 3 + more * (place == 0)


@pytest.mark.parametrize(("zone", "attack", "lost"), [(SPIRE, 2, 0), (SPIRE, 3, 1), (1, 1, 1)])
def test_roots_hold_in_a_crystal_zone(table, zone, attack, lost):
    table.put(0, zone, {"attack": attack}), table.put(1, zone, {"ability": c.ROOTS})
    table.battle(zone=zone)
    assert table.state.lost[1] == lost


def test_plunder_pays_though_its_unit_falls_and_return_works_from_anywhere(table):
    table.put(0, SPIRE, {"attack": 2, "ability": c.BOUNTY})
    _, moth = table.put(1, SPIRE, {}, {"ability": c.RETURN})
    table.battle()
    assert (table.state.token, table.squad(0, SPIRE), table.held(1)) == (1 - 2, [], [moth])


def test_a_hand_never_holds_more_than_six(table):
    table.put(0, SPIRE, {"attack": 2}), table.put(1, SPIRE, *[{"ability": c.RETURN}] * 2)
    table.hand(1, *[{"weak": c.DRAW + 2}] * 5)
    table.battle()
    assert (table.state.in_hand[1], size(table.state.discards[1])) == (6, 2)


def test_scoring_needs_two_crystal_zones_without_a_rival(table):
    table.put(0, CAVE), table.put(0, SPIRE), table.put(0, 1), table.put(1, SPIRE)
    assert not table.legal(m.SCORE)
    table.put(0, LAKE)
    assert len(table.legal(m.SCORE)) == 3
    assert table.play(m.SCORE, detail=1) == c.CRYSTALS[1].cost
    state = table.state
    assert (state.crystals[0], size(state.bag), state.row[1] > 2) == (c.WARD, 11, True)


@pytest.mark.parametrize(("zone", "saving"), [(LAKE, 2), (1, 0)])
def test_mining_works_in_a_crystal_zone(table, zone, saving):
    table.put(0, CAVE), table.put(0, SPIRE), table.put(0, zone, {"ability": c.MINING})
    assert table.play(m.SCORE) == c.CRYSTALS[0].cost - saving


def test_the_fourth_crystal_wins(table):
    table.put(0, CAVE), table.put(0, SPIRE)
    table.state.crystals[0] = c.RAID | c.SIEGE
    table.play(m.SCORE, detail=1)
    assert RULES.movers(table.state) == [1]
    table.state.turn = 0
    table.play(m.SCORE)
    assert (RULES.movers(table.state), RULES.winners(table.state)) == ([], [0])


def test_replenishing_discards_any_and_draws_to_five(table):
    cards = table.hand(0, {}, {}, {})
    assert len(table.legal(m.REPLENISH)) == 8
    assert table.play(m.REPLENISH, detail=0b101) == 3
    assert (table.held(0)[0], len(table.held(0)), table.state.discards[0]) == (cards[1], 5, 0b101)


@pytest.mark.parametrize(("pile", "gift"), [(5, 0), (4, c.MIGHT)])
def test_a_reshuffle_gives_the_rival_the_first_crystal(table, pile, gift):
    table.leave_pile(0, pile)
    table.play(m.REPLENISH)
    assert (table.state.crystals.tolist(), table.state.in_hand[0]) == ([0, gift], 5)
    assert size(table.state.pile[0]) == (22 if gift else 0)


@pytest.mark.parametrize(("ability", "cards"), [(0, 5), (c.RAID, 8), (c.CHARGE, 5)])
def test_invading_needs_the_rivals_camp_and_discards_the_attack(table, ability, cards):
    table.put(0, 7)
    assert not table.legal(m.INVADE)
    table.put(0, NORTH, {"attack": 2, "ability": ability}, {"attack": 3})
    assert table.play(m.INVADE) == 3
    assert (size(table.state.discards[1]), size(table.state.pile[1])) == (cards, 27 - cards)
    table.put(1, NORTH)
    table.state.turn = 0
    assert not table.legal(m.INVADE)


def test_an_invasion_can_win_by_forcing_a_reshuffle(table):
    table.put(0, NORTH, {"attack": 3})
    table.leave_pile(1, 2)
    table.state.crystals[0] = c.HASTE | c.THRIFT | c.TOLL
    table.play(m.INVADE)
    assert (RULES.movers(table.state), RULES.winners(table.state)) == ([], [0])


def measures(crystal):
    """Everything that a crystal might change, for a first player who holds it."""

    def holding(seat=0):
        table = Table()
        table.state.crystals[seat] = crystal
        return table

    table, found = holding(), {}
    table.hand(0, {"summon": 3})
    found["summoning"] = table.play(m.SUMMON, detail=1)
    table = holding()
    found["replenishing"], found["hand"] = table.play(m.REPLENISH), table.state.in_hand[0]
    for name, seat in ("scoring", 0), ("their scoring", 1):
        table = holding(seat)
        table.put(0, CAVE), table.put(0, LAKE)
        found[name] = table.play(m.SCORE)
    table = holding()
    table.put(0, NORTH)
    found["invading"], found["burnt"] = table.play(m.INVADE), size(table.state.discards[1])
    table = holding()
    table.put(0, CAVE, {"activation": 3}), table.put(1, CAVE)
    found["exits"], found["activating"] = len(table.reach(CAVE)), table.play(m.BATTLE, CAVE)
    for name, seat in ("damage", 0), ("damage in defence", 1):
        table = holding(seat)
        table.put(0, SPIRE), table.put(1, SPIRE)
        found[name] = table.battle(*[{"strong": c.HIT + 5}] * 2)[seat]
    # That was as the defender.
    found |= {"lost": table.state.lost[1], "cards": table.state.in_hand[1]}
    return found | {"regained": table.state.token}


POWERS = {
    "Ruby": {"damage": 1, "damage in defence": 1, "burnt": 1},
    "Onyx": {"lost": -1},
    "Topaz": {"summoning": -1},
    "Zircon": {"activating": -1},
    "Pearl": {"hand": 1},
    "Opal": {"replenishing": -2},
    "Sapphire": {"scoring": -2},
    "Garnet": {"burnt": 3},
    "Amethyst": {"damage": 5, "damage in defence": 5},
    "Jet": {"their scoring": 1},
    "Emerald": {"damage in defence": 2},
    "Citrine": {"cards": 1},
    "Jade": {"invading": -2},
    "Moonstone": {"exits": 3},
    "Amber": {"regained": 1},
}


def test_each_crystal_has_its_power_and_no_other(table):
    plain = measures(0)
    for index, crystal in enumerate(c.CRYSTALS):
        changes = {name: value - plain[name] for name, value in measures(1 << index).items()}
        assert {name: by for name, by in changes.items() if by} == POWERS[crystal.name]


def test_an_action_costs_at_least_one_and_a_power_counts_once(table):
    table.put(0, SPIRE), table.put(1, SPIRE, {"ability": c.AMBUSH})
    table.state.crystals[:] = c.HASTE, c.AMBUSH
    assert (table.battle(), table.state.token) == ([1, 3], 1)


def positions(agents, games):
    for number in range(games):
        match = Match(RULES, 11, number)
        match.play_on(GAME.set_up(agents, {})[1])
        yield from match.states[3:]


def test_every_card_and_crystal_is_always_in_one_place():
    for state in positions("random", 6):
        for seat in range(2):
            cards = [*state.hands[seat, : state.in_hand[seat]]]
            cards += [
                card for z in range(9) for card in state.squads[seat, z, : state.units[seat, z]]
            ]
            cards += [state.played[seat]] * int(state.phase == s.DEFENDING and seat == state.turn)
            places = [*members(state.pile[seat]), *members(state.discards[seat])]
            places += [card % c.STRIDE for card in cards]
            assert sorted(places) == list(range(27)) or state.phase == s.OVER
            assert members(state.zones[seat]) == np.flatnonzero(state.units[seat]).tolist()
        crystals = [
            *state.row,
            *(one for bits in (state.bag, *state.crystals) for one in members(bits)),
        ]
        assert sorted(crystals) == list(range(15))


def test_every_card_is_as_likely_to_be_drawn():
    drawn = np.zeros(c.DECK)
    for key in KEYS[:2700]:
        state = RULES.start()
        state.key, state.clans[0] = key, 0
        drawn[s.top_card(state, 0)] += 1
    assert ((drawn - 100) ** 2 / 100).sum() < 54  # chi-squared's 99.9% point


def redealt(state, seat, key):
    """The same game for the other seat, but with another hand, face-down card and future."""
    other = state.copy()
    s.hide(other, 1 - seat)
    s.imagine(other, seat, key)
    other.draws = state.draws
    return other


def test_hidden_cards_change_neither_what_a_seat_sees_nor_what_a_bot_does():
    """The bots are handed the whole state, as they are in compiled self-play."""
    differed = {s.ACTING: 0, s.DEFENDING: 0}
    for state in positions("greedy", 2):
        if state.phase in differed:
            seat = int(s.mover(state))
            twins = state, redealt(state, 1 - seat, 99)
            hidden = [(*one.hands[1 - seat], *one.played) for one in twins]
            differed[state.phase] += hidden[0] != hidden[1]
            assert len({RULES.seen(one, seat).tobytes() for one in twins}) == 1
            for bot in GAME.bots:
                assert len({bot.choose(RULES, one, seat, 5) for one in twins}) == 1
    assert min(differed.values()) > 5


def test_the_chance_of_holding_a_style_agrees_with_counting_hands():
    units = c.CLANS[0].deck[:13]
    for style in range(3):
        for cards in 1, 5, 13:
            hands = [any(u.style == style for u in hand) for hand in combinations(units, cards)]
            assert holds_style(units, style, cards) == pytest.approx(np.mean(hands))
    assert solve("crystal-clans").table["guard"][0] == holds_style(c.CLANS[0].deck, c.GUARD, 5)


def test_each_bot_beats_the_one_before():
    assert simulate("crystal-clans", "random,greedy", 1000).win_rates[1].low > 0.95
    assert simulate("crystal-clans", "master,greedy", 12).win_rates[0].low > 0.5


def test_the_clans_are_balanced():
    found = balance(rounds=2000)
    assert len(found.pairings) == 6
    assert all(0.42 < rate.low < rate.high < 0.58 for rate in found.pairings.values())
    assert 0.45 < found.first_player.low < found.first_player.high < 0.55


def test_a_balance_is_the_same_on_any_threads_and_can_be_cancelled():
    cancel = Event()
    stopped = balance(rounds=10**9, threads=3, progress=lambda _: cancel.set(), cancel=cancel)
    assert stopped.wins.sum() == 12 * stopped.rounds < 10**9
    assert stopped.pairings == balance(rounds=stopped.rounds, threads=1).pairings
    with pytest.raises(CraniumError, match="rounds"):
        balance(rounds=0)
