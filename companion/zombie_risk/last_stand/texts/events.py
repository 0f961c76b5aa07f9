"""The words and the news of Last stand's events."""

from collections.abc import Mapping
from typing import assert_never

from companion.kit.language import marked, say, say_count, translated
from companion.kit.news import News, Weight
from companion.kit.words import Words, sentence
from companion.zombie_risk.last_stand import events as e
from companion.zombie_risk.last_stand.roles import ROLES
from companion.zombie_risk.last_stand.stories import STORIES
from companion.zombie_risk.last_stand.texts.scenarios import WORDINGS, worded
from companion.zombie_risk.texts.names import place


def story_text(key: str, cast: Mapping[str, str], player: str) -> str:
    fields = {field: place(name) for field, name in cast.items()}
    return translated(STORIES[key].text).format(**fields, player=player)


def _plain(short: str) -> Words:
    return Words(short, sentence(short))


def words(event: e.StandEvent) -> Words:
    match event:
        case e.Opened(scenario):
            return _plain(worded(scenario, "title"))
        case e.RoleGiven(player, role):
            name = translated(ROLES[role].name)
            return _plain(say("{player} is the {role}", player=player, role=name))
        case e.GoalOpened(name, _, True):
            return _plain(say("The first horde is in {place}", place=place(name)))
        case e.GoalOpened(name, scenario):
            return _plain(worded(scenario, "opened", place=place(name)))
        case e.GoalReached(name, found, needed, scenario):
            short = worded(scenario, "reached", place=place(name))
            progress = worded(scenario, "progress", found=found, needed=needed)
            return Words(short, f"{short}. {progress}.")
        case e.PointsChanged(found, needed, scenario):
            return _plain(worded(scenario, "progress", found=found, needed=needed))
        case e.StoryTold(key):
            return _plain(translated(STORIES[key].title))
        case e.StoryChosen(key, way):
            return _plain(translated(STORIES[key].ways[way].label))
        case e.ZombiesKilled():
            return _plain(_killed(event))
        case e.HardestNight():
            return _plain(say("The hardest night is coming"))
        case e.NightCanEndIt(scenario, needed):
            text = worded(scenario, "must_have", count=needed)
            return Words(text, text)
        case e.TookOver(player, name):
            return _plain(say("{player} takes over {place}", player=player, place=place(name)))
        case e.Airdrop(armies):
            return _plain(say("Airdrop: +{count} each", count=armies))
        case e.LabAbandoned(name):
            return _plain(say("The lab in {place} is given up", place=place(name)))
        case _:
            assert_never(event)


def _killed(event: e.ZombiesKilled) -> str:
    count, about = event.killed, {"player": event.player, "place": place(event.territory)}
    match event.role:
        case "medic":
            return say("{player} cures {count} in {place}", count=count, **about)
        case "pilot":
            return say("{player} bombs {place}", **about)
        case "sapper":
            return say("{player}'s mines go off in {place}", **about)
    return say_count(
        "{count} zombie dies in {place}", "{count} zombies die in {place}", count, **about
    )


def news(event: e.StandEvent) -> News:
    match event:
        case e.Opened(scenario):
            return News(Weight.VERDICT, bulletins=(worded(scenario, "opening"),), big=True)
        case e.RoleGiven():
            return News(Weight.NOTABLE, topic="roles")
        case e.GoalOpened(_, _, True):
            return News(Weight.LOSS, sound="alarm", path=(event.territory,), big=True)
        case e.GoalOpened(name, scenario):
            told = (worded(scenario, "opened_aloud", place=place(name)),)
            return News(Weight.CARD, place(name), WORDINGS[scenario].several_opened, told, "card")
        case e.GoalReached(name, found, needed, scenario):
            told = (worded(scenario, "reached_aloud", place=place(name)),)
            several, is_last = WORDINGS[scenario].several_reached, found == needed
            return News(
                Weight.LOSS, place(name), several, told, "win" if is_last else "held", big=is_last
            )
        case e.StoryTold(key, cast, player):
            return News(Weight.WARNING, bulletins=(story_text(key, cast, player),))
        case e.ZombiesKilled(name):
            several = marked("Zombies die in {names}")
            return News(Weight.NOTABLE, place(name), several, sound="shot", path=(name,))
        case e.HardestNight():
            return News(Weight.WARNING, sound="alarm", big=True)
        case e.NightCanEndIt():
            return News(Weight.WARNING, sound="alarm")
        case e.StoryChosen():
            return News(Weight.MOVE, quiet=True)
    return News(Weight.NOTABLE)
