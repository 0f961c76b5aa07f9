"""A round of Last stand: the dawn's outbreak and story, every turn, and then the night."""

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.state import Step
from companion.zombie_risk.last_stand import director
from companion.zombie_risk.last_stand.effects import apply
from companion.zombie_risk.last_stand.endings import judge_dawn, judge_hunt
from companion.zombie_risk.last_stand.events import HardestNight, NightCanEndIt, StoryTold
from companion.zombie_risk.last_stand.goals import (
    count_goals,
    needed_tonight,
    open_goals,
    scenario_of,
    stand_of,
)
from companion.zombie_risk.last_stand.roles import apply_roles
from companion.zombie_risk.last_stand.steps.radio import DawnStory, Radio, teller
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.rounds import Turn
from companion.zombie_risk.steps.spread import put_zombies


class StandRound(Step[War, None], tag="StandRound"):
    def play(self, war: War, value: None, log: Log) -> None:
        stand = stand_of(war)
        war.round += 1
        stand.extra, stand.owed = dict.fromkeys(war.living, stand.owed), 0
        turns: Steps = [step for name in war.players for step in (Turn(name), CountHunted())]
        war.push(Warn(), *turns, Nightfall(), Turn(HORDE), Dawn(), self)
        if war.round == 1:
            log.append(NewScene())
            apply_roles(war, "dawn", log)
            return
        callers = [name for name in war.living if war.plays(name) == "person"] or war.living
        war.phase, war.turn = "dawn", callers[(war.round - 2) % len(callers)]
        war.push(Review())
        log.append(NewScene())
        if stand.radio_airdrop:
            put_zombies(war, war.chance.pick([*war.territories]), war.round + 1, "outbreak", log)
            open_goals(war, log)
            war.push(Radio())
        else:
            _direct(war, log)


def _direct(war: War, log: Log) -> None:
    stand, mood = stand_of(war), director.mood_for(war)
    stand.moods.append(mood)
    open_goals(war, log)
    log += [NewScene(), HardestNight()] if mood == "finale" else [NewScene()]
    for effect in director.outbreaks(war, mood):
        apply(war, effect, log)
    stand.brewing = 0
    log.append(NewScene())
    apply_roles(war, "dawn", log)
    if story := director.pick_story(war, mood):
        log += NewScene(), StoryTold(*story, teller(war, story[1]))
        war.push(DawnStory(*story, director.stakes(war)))


class Warn(Step[War, None], tag="WarnOfTheNight"):
    def play(self, war: War, value: None, log: Log) -> None:
        if (needed := needed_tonight(war)) > 0:
            log += NewScene(), NightCanEndIt(war.rules.scenario, needed)


class CountHunted(Step[War, None], tag="CountHunted"):
    """A hunted horde counts as its killer's turn ends, and the trail leads on at once."""

    def play(self, war: War, value: None, log: Log) -> None:
        if scenario_of(war).goals_are == "hordes":
            log.append(NewScene())
            count_goals(war, log)
            judge_hunt(war)
            if not war.result:
                open_goals(war, log)


class Nightfall(Step[War, None], tag="StandNightfall"):
    def play(self, war: War, value: None, log: Log) -> None:
        log.append(NewScene())
        apply_roles(war, "nightfall", log)
        overrun = len(war.overrun_territories())
        stand_of(war).overrun.append((overrun, overrun))


class Dawn(Step[War, None], tag="Dawn"):
    def play(self, war: War, value: None, log: Log) -> None:
        nights = stand_of(war).overrun
        if nights:
            nights[-1] = nights[-1][0], len(war.overrun_territories())
        log.append(NewScene())
        count_goals(war, log)
        judge_dawn(war)
