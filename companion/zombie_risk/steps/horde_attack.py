"""The questions of the horde's turn at the `horde` level, where only the armies are unknown."""

from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.prompts import Choice, Notice, Number, Option, Prompt
from companion.kit.seats import EVERYONE, PlayerName
from companion.kit.state import Step
from companion.zombie_risk.rules.horde import (
    human_neighbours,
    tie_order,
    will_attack,
    winning_counts,
)
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import Review
from companion.zombie_risk.steps.fights import horde_attacks
from companion.zombie_risk.steps.holders import (
    NOT_LAST,
    may_be_last_territory,
    may_be_out,
    still_in,
)
from companion.zombie_risk.steps.spread import turn_player
from companion.zombie_risk.texts.events import armies, brief

KEYS = 15
"""The counts that are offered for each territory. A larger one takes a second answer."""
MORE = "more"
ALL_ONE = "all:1"
TIES = "Of equals, the first listed."
LAST_OF = "last-of:"
"""An option's id is "Peru:3", "Peru:more", "all:1" or "last-of:Ann"."""


class Nightfall(Step[War, None], tag="Nightfall"):
    """The last player's infection goes on the real board before the horde asks for armies."""

    def ask(self, war: War) -> Prompt:
        return Notice(
            text="Do this before the horde moves.", short="Before the horde:", actor=EVERYONE
        )

    def play(self, war: War, value: None, log: Log) -> None:
        pass


class PickTarget(Step[War, str | int | None], tag="Stalk"):
    """Z6, in one answer: the neighbour with the most armies, and how many."""

    source: str
    target: str = ""
    """A territory whose armies are too many for the keys, and are being asked for."""
    player: PlayerName = ""
    """Whose last territory the target is, if the table has said so."""

    def choices(self, war: War) -> dict[str, range]:
        if not will_attack(war, self.source):
            return {}
        counts = winning_counts(war, human_neighbours(war, self.source))
        if self.player:
            return {n: c for n, c in counts.items() if may_be_last_territory(war, self.player, n)}
        return counts

    def ask(self, war: War) -> Prompt | None:
        if not (counts := self.choices(war)):
            return None
        if self.target in counts:
            return self._ask_number(war, counts[self.target])
        reckoned = {n: min(max(war.territories[n].armies, c[0]), c[-1]) for n, c in counts.items()}
        likely = max(counts, key=lambda name: min(war.territories[name].armies, reckoned[name]))
        at_risk = [
            Option(LAST_OF + name, f"It is {name}'s last", "Someone's last territory", drastic=True)
            for name in war.holders
            if not self.player
            and any(may_be_last_territory(war, name, territory) for territory in counts)
        ]
        text, short = self._words(counts)
        may_all_be_one = len(counts) > 1 and any(1 in possible for possible in counts.values())
        keys = [Option(ALL_ONE, "All have 1 army")] if may_all_be_one else []
        for name in counts:
            keys += _keys(name, counts[name], reckoned[name], may_all_be_one)
        default = f"{likely}:{reckoned[likely]}"
        return Choice(
            text=text,
            short=short,
            actor=EVERYONE,
            places=(self.source,),
            options=(*keys, *at_risk),
            default=ALL_ONE if may_all_be_one and reckoned[likely] == 1 else default,
            suggests=any(war.territories[name].heard for name in counts),
        )

    def _words(self, counts: dict[str, range]) -> tuple[str, str]:
        """For phones, and for the OLED."""
        if len(counts) > 1:
            text = f"{self.source} attacks. Which neighbour has most armies? {TIES}"
            return text, f"Most armies next to {brief(self.source)}? Ties: first"
        ((name, possible),) = counts.items()
        attack = f"{self.source} attacks {name}."
        if len(possible) == 1:
            return (
                f"{attack} Is it anyone's last territory?",
                f"{brief(name)}: anyone's last territory?",
            )
        return f"{attack} How many armies are there?", f"Armies in {name}?"

    def _ask_number(self, war: War, counts: range) -> Prompt:
        least = min(counts[0] + KEYS, counts[-1])
        return Number(
            text=f"How many armies are in {self.target}?",
            actor=EVERYONE,
            places=(self.source, self.target),
            min=least,
            max=counts[-1],
            default=least,
            suggests=False,
        )

    def play(self, war: War, value: str | int | None, log: Log) -> None:
        if value is None:
            if self.player:  # A correction has ruled that out, so begin again.
                war.push(PickTarget(self.source))
        elif isinstance(value, int):
            self._attack(war, self.target, value, log)
        elif value.startswith(LAST_OF):
            war.push(PickTarget(self.source, player=value.removeprefix(LAST_OF)))
        else:
            target, _, count = value.partition(":")
            if count == MORE:
                war.push(PickTarget(self.source, target, self.player))
            elif count == "1":  # Then no neighbour has more, and the tie is Shambler's to break.
                self._attack(war, next(iter(self.choices(war))), 1, log)
            else:
                self._attack(war, target, int(count), log)

    def _attack(self, war: War, target: str, count: int, log: Log) -> None:
        order = tie_order(war, human_neighbours(war, self.source))
        war.hear(target, count)
        for place, name in enumerate(order):
            _pass_over(war, name, max(1, count - (place < order.index(target))))
        if self.player:
            war.territories[target].owner = self.player
            war.this_turn.cornered.append(self.player)
        horde_attacks(war, self.source, target, False, log)


def _keys(name: str, counts: range, reckoned: int, may_all_be_one: bool) -> list[Option]:
    """A key for 1 says the same as ALL_ONE, and is there for whoever taps the territory first."""
    offered = sorted({*counts[:KEYS], reckoned, *([1] if may_all_be_one else [])})
    if len(offered) == 1:
        return [Option(f"{name}:{reckoned}", f"{name}: {armies(reckoned)}", places=(name,))]
    keys = [
        Option(f"{name}:{count}", str(count), name, (name,), rare=may_all_be_one and count == 1)
        for count in offered
    ]
    if len(counts) > KEYS:
        keys.append(Option(f"{name}:{MORE}", f"{counts[KEYS]}+", name, (name,)))
    return keys


def _pass_over(war: War, name: str, most: int) -> None:
    """A territory that the horde did not pick has no more armies than the one that it did."""
    territory, at_most = war.territories[name], war.this_turn.at_most
    if not territory.known:
        at_most[name] = min(most, at_most.get(name, MOST_UNITS))
        territory.armies, territory.heard = min(territory.armies, most), True
        if most == 1:
            war.hear(name, 1)


class AnyoneEaten(Step[War, str | None], tag="AnyoneEaten"):
    """After the horde's attacks, for a player who did not say that a territory was their last."""

    def in_doubt(self, war: War) -> list[str]:
        return [n for n in war.holders if n in war.this_turn.maybe_eaten and may_be_out(war, n)]

    def ask(self, war: War) -> Prompt | None:
        if not (players := self.in_doubt(war)):
            return None
        return Choice(
            text="Did the horde take anyone's last territory?",
            short="Anyone's last territory?",
            actor=EVERYONE,
            options=(
                Option(NOT_LAST, "No"),
                *(Option(LAST_OF + name, f"Yes, {name}'s", drastic=True) for name in players),
            ),
            default=NOT_LAST,
            suggests=False,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == NOT_LAST:
            for name in self.in_doubt(war):
                still_in(war, name)
        elif value:
            war.push(Review(), self)
            turn_player(war, value.removeprefix(LAST_OF), log)
