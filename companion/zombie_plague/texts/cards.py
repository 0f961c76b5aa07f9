"""The cards' names, and what each does."""

from companion.kit.language import marked, say, translated
from companion.zombie_plague.rules.cards import BARE_HANDS, ITEMS, WEAPONS
from companion.zombie_plague.state import Human

NAMES = {
    BARE_HANDS: marked("Bare hands"),
    "knife": marked("Kitchen Knife"),
    "bat": marked("Baseball Bat"),
    "hockey-stick": marked("Hockey Stick"),
    "chainsaw": marked("Chainsaw"),
    "pistol": marked("Pistol"),
    "rifle": marked("Rifle"),
    "shotgun": marked("Shotgun"),
    "double-barrel": marked("Double Barrel"),
    "ammo": marked("Ammo"),
    "med-pak": marked("Med-Pak"),
    "power-drink": marked("Power Drink"),
    "car-keys": marked("Car Keys"),
    "surprise": marked("SURPRISE!!"),
    "stench": marked("Stench of Fear"),
    "dead-resident": marked("Dead Resident"),
    "smash": marked("Smash!"),
    "lucky": marked("Lucky Coincidence"),
    "eureka": marked("Eureka!!"),
}
IN_A_SENTENCE = {
    "knife": marked("the Kitchen Knife"),
    "bat": marked("the Baseball Bat"),
    "hockey-stick": marked("the Hockey Stick"),
    "chainsaw": marked("the Chainsaw"),
    "pistol": marked("the Pistol"),
    "rifle": marked("the Rifle"),
    "shotgun": marked("the Shotgun"),
    "double-barrel": marked("the Double Barrel"),
    "ammo": marked("the Ammo"),
    "med-pak": marked("the Med-Pak"),
    "power-drink": marked("the Power Drink"),
    "car-keys": marked("the Car Keys"),
}
"""Each is the object of its sentence, as in "Ann finds the Rifle"."""
EFFECTS = {
    BARE_HANDS: marked("Two 6s in a row kill, two 5s push."),
    "knife": marked("6 kills, 5 pushes."),
    "bat": marked("5 or 6 kills."),
    "hockey-stick": marked("5 or 6 kills."),
    "chainsaw": marked("3 to 6 kills. A 1 wounds you."),
    "pistol": marked("Shoots 5 squares. 6 kills, 5 pushes. Empty after a 1."),
    "rifle": marked("Shoots 10 squares. 6 kills, 5 pushes. Empty after a 1: then use it as a bat."),
    "shotgun": marked(
        "Shoots 5 squares, 3 wide. 6 kills, 5 pushes. Empty after a 1: then use it as a bat."
    ),
    "double-barrel": marked(
        "Shoots 5 squares, 3 wide. 6 kills, 5 pushes. Empty after two 1s: then use it as a bat."
    ),
    "ammo": marked("Reloads a gun."),
    "med-pak": marked("Heals a wound, with no throw."),
    "power-drink": marked("Drink it as your turn starts, for 8 AP."),
    "car-keys": marked("Spend 4 AP at a door of the car to escape."),
    "surprise": marked("A zombie leaps out. Whoever kills it draws a card."),
    "stench": marked("On their next turn the zombies have 4 AP each."),
    "dead-resident": marked("A zombie wakes in an empty room."),
    "smash": marked("The zombies destroy a barricade."),
    "lucky": marked("Put up a barricade anywhere, for free."),
    "eureka": marked("Draw two more cards."),
}


def card_name(card: str) -> str:
    return translated(NAMES[card])


def the_card(card: str) -> str:
    return translated(IN_A_SENTENCE.get(card, NAMES[card]))


def effect(card: str) -> str:
    return translated(EFFECTS[card])


def card_kind(card: str) -> str:
    return say("Weapon") if card in WEAPONS else say("Item") if card in ITEMS else say("Event")


def card_group(card: str) -> str:
    return say("Weapons") if card in WEAPONS else say("Items") if card in ITEMS else say("Events")


def weapon_of(human: Human) -> str:
    """With its loads, where they are worth knowing."""
    weapon = card_name(human.weapon)
    if human.wields != human.weapon:
        return say("{weapon}, empty", weapon=weapon)
    if WEAPONS[human.weapon].barrels > 1:
        return say("{weapon} ({loads} of 2)", weapon=weapon, loads=human.loads)
    return weapon


def holdings(human: Human) -> list[str]:
    return [weapon_of(human), *map(card_name, human.items)]


def faces_that_count(weapon: str) -> str:
    if weapon == BARE_HANDS:
        return effect(weapon)
    return effect({3: "chainsaw", 5: "bat", 6: "knife"}[WEAPONS[weapon].kills_on])
