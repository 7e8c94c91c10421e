"""From bare moves to a narrated film: the first time, again with one new sentence, and by cores."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from games import bare
from timing import HERE, REAL, SUCCESSION, best_times

from succession_chess import Story, read_game, write_game
from succession_chess.errors import SuccessionError
from succession_chess.folders import cache_folder
from succession_chess.speech import open_voice

PIPER, KOKORO = "en_US-ljspeech-medium", "af_heart"


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    source = REAL / "twic.pgn" if REAL.exists() else HERE.parent / "examples" / "opera.pgn"
    (game := folder / "bare.pgn").write_text(write_game(bare(read_game(source))), encoding="utf-8")
    best_times([*SUCCESSION, "analyse", game, "--depth", 1], rounds=1)  # which compiles it
    script, film = folder / "film.toml", ["-o", folder / "film.mp4", "--force"]
    story = [*SUCCESSION, "story", game, "--analyse", "--size", "1080p", *film, "--voice"]
    for voice in filter(_can_be_had, (KOKORO, PIPER)):
        first = _from_nothing([*story, voice, "--write-script", script])
        length = Story.load(script).movie().seconds
        yield f"{voice}: time / the film's length", _ratio(first, length)
        if voice == PIPER:
            text = script.read_text(encoding="utf-8")
            script.write_text(text.replace('caption = "', 'caption = "This is new. ', 1), "utf-8")
            [edited] = best_times([*SUCCESSION, "story", script, *film], rounds=1)
            yield "  its script, with a new sentence / the first run", _ratio(edited, first)
    outputs = [folder / "1.pgn", folder / "2.pgn"]
    analyse = [*SUCCESSION, "analyse", game, "--jobs"]
    one, two = (_from_nothing([*analyse, each.stem, "-o", each]) for each in outputs)
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    yield "analysing one game: one core's time / two cores'", _ratio(one, two)


def _from_nothing(command: list[object]) -> float:
    """With the engine compiled and the voice downloaded, but nothing else remembered."""
    for name in ("analysis", "speech", "pieces"):
        shutil.rmtree(cache_folder() / name, ignore_errors=True)
    return best_times(command, rounds=1)[0]


def _can_be_had(voice: str) -> bool:
    try:
        return bool(open_voice(voice, lang="en"))
    except SuccessionError as error:
        print(error)
        return False


def _ratio(seconds: float, other: float) -> str:
    return f"{seconds / other:.2f} ({seconds:.1f} s, {float(other):.1f} s)"
