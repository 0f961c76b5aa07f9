"""The words for each event, and the rule reminders."""

from companion.kit.events import Event
from companion.kit.words import Words, counted, listed
from companion.zombie_risk import events as did
from companion.zombie_risk.options import HORDE, RESTLESS, Rules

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


def armies(count: int) -> str:
    return counted(count, "army", "armies")


def lure(count: int, infected: bool) -> str:
    return armies(count) + ", and infected" * infected


def words(event: Event) -> Words:
    match event:
        case did.TurnBegan(player, round_):
            who = "The horde" if player == HORDE else player
            return Words(f"{who}'s turn", f"Round {round_}: {who}'s turn.")
        case did.Dealt(player, zones):
            return Words(f"{player}: {len(zones)} territories", f"{player} holds {listed(zones)}.")
        case did.Placed(player, counts):
            where = listed([f"{count} in {zone}" for zone, count in counts.items()])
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
            why = listed(["a conquest"] * conquest + ["the last zombie"] * last_zombie)
            return Words(
                f"{player} draws {cards_drawn}", f"{player} draws {cards_drawn}, for {why}."
            )
        case did.ZombiesAdded(zone, count, cause, over_cap):
            capped = f" The cap keeps out {over_cap}." if over_cap else ""
            text = f"{zone} gains {counted(count, 'zombie')}: {CAUSES[cause]}.{capped}"
            return Words(f"{zone} +{count} Z", text)
        case did.WildsShown(count):
            return Words(
                f"Infected zones +{count} Z", f"Every infected zone gains {count} zombies."
            )
        case did.Overrun(zone):
            return Words(f"{zone} overrun", f"{zone} is overrun.")
        case did.HordeAttacks(source, target, count, infected, by_lot):
            why = lure(count, infected) + ", by lot between equals" * by_lot
            return Words(f"{source} attacks {target}", f"{source} attacks {target}: {why}.")
        case did.Migrated(source, target, count, towards):
            return Words(
                f"{count} Z to {target}",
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
    raise ValueError(f"No words for {event!r}")


def reminder(phase: str, rules: Rules) -> str:
    match phase:
        case "setup":
            return (
                "Share out the territories. Two cards for each player then start the outbreak, "
                "with 3 zombies beside the army there. The other starting armies come last."
            )
        case "reinforce":
            return (
                "Take an army for every 3 territories, at least 3, and each whole continent's "
                "bonus. A fallen continent counts for nothing. A traded set puts 3 zombies in each "
                "territory shown; if one is yours, it gets 2 more armies, once a turn."
            )
        case "attack":
            purged = "rise when it ends" if rules.purge_fallen == "rise" else "stay dead"
            reclaimed = "when it ends" if rules.reclaim_fallen == "at-end" else "at each throw"
            return (
                "Against a player: 3 dice to 2, and the defender wins ties; in an infected zone "
                f"all the dead rise. Purging your own zone: 3 dice to {rules.purge_dice}, and your "
                f"fallen {purged}. Reclaiming an overrun zone: 3 dice to 3, no card, and your "
                f"fallen rise there {reclaimed}. Zombies win every tie."
            )
        case "fortify":
            reach = "to a neighbour" if rules.fortify == "adjacent" else "along your own land"
            return (
                f"Move armies once, {reach}, leaving one behind. Draw a card if you took a "
                "player's territory. Then one army turns in each of your infected zones."
            )
    return (
        f"Each overrun zone grows. Those with {RESTLESS} or more attack the neighbour with the "
        f"most armies, {rules.horde_dice} dice to 3, and win ties. The fallen rise, and humans who "
        "hold may purge at once. Hordes with no human neighbour shamble towards the nearest."
    )
