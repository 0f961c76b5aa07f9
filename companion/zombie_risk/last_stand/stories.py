"""What happens at dawn: a few lines of story, and two things that the table can do about it.

A story's fields are cast from the board by the director:

| Field | Is |
|---|---|
| `goal` | A territory with a goal in it |
| `horde`, `other` | Two hordes that border humans |
| `town`, `far` | Two human territories, the first in or beside a goal or a horde |
| `sick` | An infected territory |
| `player` | Whoever holds `town` |

Each size is a share of the armies that the whole table gets in a round. The director draws the
stakes of each way, which multiply its armies, so no answer is right every time.
"""

from typing import Literal, NamedTuple

from companion.kit.language import marked
from companion.zombie_risk.last_stand.effects import Kind

Tone = Literal["calm", "build", "peak"]


class Does(NamedTuple):
    """An `Effect` before it is cast."""

    kind: Kind
    size: float = 0
    at: str = ""


class Way(NamedTuple):
    label: str
    does: tuple[Does, ...]


class Story(NamedTuple):
    tone: Tone
    title: str
    text: str
    first: Way
    second: Way
    scenario: str = ""
    """The only one that it belongs to, if any."""

    @property
    def ways(self) -> tuple[Way, Way]:
        return self.first, self.second


def way(label: str, *does: Does) -> Way:
    return Way(label, does)


def armies(size: float, of: str = "") -> Does:
    return Does("armies", size, of)


def later(size: float) -> Does:
    return Does("later", size)


def zombies(size: float, at: str) -> Does:
    return Does("zombies", size, at)


def kill(size: float, at: str) -> Does:
    return Does("kill", size, at)


def outbreak(size: float) -> Does:
    return Does("outbreak", size)


def points(count: int) -> Does:
    return Does("points", count)


MOVE_GOAL = Does("move", at="goal")

