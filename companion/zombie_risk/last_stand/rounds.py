"""A round of Last stand: an outbreak, new labs, the radio, every turn, and then the dawn."""

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import Choice, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.last_stand.endings import judge_dawn
from companion.zombie_risk.last_stand.events import Airdrop, AirStrike, LabAbandoned, LabHeld
from companion.zombie_risk.last_stand.labs import (
    CURE,
    LABS,
    lab_card,
    open_labs,
    scale_of,
    stand_of,
)
from companion.zombie_risk.options import HORDE, RESTLESS
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.rounds import Turn
from companion.zombie_risk.steps.spread import put_zombies

AIRDROP = "airdrop"
STRIKE = "strike:"
ABANDON = "abandon:"


class StandRound(Step[War, None], tag="StandRound"):
    def play(self, war: War, value: None, log: Log) -> None:
        war.round += 1
        stand_of(war).airdrop = False
        war.push(*[Turn(name) for name in war.players], Turn(HORDE), Dawn(), self)
        if war.round > 1:
            callers = [name for name in war.living if war.plays(name) == "person"] or war.living
            war.phase, war.turn = "dawn", callers[(war.round - 2) % len(callers)]
            war.push(Review(), Radio())
            log.append(NewScene())
            put_zombies(war, war.chance.pick([*war.territories]), war.round + 1, "outbreak", log)
            open_labs(war, log)


class Radio(Step[War, str], tag="Radio"):
    """One call a round for the whole table. The last word goes round the people in turn."""

    def ask(self, war: War) -> Prompt:
        stand, armies = stand_of(war), scale_of(war).airdrop
        options = [Option(AIRDROP, f"Airdrop: +{armies} each", detail="More armies this round.")]
        for name in war.overrun_territories():
            zombies = war.territories[name].zombies
            is_near = name in stand.labs or human_neighbours(war, name)
            if is_near and zombies >= RESTLESS:
                about = "Air strike", (name,), f"Destroys {zombies // 2} of its {zombies} zombies."
                options.append(Option(STRIKE + name, f"Strike {name}", *about, drastic=True))
        options += [
            Option(ABANDON + lab, f"Give up {lab}", "Give up a lab", detail="Another is drawn.")
            for lab in stand.labs
        ]
        can_strike = any(option.id.startswith(STRIKE) for option in options)
        strike = ", or pick a horde for an air strike" if can_strike else ""
        return Choice(
            text=f"Agree on one radio call. Take the airdrop{strike}.",
            short="Radio: what do we call for?",
            actor=war.spokesman,
            options=tuple(options),
            default=AIRDROP,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        stand, name = stand_of(war), value.partition(":")[2]
        if value == AIRDROP:
            stand.airdrop = True
            log.append(Airdrop(scale_of(war).airdrop))
        elif value.startswith(STRIKE):
            killed = war.territories[name].zombies // 2
            war.territories[name].zombies -= killed
            log.append(AirStrike(name, killed))
            match_figures(war, [name], log)
        else:
            stand.labs.remove(name)
            log += LabAbandoned(name), Order("remove", lab_card(name), LABS)
            open_labs(war, log, but=name)


class Dawn(Step[War, None], tag="Dawn"):
    """Each lab in which an army still stands gives a part of the cure, and closes."""

    def play(self, war: War, value: None, log: Log) -> None:
        stand = stand_of(war)
        log.append(NewScene())
        for lab in [lab for lab in stand.labs if war.territories[lab].armies]:
            if stand.found < stand.needed:
                stand.labs.remove(lab)
                stand.closed.append(lab)
                stand.found += 1
                log += (
                    LabHeld(lab, stand.found, stand.needed),
                    Order("move", lab_card(lab), LABS, path=(CURE,)),
                )
        judge_dawn(war)
