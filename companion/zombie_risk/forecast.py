"""What the horde would do if nobody moved again. It draws no lot, and gives none away.

Each function changes the state that it is given, so pass a copy.
"""

from collections.abc import Collection, Sequence

from companion.kit.odds import MOST_UNITS_A_SIDE, win_chance
from companion.kit.prompts import Item
from companion.kit.words import Words
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.horde import (
    human_neighbours,
    largest_first,
    marchers,
    ways_out,
    will_attack,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.horde_attack import HordeAttack, attackers_to_come
from companion.zombie_risk.steps.horde_turn import Grow, grow
from companion.zombie_risk.steps.rounds import EndTurn, Turn
from companion.zombie_risk.steps.spread import Infection, infected_of, spread_infection
from companion.zombie_risk.texts import forecast as texts

HOLDS = 0.75
"""The chance at which a territory is said to hold."""
MOST_DEFENDERS = 128


def _until_the_attacks(war: War) -> tuple[list[str], list[str]]:
    """Plays the infection and the growth that are still to come.

    Gives the hordes that will attack, in order, and the uncounted territories that may fall first.
    """
    if war.turn == HORDE and war.phase == "horde" and Grow() not in war.stack:
        fighting = [step.source for step in war.stack if isinstance(step, HordeAttack)]
        return fighting + attackers_to_come(war)[::-1], []
    to_play = (
        [step.player for step in war.stack if isinstance(step, Turn)] if war.round else war.players
    )
    if any(isinstance(step, EndTurn | Infection) for step in war.stack):
        to_play = [war.turn, *to_play]
    may_fall = []
    for player in [name for name in war.living if name in to_play]:
        if war.level.counts_armies:
            spread_infection(war, player, [])
        else:
            may_fall += infected_of(war, player)
    war.this_turn.spent = {}
    grow(war, [])
    return [name for name in largest_first(war) if will_attack(war, name)], may_fall


def _possible(war: War, names: Sequence[str], at_stake: Collection[str]) -> list[str]:
    """Those that the horde may pick, the likeliest first. One at stake may lose armies first."""
    lure = {n: (t.armies, t.is_infected) for n in names if (t := war.territories[n]).known}
    least = max((lure[name] for name in lure if name not in at_stake), default=(0, False))
    found = [name for name in names if lure.get(name, least) >= least]
    return sorted(found, key=lambda name: lure.get(name, least), reverse=True)


def _item(words: Words, *places: str) -> Item:
    return Item(words.full, places=places, short=words.short)


def forecast(war: War) -> list[Item]:
    """A line for each horde that attacks or comes up to the front, the largest first."""
    sources, may_fall = _until_the_attacks(war)
    at_stake: set[str] = set()
    attacks = []
    for name in sources:
        targets = _possible(war, human_neighbours(war, name), {*at_stake, *may_fall})
        at_stake.update(targets)
        zombies = war.territories[name].zombies
        is_known = len(targets) == 1 or war.territories[targets[0]].known
        words = texts.attack(name, war.name_of(name), zombies, targets)
        attacks.append((zombies, _item(words, name, *targets[:is_known])))
    lines = [item for _, item in sorted(attacks, key=lambda each: -each[0])]
    lines += _marches(war, sources, {*at_stake, *may_fall})
    if may_fall:
        lines.append(_item(texts.may_fall(may_fall), *may_fall[: len(may_fall) == 1]))
    return lines


def _marches(war: War, attackers: Collection[str], at_stake: Collection[str]) -> list[Item]:
    """Those that stay behind the front, or march only if it moves, share the last line."""
    lines, others = [], 0
    for name in largest_first(war):
        if not (count := marchers(war, name)):
            is_idle = name not in attackers and war.territories[name].zombies > 1
            others += is_idle and all(each in at_stake for each in human_neighbours(war, name))
            continue
        ways = ways_out(war, name)
        steps = [
            *dict.fromkeys(s for goal in _possible(war, [*ways], at_stake) for s in ways[goal])
        ]
        if count > 1 and steps and human_neighbours(war, steps[0]):
            lines.append(_item(texts.march(name, war.name_of(name), count, steps), name, steps[0]))
        else:
            others += 1
    return [*lines, _item(texts.others_march(others))] if others else lines


def threatened(war: War) -> list[str]:
    sources, _ = _until_the_attacks(war)
    return [*dict.fromkeys(name for source in sources for name in human_neighbours(war, source))]


def forecast_at(war: War, place: str) -> list[Item]:
    """For each horde next to it: what would hold it, and what would lure that horde away."""
    sources, _ = _until_the_attacks(war)
    here, lines = war.territories[place], []
    for source in [name for name in sources if place in human_neighbours(war, name)]:
        zombies = war.territories[source].zombies
        words = texts.would_hold(source, zombies, _armies_to_hold(war, zombies - 1))
        lines.append(_item(words, source, place))
        decoys = [name for name in human_neighbours(war, source) if name != place]
        if not decoys:
            lines.append(_item(texts.no_decoy(source), source))
        elif not here.known:
            lines.append(_item(texts.more_next_door(decoys, place), source, decoys[0]))
        else:
            lines.append(_cheapest_decoy(war, source, place, decoys))
    return lines


def _armies_to_hold(war: War, attackers: int) -> int | None:
    combat, attackers = war.combat("horde"), min(attackers, MOST_UNITS_A_SIDE)
    counts = range(1, MOST_DEFENDERS + 1) if attackers < MOST_DEFENDERS else ()
    return next((n for n in counts if 1 - win_chance(combat, attackers, n) >= HOLDS), None)


def _cheapest_decoy(war: War, source: str, place: str, decoys: Sequence[str]) -> Item:
    here = war.territories[place]

    def needed(name: str) -> int:
        return here.armies + (here.is_infected or not war.territories[name].is_infected)

    def lacking(name: str) -> int:
        there = war.territories[name]
        return needed(name) - (there.armies if there.known else 1)

    decoy = min(decoys, key=lacking)
    words = texts.decoy(decoy, needed(decoy)) if lacking(decoy) > 0 else texts.drawn_off(decoy)
    return _item(words, source, decoy)
