"""The lawn's checklist. Zombies that left one square and stand on another make one move."""

import itertools
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.kit.checklist import Pieces
from companion.kit.prompts import Change, Item
from companion.pvz.board import units_line
from companion.pvz.factions import PLANTS, ZOMBIES, pieces
from companion.pvz_skirmish.rules.yard import SPOTS, side_of
from companion.pvz_skirmish.state import Skirmish

KEY = ZOMBIES.lower()


def pieces_of(state: Skirmish) -> Pieces:
    counts = ((place, state.count_at(spot)) for place, spot in SPOTS.items())
    return {place: {side_of(count).lower(): abs(count)} for place, count in counts if count}


def as_moves(lines: Sequence[Item]) -> list[Item]:
    """Lane by lane, in an order that leaves each square free when it is needed."""
    shared = []
    by_square = sorted(lines, key=lambda line: SPOTS[line.changes[0].place])
    for _, lane in itertools.groupby(by_square, lambda line: line.group):
        squares = list(lane)
        forwards, backwards = _lane_lines(squares[::-1]), _lane_lines(squares)
        shortest = min(forwards, backwards, squares[::-1], key=len)
        shared += shortest
    return shared


def _lane_lines(squares: Sequence[Item]) -> list[Item]:
    """`squares` has a line each. Groups move towards the first of them, and pass no other."""
    changes = [line.changes[0] for line in squares]
    sources: dict[str, Change] = {}
    first_free = 0
    for n, target in enumerate(changes):
        for behind in range(max(n + 1, first_free), len(changes)):
            if KEY in target.after and changes[behind].before.get(KEY) == target.after[KEY]:
                sources[target.place], first_free = changes[behind], behind + 1
                break
    left = {source.place for source in sources.values()}
    lines: list[Item] = []
    for line, change in zip(squares, changes, strict=True):
        rest = Change(
            change.place,
            {} if change.place in left else change.before,
            {} if change.place in sources else change.after,
        )
        own = [units_line(rest, line.group)] if rest.before != rest.after else []
        if change.place in sources:
            own.append(_move(sources[change.place].place, change, line.group))
        if own:
            lines += [*own[:-1], replace(own[-1], reason=line.reason, changes=(change,))]
        else:
            move = next(n for n, each in enumerate(lines) if each.places[0] == change.place)
            lines[move] = replace(lines[move], changes=(*lines[move].changes, change))
    return lines


def _move(source: str, target: Change, group: str) -> Item:
    path, zombies = f"{source} → {target.place}", pieces(ZOMBIES, int(target.after[KEY]))
    places = source, target.place
    return Item(f"{path}: move {zombies}", group, places=places, short=f"{path}: {zombies}")


def pending_moves(
    state: Skirmish, moved: Mapping[str, str], eaten: Mapping[str, int]
) -> list[Item]:
    """Format 1 kept the plants eaten unseen, and where each group that had moved came from."""
    items = [
        Item(f"{place}: take off {pieces(PLANTS, plants)}", places=(place,))
        for place, plants in eaten.items()
    ]
    for place, origin in moved.items():
        count = state.count_at(SPOTS[place])
        path = (place,) if origin in ("", place) else (origin, place)
        now = pieces(side_of(count), abs(count)) if count else "empty"
        items.append(Item(f"{' → '.join(path)}: {now}", places=path))
    return sorted(items, key=lambda item: SPOTS[item.places[-1]], reverse=True)
