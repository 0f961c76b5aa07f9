"""Orders: what the table must do to the real board and its cards, one deed each, as data.

A step logs them among its events. Its orders lead from the `pieces` before it to those after.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from companion.kit.events import Unspoken
from companion.kit.language import Text

__all__ = [
    "Check",
    "Deed",
    "NewScene",
    "Order",
    "Pieces",
    "Recheck",
    "Reopened",
    "Standing",
    "alike",
    "gained",
    "kind_of",
    "task",
    "whose",
]

Standing: TypeAlias = dict[str, int | str]
"""What stands in one place: how many of each piece, or which way a single figure faces.

A piece is "kind", or "kind:whose", with a seat's id, a figure's number or a card's name.
"""

Pieces: TypeAlias = dict[str, Standing]
"""By place. A hand of cards is a place too. There are no zeros, and no empty places."""


class Deed(Struct, frozen=True, omit_defaults=True):
    """Ties together orders for pieces that Shambler does not count: a battle, a trade, a draw.

    `State.new_deed` makes one. A step keeps it for as long as more orders may belong to it.
    """

    serial: int
    kind: str
    seat: str = ""
    """The id of whoever it concerns most."""
    places: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    """Whatever else its check line must name: faces, cards, the other side's id."""


class Order(Unspoken, frozen=True, tag="Order", omit_defaults=True):
    """| Verb | Does |
    |---|---|
    | `add` | Puts `number` of `piece` on `place`, or one figure that faces `value` |
    | `remove` | Takes `number` of them off |
    | `move` | Moves `number` of them along `path`, to its end. A figure then faces `value` |
    | `swap` | Takes all of `piece` off `place`, and puts on `number` of `into` |
    | `set` | Makes `piece` stand there as `value`, which is a facing, or else as `number` |
    | `task` | Is what `says` says. It must be safe to do twice, and need no taking back |
    """

    verb: Literal["add", "remove", "move", "swap", "set", "task"]
    piece: str = ""
    place: str = ""
    """Empty where Shambler does not know it."""
    number: int | None = 1
    """None for all that stand there."""
    path: tuple[str, ...] = ()
    """The places after `place`."""
    into: str = ""
    value: str = ""
    deed: Deed | None = None
    """Any order for pieces that Shambler does not count needs one."""
    done: bool = False
    """A person chose it and reported it, so it is not shown."""
    verdict: bool = False
    """A throw's losses, or the rising of its dead. The next throw need not wait for it."""
    says: Text = ""
    """A task's sentence. With another verb, whatever the game's `order_lines` makes of it."""
    reason: Text = ""

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(place for place in (self.place, *self.path) if place)


def task(says: Text, place: str = "") -> Order:
    return Order("task", place=place, says=says)


class NewScene(Unspoken, frozen=True, tag="NewScene"):
    """What is logged from here on is the next thing that Shambler does.

    A bot's reason and a throw that were logged just before it belong to it too.
    """


class Recheck(Unspoken, frozen=True, tag="Recheck", omit_defaults=True):
    """These get check lines, in a last scene. The table logs it for what changed with no order."""

    places: tuple[str, ...] = ()
    deeds: tuple[Deed, ...] = ()


class Reopened(Unspoken, frozen=True, tag="Reopened"):
    """The state has gone back to the last throw, so what has been ordered since is in doubt."""

    deeds: int = 0
    """The orders so far of each deed after this many count for nothing.

    `State.deeds` must not go back with the rest.
    """


class Check(Struct, frozen=True, omit_defaults=True):
    """What should stand in a place now. It is safe to obey twice."""

    place: str
    standing: Standing
    uncounted: tuple[str, ...] = ()
    """The kinds of piece of which it says nothing. Of any other, none stands there but these."""


def kind_of(piece: str) -> str:
    return piece.partition(":")[0]


def whose(piece: str) -> str:
    return piece.partition(":")[2]


def alike(orders: Iterable[Order], key: Callable[[Order], Hashable]) -> list[list[Order]]:
    """Those with the same key together, to share a line, in the order of each one's first."""
    groups: dict[Hashable, list[Order]] = {}
    for order in orders:
        groups.setdefault(key(order), []).append(order)
    return [*groups.values()]


def gained(orders: Iterable[Order]) -> Counter[str]:
    """How many of each piece these add in all, less those that they remove by number."""
    net: Counter[str] = Counter()
    for order in orders:
        if order.verb in ("add", "remove") and order.number:
            net[order.piece] += order.number if order.verb == "add" else -order.number
    return net


def ends_of(order: Order) -> Iterator[tuple[str, str]]:
    """Each known place that it changes, with the piece."""
    if order.verb != "task":
        ends = [(place, order.piece) for place in (order.place, *order.path[-1:])]
        ends += [(order.place, order.into)]
        yield from ((place, piece) for place, piece in ends if place and piece)


def carried_out(pieces: Pieces, orders: Iterable[Order]) -> Pieces:
    """What stands after these orders. It is right only for the kinds that `pieces` counts."""
    after = {place: dict(standing) for place, standing in pieces.items()}

    def put(place: str, piece: str, what: int | str) -> None:
        here = after.setdefault(place, {})
        had = here.get(piece, 0)
        here[piece] = had + what if isinstance(had, int) and isinstance(what, int) else what

    def take(place: str, piece: str, number: int | None) -> int | str:
        had = after.setdefault(place, {}).pop(piece, 0)
        if isinstance(had, str) or number is None:
            return had
        put(place, piece, had - number)
        return number

    for order in orders:
        place, piece, number = order.place, order.piece, order.number
        match order.verb:
            case "add":
                put(place, piece, order.value or number or 0)
            case "remove":
                take(place, piece, number)
            case "move":
                taken = take(place, piece, number)
                put(order.path[-1] if order.path else place, piece, order.value or taken)
            case "swap":
                take(place, piece, None)
                put(place, order.into, order.value or number or 0)
            case "set":
                after.setdefault(place, {})[piece] = order.value or number or 0
    tidy = ((place, {k: v for k, v in here.items() if v}) for place, here in after.items())
    return {place: standing for place, standing in tidy if place and standing}


def differing(before: Pieces, after: Pieces) -> list[str]:
    """In the order of `after`, then the places that it leaves out."""
    return [place for place in after | before if before.get(place) != after.get(place)]
