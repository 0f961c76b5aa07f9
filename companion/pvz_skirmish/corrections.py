"""What a correction can set in a skirmish."""

from collections.abc import Iterator, Mapping
from functools import partial

from companion.kit.corrections import Fix, yes_or_no
from companion.kit.errors import Refused
from companion.kit.language import translated
from companion.kit.setup import Alternative, Plain
from companion.pvz.cards import Card
from companion.pvz.corrections import cards_fixes
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz.texts.names import with_side
from companion.pvz_skirmish.board import state_of, upgrades_of
from companion.pvz_skirmish.options import MOST_IN_RESERVE
from companion.pvz_skirmish.rules.yard import PORCH, SPOTS, Spot, side_of
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.texts import questions

MOST_IN_A_SQUARE = 99
MOST_ACTIONS = 50


def fixes_of(state: Skirmish) -> list[Fix]:
    fixes = [fix for spot in SPOTS.values() for fix in _square_fixes(state, spot)]
    for side, left in state.reserves.items():
        group, subject, label = map(translated, (questions.RESERVES, side, questions.RESERVE))
        fix = Fix(("reserves", side), group, subject, label, left, max=MOST_IN_RESERVE, place="")
        fixes.append(fix.sets(partial(state.reserves.__setitem__, side)))
    if state.phase in ("deploy", "advance", "act"):
        turn, label = translated(questions.THIS_TURN), translated(questions.ACTIONS)
        fix = Fix(("actions",), turn, turn, label, state.actions, max=MOST_ACTIONS, place="")
        fixes.append(fix.sets(partial(setattr, state, "actions")))
    states = tuple(Alternative(k, translated(v)) for k, v in questions.UPGRADE_STATES.items())
    for card in upgrades_of(state):
        path = "upgrades", card.faction, card.name, "state"
        group = with_side(card.faction, translated(questions.UPGRADES))
        about = group, card.name, translated(questions.UPGRADE)
        fix = Fix(path, *about, state_of(state, card), states, place="")
        fixes.append(fix.sets(partial(_set_upgrade, state, card)))
    return fixes + cards_fixes(state)


def _square_fixes(state: Skirmish, spot: Spot) -> Iterator[Fix]:
    def fix(key: str, label: str, value: Plain, choices: tuple[Alternative, ...] = ()) -> Fix:
        about = questions.lane(spot), translated(spot.name), translated(label)
        most = 0 if choices else MOST_IN_A_SQUARE
        return Fix(("squares", spot.name, key), *about, value, choices, max=most, place=spot.name)

    count = state.count_at(spot)
    units = {PLANTS: max(0, count), ZOMBIES: max(0, -count)}
    for side in FACTIONS if spot.takes_plants else [ZOMBIES]:
        yield fix(side.lower(), side, units[side]).sets(partial(_set_units, state, spot, side))
    if units[state.faction] and spot.square < PORCH and state.phase == "act":
        acted = fix("acted", questions.HAS_ACTED, spot.name in state.acted, yes_or_no())
        yield acted.sets(partial(_set_acted, state, spot))


def _set_units(state: Skirmish, spot: Spot, side: str, units: int) -> None:
    """Units given to one side replace the other's, so one field at a time is enough."""
    holder = side_of(state.count_at(spot))
    if units or holder == side:
        state.put(spot, side, units)
    if units and holder != side:
        _set_acted(state, spot, False)


def _set_acted(state: Skirmish, spot: Spot, has_acted: bool) -> None:
    state.acted = [place for place in state.acted if place != spot.name]
    if has_acted and side_of(state.count_at(spot)) == state.faction:
        state.acted.append(spot.name)


def _set_upgrade(state: Skirmish, upgrade: Card, now: str) -> None:
    for cards, name in (state.in_play, "owned"), (state.used_up, "used"):
        cards[:] = [card for card in cards if card != upgrade]
        if now == name:
            cards.append(upgrade)


def refuse_shared_squares(changes: Mapping[tuple[str, ...], Plain]) -> None:
    for place in SPOTS:
        if all(changes.get(("squares", place, side.lower())) for side in FACTIONS):
            raise Refused(questions.shared_square(place))
