"""The frozen program: the window, or the command line when it is given a subcommand.

It starts itself too: as `uci` for the engine, and as a worker for a batch. Under the name
`succession` it is always the command line, and as `succession-uci` the engine for other programs.
"""

import multiprocessing
import os
import sys
from pathlib import Path


def spare_other_programs() -> None:
    """On Linux, an engine or a video player that we start must not load our libraries."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # our own copies find them afresh


def main() -> None:
    multiprocessing.freeze_support()
    spare_other_programs()
    from succession_chess import cli, gui
    from succession_chess.cli import uci

    name, first = Path(sys.executable).stem.lower(), "".join(sys.argv[1:2])
    if name == "succession-uci":
        uci.main()
    if name == "succession" or first in (*cli.COMMANDS, "-h", "--help", "--version"):
        cli.main()
    gui.main()


if __name__ == "__main__":
    main()
