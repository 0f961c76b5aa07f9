"""Every module, name and argument that a release offered to programs still works."""

import importlib
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

from companion.old_paths import MOVED

LINES = Path(__file__).with_name("released-names.txt").read_text().splitlines()
RELEASED = [line.split() for line in LINES if not line.startswith("#")]
MODULES = sorted({module for module, *_ in RELEASED})
ENUM_ARGUMENTS = ["value", "names", "module", "qualname", "type", "start", "boundary"]
"""Python's own, which differ from one version of it to the next."""


@pytest.mark.parametrize("module", MODULES)
def test_released_names_take_their_arguments_in_the_same_order(module):
    imported = importlib.import_module(module)
    for name, *arguments in (rest for each, *rest in RELEASED if each == module and rest):
        found = imported
        for part in name.split("."):
            found = getattr(found, part)
        if not arguments or arguments == ENUM_ARGUMENTS:
            continue
        now = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
        assert set(arguments) <= {each.name for each in now}, name
        by_position = [each.name for each in now if each.kind is each.POSITIONAL_OR_KEYWORD]
        kept = [each for each in arguments if each in by_position]
        assert by_position[: len(kept)] == kept, name
        added = [each for each in now if each.name not in arguments]
        assert all(each.default is not each.empty for each in added), name


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_gives_the_module_itself(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)
    assert sys.modules[new].__name__ == new


def test_the_command_runs_as_a_module():
    command = [sys.executable, "-m", "firmware.cli", "odds", "classic", "3", "2"]
    assert "%" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_what_is_public_is_marked_and_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text()
    for module, name, *_ in (line for line in RELEASED if len(line) > 1):
        imported = importlib.import_module(module)
        assert name.split(".")[0] in imported.__all__, module
        assert f"`{imported.__name__}`" in manual
