"""What wins, and how a game ends."""

from companion.kit.events import Log
from companion.kit.setup import SHAMBLER
from companion.kit.state import Result
from companion.kit.words import counted, listed
from companion.zombie_plague.events import Ended
from companion.zombie_plague.rules.figures import (
    intruders,
    searches_that_count,
    unbarricaded,
    unsearched,
)
from companion.zombie_plague.state import ZOMBIES, Plague

STANDINGS_RULE = (
    "The humans still standing win if over half of the searches and barricades are done. "
    "Whoever escaped has won already. If no human wins, the zombies do."
)


def is_over(state: Plague) -> bool:
    """L11: no human is left in play, or the house is searched, shut and clear."""
    return not state.in_play or not (unbarricaded(state) or unsearched(state) or intruders(state))


def end_if_over(state: Plague, log: Log) -> bool:
    if is_over(state):
        state.result = result_of(state, "survived", "secured the house")
        escaped = [human.name for human in state.humans if human.fate == "escaped"]
        log.append(Ended([human.name for human in state.in_play], escaped))
    return state.result is not None


def end_if_dark(state: Plague, log: Log) -> bool:
    if state.last_round and state.round >= state.last_round:
        state.result = result_of(state, "overrun", "had not secured the house by nightfall")
        log.append(Ended([], [human.name for human in state.humans if human.fate == "escaped"]))
    return state.result is not None


def standings(state: Plague) -> Result:
    jobs = len(searches_that_count(state)) + len(state.house.outer_openings)
    done = jobs - len(unsearched(state)) - len(unbarricaded(state))
    deed = f"did {done} of the {jobs} searches and barricades"
    return result_of(state, "survived" if 2 * done > jobs else "overrun", deed)


def result_of(state: Plague, fate: str, deed: str) -> Result:
    """L11: whoever survived or escaped wins. The zombies win only if nobody did.

    `fate` and `deed` are those of the humans who are still in play.
    """
    fates = {human.name: fate if human in state.in_play else human.fate for human in state.humans}
    winners = [name for name in fates if fates[name] in ("survived", "escaped")]
    deeds = {fate: deed, "escaped": "escaped in the car", "turned": "joined the zombies"}
    story = " ".join(
        f"{listed(names)} {deeds[each]}."
        for each in deeds
        if (names := [name for name in fates if fates[name] == each])
    )
    zombies = [n for n in state.zombie_players if n != SHAMBLER and state.plays(n) != "nobody"]
    all_fates = dict.fromkeys(zombies, "played the zombies") | fates
    if not winners:
        text = f"The zombies win. {story}"
        return Result(zombies or [ZOMBIES], text, "The zombies win", all_fates)
    if "survived" in fates.values():
        return Result(winners, f"The humans win. {story}", "The humans win", all_fates)
    return Result(winners, story, f"{listed(winners)} escaped", all_fates)


def goal(state: Plague) -> str:
    left = (
        (unsearched(state), "search", "searches"),
        (unbarricaded(state), "barricade", ""),
        (intruders(state), "zombie indoors", "zombies indoors"),
    )
    jobs = [counted(len(things), one, many) for things, one, many in left if things]
    deadline = f" by round {state.last_round}" if state.last_round else ""
    return f"Left to win{deadline}: {listed(jobs)}" if jobs else "The house is secured"
