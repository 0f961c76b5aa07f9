"""Who wins a game that is called a night."""

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Option, Prompt
from companion.kit.state import Step
from companion.kit.words import listed
from companion.zombie_risk.last_stand.endings import judge_early
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.endings import win

RULE = (
    "The horde wins if it has overrun more than half of the world, and otherwise whoever holds "
    "the most territories. In Last stand, everyone wins if you have found a larger share of the "
    "cure than you have used of the rounds."
)


def call_it_a_night(war: War) -> None:
    if war.stand:
        judge_early(war)
    else:
        war.push(Standings())


def _horde_leads(war: War) -> bool:
    return 2 * len(war.overrun_territories()) > len(war.territories)


class Standings(Step[War, dict[str, int] | None], tag="Standings"):
    def ask(self, war: War) -> Prompt | None:
        if war.is_full or not war.round or _horde_leads(war):
            return None
        return Allocate(
            text="Who holds the most territories? If several are level, name them all.",
            short="Who holds the most territories?",
            actor=war.spokesman,
            options=tuple(Option(name, name, max=1) for name in war.living),
            min=1,
            max=len(war.living),
            default={war.living[0]: 1},
            suggests=False,
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if _horde_leads(war):
            share = f"{len(war.overrun_territories())} of the {len(war.territories)} territories"
            win(war, HORDE, "The horde wins", f"The horde wins on the standings, with {share}.")
        elif not war.round:
            _share(war, war.living, "as the game had not begun")
        elif value:
            _share(war, [name for name in war.living if name in value], "with the most territories")
        else:
            most = max(len(war.held_by(name)) for name in war.living)
            leaders = [name for name in war.living if len(war.held_by(name)) == most]
            _share(war, leaders, f"with the most territories: {most}")


def _share(war: War, leaders: list[str], why: str) -> None:
    verdict = f"{listed(leaders)} {'wins' if len(leaders) == 1 else 'share the win'}"
    win(war, leaders, verdict, f"{verdict}, {why}.")
