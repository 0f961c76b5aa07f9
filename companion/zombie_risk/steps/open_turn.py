"""A player's turn at the `horde` level. Only battles with zombies, trades and its end are told."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.kit.combat import MOST_UNITS, Combat, clash
from companion.kit.events import Log
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Item,
    Option,
    Prompt,
    Roll,
)
from companion.kit.state import Step
from companion.kit.words import listed
from companion.zombie_risk.events import Fought
from companion.zombie_risk.options import DEFENDER
from companion.zombie_risk.rules.moves import (
    END_AND_PICK,
    END_BUT,
    END_TURN,
    FIGHT,
    endings,
    infected_territories,
    moves,
    reckoned_to_fall,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.battle import FINISH, Faces, dice_for
from companion.zombie_risk.steps.cards import ShowSet, trade_option
from companion.zombie_risk.steps.endings import CLAIM, Review, claim_partial_victory
from companion.zombie_risk.steps.holders import lose_territory, may_be_out, still_in
from companion.zombie_risk.steps.open_fight import fight_in
from companion.zombie_risk.steps.reports import eliminations, report_options, take_report
from companion.zombie_risk.steps.spread import spread_infection

NEXT_PHASE = {"reinforce": "attack", "attack": "fortify"}


class OpenTurn(Step[War, Faces | str | None], tag="OpenTurn"):
    """All three phases. OK steps through them, and anything else that is done skips ahead."""

    def ask(self, war: War) -> Prompt | None:
        return None if war.player_is_out or war.this_turn.next_move else self._prompt(war)

    def _prompt(self, war: War) -> Choice | Roll:
        claim = [CLAIM] if war.victory_declined else []
        if war.phase == "fortify":
            return Choice(
                text=f"{war.turn}: fortify once, and draw a card if you took a player's territory.",
                short="Fortify, draw a card",
                actor=war.turn,
                options=(*endings(war, DONE), *claim, *report_options(war)),
                default=DONE,
            )
        is_reinforcing = war.phase == "reinforce"
        text = f"{war.turn} attacks: just throw. If the territory has zombies, pick it first."
        short, reports = "Attack: throw, or pick a territory", report_options(war)
        if is_reinforcing:
            text, short = reinforce_words(war)
            text += " To attack, just throw. If the territory has zombies, pick it first."
        if is_reinforcing and may_be_out(war, war.turn):
            text = f"{reinforce_words(war)[0]} No territory left? Say who took the last."
            own = [key for key, (player, _) in eliminations(war).items() if player == war.turn]
            reports = tuple(replace(each, rare=each.id not in own) for each in reports)
        trade = [trade_option(war)] if is_reinforcing or war.this_turn.may_trade else []
        others = moves(war, *trade)
        purges = [o for o in others if o.places and war.territories[o.places[0]].owner == war.turn]
        return Roll(
            text=text,
            short=short,
            actor=war.turn,
            dice=dice_for(*sides(war), None, None),
            options=(
                *reversed(purges),  # The buttons start on DONE, and step either way from it.
                Option(DONE, "Armies placed" if is_reinforcing else "End attacks"),
                *(option for option in others if option not in purges),
                *claim,
                *reports,
                LEAVE_TO_SHAMBLER,
                replace(FINISH, rare=True),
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
        if isinstance(value, list):
            war.push(self)
            self._throw(war, value, log)
        elif value == CLAIM.id:
            claim_partial_victory(war)
        elif value == END_AND_PICK:
            war.phase = "fortify"
            war.push(WhichFall())
        elif value.startswith(END_BUT):
            end_turn(war, {*reckoned_to_fall(war)} ^ {value.removeprefix(END_BUT)}, log)
        elif value == END_TURN or (value == DONE and war.phase == "fortify"):
            end_turn(war, reckoned_to_fall(war), log)
        else:
            war.push(self)
            self._go_on(war, value)

    def _go_on(self, war: War, move: str) -> None:
        if move == DONE:
            war.phase = NEXT_PHASE[war.phase]
        elif move == FINISH.id:
            war.phase = "attack"
            lose_territory(war, _rivals(war))
            war.push(FightOut())
        elif move.startswith(FIGHT):
            war.phase = "attack"
            war.push(fight_in(war, move.removeprefix(FIGHT)))
        else:
            war.push(ShowSet())

    def _throw(self, war: War, faces: Faces, log: Log) -> None:
        """Between players in a clean territory. It may change hands if the defender loses every die."""
        war.phase = "attack"
        log.append(result := clash(*sides(war), *faces))
        if result.defender_lost == len(result.defence):
            lose_territory(war, _rivals(war))


def _rivals(war: War) -> list[str]:
    return [name for name in war.holders if name != war.turn]


class WhichFall(Step[War, dict[str, int] | None], tag="WhichFall"):
    """The end of a turn in which Shambler's reckoning is wrong for several territories."""

    def ask(self, war: War) -> Prompt | None:
        if not (infected := infected_territories(war)):
            return None
        return Allocate(
            text=f"Which of {war.turn}'s infected territories have only 1 army? Those fall.",
            short="Which have 1 army?",
            actor=war.turn,
            options=tuple(Option(name, name, places=(name,), max=1) for name in infected),
            min=0,
            max=len(infected),
            default=dict.fromkeys(reckoned_to_fall(war), 1),
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        end_turn(war, value or (), log)


def end_turn(war: War, falling: Collection[str], log: Log) -> None:
    """Z19 and Z3. `falling` are the infected territories with one army, as the player has said."""
    war.phase = "fortify"
    still_in(war, war.turn)
    if war.this_turn.last_zombie:
        war.to_do.add(Item(f"{war.turn} draws an extra card", reason="For the last zombie."))
    for name in infected_territories(war):
        territory = war.territories[name]
        territory.armies = 1 if name in falling else max(2, territory.armies)
    war.push(Review())
    spread_infection(war, war.turn, log)


def reinforce_words(war: War) -> tuple[str, str]:
    """For phones and for the OLED, where Shambler cannot count the player's armies."""
    traded = f", with {armies} for cards" if (armies := war.this_turn.traded_armies) else ""
    fallen = f" Count nothing in {listed(war.fallen)}." if war.fallen else ""
    return f"{war.turn} reinforces{traded}.{fallen}", f"Reinforce{traded}.{fallen}"


def sides(war: War) -> tuple[Combat, str, str]:
    return war.combat("classic"), war.turn, DEFENDER


class FightOut(Step[War, dict[str, int]], tag="FightOut"):
    """Shambler's dice fight a battle whose pieces it does not track, once it has the counts."""

    def ask(self, war: War) -> Prompt:
        return Allocate(
            text="How many fight on each side? Leave out the army that stays home.",
            short="How many fight?",
            actor=war.turn,
            options=(
                Option("attackers", "Attackers", max=MOST_UNITS),
                Option("defenders", "Defenders", max=MOST_UNITS),
            ),
            min=2,
            max=2 * MOST_UNITS,
            default={"attackers": 3, "defenders": 2},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        attackers, defenders = value.get("attackers", 0), value.get("defenders", 0)
        left, facing = attackers, defenders
        fight = sides(war)
        while left and facing:
            attack, defence = (war.chance.dice(side.max) for side in dice_for(*fight, left, facing))
            result = clash(*fight, attack, defence)
            log.append(result)
            left, facing = left - result.attacker_lost, facing - result.defender_lost
        war.assign(log, Fought(False, left, facing, attackers - left, defenders - facing))
