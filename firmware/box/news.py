"""What the screen tells of the step that led to a question, scene by scene."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from companion.kit.language import say_count, translated
from companion.kit.prompts import Asking, Item, Roll
from companion.kit.words import Words, versus
from companion.play.view import Throw, View
from firmware.box.layout import BIG_COLUMNS, Hands, Line, Score, Sheet, can_picture, height, room_in

P = TypeVar("P", bound=Asking)


class Beat(NamedTuple):
    """One scene, or a piece of news."""

    lines: tuple[Line, ...]
    hands: Hands = ()
    sides: tuple[str, ...] = ()
    score: tuple[Score, ...] = ()
    scene: int = 0
    through: int | None = None
    """The scene that is done once this has been read."""
    is_needed: bool = True
    """If not, it is left out where it would cost a press."""
    starts_page: bool = False

    def in_words(self) -> tuple[Line, ...]:
        """For where the heading is taken."""
        dice = [Line(versus(self.hands), "news")] if self.hands else []
        return *dice, *self.lines


def beats_of(view: View, told: Sequence[str] = ()) -> list[Beat]:
    """What the buttons have just done, and then all that is owed, or else the step's news."""
    beats = [Beat(tuple(Line(text, "news") for text in told))] if told else []
    last = view.recent[-1] if view.recent else None
    is_real = bool(last and last.given.dice)
    for number, scene in list(enumerate(view.scenes))[view.scenes_done :]:
        if scene.topic:
            title = [Line(words.short, "group") for words in scene.headline]
            beats.append(
                Beat(
                    (*title, *_item_lines(scene.lines)),
                    scene=number,
                    through=number,
                    starts_page=True,
                )
            )
            continue
        is_all = sum(not each.topic for each in view.scenes) == 1 and not view.checking
        headline = view.headline if is_all and scene.throw else scene.headline
        beat = _beat(view, headline, scene.throw, scene.lines, is_real)
        is_needed = bool(scene.lines or scene.throw or scene.sound)
        is_real = is_real and not scene.throw
        beats.append(beat._replace(scene=number, through=number, is_needed=is_needed))
    if last is None or (view.scenes and not view.result):
        return beats
    is_stepping_back = view.redo is not None or view.checking
    if last.throw and (is_real or last.throw.verdict in view.headline) and not is_stepping_back:
        return [*beats, _beat(view, view.headline, last.throw, (), is_real)]
    if told or is_stepping_back:
        return beats
    is_needed = bool(last.sound) and not view.result
    return [Beat((Line(words.short, "news"),), is_needed=is_needed) for words in view.headline]


def _beat(
    view: View, headline: Sequence[Words], throw: Throw | None, items: Sequence[Item], is_real: bool
) -> Beat:
    """A single throw's losses are shown as a score, in place of the orders to take them off."""
    news = [Line(words.short, "news") for words in headline]
    if throw is None:
        return Beat((*news, *_item_lines(items)))
    hands = tuple(tuple(each.faces) for each in throw.hands)
    sides = tuple(each.side for each in throw.hands)
    if not can_picture(hands):
        return Beat((*Beat(tuple(news), hands).in_words(), *_item_lines(items)))
    if not is_real and throw.verdict not in headline:
        return Beat((*news, *_item_lines(items)), hands, sides)
    if throw.verdict in headline:
        at = headline.index(throw.verdict)
        # What came before a throw is not worth hiding the call for the next one.
        news = news[: 0 if is_mid_battle(view) else at] + news[at + 1 :]
    if score := _score(throw, view):
        rest = [item for item in items if not _is_a_loss(item, score)]
        lines = [*_item_lines(rest)]
        room = room_in(Sheet("", hands=hands, score=score))
        if view.dice_wait or height([*news, *lines]) <= room:
            return Beat((*news, *lines), hands, sides, score, starts_page=True)
        # The next throw will answer with no press, so the orders must all be on this page.
        if height(lines) <= room:
            return Beat(tuple(lines), hands, sides, score, starts_page=True)
        return Beat(tuple(_item_lines(items)), hands, sides, starts_page=True)
    verdict = throw.verdict.short
    said = Line(verdict, "large" if len(verdict) <= BIG_COLUMNS else "news")
    return Beat((said, *news, *_item_lines(items)), hands, sides, starts_page=True)


def _score(throw: Throw, view: View) -> tuple[Score, ...]:
    score = []
    for each in throw.hands:
        if each.lost is None:
            return ()
        left = "" if each.left is None else say_count("{count} left", "{count} left", each.left)
        score.append(Score(_side_name(each.side, view), each.lost, left))
    return tuple(score)


def _is_a_loss(item: Item, score: Sequence[Score]) -> bool:
    losses = {side.lost for side in score}
    return bool(item.orders) and all(
        order.verdict and order.verb == "remove" and order.number in losses for order in item.orders
    )


def _item_lines(items: Sequence[Item]) -> Iterator[Line]:
    """An item of several lines gets a full stop, which tells it from the next."""
    for item in items:
        line = Line(item.short or item.text)
        stopped = Line(f"{line.text}.")
        is_open = line.text[-1:].isalnum() and 1 < height([line]) == height([stopped])
        yield stopped if is_open else line


def _side_name(side: str, view: View) -> str:
    """A player's name stays as it is. A side that is the game's own is in the box's language."""
    return side if any(player.name == side for player in view.players) else translated(side)


def in_words(prompt: P, view: View) -> P:
    """With its sides named as the table knows them."""
    named: dict[str, object] = {"actor": _side_name(prompt.actor, view)}
    if isinstance(prompt, Roll):
        named["dice"] = tuple(replace(d, side=_side_name(d.side, view)) for d in prompt.dice)
    return replace(prompt, **named)


def is_mid_battle(view: View) -> bool:
    """The same sides throw again, in the same place."""
    was, now = view.amend, view.prompt
    if not (was and isinstance(now, Roll)) or len(now.dice) == 1 or view.checking or view.redo:
        return False
    same_sides = [dice.side for dice in was.dice] == [dice.side for dice in now.dice]
    return same_sides and (was.actor, was.places) == (now.actor, now.places)


def is_at_a_lesson(view: View) -> bool:
    return any(scene.topic for scene in view.scenes[view.scenes_done :][:1])


def is_handed_over(before: View, view: View) -> bool:
    """Whether play has just gone on to a person's turn."""
    is_next = view.saved_id == before.saved_id and view.step > before.step
    is_person = any(seat.name == view.turn and seat.plays == "person" for seat in view.seats)
    return is_next and is_person and (view.turn, view.round) != (before.turn, before.round)
