"""What Shambler asks in a turn in town, and the labels of its corrections."""

from collections.abc import Sequence

from companion.kit.language import listed, marked, say, say_count, translated
from companion.kit.prompts import DONE, Option
from companion.kit.words import Words
from companion.pvz.factions import GNOMES
from companion.pvz.texts.names import coins, pieces, sentences

DEPLOYED = Option(DONE, marked("Deployed"), rare=True)
TRADE = Option("trade", marked("Trade cards"), detail=marked("Once a turn, before you invade."))
NO_TRADE = Option(DONE, marked("No trade"))
REGIONS = "regions"
END_INVADING = Option(DONE, marked("Done invading"))
CALL_OFF = Option(DONE, marked("Call it off"))
GO_ON = Option("on", marked("Go on"))
FIGHT_IT_OUT = Option(
    "to-the-end", marked("Shambler finishes"), detail=marked("It throws until one side is spent.")
)
END_TURN = Option("end-turn", marked("End turn"), ends_turn=True)
NO_MANEUVER = Option(DONE, marked("End turn"), ends_turn=True)
CLAIM = Option("claim", marked("Take objective"), detail=marked("It ends your turn."))
NONE_YET = Option(DONE, marked("None yet"))
OBJECTIVE = Option("objective", marked("Another objective"))
SAME_INVASION = Option("same", marked("The same invasion"))
NEW_INVASION = Option("new-invasion", marked("A new invasion"))
CARD = Option("card", marked("Draw a card"), detail=marked("If you conquered a territory."))
NEITHER = Option(DONE, marked("Neither"))

AN_OBJECTIVE = marked("An objective")
OBJECTIVES = marked("Objectives")
TERRITORIES = marked("Territories")
WAGONS = marked("Wagons")
REGION_BONUS = marked("Region bonus")
UNITS = marked("Units")
HELD_BY = marked("Held by")
WAGON = marked("Wagon")
COLLECTED_BY = marked("Collected by")
NOBODY = marked("Nobody")
CARDS = marked("Cards")
CARDS_HELD = marked("Cards held")


def impossible(problem: str) -> str:
    return say("That board is impossible: {problem}. Correct that part too.", problem=problem)


def no_faction_left() -> str:
    return say("neither faction holds a territory")


def both_have_won() -> str:
    return say("both factions have three objectives")


def territories(count: int) -> str:
    return say_count("{count} territory", "{count} territories", count)


# Deploying


def how_many(part: str, side: str) -> Words:
    side = translated(side)
    if part == "territories":
        full = say("How many territories do the {side} hold?", side=side)
        return Words(say("{side}: territories?", side=side), full)
    full = say("How many station wagons do the {side} hold?", side=side)
    return Words(say("{side}: wagons?", side=side), full)


def too_many(counts: Sequence[tuple[str, int]], most: int) -> Words:
    both = listed(count_of(side, count) for side, count in counts)
    return Words(
        say("Only {most} in all. Which is wrong?", most=most),
        say(
            "{counts} make more than the {most} on the board. Which is wrong?",
            counts=both,
            most=most,
        ),
    )


def count_of(side: str, count: int) -> str:
    return say("{side} {count}", side=translated(side), count=count)


def region_bonus() -> Words:
    full = say("Add up the bonuses of the regions that you hold whole. The board shows them.")
    return Words(say("Bonus for whole regions?"), full)


def change_region_bonus(bonus: int) -> Option:
    label = say("Region bonus: {bonus}", bonus=bonus) if bonus else say("I hold a region")
    return Option(REGIONS, label)


def deploy(faction: str, for_land: int, for_regions: int, for_coins: int, then: str) -> Words:
    """`then` is "throw", "trade" or nothing."""
    units = pieces(faction, for_land + for_regions + for_coins)
    parts = [say("{count} for territories and wagons", count=for_land)]
    parts += [say("{count} for regions", count=for_regions)] * bool(for_regions)
    parts += [say("{count} for coins", count=for_coins)] * bool(for_coins)
    full = (
        say("Deploy {pieces}: {parts}.", pieces=units, parts=listed(parts))
        if parts[1:]
        else say("Deploy {pieces}.", pieces=units)
    )
    if then == "throw":
        short = say("Deploy {pieces}, then invade", pieces=units)
        return Words(short, sentences(full, say("Then throw to invade.")))
    more = say("You can trade cards next.") if then else ""
    return Words(say("Deploy {pieces}", pieces=units), sentences(full, more))


