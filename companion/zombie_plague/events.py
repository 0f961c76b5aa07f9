"""What happens in a game, and the words for it."""

from typing import Literal, TypeAlias

from companion.kit.events import Event
from companion.kit.words import Words, counted, listed, sentence
from companion.zombie_plague.directions import directions
from companion.zombie_plague.rules.cards import BARE_HANDS, EFFECTS, NAMES
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Edge,
    Facing,
    Pose,
    Square,
    edge_name,
    pose_name,
    square_name,
)
from companion.zombie_plague.state import ZOMBIES

Outcome: TypeAlias = Literal[
    "miss", "match", "push", "kill", "wound", "fumble", "kickback", "barrel", "empty"
]
BarricadeChange: TypeAlias = Literal["built", "taken down", "smashed", "besieged", "broken"]
Arrival: TypeAlias = Literal["edge", "surprise", "dead-resident", "boredom"]


class Happening(Event, frozen=True):
    def words(self) -> Words:
        raise NotImplementedError


class SideChosen(Happening, frozen=True, tag="SideChosen"):
    side: Facing

    def words(self) -> Words:
        side = FACINGS[self.side]
        return Words(f"In from the {side}", f"The humans come in from the {side}.")


class Moved(Happening, frozen=True, tag="Moved"):
    name: str
    pose: Pose
    ap: int
    way: tuple[Pose, ...] = ()
    """Every pose from the first to the last."""
    by_shambler: bool = False
    reason: str = ""

    def words(self) -> Words:
        where, cost = pose_name(self.pose), f" for {self.ap} AP" if self.ap else ""
        steps = f": {directions(self.way)}" if self.way else ""
        why = f" {self.reason}." if self.reason else ""
        return Words(f"{self.name} to {where}", f"{self.name} goes to {where}{cost}{steps}.{why}")


class Searched(Happening, frozen=True, tag="Searched"):
    name: str
    square: Square

    def words(self) -> Words:
        square = square_name(self.square)
        return Words(f"{square} searched", f"{self.name} searches {square}.")


class Drew(Happening, frozen=True, tag="Drew"):
    name: str
    card: str | None

    def words(self) -> Words:
        if self.card is None:
            return Words("No cards left", f"The deck is empty, so {self.name} draws nothing.")
        card = NAMES[self.card]
        return Words(
            f"{self.name} draws {card}", f"{self.name} draws {sentence(card)} {EFFECTS[self.card]}."
        )


class Kept(Happening, frozen=True, tag="Kept"):
    name: str
    weapon: str

    def words(self) -> Words:
        weapon = NAMES[self.weapon]
        return Words(f"Keeps {weapon}", f"{self.name} keeps the {weapon} and discards the other.")


class Used(Happening, frozen=True, tag="Used"):
    name: str
    item: str

    def words(self) -> Words:
        return Words(f"{NAMES[self.item]} used", f"{self.name} uses the {NAMES[self.item]}.")


class BarricadeChanged(Happening, frozen=True, tag="BarricadeChanged"):
    edge: Edge
    change: BarricadeChange

    def words(self) -> Words:
        edge = edge_name(self.edge)
        if self.change == "besieged":
            return Words(
                f"{edge} is mobbed",
                f"Four zombies are at the barricade {edge}. It falls next turn unless they part.",
            )
        short = "barricaded" if self.change == "built" else self.change
        return Words(f"{edge} {short}", f"The barricade {edge} is {self.change}.")


class Struck(Happening, frozen=True, tag="Struck"):
    """The verdict on a throw of an attack."""

    attacker: str
    target: str
    outcome: Outcome
    pushed: list[tuple[str, Square]] = []
    weapon: str = ""
    """What a human used. Empty for a zombie's attack."""
    replay: tuple[Square, ...] = ()
    """Where Shambler attacked from, and where to."""

    def words(self) -> Words:
        who, whom = self.attacker, self.target
        moves = listed([f"{name} to {square_name(square)}" for name, square in self.pushed])
        how = " bare-handed" if self.weapon == BARE_HANDS else ""
        falls = f" It pushes {moves}." if moves else ""
        short, full = {
            "miss": (f"{who} misses {whom}", f"{who} misses {whom}."),
            "match": ("Throw to match it", f"{who} has a grip on {whom}, if a second die matches."),
            "push": (
                f"{whom} is pushed" if moves else "Pushed, but blocked",
                f"Body shot on {whom}.{falls or ' There is no room to fall back.'}",
            ),
            "kill": (f"{who} kills {whom}", f"{who} kills {whom}{how}. It comes off the board."),
            "wound": (f"{whom} is wounded!", f"{who} wounds {whom}.{falls}"),
            "fumble": ("OOPS! Turn over", f"OOPS! {who} loses the rest of the turn."),
            "kickback": ("OOPS! Wounded", f"OOPS! The chainsaw wounds {who}."),
            "barrel": ("OOPS! 1 barrel left", f"OOPS! {who} misses, and has one barrel left."),
            "empty": ("OOPS! Out of ammo", f"OOPS! {who} is out of ammo."),
        }[self.outcome]
        return Words(short, full)


