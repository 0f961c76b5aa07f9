"""What the table tells Shambler in `light`: zones overrun, a player out, a winner."""

from typing import Any

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Option, Prompt
from companion.kit.seats import PlayerName
from companion.kit.state import Step
from companion.zombie_risk.endings import CLAIM, PARTIAL_VICTORY, Review, win
from companion.zombie_risk.events import OverCap
from companion.zombie_risk.holders import conquer
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.spread import continent_falls, is_wholly_overrun, turn_player
from companion.zombie_risk.state import War, Zone

ZONE_OVERRUN = Option("overrun", "A zone is overrun", rare=True)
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
    options = [ZONE_OVERRUN] if war.is_light and war.turn != HORDE else []
    for key, (player, by) in eliminations(war).items():
        label = f"{'Zombies' if by == HORDE else by} finished {player}"
        options.append(Option(key, label, f"{player} is out", rare=True, drastic=True))
    for name in war.living:
        if len(war.living) == 1 and war.is_light:
            options.append(Option(WON + name, CLAIM.label, detail=PARTIAL_VICTORY, drastic=True))
        else:
            label = f"{name} has won"
            options.append(Option(WON + name, label, "The game is won", rare=True, drastic=True))
    return tuple(options)


def take_report(war: War, value: object, log: Log, *then: Step[War, Any]) -> bool:
    """If the value is one of `report_options`, follow it up and go on with `then`."""
    if not isinstance(value, str):
        return False
    if value == ZONE_OVERRUN.id:
        war.push(Census(), *then)
    elif value.startswith(OUT):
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
    elif war.is_light and war.turn != HORDE and len(war.living) > 1:
        war.push(Census(), Turned(player))
    else:
        war.push(Turned(player))


def declare_winner(war: War, winner: str) -> None:
    name = "The horde" if winner == HORDE else winner
    if war.stand and winner != HORDE:
        win(war, war.living, "Everyone wins", "Everyone wins, as the table declared.")
    else:
        win(war, winner, f"{name} wins", f"{name} wins, as the table declared.")


class Census(Step[War, dict[str, int]], tag="Census"):
    """The overrun zones and their counts, starting from what Shambler last knew."""

    def ask(self, war: War) -> Prompt:
        continent = war.world.region_of()
        known = {name: war.zones[name].zombies for name in war.overrun_zones()}
        return Allocate(
            text="Has any zone lost its last army? Give the zombies in each zone that has no army.",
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

    def play(self, war: War, value: dict[str, int], log: Log) -> None:
        new = [name for name in war.zones if name in value and not war.zones[name].is_overrun]
        for name in war.zones:
            zone = Zone(zombies=value[name]) if name in value else Zone.untracked()
            if zone != war.zones[name]:
                war.zones[name] = zone
                war.to_do.done_by_hand(name)
        if war.horde_size > war.cap:
            log.append(OverCap(war.horde_size, war.cap))
        war.push(Review())
        for continent, region in war.world.regions.items():
            fell = [name for name in region.territories if name in new]
            if fell and is_wholly_overrun(war, continent):
                war.push(LastToFall(continent, fell))


class LastToFall(Step[War, str | None], tag="LastToFall"):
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
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if is_wholly_overrun(war, self.continent):
            continent_falls(war, self.continent, value or self.zones[-1], log)


class Turned(Step[War, None], tag="Turned"):
    player: PlayerName

    def play(self, war: War, value: None, log: Log) -> None:
        turn_player(war, self.player, log)
