"""The files that ship with the program: pieces, themes and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