STORIES = {
    "last-fuel": Story(
        "calm",
        marked("The last fuel"),
        marked(
            "A pilot in {town} has fuel for one flight. She can bring soldiers, or bomb {horde}."
        ),
        way(marked("Bomb the horde"), kill(1.0, "horde"), armies(-0.05), later(0.65)),
        way(marked("Bring soldiers"), armies(0.6), zombies(0.1, "town")),
    ),
    "barracks": Story(
        "calm",
        marked("The sealed barracks"),
        marked(
            "{player} finds a sealed barracks in {town}. Some of those knocking inside are alive."
        ),
        way(marked("Open the doors"), armies(0.7, "player"), zombies(0.5, "town")),
        way(marked("Take only the guns"), later(0.7), outbreak(0.1)),
    ),
    "cold-snap": Story(
        "calm",
        marked("A hard frost"),
        marked("Frost has stiffened the dead in {horde} and {other}. It will thaw by noon."),
        way(
            marked("Hit the first horde"), kill(0.9, "horde"), armies(0.45), zombies(0.15, "other")
        ),
        way(marked("Hit the second"), kill(0.9, "other"), later(0.6), zombies(0.15, "horde")),
    ),
    "field-hospital": Story(
        "calm",
        marked("The field hospital"),
        marked(
            "Nurses in {sick} can still save the bitten, if you give them your soldiers' blood."
        ),
        way(marked("Give the blood"), kill(1.0, "sick"), armies(-0.1), later(0.75)),
        way(marked("Enlist the nurses"), armies(0.5), zombies(0.15, "sick")),
    ),
    "harvest": Story(
        "calm",
        marked("The harvest"),
        marked(
            "The fields of {far} are ripe. Farmers will join you for a guard, or burn them as bait."
        ),
        way(marked("Burn the fields"), kill(0.9, "horde"), armies(0.4), zombies(0.15, "far")),
        way(marked("Guard the harvest"), armies(-0.2), later(0.9)),
    ),
    "radio-host": Story(
        "calm",
        marked("A voice on the air"),
        marked(
            "A radio host in {town} is still on the air. The living hear her, and so do the dead."
        ),
        way(marked("Call for volunteers"), armies(0.65), zombies(0.5, "town")),
        way(marked("Warn people off"), outbreak(-0.4), armies(-0.05), later(0.7)),
    ),
    "dam": Story(
        "build",
        marked("The dam"),
        marked("Blow the dam above {horde}, and the flood will wash the dead down to {town}."),
        way(marked("Blow the dam"), kill(1.0, "horde"), zombies(0.4, "town"), later(-0.6)),
        way(marked("Patrol it instead"), armies(-0.35)),
    ),
    "refugee-train": Story(
        "build",
        marked("The refugee train"),
        marked("A packed train stops outside {town}. {player} hears coughing from the last coach."),
        way(marked("Let them in"), armies(0.55), zombies(0.7, "town")),
        way(marked("Send it on"), zombies(0.2, "far"), later(0.55)),
    ),
    "convicts": Story(
        "build",
        marked("The convicts"),
        marked(
            "Convicts in {far} will fight for a pardon. "
            "Their wardens have a warhead to trade instead."
        ),
        way(marked("Take the warhead"), kill(0.9, "horde"), armies(-0.1)),
        way(marked("Sign the pardons"), armies(0.4), later(-0.7)),
    ),
    "church-bells": Story(
        "build",
        marked("The bells"),
        marked(
            "A priest offers to ring every bell in {other}. "
            "That would draw the dead out of {horde}."
        ),
        way(marked("Ring the bells"), kill(0.9, "horde"), zombies(0.7, "other"), armies(0.35)),
        way(marked("Cut the ropes"), outbreak(0.1), later(0.55)),
    ),
    "tunnel": Story(
        "build",
        marked("The tunnel"),
        marked(
            "A tunnel runs from {town} to an army depot. Nobody who went down it has come back."
        ),
        way(marked("Brick it up"), armies(-0.1, "player"), later(0.55)),
        way(marked("Go down"), armies(0.45, "player"), zombies(0.7, "town")),
    ),
    "mercenaries": Story(
        "build",
        marked("Guns for hire"),
        marked("Hired guns will thin out the horde in {horde}. They want half of your ammunition."),
        way(marked("Pay them"), kill(1.2, "horde"), armies(-0.45)),
        way(marked("Turn them away"), later(-0.6)),
    ),
    "mutiny": Story(
        "peak",
        marked("Mutiny"),
        marked("{player}'s soldiers in {town} will not stand another watch. They want to go home."),
        way(marked("Make them stay"), zombies(0.5, "town"), later(-0.65)),
        way(marked("Let them go"), armies(-0.45, "player")),
    ),
    "storm": Story(
        "peak",
        marked("The storm"),
        marked(
            "A storm is driving the dead towards {horde} and {other}. You can block only one road."
        ),
        way(marked("Block the first road"), zombies(0.6, "other"), armies(-0.55)),
        way(marked("Block the second"), zombies(0.6, "horde"), later(-0.6)),
    ),
    "bad-water": Story(
        "peak",
        marked("Bad water"),
        marked(
            "The wells in {town} are tainted. Hauling clean water would take every truck you have."
        ),
        way(marked("Send the trucks"), armies(-0.55)),
        way(marked("Boil it and hope"), zombies(0.6, "town"), later(-0.6)),
    ),
    "mass-grave": Story(
        "peak",
        marked("The mass grave"),
        marked("The ground in {horde} has begun to move. Burning it will take all day."),
        way(marked("Burn it"), armies(-0.55)),
        way(marked("Fall back"), zombies(0.6, "horde"), points(-1)),
    ),
    "ghost-ship": Story(
        "peak",
        marked("The silent convoy"),
        marked("Trucks with no drivers are rolling into {town}. You could steer them on to {far}."),
        way(marked("Stop them here"), zombies(0.6, "town"), armies(-0.5, "player")),
        way(marked("Steer them on"), zombies(0.6, "far"), later(-0.55)),
    ),
    "blackout": Story(
        "peak",
        marked("Blackout"),
        marked(
            "The fences round {horde} have lost power. "
            "Only your own generators could bring it back."
        ),
        way(marked("Keep the generators"), zombies(0.6, "horde"), later(-0.65)),
        way(marked("Give them up"), points(-1)),
    ),
    "notebook": Story(
        "calm",
        marked("The notebook"),
        marked(
            "A dead doctor's notebook lies in {town}. To fetch it, {player} must open the morgue."
        ),
        way(marked("Fetch it"), points(1), zombies(0.5, "town")),
        way(marked("Loot the pharmacy"), armies(0.5), outbreak(0.1)),
        "cure",
    ),
    "scientists-flee": Story(
        "build",
        marked("The scientists run"),
        marked(
            "The scientists in {goal} want to run for it. Nobody knows where they would end up."
        ),
        way(marked("Tell them to stay"), zombies(0.1, "goal"), armies(0.25)),
        way(marked("Tell them to run"), MOVE_GOAL, armies(-0.05)),
        "cure",
    ),
    "freezer": Story(
        "peak",
        marked("The freezer fails"),
        marked(
            "Your samples are thawing. The only spare freezer is in {town}, behind a locked ward."
        ),
        way(marked("Lose a sample"), points(-1)),
        way(marked("Open the ward"), zombies(0.6, "town"), later(-0.8)),
        "cure",
    ),
    "fishing-fleet": Story(
        "calm",
        marked("The fishing fleet"),
        marked(
            "Trawlers off {goal} will take people now, "
            "if the crowd in {town} is let through unchecked."
        ),
        way(marked("Let them through"), points(1), zombies(0.6, "town")),
        way(marked("Enlist the crews"), armies(0.55), outbreak(0.1)),
        "evacuation",
    ),
    "harbour-fire": Story(
        "build",
        marked("Fire on the docks"),
        marked(
            "The docks in {goal} are burning. The ships could use another harbour, if you find one."
        ),
        way(marked("Fight the fire"), armies(-0.1), later(0.35)),
        way(marked("Find another port"), MOVE_GOAL, zombies(0.2, "goal"), armies(0.3)),
        "evacuation",
    ),
    "stowaway": Story(
        "peak",
        marked("The stowaway"),
        marked(
            "Somebody was bitten on the ships from {goal}. Their captains beg to land in {town}."
        ),
        way(marked("Let them land"), zombies(0.7, "town"), later(-0.5)),
        way(marked("Sink them"), points(-1)),
        "evacuation",
    ),
    "tracker": Story(
        "calm",
        marked("The tracker"),
        marked(
            "An old tracker knows a short cut along the trail. "
            "It leads through the cellars of {town}."
        ),
        way(marked("Follow her"), points(1), zombies(0.6, "town")),
        way(marked("Hire her hunters"), armies(0.8), outbreak(0.1)),
        "hunt",
    ),
    "false-trail": Story(
        "build",
        marked("A false trail"),
        marked(
            "A scout swears that the horde in {goal} is the wrong one. She has been wrong before."
        ),
        way(marked("Keep hunting it"), zombies(0.1, "goal"), armies(0.3)),
        way(marked("Believe her"), MOVE_GOAL, armies(-0.05)),
        "hunt",
    ),
    "howling": Story(
        "peak",
        marked("The howling"),
        marked(
            "The horde in {goal} howls all night, and others answer. Shelling would drown it out."
        ),
        way(marked("Shell the hills"), armies(-0.4)),
        way(marked("Let them come"), zombies(0.5, "goal")),
        "hunt",
    ),
}
