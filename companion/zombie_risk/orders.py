"""What stands on the real board, and the words for a change in one territory."""

from msgspec.structs import replace

from companion.kit.checklist import Kind, Pieces, take_off_put_on
from companion.kit.prompts import Change, Item, Standing
from companion.kit.words import counted
from companion.zombie_risk.state import War
from companion.zombie_risk.texts.events import armies, brief

ZOMBIES: Kind = "", "zombie", "zombies"


def pieces(war: War) -> Pieces:
    """The `horde` level cannot count armies, so it gives a running total of those lost instead."""
    seat_ids = {seat.name: seat.id for seat in war.seats}
    is_uncounted = war.is_horde_level
    found: Pieces = {}
    for name, territory in war.territories.items():
        here: Standing = {}
        if is_uncounted:
            if territory.lost:
                here["lost"] = territory.lost
            if territory.taken:
                here["taken"] = territory.taken
        elif territory.armies and territory.known:
            here["armies"] = territory.armies
            if territory.owner:
                here["owner"] = seat_ids[territory.owner]
        if territory.zombies:
            here["zombies"] = 1 if has_marker(war, name) else territory.zombies
        if here:
            found[name] = here
    return found


def has_marker(war: War, name: str) -> bool:
    """Whether one piece stands for all the zombies in this territory."""
    territories = war.territories
    if war.rules.pieces == "all":
        return False
    near = name, *war.world.neighbours[name]
    return war.rules.pieces == "markers" or not any(
        territories[t].armies or territories[t].owner for t in near
    )


def change_words(war: War, change: Change) -> Item:
    name = change.place
    before, after = _kinds(war, change.before), _kinds(war, change.after)
    group = war.world.region_of()[name]
    text, short = take_off_put_on(before, after), _briefly(before, after)
    if war.is_horde_level:
        text, short = _with_uncounted(change, text, short)
    if war.territories[name].is_overrun and ZOMBIES in after and _loses_armies(change):
        short = f"only {counted(after[ZOMBIES], 'zombie')}"
    if not change.before and "owner" in change.after and war.phase == "setup":
        group = war.seat_with_id(change.after["owner"]).name
        if sum(after.values()) == 1:  # The deal's 42 lines would each take two on the OLED.
            short = group
    if before.get(ZOMBIES) != after.get(ZOMBIES) == 1 < war.territories[name].zombies:
        text += f"; it stands for {war.territories[name].zombies}"
    return Item(f"{name}: {text}", group, places=(name,), short=f"{brief(name)}: {short}")


def _loses_armies(change: Change) -> bool:
    return "armies" in change.before or change.before.get("lost") != change.after.get("lost")


def _with_uncounted(change: Change, text: str, short: str) -> tuple[str, str]:
    """The words for the zombies, with those for the armies that die or move in."""
    lost, taken = (
        int(change.after.get(key, 0)) - int(change.before.get(key, 0)) for key in ("lost", "taken")
    )
    texts, shorts = [text], [short]
    if lost:
        texts.insert(0, f"{'take off' if lost > 0 else 'put back'} {armies(abs(lost))}")
        shorts.insert(0, f"{'-' if lost > 0 else '+'}{armies(abs(lost))}")
    if taken:
        texts.append("move the attackers in" if taken > 0 else "move the attackers back out")
        shorts.append("move in" if taken > 0 else "move back")
    return ", ".join(filter(None, texts)), ", ".join(filter(None, shorts))


def _kinds(war: War, here: Standing) -> dict[Kind, int]:
    owner = war.seat_with_id(here["owner"]).name if "owner" in here else ""
    kinds = {(owner, "army", "armies"): here.get("armies", 0), ZOMBIES: here.get("zombies", 0)}
    return {kind: int(count) for kind, count in kinds.items() if count}


def _briefly(before: dict[Kind, int], after: dict[Kind, int]) -> str:
    """Such as "-2 armies, +8 zombies"."""
    parts = []
    for kind in before | after:
        if more := after.get(kind, 0) - before.get(kind, 0):
            whose = f" for {kind[0]}" if kind[0] and kind not in before else ""
            parts.append(f"{'+' if more > 0 else '-'}{counted(abs(more), *kind[1:])}{whose}")
    return ", ".join(parts)


def with_moves_joined(war: War, lines: list[Item]) -> list[Item]:
    """A horde that moves on and leaves only a marker behind makes one move, and has one line."""
    by_territory = {line.changes[0].place: line for line in lines}
    for line in lines:
        source, target = line.places[0], line.places[-1]
        into = by_territory.get(target)
        if source == target or not into or into.places != (target,) or not has_marker(war, source):
            continue
        if {**line.changes[0].before, "zombies": 1} == line.changes[0].after:
            reasons = war.to_do.reasons
            by_territory[target] = replace(
                into,
                text=f"{into.text}; leave 1 zombie in {source}",
                short=f"{into.short}; {brief(source)}: 1",
                reason=" ".join(dict.fromkeys([*reasons[source], *reasons[target]])),
                places=line.places,
                changes=into.changes + line.changes,
            )
            del by_territory[source]
    return [*by_territory.values()]


def in_groups(lines: list[Item]) -> list[Item]:
    """The deal is grouped by player, and so is not in the board's order."""
    groups = [*dict.fromkeys(line.group for line in lines)]
    return sorted(lines, key=lambda line: groups.index(line.group))