def deploy_for_coins(faction: str, units: int, traded: int) -> Words:
    fields = {"pieces": pieces(faction, units), "coins": coins(traded)}
    return Words(
        say("Deploy {pieces}", **fields), say("Deploy {pieces} for your {coins}.", **fields)
    )


def how_many_coins() -> Words:
    return Words(say("How many coins?"), say("How many coins are on the cards that you trade in?"))


def trade(traded: int, units: int) -> str:
    return say("{coins}: {units} units", coins=coins(traded), units=units)


# Invading


def where_to_invade() -> Words:
    return Words(say("Invade where?"), say("Invade from where, and into where?"))


def from_place(source: str) -> str:
    return say("From {place}", place=source)


def forces(attackers: int, defender: str, defenders: int, fog: bool) -> str:
    fields = {"count": attackers, "pieces": pieces(defender, defenders)}
    if fog:
        return say("{count} against {pieces}, in fog", **fields)
    return say("{count} against {pieces}", **fields)


def _notes(fog: bool, gnomes_thrower: str) -> str:
    return sentences(
        say("Only 2 dice attack into fog.") if fog else "",
        say("{player} throws for the gnomes.", player=gnomes_thrower) if gnomes_thrower else "",
    )


def battle(
    source: str, target: str, units: tuple[int, int], defender: str, fog: bool, gnomes_thrower: str
) -> Words:
    attackers, defenders = units
    both = forces(attackers, defender, defenders, fog=False)
    full = say("{source} invades {target}: {forces}.", source=source, target=target, forces=both)
    short = say("{place}: {own} v {others}", place=target, own=attackers, others=defenders)
    return Words(short, sentences(full, _notes(fog, gnomes_thrower)))


def throw_freely(faction: str, defender: str, fog: bool, gnomes_thrower: str) -> Words:
    sides = {"attacker": translated(faction), "defender": translated(defender)}
    short = (
        say("{attacker} v {defender}, in fog", **sides)
        if fog
        else say("{attacker} v {defender}", **sides)
    )
    full = say("To invade the {defender}, just throw.", **sides)
    return Words(short, sentences(full, _notes(fog, gnomes_thrower)))


def against(defender: str) -> Option:
    if defender == GNOMES:
        return Option("gnomes", say("Against gnomes"))
    return Option("gnomes", say("Against {side}", side=translated(defender)))


def fog(is_in_fog: bool) -> Option:
    return Option("fog", say("No fog now") if is_in_fog else say("Into fog"), rare=not is_in_fog)


def none_left(side: str) -> Option:
    label = say("No {side} left", side=translated(side))
    return Option("eliminated", label, detail=say("This wins the game."), rare=True, drastic=True)


def same_invasion(cards: Sequence[str]) -> Words:
    names = listed(cards)
    return Words(
        say("Same invasion as for {cards}?", cards=names),
        say("Is this still the invasion that {cards} was played for?", cards=names),
    )


def go_on() -> Words:
    return Words("", say("Go on?"))


def move_in(source: str, target: str) -> Words:
    return Words(
        say("How many in all into {place}?", place=target),
        say(
            "{target} is yours. How many in all move in from {source}?",
            source=source,
            target=target,
        ),
    )


# The end of a turn


def objective_or_card() -> Words:
    return Words(say("Objective or card?"), say("Collect an objective, or draw a card?"))


def which_objective() -> Words:
    return Words(say("Which objective?"), say("Which objective? Make your maneuver too."))


def achieved(places: Sequence[str]) -> str:
    return say("You hold {places}.", places=listed(places)) if places else say("Achieved.")


def on_your_word() -> str:
    return say("Shambler takes your word for it.")


def maneuver_unseen() -> Words:
    return Words(
        say("One maneuver, then OK"), say("You may make one maneuver. Then end your turn.")
    )


def maneuver_from() -> Words:
    return Words("", say("Maneuver from where?"))


def maneuver_to(source: str) -> Words:
    return Words("", say("From {place} to where?", place=source))


def maneuver_units(source: str, target: str) -> Words:
    return Words(
        say("How many to {place}?", place=target),
        say("How many move from {source} to {target}?", source=source, target=target),
    )
