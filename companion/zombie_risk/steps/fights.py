"""The four kinds of battle, and what follows each."""

from typing import Any, ClassVar

from companion.kit.chance import Chance, mixed
from companion.kit.events import Log
from companion.kit.odds import shown_odds
from companion.kit.prompts import DONE, Number, Option, Prompt
from companion.kit.state import Step
from companion.kit.words import counted
from companion.zombie_risk.events import HordeAttacks, Moved
from companion.zombie_risk.options import DEFENDER, HORDE, ROUT
from companion.zombie_risk.state import ARMY_KEYS, War
from companion.zombie_risk.steps.battle import Battle, EndBattle, Forces
from companion.zombie_risk.steps.deploy import MUST_TRADE_AT_ONCE, TradeDown
from companion.zombie_risk.steps.holders import MaybeConquered, conquer, lose_territory
from companion.zombie_risk.steps.spread import add_zombies, overrun, spend


def move(war: War, source: str, target: str, armies: int) -> None:
    """Z12: zombies never travel with humans."""
    war.territories[source].armies -= armies
    war.territories[target].armies += armies


def moved_by_hand(war: War, source: str, target: str) -> None:
    for name in source, target:
        war.by_hand(war.turn, name, *ARMY_KEYS)


def note_last_zombie(war: War) -> None:
    """Z19, once the fallen have risen."""
    if not war.stand and not war.horde_size:
        war.this_turn.last_zombie = True


class MoveIn(Step[War, int | None], tag="MoveIn"):
    source: str
    target: str
    moved: int

    def ask(self, war: War) -> Prompt | None:
        if not war.territories[self.source].owner == war.territories[self.target].owner == war.turn:
            return None
        most = self.moved + war.territories[self.source].armies - 1
        return Number(
            text=f"How many armies move from {self.source} into {self.target}?",
            short=f"Move into {self.target}",
            actor=war.turn,
            places=(self.source, self.target),
            min=self.moved,
            max=most,
            default=most,
        )

    def only_move_is_pending(self, war: War) -> bool:
        """Whether the table has taken off every loss, so that this answer says all the rest."""
        source, target = (war.to_do.set_out.get(name, {}) for name in (self.source, self.target))
        unmoved = war.territories[self.source].armies + self.moved
        return source.get("armies") == unmoved and "armies" not in target

    def play(self, war: War, value: int | None, log: Log) -> None:
        if value:
            if self.only_move_is_pending(war):
                moved_by_hand(war, self.source, self.target)
            move(war, self.source, self.target, value - self.moved)
            log.append(Moved(war.turn, self.source, self.target, value))


class Assault(Battle, kw_only=True):
    """A player attacks another territory. Only `full` knows from where, and with how many."""

    source: str = ""
    attackers: int | None = None
    """Where there is no source: those able to attack, if they have been counted."""

    def places(self) -> tuple[str, ...]:
        return (self.source, self.target) if self.source else (self.target,)

    def origin(self) -> str:
        return f" from {self.source}" if self.source else ""

    def able(self, war: War) -> int | None:
        return war.territories[self.source].armies - 1 if self.source else self.attackers

    def count_attackers(self, attackers: int) -> None:
        self.attackers = attackers

    def remove_attackers(self, war: War, attackers: int) -> None:
        if self.source:
            war.kill(self.source, attackers)
        elif self.attackers is not None:
            self.attackers -= attackers

    def told_by_verdict(self, war: War) -> list[tuple[str, str]]:
        return [(self.source, "armies")] if self.source else []

    def move_in(self, war: War) -> None:
        """The armies that threw move in at once, so that no territory is ever empty."""
        name, territory = self.target, war.territories[self.target]
        war.this_turn.last_territory = name
        territory.owner = self.attacker
        if self.source:
            moved = min(self.last_dice, war.territories[self.source].armies - 1)
            move(war, self.source, name, moved)
            war.push(MoveIn(self.source, name, moved))
        else:
            war.hear(name, self.last_dice)
            war.humans[self.attacker].fewest_territories += 1
            territory.taken += 1


