"""Who sits at the table, in which colour, and who plays for them."""

import functools
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, inspect
from msgspec.structs import force_setattr

from companion.kit.errors import Refused
from companion.kit.language import listed, marked, say, translated

__all__ = ["EVERYONE", "Player", "PlayerName", "Plays", "Seat", "seated"]

EVERYONE = marked("Everyone")
"""The actor of a prompt that is for the whole table."""

PlayerName: TypeAlias = Annotated[str, Meta(title="player")]
"""Marks each field, item and key of a state or step that may hold a name, so a rename finds it."""

Plays: TypeAlias = Literal["person", "bot", "nobody"]


class Player(Struct, frozen=True):
    name: str
    colour: str


class Seat(Struct, frozen=True):
    id: str
    """It outlasts a change of name."""
    name: PlayerName
    colour: str
    plays: Plays = "person"


def seated(
    names: Sequence[str], colours: Sequence[str] | None, on_offer: Sequence[str]
) -> list[Player]:
    """Where no colours are given, a player named after one takes it."""
    known = {colour.casefold(): colour for colour in on_offer}
    if colours is None:
        own = [known.get(name.casefold()) for name in names]
        free = (colour for colour in on_offer if colour not in own)
        chosen = [colour or next(free) for colour in own]
    else:
        chosen = [known.get(colour.strip().casefold(), "") for colour in colours]
        if len(chosen) != len(names) or len(set(chosen) - {""}) != len(names):
            offer = listed(map(translated, on_offer))
            raise Refused(
                say("Give each player a different colour, from {colours}.", colours=offer)
            )
    return [Player(name, colour) for name, colour in zip(names, chosen, strict=True)]


def with_seat(seats: Sequence[Seat], name: str, colour: str, plays: Plays) -> list[Seat]:
    """One more seat. None is ever removed, so its number is its id."""
    return [*seats, Seat(str(len(seats) + 1), name, colour, plays)]


def rename_in(struct: Struct, old: str, new: str) -> None:
    """Replace the name in every `PlayerName` under this struct, and nowhere else."""

    def renamed(value: Any, kind: inspect.Type) -> Any:
        match kind, value:
            case _, Struct():
                rename_in(value, old, new)
            case inspect.Metadata(extra_json_schema={"title": "player"}), str():
                return new if value == old else value
            case inspect.Metadata(type=inner), _:
                return renamed(value, inner)
            case inspect.UnionType(types=types), _:
                return functools.reduce(renamed, types, value)
            case inspect.DictType(key_type=keys, value_type=values), dict():
                return {renamed(k, keys): renamed(v, values) for k, v in value.items()}
            case inspect.TupleType(item_types=items), tuple():
                return tuple(map(renamed, value, items))
            case inspect.CollectionType(item_type=item), list() | tuple() | set() | frozenset():
                return type(value)(renamed(each, item) for each in value)
        return value

    for field in _fields(type(struct)):
        force_setattr(struct, field.name, renamed(getattr(struct, field.name), field.type))


@functools.cache
def _fields(struct_type: type[Struct]) -> tuple[inspect.Field, ...]:
    kind = inspect.type_info(struct_type)
    assert isinstance(kind, inspect.StructType)
    return kind.fields
