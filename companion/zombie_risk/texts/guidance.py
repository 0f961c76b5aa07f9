"""What the screens say beside each prompt: the rules of the phase, and the goal."""

from companion.zombie_risk.last_stand import shown as last_stand
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.state import War


def reminder(war: War) -> str:
    """The first sentence stands alone, as small screens show no more."""
    rules = war.rules
    if war.stand and (its_own := last_stand.reminder(war)):
        return its_own
    match war.phase:
        case "setup":
            return (
                "Share out the territories, then start the outbreak. Two cards for each player put "
                "3 zombies beside the army there. The other starting armies come last."
            )
        case "reinforce":
            return (
                "Take 1 army for every 3 territories, at least 3. Add each whole continent's "
                "bonus. A fallen continent counts for nothing. With 5 cards you must trade. A set "
                "puts 3 zombies in each territory shown; if one is yours, it gets 2 more armies, "
                "once a turn."
            )
        case "attack":
            purged = "rise when it ends" if rules.purge_fallen == "rise" else "stay dead"
            reclaimed = "when it ends" if rules.reclaim_fallen == "at-end" else "at each throw"
            return (
                "Defenders win ties, and zombies always do. In an infected territory all the dead "
                f"rise. A purge is 3 dice to {rules.purge_dice}, and your fallen {purged}. A "
                f"reclaim is 3 to 3, earns no card, and your fallen rise {reclaimed}."
            )
        case "fortify":
            reach = "to a neighbour" if rules.fortify == "adjacent" else "along your own land"
            return (
                f"Move armies once, {reach}. Leave one behind. Draw a card if you took a player's "
                "territory, and another if you killed the last zombie. Then one army turns in "
                "each of your infected territories."
            )
    return (
        "Move no piece until the horde's checklist. Each overrun territory grows. Those with "
        f"{RESTLESS} or more attack the neighbour with the most armies, {rules.horde_dice} dice to "
        "3, and win ties. The fallen rise, and humans who hold may purge at once. Hordes with no "
        "human neighbour shamble towards the nearest."
    )


def goal(war: War) -> str:
    if war.stand:
        return last_stand.goal(war)
    if len(war.living) == 1:
        or_last = ", or lasting a round" if war.rules.survival else ""
        return f"{war.living[0]} wins by holding only whole, clean continents{or_last}."
    if war.horde_size > war.cap:
        return f"The horde is over its cap of {war.cap}, and gains nothing until there is room."
    return f"Be the last human. Horde: {war.horde_size} of {war.cap}."
