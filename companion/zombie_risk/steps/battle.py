"""What all battles share: the throw, the other ways to settle one, and the orders for its dead."""

from typing import ClassVar, Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.combat import Combat, clash
from companion.kit.events import BattleEnded, Log
from companion.kit.odds import shown_odds
from companion.kit.orders import Deed, Order
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Dice, Option, Prompt, Roll
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.figures import army_of, deed_for, match_figures
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.reports import report_options, take_report
from companion.zombie_risk.texts import battles, labels, questions

Faces: TypeAlias = list[list[int]]
BattleAnswer: TypeAlias = Faces | dict[str, int] | str | int | None
"""A throw, the losses, an option, or a count of attackers."""

FINISH = "finish"
RESULT = "result"


def finish_option(rare: bool = False) -> Option:
    return Option(FINISH, labels.shambler_finishes(), rare=rare)


def result_option() -> Option:
    return Option(RESULT, labels.enter_losses(), rare=True)


def dice_for(
    combat: Combat, attacker: str, defender: str, attackers: int | None, defenders: int | None
) -> tuple[Dice, Dice]:
    """Humans may throw fewer than they can; zombies never do. None is a count not known."""

    def side(name: str, limit: int, units: int | None, colour: str) -> Dice:
        most = limit if units is None else min(limit, units)
        return Dice(name, most if name == HORDE and units else 1, most, colour)

    return (
        side(attacker, combat.attack_dice, attackers, "red"),
        side(defender, combat.defence_dice, defenders, "white"),
    )


class Forces(NamedTuple):
    attackers: int
    """Those able to attack."""
    defenders: int


def is_over(combat: Combat, forces: Forces) -> bool:
    return forces.attackers < combat.fewest_attackers or not forces.defenders


