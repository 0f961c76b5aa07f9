"""The names of rooms, furniture, openings and directions."""

from collections.abc import Sequence

from companion.kit.language import marked, say, say_as, translated
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.rules.squares import Facing, Pose, facing_of, square_name, square_of

SIDES = marked("north"), marked("east"), marked("south"), marked("west")
AUTHORS_HOUSE = marked("The authors' house")
IN_A_SENTENCE = {
    marked("Living room"): marked("the living room"),
    marked("Bedroom"): marked("the bedroom"),
    marked("Study"): marked("the study"),
    marked("Bathroom"): marked("the bathroom"),
    marked("Kitchen"): marked("the kitchen"),
    marked("Garage"): marked("the garage"),
    marked("Street"): marked("the street"),
    marked("Drive"): marked("the drive"),
    marked("Porch"): marked("the porch"),
    marked("Patio"): marked("the patio"),
    marked("Car"): marked("the car"),
    marked("Bookshelf"): marked("the bookshelf"),
    marked("Closet"): marked("the closet"),
    marked("Trunk"): marked("the trunk"),
    marked("Cupboard"): marked("the cupboard"),
    marked("Workbench"): marked("the workbench"),
    marked("Front door"): marked("the front door"),
    marked("Side door"): marked("the side door"),
    marked("Patio door"): marked("the patio door"),
    marked("Bedroom door"): marked("the bedroom door"),
    marked("Study door"): marked("the study door"),
    marked("Garage door"): marked("the garage door"),
    marked("Porch window"): marked("the porch window"),
    marked("Kitchen window"): marked("the kitchen window"),
    marked("Study window"): marked("the study window"),
}
"""The names on the authors' board that sentences use."""
ONLY_ON_THE_MAP = (
    marked("Sofa"), marked("Armchair"), marked("Coffee table"), marked("TV"), marked("Lamp"),
    marked("Bed"), marked("Dresser"), marked("Desk"), marked("Shelves"), marked("Basin"),
    marked("Toilet"), marked("Bath"), marked("Table"), marked("Fridge"), marked("Sink"),
    marked("Stove"), marked("Laundry"), marked("Boxes"), marked("Grill"), marked("Mailbox"),
)  # fmt: skip
OURS = {AUTHORS_HOUSE, "Your board", *IN_A_SENTENCE, *ONLY_ON_THE_MAP}


def side_name(side: Facing) -> str:
    return translated(SIDES[side])


def pose_label(pose: Pose) -> str:
    return say_as(
        "a square and a facing",
        "{square} {facing}",
        square=square_name(square_of(pose)),
        facing=side_name(facing_of(pose)),
    )


def map_name(name: str) -> str:
    """A name from the board's file, on its own. An owner's is not translated."""
    return translated(name) if name in OURS else name


def the(name: str) -> str:
    """The same in a sentence. "Jo's room" and "The Den" need no article."""
    if name in IN_A_SENTENCE:
        return translated(IN_A_SENTENCE[name])
    if name.casefold().startswith("the ") or {"'", "’"} & set(name):
        return name
    return say_as("a place that the owner named", "the {name}", name=map_name(name))


def in_words(spot: Sequence[str]) -> str:
    """A `Spot` in a sentence: "the kitchen window"."""
    kind, name, square = spot
    match kind, bool(name):
        case "door", True:
            return say("the door of {room}", room=the(name))
        case "window", True:
            return say("the window of {room}", room=the(name))
        case "search", True:
            return say("the X in {room}", room=the(name))
        case "door", False:
            return say("the door at {square}", square=square)
        case "window", False:
            return say("the window at {square}", square=square)
        case "search", False:
            return say("the X at {square}", square=square)
    return the(name) if name else square


def exactly(spot: Spot) -> str:
    """The same where a piece must go, so with its square if two places share the name."""
    if spot.name and spot.square:
        return say("{place} at {square}", place=in_words(spot), square=spot.square)
    return in_words(spot)


def label(spot: Spot) -> str:
    """On its own, for a list: "Kitchen window H17"."""
    name = map_name(spot.name)
    if spot.kind == "door":
        name = say("{room} door", room=name) if name else say("Door")
    elif spot.kind == "window":
        name = say("{room} window", room=name) if name else say("Window")
    return f"{name} {spot.square}".strip()
