"""Parsing TOML that a person typed. A mistake is refused with its line and its likely cause."""

import re
import tomllib
from typing import Any

from companion.kit.errors import Refused
from companion.kit.language import marked, say, translated
from companion.kit.words import quoted

MOST_KEY_PARTS = 3
"""The parser's memory grows with the square of a dotted key's length."""
MOST_TABLES = 3000
"""Headings, lists, entries and dots in keys, for each of which the parser takes a kilobyte."""

_TEXT_OR_REMARK = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MOST_KEY_PARTS}}}")
_TABLE = re.compile(r"^[ \t]*+\[(?=[^,\n]*+$)|=[ \t]*+[\[{]|\.", re.MULTILINE)
_POSITION = re.compile(r"(\d+)\D+(\d+)\)$")
"""The line and the column, which end the parser's message."""

_SLIPS = (
    (
        r'‸[“”„‘’«»]|^[^"]*"[^"]*[“”][^"]*‸$',
        marked('It has curly quotes, as word processors make. Type straight ones: "'),
    ),
    (
        "‸[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        marked("It has a no-break or invisible space, as pasted text may. Type its spaces again."),
    ),
    (r"‸(?i:true|false)\b", marked("Type true and false in small letters.")),
    ("‸\r", marked("Its lines end as on a very old Mac. Save it with Unix or Windows line ends.")),
    ("‸```", marked("It has the ``` marks of a chat or web page. Take those lines out.")),
    ("‸[−–]", marked("It has a dash where a minus belongs. Type -")),
    (r"^[\w\s]*‸:", marked("Write each line as key = value.")),
    (r'^[^"]*"[^"]*‸$', marked("Some text lacks its closing quote. Add it.")),
    (r"[=,\[]\s*\d*‸[^\W\d]", marked("Put text in quotes.")),
    (r"""(?:^|["'\d\]}])\s*‸["'{\d]""", marked("A list lacks a comma, just before this. Add it.")),
    (r"[\"}\]]\s*‸,", marked("Put [ and ] round the whole of a list.")),
)
"""What people really type. Each is looked for in the line, with ‸ where the parser stopped."""


def parse_toml(text: str, what: str) -> dict[str, Any]:
    """With its keys as they were typed. Raises Refused. `what` names the file in messages."""
    bare = _TEXT_OR_REMARK.sub(lambda found: "x" + "\n" * found[0].count("\n"), text)
    if long_key := _LONG_KEY.search(bare):
        cause = say("A key has at most {parts} parts. Put text in quotes.", parts=MOST_KEY_PARTS)
        raise _at_line(what, text, bare.count("\n", 0, long_key.start()) + 1, cause)
    if len(_TABLE.findall(bare)) > MOST_TABLES:
        raise Refused(
            say(
                "{file} has over {most} headings and lists. Check that it is the right file.",
                file=what,
                most=MOST_TABLES,
            )
        )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _not_toml(what, say("It nests too deeply. See the example.")) from None
    except tomllib.TOMLDecodeError as error:
        raise _mistake(what, text, str(error)) from None
    except ValueError:
        raise _not_toml(what, say("A number has far too many digits. Shorten it.")) from None


def _mistake(what: str, text: str, complaint: str) -> Refused:
    position = _POSITION.search(complaint.rpartition("(")[2])
    if not position:
        cure = say("Something is still open at its end. Add the closing quote or bracket.")
        return _not_toml(what, f"{complaint[:200]}. {cure}")
    number, column = map(int, position.groups())
    line = text.split("\n")[number - 1].removesuffix("\r")
    stopped = f"{line[: column - 1][-200:]}‸{line[column - 1 :][:200]}"
    slip = next((translated(words) for slip, words in _SLIPS if re.search(slip, stopped)), None)
    parser = complaint.rpartition(" (")[0][:100]
    return _at_line(what, text, number, f"{parser}. {slip or say('Compare it with the example.')}")


def _at_line(what: str, text: str, number: int, cause: str) -> Refused:
    line = quoted(text.split("\n")[number - 1].strip())
    fields = {"file": what, "number": number, "line": line, "cause": cause}
    return Refused(say("{file} is not valid TOML at line {number} ({line}): {cause}", **fields))


def _not_toml(what: str, cause: str) -> Refused:
    return Refused(say("{file} is not valid TOML: {cause}", file=what, cause=cause))
