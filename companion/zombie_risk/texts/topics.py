"""The rules in our own words, for "Teach us", the help page and each phase's reminder."""

from companion.kit.language import say
from companion.kit.topics import Topic
from companion.zombie_risk.options import RESCUE_ROUND, Rules


def reminder(phase: str) -> str:
    match phase:
        case "setup":
            return say(
                "Share out the territories, start the outbreak, then place the other armies."
            )
        case "reinforce":
            return say(
                "Take 1 army for every 3 territories, at least 3, and each whole continent's bonus."
            )
        case "attack":
            return say("The highest dice are compared. Defenders win ties, and zombies always do.")
        case "fortify":
            return say("Move armies once. Then 1 army turns in each of your infected territories.")
    return say("The horde grows, attacks the most armies next to it, and marches. It wins ties.")


def topics(rules: Rules) -> list[Topic]:
    """Those of conquest. Last stand shares `fighting` and `the_horde`."""
    return [_goal(rules), *_turns(rules), *fighting(rules), *the_horde(rules), *_falls(rules)]


def _goal(rules: Rules) -> Topic:
    if rules.rescue:
        text = say(
            "You fight each other for the world, while Shambler plays a horde of zombies. Whoever "
            "holds the most territories after round {round} wins. If the horde has overrun too "
            "many by then, you all lose.",
            round=RESCUE_ROUND,
        )
    else:
        text = say(
            "You fight each other for the world, while Shambler plays a horde of zombies. The "
            "last human wins by holding only whole continents with no zombies. If nobody is left, "
            "the horde wins."
        )
    more = say("The last human may also play on for all 42 territories, which is a total victory.")
    if rules.survival:
        more = say("By our house rule, the last human also wins by lasting one more whole round.")
    return Topic("goal", say("How to win"), text, more, (say("last human"), say("partial victory")))


def _turns(rules: Rules) -> list[Topic]:
    worth = (
        say("The first set gives 4 armies, then 6, 8, 10, 12 and 15, and then 5 more each time.")
        if rules.sets == "rising"
        else say(
            "Three artillery give 4 armies, three infantry 6, three cavalry 8, and one of each 10."
        )
    )
    return [
        Topic(
            "set-up",
            say("Setting up"),
            say(
                "Everyone takes a colour, and one more is for the zombies. Every territory starts "
                "with 1 army, and cards pick those where zombies break out. Then you take turns "
                "to place the rest of your armies."
            ),
            say(
                "Two cards are drawn for each player, and each puts 3 zombies there. Redraw any "
                "wild card, and shuffle them all back."
            ),
            (say("outbreak"),),
        ),
        Topic(
            "reinforce",
            say("New armies"),
            say(
                "Your turn starts with new armies: 1 for every 3 territories that you hold, and "
                "at least 3. A whole continent adds the bonus printed on the board. Put them on "
                "any of your territories."
            ),
        ),
        Topic(
            "attack",
            say("Attacking a player"),
            say(
                "Attack a neighbour as often as you like, leaving 1 army at home. Throw a die for "
                "each attacker, up to 3, and the defender throws up to 2. If the last defender "
                "falls, move in at least as many armies as you threw dice."
            ),
            say(
                "In an infected territory, the dead of both sides rise as zombies. Take a "
                "player's last territory, and you get their cards."
            ),
        ),
        Topic(
            "cards",
            say("Cards and sets"),
            say(
                "If you take a player's territory in your turn, draw one card. Three alike, or "
                "one of each, make a set, which you trade for armies as your turn starts. Each "
                "card that you trade puts 3 zombies in its territory."
            ),
            " ".join(
                [
                    worth,
                    say(
                        "With 5 cards you must trade. A wild card fits any set, and you pick its "
                        "territory. If a traded card is your own territory, it gets 2 more "
                        "armies, once a turn. Killing the last zombie earns an extra card."
                    ),
                ]
            ),
            (say("set"), say("wild card")),
        ),
    ]


