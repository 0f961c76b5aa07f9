"""The options of the rulings, and the kinds of battle that follow from them."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Struct

from companion.kit.combat import CLASSIC, Combat
from companion.kit.language import marked
from companion.kit.odds import Aftermath, Kind
from companion.kit.setup import Rule
from companion.zombie_risk.presets import MEASURED_GOALS

HORDE = marked("Horde")
DEFENDER = marked("Defender")
"""Whoever holds a territory whose owner is not tracked."""

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25}
OUTBREAK = 3
"""Zombies for each card, at the start (Z2) and in a trade (Z13)."""
RESTLESS = 4
"""A horde of this many attacks (Z6)."""
ROUT = 0.95
"""A horde's attack with at least this chance is a rout."""
RESCUE_ROUND = 8
OVERRUN_BEFORE_RESCUE = {2: 4, 3: 23, 4: 30, 5: 36}
"""By players: the horde wins a game with the rescue if it has this many at the end."""
_CONQUEST = {"goal": "conquest"}


class Rules(Struct, frozen=True):
    tracking: Annotated[
        Literal["horde", "full"],
        Rule(
            marked("Shambler follows"),
            marked(
                "With only the zombies, your armies are yours to keep. With every piece, you tell "
                "it each move."
            ),
            {"horde": marked("Only the zombies"), "full": marked("Every piece")},
            instead={"light": "horde"},
            house=False,
        ),
    ] = "horde"
    deal: Annotated[
        Literal["shambler", "table"],
        Rule(
            marked("Deal"),
            marked("Who shares out the territories."),
            {"shambler": marked("Shambler deals"), "table": marked("We enter our own")},
            needs={"tracking": "full", **_CONQUEST},
            house=False,
        ),
    ] = "shambler"
    growth: Annotated[
        Literal["all", "human"],
        Rule(
            marked("Growth"),
            marked("A horde grows by half of its neighbours, and by at least one."),
            {"all": marked("All neighbours"), "human": marked("Human neighbours")},
        ),
    ] = "all"
    horde_stops: Annotated[
        Literal["at-one", "below-four"],
        Rule(
            marked("Horde stops"),
            marked("When a horde that has not won gives up its attack."),
            {"at-one": marked("With 1 left"), "below-four": marked("With fewer than 4")},
        ),
    ] = "at-one"
    horde_dice: Annotated[
        int,
        Rule(
            marked("Horde dice"),
            marked("The most dice that a horde attacks with."),
            {3: "3", 2: "2"},
            changeable=True,
        ),
    ] = 3
    purge_dice: Annotated[
        int,
        Rule(
            marked("Purge dice"),
            marked("The most dice that zombies throw in a purge."),
            {2: "2", 3: "3"},
        ),
    ] = 2
    purge_fallen: Annotated[
        Literal["rise", "stay-dead"],
        Rule(
            marked("Dead of a purge"),
            marked("What becomes of armies lost while purging."),
            {"rise": marked("Rise"), "stay-dead": marked("Stay dead")},
        ),
    ] = "rise"
    reclaim_fallen: Annotated[
        Literal["at-end", "each-throw"],
        Rule(
            marked("Dead of a reclaim"),
            marked(
                "When armies lost against an overrun territory rise. Each throw is far harsher."
            ),
            {"at-end": marked("Rise at the end"), "each-throw": marked("Join at each throw")},
        ),
    ] = "at-end"
    cap: Annotated[
        int,
        Rule(
            marked("Horde cap"),
            marked("The most zombies at once, and as many again for each player they eliminate."),
            range(30, 1000),
            changeable=True,
        ),
    ] = 180
    continent_bonus: Annotated[
        Literal["last", "largest"],
        Rule(
            marked("Lost continent"),
            marked("Where the horde gets the bonus of a continent that it overruns."),
            {"last": marked("The last to fall"), "largest": marked("Largest horde")},
        ),
    ] = "last"
    panic: Annotated[
        Literal["named", "every"],
        Rule(
            marked("Panic"),
            marked("Which overrun territories gain 4 when zombies eliminate a player."),
            {"named": marked("Those on the cards"), "every": marked("Every one")},
            needs=_CONQUEST,
        ),
    ] = "named"
    survival: Annotated[
        bool,
        Rule(
            marked("Survival win (ours)"),
            marked("The last human wins by lasting one more whole round."),
            needs=_CONQUEST,
        ),
    ] = False
    rescue: Annotated[
        bool,
        Rule(
            marked("Rescue (ours)"),
            marked(
                "Ships land after round 8, and the most territories win. If too much is overrun "
                "by then, the horde does."
            ),
            needs=_CONQUEST,
        ),
    ] = False
    fortify: Annotated[
        Literal["adjacent", "connected"],
        Rule(
            marked("Moving armies"),
            marked("How far the one move at the end of a turn may go."),
            {"adjacent": marked("To a neighbour"), "connected": marked("Along own land")},
        ),
    ] = "adjacent"
    sets: Annotated[
        Literal["rising", "fixed"],
        Rule(
            marked("Card sets"),
            marked("Worth 4, 6, 8, 10, 12, 15 and then 5 more each, or 4 to 10 by insignia."),
            {"rising": marked("Rising"), "fixed": marked("Fixed")},
            needs=_CONQUEST,
        ),
    ] = "rising"
    show_odds: Annotated[
        bool,
        Rule(
            marked("Show odds"),
            marked("Show the chance of winning wherever the counts are known."),
            changeable=True,
            house=False,
        ),
    ] = True
    pieces: Annotated[
        Literal["all", "front", "markers"],
        Rule(
            marked("Zombie pieces"),
            marked("Which zombies stand on the real board. The screens always show every count."),
            {
                "all": marked("Every zombie"),
                "front": marked("Only near humans"),
                "markers": marked("One in each territory"),
            },
            changeable=True,
            house=False,
        ),
    ] = "front"
    routs: Annotated[
        Literal["throw", "settle"],
        Rule(
            marked("Hopeless battles"),
            marked("Who throws when the horde would win 19 times in 20."),
            {"throw": marked("We throw"), "settle": marked("Shambler throws")},
            changeable=True,
            house=False,
        ),
    ] = "settle"
    goal: Annotated[
        Literal["conquest", "last-stand"],
        Rule(
            marked("Goal"),
            marked(
                "Conquest is the author's game. Last stand is our own: 1 to 5 play together "
                "against the horde, in about an hour."
            ),
            {"conquest": marked("Conquest"), "last-stand": marked("Last stand (ours)")},
            main=True,
            first=True,
            measured=MEASURED_GOALS,
        ),
    ] = "conquest"
    scenario: Annotated[
        Literal["cure", "evacuation", "hunt"],
        Rule(
            marked("Scenario"),
            marked("Take labs for a cure, keep ports open for ships, or hunt the first horde."),
            {
                "cure": marked("The cure"),
                "evacuation": marked("The evacuation"),
                "hunt": marked("The hunt"),
            },
            main=True,
            first=True,
            needs={"goal": "last-stand"},
        ),
    ] = "cure"
    difficulty: Annotated[
        Literal["easy", "normal", "hard"],
        Rule(
            marked("Difficulty"),
            marked(
                "How much you must do, and with how many armies. Bots win three games in four, "
                "two, or one."
            ),
            {"easy": marked("Easy"), "normal": marked("Normal"), "hard": marked("Hard")},
            main=True,
            first=True,
            needs={"goal": "last-stand"},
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


FIXED_SETS = {"artillery": 4, "infantry": 6, "cavalry": 8, "mixed": 10}
