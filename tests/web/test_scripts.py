"""No new script escapes `make lint-js`. Take a script off the older ones when it is rewritten."""

from pathlib import Path

import web

STATIC = Path(web.__file__).with_name("static")
OLDER = Path(__file__).with_name("older-scripts.txt").read_text().split()


def test_every_script_but_the_older_ones_is_linted_and_type_checked():
    unchecked = {
        path.relative_to(STATIC).as_posix()
        for path in STATIC.rglob("*.js")
        if not path.read_text().startswith("// @ts-check\n")
    }
    assert unchecked <= set(OLDER)
