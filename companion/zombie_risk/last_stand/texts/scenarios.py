"""What each scenario calls things, and how it opens and ends."""

from typing import NamedTuple

from companion.kit.language import marked, translated


class Wording(NamedTuple):
    title: str
    opening: str
    aim: str
    """With `needed` and `rounds`."""
    meter: str
    progress: str
    """With `found` and `needed`."""
    goals: str
    """With `places`."""
    opened: str
    """With `place`, as are the next three."""
    opened_aloud: str
    reached: str
    reached_aloud: str
    several_opened: str
    """With `names`, as is the next."""
    several_reached: str
    points: str
    """With `count`, which has a sign, as the next has not."""
    must_have: str
    won: str
    won_story: str
    lost_story: str


WORDINGS = {
    "cure": Wording(
        marked("The cure"),
        marked(
            "The cities went quiet a week ago. Now a few labs are calling from behind the dead, "
            "and each has one part of a cure."
        ),
        marked(
            "Take a lab and hold it for a night to get its part. Find {needed} in {rounds} rounds."
        ),
        marked("Cure"),
        marked("Cure: {found} of {needed}"),
        marked("Labs: {places}"),
        marked("New lab: {place}"),
        marked("There are scientists alive in {place}."),
        marked("The lab in {place} held"),
        marked("Dawn breaks over {place}, and its lab sends a part of the cure."),
        marked("New labs: {names}"),
        marked("Labs held: {names}"),
        marked("Cure {count}."),
        marked("Tonight can end the game. Labs to hold at dawn: {count}."),
        marked("The cure is found"),
        marked("The first needle goes in at sunrise. By noon a dead man asks for water."),
        marked("The last lab goes off the air in mid-sentence. The cure stays a page of notes."),
    ),
    "evacuation": Wording(
        marked("The evacuation"),
        marked(
            "The land is lost, but the dead cannot swim. Every ship that floats is waiting off a "
            "few ports, and millions are walking towards them."
        ),
        marked("Each port that you hold at dawn sends a ship. Send {needed} in {rounds} rounds."),
        marked("Ships"),
        marked("Ships: {found} of {needed}"),
        marked("Ports: {places}"),
        marked("New port: {place}"),
        marked("Ships are waiting off {place}."),
        marked("A ship leaves {place}"),
        marked("A ship slips out of {place}, with every deck full."),
        marked("Ports: {names}"),
        marked("Ships leave {names}"),
        marked("Ships {count}."),
        marked("Tonight can end the game. Ports to hold at dawn: {count}."),
        marked("The fleet is away"),
        marked("You are the last aboard. Behind you the dead walk off the end of the pier."),
        marked("The captains wait one more tide, and sail half empty. You watch their lights go."),
    ),
    "hunt": Wording(
        marked("The hunt"),
        marked(
            "Somewhere walks the first horde, and all the others follow it. Each horde that you "
            "destroy shows you where it came from."
        ),
        marked("Destroy {needed} marked hordes in {rounds} rounds. The last is the first horde."),
        marked("Hordes"),
        marked("Hordes destroyed: {found} of {needed}"),
        marked("Hunted: {places}"),
        marked("Hunt the {place} horde"),
        marked("The trail leads to {place}."),
        marked("The {place} horde is dead"),
        marked("You search what is left of the {place} horde, and find the trail again."),
        marked("Hunt the hordes of {names}"),
        marked("Hordes dead: {names}"),
        marked("Hordes destroyed {count}."),
        marked("Tonight can end the game. Hordes to destroy: {count}."),
        marked("The first horde is dead"),
        marked("The last of the first horde drops. All over the world, the others sit down."),
        marked("The trail goes cold. Somewhere the first horde is still walking."),
    ),
}


def worded(scenario: str, part: str, **fields: object) -> str:
    return translated(getattr(WORDINGS[scenario], part)).format(**fields)
