"""A player's turn in Last stand. No territory changes hands unseen, so every holder is known."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.language import say, say_count, translated
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import DONE, Allocate, Choice, Option, Prompt, Roll
from companion.kit.state import Step
from companion.zombie_risk.last_stand.events import TookOver
from companion.zombie_risk.last_stand.goals import goal_places, open_to, stand_of
from companion.zombie_risk.last_stand.roles import ROLES, rule_of
from companion.zombie_risk.rules.figures import army_of, deed_for
from companion.zombie_risk.rules.moves import FIGHT, end_turn, fights
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.deploy import army_options, place
from companion.zombie_risk.steps.open_turn import OpenTurn
from companion.zombie_risk.texts import labels
from companion.zombie_risk.texts.labels import standing

BACK = "back"


def hordes_beside(war: War, name: str) -> list[str]:
    return [other for other in war.world.neighbours[name] if war.territories[other].is_overrun]


def nearest_the_action(war: War, names: list[str]) -> str:
    """Beside the most overrun goals, or else beside any horde. Of equals, the least defended."""
    goals = goal_places(war)

    def promise(name: str) -> tuple[int, bool, int]:
        hordes = hordes_beside(war, name)
        return sum(horde in goals for horde in hordes), bool(hordes), -war.territories[name].armies

    return max(names, key=promise)


class Regroup(Step[War, str | None], tag="Regroup"):
    """Nobody sits out: one who has no horde to fight may take over a friend's territory."""

    def ask(self, war: War) -> Prompt | None:
        held = war.held_by(war.turn)
        if war.player_is_out or any(hordes_beside(war, name) for name in held):
            return None
        spare = [
            name
            for name, territory in war.territories.items()
            if territory.owner not in (None, war.turn)
            and (territory.owner not in war.living or war.held_by(territory.owner) != [name])
            and (not held or hordes_beside(war, name))
        ]
        if not spare:
            return None
        continent = war.world.region_of()
        options = [
            Option(
                name,
                labels.place(name),
                labels.place(continent[name]),
                (name,),
                _holding(war, name),
            )
            for name in spare
        ]
        return Choice(
            text=say(
                "{player} has no horde to fight. Take over a friend's territory?", player=war.turn
            ),
            short=say("Take over a territory?"),
            actor=war.turn,
            options=(Option(DONE, labels.no()), *options),
            default=nearest_the_action(war, spare),
        )

    def play(self, war: War, value: str | None, log: Log) -> None:
        if value is not None and value != DONE:
            territory = war.territories[value]
            assert territory.owner
            deed = deed_for(war, "command", territory.owner, value, about=[war.seat(war.turn).id])
            number = None if deed else territory.armies
            before, after = army_of(war, territory.owner), army_of(war, war.turn)
            territory.owner = war.turn
            if war.plays(war.turn) == "bot":
                log.append(NewScene())
            log += (
                TookOver(war.turn, value),
                Order("swap", before, value, number, into=after, deed=deed),
            )


def _holding(war: War, name: str) -> str:
    there = war.territories[name]
    return f"{there.owner}: {standing(there.armies * there.known, there.zombies)}".rstrip(": ")


def supply(war: War) -> int:
    """The armies of players who have left are shared out."""
    stand = stand_of(war)
    each = stand.supply[war.round - 1] * len(war.players) // len(war.living)
    return max(1, each + stand.extra.get(war.turn, 0))


def _placing(war: War) -> tuple[str, str]:
    """The words in full, which remind the player of their role, and in short."""
    short = say_count("Place {count} army", "Place {count} armies", supply(war))
    text = [
        say_count(
            "{player} places {count} army.",
            "{player} places {count} armies.",
            supply(war),
            player=war.turn,
        )
    ]
    if role := stand_of(war).roles.get(war.turn):
        name = translated(ROLES[role].name)
        text.append(f"{name}: {rule_of(war, role)}")
        short = say("{role}: place {count}", role=name, count=supply(war))
    elif any(war.territories[name].owner != war.turn for name in open_to(war, war.turn)):
        text.append(say("You can give some to friends near a goal."))
    return " ".join(text), short


class Supply(Step[War, dict[str, int] | None], tag="Supply"):
    """The reinforce phase with full tracking."""

    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out or not (names := open_to(war, war.turn)):
            return None
        armies, (text, short) = supply(war), _placing(war)
        return Allocate(
            text=text,
            short=short,
            topics=("reinforce",),
            actor=war.turn,
            options=army_options(war, names, armies),
            min=armies,
            max=armies,
            default={nearest_the_action(war, war.held_by(war.turn) or names): armies},
        )

    def play(self, war: War, value: dict[str, int] | None, log: Log) -> None:
        if value:
            place(war, war.turn, value, len(open_to(war, war.turn)) > 1, log)
            war.this_turn.last_territory = max(value, key=value.__getitem__)


def _moves(war: War) -> list[Option]:
    """A fight for a goal is not folded away with the other fights."""
    others, goals = fights(war), {FIGHT + name for name in goal_places(war)}
    first = [replace(option, group="") for option in others if option.id in goals]
    return [*first, *(option for option in others if option.id not in goals), end_turn()]


class StandTurn(OpenTurn, tag="StandTurn"):
    """The whole turn at the `horde` level, with no cards and no battle between players."""

    def _prompt(self, war: War) -> Choice | Roll:
        topics: tuple[str, ...]
        if war.phase == "reinforce":
            (text, short), topics = _placing(war), ("reinforce",)
            options = [Option(DONE, labels.armies_placed()), *_moves(war)]
        elif war.phase == "attack":
            text = say("{player}, do you reclaim or purge?", player=war.turn)
            short, topics = say("Reclaim or purge?"), ("reclaim", "purge")
            options = [Option(DONE, labels.end_attacks()), *_moves(war)]
        else:
            text = say("{player}, you may move armies once.", player=war.turn)
            short, topics = say("Move armies once"), ("fortify",)
            options = [end_turn(DONE), Option(BACK, say("Back to attacks"), rare=True)]
        return Choice(
            text=text,
            short=short,
            actor=war.turn,
            options=tuple(options),
            default=DONE,
            topics=topics,
        )

    def _go_on(self, war: War, move: str) -> None:
        if move == BACK:
            war.phase = "attack"
        else:
            super()._go_on(war, move)
