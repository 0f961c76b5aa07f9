"""The words for each event."""

from companion.kit.events import BattleEnded, Event
from companion.kit.language import listed, say, say_count
from companion.kit.words import Words
from companion.zombie_risk import events as did
from companion.zombie_risk.options import HORDE
from companion.zombie_risk.texts import labels
from companion.zombie_risk.texts.names import brief, place, places


def words(event: Event) -> Words:
    found = _of_players(event) or _of_the_horde(event) or _of_the_world(event)
    assert found, event
    return found


def _of_players(event: Event) -> Words | None:
    match event:
        case did.TurnBegan(player, round_) if player == HORDE:
            return Words(
                say("The horde's turn"), say("Round {round}: the horde's turn.", round=round_)
            )
        case did.TurnBegan(player, round_):
            return Words(
                say("{player}'s turn", player=player),
                say("Round {round}: {player}'s turn.", round=round_, player=player),
            )
        case did.Dealt(player, names):
            held = labels.territories(len(names))
            return Words(
                f"{player}: {held}",
                say("{player} holds {places}.", player=player, places=places(names)),
            )
        case did.Placed(player, counts):
            total = sum(counts.values())
            text = say(
                "{player} places {armies} in {places}.",
                player=player,
                armies=labels.armies(total),
                places=places(counts),
            )
            return Words(f"{player} +{total}", text)
        case did.Moved(player, source, target, count):
            fields = {"player": player, "armies": labels.armies(count), "source": place(source)}
            text = say(
                "{player} moves {armies} from {source} to {target}.", target=place(target), **fields
            )
            return Words(say("{count} to {place}", count=count, place=brief(target)), text)
        case did.Attacked(player, source, target) if source == target:
            return Words(
                say("{player} purges", player=player),
                say("{player} purges {place}.", player=player, place=place(target)),
            )
        case did.Attacked(player, source, target):
            text = say(
                "{player} attacks {target} from {source}.",
                player=player,
                target=place(target),
                source=place(source),
            )
            return Words(say("{player} attacks", player=player), text)
        case did.Traded(player, cards, count):
            shown = listed(map(labels.card, cards))
            text = say(
                "{player} trades {cards} for {count} armies.",
                player=player,
                cards=shown,
                count=count,
            )
            return Words(say("{player} trades a set", player=player), text)
        case did.CardsEarned():
            return _cards_earned(event)
        case did.Fought(_, left, facing, lost, killed):
            return Words(
                say("{left} v {facing} are left", left=left, facing=facing),
                say(
                    "The attackers lose {lost}, and the defenders {killed}.",
                    lost=lost,
                    killed=killed,
                ),
            )
    return None


def _cards_earned(event: did.CardsEarned) -> Words:
    player, cards = event.player, labels.cards(event.for_conquest + event.for_last_zombie)
    if not event.for_last_zombie:
        text = say("{player} earns a card for a conquest.", player=player)
    elif event.for_conquest:
        text = say(
            "{player} earns a card for a conquest, and one for the last zombie.", player=player
        )
    else:
        text = say("{player} earns a card for the last zombie.", player=player)
    return Words(say("{player} earns {cards}", player=player, cards=cards), text)


def _of_the_horde(event: Event) -> Words | None:
    match event:
        case did.ZombiesAdded():
            return _zombies_added(event)
        case did.HordeGrew():
            return Words(say("The horde grows"), say("The horde grows."))
        case did.HordeMarched():
            return Words(say("The horde marches"), say("The horde marches."))
        case did.HordeAttacks():
            return _horde_attacks(event)
        case did.Overrun():
            return _overrun(event)
        case did.Migrated(source, target, count, _, horde):
            fields = {
                "horde": labels.horde_name(horde),
                "source": place(source),
                "target": place(target),
            }
            text = (
                say("The {horde} marches into {target}.", **fields)
                if horde
                else say_count(
                    "{count} zombie marches from {source} to {target}.",
                    "{count} zombies march from {source} to {target}.",
                    count,
                    **fields,
                )
            )
            return Words(say("March on {place}", place=brief(target)), text)
        case did.HordeNamed(origin, _, wins):
            name = labels.horde_name(origin)
            return Words(
                say("Beware the {horde}", horde=name),
                say("{wins} wins in a row: beware the {horde}.", wins=wins, horde=name),
            )
        case did.HordeDied(origin, name):
            fields = {"horde": labels.horde_name(origin), "place": place(name)}
            return Words(
                say("{horde} is dead", **fields), say("The {horde} dies in {place}.", **fields)
            )
        case did.Panic(player, before, after):
            fields = {"player": player, "before": str(before), "after": str(after)}
            text = say("Panic! {player}'s cards take the horde from {before} to {after}.", **fields)
            return Words(say("Panic! {before} to {after}", **fields), text)
    return None


