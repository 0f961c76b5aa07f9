"""A player's turn in Last stand. No territory changes hands unseen, so every holder is known."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.orders import NewScene, Order
from companion.kit.prompts import DONE, Allocate, Choice, Option, Prompt, Roll
from companion.kit.state import Step
from companion.kit.words import listed
from companion.zombie_risk.last_stand.events import TookOver
from companion.zombie_risk.last_stand.labs import open_to, stand_of, supply
from companion.zombie_risk.rules.figures import army_of, deed_for
from companion.zombie_risk.rules.moves import FIGHT, end_turn, fights
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.deploy import army_options, place
from companion.zombie_risk.steps.open_turn import OpenTurn
from companion.zombie_risk.texts.labels import standing

BACK = Option("back", "Back to attacks", rare=True)


def hordes_beside(war: War, name: str) -> list[str]:
    return [other for other in war.world.neighbours[name] if war.territories[other].is_overrun]


def nearest_the_action(war: War, names: list[str]) -> str:
    """Beside the most overrun labs, or else beside any horde. Of equals, the least defended."""
    labs = stand_of(war).labs

    def promise(name: str) -> tuple[int, bool, int]:
        hordes = hordes_beside(war, name)
        return sum(horde in labs for horde in hordes), bool(hordes), -war.territories[name].armies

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
            Option(name, name, continent[name], (name,), _holding(war, name)) for name in spare
        ]
        plight = "borders no horde" if held else "has no territory"
        return Choice(
            text=f"{war.turn} {plight}, and may take over one of a friend's, armies and all.",
            short="Take over a territory?",
            actor=war.turn,
            options=(Option(DONE, "No, thanks"), *options),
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


def _placing(war: War) -> tuple[int, str]:
    """The armies that the player gets, and the words that tell them to place those."""
    sources = supply(war)
    armies = sum(sources.values())
    why = listed([f"{count} for {source}" for source, count in sources.items()])
    text = f"{war.turn} places {armies} armies{f': {why}' if len(sources) > 1 else ''}."
    if any(war.territories[name].owner != war.turn for name in open_to(war, war.turn)):
        text += " Friends in or beside a lab may have some."
    return armies, text


class Supply(Step[War, dict[str, int] | None], tag="Supply"):
    """The reinforce phase with full tracking."""

    def ask(self, war: War) -> Prompt | None:
        if war.player_is_out or not (names := open_to(war, war.turn)):
            return None
        armies, text = _placing(war)
        return Allocate(
            text=text,
            short=f"Place {armies} armies",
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
    """A fight for a lab is named as one, and is not folded away with the other fights."""
    others = fights(war)
    labs = {FIGHT + lab for lab in stand_of(war).labs}
    first = [replace(o, label=f"{o.label} (lab)", group="") for o in others if o.id in labs]
    return [*first, *(option for option in others if option.id not in labs), end_turn()]


class StandTurn(OpenTurn, tag="StandTurn"):
    """The whole turn at the `horde` level, with no cards and no battle between players."""

    def _prompt(self, war: War) -> Choice | Roll:
        if war.phase == "reinforce":
            armies, text = _placing(war)
            short, options = f"Place {armies} armies", [Option(DONE, "Armies placed"), *_moves(war)]
        elif war.phase == "attack":
            text = f"{war.turn}: pick a territory to reclaim or purge."
            short, options = "Reclaim or purge?", [Option(DONE, "End attacks"), *_moves(war)]
        else:
            text, short = f"{war.turn}: fortify once.", "Fortify once"
            options = [end_turn(DONE), BACK]
        return Choice(text=text, short=short, actor=war.turn, options=tuple(options), default=DONE)

    def _go_on(self, war: War, move: str) -> None:
        if move == BACK.id:
            war.phase = "attack"
        else:
            super()._go_on(war, move)
