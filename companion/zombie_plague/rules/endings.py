"""What wins, and how a game ends."""

from typing import Literal

from companion.kit.events import Log
from companion.kit.language import Text
from companion.kit.setup import SHAMBLER
from companion.kit.state import Result
from companion.zombie_plague.events import Ended
from companion.zombie_plague.rules.figures import (
    intruders,
    searches_that_count,
    unbarricaded,
    unsearched,
)
from companion.zombie_plague.state import ZOMBIES, Plague
from companion.zombie_plague.texts import status


def is_over(state: Plague) -> bool:
    """L11: no human is left in play, or the house is searched, shut and clear."""
    return not state.in_play or not (unbarricaded(state) or unsearched(state) or intruders(state))


def escaped(state: Plague) -> list[str]:
    return [human.name for human in state.humans if human.fate == "escaped"]


def end_if_over(state: Plague, log: Log) -> bool:
    if is_over(state):
        state.result = result_of(state, "secured", survive=True)
        log.append(Ended([human.name for human in state.in_play], escaped(state)))
    return state.result is not None


def end_if_dark(state: Plague, log: Log) -> bool:
    if state.last_round and state.round >= state.last_round:
        state.result = result_of(state, "dark", survive=False)
        log.append(Ended([], escaped(state)))
    return state.result is not None


def progress(state: Plague) -> tuple[int, int]:
    """The searches and barricades that are done, and those that the humans need."""
    jobs = len(searches_that_count(state)) + len(state.house.outer_openings)
    return jobs - len(unsearched(state)) - len(unbarricaded(state)), jobs


def standings(state: Plague) -> Result:
    done, jobs = progress(state)
    return result_of(state, "stopped", survive=2 * done > jobs)


def result_of(
    state: Plague, ending: Literal["secured", "dark", "stopped"], survive: bool
) -> Result:
    """L11: whoever survived or escaped wins. The zombies win only if nobody did."""
    theirs = "survived" if survive else "overrun"
    fates = {human.name: theirs if human in state.in_play else human.fate for human in state.humans}
    survivors = [name for name in fates if fates[name] == "survived"]
    winners = [name for name in fates if fates[name] in ("survived", "escaped")]
    zombies = [n for n in state.zombie_players if n != SHAMBLER and state.plays(n) != "nobody"]
    told: dict[str, Text] = {
        name: status.fate(fate)
        for name, fate in (dict.fromkeys(zombies, "zombies") | fates).items()
    }
    story = status.story(ending, fates, *progress(state))
    verdict = status.verdict(survivors, escaped(state))
    return Result(winners or zombies or [ZOMBIES], story, verdict, told)
