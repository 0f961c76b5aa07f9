"""How Last stand ends, and its score. The whole table wins or loses."""

from typing import Literal

from companion.kit.contract import Score
from companion.kit.language import Phrase, Text
from companion.zombie_risk.last_stand.goals import needed_tonight, stand_of
from companion.zombie_risk.last_stand.texts import stored
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.rules.endings import win
from companion.zombie_risk.state import War

Outcome = Literal["won", "ahead", "behind", "too-late", "out-of-reach"]

FOR_THE_GOAL, FOR_A_WIN, FOR_A_SPARE_ROUND, FOR_A_TERRITORY = 500, 300, 100, 5
TIMES = {"easy": 1, "normal": 1.5, "hard": 2}


def score(war: War, has_won: bool) -> int:
    stand = stand_of(war)
    points = FOR_THE_GOAL * stand.found / stand.needed
    if has_won:
        held = len(war.territories) - len(war.overrun_territories())
        points += FOR_A_WIN + FOR_A_SPARE_ROUND * (stand.last_round - war.round)
        points += FOR_A_TERRITORY * held
    return round(points * TIMES[war.rules.difficulty])


def score_in(result: Text) -> Score | None:
    is_ours = isinstance(result, Phrase) and result.key == stored.result("cure", "won", 0).key
    return (
        Score(result.fields[0], result.fields[2])
        if isinstance(result, Phrase) and is_ours
        else None
    )


def end(war: War, outcome: Outcome) -> None:
    stand, scenario = stand_of(war), war.rules.scenario
    best = sorted(stand.credit.items(), key=lambda each: -each[1])
    stands_out = len(war.players) > 1 and best and [n for _, n in best].count(best[0][1]) == 1
    lost, night = max(
        ((after - before, n) for n, (before, after) in enumerate(stand.overrun, 1)), default=(0, 0)
    )
    hard = [
        choice
        for choice, mood in zip(stand.choices, stand.moods, strict=False)
        if mood in ("peak", "finale")
    ]
    text = stored.story(
        scenario,
        outcome,
        [stand.found, stand.needed, max(1, war.round)],
        [*best[0]] if stands_out else [],
        [night, lost] if lost > 0 else [],
        [*hard[-1]] if hard else [],
    )
    short = stored.result(scenario, outcome, score(war, outcome == "won"))
    win(war, war.living if outcome in ("won", "ahead") else [HORDE], short, text)


def judge_hunt(war: War) -> None:
    """With no territory overrun, the first horde is dead too."""
    stand = stand_of(war)
    if stand.found >= stand.needed or not war.overrun_territories():
        stand.found = stand.needed
        end(war, "won")


def judge_dawn(war: War) -> None:
    """A game that can no longer be won ends at once."""
    stand = stand_of(war)
    if stand.found >= stand.needed:
        end(war, "won")
    elif war.round == stand.last_round:
        end(war, "too-late")
    elif needed_tonight(war) > 0:
        end(war, "out-of-reach")


def judge_early(war: War) -> None:
    """The table wins if its share of the points is larger than the share of the rounds gone."""
    stand, rounds_gone = stand_of(war), max(0, war.round - 1)
    end(war, "ahead" if stand.found * stand.last_round > rounds_gone * stand.needed else "behind")
