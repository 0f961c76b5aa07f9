"""The options of the rulings, and the kinds of battle that follow from them."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Struct

from companion.kit.combat import CLASSIC, Combat
from companion.kit.odds import Aftermath, Kind
from companion.kit.setup import Rule
from companion.zombie_risk.presets import MEASURED_DIFFICULTIES, MEASURED_GOALS

HORDE = "Horde"
DEFENDER = "Defender"
"""Whoever holds a territory whose owner is not tracked."""

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25}
OUTBREAK = 3
"""Zombies for each card, at the start (Z2) and in a trade (Z13)."""
RESTLESS = 4
"""A horde of this many attacks (Z6)."""
ROUT = 0.95
"""A horde's attack with at least this chance is a rout."""


class Rules(Struct, frozen=True):
    tracking: Annotated[
        Literal["horde", "full"],
        Rule(
            "Tracking",
            "Horde follows every zombie and leaves the armies to you. Full follows every piece "
            "and checks each move.",
            {"horde": "Horde", "full": "Full"},
            main=True,
            instead={"light": "horde"},
        ),
    ] = "horde"
    deal: Annotated[
        Literal["shambler", "table"],
        Rule(
            "Deal",
            "With full tracking, who shares out the territories.",
            {"shambler": "Shambler deals", "table": "We enter our own"},
            main=True,
            needs={"tracking": "full", "goal": "conquest"},
        ),
    ] = "shambler"
    growth: Annotated[
        Literal["all", "human"],
        Rule(
            "Growth",
            "A horde grows by half of its neighbours, and by at least one.",
            {"all": "All neighbours", "human": "Human neighbours"},
        ),
    ] = "all"
    horde_stops: Annotated[
        Literal["at-one", "below-four"],
        Rule(
            "Horde stops",
            "When a horde that has not won gives up its attack.",
            {"at-one": "With 1 left", "below-four": "With fewer than 4"},
        ),
    ] = "at-one"
    horde_dice: Annotated[
        int,
        Rule(
            "Horde dice",
            "The most dice that a horde attacks with.",
            {3: "3", 2: "2"},
            changeable=True,
        ),
    ] = 3
    purge_dice: Annotated[
        int, Rule("Purge dice", "The most dice that zombies throw in a purge.", {2: "2", 3: "3"})
    ] = 2
    purge_fallen: Annotated[
        Literal["rise", "stay-dead"],
        Rule(
            "Fallen in a purge",
            "What becomes of armies lost while purging.",
            {"rise": "Rise", "stay-dead": "Stay dead"},
        ),
    ] = "rise"
    reclaim_fallen: Annotated[
        Literal["at-end", "each-throw"],
        Rule(
            "Fallen in a reclaim",
            "When armies lost against an overrun territory rise. Each throw is far harsher.",
            {"at-end": "Rise at the end", "each-throw": "Join at each throw"},
        ),
    ] = "at-end"
    cap: Annotated[
        int,
        Rule(
            "Horde cap",
            "The most zombies at once, and as many again for each player they eliminate.",
            range(30, 1000),
            changeable=True,
        ),
    ] = 180
    continent_bonus: Annotated[
        Literal["last", "largest"],
        Rule(
            "Fallen continent",
            "Where the horde gets the bonus of a continent that it overruns.",
            {"last": "Last territory to fall", "largest": "Largest horde"},
        ),
    ] = "last"
    panic: Annotated[
        Literal["named", "every"],
        Rule(
            "Panic",
            "Which overrun territories gain 4 when zombies eliminate a player.",
            {"named": "Those on the cards", "every": "Every one"},
        ),
    ] = "named"
    survival: Annotated[
        bool, Rule("Survival win", "The last human wins by lasting one more whole round.")
    ] = False
    fortify: Annotated[
        Literal["adjacent", "connected"],
        Rule(
            "Fortify",
            "How far the one move at the end of a turn may go.",
            {"adjacent": "To a neighbour", "connected": "Along own land"},
        ),
    ] = "adjacent"
    sets: Annotated[
        Literal["rising", "fixed"],
        Rule(
            "Card sets",
            "Worth 4, 6, 8, 10, 12, 15 and then 5 more each, or 4 to 10 by insignia.",
            {"rising": "Rising", "fixed": "Fixed"},
        ),
    ] = "rising"
    show_odds: Annotated[
        bool,
        Rule(
            "Show odds",
            "Show the chance of winning wherever the counts are known.",
            changeable=True,
        ),
    ] = True
    pieces: Annotated[
        Literal["all", "front", "markers"],
        Rule(
            "Zombie pieces",
            "Which zombies stand on the real board. The screens always show every count.",
            {
                "all": "Every zombie",
                "front": "Only near humans",
                "markers": "One marker a territory",
            },
            main=True,
            changeable=True,
        ),
    ] = "front"
    routs: Annotated[
        Literal["throw", "settle"],
        Rule(
            "Routs",
            f"Who throws when the horde's chance is {ROUT:.0%} or better.",
            {"throw": "We throw", "settle": "Shambler settles"},
            main=True,
            changeable=True,
        ),
    ] = "settle"
    goal: Annotated[
        Literal["conquest", "last-stand"],
        Rule(
            "Goal",
            "Conquest is the author's game. Last stand is our own: 1 to 5 play together, to find "
            "a cure within 8 rounds.",
            {"conquest": "Conquest", "last-stand": "Last stand (ours)"},
            main=True,
            first=True,
            measured=MEASURED_GOALS,
        ),
    ] = "conquest"
    difficulty: Annotated[
        Literal["easy", "normal", "hard"],
        Rule(
            "Difficulty",
            "How many parts the cure has.",
            {"easy": "Easy", "normal": "Normal", "hard": "Hard"},
            main=True,
            first=True,
            needs={"goal": "last-stand"},
            measured=MEASURED_DIFFICULTIES,
        ),
    ] = "normal"


@cache
def battle_kinds(rules: Rules) -> dict[str, Kind]:
    """Z7, Z8, Z10, Z11 and Z12. Zombies win every tie, and so does a player who defends."""
    purge = Combat(defence_dice=rules.purge_dice)
    risen = Aftermath(purge, rise_again=rules.purge_fallen == "rise")
    joining = rules.reclaim_fallen == "each-throw"
    horde = Combat(
        attack_dice=rules.horde_dice,
        defence_dice=3,
        attacker_wins_ties=True,
        fewest_attackers=1 if rules.horde_stops == "at-one" else RESTLESS - 1,
    )
    return {
        "classic": Kind(CLASSIC),
        "horde": Kind(horde),
        "purge": Kind(purge, True, risen if risen.rise_again else None),
        "reclaim": Kind(
            Combat(defence_dice=3, fallen_join=joining), True, None if joining else risen
        ),
    }


def rising_set_value(sets_traded: int) -> int:
    """The worth of the next set, counting those of all players."""
    first = 4, 6, 8, 10, 12, 15
    return first[sets_traded] if sets_traded < len(first) else 15 + 5 * (sets_traded - 5)


FIXED_SETS = {
    "artillery": ("Three artillery", 4),
    "infantry": ("Three infantry", 6),
    "cavalry": ("Three cavalry", 8),
    "mixed": ("One of each", 10),
}
