"""The battles that a player begins, and what follows each."""

from typing import ClassVar

from companion.kit.events import Log
from companion.kit.orders import Order
from companion.kit.prompts import Number, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import Moved, Overrun
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import streaks
from companion.zombie_risk.rules.figures import army_of, match_figures
from companion.zombie_risk.rules.holders import conquer, lose_territory
from companion.zombie_risk.state import Steps, War
from companion.zombie_risk.steps.battle import Battle, Forces
from companion.zombie_risk.steps.deploy import MUST_TRADE_AT_ONCE, TradeDown
from companion.zombie_risk.steps.spread import add_zombies, overrun
from companion.zombie_risk.texts import battles, questions


def move(war: War, source: str, target: str, armies: int) -> None:
    """Z12: zombies never travel with humans."""
    war.territories[source].armies -= armies
    war.territories[target].armies += armies


def report_move(war: War, source: str, target: str, armies: int, was_asked: bool, log: Log) -> None:
    done = was_asked and war.plays(war.turn) == "person"
    log.append(Moved(war.turn, source, target, armies))
    log.append(Order("move", army_of(war, war.turn), source, armies, (target,), done=done))


def note_last_zombie(war: War) -> None:
    """Z19, once the fallen have risen."""
    if not war.stand and not war.horde_size:
        war.this_turn.last_zombie = True


class MoveIn(Step[War, int | None], tag="MoveIn"):
    source: str
    target: str
    moved: int
    """Those that the state has moved already, so that no territory is ever empty."""

    def unordered(self, war: War) -> int:
        """How many of those still stand in the source on the real board."""
        source, target = war.territories[self.source], war.territories[self.target]
        return (
            self.moved
            if source.owner == target.owner == war.turn and target.armies >= self.moved
            else 0
        )

    def ask(self, war: War) -> Prompt | None:
        if not self.unordered(war):
            return None
        most = self.moved + war.territories[self.source].armies - 1
        return Number(
            **questions.move_in(self.source, self.target),
            actor=war.turn,
            places=(self.source, self.target),
            min=self.moved,
            max=most,
            default=most,
        )

    def play(self, war: War, value: int | None, log: Log) -> None:
        if value:
            was_asked = war.territories[self.source].armies > 1
            move(war, self.source, self.target, value - self.moved)
            report_move(war, self.source, self.target, value, was_asked, log)


class Assault(Battle, kw_only=True):
    """A player attacks another territory. Only `full` knows from where."""

    source: str = ""
    attackers: int | None = None
    """Where there is no source: those able to attack, once the dice or the table have said."""

    def places(self) -> tuple[str, ...]:
        return (self.source, self.target) if self.source else (self.target,)

    def is_ours(self, war: War) -> bool:
        has_base = not self.source or war.territories[self.source].owner == self.attacker
        return has_base and not war.player_is_out

    def able(self, war: War) -> int:
        return war.territories[self.source].armies - 1 if self.source else self.attackers or 0

    def remove_attackers(self, war: War, attackers: int) -> None:
        if self.source:
            war.territories[self.source].armies -= attackers
        else:
            self.attackers = self.able(war) - attackers

    def move_in(self, war: War, log: Log) -> None:
        """At least the armies that threw."""
        name, moved = self.target, max(1, min(self.last_dice, self.able(war)))
        war.this_turn.last_territory = name
        war.territories[name].owner = self.attacker
        if self.source:
            move(war, self.source, name, moved)
            war.push(MoveIn(self.source, name, moved))
        else:
            war.hear(name, moved)
            war.humans[self.attacker].fewest_territories += 1
            piece = army_of(war, self.attacker)
            log.append(Order("move", piece, "", moved, (name,), deed=self.own_deed(war)))


