import pytest

from tests.firmware.fakes.pi import fake_pi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    with fake_pi(tmp_path, monkeypatch) as pi:
        yield pi
