"""How bots play Last stand. They plan afresh at each prompt, from the board alone."""

import math
from collections import Counter
from collections.abc import Collection

from companion.kit.language import Phrase
from companion.kit.prompts import DONE, Choice
from companion.zombie_risk.bots.strategy import Strategy
from companion.zombie_risk.last_stand.bots.raids import (
    cost_of_beating,
    decoys_for,
    garrison,
    kept_back,
    raids,
)
from companion.zombie_risk.last_stand.effects import Effect
from companion.zombie_risk.last_stand.goals import (
    goal_places,
    near_goals,
    open_to,
    scenario_of,
    stand_of,
)
from companion.zombie_risk.last_stand.numbers import ARMIES_A_ZOMBIE
from companion.zombie_risk.last_stand.steps.radio import DawnStory, Radio
from companion.zombie_risk.last_stand.texts import stored as texts
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.full_turn import TO

MARGIN = 2
"""The armies given to a raid on top of its need, and those that it may lack and still set out."""
FEW_ZOMBIES = 2
"""A purge of more than this raises nearly as many as it kills."""


IN_A_GOAL, BESIDE_A_GOAL, ELSEWHERE = 0.5, 0.25, 0.05
"""How much of a zombie's cost the table will have to pay, by where it stands."""
A_POINT = 1.2
"""What one is worth, against the armies that the game gives for each point needed."""
A_NEW_GOAL = 4
"""The armies that a goal drawn anew saves, on top of what is wrong with the old one."""


def dawn_choice(war: War, step: DawnStory | Radio) -> str:
    offers = step.offers(war)
    return max(offers, key=lambda key: sum(worth(war, effect) for effect in offers[key]))


def worth(war: War, effect: Effect) -> float:
    """In armies."""
    kind, number, place, player = effect
    if kind in ("armies", "later"):
        return number * (1 if player else len(war.living)) * (0.85 if kind == "later" else 1)
    if kind == "points":
        stand = stand_of(war)
        return number * A_POINT * sum(stand.supply) * len(war.players) / stand.needed
    if kind == "move":
        usual = min((trouble(war, name) for name in goal_places(war)), default=0)
        return (trouble(war, place) - usual) * IN_A_GOAL + A_NEW_GOAL
    share = IN_A_GOAL if place in goal_places(war) else ELSEWHERE
    if kind == "outbreak" or (place in near_goals(war) and share == ELSEWHERE):
        share = BESIDE_A_GOAL
    return number * ARMIES_A_ZOMBIE * share * (1 if kind == "kill" else -1)


def trouble(war: War, goal: str) -> float:
    """The armies that the zombies in and beside it would cost."""
    beside = sum(war.territories[name].zombies for name in war.world.neighbours[goal])
    return ARMIES_A_ZOMBIE * (war.territories[goal].zombies + beside / 2)


class Raider(Strategy):
    """Goes for the goals that take the fewest armies to win and to hold, whoever's they are."""

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        plans = raids(war, self.player, has_armies_to_place=True)
        placed: Counter[str] = Counter()
        for raid in plans:
            wanted = Counter({raid.path[0]: round(raid.lacks + (0 if raid.is_hiding else MARGIN))})
            for name, count in (+wanted + Counter(raid.decoys)).items():
                placed[name] += min(count, armies - placed.total())
        fronts = [raid.path[0] for raid in plans if not raid.is_hiding]
        rest = fronts[0] if fronts else _most_threatened(war, open_to(war, self.player))
        placed[rest] += armies - placed.total()
        return dict(+placed)

    def should_purge(self, war: War, armies: int, zombies: int) -> bool:
        return zombies <= FEW_ZOMBIES and armies > 3 * zombies

    def attack(self, war: War, prompt: Choice) -> str:
        """In the last round there is nothing to save armies for, so any raid is worth a try."""
        may_lack = math.inf if war.round == stand_of(war).last_round else MARGIN + 1
        for path, lacks, _ in raids(war, self.player):
            if len(path) > 1 and lacks < may_lack and self._can_spare(war, *path[:2]):
                return TO.join(path[:2])
        return self.purge_or_stop(war, prompt)

    def _can_spare(self, war: War, source: str, target: str) -> bool:
        spare = war.territories[source].armies - kept_back(war, source, [target])
        return spare >= max(2, cost_of_beating(war.territories[target].zombies))

    def presses_on(self, war: War, source: str, target: str) -> bool:
        spare = war.territories[source].armies - kept_back(war, source, [target])
        return spare >= 0.8 * cost_of_beating(war.territories[target].zombies)

    def moving_in(self, war: War, source: str, target: str, least: int, most: int) -> int:
        """All that can be spared, or the fewest where a goal is safer hidden behind decoys."""
        is_weak_goal = (
            scenario_of(war).goals_are != "hordes"
            and target in goal_places(war)
            and most < garrison(war, target) + MARGIN
        )
        if is_weak_goal and least > 1 and decoys_for(war, target, least):
            return least
        return max(least, most + 1 - math.ceil(kept_back(war, source, [target])))

    def fortify(self, war: War, prompt: Choice) -> str:
        """The largest stack that can join a raid or a goal, and is not needed for an easier one."""
        plans = raids(war, self.player)
        wanted = [raid.path[0] for raid in plans if not raid.is_hiding]
        busy = {*goal_places(war), *(name for raid in plans for name in raid.decoys or ())}
        best, most = DONE, 1
        for option in prompt.options:
            if not option.places or option.places[1] not in wanted:
                continue
            source, target = option.places
            is_busy = source in busy or source in wanted[: wanted.index(target)]
            if not is_busy and war.territories[source].armies > most:
                best, most = option.id, war.territories[source].armies
        return best

    def why_deploy(self, war: War, placed: Collection[str]) -> Phrase:
        plans = raids(war, self.player, has_armies_to_place=True)
        if goals := [r.path[-1] for r in plans if any(name in placed for name in r.decoys or ())]:
            return texts.decoy(goals)
        raid = next((raid for raid in plans if raid.path[0] in placed), None)
        if raid is None:
            return texts.hardest_pressed()
        return (texts.take_labs if len(raid.path) > 1 else texts.hold_labs)([raid.path[-1]])

    def why_attack(self, war: War, source: str, target: str) -> Phrase:
        goal = next(r.path[-1] for r in raids(war, self.player) if r.path[:2] == (source, target))
        return texts.take_labs([goal]) if goal == target else texts.on_the_way(goal)

    def why_fortify(self, war: War, source: str, target: str) -> Phrase:
        return texts.hold_labs([target]) if target in goal_places(war) else texts.next_raid()


class Turtle(Raider):
    """Only sits and defends, in either game: goals first, and then wherever hordes threaten."""

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        if not war.stand:
            return {_most_threatened(war, war.held_by(self.player)): armies}
        names = open_to(war, self.player)
        goals = [name for name in goal_places(war) if name in names]
        return {_most_threatened(war, goals or names): armies}

    def attack(self, war: War, prompt: Choice) -> str:
        return self.purge_or_stop(war, prompt)

    def fortify(self, war: War, prompt: Choice) -> str:
        return DONE


def _most_threatened(war: War, names: list[str]) -> str:
    return max(names, key=lambda name: garrison(war, name) - war.territories[name].armies)
