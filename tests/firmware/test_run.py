"""`shambler run` as people start and stop it."""

import re
import signal
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.play.table import Table
from companion.registry import GAMES
from firmware.commands import run
from tests.firmware.fakes.pi import eventually
from tests.service import CODE, ROOT, run_command, running


def test_it_prints_how_to_join_stops_with_a_phone_watching_and_starts_where_it_was(tmp_path):
    with running(tmp_path, code=None) as first:
        assert f"http://127.0.0.1:{first.port}/box?code={first.code}" in first.printed
        assert "█ ▄▄▄▄▄ █" in first.printed
        started = first.post("/api/games", game=next(iter(GAMES)), players=["Ann", "Bo"])
        with socket.create_connection(("127.0.0.1", first.port)) as phone:
            phone.sendall(f"GET /api/events HTTP/1.1\r\nCookie: {first.cookie}\r\n\r\n".encode())
            assert b" 200 " in phone.recv(100)
            first.process.terminate()
            assert first.process.wait(30) == 0

    with running(tmp_path, code=None) as second:
        second.cookie = first.cookie
        assert second.code == first.code
        assert second.get("/api/join") == {"joined": True}
        assert second.get("/api/table")["prompt"] == started["prompt"]


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """What it says when it will not start."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(run.logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr(run.Service, "run_until", lambda *_: None)

    def refusal(*options):
        command = run_command(tmp_path / "data", *options)
        result = CliRunner().invoke(run.command, command[command.index("run") + 1 :])
        assert result.exit_code == 2, result.output
        return result.output

    return refusal


@pytest.mark.parametrize(("options", "opens"), [(["--browser"], 1), ([], 0)])
def test_the_browser_opens_already_joined_but_not_under_a_script(
    tmp_path, monkeypatch, options, opens
):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(run.logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr(run.webbrowser, "open", opened.append)
    monkeypatch.setattr(run.Service, "run_until", lambda *_: None)
    command = run_command(tmp_path, *options)

    result = CliRunner().invoke(run.command, command[command.index("run") + 1 :])

    url = re.search(r"Shambler is at (\S+)", result.output)[1]
    eventually(lambda: opened == [f"{url}/?code={CODE}"] * opens)


def test_the_option_beats_the_environment_for_the_language(tmp_path, monkeypatch, refusal):
    monkeypatch.setenv("SHAMBLER_LANGUAGE", "fr")
    assert "SHAMBLER_LANGUAGE" in refusal()
    command = run_command(tmp_path, "--language", "EN")
    assert CliRunner().invoke(run.command, command[command.index("run") + 1 :]).exit_code == 0


def test_the_module_runs_as_the_command():
    command = [sys.executable, "-m", "firmware.cli", "--help"]

    assert "doctor" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_a_busy_port_is_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert refusal("--port", port) == (
            f"Error: Port {port} is in use. Stop the program that has it, or give another --port.\n"
        )


def test_an_unusable_data_folder_is_one_line_that_names_it(refusal, tmp_path):
    (tmp_path / "file").touch()
    [line] = refusal("--data-dir", tmp_path / "file").splitlines()
    assert str(tmp_path / "file") in line


def test_a_second_copy_on_the_same_games_is_one_line(refusal, tmp_path):
    with Table(tmp_path / "data"):
        [line] = refusal().splitlines()
    assert "another" in line.lower()


def test_a_camera_that_does_not_exist_is_one_line_and_frees_the_games(refusal, tmp_path):
    [line] = refusal("--camera", "no/such/folder").splitlines()
    assert "no camera, video or folder" in line
    Table(tmp_path / "data").close()


def test_a_mistake_in_the_settings_names_its_key(refusal, tmp_path):
    (tmp_path / "box.toml").write_text("[panel]\nbus = 'one'\n")
    assert "panel: bus" in refusal("--settings", tmp_path / "box.toml")


@pytest.mark.parametrize("code", ["", "  ", "x" * 33, "a\nb"])
def test_a_code_that_nobody_could_type_is_refused(refusal, code):
    assert "give 1 to 32 letters or digits" in refusal("--code", code)
