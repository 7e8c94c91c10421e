"""Every figure of docs/performance.md, side by side in one run.

pip install ".[bench]"
python benchmarks/run.py [film encoding gif scaling stories reading engine]

It needs 4 GB of temporary space, and an idle machine. `film` empties the cache of remembered
analyses, speech and pieces.
"""

import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

PARTS = ("film", "encoding", "gif", "scaling", "stories", "reading", "engine")


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"there is no part {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    started = time.monotonic()
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for name, figure in import_module(part).measure(Path(folder)):
                print(f"{name:<58}{figure}", flush=True)
    print(f"{'seconds for all this':<58}{time.monotonic() - started:.0f}")


if __name__ == "__main__":
    main()
