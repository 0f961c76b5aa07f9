"""What all battles share: the throw, and the other ways to settle one."""

from typing import Any, ClassVar, Literal, NamedTuple

from companion.kit.combat import MOST_UNITS, Combat, clash
from companion.kit.events import BattleEnded, Log
from companion.kit.game import Step
from companion.kit.odds import shown_odds
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Dice,
    Number,
    Option,
    Prompt,
    Roll,
    Value,
)
from companion.zombie_risk.endings import Review
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.reports import report_options, take_report
from companion.zombie_risk.state import War

FINISH = Option("finish", "Shambler finishes", detail="Its dice fight the battle to the end.")
RESULT = Option("result", "Enter the losses", detail="For dice thrown outside the tray.")


def dice_for(
    combat: Combat, attacker: str, defender: str, attackers: int | None, defenders: int | None
) -> tuple[Dice, Dice]:
    """Humans may throw fewer than they can; zombies never do. None is a count not tracked."""

    def side(name: str, limit: int, units: int | None, colour: str) -> Dice:
        most = limit if units is None else min(limit, units)
        return Dice(name, most if name == HORDE and units else 1, most, colour)

    return (
        side(attacker, combat.attack_dice, attackers, "red"),
        side(defender, combat.defence_dice, defenders, "white"),
    )


class Forces(NamedTuple):
    attackers: int | None
    """Those able to attack, or None where they are not tracked."""
    defenders: int


class Battle(Step[Any, Any], kw_only=True):
    """It reads the forces from the board at each throw, so a correction takes effect at once."""

    kind: ClassVar[str]
    call_off: ClassVar[Option | None] = Option(DONE, "Call it off")

    attacker: str
    defender: str
    target: str
    attacker_lost: int = 0
    defender_lost: int = 0
    last_dice: int = 1
    first_odds: float | None = None
    asking: Literal["dice", "losses", "attackers"] = "dice"

    def stands(self, war: War) -> bool:
        """False once a correction has taken the ground from under the battle."""
        raise NotImplementedError

    def forces(self, war: War) -> Forces:
        raise NotImplementedError

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        raise NotImplementedError

    def end(self, war: War, won: bool, log: Log) -> None:
        raise NotImplementedError

    def sequel(self, war: War, won: bool) -> list[Step[Any, Any]]:
        """What comes after `end`, and after any victory that it brings has been offered."""
        return []

    def headline(self, war: War, forces: Forces) -> tuple[str, str]:
        """For phones, and for the OLED."""
        raise NotImplementedError

    def count_attackers(self, attackers: int) -> None:
        """Only for a battle whose attackers are not tracked."""
        raise NotImplementedError

    def places(self) -> tuple[str, ...]:
        return (self.target,)

    def ask(self, war: War) -> Prompt | None:
        forces, combat = self.forces(war), war.combat(self.kind)
        if not self.stands(war) or is_over(combat, forces):
            return None
        human = self.defender if self.attacker == HORDE else self.attacker
        actor = human if human in war.humans else war.spokesman
        if self.asking == "attackers":
            return Number(
                text=f"How many armies attack {self.target}? Leave out the one that stays home.",
                short="How many attack?",
                actor=actor,
                min=1,
                max=MOST_UNITS,
                default=min(forces.defenders, MOST_UNITS),
            )
        if self.asking == "losses":
            return self._ask_losses(combat, forces, actor)
        text, short = self.headline(war, forces)
        stop = (self.call_off,) if self.call_off else ()
        attackers, defenders = forces
        return Roll(
            text=text,
            short=short,
            actor=actor,
            odds=None if attackers is None else war.odds(combat, attackers, defenders),
            places=self.places(),
            dice=dice_for(combat, self.attacker, self.defender, attackers, defenders),
            options=(*stop, LEAVE_TO_SHAMBLER, FINISH, RESULT, *report_options(war)),
        )

    def _ask_losses(self, combat: Combat, forces: Forces, actor: str) -> Prompt:
        attackers = MOST_UNITS if forces.attackers is None else forces.attackers
        defenders = forces.defenders + (attackers - 1) * combat.fallen_join
        return Allocate(
            text=f"How many more did each side lose in {self.target}?",
            short="Losses?",
            actor=actor,
            options=(
                Option("attacker", f"{self.attacker} lost", max=attackers),
                Option("defender", f"{self.defender} lost", max=defenders),
            ),
            min=1,
            max=attackers + defenders - 1,
            default={"defender": forces.defenders},
        )

    def play(self, war: War, value: Value, log: Log) -> None:
        if not self.stands(war) or take_report(war, value, log, self):
            return
        forces, combat = self.forces(war), war.combat(self.kind)
        if self.asking == "attackers" and value:
            self.count_attackers(value)
            forces, value = Forces(value, forces.defenders), FINISH.id
        self.asking = "dice"
        if forces.attackers is not None and not self.attacker_lost + self.defender_lost:
            self.first_odds = shown_odds(combat, forces.attackers, forces.defenders)
        if isinstance(value, list):
            self._throw(war, combat, value[0], value[1], log)
        elif isinstance(value, dict):
            self._lose(war, value.get("attacker", 0), value.get("defender", 0), log)
        elif value == RESULT.id:
            self.asking = "losses"
        elif value == FINISH.id and forces.attackers is None:
            self.asking = "attackers"
        elif value == FINISH.id:
            while not is_over(combat, forces := self.forces(war)):
                dice = dice_for(combat, self.attacker, self.defender, *forces)
                attack, defence = (war.chance.dice(side.max) for side in dice)
                self._throw(war, combat, attack, defence, log)
        self._go_on(war, combat, value == DONE, log)

    def _go_on(self, war: War, combat: Combat, called_off: bool, log: Log) -> None:
        forces = self.forces(war)
        if not called_off and not is_over(combat, forces):
            war.push(self)
        elif self.attacker_lost + self.defender_lost:
            won = not forces.defenders
            log.append(
                BattleEnded(
                    self.attacker,
                    self.defender,
                    self.target,
                    won,
                    self.attacker_lost,
                    self.defender_lost,
                    self.first_odds,
                )
            )
            war.push(Review(), *self.sequel(war, won))
            self.end(war, won, log)

    def _throw(
        self, war: War, combat: Combat, attack: list[int], defence: list[int], log: Log
    ) -> None:
        result = clash(combat, self.attacker, self.defender, attack, defence)
        log.append(result)
        self.last_dice = len(attack)
        self._lose(war, result.attacker_lost, result.defender_lost, log)

    def _lose(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.attacker_lost += attackers
        self.defender_lost += defenders
        self.remove(war, attackers, defenders, log)


def is_over(combat: Combat, forces: Forces) -> bool:
    too_few = forces.attackers is not None and forces.attackers < combat.fewest_attackers
    return too_few or not forces.defenders
