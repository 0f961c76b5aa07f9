"""The town's checklist: units and wagons by territory, and the objectives' markers."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.kit.checklist import Pieces
from companion.kit.prompts import Change, Item
from companion.pvz.board import units_line
from companion.pvz.factions import pieces
from companion.pvz_town.state import Town, objective_place
from companion.pvz_town.steps.asking import named_in

ON_THE_BOARD = "board"


def pieces_of(state: Town) -> Pieces:
    """Light tracking knows of none."""
    if not state.is_tracked:
        return {}
    standing: Pieces = {}
    for name, _, side, units in state.forces():
        counts = {side.lower(): units, "wagons": int(name in state.wagons)}
        standing[name] = {kind: count for kind, count in counts.items() if count}
    for name, faction in state.objectives.items():
        standing[objective_place(name)] = {"with": faction or ON_THE_BOARD}
    return standing


def line_for(state: Town, change: Change) -> Item:
    if "with" not in change.before | change.after:
        return units_line(change, state.chart.map.region_of().get(change.place, ""))
    name, holder = named_in(change.place), change.after.get("with")
    if holder is None:
        return Item(f"Put away: {name}", "Objectives")
    if holder == ON_THE_BOARD:
        return Item(f"{'Put back' if change.before else 'Lay out'}: {name}", "Objectives")
    return Item(f"Give the {holder}: {name}", "Objectives")


def as_moves(lines: Sequence[Item]) -> list[Item]:
    """Where one territory only loses the units that another gains from it, that is one line."""
    by_place = {line.changes[0].place: line for line in lines}
    for place, line in list(by_place.items()):
        source = by_place.get(line.places[0]) if len(line.places) == 2 else None
        if source is None or place not in by_place or len(source.changes) > 1:
            continue
        gained, lost = _gains(line.changes[0]), _gains(source.changes[0])
        if len(gained) == 1 and lost == {side: -units for side, units in gained.items()}:
            ((side, units),) = gained.items()
            if units > 0:
                path, moved = " → ".join(line.places), pieces(side, units)
                by_place[place] = replace(
                    line,
                    text=f"{path}: move {moved}",
                    short=f"{path}: {moved}",
                    reason=line.reason or source.reason,
                    changes=(*source.changes, *line.changes),
                )
                del by_place[line.places[0]]
    return list(by_place.values())


def _gains(change: Change) -> dict[str, int]:
    kinds = change.before | change.after
    gains = {k: int(change.after.get(k, 0)) - int(change.before.get(k, 0)) for k in kinds}
    return {kind: gain for kind, gain in gains.items() if gain}
