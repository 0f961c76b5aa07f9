"""What the table sees of Last stand: the goal, the rules, the labs' cards and the board."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from companion.kit.corrections import Fix
from companion.kit.language import say, say_count
from companion.kit.orders import Check, Order, Pieces, alike, whose
from companion.kit.prompts import Item
from companion.kit.words import listed
from companion.zombie_risk.last_stand.labs import CURE, LABS, lab_card, stand_of
from companion.zombie_risk.last_stand.state import LAST_ROUND, SCALES
from companion.zombie_risk.state import War
from companion.zombie_risk.texts.names import places

LURE = "A horde attacks its neighbour with the most armies, so a decoy can keep it off a lab."


def goal(war: War) -> str:
    stand = stand_of(war)
    progress = f"Cure {stand.found} of {stand.needed}, round {max(1, war.round)} of {LAST_ROUND}."
    return progress if war.result else f"{progress} Hold at dawn: {listed(stand.labs)}."


def reminder(war: War) -> str:
    """Empty in the horde's turn, which is the same as in conquest."""
    match war.phase:
        case "setup":
            return (
                "Reclaim labs, and hold them through the horde's turn. You are all on one side, "
                f"and nobody holds cards. {LURE} Last stand is Shambler's own game."
            )
        case "dawn":
            return (
                "An air strike destroys half of a horde. An airdrop gives everyone more armies in "
                "this round. A lab that you give up is replaced by lot."
            )
        case "reinforce" if len(war.players) == 1:
            return f"Place your armies in any of your territories. {LURE}"
        case "reinforce":
            return (
                "Place armies on your land, or on a friend's in or beside a lab. Use the holder's "
                "colour. If you border no horde, you may first take over a friend's territory, "
                f"but not their last. {LURE}"
            )
        case "attack":
            return (
                "Reclaim labs: zombies win ties. Reclaiming is 3 dice to 3, and your fallen rise "
                f"there. Purging your own territory is 3 dice to {war.rules.purge_dice}. An "
                "infected lab counts, if an army still stands in it at dawn."
            )
        case "fortify":
            reach = "to a neighbour" if war.rules.fortify == "adjacent" else "along your own land"
            return (
                f"Move armies once, {reach}. Leave one behind. Then one army turns in each of your "
                "infected territories. To hold a territory takes nearly 2 armies for each zombie "
                "that attacks."
            )
    return ""


def board(war: War) -> dict[str, Any]:
    stand = stand_of(war)
    counts = {"found": stand.found, "needed": stand.needed, "last_round": LAST_ROUND}
    return counts | {"labs": [*stand.labs]}


def cure_fix(war: War) -> Fix:
    stand = stand_of(war)
    about = "Game", "Cure", "Parts found", stand.found
    fix = Fix(("last_stand", "found"), *about, max=stand.needed, place="")
    return fix.sets(partial(setattr, stand, "found"))


def problems(war: War) -> Iterator[str]:
    stand = war.stand
    if (stand is not None) != (war.rules.goal == "last-stand"):
        yield "the labs do not match the goal"
    elif stand and len(war.players) not in SCALES:
        yield "Last stand cannot be played by so many players"
    elif stand:
        cards = [*stand.labs, *stand.closed]
        if len(set(cards) & set(war.territories)) < len(cards):
            yield "a lab is not on the map, or is there twice"


def cards(war: War) -> Pieces:
    stand = stand_of(war)
    piles = {LABS: stand.labs, CURE: stand.closed}
    return {pile: dict.fromkeys(map(lab_card, names), 1) for pile, names in piles.items() if names}


def is_pile(place: str) -> bool:
    return place in (LABS, CURE)


def card_lines(orders: Sequence[Order]) -> list[Item]:
    lines = []
    for same in alike(orders, lambda order: order.verb):
        names, count = places(whose(order.piece) for order in same), len(same)
        if same[0].verb == "add":
            text = say_count(
                "Lay the card of {places} face up, to mark the lab.",
                "Lay the cards of {places} face up, to mark the labs.",
                count,
                places=names,
            )
        elif same[0].verb == "move":
            text = say("Move {places} to the cure's pile.", places=names)
        else:
            text = say("Put {places} back in the deck.", places=names)
        lines.append(Item(text, orders=tuple(same)))
    return lines


def pile_line(check: Check) -> Item:
    names = places(map(whose, check.standing)) or say("none")
    if check.place == LABS:
        return Item(say("Cards face up, for the labs: {places}", places=names), checks=(check,))
    return Item(say("Cards on the cure's pile: {places}", places=names), checks=(check,))
