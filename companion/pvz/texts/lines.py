"""The words of orders and check lines."""

from collections.abc import Sequence

from companion.kit.language import Text, listed, marked, phrase, say, say_count, translated
from companion.kit.words import Words
from companion.pvz.texts import names

BOT_CARDS = marked("A bot's cards")
IN_HAND = marked("In hand")


def _places(places: Sequence[str]) -> list[str]:
    return [translated(place) for place in places]


def add(kind: str, count: int, places: Sequence[str]) -> Words:
    pieces, where = names.pieces(kind, count), _places(places)
    short = say("+{pieces}: {places}", pieces=pieces, places=", ".join(where))
    if len(where) == 1:
        return Words(short, say("Put {pieces} on {place}", pieces=pieces, place=where[0]))
    full = say("Put {pieces} on each of {places}", pieces=pieces, places=listed(where))
    return Words(short, full)


def remove(kind: str, count: int, place: str) -> Words:
    pieces = names.pieces(kind, count)
    if not place:
        return Words("", say("Take off {pieces}", pieces=pieces))
    fields = {"pieces": pieces, "place": translated(place)}
    return Words(say("-{pieces}: {place}", **fields), say("Take {pieces} off {place}", **fields))


def move(kind: str, count: int, source: str, target: str) -> Words:
    source, target = _places([source, target])
    fields = {"pieces": names.pieces(kind, count), "source": source, "target": target}
    return Words(
        say("{pieces}: {source} → {target}", **fields),
        say("Move {pieces} from {source} to {target}", **fields),
    )


def standing(places: Sequence[str], things: Sequence[str]) -> str:
    where = ", ".join(_places(places))
    if not things:
        return say("{places}: empty", places=where)
    return say("{places}: {pieces}", places=where, pieces=listed(things))


def draw(player: str, count: int) -> str:
    return say_count("{player}: draw a card", "{player}: draw {count} cards", count, player=player)


def draw_if_conquered(player: str) -> Words:
    return Words(
        say("Won land? {player} draws", player=player),
        say("{player}: draw a card if you conquered a territory", player=player),
    )


def discard(player: str, cards: Sequence[Text]) -> str:
    return say(
        "From {player}'s cards, discard {cards}", player=player, cards=listed(map(str, cards))
    )


def take_upgrade(player: str, upgrade: str) -> str:
    return say("Give {player} the upgrade {upgrade}", player=player, upgrade=upgrade)


def put_upgrade_away(upgrade: str) -> str:
    return say("Put away the upgrade {upgrade}", upgrade=upgrade)


def hand(player: str, cards: Sequence[Text]) -> str:
    if not cards:
        return say("{player} has no cards", player=player)
    return say("{player}'s cards: {cards}", player=player, cards=listed(map(str, cards)))


def upgrades(player: str, owned: Sequence[str]) -> str:
    if not owned:
        return say("{player} has no upgrades", player=player)
    return say("{player}'s upgrades: {upgrades}", player=player, upgrades=listed(owned))


def drawn(player: str, count: int, has_happened: bool) -> str:
    if has_happened:
        return say_count(
            "{player} gets a card for that turn. Draw it if you have not.",
            "{player} gets {count} cards for that turn. Draw them if you have not.",
            count,
            player=player,
        )
    return say("{player} has not earned that draw. Put back what you drew.", player=player)


def drawn_if_conquered(player: str) -> str:
    return say("{player} gets one card in all for that turn, if they conquered.", player=player)


def played(player: str, card: str, has_happened: bool) -> str:
    fields = {"player": player, "card": card or say("a card")}
    if has_happened:
        return say("{player} has played {card}. It goes on the discards.", **fields)
    return say("{player} has not played {card}. Take it back.", **fields)


def paid(player: str, count: int, has_happened: bool) -> str:
    fields = {"player": player, "coins": names.coins(count)}
    if has_happened:
        return say("{player} has spent {coins}. Those cards go on the discards.", **fields)
    return say("{player} has not spent {coins}. Take those cards back.", **fields)


@phrase("pvz.pick-up")
def pick_up(faction: str) -> str:
    return say("{side}: pick up the bot's cards", side=translated(faction))


def take_back_hands() -> str:
    return say("Take back the cards that you kept.")


def make_decks() -> str:
    return say("Shuffle the cards that nobody holds into the two decks.")


def whole_board() -> str:
    return say("Shambler has the whole board. Keep your own cards apart when you pack it away.")
