import pytest

from firmware import parts
from tests.firmware.fakes.network_manager import Air
from tests.firmware.fakes.pi import fake_pi


@pytest.fixture(autouse=True)
def _no_real_pi(tmp_path, monkeypatch):
    """Run on a real Pi, these tests leave its pins and its panel alone."""
    monkeypatch.setattr(parts, "PI_MODEL", tmp_path / "model")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    with fake_pi(tmp_path, monkeypatch) as pi:
        yield pi


@pytest.fixture
def air(monkeypatch):
    return Air(monkeypatch)
