"""Resuming: whether to keep, replace or report what already has an output's name."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from succession_chess.files import OutputError
from succession_chess.messages import Message
from succession_chess.video import Origin
from succession_chess.video.existing import examine


class Decision(NamedTuple):
    keep: bool = False
    replace: bool = False
    """Whether writing may replace what is there."""
    notice: Message | None = None


def decide(
    path: Path, wanted: Callable[[], Origin], *, force: bool, beside: Sequence[Path] = ()
) -> Decision:
    """What resuming does about `path`. Raises where it takes `force` to go on.

    `wanted` gives the origin of the video that is asked for. It is called only if need be.
    """
    if not os.path.lexists(path):
        return Decision(replace=force)
    existing = examine(path)
    if existing is None:
        refusal = "export.not_our_video"
    elif existing.origin and existing.origin.source != (origin := wanted()).source:
        refusal = "export.other_source"
    elif not existing.whole:
        return Decision(replace=True)
    elif not existing.origin:
        return Decision(keep=True, notice=Message("export.kept_unrecorded", path=path))
    elif existing.origin.options != origin.options:
        return Decision(keep=True, notice=Message("export.kept_other_options", path=path))
    elif not all(each.exists() for each in beside):
        return Decision(replace=True)
    else:
        return Decision(keep=True)
    if not force:
        raise OutputError(refusal, path=path)
    return Decision(replace=True)
