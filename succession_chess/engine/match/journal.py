"""A PGN file that grows by one whole game at a time."""

from itertools import count
from pathlib import Path

from succession_chess.files import OutputError, atomic_output, check_output
from succession_chess.pgn import Game, write_game


class Journal:
    """Nothing is replaced until the first game has ended, and no game is ever half there."""

    def __init__(self, path: Path | None, *, force: bool) -> None:
        self.path = path or _free_name()
        self.games = 0
        self._force = force
        check_output(self.path, force=force)

    def add(self, game: Game) -> None:
        text = write_game(game).encode(errors="replace")
        if self.games:
            self._append(b"\n" + text)
        else:
            with atomic_output(self.path, force=self._force) as partial:
                partial.write_bytes(text)
        self.games += 1

    def _append(self, text: bytes) -> None:
        try:
            with self.path.open("ab", buffering=0) as file:
                size = file.tell()
                try:
                    while text:
                        text = text[file.write(text) :]
                except OSError:
                    file.truncate(size)
                    raise
        except OSError as error:
            raise OutputError(
                "files.cannot_write", path=self.path, reason=error.strerror
            ) from error


def _free_name() -> Path:
    names = (Path(f"match-{n}.pgn" if n > 1 else "match.pgn") for n in count(1))
    return next(name for name in names if not name.exists())
