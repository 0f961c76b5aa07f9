"""Why Shambler moves or advises as it does. These are stored, so a `Spot` comes as a list."""

from companion.kit.language import phrase, say
from companion.zombie_plague.texts.places import in_words

# The humans


@phrase("plague.empty_gun")
def empty_gun() -> str:
    return say("The gun is empty")


@phrase("plague.to_get_ahead")
def to_get_ahead() -> str:
    return say("To get ahead of the zombies")


@phrase("plague.to_keep_clear")
def to_keep_clear() -> str:
    return say("Away from the zombies")


@phrase("plague.to_search")
def to_search(spot: list[str]) -> str:
    return say("To {place}, to search", place=in_words(spot))


@phrase("plague.to_find_a_weapon")
def to_find_a_weapon(spot: list[str]) -> str:
    return say("To {place}, for a weapon", place=in_words(spot))


@phrase("plague.to_barricade")
def to_barricade(spot: list[str]) -> str:
    return say("To {place}, to barricade", place=in_words(spot))


@phrase("plague.to_clear_the_house")
def to_clear_the_house() -> str:
    return say("After the zombies indoors")


@phrase("plague.to_lure")
def to_lure() -> str:
    return say("Outside, to draw them out")


@phrase("plague.to_the_car")
def to_the_car() -> str:
    return say("To the car, to drive off")


# The zombies


@phrase("plague.after")
def after(name: str) -> str:
    return say("After {name}", name=name)


@phrase("plague.to_surround")
def to_surround(name: str) -> str:
    return say("To surround {name}", name=name)


@phrase("plague.to_break")
def to_break(spot: list[str]) -> str:
    return say("To break in at {place}", place=in_words(spot))


@phrase("plague.to_guard")
def to_guard(spot: list[str]) -> str:
    return say("To guard {place}", place=in_words(spot))


@phrase("plague.to_hold_open")
def to_hold_open(spot: list[str]) -> str:
    return say("To keep {place} open", place=in_words(spot))


@phrase("plague.to_stay_indoors")
def to_stay_indoors() -> str:
    return say("To get into the house")


@phrase("plague.nearest_a_human")
def nearest_a_human() -> str:
    return say("It is nearest to a human")


@phrase("plague.hard_to_mend")
def hard_to_mend() -> str:
    return say("They can be through before anybody mends it")
