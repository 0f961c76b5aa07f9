"""How bots play Last stand. They plan afresh at each prompt, from the board alone."""

import math
from collections import Counter
from collections.abc import Collection

from companion.kit.language import Phrase
from companion.kit.prompts import DONE, Choice
from companion.zombie_risk.bots.strategy import Strategy
from companion.zombie_risk.last_stand import texts
from companion.zombie_risk.last_stand.labs import near_labs, open_to, scale_of, stand_of
from companion.zombie_risk.last_stand.raids import (
    ARMIES_A_ZOMBIE,
    cost_of_beating,
    decoys_for,
    garrison,
    kept_back,
    raids,
)
from companion.zombie_risk.last_stand.rounds import AIRDROP, STRIKE
from companion.zombie_risk.last_stand.state import LAST_ROUND
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.full_turn import TO

MARGIN = 2
"""The armies given to a raid on top of its need, and those that it may lack and still set out."""
FEW_ZOMBIES = 2
"""A purge of more than this raises nearly as many as it kills."""


def radio_call(war: War, prompt: Choice) -> str:
    """An air strike in or beside a lab, if that is worth more armies than the airdrop."""
    near = near_labs(war)
    worth = {AIRDROP: float(scale_of(war).airdrop * len(war.living))}
    for option in prompt.options:
        if option.id.startswith(STRIKE) and option.places[0] in near:
            worth[option.id] = war.territories[option.places[0]].zombies // 2 * ARMIES_A_ZOMBIE
    return max(worth, key=worth.__getitem__)


class Raider(Strategy):
    """Goes for the labs that take the fewest armies to win and to hold, whoever's they are."""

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
        may_lack = math.inf if war.round == LAST_ROUND else MARGIN + 1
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
        """All that can be spared, or the fewest where a lab is safer hidden behind decoys."""
        is_weak_lab = target in stand_of(war).labs and most < garrison(war, target) + MARGIN
        if is_weak_lab and least > 1 and decoys_for(war, target, least):
            return least
        return max(least, most + 1 - math.ceil(kept_back(war, source, [target])))

    def fortify(self, war: War, prompt: Choice) -> str:
        """The largest stack that can join a raid or a lab, and is not needed for an easier one."""
        plans = raids(war, self.player)
        wanted = [raid.path[0] for raid in plans if not raid.is_hiding]
        busy = {*stand_of(war).labs, *(name for raid in plans for name in raid.decoys or ())}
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
        if labs := [r.path[-1] for r in plans if any(name in placed for name in r.decoys or ())]:
            return texts.decoy(labs)
        raid = next((raid for raid in plans if raid.path[0] in placed), None)
        if raid is None:
            return texts.hardest_pressed()
        return (texts.take_labs if len(raid.path) > 1 else texts.hold_labs)([raid.path[-1]])

    def why_attack(self, war: War, source: str, target: str) -> Phrase:
        lab = next(r.path[-1] for r in raids(war, self.player) if r.path[:2] == (source, target))
        return texts.take_labs([lab]) if lab == target else texts.on_the_way(lab)

    def why_fortify(self, war: War, source: str, target: str) -> Phrase:
        return texts.hold_labs([target]) if target in stand_of(war).labs else texts.next_raid()


class Turtle(Raider):
    """Only sits and defends, in either game: labs first, and then wherever hordes threaten."""

    def deploy(self, war: War, armies: int) -> dict[str, int]:
        if not war.stand:
            return {_most_threatened(war, war.held_by(self.player)): armies}
        names = open_to(war, self.player)
        labs = [name for name in war.stand.labs if name in names]
        return {_most_threatened(war, labs or names): armies}

    def attack(self, war: War, prompt: Choice) -> str:
        return self.purge_or_stop(war, prompt)

    def fortify(self, war: War, prompt: Choice) -> str:
        return DONE


def _most_threatened(war: War, names: list[str]) -> str:
    return max(names, key=lambda name: garrison(war, name) - war.territories[name].armies)
