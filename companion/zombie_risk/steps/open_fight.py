"""A player's battle at the `horde` level: one tap names the territory, and the dice do the rest.

A side that throws fewer dice than its limit has just that many armies. One that throws the limit
and loses every die may or may not have more, so the table is asked.
"""

from typing import Literal, TypeAlias

from companion.kit.combat import MOST_UNITS, losses
from companion.kit.events import Log, Thrown
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Number, Option, Prompt, Roll
from companion.kit.state import Step
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import moves
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import (
    FINISH,
    RESULT,
    BattleAnswer,
    EndBattle,
    Faces,
    dice_for,
    finish_option,
    is_over,
    result_option,
)
from companion.zombie_risk.steps.fights import Invasion, Purge, Reclaim
from companion.zombie_risk.steps.reports import report_options, take_report
from companion.zombie_risk.texts import battles, labels, questions

Side: TypeAlias = Literal[0, 1]
ATTACKERS: Side = 0
DEFENDERS: Side = 1
WIPED_OUT = "wiped-out"
HOLD_BACK = "hold-back"


def fight_in(war: War, name: str) -> "Fight":
    owner = war.territories[name].owner
    if owner == war.turn:
        return Fight(Purge(attacker=war.turn, defender=HORDE, target=name))
    if owner:
        return Fight(Invasion(attacker=war.turn, defender=owner, target=name))
    return Fight(Reclaim(attacker=war.turn, defender=HORDE, target=name))


def take_back_shamblers_throw(value: object, log: Log) -> bool:
    """It threw all the dice that a side may, which can be more than it has armies."""
    if isinstance(value, list) and isinstance(log[-1], Thrown) and log[-1].by_shambler:
        log.pop()
        return True
    return False


def ask_both_sides(war: War, *places: str) -> Allocate:
    return Allocate(
        **battles.how_many_fight(),
        actor=war.turn,
        places=places,
        options=(
            Option("attackers", labels.attackers(), max=MOST_UNITS),
            Option("defenders", labels.defenders(), max=MOST_UNITS),
        ),
        min=2,
        max=2 * MOST_UNITS,
        default={"attackers": 1, "defenders": 1},
        suggests=False,
    )


