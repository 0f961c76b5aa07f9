"""What a table may change in mid-game: its seats, some rules, and when it stops.

Each is pure, like `Game.answer`: it returns the next state and what happened, or raises Refused.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import asdict, replace

from companion.kit.errors import Refused
from companion.kit.events import CalledANight, Log, RulesChanged, SeatChanged, TakingDown, Teaching
from companion.kit.game import Game
from companion.kit.language import listed, say, translated
from companion.kit.seats import Plays, Seat, rename_in, with_seat
from companion.kit.setup import SHAMBLER, Plain, named, read_names, read_rules, settings_of
from companion.kit.state import Ending, State

__all__ = ["change_rules", "change_seat", "end_early", "join", "take_down", "teach"]

S = TypeVar("S", bound=State)


def change_seat(
    game: Game[S],
    state: S,
    name: str,
    plays: Plays | None = None,
    rename: str | None = None,
    files: Mapping[str, str] | None = None,
) -> tuple[S, Log]:
    before = state.seat(named(name, [seat.name for seat in state.seats]))
    after = replace(before, plays=plays or before.plays)
    if rename is not None:
        after = replace(after, name=_free_name(game, state, rename, before))
    elif after.plays == "person" and before.name == SHAMBLER:
        after = replace(after, name=_free_name(game, state, translated(before.colour), before))
    if after == before:
        raise Refused(
            say("That leaves {name} as they are. Give another name or player.", name=before.name)
        )
    if after.plays != before.plays:
        _check_kind(game, after.plays)
    state = _open(game, state)
    if after.name != before.name:
        rename_in(state, before.name, after.name)
    state.seats = [after if seat.id == after.id else seat for seat in state.seats]
    if all(state.plays(player) == "nobody" for player in state.players):
        raise Refused(say("{name} is the last player. Call it a night instead.", name=before.name))
    log: Log = [SeatChanged(before, after)]
    game.take_files(state, files or {})
    game.seat_changed(state, before, after, log)
    game.settle(state, log)
    return state, log


def join(game: Game[S], state: S, name: str, plays: Plays = "person") -> tuple[S, Log]:
    """Seat a latecomer in the first free colour."""
    if not game.takes_latecomers:
        raise Refused(say("Nobody can join this game late. Take over a bot's seat, or start anew."))
    if plays == "nobody":
        raise Refused("A latecomer is a person or a bot. Say which.")
    _check_kind(game, plays)
    game.check_player_count(len(state.players) + 1)
    name = _free_name(game, state, name)
    state = _open(game, state)
    taken = {seat.colour for seat in state.seats}
    colour = next(colour for colour in game.colours if colour not in taken)
    state.seats = with_seat(state.seats, name, colour, plays)
    state.players.append(name)
    log: Log = [SeatChanged(None, state.seats[-1])]
    game.seat_changed(state, None, state.seats[-1], log)
    game.settle(state, log)
    return state, log


def change_rules(game: Game[S], state: S, options: Mapping[str, object]) -> tuple[S, Log]:
    state = _open(game, state)
    before, settings = state.rules, settings_of(game.rules_type)
    after = read_rules(game.rules_type, (), {**asdict(before), **options})
    changes: dict[str, Plain] = {}
    for setting in settings:
        value = getattr(after, setting.id)
        if value == getattr(before, setting.id):
            continue
        if not setting.changeable:
            free = listed(each.label for each in settings if each.changeable) or say("None")
            raise Refused(
                say(
                    "{rule} is fixed once a game starts. These can change: {free}.",
                    rule=setting.label,
                    free=free,
                )
            )
        changes[setting.id] = value
    if not changes:
        raise Refused(say("Those are the rules already. Give at least one new value."))
    if not game.is_between_turns(state):
        raise Refused(
            say("Rules change between turns. Try again as the next player's turn begins.")
        )
    state.rules = after
    log: Log = [RulesChanged(options=changes)]
    game.rules_changed(state, before, log)
    game.settle(state, log)
    return state, log


def end_early(game: Game[S], state: S, ask: bool = False) -> tuple[S, Log]:
    """Finish what is under way, and end on the standings. With `ask`, show them first."""
    state = _open(game, state)
    state.stack = [step for step in state.stack if not isinstance(step, Ending)]
    state.closing = "ask" if ask else "end"
    log: Log = [CalledANight()]
    game.settle(state, log)
    return state, log


def take_down(game: Game[S], state: S) -> tuple[S, Log]:
    """Ask for the part of the board that Shambler does not hold."""
    state = _open(game, state)
    packing = game.packing(state)
    if not packing.can_take_down:
        raise Refused(packing.text)
    log: Log = [TakingDown()]
    game.take_down(state, log)
    game.settle(state, log)
    return state, log


def teach(game: Game[S], state: S, on: bool) -> tuple[S, Log]:
    """Start or stop explaining each idea as it comes up."""
    state = _open(game, state)
    state.taught = (state.taught or []) if on else None
    return state, [Teaching(on)]


def _open(game: Game[S], state: S) -> S:
    """A copy to change."""
    if state.result:
        raise Refused(say("This game is over. Undo its last step first, or start another."))
    return game.copy(state)


def _check_kind(game: Game[S], plays: Plays) -> None:
    if plays not in game.seat_kinds:
        kinds = " or ".join(game.seat_kinds)
        raise Refused(f"A seat in {game.title} cannot be played by {plays}. Choose {kinds}.")


def _free_name(game: Game[S], state: S, name: str, own: Seat | None = None) -> str:
    others = [seat.name for seat in state.seats if seat != own and seat.name != SHAMBLER]
    return read_names([*others, name], game.reserved_names)[-1]
