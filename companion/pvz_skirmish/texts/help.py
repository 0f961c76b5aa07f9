"""The rules of the skirmish, in our own words."""

from companion.kit.language import say, say_count
from companion.kit.topics import Topic
from companion.pvz.texts import help as shared
from companion.pvz.texts.names import sentences
from companion.pvz_skirmish.options import Rules


def topics(rules: Rules) -> list[Topic]:
    return [*_the_game(rules), *_a_turn(), *_actions(), shared.dice(), *_cards(rules)]


def _the_game(rules: Rules) -> list[Topic]:
    zombies_win = say_count(
        "The Zombies win if one of them reaches the porch.",
        "The Zombies win if they reach the porch in {count} lanes.",
        rules.lanes_to_breach,
    )
    return [
        Topic(
            "goal",
            say("Front Yard Skirmish"),
            sentences(
                say("Zombies cross the lawn, and plants defend the house."),
                zombies_win,
                say("The Plants win when no zombie is left."),
            ),
            say("The Zombies go first. A unit that is lost never comes back."),
            (say("porch"),),
        ),
        Topic(
            "yard",
            say("The front yard"),
            say(
                "Lay the board lawn side up, with the house on your left. We call the lanes A to E "
                "from the top. In each, zombies walk from the sidewalk over squares 1 to 9."
            ),
            say(
                "The Plants start with {plants} units in reserve, and the Zombies with {zombies}. "
                "Each side starts with two cards.",
                plants=rules.plant_reserve,
                zombies=rules.zombie_reserve,
            ),
            (say("lane"), say("sidewalk"), say("reserve")),
        ),
    ]


def _a_turn() -> list[Topic]:
    return [
        Topic(
            "turn",
            say("Units and actions"),
            say(
                "Each turn begins with two dice. You pick one for the units that you deploy. The "
                "other is how many of your groups may act."
            ),
            say("A group is all that stands on one square. Each acts once a turn at most."),
            (say("action"), say("actions"), say("group")),
        ),
        Topic(
            "deploy",
            say("Deploying"),
            say(
                "Zombies enter on the sidewalk. Plants go on any square without zombies, and "
                "never move. You may not bring a square above 3."
            ),
            say("You must deploy all that the die gives. Any that do not fit stay in reserve."),
            (say("deploy"),),
        ),
        Topic(
            "advance",
            say("The advance"),
            say(
                "After the Zombies deploy, each of their groups steps forward for free. Those "
                "nearest the house go first. A group with plants in its way eats instead."
            ),
            say("Groups never join: one with zombies in its way waits."),
            (say("advance"),),
        ),
        Topic(
            "eating",
            say("Eating"),
            say(
                "Throw a die for each zombie, 3 at most. Each 4, 5 or 6 eats a plant, and the "
                "zombies step in if none is left."
            ),
            say("Eating takes no action. The Plants cannot defend or play a card against it."),
            (say("eat"), say("eaten")),
        ),
    ]


def _actions() -> list[Topic]:
    return [
        Topic(
            "zombie-actions",
            say("The Zombies' actions"),
            say(
                "For one action, a group steps into the empty square ahead, or attacks the plants "
                "there with one throw. If it clears that square, it moves in."
            ),
            say("No zombie has to stay behind. You may leave actions unused."),
        ),
        Topic(
            "shooting",
            say("The Plants' actions"),
            say(
                "For one action, a group shoots at the nearest zombies ahead in its lane: a die "
                "for each plant, and each 6 hits. Or it attacks zombies right in front of it, with "
                "one throw. All shooting comes first."
            ),
            say(
                "Plants shoot past other plants, with 3 dice at most. Shambler sets up the "
                "likeliest attack: throw for it, or pick another group."
            ),
            (say("shoots"),),
        ),
    ]


def _cards(rules: Rules) -> list[Topic]:
    draws = say_count(
        "You draw {count} card as your turn ends.",
        "You draw {count} cards as your turn ends.",
        rules.cards_a_turn,
    )
    upgrades = say(
        "Before your first action, you can discard cards to buy an upgrade with their coins. Most "
        "upgrades last the whole game."
    )
    more = say("The rulebook gives no upgrade's cost or power, so enter each when you buy it.")
    terms = say("upgrade"), say("upgrades")
    return [
        shared.cards(),
        Topic("upgrades", say("Upgrades"), sentences(draws, upgrades), more, terms),
    ]
