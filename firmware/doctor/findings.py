import enum
from dataclasses import dataclass


class Verdict(enum.Enum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, and no bar to play."""
    MEND = "MEND"


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Verdict
    text: str


def judged(part: str, fault: str | None, otherwise: str) -> Finding:
    return Finding(part, Verdict.MEND, fault) if fault else Finding(part, Verdict.OK, otherwise)
