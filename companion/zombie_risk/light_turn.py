"""A player's turn with light tracking: OK ends each phase, and in between they just throw."""

from companion.kit.combat import MOST_UNITS, Combat, clash
from companion.kit.events import Log
from companion.kit.prompts import (
    DONE,
    LEAVE_TO_SHAMBLER,
    Allocate,
    Choice,
    Option,
    Prompt,
    Roll,
)
from companion.kit.state import Step
from companion.kit.words import listed
from companion.zombie_risk.battle import FINISH, Faces, dice_for
from companion.zombie_risk.battles import Reclaim
from companion.zombie_risk.cards import ShowSet, trade_option
from companion.zombie_risk.endings import clear_continent, is_clean
from companion.zombie_risk.events import Fought, Risen
from companion.zombie_risk.options import DEFENDER, HORDE
from companion.zombie_risk.reports import report_options, take_report
from companion.zombie_risk.state import War

RECLAIM = "reclaim:"
CLEARED = "cleared:"
PURGE = Option("purge", "Purge a zone", detail="Fight the zombies in one of your own zones.")
END_ATTACKS = Option("end", "End attacks")


def reinforce_words(war: War) -> tuple[str, str]:
    """For phones and for the OLED, where Shambler cannot count the player's armies."""
    traded = f", with {armies} for cards" if (armies := war.this_turn.traded_armies) else ""
    fallen = f" Count nothing in {listed(war.fallen)}." if war.fallen else ""
    return f"{war.turn} reinforces{traded}.{fallen}", f"Reinforce{traded}.{fallen}"


class Muster(Step[War, str | None], tag="Muster"):
    """The reinforce phase."""

    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out:
            return None
        text, short = reinforce_words(war)
        cleared = [
            Option(CLEARED + continent, f"{continent} is clean")
            for continent in war.fallen
            if is_clean(war, continent)
        ]
        return Choice(
            text=text,
            short=short,
            actor=war.turn,
            options=(
                Option(DONE, "Armies placed"),
                trade_option(war),
                *cleared,
                *report_options(war),
            ),
            default=DONE,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value is None or value == DONE or take_report(war, value, log, self):
            return
        war.push(self)
        if value.startswith(CLEARED):
            clear_continent(war, value.removeprefix(CLEARED), log)
        else:
            war.push(ShowSet())


def sides(war: War, purging: bool) -> tuple[Combat, str, str]:
    return war.combat("purge" if purging else "classic"), war.turn, HORDE if purging else DEFENDER


def raise_fallen(war: War, fallen: int, log: Log) -> None:
    """Z10, for a purge in a zone that Shambler does not track."""
    if fallen and war.rules.purge_fallen == "rise":
        war.assign(log, Risen(fallen))


class JustThrow(Step[War, Faces | str | None], tag="JustThrow"):
    """The attack phase. Each throw is against a player, or, while `purging`, against zombies."""

    purging: bool = False
    fallen: int = 0
    """Armies lost in this purge so far."""

    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out:
            return None
        if self.purging:
            fate = "rise when it ends" if war.rules.purge_fallen == "rise" else "stay dead"
            text = f"{war.turn} purges: throw. Zombies win ties, and the fallen {fate}."
            ways = END_ATTACKS, Option(DONE, "Stop purging")
        else:
            text = f"{war.turn} attacks: just throw. In an infected zone all the dead rise."
            ways = Option(DONE, END_ATTACKS.label), PURGE
        reclaims = [
            Option(RECLAIM + name, f"Reclaim {name}", "Reclaim", (name,))
            for name in war.overrun_zones()
            if any(war.zones[other].armies for other in war.world.neighbours[name])
        ]
        trade = [trade_option(war)] if war.this_turn.may_trade else []
        return Roll(
            text=text,
            short="Purge: throw" if self.purging else "Attack: throw",
            actor=war.turn,
            dice=dice_for(*sides(war, self.purging), None, None),
            options=(*ways, *trade, *reclaims, LEAVE_TO_SHAMBLER, FINISH, *report_options(war)),
            default=ways[0].id,
        )

    def play(self, war: War, value: Faces | str | None, log: Log) -> None:
        if value is None or take_report(war, value, log, self):
            return
        if isinstance(value, list):
            log.append(result := clash(*sides(war, self.purging), *value))
            self.fallen += result.attacker_lost if self.purging else 0
            war.push(self)
            return
        fallen, self.fallen = self.fallen, 0
        if value != FINISH.id:
            raise_fallen(war, fallen, log)
        if value == END_ATTACKS.id or (value == DONE and not self.purging):
            return
        war.push(self)
        if value in (DONE, PURGE.id):
            self.purging = not self.purging
        elif value == FINISH.id:
            war.push(FightOut(self.purging, fallen))
        elif value.startswith(RECLAIM):
            self.purging = False
            war.push(Reclaim(attacker=war.turn, defender=HORDE, target=value.removeprefix(RECLAIM)))
        else:
            war.push(ShowSet())


class FightOut(Step[War, dict[str, int]], tag="FightOut"):
    """Shambler's dice fight a battle whose pieces it does not track, once it has the counts."""

    purging: bool
    fallen: int = 0
    """Armies that the purge had already lost to real dice."""

    def ask(self, war: War) -> Prompt:
        home = "" if self.purging else " Leave out the army that stays home."
        return Allocate(
            text=f"How many fight on each side?{home}",
            short="How many fight?",
            actor=war.turn,
            options=(
                Option("attackers", "Armies" if self.purging else "Attackers", max=MOST_UNITS),
                Option("defenders", "Zombies" if self.purging else "Defenders", max=MOST_UNITS),
            ),
            min=2,
            max=2 * MOST_UNITS,
            default={"attackers": 3, "defenders": 2},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        attackers, defenders = value.get("attackers", 0), value.get("defenders", 0)
        left, facing = attackers, defenders
        fight = sides(war, self.purging)
        while left and facing:
            attack, defence = (war.chance.dice(side.max) for side in dice_for(*fight, left, facing))
            result = clash(*fight, attack, defence)
            log.append(result)
            left, facing = left - result.attacker_lost, facing - result.defender_lost
        war.assign(log, Fought(self.purging, left, facing, attackers - left, defenders - facing))
        if self.purging:
            raise_fallen(war, self.fallen + attackers - left, log)


class WrapUp(Step[War, str | None], tag="WrapUp"):
    """The fortify phase, with all that Shambler can only remind the player of."""

    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out:
            return None
        return Choice(
            text=f"{war.turn}: fortify once and draw any card. "
            "Then 1 army turns in each of your infected zones.",
            short="Fortify, draw. Each infected zone turns 1",
            actor=war.turn,
            options=(Option(DONE, "End turn"), *report_options(war)),
            default=DONE,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        take_report(war, value, log, self)
