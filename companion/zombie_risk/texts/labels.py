"""The labels of options and corrections, and the names of pieces."""

from typing import Literal, TypeAlias

from companion.kit.language import marked, say, say_as, say_count, translated
from companion.zombie_risk.options import DEFENDER, HORDE
from companion.zombie_risk.texts.names import place as place

Fight: TypeAlias = Literal["purge", "reclaim", "attack"]


def end_turn() -> str:
    return say("End turn")


def end_attacks() -> str:
    return say("End attacks")


def armies_placed() -> str:
    return say("Armies placed")


def back_to_attacks() -> str:
    return say("Back to attacks")


def keep_cards() -> str:
    return say("Keep my cards")


def stop() -> str:
    return say("Stop")


def no() -> str:
    return say("No")


def claim_victory() -> str:
    return say("Claim victory")


def play_on() -> str:
    return say("Play on")


def just_one() -> str:
    return say("Yes, just 1")


def more_than_one() -> str:
    return say("No, more")


def shambler_finishes() -> str:
    return say("Shambler finishes")


def enter_losses() -> str:
    return say("Enter the losses")


def attackers() -> str:
    return say("Attackers")


def defenders() -> str:
    return say("Defenders")


def none_left() -> str:
    return say("None left")


def some_left() -> str:
    return say("Some left; stop")


def hold_back() -> str:
    return say("Throw fewer dice")


def game_is_won() -> str:
    return say("The game is won")


def enter_board() -> str:
    return say("Enter the board")


def no_bot() -> str:
    return say("No bot after all")


def only_zombies() -> str:
    return say("Only the zombies")


def every_piece() -> str:
    return say("Every piece")


def armies(count: int) -> str:
    return say_count("{count} army", "{count} armies", count)


def armies_of(player: str, count: int) -> str:
    """Of whoever holds the place, if `player` is empty."""
    if not player:
        return armies(count)
    return say_count(
        "{count} of {player}'s armies", "{count} of {player}'s armies", count, player=player
    )


def zombies(count: int) -> str:
    return say_count("{count} zombie", "{count} zombies", count)


def cards(count: int) -> str:
    return say_count("{count} card", "{count} cards", count)


def territories(count: int) -> str:
    return say_count("{count} territory", "{count} territories", count)


def standing(army_count: int, zombie_count: int) -> str:
    parts = armies(army_count) if army_count else "", zombies(zombie_count) if zombie_count else ""
    return ", ".join(filter(None, parts))


def card(name: str) -> str:
    return say("Wild card") if name == "wild" else place(name)


def side(name: str) -> str:
    return translated(name) if name in (HORDE, DEFENDER) else name


def horde_name(origin: str) -> str:
    return say("{place} horde", place=place(origin))


def against(attackers: int, defenders: int) -> str:
    return say("{attackers} v {defenders}", attackers=attackers, defenders=defenders)


def dice(attack: int, defence: int) -> str:
    return say_count(
        "{count} die against {defence}", "{count} dice against {defence}", attack, defence=defence
    )


def fight(kind: Fight, target: str, source: str = "") -> str:
    names = {"place": place(target), "source": place(source)}
    match kind:
        case "purge":
            return say("Purge {place}", **names)
        case "reclaim":
            return (
                say("Reclaim {place} from {source}", **names)
                if source
                else say("Reclaim {place}", **names)
            )
        case "attack":
            return (
                say("Attack {place} from {source}", **names)
                if source
                else say("Attack {place}", **names)
            )


def fights(kind: Fight) -> str:
    """As the heading of a group."""
    return say_as("verb", "Reclaim") if kind == "reclaim" else say_as("verb", "Attack")


def move(source: str, target: str) -> str:
    return say("{source} to {target}", source=place(source), target=place(target))


def trade(worth: int | None) -> str:
    return say("Trade cards (+{armies})", armies=worth) if worth else say("Trade cards")


_SETS = {
    "artillery": marked("Three artillery (+{armies})"),
    "infantry": marked("Three infantry (+{armies})"),
    "cavalry": marked("Three cavalry (+{armies})"),
    "mixed": marked("One of each (+{armies})"),
}


def kind_of_set(key: str, worth: int) -> str:
    return translated(_SETS[key]).format(armies=worth)


def is_out(player: str) -> str:
    return say("{player} is out", player=player)


def put_out(player: str, by: str) -> str:
    if by == HORDE:
        return say("Zombies finished {player}", player=player)
    return say("{winner} finished {player}", winner=by, player=player)


def has_won(player: str) -> str:
    return say("{player} has won", player=player)
