"""What all battles share: the throw, and the other ways to settle one."""

from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from companion.kit.chance import Chance
from companion.kit.combat import MOST_UNITS, Combat, clash
from companion.kit.events import BattleEnded, Log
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
)
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.orders import has_marker
from companion.zombie_risk.state import ARMY_KEYS, War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.reports import report_options, take_report

Faces: TypeAlias = list[list[int]]
BattleAnswer: TypeAlias = Faces | dict[str, int] | str | int | None
"""A throw, the losses, an option, or a count of attackers."""

FINISH = Option("finish", "Shambler finishes", detail="Its dice fight the battle to the end.")
RESULT = Option("result", "Enter the losses", detail="For dice thrown outside the tray.", rare=True)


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


class Battle(Step[War, BattleAnswer], kw_only=True):
    """It reads the forces from the board at each throw, so a correction takes effect at once."""

    kind: ClassVar[str]
    title: ClassVar[str] = "battle for"
    call_off: ClassVar[Option | None] = Option(DONE, "Call it off")

    attacker: PlayerName
    defender: PlayerName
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

    def told_by_verdict(self, war: War) -> list[tuple[str, str]]:
        """The territories, each with a kind of piece, whose losses the players take off as they throw."""
        return []

    def end(self, war: War, won: bool, log: Log) -> None:
        raise NotImplementedError

    def sequel(self, war: War, won: bool) -> list[Step[War, Any]]:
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

    def defending_player(self, war: War) -> str:
        return self.defender if self.defender in war.humans else ""

    def actor(self, war: War) -> str:
        """Who throws. In a territory whose holder is not tracked, the table knows who that is."""
        human = self.defender if self.attacker == HORDE else self.attacker
        return human if human in war.humans else EVERYONE

    def ask(self, war: War) -> Prompt | None:
        forces, combat = self.forces(war), war.combat(self.kind)
        if not self.stands(war) or is_over(combat, forces):
            return None
        actor = self.actor(war)
        if self.asking == "attackers":
            return Number(
                text=f"How many armies attack {self.target}? Leave out the one that stays home.",
                short="How many attack?",
                actor=actor,
                min=1,
                max=MOST_UNITS,
                default=min(forces.defenders, MOST_UNITS),
                suggests=False,
            )
        if self.asking == "losses":
            return self._ask_losses(war, combat, forces)
        text, short = self.headline(war, forces)
        stop = (self.call_off,) if self.call_off else ()
        attackers, defenders = forces
        return Roll(
            text=text,
            short=short,
            actor=actor,
            odds=None if attackers is None else war.odds(combat, attackers, defenders),
            places=self.places(),
            defender=self.defending_player(war),
            dice=dice_for(combat, self.attacker, self.defender, attackers, defenders),
            options=(*stop, LEAVE_TO_SHAMBLER, FINISH, RESULT, *report_options(war)),
        )

    def _ask_losses(self, war: War, combat: Combat, forces: Forces) -> Prompt:
        attackers = MOST_UNITS if forces.attackers is None else forces.attackers
        defenders = forces.defenders + (attackers - 1) * combat.fallen_join
        return Allocate(
            text=f"How many more did each side lose in the {self.title} {self.target}?",
            short="Losses?",
            defender=self.defending_player(war),
            places=self.places(),
            actor=self.actor(war),
            options=(
                Option("attacker", f"{self.attacker} lost", max=attackers),
                Option("defender", f"{self.defender} lost", max=defenders),
            ),
            min=1,
            max=attackers + defenders - 1,
            default={"defender": forces.defenders},
            suggests=False,
        )

    def play(self, war: War, value: BattleAnswer, log: Log) -> None:
        if not self.stands(war) or take_report(war, value, log, self):
            return
        if isinstance(value, int):
            self.count_attackers(value)
            value = FINISH.id
        self.asking = "dice"
        forces = self.forces(war)
        if forces.attackers is not None and not self.has_begun:
            self.first_odds = shown_odds(war.combat(self.kind), forces.attackers, forces.defenders)
        if isinstance(value, list):
            self.throw(war, value, log)
            self.take_off_by_hand(war)
        elif isinstance(value, dict):
            self._lose(war, value.get("attacker", 0), value.get("defender", 0), log)
            self.take_off_by_hand(war)
        elif value == RESULT.id:
            self.asking = "losses"
        elif value == FINISH.id and forces.attackers is None:
            self.asking = "attackers"
        elif value == FINISH.id:
            self.fight_out(war, war.chance, log)
        is_ended = value == DONE or is_over(war.combat(self.kind), self.forces(war))
        war.push(EndBattle(self) if is_ended else self)

    @property
    def has_begun(self) -> bool:
        return self.attacker_lost + self.defender_lost > 0

    def throw(self, war: War, faces: Faces, log: Log) -> None:
        result = clash(war.combat(self.kind), self.attacker, self.defender, *faces)
        log.append(result)
        self.last_dice = len(result.attack)
        self._lose(war, result.attacker_lost, result.defender_lost, log)

    def fight_out(self, war: War, chance: Chance, log: Log) -> None:
        combat = war.combat(self.kind)
        while not is_over(combat, forces := self.forces(war)):
            dice = dice_for(combat, self.attacker, self.defender, *forces)
            self.throw(war, [chance.dice(side.max) for side in dice], log)

    def take_off_by_hand(self, war: War) -> None:
        """In the horde's turn the pieces are left alone, until the checklist that ends it."""
        for territory, pieces in self.told_by_verdict(war) if war.turn != HORDE else ():
            if pieces == "armies":
                war.by_hand(self.actor(war), territory, *ARMY_KEYS)
            elif not has_marker(war, territory):
                war.by_hand(self.actor(war), territory, pieces)

    def _lose(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.attacker_lost += attackers
        self.defender_lost += defenders
        self.remove(war, attackers, defenders, log)


class EndBattle(Step[War, None]):
    """It asks nothing, so it is never stored.

    As a step of its own, it keeps what follows a battle apart from the last throw's losses,
    which need no line in the checklist.
    """

    battle: Battle

    def play(self, war: War, value: None, log: Log) -> None:
        battle = self.battle
        if not battle.has_begun:
            return
        won = not battle.forces(war).defenders
        sides = battle.attacker, battle.defender, battle.target
        losses = battle.attacker_lost, battle.defender_lost
        log.append(BattleEnded(*sides, won, *losses, battle.first_odds))
        war.push(Review(), *battle.sequel(war, won))
        battle.end(war, won, log)


def is_over(combat: Combat, forces: Forces) -> bool:
    too_few = forces.attackers is not None and forces.attackers < combat.fewest_attackers
    return too_few or not forces.defenders
