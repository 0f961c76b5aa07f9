"""How a sensible bot plays its pieces. It sees what a person at the table would see."""

from collections.abc import Collection

from companion.kit.language import Phrase
from companion.kit.odds import win_chance
from companion.kit.prompts import DONE, Choice
from companion.zombie_risk.options import battle_kinds
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.full_turn import PURGE, TO
from companion.zombie_risk.texts import stored

WORTH_PURGING = 0.5
"""The chance of a clean territory at which a purge is begun."""
WORTH_GOING_ON = 0.3
"""The chance to win below which a battle is called off."""
ODDS_FOR_A_CARD = 0.6
ODDS_TO_RECLAIM = 0.8
SMALL_CONTINENT = 4
"""One of this many territories is the easiest to hold, and to win a partial victory with."""
GARRISON = 5
"""The armies kept back from any attack outside the goal."""
HOPELESS = 60
"""Bots take a purge of more pieces than this, in all, to be decided by the plain odds."""


class Strategy:
    """Works towards one continent at a time. One that `cleanses` purges and reclaims too."""

    def __init__(self, player: str, cleanses: bool) -> None:
        self.player = player
        self._cleanses = cleanses
        self.goal: set[str] = set()

    def cleanses(self, war: War) -> bool:
        """The last human has nobody else to fight."""
        return self._cleanses or war.alone_since is not None

    def choose_goal(self, war: War) -> None:
        def promise(continent: str) -> float:
            region = war.world.regions[continent]
            territories = [war.territories[name] for name in region.territories]
            ours = sum(
                territory.armies + 2 for territory in territories if territory.owner == self.player
            )
            theirs = sum(
                z.armies + 2 * z.zombies + 2 for z in territories if z.owner != self.player
            )
            if not theirs or not self._borders(war, region.territories):
                return -1
            return ours / (ours + theirs) * (4 if len(territories) <= SMALL_CONTINENT else 1)

        self.goal = set(war.world.regions[max(war.world.regions, key=promise)].territories)

    def _borders(self, war: War, names: list[str]) -> bool:
        neighbours = war.world.neighbours
        return any(
            war.territories[t].owner == self.player for name in names for t in neighbours[name]
        )

    def enemies(self, war: War, name: str) -> list[str]:
        return [t for t in war.world.neighbours[name] if war.territories[t].owner != self.player]

    def should_purge(self, war: War, armies: int, zombies: int) -> bool:
        kind = battle_kinds(war.rules)["purge"]
        if kind.aftermath and armies + zombies <= HOPELESS:
            return kind.aftermath.clean_chance(armies, zombies) >= WORTH_PURGING
        needed = 3 * zombies if kind.aftermath else 0
        return armies >= needed and _chance(war, "purge", armies, zombies) >= WORTH_PURGING

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        """Enough to beat the zombies that can be beaten, and the rest on one front."""
        self.choose_goal(war)
        held = war.held_by(self.player)
        placed: dict[str, int] = {}
        for name, target in self._cleaning(war, held):
            there, zombies = (
                war.territories[name].armies + placed.get(name, 0),
                war.territories[target].zombies,
            )
            dares = self.should_purge if name == target else self.should_reclaim
            if needed := next((n for n in range(armies + 1) if dares(war, there + n, zombies)), 0):
                placed[name] = placed.get(name, 0) + needed
                armies -= needed

        def fitness(name: str) -> tuple[bool, bool, int]:
            territory, enemies = war.territories[name], self.enemies(war, name)
            return (
                bool(enemies),
                not self.goal.isdisjoint(enemies),
                territory.armies - 2 * territory.zombies,
            )

        front = max(held, key=fitness)
        placed[front] = placed.get(front, 0) + armies
        return placed

    def _cleaning(self, war: War, held: list[str]) -> list[tuple[str, str]]:
        """From where to fight zombies, and where: the easiest purges, then the least hordes."""
        territories = war.territories
        if not self.cleanses(war):
            return []
        infected = [name for name in held if territories[name].zombies]
        jobs = [
            (t, t)
            for t in sorted(infected, key=lambda t: territories[t].zombies - territories[t].armies)
        ]
        hordes = [] if war.rules.purge_fallen == "rise" else war.overrun_territories()
        for horde in sorted(hordes, key=lambda name: territories[name].zombies):
            if ours := [name for name in war.world.neighbours[horde] if name in held]:
                jobs.append((max(ours, key=lambda name: territories[name].armies), horde))
        return jobs

    def should_reclaim(self, war: War, armies: int, zombies: int) -> bool:
        """Where the fallen of a purge rise, a narrow win only feeds the horde."""
        margin = 2 * zombies if war.rules.purge_fallen == "rise" else 0
        return armies > margin and _chance(war, "reclaim", armies - 1, zombies) >= ODDS_TO_RECLAIM

    def attack(self, war: War, prompt: Choice) -> str:
        """Zombies first, for one that cleanses; then the cheapest card, the goal and spare land."""
        if (purge := self.purge_or_stop(war, prompt)) != DONE:
            return purge
        best, most = DONE, 0.0
        for option in prompt.options:
            is_attack = option.places and not option.id.startswith(PURGE)
            if is_attack and (worth := self._worth(war, *option.places)) > most:
                best, most = option.id, worth
        return best

    def purge_or_stop(self, war: War, prompt: Choice) -> str:
        for option in prompt.options:
            if option.id.startswith(PURGE) and self.cleanses(war):
                territory = war.territories[option.places[0]]
                if self.should_purge(war, territory.armies, territory.zombies):
                    return option.id
        return DONE

    def _worth(self, war: War, source: str, name: str) -> float:
        armies, target, cleanses = (
            war.territories[source].armies,
            war.territories[name],
            self.cleanses(war),
        )
        wanted = name in self.goal
        if target.owner is None:
            spare = armies if wanted or len(war.living) <= 2 else armies - GARRISON
            reclaims = cleanses and self.should_reclaim(war, spare, target.zombies)
            return reclaims * (2 + wanted + 1 / target.zombies)
        facing = target.armies + target.zombies * cleanses
        odds = _chance(war, "classic", armies - 1, facing)
        if len(war.living) == 2:  # In a duel, the other's every loss is a gain.
            return (odds >= ODDS_FOR_A_CARD) * (wanted + odds)
        if not war.this_turn.conquered:
            return (odds >= ODDS_FOR_A_CARD) * (wanted / 5 + 1 / (1 + facing))
        if wanted:
            return (armies > 2 * facing) * (1 + odds)
        return (armies > 2 * (facing + GARRISON) and not (cleanses and target.zombies)) * odds

    def moving_in(self, war: War, source: str, target: str, least: int, most: int) -> int:
        return most if self.moves_in_all(war, source, target) else least

    def moves_in_all(self, war: War, source: str, target: str) -> bool:
        ahead, behind = self.enemies(war, target), self.enemies(war, source)
        if war.territories[target].zombies and self.cleanses(war):
            return True
        return not behind or (
            bool(ahead) and (self.goal.isdisjoint(behind) or not self.goal.isdisjoint(ahead))
        )

    def fortify(self, war: War, prompt: Choice) -> str:
        """The largest stack that is idle, or being eaten, moves towards the front."""
        others = [
            name for name, territory in war.territories.items() if territory.owner != self.player
        ]
        depth = war.world.distances(others)
        best, most = DONE, 0
        for option in prompt.options[1:]:
            source, target = option.id.split(TO)
            leaving, arriving = war.territories[source], war.territories[target]
            idle = depth.get(source, 0) > max(1, depth.get(target, 0))
            fleeing = self.cleanses(war) and leaving.zombies and not arriving.zombies
            if (idle or fleeing) and leaving.armies > most:
                best, most = option.id, leaving.armies
        return best

    def why_deploy(self, war: War, placed: Collection[str]) -> Phrase:
        if any(war.territories[name].zombies for name in placed):
            return stored.against_infection()
        if all(self.goal.isdisjoint(self.enemies(war, name)) for name in placed):
            return stored.for_next_attack()
        return stored.to_take(self._goal_name(war))

    def why_attack(self, war: War, source: str, target: str) -> Phrase:
        if target in self.goal:
            return stored.to_take(self._goal_name(war))
        if war.territories[target].is_overrun:
            return stored.before_it_grows()
        return stored.armies_to_spare() if war.this_turn.conquered else stored.for_a_card()

    def why_fortify(self, war: War, source: str, target: str) -> Phrase:
        return stored.from_infection() if war.territories[source].zombies else stored.to_the_front()

    def _goal_name(self, war: War) -> str:
        return war.world.region_of()[min(self.goal)]


def _chance(war: War, kind: str, attackers: int, defenders: int) -> float:
    """Very large battles are judged by a smaller one of the same proportions."""
    scale = max(attackers, defenders) // 128 + 1
    return win_chance(war.combat(kind), attackers // scale, -(-defenders // scale))


def goes_on(war: War, kind: str, attackers: int, defenders: int) -> bool:
    return _chance(war, kind, attackers, defenders) >= WORTH_GOING_ON