def _zombies_added(event: did.ZombiesAdded) -> Words:
    name, zombies = place(event.territory), labels.zombies(event.count)
    short = f"{brief(event.territory)} +{event.count}"
    if not event.count:
        return Words(
            say("The horde is full"),
            say("The horde is at its cap, so {place} gains nothing.", place=name),
        )
    match event.cause:
        case "outbreak" | "bio-attack":
            return Words(
                say("Outbreak in {place}", place=brief(event.territory)),
                say("Outbreak in {place}.", place=name),
            )
        case "infection":
            return Words(
                say("Infection in {place}", place=brief(event.territory)),
                say("An army turns in {place}.", place=name),
            )
        case "fallen":
            return Words(
                short, say("The dead rise in {place}: {zombies}.", place=name, zombies=zombies)
            )
        case "continent":
            return Words(
                short,
                say("{place} gains {zombies} for the continent.", place=name, zombies=zombies),
            )
        case "panic" | "wild":
            return Words(
                short, say("{place} gains {zombies} in the panic.", place=name, zombies=zombies)
            )
        case "growth":
            return Words(short, say("{place} grows by {zombies}.", place=name, zombies=zombies))


def _horde_attacks(event: did.HordeAttacks) -> Words:
    fields = {
        "source": place(event.source),
        "target": place(event.target),
        "horde": labels.horde_name(event.horde),
    }
    if event.horde:
        text = say("The {horde} attacks {target}.", **fields)
    elif event.by_lot:
        text = say("{source} attacks {target}, by lot.", **fields)
    else:
        text = say("{source} attacks {target}.", **fields)
    return Words(
        say("{source} attacks {target}", source=brief(event.source), target=brief(event.target)),
        text,
    )


def _overrun(event: did.Overrun) -> Words:
    fields = {"place": place(event.territory), "horde": labels.horde_name(event.horde)}
    if event.by == "purge":
        text = say("The purge fails, and {place} falls.", **fields)
    elif event.by == "infection":
        text = say("{place} falls to the infection.", **fields)
    elif event.horde:
        short = say("{horde} takes {place}", horde=fields["horde"], place=brief(event.territory))
        return Words(short, say("The {horde} takes {place}.", **fields))
    elif event.rout_cost:
        text = say("The zombies take {place}, and lose {count}.", count=event.rout_cost, **fields)
    else:
        text = say("{place} falls.", **fields)
    return Words(say("{place} falls", place=brief(event.territory)), text)


def _of_the_world(event: Event) -> Words | None:
    match event:
        case did.ContinentFell(name):
            return Words(
                say("{place} is lost", place=place(name)),
                say("All of {place} is lost.", place=place(name)),
            )
        case did.ContinentCleared(name):
            return Words(
                say("{place} is clean", place=place(name)),
                say("{place} is clean, and gives armies again.", place=place(name)),
            )
        case did.Eliminated(player, by):
            text = (
                say(
                    "The zombies finish {player}, whose pieces are now spare zombies.",
                    player=player,
                )
                if by == HORDE
                else say(
                    "{winner} finishes {player}. With 6 cards or more, trade at once.",
                    winner=by,
                    player=player,
                )
            )
            return Words(labels.is_out(player), text)
        case did.BoardEntered():
            return Words(
                labels.every_piece(), say("Shambler has the whole board. Tell it every move.")
            )
        case did.BoardLeft():
            return Words(
                labels.only_zombies(),
                say("Shambler follows only the zombies. The armies are yours to keep."),
            )
        case did.Noted(text):
            return Words(text, text)
    return None


def battle_words(battle: BattleEnded) -> Words:
    name, short = place(battle.place), brief(battle.place)
    if battle.attacker == HORDE and battle.won:
        losses = {
            "armies": labels.armies(battle.defender_lost),
            "zombies": labels.zombies(battle.attacker_lost),
        }
        return Words(
            say("{place} falls", place=short),
            say("The battle for {place} costs {armies} and {zombies}.", place=name, **losses),
        )
    if battle.attacker == HORDE:
        return Words(say("{place} holds", place=short), say("{place} holds!", place=name))
    fields = {"player": labels.side(battle.attacker), "holder": battle.defender, "place": name}
    if battle.defender != HORDE and battle.won:
        text = say("{player} takes {place} from {holder}.", **fields)
        return Words(say("{player} takes {place}", player=battle.attacker, place=short), text)
    if battle.defender != HORDE:
        text = say("{holder} holds {place} against {player}.", **fields)
        return Words(say("{place} holds", place=short), text)
    if battle.won:
        text = say("{player} beats the zombies in {place}.", **fields)
        return Words(say("Won in {place}", place=short), text)
    return Words(
        say("Zombies stay in {place}", place=short), say("The zombies stay in {place}.", place=name)
    )
