"""A player's attacks and fortifying, with full tracking."""

from collections.abc import Iterator

from companion.kit.events import Log
from companion.kit.odds import shown_odds
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, Choice, Number, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import Attacked
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.endings import claim_partial_victory
from companion.zombie_risk.rules.moves import END_TURN, end_turn
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import CLAIM, claim_options
from companion.zombie_risk.steps.fights import Invasion, Purge, Reclaim, move, report_move
from companion.zombie_risk.texts import labels, questions

PURGE = "purge:"
TO = ">"
"""An option's id is "purge:Peru", or "Peru>Brazil" for an attack or a move."""
GOOD_ODDS = 0.7


def _battles_from(war: War, name: str) -> Iterator[tuple[labels.Fight, str, int, int]]:
    """Each one's kind, target, attackers and defenders."""
    here = war.territories[name]
    if here.zombies:
        yield "purge", name, here.armies, here.zombies
    for other in war.world.neighbours[name] if here.armies > 1 else ():
        target = war.territories[other]
        if target.owner is None:
            yield "reclaim", other, here.armies - 1, target.zombies
        elif target.owner != war.turn and not war.stand:
            yield "attack", other, here.armies - 1, target.armies


class Attack(Step[War, str | None], tag="Attack"):
    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out:
            return None
        options = [Option(DONE, labels.end_attacks()), *claim_options(war)]
        likely, best = DONE, GOOD_ODDS
        for name in war.held_by(war.turn):
            for kind, target, *forces in _battles_from(war, name):
                key = PURGE + name if kind == "purge" else name + TO + target
                odds = shown_odds(war.combat("classic" if kind == "attack" else kind), *forces)
                about = labels.place(name), (name, target), labels.against(*forces)
                shown = odds if war.rules.show_odds else None
                options.append(Option(key, labels.fight(kind, target, name), *about, shown))
                if name == war.this_turn.last_territory and odds and odds > best:
                    likely, best = key, odds
        if len(options) > 1:
            options.append(end_turn())
        return Choice(
            **questions.attack(war.turn),
            topics=("attack", "dice", "purge"),
            actor=war.turn,
            options=tuple(options),
            default=likely,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == END_TURN:
            war.this_turn.next_move = END_TURN
        elif value == CLAIM:
            claim_partial_victory(war)
        elif value and value != DONE:
            source, _, target = value.removeprefix(PURGE).partition(TO)
            war.this_turn.last_territory = source
            if war.plays(war.turn) == "bot":
                log += NewScene(), Attacked(war.turn, source, target or source)
            war.push(_battle(war, source, target), self)


def _battle(war: War, source: str, target: str) -> Purge | Invasion | Reclaim:
    if not target:
        return Purge(attacker=war.turn, defender=HORDE, target=source)
    if owner := war.territories[target].owner:
        return Invasion(attacker=war.turn, defender=owner, source=source, target=target)
    return Reclaim(attacker=war.turn, defender=HORDE, source=source, target=target)


def destinations(war: War, source: str, held: list[str]) -> list[str]:
    """Z22: where armies may fortify to."""
    if war.rules.fortify == "adjacent":
        return [name for name in war.world.neighbours[source] if name in held]
    return [*war.world.distances([source], through=held)][1:]


class Fortify(Step[War, str | None], tag="Fortify"):
    def ask(self, war: War) -> Prompt | None:
        if war.this_turn.next_move == END_TURN:
            return None
        held = war.held_by(war.turn)
        moves = [
            Option(
                source + TO + target,
                labels.move(source, target),
                labels.place(source),
                (source, target),
            )
            for source in held
            if war.territories[source].armies > 1
            for target in destinations(war, source, held)
        ]
        return Choice(
            **questions.fortify(war.turn),
            topics=("fortify", "cards"),
            actor=war.turn,
            options=(end_turn(DONE), *moves),
            default=DONE,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value and value != DONE:
            if war.plays(war.turn) == "bot":
                log.append(NewScene())
            war.push(FortifyWith(*value.split(TO)))


class FortifyWith(Step[War, int | None], tag="FortifyWith"):
    source: str
    target: str

    def ask(self, war: War) -> Prompt | None:
        held = war.held_by(war.turn)
        most = war.territories[self.source].armies - 1
        if (
            self.source not in held
            or self.target not in destinations(war, self.source, held)
            or not most
        ):
            return None
        return Number(
            **questions.move_in(self.source, self.target),
            actor=war.turn,
            places=(self.source, self.target),
            min=1,
            max=most,
            default=most,
        )

    def play(self, war: War, value: int | None, log: Log) -> None:
        if value is None:  # A correction has spoilt the move, so choose again.
            war.push(Fortify())
            return
        was_asked = war.territories[self.source].armies > 2
        move(war, self.source, self.target, value)
        report_move(war, self.source, self.target, value, was_asked, log)
