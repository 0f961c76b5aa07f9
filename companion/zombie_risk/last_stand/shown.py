"""What the table sees of Last stand: the goal, the rules, the labs' cards and the board."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.kit.checklist import Pieces
from companion.kit.corrections import Fix
from companion.kit.prompts import Change, Item
from companion.kit.words import listed
from companion.zombie_risk.last_stand.labs import stand_of
from companion.zombie_risk.last_stand.state import LAST_ROUND, SCALES
from companion.zombie_risk.state import War

CARD = " card"
"""A territory's card is a place of its own in the checklist: "Peru card"."""
LURE = "A horde attacks its neighbour with the most armies, so a decoy can keep it off a lab."
_CARD_WORDS: dict[object, tuple[str, str]] = {
    "lab": ("Lay face up, to mark the labs", "Lab cards"),
    "cure": ("Move to the cure's pile", "To the cure"),
    None: ("Put back in the deck", "To the deck"),
}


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
                f"in that territory. Purging your own territory is 3 dice to {war.rules.purge_dice}. An "
                "infected lab counts, if an army still stands in it at dawn."
            )
        case "fortify":
            reach = "to a neighbour" if war.rules.fortify == "adjacent" else "along your own land"
            return (
                f"Move armies once, {reach}. Leave one behind. Then one army turns in each of your "
                "infected territories. To hold a territory takes nearly 2 armies for each zombie that attacks."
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
    piles = {"cure": stand.closed, "lab": stand.labs}
    return {name + CARD: {"pile": pile} for pile, names in piles.items() for name in names}


def card_line(*changes: Change) -> Item:
    """For cards that all go to the same pile."""
    territories = [change.place.removesuffix(CARD) for change in changes]
    text, short = _CARD_WORDS[changes[0].after.get("pile")]
    return Item(
        f"{text}: {'the card' if len(territories) == 1 else 'the cards'} of {listed(territories)}",
        "Labs",
        places=(territories[0],) if len(territories) == 1 else (),
        short=f"{short}: {listed(territories)}",
        changes=changes,
    )


def _with_cards_merged(lines: list[Item]) -> list[Item]:
    piles: dict[object, list[Change]] = {}
    others = []
    for line in lines:
        if (change := line.changes[0]).place.endswith(CARD):
            piles.setdefault(change.after.get("pile"), []).append(change)
        else:
            others.append(line)
    return [*others, *(card_line(*changes) for changes in piles.values())]


def shared_lines(war: War, lines: list[Item]) -> list[Item]:
    lines = _with_cards_merged(lines)
    return _with_homes_merged(war, lines) if war.phase == "setup" else lines


def _with_homes_merged(war: War, lines: list[Item]) -> list[Item]:
    """At set-up, one line for each player's continents in place of one for each territory."""
    merged = []
    for seat in war.seats:
        one_army = {"armies": 1, "owner": seat.id}
        own = [
            line
            for line in lines
            if [(change.before, change.after) for change in line.changes] == [({}, one_army)]
        ]
        if own:
            changes = tuple(line.changes[0] for line in own)
            home = home_line(war, seat.name, [change.place for change in changes])
            merged.append(replace(home, changes=changes))
            lines = [line for line in lines if line not in own]
    return [*merged, *lines]


def home_line(war: War, player: str, names: list[str]) -> Item:
    regions = {c: r for c, r in war.world.regions.items() if set(names) & set(r.territories)}
    home = "the world" if len(regions) == len(war.world.regions) else listed([*regions])
    others = [name for r in regions.values() for name in r.territories if name not in names]
    but = f", except {listed(others)}" if others else ""
    return Item(
        f"{player}: put 1 army on each territory of {home}{but}",
        short=f"{player}: 1 army on all of {home}{but}",
    )
