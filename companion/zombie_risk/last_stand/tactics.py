"""How bots play Last stand. They plan afresh at each prompt, from the board alone."""

import heapq
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.kit.prompts import DONE, Choice
from companion.kit.words import listed
from companion.zombie_risk.full_turn import PURGE, TO
from companion.zombie_risk.horde import growth
from companion.zombie_risk.last_stand.labs import open_to, scale_of, stand_of
from companion.zombie_risk.last_stand.rounds import AIRDROP, STRIKE
from companion.zombie_risk.last_stand.state import LAST_ROUND
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.state import War
from companion.zombie_risk.strategy import Strategy

ARMIES_A_ZOMBIE = 1.7
"""What three dice against three cost the side that loses ties."""
MARGIN = 2
"""The armies given to a raid on top of its need, and those that it may lack and still set out."""
FEW_ZOMBIES = 2
"""A purge of more than this raises nearly as many as it kills."""


class Raid(NamedTuple):
    """A way to have a lab in human hands at dawn."""

    short_by: float
    """The armies that its first zone lacks. Below zero if it has some to spare."""
    path: tuple[str, ...]
    """From a human zone to the lab. Only the lab, if humans hold it."""


def cost_of_beating(zombies: int) -> float:
    """The armies lost, on average. The last two zombies throw fewer dice, and so come cheaper."""
    return ARMIES_A_ZOMBIE * (zombies - 1.2) if zombies > 1 else zombies / 2


def garrison(war: War, name: str, cleared: Collection[str] = ()) -> float:
    """The armies that should see a zone through the night, if `cleared` is reclaimed first."""
    hordes = [
        war.zones[other].zombies + growth(war, other)
        for other in war.world.neighbours[name]
        if war.zones[other].is_overrun and other not in cleared
    ]
    last_army_and_infection = 2
    return last_army_and_infection + sum(cost_of_beating(n - 1) for n in hordes if n >= RESTLESS)


def kept_back(war: War, source: str, path: Collection[str]) -> float:
    """The armies that do not go on a raid: one, or a lab's garrison."""
    return garrison(war, source, path) if source in stand_of(war).labs else 1


def ways_to(war: War, player: str, lab: str) -> Iterator[Raid]:
    """From each of the player's zones that can reach an overrun lab through overrun zones."""
    queue: list[tuple[float, tuple[str, ...]]] = [(cost_of_beating(war.zones[lab].zombies), (lab,))]
    seen = {lab}
    while queue:
        cost, path = heapq.heappop(queue)
        for name in war.world.neighbours[path[0]]:
            zone = war.zones[name]
            if zone.owner == player:
                needed = cost + garrison(war, lab, path) + kept_back(war, name, path)
                yield Raid(needed - zone.armies, (name, *path))
            elif zone.is_overrun and name not in seen:
                seen.add(name)
                heapq.heappush(queue, (cost + cost_of_beating(zone.zombies) + 1, (name, *path)))


def raids(war: War, player: str) -> list[Raid]:
    """The best one for each lab that the player can reach, the easiest first."""
    found = []
    for lab in stand_of(war).labs:
        if armies := war.zones[lab].armies:
            found.append(Raid(garrison(war, lab) - armies, (lab,)))
        elif best := min(ways_to(war, player, lab), default=None):
            found.append(best)
    return sorted(found)


def radio_call(war: War, prompt: Choice) -> str:
    """An air strike in or beside a lab, if that is worth more armies than the airdrop."""
    near = {name for lab in stand_of(war).labs for name in (lab, *war.world.neighbours[lab])}
    worth = {AIRDROP: float(scale_of(war).airdrop * len(war.living))}
    for option in prompt.options:
        if option.id.startswith(STRIKE) and option.places[0] in near:
            worth[option.id] = war.zones[option.places[0]].zombies // 2 * ARMIES_A_ZOMBIE
    return max(worth, key=worth.__getitem__)


