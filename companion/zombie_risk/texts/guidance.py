"""What the screens say beside the game: its goal, its meters, and why something is refused."""

from companion.kit.contract import Packing
from companion.kit.language import say, say_count
from companion.kit.prompts import Meter
from companion.zombie_risk.options import RESCUE_ROUND
from companion.zombie_risk.rules.endings import last_human, overrun_limit
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import labels
from companion.zombie_risk.texts.names import briefly, place


def goal(war: War) -> str:
    if war.rules.rescue:
        return say(
            "Hold the most territories after round {round}. You all lose if {count} are overrun "
            "then.",
            round=RESCUE_ROUND,
            count=overrun_limit(war),
        )
    if not (player := last_human(war)):
        return say("Be the last human.")
    if war.rules.survival and war.alone_since is not None:
        return say(
            "{player} wins by holding only whole, clean continents, or by lasting through round "
            "{round}.",
            player=player,
            round=war.alone_since + 1,
        )
    return say("{player} wins by holding only whole, clean continents.", player=player)


def horde_meter(war: War) -> Meter:
    return Meter(say("Zombies"), war.horde_size, war.cap)


def meters(war: War) -> list[Meter]:
    overrun = len(war.overrun_territories())
    if war.rules.rescue:
        rescue = Meter(say("Rescue"), war.round, RESCUE_ROUND)
        return [rescue, Meter(say("Overrun"), overrun, overrun_limit(war)), horde_meter(war)]
    humans = Meter(say("Humans left"), len(war.living), len(war.players))
    return [humans, Meter(say("Overrun"), overrun, len(war.territories)), horde_meter(war)]


def belongings(war: War, player: str) -> list[str]:
    held = war.held_by(player)
    infected = [name for name in held if war.territories[name].zombies]
    lines = [say("Infected: {places}", places=briefly(infected[:1]))] if infected else []
    if len(infected) > 1:
        lines = [say_count("{count} infected", "{count} infected", len(infected))]
    if not war.level.counts_armies:
        return lines
    cards = [] if war.stand else [labels.cards(war.humans[player].cards)]
    armies = labels.armies(sum(war.territories[name].armies for name in held))
    return [*cards, labels.territories(len(held)), armies, *lines]


def part_of_the_board() -> Packing:
    text = say(
        "Shambler knows the zombies, but not your armies or cards. Tell it those, or take a photo, "
        "before you pack the board away."
    )
    return Packing(text, can_take_down=True)


def only_zombies_counted() -> str:
    return say("Only the zombies were counted.")


def deal_not_finished() -> str:
    return say("The deal is not finished. Enter the rest of it, or undo to change it.")


def no_armies_left(player: str) -> str:
    return say("None of {player}'s armies is left to play. Take over another seat.", player=player)


def last_player(player: str) -> str:
    return say(
        "{player} is the last player who is not out. Call it a night instead.", player=player
    )


def holder_without_army(player: str, name: str) -> str:
    return say("{player} holds {place} with no army", player=player, place=place(name))


def armies_without_holder(name: str) -> str:
    return say("{place} has armies but no owner", place=place(name))


def empty_territory(name: str) -> str:
    return say("{place} has neither an army nor a zombie", place=place(name))
