"""What the table tells Shambler unasked: a player out, a winner."""

from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import Allocate, Notice, Option, Prompt
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import Territory, War
from companion.zombie_risk.steps.endings import Review, win
from companion.zombie_risk.steps.holders import WhoHolds, conquer
from companion.zombie_risk.steps.spread import turn_player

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
    if war.is_full or war.stand:
        return ()
    options = []
    for key, (player, by) in eliminations(war).items():
        label = f"{'Zombies' if by == HORDE else by} finished {player}"
        options.append(Option(key, label, f"{player} is out", rare=True, drastic=True))
    for name in war.living:
        options.append(
            Option(WON + name, f"{name} has won", "The game is won", rare=True, drastic=True)
        )
    return tuple(options)


def take_report(war: War, value: object, log: Log, *then: Step[War, Any]) -> bool:
    """If the value is one of `report_options`, follow it up and go on with `then`."""
    if not isinstance(value, str):
        return False
    if value.startswith(OUT):
        war.push(Review(), *then)
        put_out(war, *eliminations(war)[value], log)
    elif value.startswith(WON):
        declare_winner(war, value.removeprefix(WON))
    else:
        return False
    return True


def put_out(war: War, player: str, by: str, log: Log) -> None:
    if by != HORDE:
        conquer(war, player, by, log)
    else:
        war.push(Turned(player))


def declare_winner(war: War, winner: str) -> None:
    name = "The horde" if winner == HORDE else winner
    if war.stand and winner != HORDE:
        win(war, war.living, "Everyone wins", "Everyone wins, as the table declared.")
    else:
        win(war, winner, f"{name} wins", f"{name} wins, as the table declared.")


class Turned(Step[War, None], tag="Turned"):
    player: PlayerName

    def play(self, war: War, value: None, log: Log) -> None:
        turn_player(war, self.player, log)


class CountZombies(Step[War, dict[str, int]], tag="CountZombies"):
    """Games that an earlier release saved at its `light` level know only the overrun territories."""

    def ask(self, war: War) -> Prompt:
        continent = war.world.region_of()
        known = {name: min(t.zombies, MOST_UNITS) for name, t in war.territories.items()}
        return Allocate(
            text="From here on Shambler follows every zombie. How many stand in each territory, "
            "infected ones included?",
            short="Zombies in each territory?",
            actor=war.spokesman,
            options=tuple(
                Option(name, name, continent[name], (name,), max=MOST_UNITS) for name in known
            ),
            min=0,
            max=MOST_UNITS * len(known),
            default={name: count for name, count in known.items() if count},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        for name, territory in war.territories.items():
            if territory.is_overrun and name not in value:
                territory = war.territories[name] = Territory.untracked()
            territory.zombies = value.get(name, 0)
            war.to_do.done_by_hand(name)
        war.push(WhoHolds(), Review())


class Resume(Step[War, None], tag="Resume"):
    """Stands in for a question that an earlier release asked, and that needs no answer today."""

    def ask(self, war: War) -> Prompt:
        return Notice(text="Go on with the game.", actor=EVERYONE)

    def play(self, war: War, value: None, log: Log) -> None:
        pass
