"""The rules of the town, in our own words."""

from companion.kit.language import say
from companion.kit.topics import Topic
from companion.pvz.texts import help as shared
from companion.pvz_town.options import AdvancedRules, TownRules


def topics(rules: TownRules) -> list[Topic]:
    return [
        _goal(rules),
        _set_up(rules),
        *_deploying(),
        *_invading(),
        shared.dice(),
        _collecting(rules),
        shared.cards(),
        Topic(
            "maneuver",
            say("The maneuver"),
            say(
                "End your turn with one move, if you like. Take any number of units from one "
                "territory to another, through your own land. One stays behind."
            ),
            terms=(say("maneuver"),),
        ),
    ]


def _goal(rules: TownRules) -> Topic:
    text = (
        say(
            "Plants and Zombies fight over the town's 30 territories. Wipe out the other side to "
            "win. Garden gnomes belong to nobody, and only defend."
        )
        if rules.is_domination
        else say(
            "Plants and Zombies fight over the town's 30 territories. Collect three objectives to "
            "win, or wipe out the other side. Garden gnomes belong to nobody, and only defend."
        )
    )
    more = say("In a turn you deploy, invade, collect and maneuver, in that order.")
    return Topic("goal", say("The fight for the town"), text, more, (say("gnomes"),))


def _set_up(rules: TownRules) -> Topic:
    text = (
        say(
            "Wagons and gnomes are dealt at random. Then you take turns to place 24 units each: "
            "first on empty territories, then on your own. Whoever places last begins."
        )
        if isinstance(rules, AdvancedRules)
        else say(
            "A scenario says where every unit, wagon and objective starts. Then each of you "
            "throws a die, and the higher begins."
        )
    )
    more = say("Shuffle each faction's deck, and put it by its player. Nobody starts with a card.")
    return Topic("set-up", say("Setting up"), text, more, (say("scenario"),))


def _deploying() -> list[Topic]:
    return [
        Topic(
            "deploy",
            say("Deploying"),
            say(
                "You get a unit for every 3 territories and station wagons that you hold, and "
                "always 3 at least. A region that is all yours adds its bonus. Put them all on "
                "your own territories."
            ),
            say("A region is the territories of one colour. A wagon never moves."),
            (say("deploy"), say("wagon"), say("wagons"), say("region"), say("regions")),
        ),
        Topic(
            "trading",
            say("Trading cards"),
            say(
                "Once a turn, before you invade, you can discard cards with 2 to 10 coins for "
                "more units. Coins are worth more together."
            ),
            say("From 2 to 10 coins give 2, 4, 7, 10, 13, 17, 21, 25 or 30 units."),
            (say("trade"),),
        ),
    ]


def _invading() -> list[Topic]:
    return [
        Topic(
            "invading",
            say("Invading"),
            say(
                "Invade any neighbour, as often as you like, but leave one unit at home. You may "
                "stop after any throw. If no defender is left, move in."
            ),
            say(
                "Waterways join territories too. Those who threw last must move in, and more may "
                "follow. The other player throws for gnomes, with all the dice that they can."
            ),
            (say("invade"), say("invades"), say("invasion")),
        ),
        Topic(
            "fog",
            say("Fog"),
            say("Only 2 dice can attack a territory that lies in fog."),
            say("Fog does not hinder an attack out of it."),
            (say("fog"),),
        ),
    ]


def _collecting(rules: TownRules) -> Topic:
    if rules.is_domination:
        text = say("After invading, draw one card if you conquered any territory.")
        return Topic("objectives", say("Earning a card"), text)
    return Topic(
        "objectives",
        say("Objectives"),
        say(
            "After invading, take one objective that you have achieved. It is yours for good. If "
            "you take none, draw one card if you conquered any territory."
        ),
        say("A Strategic Site does nothing in a battle, but some objectives ask for it."),
        (say("objective"), say("objectives"), say("site")),
    )
