"""Z4: the horde grows, attacks and migrates. Where a fact is not tracked, the table is asked."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.prompts import Choice, Notice, Option, Prompt
from companion.kit.seats import EVERYONE
from companion.kit.state import Step
from companion.zombie_risk.events import Migrated
from companion.zombie_risk.rules.horde import (
    by_lot,
    contenders,
    growth,
    human_neighbours,
    largest_first,
    migrants,
    most_alluring,
    ways_out,
    will_attack,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.deploy import standing
from companion.zombie_risk.steps.endings import end_round
from companion.zombie_risk.steps.fights import horde_attacks
from companion.zombie_risk.steps.horde_attack import TIES, PickTarget
from companion.zombie_risk.steps.spread import add_zombies


def grow(war: War, log: Log) -> None:
    for name in largest_first(war):
        add_zombies(war, name, growth(war, name), "growth", log)


def ask_lure(war: War, names: Sequence[str], source: str, short: str) -> Prompt:
    """The options stand in the order of the lots, so a tie needs no second question."""
    likely = (
        max(names, key=lambda name: war.territories[name].armies)
        if war.is_horde_level
        else names[0]
    )
    text = f"{short} Between equals pick an infected one, and then the first listed."
    if war.is_horde_level:
        text = f"{short} {TIES}"
    return Choice(
        text=text,
        short=f"{short} Ties: first",
        actor=EVERYONE,
        places=(source,),
        options=tuple(
            Option(
                name,
                f"{name} ({standing(war, name)})" if war.territories[name].known else name,
                places=(name,),
            )
            for name in names
        ),
        default=likely,
        suggests=any(war.territories[name].heard for name in names),
    )


def remember_lure(war: War, chosen: str, names: Sequence[str]) -> None:
    lower = war.this_turn.outranks.setdefault(chosen, [])
    lower += [name for name in names if name != chosen and name not in lower]


class Grow(Step[War, None], tag="Grow"):
    def play(self, war: War, value: None, log: Log) -> None:
        grow(war, log)
        hunt = PickTarget if war.is_horde_level else Hunt
        war.push(*[hunt(name) for name in largest_first(war) if will_attack(war, name)])


class Hunt(Step[War, str | None], tag="Hunt"):
    """Z6: a horde picks its target when its turn comes. `PickTarget` does so at the `horde` level."""

    source: str

    def ask(self, war: War) -> Prompt | None:
        if not will_attack(war, self.source):
            return None
        names = contenders(war, human_neighbours(war, self.source))
        return ask_lure(war, names, self.source, f"Most armies next to {self.source}?")

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value:
            names = human_neighbours(war, self.source)
            remember_lure(war, value, names)
            is_tied = len(most_alluring(war, names)) > 1
            horde_attacks(war, self.source, value, is_tied, log)


class Migrate(Step[War, None], tag="Migrate"):
    """Z15: who leaves is settled before anyone arrives, so all move at once."""

    def play(self, war: War, value: None, log: Log) -> None:
        leaving = {name: migrants(war, name) for name in war.overrun_territories()}
        marches = [March(name, count) for name, count in leaving.items() if count]
        war.push(*marches, Settle(has_news=bool(marches or war.to_do.reasons or war.to_do.tasks)))


class March(Step[War, str | None], tag="March"):
    source: str
    zombies: int

    def ways(self, war: War) -> dict[str, str]:
        """The step towards each territory that may be the one it heads for."""
        if not war.territories[self.source].is_overrun or not migrants(war, self.source):
            return {}
        steps = ways_out(war, self.source)
        return {
            name: by_lot(war, steps[name], self.source)[0] for name in contenders(war, [*steps])
        }

    def ask(self, war: War) -> Prompt | None:
        ways = self.ways(war)
        if len(set(ways.values())) < 2:
            return None
        return ask_lure(war, [*ways], self.source, f"{self.source} moves. Most armies?")

    def play(self, war: War, value: str | None, log: Log) -> None:
        ways = self.ways(war)
        if not ways:
            return
        if value:
            remember_lure(war, value, [*ways])
        towards = [value] if value else [name for name in war.territories if name in ways]
        count = min(self.zombies, war.territories[self.source].zombies - 1)
        path = self.source, ways[towards[0]]
        war.territories[self.source].zombies -= count
        war.territories[path[1]].zombies += count
        war.tell(log, Migrated(*path, count, towards), *path)
        war.to_do.explain(self.source, path=path)


class Settle(Step[War, str | None], tag="Settle"):
    """The horde's moves, as one checklist."""

    has_news: bool = True

    def ask(self, war: War) -> Prompt | None:
        if not self.has_news:
            return None
        text, short = "The horde's turn is over. Set the board to match.", "Set the board:"
        return Notice(text=text, short=short, actor=EVERYONE)

    def play(self, war: War, value: str | None, log: Log) -> None:
        for territory in war.territories.values():
            if war.is_horde_level and territory.armies:
                territory.known = False
        end_round(war)