def fighting(rules: Rules) -> list[Topic]:
    reach = (
        say(
            "To end your turn, you may move armies once, from one of your territories to a "
            "neighbour of yours. Leave at least 1 behind."
        )
        if rules.fortify == "adjacent"
        else say(
            "To end your turn, you may move armies once, as far as you like along your own "
            "territories. Leave at least 1 behind."
        )
    )
    purged = (
        say(
            "Armies that you lose rise as zombies when you stop or win, and you may purge those "
            "too."
        )
        if rules.purge_fallen == "rise"
        else say("Armies that you lose stay dead.")
    )
    reclaimed = (
        say(
            "Armies that you lose rise there when the battle ends, so a costly win leaves it "
            "infected."
        )
        if rules.reclaim_fallen == "at-end"
        else say("Armies that you lose join the zombies after each throw.")
    )
    purge = say(
        "To purge is to fight the zombies in your own territory, with up to 3 dice against their "
        "{dice}.",
        dice=rules.purge_dice,
    )
    reclaim = say(
        "To reclaim is to attack an overrun territory from next door, with up to 3 dice against 3."
    )
    return [
        Topic(
            "dice",
            say("Comparing dice"),
            say(
                "Each side's highest dice are compared, then the next highest. The lower die of "
                "each pair loses a piece. A defending player wins ties, and zombies always do."
            ),
        ),
        Topic(
            "fortify", say("Moving armies"), reach, say("Zombies never travel with your armies.")
        ),
        Topic(
            "infection",
            say("Infection"),
            say(
                "A territory with both armies and zombies is infected. As its holder's turn ends, "
                "1 army there turns into a zombie. With no army left, it is overrun."
            ),
            terms=(say("infected"), say("infection"), say("overrun")),
        ),
        Topic(
            "purge",
            say("Purging"),
            f"{purge} {purged}",
            say("Nobody stays behind, so losing every army loses the territory."),
            (say("purge"),),
        ),
        Topic(
            "reclaim",
            say("Reclaiming"),
            f"{reclaim} {reclaimed}",
            say("It earns no card."),
            (say("reclaim"),),
        ),
    ]


def the_horde(rules: Rules) -> list[Topic]:
    growth = (
        say(
            "Each overrun territory gains half as many zombies as it has neighbours, and at least "
            "1."
        )
        if rules.growth == "all"
        else say(
            "Each overrun territory gains half as many zombies as it has human neighbours, and at "
            "least 1."
        )
    )
    stops = (
        say("It fights until it wins or has 1 zombie left.")
        if rules.horde_stops == "at-one"
        else say("It fights until it wins or has fewer than 4 zombies.")
    )
    return [
        Topic(
            "horde",
            say("The horde's turn"),
            " ".join([say("After the last player, the horde grows, attacks and marches."), growth]),
            say(
                "There are never more than {cap} zombies, and as many again for each player that "
                "they finish. Unless you play with every zombie on the board, one figure may "
                "stand for many: the screens have the true count.",
                cap=rules.cap,
            ),
            (say("horde"), say("cap")),
        ),
        Topic(
            "horde-attack",
            say("The horde attacks"),
            say(
                "Each horde of 4 or more attacks the neighbour with the most armies. It throws up "
                "to {dice} dice against your 3, and wins ties. Your dead rise where they fell.",
                dice=rules.horde_dice,
            ),
            " ".join(
                [
                    say(
                        "The largest goes first. Between equals it picks an infected territory, "
                        "and then by lot. If you hold, you may purge at once."
                    ),
                    stops,
                ]
            ),
        ),
        Topic(
            "march",
            say("The horde marches"),
            say(
                "A horde with no humans next to it leaves 1 zombie, and the rest take a step "
                "towards the nearest humans."
            ),
            say("Zombies that have just fought or risen stay where they are."),
            (say("marches"),),
        ),
    ]


def _falls(rules: Rules) -> list[Topic]:
    panic = (
        say(
            "Each overrun territory on their cards gains 4 zombies. Each wild card adds 2 "
            "wherever there are any."
        )
        if rules.panic == "named"
        else say(
            "Every overrun territory gains 4 zombies, and each of their wild cards adds 2 "
            "wherever there are any."
        )
    )
    return [
        Topic(
            "continents",
            say("A continent is lost"),
            say(
                "When all of a continent is overrun, the horde gets its bonus in zombies, once a "
                "game. Until it is clean again, it gives no armies to anybody."
            ),
        ),
        Topic(
            "panic",
            say("The panic"),
            " ".join(
                [say("When the zombies take a player's last territory, the world panics."), panic]
            ),
            terms=(say("panic"),),
        ),
    ]
