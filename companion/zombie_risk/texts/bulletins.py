"""The ways in which the voice tells each event, in a sentence. It picks one that is fresh."""

from companion.kit.events import BattleEnded, Event
from companion.kit.language import say
from companion.zombie_risk import events as did
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.texts.labels import horde_name
from companion.zombie_risk.texts.names import place


def bulletins(event: Event) -> tuple[str, ...]:
    return (
        _battle(event)
        if isinstance(event, BattleEnded)
        else _named(event) or _moves(event) or _falls(event)
    )


def _named(event: Event) -> tuple[str, ...]:
    match event:
        case did.HordeNamed(origin):
            fields = {"horde": horde_name(origin)}
            return (
                say("Survivors have a name for it now: the {horde}.", **fields),
                say("Nothing has stopped the {horde} yet.", **fields),
            )
        case did.HordeDied(origin, name):
            fields = {"horde": horde_name(origin), "place": place(name)}
            return (
                say("The {horde} is no more.", **fields),
                say("Church bells ring, as the {horde} dies in {place}.", **fields),
            )
        case did.Overrun(name, horde=origin) if origin:
            fields = {"horde": horde_name(origin), "place": place(name)}
            return (
                say("The {horde} rolls over {place}.", **fields),
                say("The {horde} has eaten {place} too.", **fields),
            )
        case (
            did.HordeAttacks(target=name, horde=origin) | did.Migrated(target=name, horde=origin)
        ) if origin:
            fields = {"horde": horde_name(origin), "place": place(name)}
            return (
                say("The {horde} is coming for {place}.", **fields),
                say("The {horde} has been sighted in {place}.", **fields),
            )
    return ()


def _moves(event: Event) -> tuple[str, ...]:
    match event:
        case did.Traded(player, _, count):
            fields = {"player": player, "count": str(count)}
            return (
                say("{player} calls up {count} armies, and the plague comes with them.", **fields),
                say("{count} fresh armies answer {player}'s call.", **fields),
            )
        case did.Attacked(player, target=name):
            fields = {"player": player, "place": place(name)}
            return (
                say("{player} opens fire in {place}.", **fields),
                say("{player} sends the troops into {place}.", **fields),
            )
        case did.ZombiesAdded(name, cause="outbreak" | "bio-attack"):
            fields = {"place": place(name)}
            return (
                say("An outbreak is reported in {place}.", **fields),
                say("The dead are rising in {place}.", **fields),
            )
        case did.ZombiesAdded(name, cause="infection"):
            fields = {"place": place(name)}
            return (
                say("An army turns in {place}.", **fields),
                say("The fever takes another army in {place}.", **fields),
            )
        case did.HordeGrew():
            return (
                say("Night falls, and the horde stirs."),
                say("The sun goes down, and the graves open."),
                say("There are more of them tonight."),
                say("Bar the doors, for the dead walk."),
                say("The streets fill with the dead."),
            )
        case did.HordeMarched():
            return (
                say("The rest shamble on."),
                say("Columns of the dead take to the roads."),
                say("More are on their way."),
                say("The horde follows the smell of the living."),
            )
        case did.HordeAttacks(source, name):
            fields = {"source": place(source), "place": place(name)}
            return (
                say("The horde pours out of {source} into {place}.", **fields),
                say("Sirens in {place}, as the dead come from {source}.", **fields),
                say("The dead of {source} close in on {place}.", **fields),
            )
    return ()


def _falls(event: Event) -> tuple[str, ...]:
    match event:
        case did.Overrun(name, by="purge"):
            fields = {"place": place(name)}
            return (
                say("The purge of {place} has gone horribly wrong.", **fields),
                say("They went in to clear {place}, and nobody came out.", **fields),
            )
        case did.Overrun(name):
            fields = {"place": place(name)}
            return (
                say("{place} is lost to the dead.", **fields),
                say("The last radio in {place} goes silent.", **fields),
                say("{place} has fallen, to the last army.", **fields),
                say("Nobody answers in {place}.", **fields),
            )
        case did.Panic(player, _, after):
            fields = {"player": player, "count": str(after)}
            return (
                say(
                    "Panic spreads at the fall of {player}, and the horde swells to {count}.",
                    **fields,
                ),
                say("With {player} gone the world panics, and the dead number {count}.", **fields),
            )
        case did.ContinentFell(name):
            fields = {"place": place(name)}
            return (
                say("All of {place} belongs to the dead.", **fields),
                say("The lights go out across {place}.", **fields),
            )
        case did.ContinentCleared(name):
            fields = {"place": place(name)}
            return (
                say("{place} is free of the dead.", **fields),
                say("The all-clear sounds in {place}.", **fields),
            )
        case did.Eliminated(player, by) if by == HORDE:
            fields = {"player": player}
            return (
                say("{player} has joined the horde.", **fields),
                say("The dead have eaten {player}'s last army.", **fields),
            )
        case did.Eliminated(player, by):
            fields = {"player": player, "winner": by}
            return (
                say("{winner} finishes {player} off.", **fields),
                say("{player} surrenders to {winner}.", **fields),
            )
    return ()


def _battle(event: BattleEnded) -> tuple[str, ...]:
    fields = {"place": place(event.place), "player": event.attacker, "holder": event.defender}
    if event.attacker == HORDE and (event.odds or 0) > 0.5:
        return (
            say("Against the odds, {place} still stands.", **fields),
            say("Nobody gave {place} a chance, and yet it holds.", **fields),
        )
    if event.attacker == HORDE:
        return say("The barricades hold in {place}.", **fields), say(
            "The living beat back the horde in {place}.", **fields
        )
    if event.defender == HORDE and event.won:
        return say("The dead are cut down in {place}.", **fields), say(
            "The living win the fight for {place}.", **fields
        )
    if event.defender == HORDE:
        return say("The dead still walk in {place}.", **fields), say(
            "{place} will not be cleared today.", **fields
        )
    if event.won:
        return say("{player} takes {place} from {holder}.", **fields), say(
            "{player}'s flag flies over {place}.", **fields
        )
    return say("{holder} holds {place}.", **fields), say(
        "{player}'s attack on {place} stalls.", **fields
    )
