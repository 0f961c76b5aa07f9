"""Questions about who holds what, at the `horde` level."""

from companion.kit.events import Log
from companion.kit.prompts import Choice, Option, Prompt
from companion.kit.seats import EVERYONE
from companion.kit.state import Step
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import questions


def unclaimed(war: War) -> list[str]:
    return [name for name, each in war.territories.items() if each.is_infected and not each.owner]


def ask_who_holds(war: War, name: str) -> Choice:
    return Choice(
        **questions.who_holds(name),
        actor=EVERYONE,
        places=(name,),
        options=tuple(Option(player, player) for player in war.holders),
        default=war.holders[0],
        suggests=False,
    )


class WhoHolds(Step[War, str | None], tag="WhoHolds"):
    """Asked of each newly infected territory, as its armies turn when its holder's turn ends."""

    also: list[str] = []
    """Territories to ask about although they may be clean."""

    def in_doubt(self, war: War) -> list[str]:
        territories = war.territories
        clean = [n for n in self.also if territories[n].armies and not territories[n].owner]
        return unclaimed(war) + clean

    def ask(self, war: War) -> Prompt | None:
        names = self.in_doubt(war)
        return ask_who_holds(war, names[0]) if names and war.holders else None

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value:
            war.territories[self.in_doubt(war)[0]].owner = value
            war.push(self)