class Fight(Step[War, BattleAnswer], tag="Fight"):
    """Gives an ordinary battle the counts that it needs, a throw at a time."""

    battle: Purge | Invasion | Reclaim
    in_doubt: bool = False
    """The territory's holder lost every die of the last throw, and may have no army left."""
    holds_back: bool = False
    """The players throw fewer dice than they may, so the dice give no counts."""
    is_sequel: bool = False
    """The purge of those who fell in the battle just won. With none, it asks nothing."""
    wanted: str = ""
    """The option that is waiting for the armies to be counted."""

    @property
    def holding_side(self) -> Side | None:
        """The side whose armies stand in the territory."""
        if isinstance(self.battle, Reclaim):
            return None
        return ATTACKERS if isinstance(self.battle, Purge) else DEFENDERS

    def ask(self, war: War) -> Prompt | None:
        battle, zombies = self.battle, war.territories[self.battle.target].zombies
        if not battle.stands(war) or not zombies:
            return None
        if self.wanted:
            return self._ask_counts(war)
        defenders = zombies if battle.defender == HORDE else None
        return Roll(
            **self._asked(zombies),
            topics=battle.topics,
            actor=war.turn,
            places=(battle.target,),
            defender=battle.defending_player(war),
            dice=dice_for(war.combat(battle.kind), war.turn, battle.defender, None, defenders),
            options=self._options(war),
        )

    def _asked(self, zombies: int) -> questions.Asked:
        battle, name = self.battle, self.battle.target
        if self.in_doubt:
            holder = battle.attacker if self.holding_side == ATTACKERS else battle.defender
            return battles.any_army_left(holder, name)
        if isinstance(battle, Invasion):
            return battles.open_invasion(battle.defender, name)
        if isinstance(battle, Reclaim):
            return battles.open_reclaim(name, zombies)
        if self.is_sequel and not battle.has_begun:
            return battles.purge_again(name)
        return battles.open_purge(name, zombies)

    def _options(self, war: War) -> tuple[Option, ...]:
        if self.in_doubt:
            none_left = Option(WIPED_OUT, labels.none_left())
            return none_left, Option(DONE, labels.some_left()), LEAVE_TO_SHAMBLER
        return (
            Option(DONE, labels.stop()),
            moves.end_turn(),
            *moves.fights(war, but_for=self.battle.target),
            LEAVE_TO_SHAMBLER,
            finish_option(rare=True),
            result_option(),
            *([] if self.holds_back else [Option(HOLD_BACK, labels.hold_back(), rare=True)]),
            *report_options(war),
        )

    def _ask_counts(self, war: War) -> Prompt:
        name = self.battle.target
        if isinstance(self.battle, Invasion):
            return ask_both_sides(war, name)
        is_reclaim = isinstance(self.battle, Reclaim)
        return Number(
            **(battles.how_many_attack(name) if is_reclaim else battles.how_many_in(name)),
            actor=war.turn,
            places=(name,),
            min=1,
            max=MOST_UNITS,
            default=1,
            suggests=False,
        )

    def play(self, war: War, value: BattleAnswer, log: Log) -> None:
        battle = self.battle
        if not battle.stands(war) or take_report(war, value, log, self):
            return
        if take_back_shamblers_throw(value, log):
            value = LEAVE_TO_SHAMBLER.id
        if isinstance(value, list):
            self._throw(war, value, log)
        elif isinstance(value, int | dict):
            self._hand_over(war, value, log)
        elif value in (LEAVE_TO_SHAMBLER.id, FINISH, RESULT):
            self.wanted = value
            war.push(self)
        elif value == HOLD_BACK:
            self.holds_back = True
            war.push(self)
        else:
            if value == WIPED_OUT:
                war.territories[battle.target].armies = 0
            elif value and value != DONE:
                war.this_turn.next_move = value
            war.push(EndBattle(battle))

    def _throw(self, war: War, faces: Faces, log: Log) -> None:
        battle, combat = self.battle, war.combat(self.battle.kind)
        limits = combat.attack_dice, combat.defence_dice
        lost = losses(faces[ATTACKERS], faces[DEFENDERS], combat.attacker_wins_ties)
        self.in_doubt, counted = False, [True, True]
        for side in (ATTACKERS, DEFENDERS) if isinstance(battle, Invasion) else (ATTACKERS,):
            armies = dice = len(faces[side])
            if dice == limits[side] or self.holds_back:
                armies, counted[side] = max(dice, lost[side] + 1), False
                self.in_doubt |= side == self.holding_side and lost[side] == dice
            self._count(war, side, armies)
        battle.throw(war, faces, log, (counted[ATTACKERS], counted[DEFENDERS]))
        forces = battle.forces(war)
        if not is_over(combat, forces):
            war.push(self)
        elif forces.defenders or isinstance(battle, Invasion):
            war.push(EndBattle(battle))
        else:
            risen = Purge(attacker=war.turn, defender=HORDE, target=battle.target)
            war.push(EndBattle(battle), Fight(risen, holds_back=self.holds_back, is_sequel=True))

    def _count(self, war: War, side: Side, armies: int) -> None:
        if isinstance(self.battle, Purge) or side == DEFENDERS:
            war.hear(self.battle.target, armies)
        else:
            self.battle.attackers = armies

    def _hand_over(self, war: War, counts: int | dict[str, int], log: Log) -> None:
        """Once the armies are counted, it goes on as an ordinary battle."""
        battle = self.battle
        if isinstance(counts, int):
            self._count(war, ATTACKERS, counts)
        else:
            self._count(war, ATTACKERS, counts.get("attackers", 1))
            self._count(war, DEFENDERS, counts.get("defenders", 1))
        if self.wanted != LEAVE_TO_SHAMBLER.id:
            battle.play(war, self.wanted, log)
            return
        sides = battle.attacker, battle.defender
        dice = dice_for(war.combat(battle.kind), *sides, *battle.forces(war))
        faces = [war.chance.dice(side.max) for side in dice]
        log.append(Thrown([*sides], faces, by_shambler=True))
        battle.play(war, faces, log)
