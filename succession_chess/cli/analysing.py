"""What `analyse` and `explain` share: their options, and running a file's games past an engine."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from succession_chess.cli import terminal
from succession_chess.cli.engines import (
    effort_options,
    engine_option,
    level_option,
    pool_options,
    uci_option,
)
from succession_chess.cli.input_options import (
    game_option,
    lang_option,
    option_group,
    reading_options,
)
from succession_chess.messages import Message

if TYPE_CHECKING:
    from succession_chess.engine.analysis.batch import Analysed, Annotator
    from succession_chess.pgn import GameText

analysis_options = option_group(
    level_option,
    effort_options,
    engine_option("--engine", "A UCI engine to use instead of ours."),
    uci_option("--option", "options", "the engine"),
    game_option,
    pool_options,
    reading_options,
    lang_option,
)


def analysed(
    games: Sequence[GameText], annotator: Annotator, jobs: int | None, scheduler: str | None
) -> Generator[tuple[GameText, Analysed], None, None]:
    """Each game's result as it ends. Its error is reported, and each notice once."""
    from succession_chess.engine.analysis.batch import analyse_all

    said: set[Message] = set()
    with terminal.progress(Message("analysis.analysing")) as progress:
        batch = analyse_all(
            games,
            annotator,
            workers=jobs,
            scheduler=scheduler,
            progress=progress,
            notify=terminal.notice,
        )
        with closing(batch):
            for game, result in batch:
                for notice in result.notices:
                    if notice not in said:
                        terminal.notice(notice)
                        said.add(notice)
                if result.error:
                    terminal.error(result.error)
                yield game, result
