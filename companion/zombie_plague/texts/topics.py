"""The game explained in our own words, for "Teach us" and the help page."""

from companion.kit.language import say
from companion.kit.topics import Topic
from companion.zombie_plague.options import Rules
from companion.zombie_plague.rules.cards import CARDS, WEAPONS
from companion.zombie_plague.texts.cards import card_name, effect


def topics(rules: Rules) -> list[Topic]:
    found = [
        the_game(rules),
        figures(rules),
        moving(),
        searching(),
        cards(),
        attacking(),
        weapons(rules),
    ]
    found += [barricades(rules), zombies(rules), wounds(), breaking_in(), the_car(rules)]
    return found + [nightfall()] * (rules.goal == "nightfall")


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def each_card(wanted: list[str]) -> str:
    return joined(
        *(say("{card}: {effect}", card=card_name(card), effect=effect(card)) for card in wanted)
    )


def the_game(rules: Rules) -> Topic:
    return Topic(
        "game",
        say("Zombie Plague"),
        say(
            "You are humans, and zombies are closing in on a house. You win together if you "
            "search every X, barricade its outer doors and windows, and leave no zombie inside. "
            "The zombies win if you all turn."
        ),
        joined(
            say("In a round each human takes a turn, and then all the zombies do."),
            say(
                "A round with no attack, search or change of barricade wakes a zombie in an empty "
                "room."
            )
            * rules.how_boring,
        ),
        (say("Left to win"),),
    )


def figures(rules: Rules) -> Topic:
    far = say(
        "A zombie that is far from everybody stays on the screen, until Shambler says to put it on."
    )
    return Topic(
        "figures",
        say("Squares and facing"),
        joined(
            say(
                "G14 is the square in column G, row 14, and north is at the top. Every figure "
                "faces one way, and acts only on what is in front of it."
            ),
            far * (rules.pieces == "front"),
        ),
        say("In orders, left, right and forward are the figure's own."),
    )


def moving() -> Topic:
    return Topic(
        "moving",
        say("Your turn"),
        say(
            "You have 4 action points (AP). A step forward or back, a quarter turn, a search, an "
            "attack and a barricade cost 1 each. Shambler suggests a move, but the choice is "
            "yours."
        ),
        say(
            "Nothing is diagonal. Walls, furniture, bushes, barricades and other figures block "
            "the way. Open doors and windows do not."
        ),
        (say("AP"),),
    )


def searching() -> Topic:
    return Topic(
        "searching",
        say("Searching"),
        say(
            "Stand facing a yellow X to search it, and draw a card. Most cards are weapons or "
            "useful things, and some are trouble."
        ),
        say(
            "Each human may search each X once, but one search of it is enough to win. Nobody "
            "searches through a wall. An empty deck is not shuffled again."
        ),
        (say("Search"),),
    )


def cards() -> Topic:
    others = [card for card in CARDS if card not in WEAPONS]
    return Topic(
        "cards",
        say("The cards"),
        say(
            "You can hold one weapon, and any number of items. Keep them in front of you. An "
            "event happens at once, and is then discarded."
        ),
        each_card(others),
        tuple(map(card_name, others)),
    )


def attacking() -> Topic:
    return Topic(
        "attacking",
        say("Attacking"),
        say(
            "Face a zombie and throw one die, for 1 AP a throw. A 6 kills, a 5 pushes it back, "
            "and a 1 is an OOPS that ends your turn or empties your gun. With bare hands you need "
            "the 5 or 6 twice, so run until you find a weapon."
        ),
        say(
            "A push moves a whole line of zombies one square, unless something else is behind them."
        ),
        (say("Attack"), say("OOPS")),
    )


def weapons(rules: Rules) -> Topic:
    held = [card for card in CARDS if card in WEAPONS]
    return Topic(
        "weapons",
        say("Weapons"),
        say(
            "A bullet hits the first figure straight ahead. A shotgun throws for every figure in "
            "its three lanes, friends too. Walls, furniture and barricades stop a shot."
        ),
        joined(
            say("In this game nothing stops a shotgun.") * (rules.shotgun == "all"),
            each_card(held),
        ),
        tuple(map(card_name, held)),
    )


def barricades(rules: Rules) -> Topic:
    return Topic(
        "barricades",
        say("Barricades"),
        say(
            "Face a door or window, from either side, to barricade it. Nobody can pass it then, "
            "so leave a way open until you have searched outdoors."
        ),
        joined(
            say(
                "A wide window takes one barricade for each square. The garage's big door cannot "
                "be barricaded."
            ),
            say("By our house rule, you may take a barricade down for 1 AP.") * rules.take_down,
        ),
        (say("Barricade"),),
    )


def zombies(rules: Rules) -> Topic:
    return Topic(
        "zombies",
        say("The zombies' turn"),
        joined(
            say(
                "Each zombie has 2 AP, to step forward, turn or attack. A new one comes each "
                "round, until there are 4 for each human."
            ),
            say("Shambler decides, and you move the figures by their numbers.")
            * (not rules.zombie_players),
        ),
        say(
            "Zombies that come from cards, and humans who have turned, do not count towards that "
            "limit."
        ),
    )


def wounds() -> Topic:
    return Topic(
        "wounds",
        say("Bites"),
        say(
            "A zombie attacks with two dice, and bites on doubles. You fall back a square and "
            "throw one die: a 1 turns you into a zombie."
        ),
        say(
            "Wounds do not add up. A Med-Pak spares you the throw. If you turn, you may go on "
            "playing your own zombie."
        ),
        (say("doubles"), say("wounded")),
    )


def breaking_in() -> Topic:
    return Topic(
        "breaking-in",
        say("Breaking in"),
        say(
            "Four zombies that stand side by side, one of them at a barricade, break it when "
            "their next turn begins. Kill or push one of them before that to save it."
        ),
    )


def the_car(rules: Rules) -> Topic:
    how = {
        "alone": say("You drive off and win, and the others play on."),
        "together": say("The car then stays ready, and leaves when every human stands beside it."),
        "stalls": say(
            "Then throw once a turn: it starts on a 6. If four zombies reach the car first, they "
            "get you."
        ),
    }
    start = say("With the Car Keys, spend 4 AP in a row at a door of the car.")
    more = say(
        "Those 4 AP may run over two turns. If you do anything else between, or are pushed, you "
        "start again."
    )
    return Topic("car", say("The car"), joined(start, how[rules.car]), more)


def nightfall() -> Topic:
    return Topic(
        "nightfall",
        say("Nightfall"),
        say(
            "This is our own shorter game. You start indoors, each with a bat, and only the "
            "yellow searches count. Win before dark, or the zombies do."
        ),
        terms=(say("daylight"),),
    )
