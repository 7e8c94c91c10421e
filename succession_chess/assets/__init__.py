"""The files that ship with the program: pieces, themes and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent


def examples() -> Path:
    """A wheel carries the examples here; a checkout has them at its top."""
    packed = FOLDER / "examples"
    return packed if packed.is_dir() else FOLDER.parent.parent / "examples"
