"""How much each event matters, and the bulletins that tell it."""

from companion.kit.events import BattleEnded, Event, shared_news
from companion.kit.news import Fall, News, Weight
from companion.zombie_risk import events as did
from companion.zombie_risk.options import DEFENDER, HORDE
from companion.zombie_risk.texts.events import armies


def news(event: Event) -> News:
    match event:
        case did.TurnBegan(player) if player == HORDE:
            told = "Night falls, and the horde stirs.", "It is the horde's turn.", "The dead walk."
            return News(Weight.MOVE, bulletins=told, sound="alarm")
        case did.TurnBegan() | did.Dealt():
            return News(Weight.DETAIL)
        case did.Traded(player, _, count):
            told = (
                f"{player} trades a set for {count} armies.",
                f"{player} calls up {count} armies, and the plague comes with them.",
                f"{count} fresh armies answer {player}'s call.",
            )
            return News(Weight.CARD, bulletins=told, sound="card")
        case did.CardsEarned():
            return News(Weight.CARD, sound="card")
        case did.ZombiesAdded():
            return _zombies_added(event)
        case did.Overrun(territory, holder):
            told = (
                f"{holder} loses {territory} to the dead."
                if holder
                else f"{territory} is lost to the dead.",
                f"The last radio in {territory} goes silent.",
                f"{territory} has fallen, and {holder}'s last army there with it."
                if holder
                else f"{territory} has fallen, to the last army.",
            )
            return News(Weight.LOSS, territory, "{} fall", told, "loss")
        case did.HordeAttacks(source, target, count):
            told = (
                f"The horde pours out of {source} into {target}.",
                f"The dead of {source} close in on {armies(count)} in {target}.",
                f"Sirens in {target}, as the dead come from {source}.",
            )
            return News(Weight.MOVE, target, "{} attacked", told, "alarm", (source, target))
        case did.Migrated(source, target):
            told = (
                f"The dead shamble from {source} into {target}.",
                f"With nobody left to eat in {source}, the horde drifts into {target}.",
                f"A column of the dead leaves {source} for {target}.",
            )
            return News(Weight.MOVE, target, "Zombies enter {}", told, path=(source, target))
        case did.ContinentFell(continent):
            told = (
                f"All of {continent} belongs to the dead.",
                f"The lights go out across {continent}.",
                f"No army is left alive in {continent}.",
            )
            return News(Weight.LOSS, continent, "{} have fallen", told, "doom")
        case did.ContinentCleared(continent):
            cleared = f"{continent} is free of the dead.", f"The all-clear sounds in {continent}."
            return News(Weight.WARNING, continent, "{} are clean", cleared, "win")
        case did.Eliminated():
            return _eliminated(event)
        case did.Fought():
            return News(Weight.VERDICT)
        case did.Noted() | did.BoardEntered():
            return News(Weight.WARNING)
        case BattleEnded():
            return _battle(event)
    return shared_news(event)


def _zombies_added(event: did.ZombiesAdded) -> News:
    """The checklist gives every count, so only an outbreak or a turned army is news."""
    territory = event.territory
    if not event.count:
        return News(Weight.DETAIL)
    match event.cause:
        case "outbreak" | "bio-attack":
            told = (
                f"An outbreak is reported in {territory}.",
                f"The dead are rising in {territory}.",
            )
            return News(
                Weight.WARNING, territory, "Outbreaks in {}", told, "outbreak", (territory,)
            )
        case "infection":
            told = f"An army turns in {territory}.", f"The fever takes another army in {territory}."
            return News(Weight.NOTABLE, territory, "Armies turn in {}", told)
    return News(Weight.DETAIL)


def _eliminated(event: did.Eliminated) -> News:
    player, by = event.player, event.by
    told = f"{by} finishes {player} off.", f"{player} surrenders to {by}."
    if by == HORDE:
        told = f"{player} has joined the horde.", f"The dead have eaten {player}'s last army."
    return News(Weight.LOSS, player, "{} are out", told, "doom", fall=Fall(player, by))


def _battle(event: BattleEnded) -> News:
    place = event.place
    if event.attacker == HORDE and event.won:
        return News(Weight.DETAIL)  # Overrun tells it.
    if event.attacker == HORDE:
        who = "the living" if event.defender == DEFENDER else f"{event.defender}'s armies"
        told = f"The barricades hold in {place}.", f"In {place}, {who} beat back the horde."
        return News(Weight.LOSS, place, "{} hold", told, "held")
    who = "The defender" if event.attacker == DEFENDER else event.attacker
    if event.defender == HORDE and event.won:
        told = f"{who} cuts down the dead in {place}.", f"{who} wins the fight for {place}."
        return News(Weight.LOSS, place, "Zombies beaten in {}", told, "shot")
    if event.defender == HORDE:
        told = f"The dead still walk in {place}.", f"{who} cannot clear {place}."
        return News(Weight.NOTABLE, place, "Zombies stay in {}", told)
    if event.won:
        told = f"{who} takes {place} from {event.defender}.", f"{who}'s flag flies over {place}."
        return News(Weight.LOSS, place, "{} are taken", told, "loss")
    told = f"{event.defender} holds {place}.", f"{who}'s attack on {place} stalls."
    return News(Weight.NOTABLE, place, "{} hold", told, "held")