class Raider(Strategy):
    """Goes for the labs that take the fewest armies to win and to hold, whoever's they are."""

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        plans = raids(war, self.player)
        placed: dict[str, int] = {}
        for short_by, (name, *_) in plans:
            given = max(0, min(armies, round(short_by + MARGIN)))
            placed[name] = placed.get(name, 0) + given
            armies -= given
        rest = plans[0].path[0] if plans else _most_threatened(war, open_to(war, self.player))
        placed[rest] = placed.get(rest, 0) + armies
        return {name: count for name, count in placed.items() if count}

    def should_purge(self, war: War, armies: int, zombies: int) -> bool:
        return zombies <= FEW_ZOMBIES and armies > 3 * zombies

    def attack(self, war: War, prompt: Choice) -> str:
        """In the last round there is nothing to save armies for, so any raid is worth a try."""
        may_lack = math.inf if war.round == LAST_ROUND else MARGIN + 1
        for short_by, path in raids(war, self.player):
            if len(path) > 1 and short_by < may_lack and self._can_spare(war, *path[:2]):
                return TO.join(path[:2])
        return self._purge(war, prompt)

    def _purge(self, war: War, prompt: Choice) -> str:
        for option in prompt.options:
            if option.id.startswith(PURGE) and self.cleanses(war):
                zone = war.zones[option.places[0]]
                if self.should_purge(war, zone.armies, zone.zombies):
                    return option.id
        return DONE

    def _can_spare(self, war: War, source: str, target: str) -> bool:
        spare = war.zones[source].armies - kept_back(war, source, [target])
        return spare >= max(2, cost_of_beating(war.zones[target].zombies))

    def presses_on(self, war: War, source: str, target: str) -> bool:
        spare = war.zones[source].armies - kept_back(war, source, [target])
        return spare >= 0.8 * cost_of_beating(war.zones[target].zombies)

    def moving_in(self, war: War, source: str, target: str, least: int, most: int) -> int:
        return max(least, most + 1 - math.ceil(kept_back(war, source, [target])))

    def fortify(self, war: War, prompt: Choice) -> str:
        """The largest stack that can join a raid or a lab, and is not needed for an easier one."""
        wanted = [raid.path[0] for raid in raids(war, self.player)]
        best, most = DONE, 1
        for option in prompt.options:
            if not option.places or option.places[1] not in wanted:
                continue
            source, target = option.places
            is_busy = source in stand_of(war).labs or source in wanted[: wanted.index(target)]
            if not is_busy and war.zones[source].armies > most:
                best, most = option.id, war.zones[source].armies
        return best

    def why_deploy(self, war: War, placed: Collection[str]) -> str:
        labs = [raid.path[-1] for raid in raids(war, self.player) if raid.path[0] in placed]
        if not labs:
            return "can reach no lab, and digs in"
        return f"builds up for the {'lab' if len(labs) == 1 else 'labs'} in {listed(labs)}"

    def why_attack(self, war: War, source: str, target: str) -> str:
        lab = next(r.path[-1] for r in raids(war, self.player) if r.path[:2] == (source, target))
        return "for its lab" if lab == target else f"on the way to the lab in {lab}"

    def why_fortify(self, war: War, source: str, target: str) -> str:
        return "to hold its lab" if target in stand_of(war).labs else "for the next raid"


class Turtle(Raider):
    """Only sits and defends, in either game: labs first, and then wherever hordes threaten."""

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        if not war.stand:
            return {_most_threatened(war, war.held_by(self.player)): armies}
        names = open_to(war, self.player)
        labs = [name for name in war.stand.labs if name in names]
        return {_most_threatened(war, labs or names): armies}

    def attack(self, war: War, prompt: Choice) -> str:
        return self._purge(war, prompt)

    def fortify(self, war: War, prompt: Choice) -> str:
        return DONE


def _most_threatened(war: War, names: list[str]) -> str:
    return max(names, key=lambda name: garrison(war, name) - war.zones[name].armies)
