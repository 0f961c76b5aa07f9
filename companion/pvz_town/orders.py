"""What stands in the real town, and the lines that keep it so.

Light tracking counts no piece, so each of its deployments, throws and objectives is a deed.
"""

from collections.abc import Hashable, Sequence

from companion.kit.events import Clash, Log
from companion.kit.orders import Check, Deed, NewScene, Order, Pieces, alike, gained, whose
from companion.kit.prompts import Item
from companion.kit.words import hand
from companion.pvz import orders as shared
from companion.pvz.factions import SIDES
from companion.pvz.texts import names
from companion.pvz_town.state import Town
from companion.pvz_town.texts import lines, set_up

WAGONS, OBJECTIVE, ON_THE_BOARD = "wagons", "objective", "board"
DEPLOYMENT, THROW = "deployment", "throw"
EVERY_KIND = (*(side.lower() for side in SIDES), WAGONS, OBJECTIVE)
OBJECTIVES_IN_A_LINE = 2


def objective_place(name: str) -> str:
    return f"{OBJECTIVE}:{name}"


def _is_an_objective(state: Town, place: str) -> bool:
    return place.startswith(objective_place("")) and place not in state.owners


def on_the_board(state: Town) -> Pieces:
    standing: Pieces = {}
    for name, _, side, units in state.forces():
        counts = {side.lower(): units, WAGONS: int(name in state.wagons)}
        if any(counts.values()):
            standing[name] = {kind: count for kind, count in counts.items() if count}
    for name, faction in state.objectives.items():
        standing[objective_place(name)] = {OBJECTIVE: faction or ON_THE_BOARD}
    return standing


def pieces_of(state: Town) -> Pieces:
    board = on_the_board(state) if state.real_board == "counted" else {}
    return board | shared.cards_in_sight(state)


def uncounted(state: Town, place: str) -> tuple[str, ...]:
    if shared.holds_cards(state, place):
        return shared.uncounted_cards(state, place)
    return EVERY_KIND if state.real_board == "untold" else ()


def lay_out(state: Town, pieces: Pieces) -> None:
    """An empty territory keeps its owner."""
    for name in state.owners:
        here = pieces.get(name, {})
        side = next((side for side in SIDES if side.lower() in here), state.owners[name])
        state.set_force(name, side, int(here.get(side.lower(), 0)))
    state.wagons = [name for name in state.owners if WAGONS in pieces.get(name, {})]
    for name in state.objectives:
        holder = pieces.get(objective_place(name), {}).get(OBJECTIVE)
        state.objectives[name] = str(holder) if holder in SIDES else ""


# Giving orders


def for_an_empty_board(state: Town) -> Log:
    units = [shared.added(side, name, n) for name, _, side, n in state.forces() if n]
    log = shared.in_scenes(sorted(units, key=lambda order: EVERY_KIND.index(order.piece)))
    log += [NewScene(), *(shared.added(WAGONS, name, 1) for name in state.wagons)]
    markers = [objective_to(name, "") for name in state.objectives]
    for scene in shared.in_batches(markers, 2 * OBJECTIVES_IN_A_LINE):
        log += [NewScene(), *scene]
    return log


def objective_to(name: str, faction: str, done: bool = False) -> Order:
    return Order("set", OBJECTIVE, objective_place(name), value=faction or ON_THE_BOARD, done=done)


def _deed(state: Town, kind: str, *about: str) -> Deed:
    return state.new_deed(kind, state.seat_of(state.faction).id, about=about)


def deployed_unseen(state: Town, units: int) -> Order:
    return shared.added(state.faction, "", units, deed=_deed(state, DEPLOYMENT), done=True)


def lost_unseen(state: Town, clash: Clash) -> list[Order]:
    deed = _deed(state, THROW, hand(clash.attack), hand(clash.defence), clash.defender)
    losses = (clash.attacker, clash.attacker_lost), (clash.defender, clash.defender_lost)
    return [
        order
        for side, lost in losses
        for order in shared.removed(side, "", lost, deed=deed, verdict=True)
    ]


def collected_unseen(state: Town, name: str) -> Order:
    return Order("add", OBJECTIVE, deed=_deed(state, OBJECTIVE, name), done=True)


# Lines


def order_lines(state: Town, orders: Sequence[Order]) -> list[Item]:
    others = [order for order in orders if order.piece != OBJECTIVE]
    items = [_units_line(state, line) for line in shared.grouped(others)]
    for group in alike((o for o in orders if o.piece == OBJECTIVE), lambda order: order.value):
        for line in shared.in_batches(group, OBJECTIVES_IN_A_LINE):
            words = _objectives([order.place for order in line], line[0].value)
            items.append(shared.line(words, line))
    return items


def _units_line(state: Town, orders: Sequence[Order]) -> Item:
    """In light tracking the table need not say that gnomes defend, so no line names them."""
    first = orders[0]
    if first.deed and first.deed.kind == THROW and first.piece == first.deed.about[-1].lower():
        return shared.line(lines.defenders_off(first.number or 0), orders)
    return shared.order_line(state, orders)


def _objectives(places: Sequence[str], holder: Hashable) -> str:
    which = [whose(place) for place in places]
    if holder is None:
        return lines.objectives_away(which)
    return lines.objectives_with(which, "" if holder == ON_THE_BOARD else str(holder))


def check_lines(state: Town, checks: Sequence[Check]) -> list[Item]:
    items = shared.check_lines(state, [c for c in checks if not _is_an_objective(state, c.place)])
    groups: dict[Hashable, list[Check]] = {}
    for check in checks:
        if _is_an_objective(state, check.place) and not check.uncounted:
            groups.setdefault(check.standing.get(OBJECTIVE), []).append(check)
    for holder, group in groups.items():
        for line in shared.in_batches(group, OBJECTIVES_IN_A_LINE):
            items.append(Item(_objectives([c.place for c in line], holder), checks=tuple(line)))
    return items


def deed_line(state: Town, deed: Deed, orders: Sequence[Order]) -> Item:
    faction, net = state.faction_of(state.seat_with_id(deed.seat).name), gained(orders)
    if deed.kind == DEPLOYMENT:
        return Item(lines.deployed(faction, net.total()))
    if deed.kind == THROW:
        dice = str(names.throw([[*map(int, faces.split("-"))] for faces in deed.about[:2]]))
        return Item(lines.throw_cost(dice, -net[faction.lower()], -net[deed.about[-1].lower()]))
    if deed.kind == OBJECTIVE:
        return Item(lines.collected(faction, deed.about[0], bool(orders)))
    return shared.deed_line(state, deed, orders)


def set_up_lines(state: Town) -> list[Item]:
    photo = [Item(set_up.from_the_photo())] * (state.real_board == "untold")
    return [*photo, *shared.deck_lines(state)]
