"""Z4: the horde grows, attacks and migrates. Where a fact is not tracked, the table is asked."""

from collections.abc import Sequence

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import DONE, Allocate, Choice, Notice, Option, Prompt
from companion.kit.seats import EVERYONE
from companion.kit.state import Step
from companion.zombie_risk.battles import horde_attacks
from companion.zombie_risk.deploy import standing
from companion.zombie_risk.endings import Review, end_round
from companion.zombie_risk.events import Migrated
from companion.zombie_risk.horde import (
    contenders,
    growth,
    human_neighbours,
    largest_first,
    migrants,
    most_alluring,
    outranked,
    ways_out,
    will_attack,
)
from companion.zombie_risk.reports import report_options, take_report
from companion.zombie_risk.spread import add_zombies, overrun
from companion.zombie_risk.state import War, Zone
from companion.zombie_risk.uncounted_horde import TIES, Stalk


def grow(war: War, log: Log) -> None:
    for name in largest_first(war):
        add_zombies(war, name, growth(war, name), "growth", log)


def ask_lure(war: War, names: Sequence[str], source: str, short: str) -> Prompt:
    """The options stand in the order of the lots, so a tie needs no second question."""
    likely = max(names, key=lambda name: war.zones[name].armies) if war.is_horde_level else names[0]
    text = f"{short} Between equals pick an infected one, and then the first listed."
    if war.is_horde_level:
        text = f"{short} {TIES}"
    return Choice(
        text=text,
        short=f"{short} Ties: {'infected, then first' if war.is_light else 'first'}",
        actor=EVERYONE,
        places=(source,),
        options=tuple(
            Option(
                name,
                f"{name} ({standing(war, name)})" if war.zones[name].known else name,
                places=(name,),
            )
            for name in names
        ),
        default=likely,
        suggests=any(war.zones[name].heard for name in names),
    )


def remember_lure(war: War, chosen: str, names: Sequence[str]) -> None:
    lower = war.this_turn.outranks.setdefault(chosen, [])
    lower += [name for name in names if name != chosen and name not in lower]


class Grow(Step[War, None], tag="Grow"):
    def play(self, war: War, value: None, log: Log) -> None:
        grow(war, log)
        hunt = Stalk if war.is_horde_level else Hunt
        war.push(*[hunt(name) for name in largest_first(war) if will_attack(war, name)])


class Hunt(Step[War, str | None], tag="Hunt"):
    """Z6: a horde picks its target when its turn comes. `Stalk` does so at the `horde` level."""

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
            by_lot = war.is_full and len(most_alluring(war, names)) > 1
            war.push(Pounce(self.source, value, by_lot))


class Pounce(Step[War, dict[str, int] | None], tag="Pounce"):
    source: str
    target: str
    by_lot: bool

    def ask(self, war: War) -> Prompt | None:
        if war.zones[self.target].known or not will_attack(war, self.source):
            return None
        return Allocate(
            text=f"{self.source} attacks {self.target}. What stands in {self.target}?",
            short=f"What is in {self.target}?",
            actor=EVERYONE,
            places=(self.source, self.target),
            options=(
                Option("armies", "Armies", max=MOST_UNITS),
                Option("zombies", "Zombies", max=MOST_UNITS),
            ),
            min=1,
            max=2 * MOST_UNITS,
            default={"armies": 1},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value:
            war.zones[self.target] = Zone(None, value.get("armies", 0), value.get("zombies", 0))
            war.to_do.done_by_hand(self.target)
        target = war.zones[self.target]
        if value == {"armies": 1}:  # Then whatever it outranks has one clean army too.
            for name in outranked(war, [self.target]):
                if not war.zones[name].known:
                    war.zones[name] = Zone(armies=1)
                    war.this_turn.deduced.append(name)
        if not target.armies:  # It was overrun after all.
            war.this_turn.outranks.pop(self.target, None)
            war.push(Review(), Hunt(self.source))
            if value:
                overrun(war, self.target, 0, "fallen", log)
        elif value:  # The attack is a step later, so that what it changes gets its lines.
            war.push(self)
        elif will_attack(war, self.source):
            horde_attacks(war, self.source, self.target, self.by_lot, log)


class Migrate(Step[War, None], tag="Migrate"):
    """Z15: who leaves is settled before anyone arrives, so all move at once."""

    def play(self, war: War, value: None, log: Log) -> None:
        leaving = {name: migrants(war, name) for name in war.overrun_zones()}
        marches = [March(name, count) for name, count in leaving.items() if count]
        war.push(*marches, Settle(has_news=bool(marches or war.to_do.reasons or war.to_do.tasks)))


class March(Step[War, str | None], tag="March"):
    source: str
    zombies: int

    def ways(self, war: War) -> dict[str, str]:
        """The step towards each zone that may be the one it heads for."""
        if not war.zones[self.source].is_overrun or not migrants(war, self.source):
            return {}
        steps = ways_out(war, self.source)
        return {
            name: war.chance.by_lot(steps[name], "way", war.round, self.source)[0]
            for name in contenders(war, [*steps])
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
        towards = [value] if value else [name for name in war.zones if name in ways]
        count = min(self.zombies, war.zones[self.source].zombies - 1)
        path = self.source, ways[towards[0]]
        war.zones[self.source].zombies -= count
        war.zones[path[1]].zombies += count
        war.tell(log, Migrated(*path, count, towards), *path)
        war.to_do.explain(self.source, path=path)


class Settle(Step[War, str | None], tag="Settle"):
    """The horde's moves, as one checklist."""

    has_news: bool = True

    def ask(self, war: War) -> Prompt | None:
        if not self.has_news:
            return None
        text, short = "The horde's turn is over. Set the board to match.", "Set the board:"
        if not war.is_light:
            return Notice(text=text, short=short, actor=EVERYONE)
        return Choice(
            text=f"{text} Keep to {war.cap} zombies in all, infected zones included.",
            short=short,
            actor=EVERYONE,
            options=(Option(DONE, "Board is set"), *report_options(war)),
            default=DONE,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        # Zombies that a late report of an elimination adds still migrate, and only those.
        war.this_turn.spent = {name: zone.zombies for name, zone in war.zones.items()}
        if take_report(war, value, log, Migrate()):
            return
        for name, zone in war.zones.items():
            if war.is_light and zone.armies and zone.known:
                war.zones[name] = Zone.untracked()
                war.to_do.done_by_hand(name)
            elif war.is_horde_level and zone.armies:
                zone.known = False
        end_round(war)
