"""Last stand in our own words, for "Teach us", the help page and each phase's reminder."""

from companion.kit.language import listed, say, translated
from companion.kit.topics import Topic
from companion.zombie_risk.last_stand.roles import ROLES
from companion.zombie_risk.last_stand.texts.scenarios import worded
from companion.zombie_risk.options import Rules
from companion.zombie_risk.texts.topics import fighting, the_horde


def reminder(phase: str) -> str:
    """Empty where conquest's will do."""
    if phase in ("setup", "dawn"):
        return say("You are all on one side. Agree on what to do, and the last word goes round.")
    if phase == "reinforce":
        return say("Place armies on your own land, or on a friend's in or beside a goal.")
    return say("Reclaim overrun land, or purge your own. Zombies win ties.") * (phase == "attack")


def _how_to_win(scenario: str) -> tuple[str, str]:
    if scenario == "evacuation":
        return (
            say(
                "You play together against the horde. A few territories are ports. At dawn, each "
                "port in which an army stands sends a ship."
            ),
            say("Ports stay open, so clear the hordes near them early. A lost one can be retaken."),
        )
    if scenario == "hunt":
        return (
            say(
                "You play together against the horde. A few hordes are marked, and keep their "
                "mark as they move. Destroy one by reclaiming its territory, or by beating off "
                "its attack."
            ),
            say(
                "If two marked hordes meet, one destroys the other. The last to be hunted is the "
                "first horde, which is the largest. You also win if no territory is overrun."
            ),
        )
    return (
        say(
            "You play together against the horde. A few overrun territories are labs. Reclaim "
            "one, and if an army still stands there at dawn, it gives a part of the cure."
        ),
        say("An infected lab counts too. A lab is cheapest just after its horde has left."),
    )


def topics(rules: Rules) -> list[Topic]:
    return [
        Topic(
            "goal", worded(rules.scenario, "title"), *_how_to_win(rules.scenario), (say("goal"),)
        ),
        Topic(
            "roles",
            say("Roles"),
            say("Each of you has a role, with one rule. Shambler applies it for you."),
            say("The roles are {roles}.", roles=listed(translated(r.name) for r in ROLES.values())),
            tuple(translated(role.name) for role in ROLES.values()),
        ),
        Topic(
            "reinforce",
            say("Placing armies"),
            say(
                "Shambler says how many armies you get. Put them on your own territories, or on a "
                "friend's in or beside a goal, in that friend's colour."
            ),
            say(
                "Land gives no armies, and nobody holds cards. If you border no horde, you may "
                "first take over a territory from a friend, but not their last."
            ),
        ),
        Topic(
            "decoy",
            say("Decoys"),
            say(
                "A horde attacks the neighbour with the most armies. So a big garrison draws the "
                "attack, and a bigger one next door draws it away."
            ),
            say("To beat off an attack takes nearly 2 armies for each zombie."),
            (say("decoy"), say("garrison")),
        ),
        Topic(
            "dawn",
            say("Dawn"),
            say(
                "Each dawn brings an outbreak, and a piece of news with two answers. Both cost "
                "something. Agree on one."
            ),
            say(
                "Shambler picks them by how you are doing, and keeps the hardest night for late. "
                "It never touches a die."
            ),
            (say("outbreak"),),
        ),
        *fighting(rules),
        *the_horde(rules),
    ]