class Invasion(Assault, kw_only=True, tag="Invasion"):
    """Player against player. Z12: in an infected territory, the dead of both sides rise."""

    kind: ClassVar[str] = "classic"

    def stands(self, war: War) -> bool:
        return self.is_ours(war) and war.territories[self.target].owner == self.defender

    def forces(self, war: War) -> Forces:
        return Forces(self.able(war), war.territories[self.target].armies)

    def sequel(self, war: War, won: bool) -> Steps:
        cards = war.humans[self.attacker].cards + war.humans[self.defender].cards
        eliminates = won and war.is_last_territory(self.target)
        return [TradeDown()] if eliminates and cards >= MUST_TRADE_AT_ONCE else []

    def asked(self, war: War, forces: Forces) -> questions.Asked:
        is_infected = war.territories[self.target].is_infected
        return battles.invasion(self.attacker, self.defender, self.target, *forces, is_infected)

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.remove_attackers(war, attackers)
        war.territories[self.target].armies -= defenders

    def order_losses(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.take_off(war, self.attacker, self.source, attackers, log)
        self.take_off(war, self.defender, self.target, defenders, log)

    def end(self, war: War, won: bool, log: Log) -> None:
        if war.territories[self.target].zombies:
            add_zombies(war, self.target, self.attacker_lost + self.defender_lost, "fallen", log)
        if not won:
            return
        war.this_turn.conquered = True
        if war.is_last_territory(self.target):
            conquer(war, self.defender, self.attacker, log)
        lose_territory(war, [self.defender])
        self.move_in(war, log)


class Purge(Battle, kw_only=True, tag="Purge"):
    """Z10: nobody stays behind, so a failed purge overruns the territory."""

    kind: ClassVar[str] = "purge"
    topics: ClassVar[tuple[str, ...]] = "purge", "dice"
    out_of_turn: bool = False

    def stands(self, war: War) -> bool:
        territory = war.territories[self.target]
        return territory.armies > 0 and territory.owner in (None, self.attacker)

    def forces(self, war: War) -> Forces:
        return Forces(war.territories[self.target].armies, war.territories[self.target].zombies)

    def sequel(self, war: War, won: bool) -> Steps:
        return [purge_at_once(self.attacker, self.target)] if won and self.out_of_turn else []

    def asked(self, war: War, forces: Forces) -> questions.Asked:
        if self.out_of_turn and not self.has_begun:
            return battles.offer_purge(self.target, *forces)
        return battles.purge(self.target, *forces)

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        war.territories[self.target].armies -= attackers
        war.territories[self.target].zombies -= defenders

    def order_losses(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.take_off(war, self.attacker, self.target, attackers, log)
        if self.is_thrown:
            match_figures(war, [self.target], log, verdict=True)

    def end(self, war: War, won: bool, log: Log) -> None:
        territory = war.territories[self.target]
        rising = self.attacker_lost if war.rules.purge_fallen == "rise" else 0
        if self.out_of_turn:
            war.this_turn.spent[self.target] = territory.zombies
        if territory.armies:
            add_zombies(war, self.target, rising, "fallen", log)
            note_last_zombie(war)
        else:
            overrun(war, Overrun(self.target, territory.owner or "", by="purge"), rising, log)


def purge_at_once(player: str, name: str) -> Purge:
    """Z9: humans who held may purge out of turn. With no zombie there, it asks nothing."""
    return Purge(attacker=player, defender=HORDE, target=name, out_of_turn=True)


class Reclaim(Assault, kw_only=True, tag="Reclaim"):
    """Z11."""

    kind: ClassVar[str] = "reclaim"
    topics: ClassVar[tuple[str, ...]] = "reclaim", "dice"

    def stands(self, war: War) -> bool:
        return self.is_ours(war) and war.territories[self.target].is_overrun

    def forces(self, war: War) -> Forces:
        return Forces(self.able(war), war.territories[self.target].zombies)

    def asked(self, war: War, forces: Forces) -> questions.Asked:
        return battles.reclaim(self.attacker, self.target, *forces)

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        target = war.territories[self.target]
        self.remove_attackers(war, attackers)
        killed = min(defenders, target.zombies)
        target.zombies -= killed
        if war.combat(self.kind).fallen_join:
            add_zombies(war, self.target, max(0, attackers - (defenders - killed)), "fallen", log)
        if self.forces(war) == (0, 0):  # Only entered losses can say so, and somebody must be left.
            target.zombies = 1

    def order_losses(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.take_off(war, self.attacker, self.source, attackers, log)
        if self.is_thrown:
            match_figures(war, [self.target], log, verdict=True)

    def end(self, war: War, won: bool, log: Log) -> None:
        if won:
            streaks.end(war, self.target, log)
            self.move_in(war, log)
        if not war.combat(self.kind).fallen_join:
            add_zombies(war, self.target, self.attacker_lost, "fallen", log)
        note_last_zombie(war)
