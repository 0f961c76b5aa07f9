"""The rules that all three modes share, in our own words."""

from companion.kit.language import say
from companion.kit.topics import Topic


def dice() -> Topic:
    return Topic(
        "dice",
        say("Comparing dice"),
        say(
            "Plants throw green and Zombies grey: up to 3 dice to attack and 2 to defend, one for "
            "each unit. Highest meets highest, and second meets second. The lower die of each "
            "pair loses a unit, and the defender wins ties."
        ),
        say("A die with no opponent does nothing. Throw both colours into the tray together."),
        (say("dice"),),
    )


def cards() -> Topic:
    return Topic(
        "cards",
        say("Faction cards"),
        say(
            "A card has coins and a power, and you use it for one or the other. Shambler does not "
            "know what yours say. To use a power, choose Play a card and tell it."
        ),
        say(
            "Either side may play any number of cards, before a throw or just after it. A card "
            "counts for one throw unless it says that it lasts the invasion. Used cards go face "
            "up beside their deck, and are shuffled when that runs out. A bot's cards lie face "
            "up, and you draw them for it."
        ),
        (say("card"), say("cards"), say("coins")),
    )
