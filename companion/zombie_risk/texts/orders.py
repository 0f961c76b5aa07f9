"""The words for orders, checks and deeds."""

from collections.abc import Sequence

from companion.kit.language import listed, say
from companion.kit.orders import Deed
from companion.kit.words import Words
from companion.zombie_risk.texts import labels
from companion.zombie_risk.texts.names import brief, briefly, place, places
from companion.zombie_risk.world import classic_world

MOST_LISTED = 8


def _where(names: Sequence[str]) -> str:
    """A long list names a continent for its territories, if it lacks two of them at most.

    Continents come last, so that no other territory reads as one of their exceptions.
    """
    parts, left = [], [*names]
    for continent, region in classic_world().regions.items() if len(names) > MOST_LISTED else ():
        missing = [name for name in region.territories if name not in names]
        if len(missing) <= min(2, len(region.territories) // 4):
            fields = {"continent": place(continent), "places": places(missing)}
            parts.append(
                say("all of {continent} but {places}", **fields)
                if missing
                else say("all of {continent}", **fields)
            )
            left = [name for name in left if name not in region.territories]
    return listed([*map(place, left), *parts])


def _short(change: str, names: Sequence[str]) -> str:
    return f"{change}: {briefly(names) if len(names) <= MOST_LISTED else _where(names)}"


def _short_each(change: str, names: Sequence[str]) -> str:
    return _short(say("{change} each", change=change) if names[1:] else change, names)


def add(pieces: str, names: Sequence[str], zombies: int = 0) -> Words:
    """Zombies for several territories are a bare number on the OLED, which saves pages."""
    fields = {"pieces": pieces, "places": _where(names)}
    return Words(
        _short_each(f"+{zombies if zombies and names[1:] else pieces}", names),
        say("Add {pieces} each to {places}.", **fields)
        if names[1:]
        else say("Add {pieces} to {places}.", **fields),
    )


def remove(pieces: str, names: Sequence[str]) -> Words:
    fields = {"pieces": pieces, "places": _where(names)}
    return Words(
        _short_each(f"-{pieces}", names),
        say("Take {pieces} each off {places}.", **fields)
        if names[1:]
        else say("Take {pieces} off {places}.", **fields),
    )


def swap(armies: str, others: str, names: Sequence[str]) -> Words:
    fields = {"armies": armies, "others": others}
    return Words(
        _short_each(say("Swap {armies} for {others}", **fields), names),
        say("Swap {armies} for {others} each in {places}.", places=_where(names), **fields)
        if names[1:]
        else say("Swap {armies} for {others} in {places}.", places=_where(names), **fields),
    )


def last_armies(count: int, rising: int) -> Words:
    """Under a headline that names the territory that has fallen."""
    armies, zombies = labels.armies(count), labels.zombies(rising)
    if not rising:
        return Words(f"-{armies}", say("Take off {armies}.", armies=armies))
    text = say("Swap {armies} for {zombies}.", armies=armies, zombies=zombies)
    return Words(f"-{armies}, +{zombies}", text)


def slide_in(source: str, target: str, was_thrown: bool) -> Words:
    """The same. After real dice the OLED has the headline on the page before, so it names both."""
    return Words(
        slide(source, target).short
        if was_thrown
        else say("All but 1 from {place}", place=brief(source)),
        say("Slide in from {place}, leaving 1.", place=place(source)),
    )


def leave_one(names: Sequence[str]) -> Words:
    return Words(
        _short(say("Leave 1 zombie"), names),
        say("Leave just 1 zombie in {places}.", places=_where(names)),
    )


def move(pieces: str, source: str, target: str) -> Words:
    return Words(
        say(
            "{pieces}: {source} to {target}",
            pieces=pieces,
            source=brief(source),
            target=brief(target),
        ),
        say(
            "Move {pieces} from {source} to {target}.",
            pieces=pieces,
            source=place(source),
            target=place(target),
        ),
    )


def slide(source: str, target: str) -> Words:
    return Words(
        say("All but 1: {source} to {target}", source=brief(source), target=brief(target)),
        say(
            "Slide all but 1 from {source} to {target}.",
            source=place(source),
            target=place(target),
        ),
    )


def move_in(player: str, count: int, target: str) -> Words:
    return Words(
        say("Move {count} or more into {place}", count=count, place=brief(target)),
        say(
            "Move {count} or more of {player}'s attackers into {place}.",
            count=count,
            player=player,
            place=place(target),
        ),
    )


def lose_unplaced(player: str, count: int) -> Words:
    """The defender, if `player` is empty."""
    if player:
        return Words(
            f"{player} -{count}",
            say("Take off {count} of {player}'s attackers.", count=count, player=player),
        )
    return Words(
        say("Defender -{count}", count=count),
        say("Take off {count} of the defenders.", count=count),
    )


def armies_for_set(player: str, count: int) -> Words:
    return Words(
        say("Place {count} more armies", count=count),
        say("{player} places {count} armies for the set.", player=player, count=count),
    )


def draw(player: str, count: int) -> Words:
    fields = {"player": player, "cards": labels.cards(count)}
    return Words(say("{player} draws {cards}", **fields), say("{player} draws {cards}.", **fields))


def discard(player: str) -> Words:
    return Words(
        say("{player}'s cards to the deck", player=player),
        say("Put {player}'s cards back in the deck.", player=player),
    )


def hand_over(player: str, winner: str) -> Words:
    fields = {"player": player, "winner": winner}
    return Words(
        say("{player}'s cards to {winner}", **fields),
        say("Give {player}'s cards to {winner}.", **fields),
    )


def change_colour(player: str, other: str, name: str) -> Words:
    return Words(
        say("{place}: swap colours", place=brief(name)),
        say(
            "Swap {player}'s armies in {place} for as many of {other}'s.",
            player=player,
            place=place(name),
            other=other,
        ),
    )


# Checks


def standing(names: Sequence[str], pieces: Sequence[str]) -> Words:
    there = ", ".join(pieces) or say("empty")
    return Words(f"{briefly(names)}: {there}", f"{places(names)}: {there}")


def no_zombies() -> str:
    return say("no zombies")


def no_armies() -> str:
    return say("no armies")


def some_armies(player: str) -> str:
    return say("{player}'s armies", player=player)


def hand(player: str, count: int) -> Words:
    text = say("{player} holds {cards}.", player=player, cards=labels.cards(count))
    return Words(f"{player}: {labels.cards(count)}", text)


def shuffle_the_rest() -> str:
    return say("Shuffle all the other cards into the deck.")


def armies_from_memory() -> str:
    return say("Put the armies and hands back from your photo. Shambler does not know them.")


# Deeds


def battle(name: str, losses: Sequence[str], winner: str) -> str:
    fields = {"place": place(name), "losses": listed(losses), "player": winner}
    if winner and losses:
        return say(
            "The battle for {place} has cost {losses} in all, and {player} has moved in.", **fields
        )
    if winner:
        return say(
            "The battle for {place} has cost no armies, and {player} has moved in.", **fields
        )
    if losses:
        return say(
            "The battle for {place} has cost {losses} in all. No army has moved in.", **fields
        )
    return say("The battle for {place} has cost no armies, and none has moved in.", **fields)


def throw(deed: Deed, player: str, lost: int, killed: int) -> str:
    """Or a whole battle that Shambler fought out."""
    fields = {"attack": deed.about[0], "defence": deed.about[1], "player": player}
    if deed.kind == "throw" and not lost + killed:
        return say(
            "The throw {attack} v {defence} did not happen, and costs nobody anything.", **fields
        )
    if deed.kind == "throw":
        return say(
            "The throw {attack} v {defence} costs {player} {lost}, and the defender {killed}.",
            lost=lost,
            killed=killed,
            **fields,
        )
    return say(
        "The battle of {attack} v {defence} costs {player} {lost}, and the defender {killed}.",
        lost=lost,
        killed=killed,
        **fields,
    )


def deed(deed: Deed, player: str, other: str, count: int, happened: bool) -> str:
    """`count` is how many armies or cards it has given, and `other` the second player in it."""
    cards = listed(map(labels.card, deed.about)) if deed.kind in ("set", "discard") else ""
    fields = {"player": player, "other": other, "places": _where(deed.places), "cards": cards}
    return (_done if happened else _undone)(deed.kind, fields | {"count": str(count)})


def _done(kind: str, fields: dict[str, str]) -> str:
    match kind:
        case "deal":
            return say("{player} starts with 1 army each in {places}.", **fields)
        case "infection":
            return say("The infection has taken 1 of {player}'s armies each in {places}.", **fields)
        case "draw":
            return say("Cards that {player} has drawn for that turn: {count}.", **fields)
        case "set":
            return say("{player} has handed in {cards}.", **fields)
        case "trade":
            return say("{player} has had {count} armies for the set.", **fields)
        case "bonus":
            return say("{player} has had {count} extra armies in {places}.", **fields)
        case "spoils":
            return say("{other} has {player}'s cards.", **fields)
        case "command":
            return say("The armies in {places} are {other}'s.", **fields)
    return say("{player}'s cards are back in the deck.", **fields)


def _undone(kind: str, fields: dict[str, str]) -> str:
    match kind:
        case "deal":
            return say("{player} has no armies on the board yet.", **fields)
        case "infection":
            return say(
                "That infection did not happen, and costs {player} no army in {places}.", **fields
            )
        case "draw":
            return say("{player} has drawn no card for that turn.", **fields)
        case "set":
            return say("That trade did not happen: {player} still holds {cards}.", **fields)
        case "trade":
            return say("That set gives {player} no armies.", **fields)
        case "bonus":
            return say("That set gives {player} no extra armies in {places}.", **fields)
        case "command":
            return say("The armies in {places} are still {player}'s.", **fields)
    if fields["cards"]:
        return say("{player} still holds the same hand, with {cards}.", **fields)
    return say("{player} still holds the same hand.", **fields)
