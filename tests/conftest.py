import gc
import os

import pytest
from hypothesis import settings

from tests import voices
from tests.support import REAL

# Tests read English, draw off screen, and try the same examples on every run.
os.environ["LC_ALL"] = "C.UTF-8"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The tests already share out the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """Python need not keep searching thousands of tests and their imports for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def real():
    """The folder of public PGN files, which belong to their authors and are not in the project."""
    if not REAL.is_dir():
        pytest.skip("the public PGN files are not beside this checkout")
    return REAL


@pytest.fixture(scope="session")
def voice_file():
    """A real voice, which is downloaded once."""
    return voices.piper_file()


@pytest.fixture
def kokoro(monkeypatch):
    """Makes sure that the voice "auto" is Kokoro's, in English and in Spanish."""
    folder = voices.kokoro_folder()
    monkeypatch.setenv("SUCCESSION_VOICES", str(folder))
    return folder