class Invasion(Assault, kw_only=True, tag="Invasion"):
    """Player against player. Z12: in an infected territory, the dead of both sides rise."""

    kind: ClassVar[str] = "classic"

    def stands(self, war: War) -> bool:
        ours = not self.source or war.territories[self.source].owner == self.attacker
        return (
            ours and war.territories[self.target].owner == self.defender and not war.player_is_out
        )

    def forces(self, war: War) -> Forces:
        return Forces(self.able(war), war.territories[self.target].armies)

    def sequel(self, war: War, won: bool) -> list[Step[War, Any]]:
        cards = war.humans[self.attacker].cards + war.humans[self.defender].cards
        eliminates = won and war.is_last_territory(self.target)
        return [TradeDown()] if eliminates and cards >= MUST_TRADE_AT_ONCE else []

    def headline(self, war: War, forces: Forces) -> tuple[str, str]:
        attackers, defenders = forces
        warning = " All the dead will rise." if war.territories[self.target].is_infected else ""
        return (
            f"{self.attacker} attacks {self.target}{self.origin()}: "
            f"{attackers} against {self.defender}'s {defenders}.{warning}",
            f"{self.target}: {attackers} v {defenders}",
        )

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        self.remove_attackers(war, attackers)
        war.kill(self.target, defenders)

    def told_by_verdict(self, war: War) -> list[tuple[str, str]]:
        return [*super().told_by_verdict(war), (self.target, "armies")]

    def end(self, war: War, won: bool, log: Log) -> None:
        if war.territories[self.target].zombies:
            add_zombies(war, self.target, self.attacker_lost + self.defender_lost, "fallen", log)
        if not won:
            return
        war.this_turn.conquered = True
        if war.is_last_territory(self.target):
            conquer(war, self.defender, self.attacker, log)
        self.move_in(war)
        if war.is_horde_level and lose_territory(war, [self.defender]):
            war.push(MaybeConquered(self.defender, self.target))


class Purge(Battle, kw_only=True, tag="Purge"):
    """Z10: nobody stays behind, so a failed purge overruns the territory."""

    kind: ClassVar[str] = "purge"
    title: ClassVar[str] = "purge of"
    call_off: ClassVar[Option | None] = Option(DONE, "Stop purging")
    out_of_turn: bool = False

    def stands(self, war: War) -> bool:
        territory = war.territories[self.target]
        return territory.armies > 0 and territory.owner in (None, self.attacker)

    def forces(self, war: War) -> Forces:
        return Forces(war.territories[self.target].armies, war.territories[self.target].zombies)

    def sequel(self, war: War, won: bool) -> list[Step[War, Any]]:
        return [purge_at_once(self.attacker, self.target)] if won and self.out_of_turn else []

    def headline(self, war: War, forces: Forces) -> tuple[str, str]:
        counts = f"{forces.attackers} v {forces.defenders}"
        if self.out_of_turn and not self.has_begun:
            text = f"{self.target} holds, but is infected. Throw to purge it, {counts}, or stop."
            return text, f"Purge {self.target}? {counts}"
        return f"{self.attacker} purges {self.target}: {counts}.", f"Purge {self.target}: {counts}"

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        war.kill(self.target, attackers)
        war.territories[self.target].zombies -= defenders

    def told_by_verdict(self, war: War) -> list[tuple[str, str]]:
        return [(self.target, "armies"), (self.target, "zombies")]

    def end(self, war: War, won: bool, log: Log) -> None:
        rising = self.attacker_lost if war.rules.purge_fallen == "rise" else 0
        if self.out_of_turn:
            war.this_turn.spent[self.target] = war.territories[self.target].zombies
        if not war.territories[self.target].armies:
            overrun(war, self.target, rising, "fallen", log)
            return
        add_zombies(war, self.target, rising, "fallen", log)
        note_last_zombie(war)


def purge_at_once(player: str, territory: str) -> Purge:
    """Z9: humans who held may purge out of turn. With no zombie there, it asks nothing."""
    return Purge(attacker=player, defender=HORDE, target=territory, out_of_turn=True)


