"""The prompts that several steps put to whoever's turn it is."""

from collections.abc import Sequence

from companion.kit.answers import has_one_answer
from companion.kit.combat import MOST_UNITS
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.pvz.factions import enemy_of
from companion.pvz_town.state import Town

LONG_LIST = 8


def choice(
    state: Town,
    text: str,
    short: str,
    options: Sequence[Option],
    default: str = "",
    places: tuple[str, ...] = (),
) -> Choice:
    return Choice(
        text=text,
        short=short,
        actor=state.turn,
        options=tuple(options),
        default=default or options[0].id,
        places=places,
    )


def is_asked(prompt: Prompt | None) -> bool:
    """The engine takes a lone answer by itself."""
    return prompt is not None and not has_one_answer(prompt)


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
            f"{state.units[name]} there" if state.units[name] else "",
            max=most and min(most, MOST_UNITS - state.units[name]),
        )
        for name in names
    ]


def named_in(option: str) -> str:
    """The name in an id that begins with a verb."""
    return option.partition(":")[2]


def spread(state: Town, units: int, text: str, short: str) -> Allocate | None:
    """Units for one's own territories. They go by default to the largest force at the front."""
    names = [name for name in state.held_by(state.faction) if state.units[name] < MOST_UNITS]
    options = territory_options(state, names, most=units)
    total = left = min(units, sum(option.max or 0 for option in options))
    if total <= 0:
        return None

    def likelihood(option: Option) -> tuple[bool, int, bool]:
        facing = [state.owners[other] for other in state.foreign_neighbours(option.id)]
        return bool(facing), state.units[option.id], enemy_of(state.faction) in facing

    default = {}
    for option in sorted(options, key=likelihood, reverse=True):
        if left:
            default[option.id] = min(left, option.max or 0)
            left -= default[option.id]
    return Allocate(
        text=text,
        short=short,
        actor=state.turn,
        options=tuple(options),
        min=total,
        max=total,
        default=default,
    )
