"""Scripts that compose timelines.

`steps` is the vocabulary, which `story` speaks in Python and `script` in TOML. `plot` checks the
steps against their games, `direction` times and stages them, and `movie` adds sound and subtitles.
`events` and `narrator` write the steps for a game that comes with none. `mistakes` says where a
story is wrong.
"""

from succession_chess.story.story import Story

__all__ = ["Story"]
