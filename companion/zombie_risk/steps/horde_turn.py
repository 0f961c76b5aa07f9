"""Z4: the horde's turn has three acts. It grows, it attacks and it marches."""

from companion.kit.events import Log
from companion.kit.orders import NewScene
from companion.kit.prompts import Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import HordeGrew, HordeMarched, Migrated
from companion.zombie_risk.rules import streaks
from companion.zombie_risk.rules.figures import match_figures, slide_figures
from companion.zombie_risk.rules.horde import (
    by_lot,
    contenders,
    growth,
    hear_most_armies,
    largest_first,
    marchers,
    ways_out,
    will_attack,
)
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.endings import EndRound
from companion.zombie_risk.steps.holders import WhoHolds
from companion.zombie_risk.steps.horde_attack import PickTarget, WhoMayFall, ask_most_armies
from companion.zombie_risk.steps.spread import add_zombies
from companion.zombie_risk.texts import battles

MOVES_IN_A_SCENE = 3


def horde_steps() -> Steps:
    return [Grow(), WhoHolds(), March(), EndRound()]


def grow(war: War, log: Log) -> None:
    for name in largest_first(war):
        add_zombies(war, name, growth(war, name), "growth", log)


class Grow(Step[War, None], tag="Grow"):
    def play(self, war: War, value: None, log: Log) -> None:
        before = war.horde_size
        log.append(NewScene())
        grow(war, log)
        if war.horde_size > before:
            log.append(HordeGrew(war.horde_size - before))
        match_figures(war, war.territories, log)
        attacks = [PickTarget(name) for name in largest_first(war) if will_attack(war, name)]
        war.push(WhoMayFall(), *attacks)


def first_steps(war: War, source: str) -> dict[str, str]:
    """The step towards each territory that may be the one for which this horde is heading."""
    ways = ways_out(war, source)
    return {name: by_lot(war, ways[name], source)[0] for name in contenders(war, [*ways])}


class March(Step[War, dict[str, int] | None], tag="March"):
    """Z15. It asks until every way is known, and then all move at once."""

    leaving: dict[str, int] = {}
    """Only from an earlier release, in which some had moved already: those that have not."""

    def marching(self, war: War) -> dict[str, int]:
        counts = {name: marchers(war, name) for name in self.leaving or war.overrun_territories()}
        return {name: min(n, self.leaving.get(name, n)) for name, n in counts.items() if n}

    def in_doubt(self, war: War) -> tuple[str, dict[str, range]] | None:
        """The first horde whose step hangs on armies that have not been counted."""
        for source in self.marching(war):
            if len({*first_steps(war, source).values()}) > 1:
                return source, contenders(war, [*ways_out(war, source)])
        return None

    def ask(self, war: War) -> Prompt | None:
        doubt = self.in_doubt(war)
        return ask_most_armies(*doubt, battles.march(doubt[0])) if doubt else None

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value and (doubt := self.in_doubt(war)):
            hear_most_armies(war, [*doubt[1]], value)
            war.push(self)
            return
        moves = [
            Migrated(source, next(iter(steps.values())), count, [*steps], war.name_of(source))
            for source, count in self.marching(war).items()
            if (steps := first_steps(war, source))
        ]
        log.append(NewScene())
        if moves:
            log.append(HordeMarched(sum(move.zombies for move in moves)))
        far = war.world.distances(name for name, each in war.territories.items() if each.armies)
        slides = 0
        # The foremost go first, so that no stack is joined by another before it has left.
        for move in sorted(moves, key=lambda move: far[move.source]):
            war.territories[move.source].zombies -= move.zombies
            war.territories[move.target].zombies += move.zombies
            streaks.follow(war, move.source, move.target)
            orders: Log = []
            slide_figures(war, move.source, move.target, orders, move.zombies)
            if orders and slides and not slides % MOVES_IN_A_SCENE:
                log.append(NewScene())
            log += move, *orders
            slides += len(orders)
        match_figures(war, war.territories, log)
