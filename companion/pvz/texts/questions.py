"""What Shambler asks about cards."""

from collections.abc import Sequence

from companion.kit.language import Text, listed, marked, say, say_count, translated
from companion.kit.prompts import DONE, Dice, Link, Option
from companion.kit.words import Words
from companion.pvz.cards import Card
from companion.pvz.factions import PLANTS
from companion.pvz.texts import names

PLAY_A_CARD = Option("play-card", marked("Play a card"), at_hand=True)
CARD_OR_UPGRADE = Option(PLAY_A_CARD.id, marked("Card or upgrade"), at_hand=True)
NO_CARD = Option(DONE, marked("No card"))
NO_MORE_CARDS = Option(DONE, marked("No more cards"))
NOW = Option("now", marked("Now"))
NEXT_THROW = Option("now", marked("On the next throw"))
BY_NAME = marked("By name")
FOR_SALE = marked("Buy an upgrade")
IN_PLAY = marked("In play")


def _plain(text: str) -> Words:
    return Words("", text)


def new_card_link(faction: str) -> Link:
    return Link(say("Name or mend a card"), f"/cards?learn={faction}")


def which_card() -> Words:
    return Words(say("Which card?"), say("Which card, or what does it do?"))


def buy(upgrade: Card) -> str:
    return say("Buy {upgrade}", upgrade=upgrade.name)


def price(upgrade: Card) -> str:
    cost = say_count("It costs {count} coin.", "It costs {count} coins.", upgrade.cost)
    return names.sentences(cost, names.power(upgrade))


def end(card: Card) -> str:
    return say("End {card}", card=names.label(card))


def when(card: Card) -> Words:
    return _plain(say("{side}: play it when?", side=translated(card.faction)))


def on_the_last_throw(faces: list[list[int]]) -> Option:
    detail = say("Shambler works that throw out again, and says what to put back.")
    return Option("last", say("On {dice}", dice=names.throw(faces)), detail=detail)


def which_die() -> Words:
    return _plain(say("Change which die?"))


def new_face(side: str, face: int) -> Words:
    return _plain(say("{side}: what does the {face} count as?", side=translated(side), face=face))


def which_rerolls() -> Words:
    return _plain(say("Re-roll which dice?"))


def throw_again(dice: Sequence[Dice]) -> Words:
    wanted = listed(
        say("{count} for the {side}", count=each.max, side=translated(each.side)) for each in dice
    )
    return Words(
        say("Only {dice}", dice=wanted),
        say("Take the other dice out of the tray, and throw {dice}.", dice=wanted),
    )


def in_play(cards: Sequence[Card]) -> Words:
    """It follows the words of a throw."""
    full = (
        say("If it is the same invasion, {card} counts for the {side}.", **_whose(card))
        if card.in_doubt
        else say("{card} counts for the {side}.", **_whose(card))
        for card in cards
    )
    short = (names.with_side(card.faction, names.label(card)) for card in cards)
    return Words(", ".join(short), names.sentences(*full))


def _whose(card: Card) -> dict[str, str]:
    return {"card": say("“{name}”", name=names.label(card)), "side": translated(card.faction)}


def units_from(card: Card) -> Words:
    is_move = card.effect == "move"
    return _plain(say("Move units from where?") if is_move else say("Remove units from where?"))


def units_to(source: str) -> Words:
    if source:
        return _plain(say("Move from {place} to where?", place=translated(source)))
    return _plain(say("Add units where?"))


def how_many_units() -> Words:
    return _plain(say("How many units?"))


def draw_for(faction: str, player: str) -> Words:
    full = (
        say("Draw a Plant card for {player}, face up. Which is it?", player=player)
        if faction == PLANTS
        else say("Draw a Zombie card for {player}, face up. Which is it?", player=player)
    )
    return Words(say("Draw a card for {player}", player=player), full)


def show_hand(player: str) -> Words:
    return Words(
        say("{player}'s next card?", player=player),
        say("Lay {player}'s cards face up for the bot. Which is the next?", player=player),
    )


def cannot_mend(card: Text) -> str:
    return say("{card} is being played. Finish that or undo it, then mend the card.", card=card)


def no_game_to_learn() -> str:
    return say("No game of Plants vs. Zombies is in play. Enter the card for the next one.")
