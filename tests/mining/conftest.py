import pytest

from .pretend import Singer


@pytest.fixture
def singer(tmp_path, monkeypatch):
    return Singer(tmp_path, monkeypatch)
