"""Naming the videos of a batch, and reporting on them as they end."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from succession_chess.cli import terminal
from succession_chess.cli.inputs import Inputs
from succession_chess.messages import Message
from succession_chess.values import FORMATS

if TYPE_CHECKING:
    from succession_chess.export.batch import Report
    from succession_chess.export.naming import Namer


def naming(template: str | None, format: str | None, files: int, usual: str) -> tuple[Namer, str]:
    """A template may end in the format's extension."""
    from succession_chess.export.naming import MANY_FILES, ONE_FILE, Namer

    template = template or (ONE_FILE if files == 1 else MANY_FILES)
    stem, _, extension = template.rpartition(".")
    if stem and extension.lower() in FORMATS:
        return Namer(stem), format or extension.lower()
    return Namer(template), format or usual


def follow_batch(
    inputs: Inputs, reports: Generator[Report, None, None], folder: Path, total: int | None
) -> None:
    from succession_chess.pgn.notices import summarised

    started, tally = time.monotonic(), Counter[str]()
    bar = terminal.progress(Message("cli.rendering", name=folder))
    with bar as progress, closing(reports), summarised(terminal.notice) as notify:
        for report in reports:
            tally[report.status] += 1
            progress(tally.total(), total or 0)
            for notice in report.notices:
                named = Message("cli.about", name=report.path.name, message=notice)
                notify(notice if "line" in notice.values or report.status == "skipped" else named)
            if report.error:
                inputs.fail(report.error, report.game)
            elif report.status == "rendered":
                terminal.result(str(report.path))
    counts = {"rendered": tally["rendered"], "skipped": tally["skipped"], "failed": inputs.failures}
    terminal.notice(Message("cli.summary", **counts, seconds=time.monotonic() - started))
