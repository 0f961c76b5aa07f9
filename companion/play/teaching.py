""" "Teach us": each idea is explained once, when an event or a question first brings it up."""

from typing import Any

from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.prompts import Item, Prompt
from companion.kit.state import State
from companion.kit.topics import Lesson
from companion.kit.words import Words
from companion.play.view import Scene


def with_lessons(game: Game[Any], state: State, prompt: Prompt | None, log: Log) -> Log:
    """The log with its lessons, which are noted in the state as taught."""
    if state.taught is None or prompt is None:
        return log
    taught, topics = state.taught, [topic.id for topic in game.topics(state.rules)]

    def lessons(*ids: str, last: bool = False) -> Log:
        new = [each for each in dict.fromkeys(ids) if each in topics and each not in taught]
        taught.extend(new)
        return [Lesson(each, last) for each in new]

    told = lessons(*topics[:1])
    for event in log:
        told += [event, *lessons(game.news(event).topic)]
    return told + lessons(*prompt.topics, last=True)


def lesson_scenes(game: Game[Any], state: State, log: Log, last: bool) -> list[Scene]:
    ids = [event.topic for event in log if isinstance(event, Lesson) and event.last == last]
    topics = {topic.id: topic for topic in game.topics(state.rules)} if ids else {}
    return [
        Scene((Item(topic.text),), [Words(topic.title, topic.title)], topic=topic.id)
        for each in ids
        if (topic := topics.get(each))
    ]
