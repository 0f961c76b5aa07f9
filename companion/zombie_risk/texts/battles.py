"""The words of the prompts in a battle, and in the horde's turn."""

from collections.abc import Sequence

from companion.kit.language import say, say_count
from companion.zombie_risk.texts import labels, names
from companion.zombie_risk.texts.names import brief
from companion.zombie_risk.texts.questions import Asked


def invasion(
    player: str, holder: str, place: str, attackers: int, defenders: int, is_infected: bool
) -> Asked:
    fields = {
        "player": player,
        "holder": holder,
        "place": names.place(place),
        "counts": labels.against(attackers, defenders),
    }
    return Asked(
        text=say("{player} attacks {holder}'s {place}, {counts}. All the dead will rise.", **fields)
        if is_infected
        else say("{player} attacks {holder}'s {place}, {counts}.", **fields),
        short=f"{brief(place)}: {fields['counts']}",
    )


def purge(place: str, attackers: int, defenders: int) -> Asked:
    return Asked(
        text=say(
            "Purge {place}, {attackers} v {defenders}.",
            place=names.place(place),
            attackers=attackers,
            defenders=defenders,
        ),
        short=say(
            "Purge {place}: {attackers} v {defenders}",
            place=brief(place),
            attackers=attackers,
            defenders=defenders,
        ),
    )


def offer_purge(place: str, attackers: int, defenders: int) -> Asked:
    return Asked(
        text=say(
            "{place} is infected. Throw to purge it, {attackers} v {defenders}, or stop.",
            place=names.place(place),
            attackers=attackers,
            defenders=defenders,
        ),
        short=say(
            "Purge {place}? {attackers} v {defenders}",
            place=brief(place),
            attackers=attackers,
            defenders=defenders,
        ),
    )


def reclaim(player: str, place: str, attackers: int, defenders: int) -> Asked:
    return Asked(
        text=say(
            "{player} reclaims {place}, {attackers} v {defenders}.",
            player=player,
            place=names.place(place),
            attackers=attackers,
            defenders=defenders,
        ),
        short=say(
            "Reclaim {place}: {attackers} v {defenders}",
            place=brief(place),
            attackers=attackers,
            defenders=defenders,
        ),
    )


def horde_attacks(target: str, attackers: int, defenders: int) -> Asked:
    return Asked(
        text=say(
            "Throw for {target}: zombies {attackers}, armies {defenders}.",
            target=names.place(target),
            attackers=attackers,
            defenders=defenders,
        ),
        short=say(
            "Zombies at {target}: {attackers} v {defenders}",
            target=brief(target),
            attackers=attackers,
            defenders=defenders,
        ),
    )


def open_invasion(holder: str, place: str) -> Asked:
    return Asked(
        text=say(
            "Attack {holder}'s {place} with all the dice you may. The dead will rise.",
            holder=holder,
            place=names.place(place),
        ),
        short=say("Attack {place}", place=brief(place)),
    )


def purge_again(place: str) -> Asked:
    return Asked(
        text=say(
            "The dead rise in {place}. Throw to purge them, or do something else.",
            place=names.place(place),
        ),
        short=say("Purge {place} again?", place=brief(place)),
    )


def any_army_left(holder: str, place: str) -> Asked:
    return Asked(
        text=say(
            "Has {holder} any army left in {place}? If so, throw on or stop.",
            holder=holder,
            place=names.place(place),
        ),
        short=say("Any army left in {place}?", place=brief(place)),
    )


def open_purge(place: str, zombies: int) -> Asked:
    there = labels.zombies(zombies)
    return Asked(
        text=say(
            "Purge {place} of {zombies}, with all the dice you may.",
            place=names.place(place),
            zombies=there,
        ),
        short=say("Purge {place}: {zombies}", place=brief(place), zombies=there),
    )


def open_reclaim(place: str, zombies: int) -> Asked:
    there = labels.zombies(zombies)
    return Asked(
        text=say(
            "Reclaim {place} from {zombies}, with all the dice you may.",
            place=names.place(place),
            zombies=there,
        ),
        short=say("Reclaim {place}: {zombies}", place=brief(place), zombies=there),
    )


def throw_for_both(question: str) -> str:
    return f"{question} {say('Throw for both sides.')}"


def losses(place: str) -> Asked:
    return Asked(
        text=say("How many more did each side lose in {place}?", place=names.place(place)),
        short=say("Losses?"),
    )


def how_many_fight() -> Asked:
    return Asked(
        text=say("How many armies fight? Leave out the one that stays home."),
        short=say("How many fight?"),
    )


def how_many_attack(place: str) -> Asked:
    return Asked(
        text=say(
            "How many armies attack {place}? Leave out the one that stays home.",
            place=names.place(place),
        ),
        short=say("How many attack?"),
    )


def how_many_in(place: str) -> Asked:
    return Asked(
        text=say("How many armies are in {place}?", place=names.place(place)),
        short=say("How many armies?"),
    )


def how_many_dice() -> Asked:
    return Asked(text=say("How many dice does each side throw?"), short=say("How many dice?"))


# The horde's turn


def target(source: str, among: Sequence[str]) -> Asked:
    if len(among) == 1:
        text = say("How many armies are in {place}?", place=names.place(among[0]))
        return Asked(text=text, short=say("Armies in {place}?", place=brief(among[0])))
    text = say("{place} attacks. Which has the most armies?", place=names.place(source))
    return Asked(text=text, short=say("{place} attacks. Most armies?", place=brief(source)))


def who_may_fall(attacks: int) -> Asked:
    return Asked(
        text=say_count(
            "Who, if anybody, has just {count} territory, next to a horde?",
            "Who, if anybody, has {count} territories or fewer, all next to hordes?",
            attacks,
        ),
        short=say("Who has {count} or fewer, all next to hordes?", count=attacks),
    )


def which_else(player: str) -> Asked:
    return Asked(
        text=say("Which of these does {player} hold too?", player=player),
        short=say("Which are yours?"),
    )


def march(source: str) -> Asked:
    return Asked(
        text=say("{source} marches. Which has the most armies?", source=names.place(source)),
        short=say("{place} marches. Most armies?", place=brief(source)),
    )
