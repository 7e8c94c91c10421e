"""Finding a player's photo in a folder, by a file name as someone would type it."""

from pathlib import Path

from succession_chess.commentary.player_names import name_words, short_name
from succession_chess.errors import UsageError
from succession_chess.protection import protect
from succession_chess.values import PICTURE_FILES


def photos_in(folder: Path) -> list[Path]:
    try:
        found = sorted(each for each in folder.iterdir() if each.suffix.lower() in PICTURE_FILES)
    except OSError:
        raise UsageError("render.no_photos_folder", path=folder) from None
    for path in found:
        protect(path)
    return found


def photo_of(name: str, photos: list[Path]) -> Path | None:
    """The file that has most of the name. None if two people's files have as much."""
    words = name_words(name)
    family = name_words(short_name(name)) or words
    matches: dict[frozenset[str], tuple[int, Path]] = {}
    for path in photos:
        theirs = name_words(path.stem)
        given, other = words - family, theirs - family
        # An initial stands for a first name, but Judit is not Sofia.
        alike = sum(any(a.startswith(b) or b.startswith(a) for b in other) for a in given)
        if family and family <= theirs and (alike or not (given and other)):
            matches.setdefault(theirs, (2 * alike + (not other), path))
    scores = sorted(matches.values(), reverse=True)
    is_clear = len(scores) == 1 or (scores and scores[0][0] > scores[1][0])
    return scores[0][1] if is_clear else None
