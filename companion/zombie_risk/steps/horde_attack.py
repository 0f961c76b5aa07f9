"""The horde's attacks (Z6 to Z9), and what the `horde` level must ask for them."""

from collections.abc import Mapping
from typing import ClassVar

from companion.kit.chance import Chance, mixed
from companion.kit.events import Log
from companion.kit.odds import shown_odds
from companion.kit.orders import NewScene
from companion.kit.prompts import Allocate, Option, Prompt
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.events import HordeAttacks, Overrun
from companion.zombie_risk.options import DEFENDER, HORDE, ROUT
from companion.zombie_risk.rules import streaks
from companion.zombie_risk.rules.figures import LAST_ARMIES, match_figures, slide_figures
from companion.zombie_risk.rules.horde import (
    contenders,
    hear_most_armies,
    human_neighbours,
    will_attack,
)
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.battle import Battle, EndBattle, Forces
from companion.zombie_risk.steps.fights import purge_at_once
from companion.zombie_risk.steps.spread import add_zombies, card_options, overrun, spend
from companion.zombie_risk.texts import battles, labels, questions


def ask_most_armies(source: str, counts: Mapping[str, range], asked: questions.Asked) -> Allocate:
    """Those that tie are all named, so the list's order gives no lot away."""
    least = min(possible.start for possible in counts.values())
    first = next(name for name in counts if least in counts[name])
    return Allocate(
        **asked,
        actor=EVERYONE,
        places=(source,),
        options=tuple(
            Option(name, labels.place(name), places=(name,), max=possible[-1])
            for name, possible in counts.items()
        ),
        min=least,
        max=max(possible[-1] for possible in counts.values()),
        default={first: least},
        level=True,
        topics=("horde-attack",),
        suggests=False,
    )


def attackers_to_come(war: War) -> list[str]:
    steps = [step for step in war.stack if isinstance(step, PickTarget)]
    return [step.source for step in steps if will_attack(war, step.source)]


