"""Sentences that a saved game keeps: tasks, results and the bots' reasons."""

from companion.kit.language import listed, marked, phrase, say, say_count, translated
from companion.zombie_risk.texts.names import place, places

# Tasks. Each is safe to do twice.


@phrase("risk.keep_a_colour")
def keep_a_colour() -> str:
    return say("Keep one colour for the zombies.")


@phrase("risk.share_out")
def share_out() -> str:
    return say("Share out the territories, with 1 army on each.")


@phrase("risk.starting_armies")
def starting_armies(armies: int) -> str:
    return say("Take turns to place armies, until each has {armies}.", armies=armies)


@phrase("risk.card_if_conquered")
def card_if_conquered(player: str) -> str:
    return say("Took a territory? {player} earns 1 card.", player=player)


@phrase("risk.no_real_cards")
def no_real_cards(player: str) -> str:
    return say("Leave the deck alone: Shambler keeps {player}'s cards.", player=player)


@phrase("risk.armies_stay")
def armies_stay(player: str) -> str:
    return say("Leave {player}'s armies where they are. They only defend.", player=player)


@phrase("risk.take_back_placed")
def take_back_placed(player: str) -> str:
    return say("Take back any armies that {player} has placed in this turn.", player=player)


# Results

_FATES = {
    "won": marked("won"),
    "eaten": marked("eaten"),
    "conquered": marked("was conquered"),
    "left": marked("left"),
    "survived": marked("survived"),
}


@phrase("risk.fate")
def fate(key: str) -> str:
    return translated(_FATES[key])


@phrase("risk.partial_victory")
def partial_victory(player: str, names: list[str]) -> str:
    if not names:
        return say("{player} wins a partial victory.", player=player)
    return say(
        "{player} wins a partial victory, with {names} safe.", player=player, names=places(names)
    )


@phrase("risk.horde_wins")
def horde_wins() -> str:
    return say("The horde wins")


@phrase("risk.no_human_left")
def no_human_left() -> str:
    return say("The horde wins: no human is left.")


@phrase("risk.horde_declared")
def horde_declared() -> str:
    return say("The horde wins, as the table declared.")


@phrase("risk.horde_leads")
def horde_leads(count: int, total: int) -> str:
    return say("The horde wins, with {count} of the {total} territories.", count=count, total=total)


@phrase("risk.no_rescue")
def no_rescue(count: int) -> str:
    return say(
        "The horde wins. With {count} territories overrun, the rescue ships turn back.", count=count
    )


@phrase("risk.winners")
def winners(players: list[str]) -> str:
    return say_count("{players} wins", "{players} win", len(players), players=listed(players))


@phrase("risk.declared")
def declared(players: list[str]) -> str:
    return say_count(
        "{players} wins, as the table declared.",
        "{players} win, as the table declared.",
        len(players),
        players=listed(players),
    )


@phrase("risk.most_territories")
def most_territories(players: list[str]) -> str:
    return say_count(
        "{players} wins, with the most territories.",
        "{players} share the win, with the most territories.",
        len(players),
        players=listed(players),
    )


@phrase("risk.rescue")
def rescue(players: list[str]) -> str:
    return say_count(
        "The rescue ships land. {players} has kept the most territories, and wins.",
        "The rescue ships land. {players} have kept the most territories, and share the win.",
        len(players),
        players=listed(players),
    )


@phrase("risk.not_begun")
def not_begun() -> str:
    return say("Everyone shares the win, as the game had not begun.")


@phrase("risk.partial_victory_short")
def partial_victory_short(player: str) -> str:
    return say("Partial victory for {player}", player=player)


@phrase("risk.total_victory_short")
def total_victory_short(player: str) -> str:
    return say("Total victory for {player}", player=player)


@phrase("risk.total_victory")
def total_victory(player: str) -> str:
    return say("{player} wins a total victory: the whole world, and not one zombie.", player=player)


@phrase("risk.survival")
def survival(player: str) -> str:
    return say("{player} wins by lasting a whole round alone.", player=player)


# Why a bot does what it does


@phrase("risk.to_take")
def to_take(name: str) -> str:
    return say("To take {name}.", name=place(name))


@phrase("risk.against_infection")
def against_infection() -> str:
    return say("Before the infection takes more.")


@phrase("risk.for_next_attack")
def for_next_attack() -> str:
    return say("For its next attack.")


@phrase("risk.before_it_grows")
def before_it_grows() -> str:
    return say("Before that horde grows.")


@phrase("risk.armies_to_spare")
def armies_to_spare() -> str:
    return say("It has armies to spare.")


@phrase("risk.for_a_card")
def for_a_card() -> str:
    return say("To earn a card.")


@phrase("risk.from_infection")
def from_infection() -> str:
    return say("Away from the infection.")


@phrase("risk.to_the_front")
def to_the_front() -> str:
    return say("Towards the front.")


@phrase("risk.gives_up")
def gives_up(player: str, name: str) -> str:
    return say(
        "{player} gives up in {name}, as the odds have turned.", player=player, name=place(name)
    )


@phrase("risk.must_trade")
def must_trade() -> str:
    return say("It has too many cards to keep.")


@phrase("risk.for_more_armies")
def for_more_armies() -> str:
    return say("For more armies.")


@phrase("risk.largest_army")
def largest_army(name: str) -> str:
    return say("{name} has the most armies that are not its own.", name=place(name))
