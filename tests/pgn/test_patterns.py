"""The reader's regular expressions mean the same to every Python that we allow."""

import re

from tests.support import ROOT


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as in Debian 12, `(?:x)*+` can match wrongly. Write `(?>(?:x)*)`."""
    found = [
        f"{path.name}: {line.strip()}"
        for path in (ROOT / "succession_chess").rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
        if re.search(r"(?<!\\)\)([*+?]|\{+[0-9,]+\}+)\+", line)
    ]
    assert found == []
