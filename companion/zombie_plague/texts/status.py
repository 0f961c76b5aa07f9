"""How the game stands: the goal, the forecast, the rules of the moment, and the result."""

from collections.abc import Sequence

from companion.kit.language import listed, marked, phrase, say, say_count, translated
from companion.kit.words import Words
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.texts.places import in_words, label

STANDINGS_RULE = marked(
    "The humans win if over half of the searches and barricades are done. "
    "Whoever drove off has won already."
)
FATES = {
    "survived": marked("survived"),
    "overrun": marked("overrun"),
    "escaped": marked("escaped"),
    "turned": marked("turned"),
    "left": marked("left"),
    "zombies": marked("played the zombies"),
}


def goal(searches: int, gaps: int, indoors: int, last_round: int | None) -> str:
    left = (
        (searches, say_count("{count} search", "{count} searches", searches)),
        (gaps, say_count("{count} barricade", "{count} barricades", gaps)),
        (indoors, say_count("{count} zombie indoors", "{count} zombies indoors", indoors)),
    )
    if not (jobs := listed(words for count, words in left if count)):
        return say("The house is safe")
    if last_round:
        return say("Left to win by round {round}: {jobs}", round=last_round, jobs=jobs)
    return say("Left to win: {jobs}", jobs=jobs)


def reminder(phase: str, is_nightfall: bool) -> str:
    if phase == "setup" and is_nightfall:
        return say("The humans start indoors, and the zombies on an edge.")
    if phase == "setup":
        return say("The humans line up on one edge of the board, and the zombies on the far one.")
    if phase == "zombies":
        return say(
            "A zombie has 2 action points (AP), and pays 1 to step forward, turn or attack. "
            "It bites on doubles. Four zombies together break a barricade."
        )
    return say(
        "You have 4 action points (AP), and pay 1 to step, turn, attack, search or barricade. "
        "To win, search every X, barricade the house, and leave no zombie inside."
    )


def will_give_way(spot: Spot) -> Words:
    return Words(
        say("{opening} will give way", opening=label(spot)),
        say("The barricade at {place} will give way", place=in_words(spot)),
    )


def will_get_the_driver(name: str) -> str:
    return say("They will get {name} in the car", name=name)


def can_attack(numbers: Sequence[int], name: str) -> Words:
    count, who = len(numbers), listed(map(str, numbers))
    return Words(
        say_count("{count} can reach {name}", "{count} can reach {name}", count, name=name),
        say_count(
            "Zombie {who} can attack {name}",
            "Zombies {who} can attack {name}",
            count,
            who=who,
            name=name,
        ),
    )


def own_board_in_use() -> str:
    return say("Your own board replaces the authors'. Delete its file to go back to theirs.")


def last_human(name: str) -> str:
    return say("{name} is the last human. Seat a bot there, or call it a night.", name=name)


# The result, which is stored


@phrase("plague.fate")
def fate(which: str) -> str:
    return translated(FATES[which])


@phrase("plague.verdict")
def verdict(survivors: list[str], escaped: list[str]) -> str:
    if survivors:
        return say("The humans win")
    if escaped:
        return say_count(
            "{names} got away", "{names} got away", len(escaped), names=listed(escaped)
        )
    return say("The zombies win")


@phrase("plague.story")
def story(ending: str, fates: dict[str, str], done: int, jobs: int) -> str:
    """`ending` is "secured", "dark" or "stopped"."""
    survivors, overrun, escaped, turned = (
        [name for name in fates if fates[name] == each]
        for each in ("survived", "overrun", "escaped", "turned")
    )
    told = [say("The humans win.")] if survivors else [] if escaped else [say("The zombies win.")]
    if ending == "stopped" and (survivors or overrun):
        told.append(
            say("{done} of the {jobs} searches and barricades are done.", done=done, jobs=jobs)
        )
    elif ending == "dark":
        told.append(say("Night fell before the house was safe."))
    elif survivors:
        told.append(
            say_count(
                "{names} secured the house.",
                "{names} secured the house.",
                len(survivors),
                names=listed(survivors),
            )
        )
    if escaped:
        told.append(
            say_count(
                "{names} escaped in the car.",
                "{names} escaped in the car.",
                len(escaped),
                names=listed(escaped),
            )
        )
    if turned:
        told.append(
            say_count(
                "{names} joined the zombies.",
                "{names} joined the zombies.",
                len(turned),
                names=listed(turned),
            )
        )
    return " ".join(told)
