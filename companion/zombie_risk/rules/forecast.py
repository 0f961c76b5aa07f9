"""What the horde would do if nobody moved again before its turn.

It says "may" of whatever hangs on a lot, on an earlier battle, on armies that Shambler has not
counted, or on a territory that a later player can still save. Every attack that can come is listed.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.kit.prompts import Item
from companion.kit.words import listed
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.rules.horde import (
    growth,
    human_neighbours,
    largest_first,
    lure_of,
    migrants,
    ways_out,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.horde_turn import grow
from companion.zombie_risk.steps.spread import ShowHand, spread_infection
from companion.zombie_risk.texts.events import lure


class Doubts(NamedTuple):
    falling: list[str]
    """Infected territories that may be overrun before the horde moves."""
    weakening: list[str]
    """Those, and the other territories in which an army may yet turn."""
    may_swell: bool
    """A panic or a continent's bonus may come first, so any horde may be large enough to attack."""


def forecast(war: War) -> list[Item]:
    """It changes `war`, and draws no lot."""
    already = war.overrun_territories()
    doubts = _spread_infection(war)
    before = {name: war.territories[name].zombies for name in war.overrun_territories()}
    war.this_turn.spent = {}
    grow(war, [])
    targets, at_stake = _attacks(war, doubts)
    items = []
    for name, continent in war.world.region_of().items():
        lines = []
        if name in doubts.falling:
            lines.append(
                (f"{name} may fall to the infection", "if it ends the turn with 1 army", "")
            )
        elif name in before and name not in already:
            lines.append((f"{name} falls to the infection", "its last army turns", ""))
        if name in before:
            is_exact = not doubts.weakening and not doubts.may_swell
            about = "" if is_exact else "about "
            lines.append(
                (
                    f"{name} grows from {before[name]} to {about}{war.territories[name].zombies}",
                    "",
                    "",
                )
            )
        if name in targets:
            lines += _attack_lines(war, name, targets[name], at_stake[name], doubts)
        elif name in before and migrants(war, name):
            lines += _move_lines(war, name, {*doubts.weakening}.union(*targets.values()))
        items += [
            Item(text, continent, why, (name, to) if to else (name,)) for text, why, to in lines
        ]
    return items


def _spread_infection(war: War) -> Doubts:
    """Apply the infection that is certain: that of the player whose turn it is, in `full`."""
    order = war.living
    to_play = order[order.index(war.turn) :] if war.turn in order else []
    if war.is_full and war.phase in ("reinforce", "attack", "fortify") and to_play:
        spread_infection(war, to_play.pop(0), [])
    territories = war.territories
    weakening = [
        name
        for name, territory in territories.items()
        if territory.is_infected and (territory.owner in to_play or not territory.owner)
    ]
    falling = [
        name for name in weakening if territories[name].armies == 1 or not territories[name].known
    ]
    gone = {*falling, *war.overrun_territories()}
    may_plunder = not {*war.world.regions_within(gone)} <= {*war.plundered}
    may_panic = any(isinstance(step, ShowHand) for step in war.stack) or any(
        {*held} <= gone and war.humans[player].fewest_territories <= len(held)
        for player in to_play
        if (held := war.held_by(player))
    )
    return Doubts(falling, weakening, may_plunder or may_panic)


def _attacks(war: War, doubts: Doubts) -> tuple[dict[str, list[str]], dict[str, set[str]]]:
    """For each horde that may attack: its possible targets, and the territories that may change first."""
    sources = [
        name
        for name in (*largest_first(war), *doubts.falling)
        if human_neighbours(war, name)
        and (doubts.may_swell or _largest(war, name, doubts) >= RESTLESS)
    ]
    is_in_order = not doubts.weakening and not doubts.may_swell
    targets: dict[str, list[str]] = {name: [] for name in sources}
    at_stake: dict[str, set[str]] = {}
    while True:
        last = dict(targets)
        for place, name in enumerate(sources):
            earlier = sources[:place] if is_in_order else [each for each in sources if each != name]
            at_stake[name] = {*doubts.weakening}.union(*(targets[each] for each in earlier))
            targets[name] = _possible(war, human_neighbours(war, name), at_stake[name])
        if targets == last:
            return targets, at_stake


def _largest(war: War, name: str, doubts: Doubts) -> int:
    """The most zombies that a territory can have after growth."""
    zombies = war.territories[name].zombies
    return zombies + 1 + growth(war, name) if name in doubts.falling else zombies


def _possible(war: War, names: Sequence[str], at_stake: Collection[str]) -> list[str]:
    """Those that the horde may pick. A territory at stake may lose any of its armies first."""
    territories = war.territories
    sure = [
        lure_of(territories[name])
        for name in names
        if territories[name].known and name not in at_stake
    ]
    least = max(sure, default=(0, False))
    return [
        name for name in names if not territories[name].known or lure_of(territories[name]) >= least
    ]


def _attack_lines(
    war: War, name: str, targets: list[str], at_stake: set[str], doubts: Doubts
) -> list[tuple[str, str, str]]:
    territory = war.territories[name]
    is_sure = territory.is_overrun and territory.zombies >= RESTLESS and not doubts.falling
    verb = (
        "attacks" if is_sure and len(targets) == 1 and targets[0] not in at_stake else "may attack"
    )
    lines = []
    for target in targets:
        lured = war.territories[target]
        why = lure(lured.armies, lured.is_infected) if lured.known else "if it has the most armies"
        if target in at_stake:
            why += ", unless it falls or weakens first"
        lines.append((f"{name} {verb} {target}", why, target))
    return lines


def _move_lines(war: War, name: str, at_stake: set[str]) -> list[tuple[str, str, str]]:
    ways = ways_out(war, name)
    nearest = _possible(war, [*ways], at_stake)
    steps = sorted({step for target in nearest for step in ways[target]})
    verb = "moves to" if len(steps) == 1 and at_stake.isdisjoint(nearest) else "may move to"
    why = f"the nearest humans are in {listed(nearest)}"
    return [(f"{name} {verb} {step}", why, step) for step in steps]
