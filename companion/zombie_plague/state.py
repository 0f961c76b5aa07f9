"""The figures, and all that changes in a game."""

from itertools import count
from typing import Literal, TypeAlias

from msgspec import Struct

from companion.kit.language import marked
from companion.kit.seats import PlayerName
from companion.kit.state import State
from companion.zombie_plague.board_file import Plan
from companion.zombie_plague.options import Rules
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS, used_as
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import Edge, Facing, Pose, Square, square_of

ZOMBIES = marked("Zombies")
HUMAN_AP = 4
ZOMBIE_AP = 2
CAR_AP = 4
ZOMBIES_A_HUMAN = 4

Fate: TypeAlias = Literal["waiting", "playing", "in the car", "escaped", "turned", "left"]
Kind: TypeAlias = Literal["ordinary", "bonus", "surprise", "turned"]
Who: TypeAlias = str | int
"""A human's name, or a zombie's number."""


class Human(Struct, omit_defaults=True):
    name: PlayerName
    fate: Fate = "waiting"
    pose: Pose = 0
    """Where they stand, or last stood."""
    weapon: str = BARE_HANDS
    loads: int = 0
    """The OOPS results that it will take to empty their firearm."""
    items: list[str] = []
    searched: list[Square] = []
    car_ap: int = 0
    """Spent in a row at a door of the car. At 4 the car is ready, wherever they go."""

    @property
    def square(self) -> Square:
        return square_of(self.pose)

    @property
    def who(self) -> Who:
        return self.name

    @property
    def wields(self) -> str:
        return used_as(self.weapon, self.loads)

    def arm(self, weapon: str) -> None:
        self.weapon, self.loads = weapon, WEAPONS[weapon].barrels


class Zombie(Struct, omit_defaults=True):
    number: int
    pose: Pose
    kind: Kind = "ordinary"
    """L3: only ordinary zombies count towards the limit."""
    ap: int = 0
    player: PlayerName = ""
    """The turned player who moves it, if any."""
    is_set_out: bool = False
    """Its figure is on the real board."""

    @property
    def square(self) -> Square:
        return square_of(self.pose)

    @property
    def who(self) -> Who:
        return self.number


class Plague(State, kw_only=True):
    rules: Rules
    plan: Plan
    humans: list[Human]
    zombie_players: list[PlayerName]
    """The seats that take turns to move the zombies. One may be Shambler's own."""
    deck: dict[str, int]
    """How many of each card are left."""
    zombies: list[Zombie] = []
    side: Facing = 0
    """The edge that the humans came in by."""
    ap: int = 0
    """Left to the human whose turn it is."""
    barricades: tuple[Edge, ...] = ()
    besieged: list[Edge] = []
    """L5: the barricades that four zombies stood at when their last turn ended."""
    car_besieged: bool = False
    stench: bool = False
    eventful: bool = False
    """L13: whether this round has been safe from "How boring!"."""
    has_reached_a_window: bool = False
    numbered: int = 0
    """How many zombie figures the table has been told to number."""
    last_round: int | None = None
    """In Nightfall, the humans must have won by the end of their turns in this round."""
    waived: list[Square] = []
    """In Nightfall, the search squares that they can win without."""

    @property
    def house(self) -> House:
        return self.plan.house

    @property
    def standing(self) -> list[Human]:
        """The humans whose figures are on the board."""
        return [human for human in self.humans if human.fate == "playing"]

    @property
    def in_play(self) -> list[Human]:
        return [human for human in self.humans if human.fate not in ("escaped", "turned", "left")]

    @property
    def car_is_gone(self) -> bool:
        return any(human.fate == "escaped" for human in self.humans)

    @property
    def zombie_seat(self) -> str:
        """Whoever decides for the zombies this round."""
        return self.zombie_players[max(0, self.round - 1) % len(self.zombie_players)]

    @property
    def zombie_ap(self) -> int:
        """What each zombie will have on their next turn."""
        return ZOMBIE_AP * (2 if self.stench else 1)

    def is_person(self, name: str) -> bool:
        return any(seat.name == name and seat.plays == "person" for seat in self.seats)

    def place_of(self, figure: Human | Zombie) -> str:
        """A figure's id in a fix and on the drawing. A human's outlasts a change of name."""
        if isinstance(figure, Zombie):
            return f"Zombie {figure.number}"
        return f"Human {self.seat(figure.name).id}"

    def human(self, name: str) -> Human:
        return next(human for human in self.humans if human.name == name)

    def zombie(self, number: int) -> Zombie | None:
        return next((zombie for zombie in self.zombies if zombie.number == number), None)

    def figures(self) -> dict[Square, Human | Zombie]:
        figures: dict[Square, Human | Zombie] = {z.pose // 4: z for z in self.zombies}
        figures.update((human.pose // 4, human) for human in self.standing)
        return figures

    def figure(self, who: Who) -> Human | Zombie | None:
        """None unless they are on the board."""
        if isinstance(who, int):
            return self.zombie(who)
        return next((human for human in self.standing if human.name == who), None)

    def add_zombie(self, pose: Pose, kind: Kind) -> Zombie:
        """It takes the lowest free number, so a table needs few labels."""
        used = {zombie.number for zombie in self.zombies}
        zombie = Zombie(next(number for number in count(1) if number not in used), pose, kind)
        self.zombies.append(zombie)
        return zombie

    def set_barricade(self, edge: Edge, is_up: bool) -> None:
        others = [each for each in self.barricades if each != edge]
        self.barricades = tuple(sorted([*others, edge] if is_up else others))
        self.besieged = [each for each in self.besieged if each != edge]
