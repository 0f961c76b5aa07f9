"""What the table may tell Shambler unasked, and what a game from an earlier release must."""

from typing import Any

from msgspec.structs import replace

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.orders import Order
from companion.kit.prompts import Allocate, Notice, Option, Prompt
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.endings import horde_wins, win
from companion.zombie_risk.rules.figures import ZOMBIE
from companion.zombie_risk.rules.holders import conquer
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.spread import card_options, turn_player
from companion.zombie_risk.texts import labels, questions, stored

OUT = "out:"
WON = "won:"


def eliminations(war: War) -> dict[str, tuple[str, str]]:
    """Each player who can be reported out, and who may have done it, by the option's id.

    The short id "out:Bob" is the way in which Bob can have fallen in this very turn.
    """
    ways = {}
    for player in war.living:
        just_now = HORDE if war.turn in (player, HORDE) else war.turn
        for by in dict.fromkeys([just_now, HORDE, *war.living]):
            if by != player:
                ways[OUT + player + ("" if by == just_now else f":by:{by}")] = player, by
    return ways


def report_options(war: War) -> tuple[Option, ...]:
    """For whatever happened with dice that Shambler never saw."""
    if war.level.counts_armies or war.stand:
        return ()
    out = [
        Option(key, labels.put_out(player, by), labels.is_out(player), rare=True, drastic=True)
        for key, (player, by) in eliminations(war).items()
    ]
    won = [
        Option(WON + name, labels.has_won(name), labels.game_is_won(), rare=True, drastic=True)
        for name in war.living
    ]
    return *out, *won


def take_report(war: War, value: object, log: Log, *then: Step[War, Any]) -> bool:
    """If the value is one of `report_options`, follow it up and go on with `then`."""
    if not isinstance(value, str) or not value.startswith((OUT, WON)):
        return False
    if value.startswith(WON):
        declare_winner(war, value.removeprefix(WON))
        return True
    player, by = eliminations(war)[value]
    war.push(Review(), *then)
    if by == HORDE:
        war.push(Turned(player))
    else:
        conquer(war, player, by, log)
    return True


def declare_winner(war: War, winner: str) -> None:
    if winner == HORDE:
        horde_wins(war, stored.horde_declared())
    else:
        winners = war.living if war.stand else [winner]
        win(war, winners, stored.winners(winners), stored.declared(winners))


class Turned(Step[War, None], tag="Turned"):
    player: PlayerName

    def play(self, war: War, value: None, log: Log) -> None:
        turn_player(war, self.player, log)


class CountZombies(Step[War, dict[str, int]], tag="CountZombies"):
    """A game that an earlier release saved at its `light` level knows only the hordes."""

    def ask(self, war: War) -> Prompt:
        known = {name: min(each.zombies, MOST_UNITS) for name, each in war.territories.items()}
        return Allocate(
            **questions.count_zombies(),
            actor=war.spokesman,
            options=tuple(replace(option, max=MOST_UNITS) for option in card_options(war, wilds=0)),
            min=0,
            max=MOST_UNITS * len(known),
            default={name: count for name, count in known.items() if count},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        for name, territory in war.territories.items():
            if (count := value.get(name, 0)) != territory.zombies:
                if territory.is_overrun and not count:
                    territory = war.territories[name] = Territory.uncounted()
                territory.zombies = territory.figures = count
                log.append(Order("set", ZOMBIE, name, count, done=True))
        war.push(WhoHolds(), Review())


class Resume(Step[War, None], tag="Resume"):
    """Stands in for a question that an earlier release asked, and that needs no answer today."""

    def ask(self, war: War) -> Prompt:
        return Notice(**questions.go_on(), actor=EVERYONE)

    def play(self, war: War, value: None, log: Log) -> None:
        pass
