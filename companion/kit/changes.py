"""What a table may change in mid-game: its seats, some rules, and when it stops.

Each is pure, like `Game.answer`: it returns the next state and what happened, or raises Refused.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import asdict, replace

from companion.kit.checklist import ToDo
from companion.kit.errors import Refused
from companion.kit.events import CalledANight, Log, RulesChanged, SeatChanged
from companion.kit.game import Game
from companion.kit.seats import Plays, Seat, rename_in, with_seat
from companion.kit.setup import SHAMBLER, named, read_names, read_rules, settings_of
from companion.kit.state import State
from companion.kit.words import listed

__all__ = ["change_rules", "change_seat", "end_early", "join"]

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
        after = replace(after, name=_free_name(game, state, before.colour, before))
    if after == before:
        raise Refused(f"That leaves {before.name} as they are. Give another name or player.")
    if after.plays != before.plays:
        _check_kind(game, after.plays)
    state = _open(game, state, is_done=after.plays != before.plays)
    if after.name != before.name:
        _rename(state, before.name, after.name)
    set_out = game.set_out(state)
    state.seats = [after if seat.id == after.id else seat for seat in state.seats]
    if all(state.plays(player) == "nobody" for player in state.players):
        raise Refused(f"{before.name} is the last player. Call it a night instead.")
    log: Log = [SeatChanged(before, after)]
    game.take_files(state, files or {})
    game.seat_changed(state, before, after, log)
    game.settle(state, log, set_out)
    return state, log


def join(game: Game[S], state: S, name: str, plays: Plays = "person") -> tuple[S, Log]:
    """Seat a latecomer in the first free colour."""
    if not game.takes_latecomers:
        raise Refused(f"Nobody can join {game.title} late. Take over a bot's seat, or start anew.")
    if plays == "nobody":
        raise Refused("A latecomer is a person or a bot. Say which.")
    _check_kind(game, plays)
    game.check_player_count(len(state.players) + 1)
    name = _free_name(game, state, name)
    state = _open(game, state, is_done=True)
    set_out = game.set_out(state)
    taken = {seat.colour for seat in state.seats}
    colour = next(colour for colour in game.colours if colour not in taken)
    state.seats = with_seat(state.seats, name, colour, plays)
    state.players.append(name)
    log: Log = [SeatChanged(None, state.seats[-1])]
    game.seat_changed(state, None, state.seats[-1], log)
    game.settle(state, log, set_out)
    return state, log


def change_rules(game: Game[S], state: S, options: Mapping[str, object]) -> tuple[S, Log]:
    state = _open(game, state, is_done=False)
    before, settings = state.rules, settings_of(game.rules_type)
    after = read_rules(game.rules_type, (), {**asdict(before), **options})
    changes = []
    for setting in settings:
        value = getattr(after, setting.id)
        if value == getattr(before, setting.id):
            continue
        if not setting.changeable:
            free = listed([each.id for each in settings if each.changeable]) or "none"
            raise Refused(f"{setting.label} is fixed once a game starts. These can change: {free}.")
        shown = next((each.label for each in setting.choices if each.value == value), value)
        changes.append(f"{setting.label}: {shown}")
    if not changes:
        raise Refused("Those are the rules already. Give at least one new value.")
    if not game.is_between_turns(state):
        raise Refused("Rules change between turns. Try again as the next player's turn begins.")
    set_out = game.set_out(state)
    state.rules = after
    log: Log = [RulesChanged(changes)]
    game.rules_changed(state, before, log)
    game.settle(state, log, set_out)
    return state, log


def end_early(game: Game[S], state: S) -> tuple[S, Log]:
    state = _open(game, state, is_done=True)
    set_out = game.set_out(state)
    log: Log = [CalledANight()]
    game.standings(state, log)
    game.settle(state, log, set_out)
    return state, log


def _open(game: Game[S], state: S, is_done: bool) -> S:
    """A copy to change. Where play moves on, the checklist in view counts as done."""
    if state.result:
        raise Refused("This game is over. Undo its last step first, or start another.")
    state = game.copy(state)
    if is_done and game.shows_checklist(state, game.prompt(state)):
        state.to_do = ToDo()
    return state


def _check_kind(game: Game[S], plays: Plays) -> None:
    if plays not in game.seat_kinds:
        kinds = " or ".join(game.seat_kinds)
        raise Refused(f"A seat in {game.title} cannot be played by {plays}. Choose {kinds}.")


def _free_name(game: Game[S], state: S, name: str, own: Seat | None = None) -> str:
    others = [seat.name for seat in state.seats if seat != own and seat.name != SHAMBLER]
    return read_names([*others, name], game.reserved_names)[-1]


def _rename(state: State, old: str, new: str) -> None:
    def told(text: str) -> str:
        return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text)

    rename_in(state, old, new)
    to_do = state.to_do
    to_do.reasons = {place: [*map(told, said)] for place, said in to_do.reasons.items()}
    to_do.tasks = [
        replace(task, **{key: told(getattr(task, key)) for key in _WORDS_OF_A_TASK})
        for task in to_do.tasks
    ]


_WORDS_OF_A_TASK = "text", "group", "reason", "short"
