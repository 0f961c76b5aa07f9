"""The house rules, the figures, and all that changes in a game."""

from itertools import count
from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from companion.kit.game import State
from companion.kit.prompts import Item
from companion.kit.setup import SHAMBLER, Rule
from companion.zombie_plague.board_file import Plan
from companion.zombie_plague.cards import BARE_HANDS, used_as
from companion.zombie_plague.house import House
from companion.zombie_plague.squares import Edge, Facing, Pose, Square, square_of

ZOMBIES = "Zombies"
HUMAN_AP = 4
ZOMBIE_AP = 2
CAR_AP = 4
ZOMBIES_A_HUMAN = 4
MOST_SHEETS = 4

Fate: TypeAlias = Literal["waiting", "playing", "in the car", "escaped", "turned"]
Kind: TypeAlias = Literal["ordinary", "bonus", "surprise", "turned"]


class Rules(Struct, frozen=True):
    zombie_players: Annotated[
        int,
        Rule(
            "Who plays zombies",
            "The first player is always a human. Two zombie players take alternate turns.",
            {0: "Shambler", 1: "The last player", 2: "The last two"},
            main=True,
        ),
    ] = 0
    horde: Annotated[
        str,
        Rule(
            "Shambler's horde",
            "Shambling zombies make for the nearest human. Cunning ones plan together.",
            {"shambling": "Shambling", "cunning": "Cunning"},
            main=True,
            needs={"zombie_players": 0},
        ),
    ] = "shambling"
    cards: Annotated[
        str,
        Rule(
            "Search cards",
            "Draw real cards and name them, or let Shambler hold the deck.",
            {"real": "Real cards", "shambler": "Shambler draws"},
            main=True,
        ),
    ] = "real"
    sheets: Annotated[
        int,
        Rule("Sheets of cards", "A sheet has one of each of 18 cards.", range(1, MOST_SHEETS + 1)),
    ] = 1
    starting_zombies: Annotated[
        int,
        Rule(
            "Zombies at start",
            "How many stand on the far edge when the game begins.",
            {4: "4 for each human", 2: "2 for each human"},
        ),
    ] = 4
    zombie_dice: Annotated[
        str,
        Rule(
            "Zombies' dice",
            "Who throws when a zombie of Shambler's attacks.",
            {"table": "The table throws", "shambler": "Shambler throws"},
        ),
    ] = "table"
    take_down: Annotated[
        bool, Rule("Remove barricades", "A human may take a barricade down for 1 AP.")
    ] = True
    shotgun: Annotated[
        str,
        Rule(
            "Shotgun lanes",
            "Whether each of a shotgun's three lanes stops at its first wall or obstacle.",
            {"stopped": "Walls stop them", "all": "All 15 squares"},
        ),
    ] = "stopped"
    car: Annotated[
        str,
        Rule(
            "Car Keys",
            "The driver may leave alone, must wait for every human, or needs a 6 to start the car.",
            {
                "alone": "Drive off alone",
                "together": "Nobody left behind",
                "stalls": "Starts on a 6",
            },
        ),
    ] = "alone"
    how_boring: Annotated[
        bool,
        Rule(
            "How boring!",
            "A round with no attack, search or change of barricade puts a zombie in the house.",
        ),
    ] = False
    show_odds: Annotated[bool, Rule("Show odds", "The chance that an attack succeeds.")] = True


class Human(Struct, omit_defaults=True):
    name: str
    fate: Fate = "waiting"
    pose: Pose = 0
    """Where they stand, or last stood."""
    weapon: str = BARE_HANDS
    loads: int = 0
    """The OOPS results that it will take to empty their firearm."""
    items: list[str] = []
    searched: list[Square] = []
    car_ap: int = 0
    """Spent in a row at a door of the car."""

    @property
    def square(self) -> Square:
        return square_of(self.pose)

    @property
    def wields(self) -> str:
        return used_as(self.weapon, self.loads)


class Zombie(Struct, omit_defaults=True):
    number: int
    pose: Pose
    kind: Kind = "ordinary"
    """L3: only ordinary zombies count towards the limit."""
    ap: int = 0
    player: str = ""
    """The turned player who moves it, if any."""

    @property
    def square(self) -> Square:
        return square_of(self.pose)

    @property
    def name(self) -> str:
        return f"Zombie {self.number}"


class Trail(Struct):
    """Where a zombie has been since a person last answered."""

    poses: list[Pose]
    is_new: bool = False
    reason: str = ""


class Plague(State, kw_only=True):
    rules: Rules
    plan: Plan
    humans: list[Human]
    zombie_players: list[str]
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
    trails: dict[int, Trail] = {}
    chores: list[Item] = []
    """What else Shambler has done since a person last answered."""

    @property
    def house(self) -> House:
        return self.plan.house

    @property
    def standing(self) -> list[Human]:
        """The humans whose figures are on the board."""
        return [human for human in self.humans if human.fate == "playing"]

    @property
    def in_play(self) -> list[Human]:
        return [human for human in self.humans if human.fate not in ("escaped", "turned")]

    @property
    def car_is_gone(self) -> bool:
        return any(human.fate == "escaped" for human in self.humans)

    @property
    def zombie_seat(self) -> str:
        """Whoever decides for the zombies this round."""
        seats = self.zombie_players or [SHAMBLER]
        return seats[max(0, self.round - 1) % len(seats)]

    def human(self, name: str) -> Human:
        return next(human for human in self.humans if human.name == name)

    def zombie(self, number: int) -> Zombie | None:
        return next((zombie for zombie in self.zombies if zombie.number == number), None)

    def figures(self) -> dict[Square, Human | Zombie]:
        figures: dict[Square, Human | Zombie] = {z.pose // 4: z for z in self.zombies}
        figures.update((human.pose // 4, human) for human in self.standing)
        return figures

    def add_zombie(self, pose: Pose, kind: Kind) -> Zombie:
        """It takes the lowest free number, so a table needs few labels."""
        used = {zombie.number for zombie in self.zombies}
        zombie = Zombie(next(number for number in count(1) if number not in used), pose, kind)
        self.zombies.append(zombie)
        return zombie

    def remove_zombie(self, zombie: Zombie) -> None:
        self.zombies.remove(zombie)
        self.trails.pop(zombie.number, None)

    def set_barricade(self, edge: Edge, is_up: bool) -> None:
        others = [each for each in self.barricades if each != edge]
        self.barricades = tuple(sorted(others + [edge] * is_up))
        self.besieged = [each for each in self.besieged if each != edge]