class Resisted(Happening, frozen=True, tag="Resisted"):
    name: str

    def words(self) -> Words:
        return Words(f"{self.name} is fine", f"{self.name} shakes off the wound.")


class Turned(Happening, frozen=True, tag="Turned"):
    name: str
    by: str = ""
    """Who gave the wound: the zombies, a friend, or they themselves with the chainsaw."""

    def words(self) -> Words:
        causes = {"": "", ZOMBIES: ", bitten by one", self.name: ", cut by the chainsaw"}
        cause = causes.get(self.by, f", shot by {self.by}")
        return Words(f"{self.name} turns!", f"{self.name} turns into a zombie{cause}.")


class CarTried(Happening, frozen=True, tag="CarTried"):
    name: str
    outcome: Literal["unlocking", "waiting", "in", "stalled", "mobbed"]

    def words(self) -> Words:
        short, full = {
            "unlocking": ("Unlocking the car", "works at the door of the car"),
            "waiting": ("The car is ready", "has the car ready, and waits for the others"),
            "in": ("In the car", "is in the car"),
            "stalled": ("It will not start", "cannot start the car"),
            "mobbed": ("The car is mobbed", "must start the car now: four zombies are at it"),
        }[self.outcome]
        return Words(short, f"{self.name} {full}.")


class Escaped(Happening, frozen=True, tag="Escaped"):
    names: list[str]

    def words(self) -> Words:
        names = listed(self.names)
        return Words(f"{names} escaped", f"The car drives off with {names}.")


class ZombieCame(Happening, frozen=True, tag="ZombieCame"):
    number: int
    pose: Pose
    arrival: Arrival
    reason: str = ""

    def words(self) -> Words:
        where = pose_name(self.pose)
        how = "enters" if self.arrival == "edge" else "appears"
        cry = "How boring! " if self.arrival == "boredom" else ""
        why = f" {self.reason}." if self.reason else ""
        return Words(f"New zombie: {where}", f"{cry}Zombie {self.number} {how} at {where}.{why}")


class NoRoom(Happening, frozen=True, tag="NoRoom"):
    def words(self) -> Words:
        return Words("No room for a zombie", "There is no empty place for it, so no zombie comes.")


class ZombiesMoved(Happening, frozen=True, tag="ZombiesMoved"):
    poses: dict[int, Pose]
    way: tuple[Pose, ...] = ()
    """Every pose of one zombie's move. Format 1 has none, and many zombies in one event."""
    by_shambler: bool = False

    def words(self) -> Words:
        moves = [f"{number} to {pose_name(pose)}" for number, pose in sorted(self.poses.items())]
        if len(moves) == 1:
            steps = f": {directions(self.way)}" if self.way else ""
            return Words(f"Zombie {moves[0]}", f"Zombie {moves[0]}{steps}.")
        return Words(f"{len(moves)} zombies move", f"Zombies move: {listed(moves)}.")


class HordeMoved(Happening, frozen=True, tag="HordeMoved"):
    """Sums up a run of Shambler's moves."""

    zombies: int
    nearest: str
    """The human who has a zombie fewest squares away."""
    squares: int

    def words(self) -> Words:
        moved = counted(self.zombies, "zombie moves", "zombies move")
        gap = counted(self.squares, "square")
        return Words(moved, f"{moved}. The horde is {gap} from {self.nearest}.")


class Dusk(Happening, frozen=True, tag="Dusk"):
    rounds: int
    """Those left before nightfall, with the one that begins."""

    def words(self) -> Words:
        left = counted(self.rounds, "round")
        return Words(f"Dark in {left}", f"Night falls in {left}. Secure the house by then.")


class Ended(Happening, frozen=True, tag="Ended"):
    survivors: list[str]
    escaped: list[str]

    def words(self) -> Words:
        if self.survivors:
            return Words("The house is safe", "The house is searched, shut and clear.")
        if self.escaped:
            return Words("The house is lost", "The house is left to the zombies.")
        return Words("The zombies win", "The house belongs to the zombies.")


EVENTS = (
    SideChosen,
    Moved,
    Searched,
    Drew,
    Kept,
    Used,
    BarricadeChanged,
    Struck,
    Resisted,
    Turned,
    CarTried,
    Escaped,
    ZombieCame,
    NoRoom,
    ZombiesMoved,
    HordeMoved,
    Dusk,
    Ended,
)
