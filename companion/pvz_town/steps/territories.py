"""Asking about territories, and putting units in them."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.kit.answers import has_one_answer
from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import Allocate, Option, Prompt
from companion.kit.words import Words
from companion.pvz import orders
from companion.pvz.factions import enemy_of
from companion.pvz.steps.asking import allocate
from companion.pvz.texts.names import pieces
from companion.pvz_town.state import Town

LONG_LIST = 8


def was_chosen(state: Town, prompt: Prompt | None) -> bool:
    """Whether a person answered it. The engine takes a lone answer by itself."""
    return prompt is not None and not has_one_answer(prompt) and state.faction in state.people()


def territory_options(
    state: Town, names: Sequence[str], verb: str = "", most: int | None = None
) -> list[Option]:
    """A `verb` goes before each id, so that no name on a map can pass for `done`."""
    regions = state.chart.map.region_of() if len(names) > LONG_LIST else {}
    return [
        Option(
            f"{verb}:{name}" if verb else name,
            name,
            regions.get(name, ""),
            (name,),
            pieces(state.owners[name], state.units[name]) if state.units[name] else "",
            max=most and min(most, MOST_UNITS - state.units[name]),
        )
        for name in names
    ]


def named_in(option: str) -> str:
    """The name in an id that begins with a verb."""
    return option.partition(":")[2]


def spread(state: Town, units: int, words: Words, **more: Any) -> Allocate | None:
    """Units for one's own territories. They go by default to the largest force at the front."""
    names = [name for name in state.held_by(state.faction) if state.units[name] < MOST_UNITS]
    options = territory_options(state, names, most=units)
    left = min(units, sum(option.max or 0 for option in options))
    if left <= 0:
        return None

    def likelihood(option: Option) -> tuple[bool, int, bool]:
        facing = [state.owners[other] for other in state.foreign_neighbours(option.id)]
        return bool(facing), state.units[option.id], enemy_of(state.faction) in facing

    default = {}
    for option in sorted(options, key=likelihood, reverse=True):
        if left:
            default[option.id] = min(left, option.max or 0)
            left -= default[option.id]
    return allocate(words, state.turn, options, default, **more)


def add_units(state: Town, units: Mapping[str, int], done: bool, log: Log) -> None:
    for name, count in units.items():
        state.set_force(name, state.faction, state.units[name] + count)
    log += orders.in_scenes(orders.added(state.faction, *each, done=done) for each in units.items())


def move_units(state: Town, source: str, target: str, units: int, done: bool, log: Log) -> None:
    state.units[source] -= units
    state.units[target] += units
    if units:
        log.append(orders.moved(state.faction, source, target, units, done=done))
