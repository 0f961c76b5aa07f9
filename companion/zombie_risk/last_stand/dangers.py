"""Which goals the coming night puts in danger, and why, from what Shambler knows of the board."""

from collections.abc import Collection

from companion.kit.language import say
from companion.kit.prompts import Item
from companion.zombie_risk.last_stand.goals import goal_places
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.rules.horde import growth, human_neighbours
from companion.zombie_risk.state import War
from companion.zombie_risk.texts.names import brief, place


def threats(war: War, name: str, cleared: Collection[str] = ()) -> dict[str, int]:
    """The hordes that could attack it tonight, once grown, if `cleared` is reclaimed first.

    An infected territory that is known to be down to one army will be a horde by then.
    """
    grown = {}
    for other in war.world.neighbours[name]:
        there = war.territories[other]
        is_falling = there.is_infected and there.known and there.armies == 1
        if (not there.armies or is_falling) and other not in cleared:
            grown[other] = there.zombies + is_falling + growth(war, other)
    return {horde: zombies for horde, zombies in grown.items() if zombies >= RESTLESS}


def dangers(war: War) -> list[Item]:
    """A line for each goal in human hands that may give nothing at dawn, the worst first."""
    found: list[tuple[int, Item]] = []
    for goal in goal_places(war):
        if war.territories[goal].armies:
            hordes = sorted(threats(war, goal).items(), key=lambda each: -each[1])
            lines = ((zombies, _danger(war, goal, horde, zombies)) for horde, zombies in hordes)
            found += [(zombies, line) for zombies, line in lines if line][:1]
    return [line for _, line in sorted(found, key=lambda each: -each[0])]


def _danger(war: War, goal: str, horde: str, zombies: int) -> Item | None:
    """None where a decoy is known to draw that horde away."""
    here = war.territories[goal]
    others = [war.territories[name] for name in human_neighbours(war, horde) if name != goal]
    about = {"count": zombies, "horde": place(horde), "place": place(goal)}
    short = say("{place} may draw {count}", place=brief(goal), count=zombies)
    if not others:
        text = say("The {count} zombies in {horde} have nothing to attack but {place}.", **about)
        short = say("{count} will attack {place}", place=brief(goal), count=zombies)
    elif not (here.known and all(each.known for each in others)):
        text = say("A big garrison in {place} will draw the {count} zombies in {horde}.", **about)
    elif max(each.armies - each.is_infected for each in others) > here.armies:
        return None
    else:
        text = say("Your garrison in {place} draws the {count} zombies in {horde}.", **about)
    return Item(text, places=(horde, goal), short=short)
