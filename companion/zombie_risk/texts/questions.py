"""The words of each prompt, but for those in `battles`."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from companion.kit.language import either, listed, say, say_count
from companion.zombie_risk.texts import names
from companion.zombie_risk.texts.names import brief


class Asked(TypedDict):
    text: str
    short: str


# Set-up


def which_territories(player: str) -> Asked:
    return Asked(
        text=say("Which territories does {player} hold?", player=player),
        short=say("Your territories?"),
    )


def first_outbreak(count: int) -> Asked:
    return Asked(
        text=say(
            "Draw {count} territory cards for the outbreak, or keep the ones that Shambler drew.",
            count=count,
        ),
        short=say("Outbreak: which {count} cards?", count=count),
    )


def which_infected(player: str) -> Asked:
    return Asked(
        text=say("Which of these are {player}'s?", player=player), short=say("Which are yours?")
    )


def starting_armies(player: str, armies: int) -> Asked:
    return Asked(
        text=say(
            "{player} places the other starting armies: {armies}.", player=player, armies=armies
        ),
        short=say("Armies to place: {armies}", armies=armies),
    )


# A player's turn


def offer_trade(player: str, cards: int) -> Asked:
    return Asked(
        text=say("{player} holds {cards} cards. Trade a set?", player=player, cards=cards),
        short=say("Trade a set?"),
    )


def which_cards(player: str) -> Asked:
    return Asked(
        text=say("Which three cards does {player} trade?", player=player),
        short=say("Which 3 cards?"),
    )


def wild_outbreak(count: int) -> Asked:
    return Asked(
        text=say(
            "A wild card starts an outbreak wherever you like. Where do its {count} zombies go?",
            count=count,
        ),
        short=say("Wild: outbreak where?"),
    )


def kind_of_set() -> Asked:
    return Asked(text=say("Which kind of set is it?"), short="")


def card_bonus(armies: int) -> Asked:
    return Asked(
        text=say("Which of these gets the {armies} extra armies?", armies=armies),
        short=say("{armies} extra armies where?", armies=armies),
    )


def deploy(player: str, land: int, bonuses: Mapping[str, int], cards: int) -> Asked:
    total = land + sum(bonuses.values()) + cards
    short = say_count("Place {count} army", "Place {count} armies", total)
    if total in (land, cards):
        text = say_count(
            "{player} places {count} army.", "{player} places {count} armies.", total, player=player
        )
        return Asked(text=text, short=short)
    sources = [
        say("{armies} for land", armies=land),
        *(say("{armies} for {place}", armies=n, place=names.place(c)) for c, n in bonuses.items()),
        *([say("{armies} for cards", armies=cards)] if cards else []),
    ]
    text = say(
        "{player} places {armies} armies: {sources}.",
        player=player,
        armies=total,
        sources=listed(sources),
    )
    return Asked(text=text, short=short)


def open_reinforce(player: str, fallen: Sequence[str]) -> Asked:
    if not fallen:
        return Asked(
            text=say("{player}, place your armies.", player=player), short=say("Place your armies")
        )
    fields = {"player": player, "places": names.places(fallen)}
    return Asked(
        text=say_count(
            "{player}, place your armies. {places} gives none.",
            "{player}, place your armies. {places} give none.",
            len(fallen),
            **fields,
        ),
        short=say("Place armies. None for {places}", places=names.briefly(fallen)),
    )


def open_attack(player: str) -> Asked:
    return Asked(
        text=say(
            "{player}, throw to attack. If there are zombies, pick the territory first.",
            player=player,
        ),
        short=say("Attack a player"),
    )


def open_fortify(player: str) -> Asked:
    return Asked(
        text=say("{player}, you may move armies once.", player=player),
        short=say("Move armies once"),
    )


def attack(player: str) -> Asked:
    return Asked(
        text=say("{player}, where do you fight?", player=player), short=say("Fight where?")
    )


def fortify(player: str) -> Asked:
    return Asked(
        text=say("{player}, move armies once, or end your turn.", player=player),
        short=say("Move armies?"),
    )


def move_in(source: str, target: str) -> Asked:
    return Asked(
        text=say(
            "How many armies move from {source} to {target}?",
            source=names.place(source),
            target=names.place(target),
        ),
        short=say("Move to {target}", target=brief(target)),
    )


def has_one_army(place: str) -> Asked:
    return Asked(
        text=say("Does {place} have just 1 army?", place=names.place(place)),
        short=say("Just 1 army in {place}?", place=brief(place)),
    )


def which_have_one_army(player: str) -> Asked:
    return Asked(
        text=say("Which of these have just 1 of {player}'s armies?", player=player),
        short=say("Which have 1 army?"),
    )


# Who holds what, and who wins


def who_holds(place: str) -> Asked:
    return Asked(text=say("Who holds {place}?", place=names.place(place)), short="")


def was_last(player: str, place: str) -> Asked:
    return Asked(
        text=say("Was {place} {player}'s last territory?", place=names.place(place), player=player),
        short=say("Your last territory?"),
    )


def wilds_held(player: str) -> Asked:
    return Asked(
        text=say("How many wild cards did {player} hold?", player=player),
        short=say("How many wild cards?"),
    )


def is_safe(player: str) -> Asked:
    return Asked(
        text=say(
            "{player} is the last human. Do you hold only whole continents with no zombies?",
            player=player,
        ),
        short=say("Only whole, clean continents?"),
    )


def who_leads() -> Asked:
    return Asked(
        text=say("Who holds the most territories? If several are level, name them all."),
        short=say("Who holds the most territories?"),
    )


def who_is_out(players: Sequence[str]) -> Asked:
    return Asked(
        text=say("Is {player} out?", player=either(players)),
        short=say("Is anybody out?") if players[1:] else "",
    )


def cards_held(player: str, all_of_them: bool) -> Asked:
    return Asked(
        text=say("Which cards did {player} hold?", player=player)
        if all_of_them
        else say("Which of these cards did {player} hold?", player=player),
        short=say("Your cards?"),
    )


def partial_victory(player: str, continents: Sequence[str]) -> Asked:
    return Asked(
        text=say(
            "{player} is the last human, and safe in {places}. Take that victory, or play on for "
            "the world?",
            player=player,
            places=names.places(continents),
        ),
        short=say("Partial victory?"),
    )


# Entering the board


def offer_entry(bots: Sequence[str]) -> Asked:
    return Asked(
        text=say(
            "To play for {players}, a bot needs the whole board, and then every move. Enter it?",
            players=listed(bots),
        ),
        short=say("A bot needs the whole board. Enter it?"),
    )


def offer_to_leave() -> Asked:
    return Asked(
        text=say("No bot is playing. What should Shambler follow from the next turn on?"),
        short=say("No bots. Follow what?"),
    )


def enter_armies(player: str) -> Asked:
    return Asked(
        text=say("How many armies has {player} in each territory?", player=player),
        short=say("{player}'s armies?", player=player),
    )


def enter_hands() -> Asked:
    return Asked(
        text=say("How many cards does each player hold?"), short=say("Cards in each hand?")
    )


def packed_away() -> Asked:
    return Asked(
        text=say(
            "Shambler has the whole board, so you can pack it away. Press OK when it is set up "
            "again."
        ),
        short=say("Pack away. OK once it is set up again"),
    )


def count_zombies() -> Asked:
    return Asked(
        text=say(
            "From here on Shambler follows every zombie. How many are in each territory, infected "
            "ones too?"
        ),
        short=say("Zombies in each territory?"),
    )


def go_on() -> Asked:
    return Asked(text=say("Go on with the game."), short="")
