"""What Shambler asks in a skirmish, and the labels of its corrections."""

from companion.kit.language import marked, say, say_count, translated
from companion.kit.prompts import DONE, Option
from companion.kit.words import Words
from companion.pvz.factions import PLANTS, ZOMBIES, enemy_of
from companion.pvz.texts.names import pieces, sentences
from companion.pvz_skirmish.rules.yard import LANES, STACK, Action, Spot

END_TURN = Option(DONE, marked("End turn"), ends_turn=True)
MOVE_ALL = "move-all"

HAS_ACTED = marked("Has acted")
RESERVES = marked("Reserves")
RESERVE = marked("Reserve")
THIS_TURN = marked("This turn")
ACTIONS = marked("Actions")
UPGRADES = marked("Upgrades")
UPGRADE = marked("Upgrade")
UPGRADE_STATES = {
    "for sale": marked("For sale"),
    "owned": marked("Owned"),
    "used": marked("Used up"),
}


def lane(spot: Spot) -> str:
    return say("Lane {letter}", letter=LANES[spot.lane])


def _ends(source: Spot, target: Spot) -> dict[str, str]:
    return {"source": translated(source.name), "target": translated(target.name)}


def actions_left(count: int) -> str:
    return say_count("{count} action left.", "{count} actions left.", count)


def turn_dice(player: str, is_a_bots: bool) -> Words:
    if is_a_bots:
        return Words(
            say("Units and actions for {player}", player=player),
            say("Throw two dice for {player}'s turn.", player=player),
        )
    return Words(say("Units and actions"), say("{player}, throw two dice.", player=player))


def share(units: int, actions: int) -> str:
    return say(
        "{units}, {actions}",
        units=say_count("{count} unit", "{count} units", units),
        actions=say_count("{count} action", "{count} actions", actions),
    )


def which_share() -> Words:
    return Words(say("Which die is units?"), say("One die is units, and the other actions. Which?"))


def deploy(faction: str, units: int) -> Words:
    fields = {"pieces": pieces(faction, units), "most": STACK}
    return Words(
        say("Deploy {pieces}", **fields), say("Deploy {pieces}, up to {most} a square.", **fields)
    )


def meal(source: Spot, dice: int) -> Words:
    ends = _ends(source, source.nearer_house)
    throw = say_count(
        "Throw {count} die: 4 or more eats a plant.",
        "Throw {count} dice: each 4 or more eats a plant.",
        dice,
    )
    return Words(
        say("Eat {target}: 4 or more", **ends),
        sentences(say("The zombies on {source} eat at {target}.", **ends), throw),
    )


def which_group(left: int) -> Words:
    return Words(actions_left(left), sentences(actions_left(left), say("Which group acts?")))


def action(chosen: Action) -> str:
    ends = _ends(chosen.source, chosen.target)
    if chosen.verb == "move":
        return say("{source} to {target}", **ends)
    if chosen.verb == "shoot":
        return say("{source} shoots {target}", **ends)
    return say("{source} attacks {target}", **ends)


def forces(faction: str, own: int, others: int) -> str:
    sides = {"own": pieces(faction, own), "others": pieces(enemy_of(faction), others)}
    return say("{own} against {others}", **sides) if others else sides["own"]


def ends_shooting() -> str:
    return say("Nobody can shoot after this.")


def move_all(groups: int) -> Option:
    label = say_count("Move {count} group", "Move {count} groups", groups)
    return Option(MOVE_ALL, label, detail=say("Those nearest the house first."))


def shot(chosen: Action, left: int) -> Words:
    full = say("{source} shoots at {target}: each 6 hits.", **_ends(chosen.source, chosen.target))
    return Words(
        say("{action}: needs 6", action=action(chosen)),
        sentences(full, actions_left(left) if left else ""),
    )


def ground_attack(chosen: Action, faction: str, own: int, others: int, left: int) -> Words:
    full = say("{action}, {forces}.", action=action(chosen), forces=forces(faction, own, others))
    return Words(
        say("{action}, {own} v {others}", action=action(chosen), own=own, others=others),
        sentences(full, actions_left(left) if left else ""),
    )


def shared_square(place: str) -> str:
    return say(
        "Plants and zombies cannot share {place}. Set one of them to 0.", place=translated(place)
    )


def reserves(plants: int, zombies: int) -> str:
    fields = {"plants": pieces(PLANTS, plants), "zombies": pieces(ZOMBIES, zombies)}
    return say("Have {plants} and {zombies} in reserve", **fields)
