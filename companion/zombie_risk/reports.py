"""What the table tells Shambler in `light`: zones overrun, a player out, a winner."""

from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import Allocate, Choice, Notice, Option, Prompt, Value
from companion.zombie_risk.endings import Review, win
from companion.zombie_risk.events import Eliminated, WildsShown
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.spread import continent_falls, is_wholly_overrun, turn_player
from companion.zombie_risk.state import War, Zone

TELL = "Tell Shambler"
ZONE_OVERRUN = Option("overrun", "A zone is overrun", TELL)
OUT = "out:"
WON = "won:"


def report_options(war: War) -> tuple[Option, ...]:
    if not war.is_light:
        return ()
    living = war.living
    return (
        *[ZONE_OVERRUN] * (war.turn != HORDE),
        *[Option(OUT + name, f"{name} is out", TELL) for name in living],
        *[Option(WON + name, f"{name} has won", TELL) for name in living],
    )


def take_report(war: War, value: Value, log: Log, *then: Step[Any, Any]) -> bool:
    """If the value is one of `report_options`, follow it up and go on with `then`."""
    if not isinstance(value, str):
        return False
    if value == ZONE_OVERRUN.id:
        war.push(Census(), *then)
    elif value.startswith(OUT):
        war.push(Review(), *then)
        put_out(war, value.removeprefix(OUT), log)
    elif value.startswith(WON):
        declare_winner(war, value.removeprefix(WON))
    else:
        return False
    return True


def put_out(war: War, player: str, log: Log) -> None:
    """In a player's turn, zombies can finish only that player, and only they anyone else."""
    if war.turn == HORDE:
        war.push(Turned(player), WildPanic())
    elif player == war.turn:
        war.push(*[Census()] * (len(war.living) > 1), Turned(player))
    else:
        war.humans[player].out = True
        war.doings.may_trade = True
        war.tell(log, Eliminated(player, war.turn, war.cap))


def declare_winner(war: War, winner: str) -> None:
    name = "The horde" if winner == HORDE else winner
    win(war, winner, f"{name} wins", f"{name} wins, as the table declared.")


class Census(Step[Any, Any], tag="Census"):
    """The overrun zones and their counts, starting from what Shambler last knew."""

    def ask(self, war: War) -> Prompt:
        continent = war.world.region_of()
        known = {name: war.zones[name].zombies for name in war.overrun_zones()}
        return Allocate(
            text="Has any zone lost its last army? Give the zombies in each overrun zone. "
            "Leave out infected zones, where an army still stands.",
            short="Overrun zones: any changes?",
            actor=war.spokesman,
            options=tuple(
                Option(name, name, continent[name], (name,), max=max(MOST_UNITS, zone.zombies))
                for name, zone in war.zones.items()
            ),
            min=0,
            max=MOST_UNITS * len(war.zones) + war.horde_size,
            default=known,
        )

    def play(self, war: War, value: Value, log: Log) -> None:
        new = [name for name in war.zones if name in value and not war.zones[name].is_overrun]
        for name in war.zones:
            war.zones[name] = Zone(zombies=value[name]) if name in value else Zone.untracked()
        war.push(Review())
        for continent, region in war.world.regions.items():
            fell = [name for name in region.territories if name in new]
            if fell and is_wholly_overrun(war, continent):
                war.push(LastToFall(continent, fell))


class LastToFall(Step[Any, Any], tag="LastToFall"):
    continent: str
    zones: list[str]

    def ask(self, war: War) -> Prompt | None:
        everywhere = len(war.overrun_zones()) == len(war.zones)
        if self.continent in war.plundered or war.rules.continent_bonus != "last" or everywhere:
            return None
        return Choice(
            text=f"{self.continent} has fallen. Which zone fell last?",
            short="Which fell last?",
            actor=war.spokesman,
            options=tuple(Option(name, name, places=(name,)) for name in self.zones),
            default=self.zones[-1],
        )

    def play(self, war: War, value: Value, log: Log) -> None:
        if is_wholly_overrun(war, self.continent):
            continent_falls(war, self.continent, value or self.zones[-1], log)


class Turned(Step[Any, Any], tag="Turned"):
    player: str

    def play(self, war: War, value: Value, log: Log) -> None:
        turn_player(war, self.player, log)


class WildPanic(Step[Any, Any], tag="WildPanic"):
    """The horde may yet ask about infected zones, so these cannot wait for its checklist."""

    def ask(self, war: War) -> Prompt | None:
        more = sum(chore.zombies for chore in war.chores if isinstance(chore, WildsShown))
        if not more:
            return None
        return Notice(
            text=f"Wild cards: add {more} zombies to every infected zone now.",
            actor=war.spokesman,
        )

    def play(self, war: War, value: Value, log: Log) -> None:
        war.chores = [chore for chore in war.chores if not isinstance(chore, WildsShown)]
