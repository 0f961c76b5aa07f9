"""A player's attack, fortify and end of turn, with full tracking."""

from companion.kit.events import Log
from companion.kit.odds import shown_odds
from companion.kit.prompts import DONE, Choice, Number, Option, Prompt
from companion.kit.state import Step
from companion.zombie_risk.events import CardsEarned, Moved
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules import bot_cards
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.deploy import standing
from companion.zombie_risk.steps.endings import CLAIM, Review, claim_partial_victory
from companion.zombie_risk.steps.fights import Invasion, Purge, Reclaim, move, moved_by_hand
from companion.zombie_risk.steps.spread import spread_infection

PURGE = "purge:"
TO = ">"
"""An option's id is "purge:Peru", or "Peru>Brazil" for an attack or a move."""
GOOD_ODDS = 0.7


class Attack(Step[War, str | None], tag="Attack"):
    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out:
            return None
        classic, purge, reclaim = (war.combat(kind) for kind in ("classic", "purge", "reclaim"))
        options = [Option(DONE, "End attacks")]
        if war.victory_declined:
            options.append(CLAIM)
        likely, best = DONE, GOOD_ODDS
        for name in war.held_by(war.turn):
            territory = war.territories[name]
            battles = []
            if territory.zombies:
                forces = purge, territory.armies, territory.zombies
                battles.append((PURGE + name, f"Purge {name}", (name, name), forces))
            for other in war.world.neighbours[name] if territory.armies > 1 else ():
                target = war.territories[other]
                if target.owner is None:
                    forces = reclaim, territory.armies - 1, target.zombies
                    label = f"Reclaim {other} from {name}"
                elif target.owner != war.turn and not war.stand:
                    forces = classic, territory.armies - 1, target.armies
                    label = f"Attack {other} from {name}"
                else:
                    continue
                battles.append((name + TO + other, label, (name, other), forces))
            for key, label, places, forces in battles:
                odds = shown_odds(*forces)
                shown = odds if war.rules.show_odds else None
                options.append(
                    Option(key, label, name, places, f"{forces[1]} v {forces[2]}", shown)
                )
                if name == war.this_turn.last_territory and odds and odds > best:
                    likely, best = key, odds
        return Choice(
            text=f"{war.turn}: {'purge' if war.stand else 'attack, purge'} or reclaim?",
            short="Attack?",
            actor=war.turn,
            options=tuple(options),
            default=likely,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value is None or value == DONE:
            return
        if value == CLAIM.id:
            claim_partial_victory(war)
            return
        source, _, target = value.removeprefix(PURGE).partition(TO)
        war.this_turn.last_territory = source
        if not target:
            war.push(Purge(attacker=war.turn, defender=HORDE, target=source), self)
        elif owner := war.territories[target].owner:
            war.push(
                Invasion(attacker=war.turn, defender=owner, source=source, target=target), self
            )
        else:
            war.push(Reclaim(attacker=war.turn, defender=HORDE, source=source, target=target), self)


def destinations(war: War, source: str, held: list[str]) -> list[str]:
    """Z22: where armies may fortify to."""
    if war.rules.fortify == "adjacent":
        return [name for name in war.world.neighbours[source] if name in held]
    return [*war.world.distances([source], through=held)][1:]


class Fortify(Step[War, str], tag="Fortify"):
    def ask(self, war: War) -> Prompt | None:
        held = war.held_by(war.turn)
        moves = [
            Option(source + TO + target, f"{source} to {target}", source, (source, target))
            for source in held
            if war.territories[source].armies > 1
            for target in destinations(war, source, held)
        ]
        return Choice(
            text=f"{war.turn}: make one move to fortify, or end the turn.",
            short="Fortify?",
            actor=war.turn,
            options=(Option(DONE, "End turn"), *moves),
            default=DONE,
        )

    def play(self, war: War, value: str, log: Log) -> None:
        if value != DONE:
            war.push(FortifyWith(*value.split(TO)))


class FortifyWith(Step[War, int | None], tag="FortifyWith"):
    source: str
    target: str

    def ask(self, war: War) -> Prompt | None:
        held = war.held_by(war.turn)
        most = war.territories[self.source].armies - 1
        if self.source not in held or self.target not in destinations(war, self.source, held):
            return None
        if not most:
            return None
        return Number(
            text=f"How many armies move from {self.source} ({standing(war, self.source)}) "
            f"to {self.target} ({standing(war, self.target)})?",
            short=f"Move to {self.target}",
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
        if war.territories[self.source].armies > 2:  # Or else the number was not asked.
            moved_by_hand(war, self.source, self.target)
        move(war, self.source, self.target, value)
        log.append(Moved(war.turn, self.source, self.target, value))


class EndTurn(Step[War, None], tag="EndTurn"):
    """Cards are drawn (Z19), and then the infection spreads (Z3)."""

    def play(self, war: War, value: None, log: Log) -> None:
        turn = war.this_turn
        if (turn.conquered or turn.last_zombie) and not war.player_is_out:
            bot_cards.draw(war, CardsEarned(war.turn, turn.conquered, turn.last_zombie), log)
            war.humans[war.turn].cards += turn.conquered + turn.last_zombie
        war.push(Review())
        spread_infection(war, war.turn, log)
