"""Z18: how a game ends."""

from companion.kit.events import Log
from companion.kit.prompts import Choice, Option, Prompt
from companion.kit.state import Result, Step
from companion.kit.words import listed
from companion.zombie_risk.events import ContinentCleared
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.holders import WhoHolds, follow_eliminations

CLAIM = Option("claim", "Claim victory", drastic=True)
PARTIAL_VICTORY = "Every continent you stand in is yours, and clean."


def safe_continents(war: War) -> list[str]:
    """The last human's continents, if each one that they stand in is wholly theirs and clean."""
    if war.stand or len(war.living) != 1 or not war.knows_holdings(war.living[0]):
        return []
    held = war.held_by(war.living[0])
    whole = war.world.regions_within({name for name in held if not war.territories[name].zombies})
    covered = sum(len(war.world.regions[name].territories) for name in whole)
    return whole if covered == len(held) else []


def win(war: War, winner: str | list[str], short: str, text: str) -> None:
    winners = [winner] if isinstance(winner, str) else winner

    def fate(name: str) -> str:
        human = war.humans[name]
        if name in winners:
            return "won"
        if human.out or human.turned:
            return "eaten" if human.turned else "conquered"
        if name not in war.living:
            return "left"
        return "eaten" if HORDE in winners else "survived"

    war.result = Result(winners, text, short, {name: fate(name) for name in war.players})


def claim_partial_victory(war: War) -> None:
    (winner,) = war.living
    text = f"{winner} wins a partial victory, with {listed(safe_continents(war))} safe."
    win(war, winner, f"Partial victory for {winner}", text)


def end_round(war: War) -> None:
    """The house rule of survival needs a whole round after the one that left a human alone."""
    if war.rules.survival and war.alone_since is not None and war.round > war.alone_since:
        (winner,) = war.living
        win(war, winner, f"{winner} survives", f"{winner} wins by lasting a whole round alone.")


def is_clean(war: War, continent: str) -> bool:
    """As far as Shambler knows."""
    return not any(
        war.territories[name].zombies for name in war.world.regions[continent].territories
    )


def clear_continent(war: War, continent: str, log: Log) -> None:
    war.fallen.remove(continent)
    log.append(ContinentCleared(continent))


class Review(Step[War, None], tag="Review"):
    """Follows whatever may have cleared a continent or ended the game."""

    def play(self, war: War, value: None, log: Log) -> None:
        if war.is_horde_level:
            follow_eliminations(war)
            if war.turn != HORDE:
                war.push(WhoHolds())
        for continent in [*war.fallen]:
            if is_clean(war, continent):
                clear_continent(war, continent, log)
        living = war.living
        if len(living) != 1 or war.stand:
            war.alone_since = None
        elif war.alone_since is None:
            war.alone_since = war.round
        if not living or not any(territory.armies for territory in war.territories.values()):
            win(war, HORDE, "The horde wins", "The horde wins: no human is left.")
        elif not (safe := safe_continents(war)):
            war.victory_declined = False
        elif len(safe) == len(war.world.regions):
            text = f"{living[0]} wins a total victory: the whole world, and not one zombie."
            win(war, living[0], f"Total victory for {living[0]}", text)
        elif not war.victory_declined:
            war.push(OfferVictory())


class OfferVictory(Step[War, str | None], tag="OfferVictory"):
    def ask(self, war: War) -> Prompt | None:
        safe = safe_continents(war)
        if not safe or war.victory_declined:
            return None
        return Choice(
            text=f"{war.living[0]} is the last human, and holds {listed(safe)} clean. "
            "Claim a partial victory, or play on for the world?",
            short="Partial victory?",
            actor=war.living[0],
            options=(CLAIM, Option("play-on", "Play on")),
            default=CLAIM.id,
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value == CLAIM.id:
            claim_partial_victory(war)
        elif value:
            war.victory_declined = True
