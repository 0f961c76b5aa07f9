"""What the horde would do if its turn came now."""

from companion.kit.prompts import Item
from companion.kit.words import listed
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
from companion.zombie_risk.words import lure


def forecast(war: War) -> list[Item]:
    """Each horde as if it moved first. Ties are all listed, and no lot is drawn. Changes `war`."""
    war.this_turn.spent = {}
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
