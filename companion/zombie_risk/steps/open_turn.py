"""A player's turn at the `horde` level. Only throws, trades and its end are told."""

import itertools

from companion.kit.combat import CLASSIC, clash
from companion.kit.events import Log, Thrown
from companion.kit.orders import Order
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Option, Prompt, Roll
from companion.kit.state import Step
from companion.kit.words import hand
from companion.zombie_risk.events import Fought
from companion.zombie_risk.options import DEFENDER
from companion.zombie_risk.rules import moves
from companion.zombie_risk.rules.endings import claim_partial_victory
from companion.zombie_risk.rules.figures import ARMY, army_of, deed_for
from companion.zombie_risk.rules.holders import forget_clean_territories, lose_territory, rivals
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import FINISH, Faces, dice_for, finish_option
from companion.zombie_risk.steps.cards import TRADE, ShowSet, trade_option
from companion.zombie_risk.steps.endings import CLAIM, WhoIsOut, claim_options, rivals_in_doubt
from companion.zombie_risk.steps.open_fight import (
    ask_both_sides,
    fight_in,
    take_back_shamblers_throw,
)
from companion.zombie_risk.steps.reports import report_options, take_report
from companion.zombie_risk.texts import battles, labels, questions

BACK = "back"
NEXT_PHASE = {"reinforce": "attack", "attack": "fortify"}


class OpenTurn(Step[War, Faces | str | None], tag="OpenTurn"):
    """All three phases. OK steps through them, and anything else that is done skips ahead."""

    def ask(self, war: War) -> Prompt | None:
        return None if war.player_is_out or war.this_turn.next_move else self._prompt(war)

    def _prompt(self, war: War) -> Choice | Roll:
        if war.phase == "fortify":
            back = Option(BACK, labels.back_to_attacks(), rare=True)
            return Choice(
                **questions.open_fortify(war.turn),
                topics=("fortify", "cards"),
                actor=war.turn,
                options=(moves.end_turn(DONE), *claim_options(war), back, *report_options(war)),
                default=DONE,
            )
        is_reinforcing = war.phase == "reinforce"
        may_trade = is_reinforcing or war.this_turn.may_trade or rivals_in_doubt(war)
        asked = questions.open_reinforce(war.turn, war.fallen)
        return Roll(
            **(asked if is_reinforcing else questions.open_attack(war.turn)),
            topics=("reinforce",) if is_reinforcing else ("attack", "dice", "purge"),
            actor=war.turn,
            dice=dice_for(CLASSIC, war.turn, DEFENDER, None, None),
            options=(
                Option(DONE, labels.armies_placed() if is_reinforcing else labels.end_attacks()),
                *([trade_option(war)] if may_trade else []),
                *moves.fights(war),
                moves.end_turn(),
                *claim_options(war),
                *report_options(war),
                LEAVE_TO_SHAMBLER,
                finish_option(rare=True),
            ),
            default=DONE,
        )

    def play(self, war: War, value: Faces | str | None, log: Log) -> None:
        if war.player_is_out:
            return
        if value is None:
            value, war.this_turn.next_move = war.this_turn.next_move, ""
            if all(value != option.id for option in self._prompt(war).options):
                war.push(self)  # The end of the battle has made that move impossible.
                return
        if take_report(war, value, log, self):
            return
        if value == CLAIM:
            claim_partial_victory(war)
        elif value == moves.END_TURN or (value == DONE and war.phase == "fortify"):
            war.phase = "fortify"
        elif isinstance(value, str):
            war.push(self)
            self._go_on(war, value)
        else:
            war.phase = "attack"
            war.push(self)
            if take_back_shamblers_throw(value, log):
                war.push(HowManyDice())
            else:
                _throw(war, value, log)

    def _go_on(self, war: War, move: str) -> None:
        if move == DONE:
            war.phase = NEXT_PHASE[war.phase]
        elif move == BACK:
            war.phase = "attack"
        elif move == TRADE:
            war.push(WhoIsOut(), ShowSet())
        elif move == FINISH:
            war.phase = "attack"
            war.push(FightOut())
        else:
            war.phase = "attack"
            war.push(fight_in(war, move.removeprefix(moves.FIGHT)))
            if len(war.living) - len(rivals_in_doubt(war)) == 1:  # A victory may be due first.
                war.push(WhoIsOut())


def _throw(war: War, faces: Faces, log: Log) -> None:
    """Between players in a clean territory. It may change hands if the defender loses every die."""
    log.append(result := clash(CLASSIC, war.turn, DEFENDER, *faces))
    about = hand(result.attack), hand(result.defence)
    _order_losses(war, "throw", about, result.attacker_lost, result.defender_lost, log)
    if result.defender_lost == len(result.defence):
        _may_have_won(war)


def _order_losses(
    war: War, kind: str, about: tuple[str, ...], attackers: int, defenders: int, log: Log
) -> None:
    deed = deed_for(war, kind, war.turn, about=about)
    for piece, lost in (army_of(war, war.turn), attackers), (ARMY, defenders):
        if lost:
            log.append(Order("remove", piece, "", lost, deed=deed, verdict=kind == "throw"))


def _may_have_won(war: War) -> None:
    war.this_turn.may_have_conquered = True
    forget_clean_territories(war, but_for=war.turn)
    lose_territory(war, rivals(war))


class HowManyDice(Step[War, str], tag="HowManyDice"):
    """Shambler throws for a battle of which it knows nothing."""

    def ask(self, war: War) -> Prompt:
        options = tuple(
            Option(f"{attack}v{defence}", labels.dice(attack, defence))
            for attack, defence in itertools.product((3, 2, 1), (2, 1))
        )
        return Choice(
            **battles.how_many_dice(),
            actor=war.turn,
            options=options,
            default="3v2",
            suggests=False,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        faces = [war.chance.dice(int(count)) for count in value.split("v")]
        log.append(Thrown([war.turn, DEFENDER], faces, by_shambler=True))
        _throw(war, faces, log)


class FightOut(Step[War, dict[str, int]], tag="FightOut"):
    """Shambler's dice fight a battle in a clean territory, once it has the counts."""

    def ask(self, war: War) -> Prompt:
        return ask_both_sides(war)

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        attackers, defenders = value.get("attackers", 1), value.get("defenders", 1)
        left, facing = attackers, defenders
        while left and facing:
            dice = dice_for(CLASSIC, war.turn, DEFENDER, left, facing)
            result = clash(
                CLASSIC, war.turn, DEFENDER, *(war.chance.dice(side.max) for side in dice)
            )
            log.append(result)
            left, facing = left - result.attacker_lost, facing - result.defender_lost
        lost = attackers - left, defenders - facing
        log.append(Fought(False, left, facing, *lost))
        _order_losses(war, "fight", (str(attackers), str(defenders)), *lost, log)
        if not facing:
            war.this_turn.conquered = True
            _may_have_won(war)
