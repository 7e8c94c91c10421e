from contextlib import suppress

import pytest

from succession_chess.gui.state import wording


def pytest_configure(config):
    """Load pytest-qt only where Qt loads: elsewhere it would stop every test from running."""
    if not config.pluginmanager.has_plugin("pytest-qt"):
        with suppress(ImportError):
            import PySide6.QtTest  # noqa: F401

            config.pluginmanager.import_plugin("pytestqt.plugin")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The window's own folder. No test sees the real one, or another test's language."""
    monkeypatch.setenv("SUCCESSION_CONFIG_DIR", str(tmp_path / "home"))
    monkeypatch.setattr(wording, "language", "en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def dressed(qapp, tmp_path_factory):
    from PySide6.QtCore import QSettings

    from succession_chess.gui.look.style import dress

    # Qt's file dialog keeps a history of its own.
    folder = str(tmp_path_factory.mktemp("qt"))
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, folder)
    dress(qapp)


@pytest.fixture
def start(dressed, qtbot, home):
    """Starts the program, as often as a test likes, and returns the person who sits at it."""
    from tests.gui.driver import User

    users = []

    def start():
        users.append(User(qtbot, home))
        return users[-1]

    yield start
    for user in users:
        user.leave()


@pytest.fixture
def user(start):
    return start()
