"""The sentences of Last stand that are stored: reasons, roles and endings."""

from companion.kit.language import phrase, say, say_count, translated
from companion.kit.words import sentence
from companion.zombie_risk.last_stand.roles import ROLES
from companion.zombie_risk.last_stand.stories import STORIES
from companion.zombie_risk.last_stand.texts.scenarios import worded
from companion.zombie_risk.texts.names import place, places


@phrase("risk.take_labs")
def take_labs(names: list[str]) -> str:
    return say("To take {names}.", names=places(names))


@phrase("risk.hold_labs")
def hold_labs(names: list[str]) -> str:
    return say("To hold {names}.", names=places(names))


@phrase("risk.decoy")
def decoy(names: list[str]) -> str:
    return say("To draw hordes off {names}.", names=places(names))


@phrase("risk.hardest_pressed")
def hardest_pressed() -> str:
    return say("Where the hordes press hardest.")


@phrase("risk.on_the_way")
def on_the_way(name: str) -> str:
    return say("On the way to {name}.", name=place(name))


@phrase("risk.next_raid")
def next_raid() -> str:
    return say("For the next raid.")


@phrase("stand.role")
def role(key: str, count: int) -> str:
    return translated(ROLES[key].rule).format(count=count)


@phrase("stand.result")
def result(scenario: str, outcome: str, score: int) -> str:
    """`score` is kept here, where the list of saved games has it."""
    if outcome == "won":
        return worded(scenario, "won")
    return say("Ahead of the clock") if outcome == "ahead" else say("The horde wins")


@phrase("stand.story")
def story(
    scenario: str,
    outcome: str,
    progress: list[int],
    hero: list[str | int],
    worst_night: list[int],
    last_choice: list[str | int],
) -> str:
    """A game's own story. A list is empty where there is nothing to tell."""
    found, needed, rounds = progress
    lines = [
        worded(scenario, "won_story" if outcome in ("won", "ahead") else "lost_story"),
        sentence(worded(scenario, "progress", found=found, needed=needed)),
    ]
    if outcome == "out-of-reach":
        lines.append(say("After round {round} there was no time left for the rest.", round=rounds))
    if outcome in ("ahead", "behind"):
        lines.append(say("You called it a night in round {round}.", round=rounds))
    if hero:
        lines.append(say("{player} brought in the most: {count}.", player=hero[0], count=hero[1]))
    if worst_night:
        night, lost = worst_night
        lines.append(
            say_count(
                "Night {night} was the worst, when {count} territory fell.",
                "Night {night} was the worst, when {count} territories fell.",
                lost,
                night=night,
            )
        )
    if last_choice:
        told = STORIES[str(last_choice[0])]
        title, choice = translated(told.title), translated(told.ways[int(last_choice[1])].label)
        lines.append(
            say(
                "They still argue over your hardest call. {title}: {choice}.",
                title=title,
                choice=choice,
            )
        )
    return " ".join(lines)
