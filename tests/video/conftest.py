import subprocess
import sys

import pytest

from succession_chess.video.ffmpeg import executable


@pytest.fixture
def children(monkeypatch):
    """Every process that the test starts. None may be running when it ends."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    yield started
    assert [child.args for child in started if child.poll() is None] == []


@pytest.fixture
def wrapped_ffmpeg(tmp_path_factory, monkeypatch):
    """Put a shell script in ffmpeg's place. The real one is $REAL there."""
    if sys.platform == "win32":
        pytest.skip("the wrapper is a shell script")

    def install(body):
        script = tmp_path_factory.mktemp("bin") / "ffmpeg"
        script.write_text(f'#!/bin/sh\nREAL="{executable()}"\n{body}\n')
        script.chmod(0o755)
        monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(script))

    return install
