"""What the camera says to the players."""

from typing import assert_never

from companion.kit.language import listed, marked, say, say_count, translated
from vision.advice import Advice
from vision.reasons import Reason, Why

COLOURS = (
    *(marked("white"), marked("ivory"), marked("grey"), marked("black"), marked("red")),
    *(marked("orange"), marked("brown"), marked("yellow"), marked("green"), marked("teal")),
    *(marked("blue"), marked("purple")),
)
"""The reader's words, for the translators."""


def reason_text(reason: Reason) -> str:
    side, colour, numbers = reason.side, translated(reason.colour), reason.numbers
    faces = " ".join(map(str, numbers))
    match reason.why:
        case Why.NEXT_SIDE:
            return say("Now {side}.", side=side)
        case Why.MORE_DICE:
            return say_count(
                "{side}: throw {count} more die.",
                "{side}: throw {count} more dice.",
                numbers[0],
                side=side,
            )
        case Why.DOUBTFUL_FACE:
            return say(
                "Is that {colour} die a {face}? OK, or throw it again.",
                colour=colour,
                face=numbers[0],
            )
        case Why.SYMBOL:
            return say("Shambler reads only pips. What does the {colour} die show?", colour=colour)
        case Why.NO_FACE:
            return say("One die shows no face. Throw it again.")
        case Why.IS_THAT_ALL:
            return say("Is that all of the dice? OK, or throw again.")
        case Why.WHOSE_COLOUR:
            return say(
                "Is {colour} for {side}? OK, or throw in turn, {side} first.",
                colour=colour,
                side=side,
            )
        case Why.ALREADY_IN:
            return say("Are the last dice for {side}? OK if they are.", side=side)
        case Why.LOOK_ALIKE:
            return say("The dice look alike. Throw in turn, {side} first.", side=side)
        case Why.TOO_MANY_FOR_SIDE:
            return say(
                "{dice} dice, but {side} may throw {most}. Throw them again.",
                dice=numbers[0],
                side=side,
                most=numbers[1],
            )
        case Why.TOO_MANY:
            most = listed([str(number) for number in numbers])
            return say("Too many dice: at most {most}. Throw again.", most=most)
        case Why.NO_DICE:
            return say("There are no dice in the tray.")
        case Why.COUNTED:
            return say("Those dice have been counted. Throw again.")
        case Why.NOT_SEEN:
            return say("No throw was seen. OK uses these dice.")
        case Why.KNOCKED:
            return say("An old die is in the way. OK if you threw {faces}.", faces=faces)
        case Why.LATE_DIE if numbers:
            return say(
                "{side}: {faces} landed late. Was that part of the last throw?",
                side=side,
                faces=faces,
            )
        case Why.LATE_DIE:
            return say("A die landed late. If it was part of the last throw, fix that throw.")
        case Why.RESTLESS:
            return say("Something keeps moving in the picture.")
        case Why.DOUBTFUL_PHOTO:
            return say("A die is in doubt.")
        case unknown:
            assert_never(unknown)


def photo_text(reason: Reason) -> str:
    """Why a folder's photo is no throw. Nobody can throw it again."""
    if reason.why is Why.NO_DICE:
        return say("It shows no dice.")
    if reason.why is Why.DOUBTFUL_PHOTO:
        return reason_text(reason)
    return say("Its dice do not fit this roll.")


def advice_text(advice: Advice) -> str:
    match advice:
        case Advice.DARK:
            return say("Too dark. Add a lamp, to one side so that it does not glare.")
        case Advice.BRIGHT:
            return say("Too bright. Move the lamp away, or line the tray with dark cloth.")
        case Advice.SMALL:
            return say("The dice are too small. Lower the camera until each is 40 pixels wide.")
        case Advice.BLURRED:
            return say("Out of focus. Turn the lens, or raise the camera.")
        case unknown:
            assert_never(unknown)
