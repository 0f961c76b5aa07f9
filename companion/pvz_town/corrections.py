"""What a correction can set in town."""

from collections.abc import Iterator
from functools import partial

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import Fix, yes_or_no
from companion.kit.language import translated
from companion.kit.setup import Alternative
from companion.pvz.cards import MOST_IN_HAND
from companion.pvz.corrections import cards_fixes
from companion.pvz.factions import FACTIONS, SIDES
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.orders import objective_place
from companion.pvz_town.rules.deployment import MOST_REGION_BONUS
from companion.pvz_town.state import MOST_WAGONS, OBJECTIVES_TO_WIN, Town
from companion.pvz_town.texts import questions

TOLD = {
    "objectives": (questions.OBJECTIVES, 0, OBJECTIVES_TO_WIN),
    "territories": (questions.TERRITORIES, 1, TERRITORIES - 1),
    "wagons": (questions.WAGONS, 0, MOST_WAGONS),
    "region_bonus": (questions.REGION_BONUS, 0, MOST_REGION_BONUS),
}


def fixes_of(state: Town) -> list[Fix]:
    if not state.is_tracked:
        return [*_tallies(state)]
    return [*_territories(state), *_objectives(state), *_hands(state), *cards_fixes(state)]


def _tallies(state: Town) -> Iterator[Fix]:
    for side, told in state.told.items():
        for part, (label, least, most) in TOLD.items():
            if part != "objectives" or not state.rules.is_domination:
                about = translated(side), translated(side), translated(label), getattr(told, part)
                fix = Fix(("factions", side, part), *about, min=least, max=most, place="")
                yield fix.sets(partial(_tell, state, side, part))


def _sides(sides: tuple[str, ...]) -> tuple[Alternative, ...]:
    return tuple(Alternative(side, translated(side)) for side in sides)


def _territories(state: Town) -> Iterator[Fix]:
    units, held_by, wagon = map(translated, (questions.UNITS, questions.HELD_BY, questions.WAGON))
    sides, yes_no = _sides(SIDES), yes_or_no()
    for name, region, side, count in state.forces():
        path, about = ("territories", name), (region, name)
        fix = Fix((*path, "units"), *about, units, count, min=1, max=MOST_UNITS)
        yield fix.sets(partial(state.units.__setitem__, name))
        fix = Fix((*path, "owner"), *about, held_by, side or None, sides)
        yield fix.sets(partial(_set_owner, state, name))
        fix = Fix((*path, "wagon"), *about, wagon, name in state.wagons, yes_no)
        yield fix.sets(partial(_set_wagon, state, name))


def _objectives(state: Town) -> Iterator[Fix]:
    group, label = translated(questions.OBJECTIVES), translated(questions.COLLECTED_BY)
    collectors = (Alternative(None, translated(questions.NOBODY)), *_sides(FACTIONS))
    for name, side in state.objectives.items():
        path, place = ("objectives", name, "collected_by"), objective_place(name)
        fix = Fix(path, group, translated(name), label, side or None, collectors, place=place)
        yield fix.sets(partial(_set_collector, state, name))


def _hands(state: Town) -> Iterator[Fix]:
    for side, cards in state.most_cards.items():
        about = translated(questions.CARDS), translated(side), translated(questions.CARDS_HELD)
        fix = Fix(("factions", side, "most_cards"), *about, cards, max=MOST_IN_HAND, place="")
        yield fix.sets(partial(state.most_cards.__setitem__, side))


def _tell(state: Town, faction: str, part: str, count: int) -> None:
    """A faction that has fewer objectives than it had named gives those back."""
    setattr(state.told[faction], part, count)
    named = [name for name, owner in state.objectives.items() if owner == faction]
    for name in named[state.told[faction].objectives :]:
        state.objectives[name] = ""


def _set_owner(state: Town, name: str, side: str) -> None:
    state.set_force(name, side, max(1, state.units[name]))


def _set_wagon(state: Town, name: str, has_one: bool) -> None:
    state.wagons = [each for each in state.wagons if each != name]
    if has_one:
        state.wagons.append(name)


def _set_collector(state: Town, name: str, faction: str | None) -> None:
    state.objectives[name] = faction or ""
