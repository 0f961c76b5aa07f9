"""The set-up of Last stand. Shambler lays out everything, so nobody is asked anything."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, task
from companion.kit.prompts import Notice, Prompt
from companion.kit.state import Step
from companion.zombie_risk.last_stand.labs import crowding, open_labs, scale_of, stand_of
from companion.zombie_risk.last_stand.state import LAST_ROUND
from companion.zombie_risk.options import OUTBREAK
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.opening import give
from companion.zombie_risk.texts import stored


class DealHomes(Step[War, None], tag="DealHomes"):
    """Each player has whole continents, and about as many hordes in them as the others."""

    def play(self, war: War, value: None, log: Log) -> None:
        scale = scale_of(war)
        log.append(task(stored.keep_a_colour()))
        hordes: list[str] = []
        free = war.chance.by_lot([*war.territories], "hordes")
        for _ in range(scale.hordes):
            hordes.append(min(free, key=lambda name: crowding(war, name, hordes)))
            free.remove(hordes[-1])
        for name in hordes:
            war.territories[name] = Territory(zombies=OUTBREAK)
        continent = war.world.region_of()
        for player, home in zip(war.players, war.chance.shuffled(scale.homes), strict=True):
            names = [name for name in free if continent[name] in home]
            give(war, player, names, log)
        log.append(NewScene())
        match_figures(war, hordes, log)
        open_labs(war, log)


class Briefing(Step[War, None], tag="Briefing"):
    def ask(self, war: War) -> Prompt:
        needed = stand_of(war).needed
        return Notice(
            text="Each lab that you reclaim and hold through the horde's turn "
            f"gives a part of the cure. Find {needed} parts in {LAST_ROUND} rounds to win.",
            short=f"Hold labs overnight: {needed} in {LAST_ROUND} rounds",
            actor=war.spokesman,
        )

    def play(self, war: War, value: None, log: Log) -> None:
        pass
