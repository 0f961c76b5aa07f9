"""The set-up of Last stand. Shambler lays out everything, so nobody is asked anything."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, task
from companion.kit.prompts import Notice, Prompt
from companion.kit.state import Step
from companion.zombie_risk.last_stand.events import Opened, RoleGiven
from companion.zombie_risk.last_stand.goals import (
    crowding,
    open_goals,
    scale_of,
    scenario_of,
    stand_of,
)
from companion.zombie_risk.last_stand.roles import ROLES, count_of
from companion.zombie_risk.last_stand.texts import stored as texts
from companion.zombie_risk.last_stand.texts.scenarios import worded
from companion.zombie_risk.options import OUTBREAK
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.opening import give
from companion.zombie_risk.texts import stored


class DealHomes(Step[War, None], tag="DealHomes"):
    """Each player has whole continents, and about as many hordes in them as the others."""

    def play(self, war: War, value: None, log: Log) -> None:
        scale, stand = scale_of(war), stand_of(war)
        log += Opened(war.rules.scenario), task(stored.keep_a_colour())
        hordes: list[str] = []
        free = war.chance.by_lot([*war.territories], "hordes")
        for _ in range(scale.hordes - scenario_of(war).fewer_hordes):
            hordes.append(min(free, key=lambda name: crowding(war, name, hordes)))
            free.remove(hordes[-1])
        for name in hordes:
            war.territories[name] = Territory(zombies=OUTBREAK)
        continent = war.world.region_of()
        for player, home in zip(war.players, war.chance.shuffled(scale.homes), strict=True):
            names = [name for name in free if continent[name] in home]
            give(war, player, names, log)
        log.append(NewScene())
        open_goals(war, log)
        match_figures(war, hordes, log)
        stand.roles = dict(zip(war.players, war.chance.by_lot([*ROLES], "roles"), strict=False))
        for player, role in stand.roles.items():
            count = count_of(war, role)
            log += NewScene(), RoleGiven(player, role), task(texts.role(role, count))


class Briefing(Step[War, None], tag="Briefing"):
    def ask(self, war: War) -> Prompt:
        stand, scenario = stand_of(war), war.rules.scenario
        aim = worded(scenario, "aim", needed=stand.needed, rounds=stand.last_round)
        return Notice(text=f"{worded(scenario, 'opening')} {aim}", actor=war.spokesman)

    def play(self, war: War, value: None, log: Log) -> None:
        pass
