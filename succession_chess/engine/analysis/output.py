"""Where analysed games go, in their file's order and with the text that stood between them."""

import os
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from succession_chess.engine.analysis import records
from succession_chess.engine.analysis.batch import Analysed, Annotator
from succession_chess.engine.analysis.records import COPIED, Piece
from succession_chess.files import OutputError, atomic_output, check_output
from succession_chess.messages import Message, Notify
from succession_chess.pgn import GameText, write_game
from succession_chess.pgn.splitting import split

Part = GameText | str
"""A game, or the text between two."""

_SHARE_SPENT_SAVING = 0.05
"""After the first second. So a very large file is saved less often than after every game."""


def text_between(stretches: Iterable[str]) -> list[str]:
    """The text as it is to be written, if there is any. It must not make or hide a game."""
    text = records.without_records("".join(stretches))
    if not (text := re.sub(r"\A\s*\n", "", text).rstrip()):
        return []
    game = '[Event "?"]\n\n*'
    if _games_in(text) or _games_in(f"{text}\n\n{game}\n\n{text}\n") != [game]:
        text = re.sub("(?m)^", "% ", text)
    return [text + "\n"]


def _games_in(text: str) -> list[str]:
    return [part.text for part in split([text]) if part.tags is not None]


class Stream:
    """Writes each game as soon as those before it are there. Copies alone are no output."""

    def __init__(self, parts: Sequence[Part], write: Callable[[str], object]) -> None:
        self.analysed = 0
        self._due = deque(parts)
        self._write = write
        self._ready: dict[int, str] = {}
        self._gap = ""

    def lacks(self, _game: GameText) -> bool:
        return True

    def add(self, game: GameText, result: Analysed) -> None:
        self._ready[game.number] = result.pgn
        self.analysed += not result.error
        while self.analysed and self._due:
            part = self._due[0]
            if not (text := part if isinstance(part, str) else self._ready.pop(part.number, "")):
                return
            self._write(self._gap + text)
            self._due.popleft()
            self._gap = "\n"

    def close(self) -> None:
        pass


class _Abandoned(Exception):
    """Leaves `atomic_output` without writing."""


class ResumableFile:
    """A file that is always whole, and holds the games that are finished so far."""

    def __init__(
        self, path: Path, parts: Sequence[Part], annotator: Annotator, *, force: bool
    ) -> None:
        self._path = path
        self._parts = parts
        self._reading = annotator.reading
        self._settings = records.digest(annotator.settings())[:8]
        self._force = force
        self._pieces: dict[int, Piece] = {}
        self._saved = self._last_tried = b""
        self._has_added = False
        self._next_save = time.monotonic() - 1 / _SHARE_SPENT_SAVING

    @property
    def analysed(self) -> int:
        return sum(piece.source != COPIED for piece in self._pieces.values())

    def resume(self, notify: Notify) -> None:
        """Keep the file's finished games. Raises where going on would lose any, but for `force`."""
        if not os.path.lexists(self._path):
            return
        check_output(self._path, force=True)
        try:
            self._saved = self._path.read_bytes()
        except OSError as error:
            raise OutputError(
                "common.cannot_read", path=self._path, reason=error.strerror
            ) from None
        found = list(records.read_pieces(self._saved))
        if None in found and not self._force:
            kind = "analysis.changed" if any(found) else "analysis.not_ours"
            raise OutputError(kind, path=self._path)
        finished = {piece.source: piece for piece in found if piece and piece.source != COPIED}
        for game in self._parts if finished else ():
            if isinstance(game, GameText) and (piece := finished.get(self._source_of(game))):
                self._pieces[game.number] = piece
        kept = self._pieces.values()
        if (others := finished.keys() - {piece.source for piece in kept}) and not self._force:
            raise OutputError("analysis.other_games", path=self._path, count=len(others))
        self._force = True
        if kept:
            notify(Message("analysis.resumed", path=self._path, count=len(kept)))
        if count := sum(piece.settings != self._settings for piece in kept):
            notify(Message("analysis.other_settings", count=count))

    def check(self) -> None:
        """Refuse now a file that could not be written after the first game."""
        with suppress(_Abandoned), atomic_output(self._path, force=self._force):
            raise _Abandoned

    def lacks(self, game: GameText) -> bool:
        return game.number not in self._pieces

    def add(self, game: GameText, result: Analysed) -> None:
        made_from = () if result.error else (self._source_of(game), self._settings)
        self._pieces[game.number] = Piece(result.pgn, *made_from)
        self._has_added = True
        if (began := time.monotonic()) >= self._next_save:
            self._save()
            self._next_save += (time.monotonic() - began) / _SHARE_SPENT_SAVING

    def close(self) -> None:
        """A run that ends early, having added nothing, leaves the file as it was."""
        if self._has_added or all(isinstance(p, str) or not self.lacks(p) for p in self._parts):
            self._save()

    def _save(self) -> None:
        if not self.analysed:
            return
        pieces = (
            Piece(p) if isinstance(p, str) else self._pieces.get(p.number) for p in self._parts
        )
        if (data := records.write_pieces(filter(None, pieces))) != self._saved:
            self._force = self._force or self._holds(self._last_tried)
            self._last_tried = data
            with atomic_output(self._path, force=self._force) as partial:
                partial.write_bytes(data)
            self._force, self._saved = True, data

    def _holds(self, data: bytes) -> bool:
        """A first save that was interrupted may have made the file all the same."""
        with suppress(OSError):
            return bool(data) and self._path.read_bytes() == data
        return False

    def _source_of(self, text: GameText) -> str:
        """The game as it is read, so that its encoding, layout and notation make no difference."""
        game = text.read(self._reading)
        return COPIED if game.error else records.digest(write_game(game))