class WhoMayFall(Step[War, dict[str, int] | None], tag="WhoMayFall"):
    """Before the attacks: who could lose everything to them, as the cap then rises at once."""

    def in_doubt(self, war: War) -> list[str]:
        attackers = attackers_to_come(war)
        in_reach = {name for source in attackers for name in war.world.neighbours[source]}
        return [
            name
            for name in war.holders
            if war.can_fall(name)
            and not war.level.knows_holdings(war, name)
            and in_reach.issuperset(held := war.held_by(name))
            and max(1, war.humans[name].fewest_territories, len(held)) <= len(attackers)
        ]

    def ask(self, war: War) -> Prompt | None:
        if not (players := self.in_doubt(war)):
            return None
        return Allocate(
            **battles.who_may_fall(len(attackers_to_come(war))),
            actor=EVERYONE,
            options=tuple(Option(name, name, max=1) for name in players),
            min=0,
            max=len(players),
            default={},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        war.push(*map(NameHoldings, value or ()))


class NameHoldings(Step[War, dict[str, int] | None], tag="NameHoldings"):
    """One answer for the night, where asking whose each target is would take one an attack."""

    player: PlayerName

    def ask(self, war: War) -> Prompt | None:
        held = war.held_by(self.player)
        front = {t for name in war.overrun_territories() for t in human_neighbours(war, name)}
        options = tuple(
            option
            for option in card_options(war, wilds=0)
            if option.id in front and not war.territories[option.id].owner
        )
        if not options or self.player not in war.holders:
            return None
        return Allocate(
            **(battles.which_else if held else questions.which_territories)(self.player),
            actor=war.a_person(self.player),
            options=options,
            min=0 if held else 1,
            max=len(options),
            default={} if held else {options[0].id: 1},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        for name in value or ():
            war.territories[name].owner = self.player
        if war.held_by(self.player):
            war.this_turn.cornered.append(self.player)


class PickTarget(Step[War, dict[str, int] | None], tag="PickTarget"):
    """Z6: a horde picks its target when its turn comes."""

    source: str

    def choices(self, war: War) -> dict[str, range]:
        is_coming = will_attack(war, self.source)
        return contenders(war, human_neighbours(war, self.source)) if is_coming else {}

    def ask(self, war: War) -> Prompt | None:
        counts = self.choices(war)
        if all(war.territories[name].known for name in counts):
            return None
        return ask_most_armies(self.source, counts, battles.target(self.source, [*counts]))

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value:
            hear_most_armies(war, [*self.choices(war)], value)
        if target := next(iter(self.choices(war)), None):
            self._attack(war, target, log)

    def _attack(self, war: War, name: str, log: Log) -> None:
        source, target = war.territories[self.source], war.territories[name]
        near = [war.territories[each] for each in human_neighbours(war, self.source)]
        equals = [each for each in near if each.known and each.armies == target.armies]
        by_lot = sum(each.is_infected == target.is_infected for each in equals) > 1
        about = target.armies, target.is_infected, by_lot, war.name_of(self.source)
        log += NewScene(), HordeAttacks(self.source, name, *about)
        attack = HordeAttack(
            attacker=HORDE,
            defender=target.owner or DEFENDER,
            source=self.source,
            target=name,
        )
        odds = shown_odds(war.combat("horde"), source.zombies - 1, target.armies)
        is_last = war.is_last_territory(name)
        if war.rules.routs == "settle" and odds and odds >= ROUT and not is_last:
            attack.first_odds = odds
            # Its own dice, so that a rout goes the same way at both levels.
            attack.fight_out(
                war, Chance(mixed(war.chance.seed, "rout", war.round, self.source)), log
            )
            war.push(EndBattle(attack))
        else:
            war.push(attack)


class HordeAttack(Battle, kw_only=True, tag="HordeAttack"):
    """Z7 to Z9. Zombies already in the target take no part."""

    kind: ClassVar[str] = "horde"
    can_stop: ClassVar[bool] = False
    source: str

    def places(self) -> tuple[str, ...]:
        return self.source, self.target

    def stands(self, war: War) -> bool:
        target = war.territories[self.target]
        held = target.known and target.armies > 0 and target.owner in (None, self.defender)
        return held and war.territories[self.source].is_overrun

    def forces(self, war: War) -> Forces:
        return Forces(war.territories[self.source].zombies - 1, war.territories[self.target].armies)

    def sequel(self, war: War, won: bool) -> Steps:
        return [] if won else [purge_at_once(self.defender, self.target)]

    def asked(self, war: War, forces: Forces) -> questions.Asked:
        return battles.horde_attacks(self.target, *forces)

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        war.territories[self.source].zombies -= attackers
        war.territories[self.target].armies -= defenders

    def order_losses(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        """The dead of a rout stay in the stack, and come off with whatever else changes there."""
        if self.is_thrown:
            match_figures(war, [self.source], log, verdict=True)
        says = "" if war.territories[self.target].armies else LAST_ARMIES
        self.take_off(war, self.defender, self.target, defenders, log, says)

    def end(self, war: War, won: bool, log: Log) -> None:
        source, target = war.territories[self.source], war.territories[self.target]
        if won:
            moving, source.zombies = source.zombies - 1, 1
            target.zombies += moving
            spend(war, self.target, moving)
            cost = None if self.is_thrown else self.attacker_lost
            fall = Overrun(self.target, target.owner or "", cost, horde=war.name_of(self.source))
            overrun(war, fall, self.defender_lost, log)
            streaks.win(war, self.source, self.target, log)
            slide_figures(war, self.source, self.target, log)
            match_figures(war, [self.source], log)
        else:
            add_zombies(war, self.target, self.defender_lost, "fallen", log)
            streaks.end(war, self.source, log)
        war.this_turn.spent[self.source] = source.zombies
