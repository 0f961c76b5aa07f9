"""A player's battle at the `horde` level: one tap names the territory, and the dice supply the rest.

A side that throws fewer dice than its limit has just that many armies. One that throws the limit
and loses every die may or may not have more, so the table is asked.
"""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from companion.kit.combat import MOST_UNITS, losses
from companion.kit.events import Log, Thrown
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Number, Option, Prompt, Roll
from companion.kit.state import Step
from companion.kit.words import counted
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.moves import moves
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import (
    FINISH,
    RESULT,
    BattleAnswer,
    EndBattle,
    Faces,
    dice_for,
    is_over,
)
from companion.zombie_risk.steps.fights import Invasion, Purge, Reclaim
from companion.zombie_risk.steps.reports import report_options, take_report

Side: TypeAlias = Literal[0, 1]
ATTACKERS: Side = 0
DEFENDERS: Side = 1
WIPED_OUT = "wiped-out"
HOLD_BACK = Option(
    "hold-back", "Throw fewer dice", detail="Shambler then asks who has armies left.", rare=True
)


def fight_in(war: War, name: str) -> "Fight":
    owner = war.territories[name].owner
    if owner == war.turn:
        return Fight(Purge(attacker=war.turn, defender=HORDE, target=name))
    if owner:
        return Fight(Invasion(attacker=war.turn, defender=owner, target=name))
    return Fight(Reclaim(attacker=war.turn, defender=HORDE, target=name))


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
        text, short = self._words(zombies)
        return Roll(
            text=text,
            short=short,
            actor=war.turn,
            places=(battle.target,),
            defender=battle.defending_player(war),
            dice=dice_for(war.combat(battle.kind), war.turn, battle.defender, None, defenders),
            options=self._options(war),
        )

    def _words(self, zombies: int) -> tuple[str, str]:
        battle, name = self.battle, self.battle.target
        if self.in_doubt:
            holder = battle.attacker if self.holding_side == ATTACKERS else battle.defender
            question = f"Has {holder} any army left in {name}?"
            return f"{question} If so, throw on or stop.", question
        how = "Throw." if self.holds_back else "Throw all the dice you may."
        if isinstance(battle, Invasion):
            text = f"{battle.attacker} attacks {battle.defender}'s {name}. All the dead will rise."
            return f"{text} {how}", f"Attack {name}"
        if self.is_sequel and not battle.has_begun:
            text = f"The fallen rise in {name}. Throw to purge them, or do something else."
            return text, f"Purge {name} again?"
        verb = "Purge" if isinstance(battle, Purge) else "Reclaim"
        where = f"{name}: {counted(zombies, 'zombie')}"
        return f"{battle.attacker} {verb.lower()}s {where}. {how}", f"{verb} {where}"

    def _options(self, war: War) -> tuple[Option, ...]:
        if self.in_doubt:
            return (
                Option(WIPED_OUT, "None left"),
                Option(DONE, "Some left; stop"),
                LEAVE_TO_SHAMBLER,
            )
        return (
            Option(DONE, "Stop", detail="Leave this fight."),
            *moves(war, but_for=self.battle.target),
            LEAVE_TO_SHAMBLER,
            replace(FINISH, rare=True),
            RESULT,
            *([] if self.holds_back else [HOLD_BACK]),
            *report_options(war),
        )

    def _ask_counts(self, war: War) -> Prompt:
        name = self.battle.target
        there = min(war.territories[name].armies, MOST_UNITS)
        if isinstance(self.battle, Invasion):
            return Allocate(
                text=f"How many armies fight in {name}? Leave out the one that stays home.",
                short="How many fight?",
                actor=war.turn,
                places=(name,),
                defender=self.battle.defender,
                options=(
                    Option("attackers", "Attackers", max=MOST_UNITS),
                    Option("defenders", "Defenders", max=MOST_UNITS),
                ),
                min=2,
                max=2 * MOST_UNITS,
                default={"attackers": 3, "defenders": there},
                suggests=False,
            )
        text = f"How many armies are in {name}?"
        if isinstance(self.battle, Reclaim):
            text = f"How many armies reclaim {name}? Leave out the one that stays home."
        return Number(
            text=text,
            short="How many armies?",
            actor=war.turn,
            places=(name,),
            min=1,
            max=MOST_UNITS,
            default=there or 3,
            suggests=False,
        )

    def play(self, war: War, value: BattleAnswer, log: Log) -> None:
        battle = self.battle
        if not battle.stands(war) or take_report(war, value, log, self):
            return
        if isinstance(value, list) and isinstance(log[-1], Thrown) and log[-1].by_shambler:
            log.pop()  # It may have thrown more dice than there are armies, so it asks first.
            value = LEAVE_TO_SHAMBLER.id
        if isinstance(value, list):
            self._throw(war, value, log)
        elif isinstance(value, int | dict):
            self._hand_over(war, value, log)
        elif value in (LEAVE_TO_SHAMBLER.id, FINISH.id, RESULT.id):
            self.wanted = value
            war.push(self)
        elif value == HOLD_BACK.id:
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
        self.in_doubt = False
        for side in (ATTACKERS, DEFENDERS) if isinstance(battle, Invasion) else (ATTACKERS,):
            armies = dice = len(faces[side])
            if dice == limits[side] or self.holds_back:
                reckoned = war.territories[battle.target].armies if side == self.holding_side else 0
                armies = max(dice, lost[side] + 1, reckoned)
                self.in_doubt |= side == self.holding_side and lost[side] == dice
            self._count(war, side, armies)
        battle.throw(war, faces, log)
        battle.take_off_by_hand(war)
        forces = battle.forces(war)
        if not is_over(combat, forces):
            war.push(self)
        elif forces.defenders or isinstance(battle, Invasion):
            war.push(EndBattle(battle))
        else:
            risen = Purge(attacker=war.turn, defender=HORDE, target=battle.target)
            war.push(EndBattle(battle), Fight(risen, holds_back=self.holds_back, is_sequel=True))

    def _count(self, war: War, side: Side, armies: int) -> None:
        if side == self.holding_side:
            war.hear(self.battle.target, armies)
        else:
            self.battle.count_attackers(armies)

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