class Battle(Step[War, BattleAnswer], kw_only=True):
    """It reads the forces from the board at each throw, so a correction takes effect at once."""

    kind: ClassVar[str]
    topics: ClassVar[tuple[str, ...]] = ("dice",)
    can_stop: ClassVar[bool] = True

    attacker: PlayerName
    defender: PlayerName
    target: str
    attacker_lost: int = 0
    defender_lost: int = 0
    last_dice: int = 1
    first_odds: float | None = None
    asking: Literal["dice", "losses"] = "dice"
    is_thrown: bool = True
    """The table saw the last losses as they came. If not, they were Shambler's doing."""
    deed: Deed | None = None

    def stands(self, war: War) -> bool:
        """False once a correction has taken the ground from under the battle."""
        raise NotImplementedError

    def forces(self, war: War) -> Forces:
        raise NotImplementedError

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        raise NotImplementedError

    def order_losses(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        raise NotImplementedError

    def end(self, war: War, won: bool, log: Log) -> None:
        raise NotImplementedError

    def sequel(self, war: War, won: bool) -> Steps:
        """What comes after `end`, and after any victory that it brings has been offered."""
        return []

    def asked(self, war: War, forces: Forces) -> questions.Asked:
        raise NotImplementedError

    def places(self) -> tuple[str, ...]:
        return (self.target,)

    def defending_player(self, war: War) -> str:
        return self.defender if self.defender in war.humans else ""

    def actor(self, war: War) -> str:
        """Who throws. Where Shambler does not know the holder, the table does."""
        human = self.defender if self.attacker == HORDE else self.attacker
        return human if human in war.humans else EVERYONE

    def ask(self, war: War) -> Prompt | None:
        forces, combat = self.forces(war), war.combat(self.kind)
        if not self.stands(war) or is_over(combat, forces):
            return None
        if self.asking == "losses":
            return self._ask_losses(war, combat, forces)
        stop = [Option(DONE, labels.stop())] if self.can_stop else []
        return Roll(
            **self.asked(war, forces),
            topics=self.topics,
            actor=self.actor(war),
            odds=war.odds(combat, *forces),
            places=self.places(),
            defender=self.defending_player(war),
            dice=dice_for(combat, self.attacker, self.defender, *forces),
            options=(
                *stop,
                LEAVE_TO_SHAMBLER,
                finish_option(),
                result_option(),
                *report_options(war),
            ),
        )

    def _ask_losses(self, war: War, combat: Combat, forces: Forces) -> Prompt:
        defenders = forces.defenders + (forces.attackers - 1) * combat.fallen_join
        return Allocate(
            **battles.losses(self.target),
            defender=self.defending_player(war),
            places=self.places(),
            actor=self.actor(war),
            options=(
                Option("attacker", labels.side(self.attacker), max=forces.attackers),
                Option("defender", labels.side(self.defender), max=defenders),
            ),
            min=1,
            max=forces.attackers + defenders - 1,
            default={"defender": forces.defenders},
            suggests=False,
        )

    def play(self, war: War, value: BattleAnswer, log: Log) -> None:
        if not self.stands(war) or take_report(war, value, log, self):
            return
        self.asking, combat = "dice", war.combat(self.kind)
        sides = self.actor(war), *filter(None, [self.defending_player(war)])
        self.is_thrown = any(map(war.is_played_by_people, sides))
        if not self.has_begun:
            self.first_odds = shown_odds(combat, *self.forces(war))
        if isinstance(value, list):
            self.throw(war, value, log)
        elif isinstance(value, dict):
            lost = value.get("attacker", 0), value.get("defender", 0)
            self._lose(war, *lost, log)
            self.order_losses(war, *lost, log)
        elif value == RESULT:
            self.asking = "losses"
        elif value == FINISH:
            self.fight_out(war, war.chance, log)
        is_ended = value == DONE or is_over(combat, self.forces(war))
        war.push(EndBattle(self) if is_ended else self)

    @property
    def has_begun(self) -> bool:
        return self.attacker_lost + self.defender_lost > 0

    def throw(
        self, war: War, faces: Faces, log: Log, counted: tuple[bool, bool] = (True, True)
    ) -> None:
        """`counted` says of each side whether its number is known, and not just supposed."""
        self.order_losses(war, *self._clash(war, faces, log, counted), log)

    def fight_out(self, war: War, chance: Chance, log: Log) -> None:
        combat, before = war.combat(self.kind), (self.attacker_lost, self.defender_lost)
        while not is_over(combat, forces := self.forces(war)):
            dice = dice_for(combat, self.attacker, self.defender, *forces)
            self._clash(war, [chance.dice(side.max) for side in dice], log, (True, True))
        self.is_thrown = False
        self.order_losses(war, self.attacker_lost - before[0], self.defender_lost - before[1], log)

    def _clash(
        self, war: War, faces: Faces, log: Log, counted: tuple[bool, bool]
    ) -> tuple[int, int]:
        result, at = clash(war.combat(self.kind), self.attacker, self.defender, *faces), len(log)
        self.last_dice = len(result.attack)
        self._lose(war, result.attacker_lost, result.defender_lost, log)
        left = [
            n if is_known else None for n, is_known in zip(self.forces(war), counted, strict=True)
        ]
        log.insert(at, replace(result, attacker_left=left[0], defender_left=left[1]))
        return result.attacker_lost, result.defender_lost

    def _lose(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.attacker_lost += attackers
        self.defender_lost += defenders
        self.remove(war, attackers, defenders, log)

    def own_deed(self, war: War) -> Deed | None:
        human = self.defender if self.attacker == HORDE else self.attacker
        self.deed = self.deed or deed_for(war, "battle", human, self.target)
        return self.deed

    def take_off(
        self, war: War, player: str, place: str, armies: int, log: Log, says: str = ""
    ) -> None:
        if armies:
            order = Order("remove", army_of(war, player), place, armies, says=says)
            log.append(replace(order, deed=self.own_deed(war), verdict=self.is_thrown))


class EndBattle(Step[War, None]):
    """It asks nothing, so it is never stored."""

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
        match_figures(war, battle.places(), log, verdict=battle.is_thrown)