class Reclaim(Assault, kw_only=True, tag="Reclaim"):
    """Z11."""

    kind: ClassVar[str] = "reclaim"
    title: ClassVar[str] = "reclaim of"

    def stands(self, war: War) -> bool:
        ours = not self.source or war.territories[self.source].owner == self.attacker
        return ours and war.territories[self.target].is_overrun and not war.player_is_out

    def forces(self, war: War) -> Forces:
        return Forces(self.able(war), war.territories[self.target].zombies)

    def headline(self, war: War, forces: Forces) -> tuple[str, str]:
        attackers, zombies = forces
        counts = f"{zombies} left" if attackers is None else f"{attackers} v {zombies}"
        return (
            f"{self.attacker} reclaims {self.target}{self.origin()}: {counts}. Zombies win ties.",
            f"Reclaim {self.target}: {counts}",
        )

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        target = war.territories[self.target]
        self.remove_attackers(war, attackers)
        killed = min(defenders, target.zombies)
        target.zombies -= killed
        if war.combat(self.kind).fallen_join:
            add_zombies(war, self.target, max(0, attackers - (defenders - killed)), "fallen", log)
        if self.forces(war) == (0, 0):  # Only entered losses can say so, and somebody must be left.
            target.zombies = 1

    def told_by_verdict(self, war: War) -> list[tuple[str, str]]:
        told = super().told_by_verdict(war)
        return told if war.combat(self.kind).fallen_join else [*told, (self.target, "zombies")]

    def end(self, war: War, won: bool, log: Log) -> None:
        if won:
            self.move_in(war)
        if not war.combat(self.kind).fallen_join:
            add_zombies(war, self.target, self.attacker_lost, "fallen", log)
        note_last_zombie(war)


class HordeAttack(Battle, kw_only=True, tag="HordeAttack"):
    """Z7 to Z9. Zombies already in the target take no part."""

    kind: ClassVar[str] = "horde"
    call_off: ClassVar[Option | None] = None
    source: str
    is_rout: bool = False
    """Shambler's dice settle it."""

    def places(self) -> tuple[str, ...]:
        return self.source, self.target

    def stands(self, war: War) -> bool:
        target = war.territories[self.target]
        held = target.known and target.armies > 0 and target.owner in (None, self.defender)
        return held and war.territories[self.source].is_overrun

    def forces(self, war: War) -> Forces:
        return Forces(war.territories[self.source].zombies - 1, war.territories[self.target].armies)

    def sequel(self, war: War, won: bool) -> list[Step[War, Any]]:
        return [] if won else [purge_at_once(self.defender, self.target)]

    def headline(self, war: War, forces: Forces) -> tuple[str, str]:
        assert forces.attackers is not None
        infected = "infected " if war.territories[self.target].is_infected else ""
        return (
            f"{self.source} attacks {infected}{self.target}: {counted(forces.attackers, 'zombie')} "
            f"against {counted(forces.defenders, 'army', 'armies')}. Zombies win ties.",
            f"{self.source} attacks {self.target}: {forces.attackers} v {forces.defenders}",
        )

    def remove(self, war: War, attackers: int, defenders: int, log: Log) -> None:
        war.territories[self.source].zombies -= attackers
        war.kill(self.target, defenders)

    def end(self, war: War, won: bool, log: Log) -> None:
        source = war.territories[self.source]
        war.this_turn.outranks.pop(self.target, None)
        if won:
            moving, source.zombies = source.zombies - 1, 1
            war.territories[self.target].zombies += moving
            spend(war, self.target, moving)
            cost = self.attacker_lost if self.is_rout else None
            overrun(war, self.target, self.defender_lost, "fallen", log, cost)
        else:
            add_zombies(war, self.target, self.defender_lost, "fallen", log)
        war.this_turn.spent[self.source] = source.zombies


def horde_attacks(war: War, source: str, name: str, by_lot: bool, log: Log) -> None:
    """Begin the attack on a territory whose armies are known, and settle it if it is a rout."""
    target = war.territories[name]
    war.tell(
        log, HordeAttacks(source, name, target.armies, target.is_infected, by_lot), source, name
    )
    war.to_do.explain(source, path=(source, name))
    attack = HordeAttack(
        attacker=HORDE, defender=target.owner or DEFENDER, source=source, target=name
    )
    is_last = war.is_last_territory(name)
    if war.rules.routs == "settle" and not is_last:
        odds = shown_odds(war.combat("horde"), war.territories[source].zombies - 1, target.armies)
        if odds and odds >= ROUT:
            attack.is_rout, attack.first_odds = True, odds
            # Its own dice, so that a rout goes the same way at every level of tracking.
            attack.fight_out(war, Chance(mixed(war.chance.seed, "rout", war.round, source)), log)
    war.push(EndBattle(attack) if attack.is_rout else attack)
