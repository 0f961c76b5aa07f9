"""Whether the table's real dice look fair, colour by colour."""

import math
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from companion.kit.language import say
from companion.saves.store import Store

__all__ = ["Fairness", "fairness", "judge"]

FEWEST_DICE = 60
"""Ten of each face to expect. With fewer, the test would pass almost any die."""
FALSE_ALARMS = 0.01
"""The chance that fair dice are called suspect, shared among all the colours tested."""


class Fairness(Struct, frozen=True):
    colour: str
    counts: list[int]
    """Of ones, twos and so on."""
    verdict: Literal["too-few", "no-sign", "suspect"]
    p: float | None
    """How often fair dice would be at least this uneven."""
    text: str


def fairness(store: Store) -> list[Fairness]:
    """Over every saved game. Undone throws and Shambler's own are left out."""
    return judge_all(store.face_counts())


def judge_all(faces: Mapping[str, list[int]]) -> list[Fairness]:
    """`faces` has each colour's counts, of ones, twos and so on."""
    tested = sum(sum(counts) >= FEWEST_DICE for counts in faces.values())
    return [judge(colour, counts, tested) for colour, counts in sorted(faces.items())]


def judge(colour: str, counts: list[int], colours_tested: int = 1) -> Fairness:
    """Pearson's chi-squared test against six equal faces."""
    total = sum(counts)
    if total < FEWEST_DICE:
        text = say(
            "Too few to judge: {count} dice so far, and the test needs {least}.",
            count=total,
            least=FEWEST_DICE,
        )
        return Fairness(colour, counts, "too-few", None, text)
    p = _tail(sum((count - total / 6) ** 2 / (total / 6) for count in counts))
    if p < FALSE_ALARMS / colours_tested:
        text = say(
            "Suspect: fair dice are this uneven about once in {tries} tries or less. "
            "Look at the dice, and at whether the camera reads them right.",
            tries=round(min(1 / max(p, 1e-9), 1e6)),
        )
        return Fairness(colour, counts, "suspect", p, text)
    margin = 1.96 * math.sqrt(5 / 36 / total)
    text = say(
        "No sign of bias in {count} dice. That is no proof: each face's share is known only "
        "to within {points} points.",
        count=total,
        points=f"{100 * margin:.1f}",
    )
    return Fairness(colour, counts, "no-sign", p, text)


def _tail(chi_squared: float) -> float:
    """The closed form for five degrees of freedom."""
    density = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    return min(1.0, math.erfc(math.sqrt(chi_squared / 2)) + density * (1 + chi_squared / 3))
