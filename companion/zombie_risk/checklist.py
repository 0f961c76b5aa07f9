"""What the table must do to the real board, and what the horde would do to it next."""

from companion.kit.prompts import Item
from companion.kit.words import counted, listed
from companion.zombie_risk import events as did
from companion.zombie_risk.deploy import standing
from companion.zombie_risk.horde import (
    growth,
    human_neighbours,
    largest_first,
    migrants,
    most_alluring,
    ways_out,
    will_attack,
)
from companion.zombie_risk.spread import add_zombies
from companion.zombie_risk.state import War
from companion.zombie_risk.words import lure, words


def checklist(war: War) -> tuple[Item, ...]:
    """One line for each zone that changed, with its final position, in the board's order."""
    reasons: dict[str, list[str]] = {}
    arrows: dict[str, tuple[str, str]] = {}
    added: dict[str, int] = {}
    others = []
    for chore in war.chores:
        said = words(chore)
        match chore:
            case did.Dealt(player, dealt):
                others += [Item(name, player, places=(name,)) for name in dealt]
                continue
            case did.HordeAttacks(source, target) | did.Migrated(source, target):
                arrows[source] = source, target
                zones = [source, target]
            case did.ZombiesAdded(zone, count):
                added[zone] = added.get(zone, 0) + count
                zones = [zone]
            case did.Overrun(zone):
                zones = [zone]
            case did.Placed(_, armies):
                zones = [*armies]
            case did.CardsEarned():
                others.append(Item(said.short))
                continue
            case _:
                others.append(Item(said.short, reason=said.full))
                continue
        for name in zones:
            reasons.setdefault(name, []).append(said.full)
    lines = [
        Item(
            f"{name}: {_position(war, name, added.get(name, 0))}",
            continent,
            " ".join(reasons[name]),
            arrows.get(name, (name,)),
        )
        for continent, region in war.world.regions.items()
        for name in region.territories
        if name in reasons
    ]
    return (*others, *lines)


def _position(war: War, name: str, added: int) -> str:
    zone = war.zones[name]
    if not zone.known:
        return f"add {counted(added, 'zombie')}"
    return str(zone.zombies) if zone.is_overrun and war.phase == "horde" else standing(war, name)


def forecast(war: War) -> list[Item]:
    """Each horde as if it moved first. Ties are all listed, and no lot is drawn. Changes `war`."""
    war.doings.spent = {}
    before = {name: war.zones[name].zombies for name in war.overrun_zones()}
    for name in largest_first(war):
        add_zombies(war, name, growth(war, name), "growth", [])
    continent = war.world.region_of()
    items = []
    for name, count in before.items():
        text = f"{name} grows from {count} to {war.zones[name].zombies}"
        items.append(Item(text, continent[name], places=(name,)))
        if will_attack(war, name):
            targets = most_alluring(war, human_neighbours(war, name))
            verb = "attacks" if len(targets) == 1 else "may attack"
            for target in targets:
                zone = war.zones[target]
                why = (
                    lure(zone.armies, zone.is_infected)
                    if zone.known
                    else "if it has the most armies"
                )
                items.append(Item(f"{name} {verb} {target}", continent[name], why, (name, target)))
        elif migrants(war, name):
            ways = ways_out(war, name)
            targets = most_alluring(war, [*ways])
            steps = sorted({step for target in targets for step in ways[target]})
            verb = "moves to" if len(steps) == 1 else "may move to"
            why = f"the nearest humans are in {listed(targets)}"
            items += [Item(f"{name} {verb} {s}", continent[name], why, (name, s)) for s in steps]
    return items
