"""Whether the table's real dice look fair, colour by colour."""

import math
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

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
        text = f"Too few to judge: {total} dice so far, and the test needs {FEWEST_DICE}."
        return Fairness(colour, counts, "too-few", None, text)
    p = _tail(sum((count - total / 6) ** 2 / (total / 6) for count in counts))
    if p < FALSE_ALARMS / colours_tested:
        text = (
            f"Suspect: fair dice are this uneven about once in {min(1 / max(p, 1e-9), 1e6):,.0f} "
            "tries or less. Look at the dice, and at whether the camera reads them right."
        )
        return Fairness(colour, counts, "suspect", p, text)
    margin = 1.96 * math.sqrt(5 / 36 / total)
    text = (
        f"No sign of bias in {total} dice. That is no proof: each face's share is known only "
        f"to within {100 * margin:.1f} points."
    )
    return Fairness(colour, counts, "no-sign", p, text)


def _tail(chi_squared: float) -> float:
    """The closed form for five degrees of freedom."""
    density = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    return min(1.0, math.erfc(math.sqrt(chi_squared / 2)) + density * (1 + chi_squared / 3))
