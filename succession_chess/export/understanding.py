"""What the commentator makes of a game, for a film or a poster."""

from collections.abc import Mapping, Sequence

from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.understanding import understand
from succession_chess.export.preparation import searching
from succession_chess.messages import Notify, Progress
from succession_chess.options import Options
from succession_chess.pgn import Game, Node


def with_ideas(
    game: Game, options: Options, notify: Notify, progress: Progress | None
) -> tuple[Game, Mapping[Node, Sequence[Idea]]]:
    """The game, analysed if that is asked for, and what can be said of each half-move."""
    if not options.analyse:
        return game, understand(game, FileAnalyst(game))
    from succession_chess.engine.analysis import explain

    with searching(options, notify) as search:
        return explain(game, **search, progress=progress)
