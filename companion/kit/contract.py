"""What each game writes. `Game` adds the machine that runs it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from companion.kit.corrections import Fix
from companion.kit.events import Event, Learned, Log, shared_news
from companion.kit.language import Text, marked, say, translated
from companion.kit.news import News
from companion.kit.orders import Check, Deed, Order, Pieces
from companion.kit.prompts import Item, Link, Meter, Prompt, Value
from companion.kit.seats import EVERYONE, Plays, Seat
from companion.kit.setup import Plain, Preset, Setup
from companion.kit.state import State, Step
from companion.kit.topics import Topic
from companion.kit.upgrades import OldStep
from companion.kit.words import Words

if TYPE_CHECKING:
    from companion.kit.odds import Kind  # It loads numpy, which the OLED's screens do without.

__all__ = ["Again", "Contract", "Move", "OwnRow", "OwnerFile", "Packing", "StandIn"]

S = TypeVar("S", bound=State)


class Move(NamedTuple):
    value: Value
    reason: Text = ""


class StandIn(Protocol):
    """Stands in for the people at a table, with their real dice, cards and board."""

    def answer(self, state: Any, prompt: Prompt) -> Value: ...

    def observe(self, state: Any, events: Log) -> None:
        """Hear all that has happened since the last answer, or since the start."""


class OwnerFile(NamedTuple):
    """A readable file that the owner may enter once: a board, a map, a list of cards."""

    name: str
    """Its file name, such as "plague-board.toml"."""
    label: str
    check: Callable[[str], object]
    """Raises Refused, with the place of the mistake."""
    example: Callable[[], str]
    page: str = ""
    """The path of a page that edits it, if there is one."""
    draft: str = ""
    """The file in which that page keeps unfinished work, if any."""


class Packing(Struct, frozen=True):
    """What a table must know before it packs the board away."""

    text: str
    can_take_down: bool = False
    """Shambler holds only part of the board, and can be told the rest."""


class Again(NamedTuple):
    """The seats and options of another game like this one."""

    seats: Sequence[Seat]
    options: Mapping[str, object]


class Score(NamedTuple):
    kind: str
    """Scores of the same kind are compared."""
    points: int


class OwnRow(NamedTuple):
    """A way to play that has a row of its own in New game."""

    label: str
    options: Mapping[str, Plain]


class Contract(ABC, Generic[S]):
    """The words of its constants are `marked`, and are translated when they are shown."""

    id: ClassVar[str]
    title: ClassVar[str]
    short_title: ClassVar[str]
    """At most 20 characters."""
    family: ClassVar[str] = ""
    """Games with the same one share a row of New game, where each is listed by its `mode`."""
    mode: ClassVar[str] = ""
    own_rows: ClassVar[tuple[OwnRow, ...]] = ()
    credit: ClassVar[str]
    drawing: ClassVar[str]
    """The script in web/static/boards/ that draws `board`."""
    player_counts: ClassVar[range]
    usual_players: ClassVar[int] = 2
    colours: ClassVar[tuple[str, ...]] = (
        marked("Red"), marked("Blue"), marked("Green"),
        marked("Yellow"), marked("Black"), marked("Pink"),
    )  # fmt: skip
    """In order of seating. They serve as names where nobody types any."""
    fixed_seats: ClassVar[bool] = False
    """Whether the first player always takes the first of `colours`, and so on."""
    reserved_names: ClassVar[tuple[str, ...]] = ()
    rules_type: ClassVar[type[Struct]]
    """A frozen struct, each of whose fields is annotated with a `Rule` and has a default."""
    presets: ClassVar[tuple[Preset, ...]] = ()
    files: ClassVar[tuple[OwnerFile, ...]] = ()
    links: ClassVar[tuple[Link, ...]] = ()
    """The game's own pages that New game offers."""
    bots: ClassVar[tuple[str, ...]]
    """The styles that `stand_in` can play, the default first."""
    round_limit: ClassVar[int] = 100
    """Where a simulation gives up."""
    unnamed_sides: ClassVar[tuple[str, ...]] = ()
    """Sides of a battle that stand for whoever it was, and so have no luck of their own."""
    side_colours: ClassVar[Mapping[str, str]] = {}
    """For those sides in `strength` that are no seat's."""
    zombie_phases: ClassVar[tuple[str, ...]] = ()
    """The phases of the zombies' turn, for `is_zombies_turn`."""
    seat_kinds: ClassVar[tuple[Plays, ...]] = ("person",)
    """Who can play a player's seat."""
    bots_need: ClassVar[Mapping[str, Plain]] = {}
    """Options that are set for a game that starts with a bot in a player's seat."""
    takes_latecomers: ClassVar[bool] = False
    standings_rule: ClassVar[str]
    """How `standings` picks the winner of a game that is ended early."""

    @abstractmethod
    def begin(self, setup: Setup) -> S:
        """The state before anything has happened, with its first steps on the stack."""

    @abstractmethod
    def board(self, state: S) -> dict[str, Any]:
        """All that anybody may see, as JSON would hold it."""

    @abstractmethod
    def words(self, event: Event) -> Words:
        """The words for each of the game's own events."""

    @abstractmethod
    def reminder(self, state: S) -> str:
        """The rules of this phase, under this game's options, in a few sentences."""

    @abstractmethod
    def fixes(self, state: S) -> list[Fix]:
        """Every part of `board` that a correction can set, each with its setter."""

    @abstractmethod
    def problems(self, state: S) -> list[str]:
        """The board's invariants that do not hold. Tests, imports and corrections check them."""

    @abstractmethod
    def strength(self, state: S) -> dict[str, int]:
        """Each side's pieces, where known, for the chart at the end."""

    @abstractmethod
    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        """A table of bots for one game, with a style for each player."""

    def think(self, state: S, prompt: Prompt) -> Move:
        """A bot's answer to its seat's prompt, on a fixed budget of work.

        The state is a copy with another seed, so it is free to change and foretells nothing.
        """
        raise NotImplementedError

    def forecast(self, state: S) -> list[Item]:
        """What the zombies would do if their turn came now. It gives away no tie-break."""
        return []

    def forecast_places(self, state: S) -> list[str]:
        """Those that `forecast_at` can speak of."""
        return []

    def forecast_at(self, state: S, place: str) -> list[Item]:
        """What threatens one of `forecast_places`, and what would save it."""
        return []

    def meters(self, state: S) -> list[Meter]:
        """The goal's first, then any for the zombies and for the time that is left."""
        return []

    def belongings(self, state: S, name: str) -> list[str]:
        """A player's own things, in lines of at most 21 letters."""
        return []

    def topics(self, rules: Any) -> list[Topic]:
        """The game in our words under these rules, in reading order. The first says what it is."""
        return []

    def place_name(self, place: str) -> str:
        """What the players call the place with this id."""
        return place

    def side_name(self, side: str) -> str:
        """A player's name stays as it is. One that the game itself uses is translated."""
        return translated(side) if side in (EVERYONE, *self.reserved_names) else side

    def presented(self, state: S, prompt: Prompt) -> Prompt:
        """A prompt that will be asked, with whatever rides on any, such as a rare action."""
        return prompt

    def set_board(self, state: S, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        """Set these fixes, by path. Extend it to tidy up, or to raise Refused if they clash."""
        for fix in self.fixes(state):
            if fix.path in changes:
                fix.set(changes[fix.path])

    def goal(self, state: S) -> str:
        """What wins, and how near that is, in a line."""
        return ""

    def strength_note(self, rules: Any) -> str:
        """What `strength` leaves out under these rules, for the chart's caption."""
        return ""

    def news(self, event: Event) -> News:
        """How much an event matters, and how it is told."""
        return shared_news(event, self.place_name)

    def battles(self, rules: Any) -> Mapping[str, "Kind"]:
        """Its kinds of battle by name, under these rules, for whoever asks for odds."""
        return {}

    def is_zombies_turn(self, state: S) -> bool:
        return state.phase in self.zombie_phases

    def upgrade_step(self, step: OldStep) -> None:
        """Bring a step that an earlier release stored up to today's format, in place."""
        raise NotImplementedError

    # The owner's files. The table reads and writes them.

    def advice(self, entered: Collection[str]) -> Mapping[int, str]:
        """What can be played tonight with only these files entered, by number of people."""
        return {}

    def take_files(self, state: S, files: Mapping[str, str]) -> None:
        """Called before `seat_changed` with the files as they are now, as a bot may need a map."""

    def learned(self, state: S, event: Learned, files: Mapping[str, str]) -> Mapping[str, str]:
        """The new text of each file that should remember this event. `files` is their text now."""
        return {}

    # The real board

    def pieces(self, state: S) -> Pieces:
        """What should stand on the real board and be in people's hands, as far as it is counted."""
        return {}

    def uncounted(self, state: S, place: str) -> tuple[str, ...]:
        """The kinds of piece that may stand there although `pieces` does not say so."""
        return ()

    def needs_no_order(self, state: S, piece: str) -> bool:
        """Whether it only stands for something, as a marker does, and so may just be checked."""
        return False

    def has_untold_moves(self, state: S) -> bool:
        """Whether people may now be moving pieces without telling Shambler."""
        return False

    def order_lines(self, state: S, orders: Sequence[Order]) -> list[Item]:
        """The words for one scene's orders, tasks apart, in an order that can be carried out.

        Each order is in the `orders` of one line. `state` may be any later one, so take no more
        from it than the names of seats and places.
        """
        raise NotImplementedError

    def check_lines(self, state: S, checks: Sequence[Check]) -> list[Item]:
        """The words for these end states, each in the `checks` of one line.

        A place of which nothing is known gets no line. `state` has every seat that they name.
        """
        raise NotImplementedError

    def deed_line(self, state: S, deed: Deed, orders: Sequence[Order]) -> Item:
        """What a deed has come to in all, by these orders. With none, it did not happen."""
        raise NotImplementedError

    def board_with(self, state: S, pieces: Pieces) -> dict[str, Any]:
        """`board` as it would be with these pieces, for a TV that shows a step scene by scene.

        Ignore any number of a kind that is not counted.
        """
        return self.board(state)

    def set_up_lines(self, state: S) -> list[Item]:
        """What setting up a saved game takes besides its places, such as making the deck ready."""
        return []

    def packing(self, state: S) -> Packing:
        return Packing(say("Shambler has the whole board. You can pack it away."))

    def take_down(self, state: S, log: Log) -> None:
        """Push the steps that ask for the rest of the board, where `packing` offers that."""
        raise NotImplementedError

    # Seats, rules and an early end

    def all_seats(self, seats: list[Seat], rules: Any) -> list[Seat]:
        """The players' seats, with any that Shambler takes because nobody was named for them."""
        return seats

    def seat_changed(self, state: S, before: Seat | None, after: Seat, log: Log) -> None:
        """Follow a change in `state.seats`, or raise Refused. `before` is None for a latecomer."""

    def is_between_turns(self, state: S) -> bool:
        """Whether the rules marked `changeable` may change now."""
        return True

    def rules_changed(self, state: S, before: Any, log: Log) -> None:
        """Follow a change in `state.rules`, or raise Refused."""

    def again(self, state: S) -> Again:
        """Those who are still there, on the same sides."""
        seats = [state.seat(name) for name in state.players]
        return Again([seat for seat in seats if seat.plays != "nobody"], asdict(state.rules))

    def score_in(self, result: Text) -> Score | None:
        """The score that a `Result.short` holds, if any."""
        return None

    def is_under_way(self, state: S) -> bool:
        """Whether calling it a night must wait, as for the end of the zombies' turn."""
        return False

    def before_standings(self, state: S) -> Sequence[Step[Any, Any]]:
        """Steps that ask what `standings` needs and does not know. The table may play on after."""
        return ()

    @abstractmethod
    def standings(self, state: S, log: Log) -> None:
        """Set `state.result` by `standings_rule`."""
