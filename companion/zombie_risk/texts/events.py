"""The words for each event."""

from companion.kit.events import BattleEnded, Event
from companion.kit.words import Words, counted, listed
from companion.zombie_risk import events as did
from companion.zombie_risk.options import DEFENDER, HORDE

CAUSES = {
    "outbreak": "an outbreak",
    "bio-attack": "a biological attack",
    "infection": "the infection takes an army",
    "fallen": "the fallen rise",
    "growth": "the horde grows",
    "continent": "the continent's bonus",
    "panic": "panic at a player's fall",
    "wild": "a wild card in the lost hand",
}
HEADLINES = {
    "outbreak": "Outbreak in {territory}",
    "bio-attack": "Outbreak in {territory}",
    "infection": "{territory}: 1 army turns",
}
SHORTER = {
    "Northwest Territory": "NW Territory",
    "Western United States": "W. US",
    "Eastern United States": "E. US",
    "Central America": "C. America",
    "Northern Europe": "N. Europe",
    "Southern Europe": "S. Europe",
    "Western Europe": "W. Europe",
    "Western Australia": "W. Australia",
    "Eastern Australia": "E. Australia",
}


def brief(territory: str) -> str:
    """Its name on the OLED's checklists."""
    return SHORTER.get(territory, territory)


def armies(count: int) -> str:
    return counted(count, "army", "armies")


def lure(count: int, infected: bool) -> str:
    return f"{armies(count)}, and infected" if infected else armies(count)


def whose(holder: str, territory: str) -> str:
    return f"{holder}'s {territory}" if holder else territory


def battle_words(battle: BattleEnded) -> Words:
    """For a battle with zombies on one side."""
    place, is_attack = battle.place, battle.attacker == HORDE
    human = battle.defender if is_attack else battle.attacker
    lost, killed = battle.attacker_lost, battle.defender_lost
    if is_attack:
        lost, killed = killed, lost
        held = whose("" if human == DEFENDER else human, place)
        short = f"{place} falls" if battle.won else f"{place} holds"
        full = f"The horde takes {held}" if battle.won else f"{held} holds against the horde"
    else:
        who = "The defender" if human == DEFENDER else human
        short = f"{place}: zombies {'beaten' if battle.won else 'stay'}"
        full = f"{who} {'beats' if battle.won else 'fails to beat'} the zombies in {place}"
    return Words(short, f"{full}. Losses: {armies(lost)}, {counted(killed, 'zombie')}.")


def words(event: Event) -> Words:
    match event:
        case did.TurnBegan(player, round_):
            who = "The horde" if player == HORDE else player
            return Words(f"{who}'s turn", f"Round {round_}: {who}'s turn.")
        case did.Dealt(player, territories):
            return Words(
                f"{player}: {len(territories)} territories",
                f"{player} holds {listed(territories)}.",
            )
        case did.Placed(player, counts):
            where = listed([f"{count} in {territory}" for territory, count in counts.items()])
            return Words(f"{player} +{sum(counts.values())}", f"{player} places {where}.")
        case did.Moved(player, source, target, count):
            text = f"{player} moves {armies(count)} from {source} to {target}."
            return Words(f"{count} to {target}", text)
        case did.Traded(player, cards, count):
            return Words(
                f"Set: +{count} armies", f"{player} trades {listed(cards)} for {count} armies."
            )
        case did.CardsEarned(player, conquest, last_zombie):
            cards_drawn = counted(conquest + last_zombie, "card")
            earned = {"a conquest": conquest, "the last zombie": last_zombie}
            why = listed([deed for deed, is_done in earned.items() if is_done])
            return Words(
                f"{player} draws {cards_drawn}", f"{player} draws {cards_drawn}, for {why}."
            )
        case did.ZombiesAdded(territory, count, cause, over_cap):
            capped = f" The cap keeps out {over_cap}." if over_cap else ""
            text = f"{territory} gains {counted(count, 'zombie')}: {CAUSES[cause]}.{capped}"
            short = HEADLINES.get(cause, "{territory} +{zombies}")
            return Words(short.format(territory=territory, zombies=counted(count, "zombie")), text)
        case did.Noted(text):
            return Words(text, text)
        case did.Overrun(territory, holder, None):
            return Words(f"{territory} falls", f"{whose(holder, territory)} falls.")
        case did.Overrun(territory, holder, int(cost)):
            price = f"for {counted(cost, 'zombie')}" if cost else "at no cost"
            return Words(
                f"{territory} falls", f"{whose(holder, territory)} falls in a rout, {price}."
            )
        case did.HordeAttacks(source, target, count, infected, by_lot):
            why = lure(count, infected) + (", by lot between equals" if by_lot else "")
            return Words(f"{source} attacks {target}", f"{source} attacks {target}: {why}.")
        case did.Migrated(source, target, count, towards):
            return Words(
                f"{counted(count, 'zombie')} to {target}",
                f"{source} sends {counted(count, 'zombie')} to {target}: "
                f"the way to the nearest humans, in {listed(towards)}.",
            )
        case did.ContinentFell(continent):
            text = f"{continent} has fallen. It counts for nobody until it holds no zombie."
            return Words(f"{continent} has fallen", text)
        case did.ContinentCleared(continent):
            return Words(f"{continent} is clean", f"{continent} is clean, and counts again.")
        case did.Eliminated(player, by, cap) if by == HORDE:
            text = f"Zombies eliminate {player}. The horde takes that colour, and may reach {cap}."
            return Words(f"Zombies finish {player}", text)
        case did.Eliminated(player, by):
            text = f"{by} eliminates {player} and takes their cards. With 6 or more, trade now."
            return Words(f"{by} takes {player}'s cards", text)
        case did.Fought(purge, left, facing, lost, killed):
            ours, theirs = ("Armies", "Zombies") if purge else ("Attackers", "Defenders")
            return Words(
                f"{ours} -{lost}, {theirs.lower()} -{killed}",
                f"{ours}: {lost} lost, {left} left. {theirs}: {killed} lost, {facing} left.",
            )
        case did.BoardEntered():
            return Words("Full tracking", "Shambler has the whole board. Tell it every move.")
    raise ValueError(f"No words for {event!r}")
