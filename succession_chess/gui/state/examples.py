"""The games and stories that come with the program, in the window's language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from succession_chess import assets
from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.notes import has_our_note, write_notes
from succession_chess.commentary.understanding import understand
from succession_chess.messages import catalogue
from succession_chess.pgn import Game, split_games
from succession_chess.pgn.tags import known, variant_key
from succession_chess.rules.variants import STANDARD, VARIANTS, Variant


class Example(NamedTuple):
    path: Path
    variant: Variant | None
    """None for a story."""
    title: str


def examples(lang: str) -> list[Example]:
    """The designer's games first, and the stories last: of those, first any in this language."""
    games, stories = [], []
    for path in sorted(assets.examples().glob("*.pgn")):
        for text in list(split_games(path))[:1]:
            variant = VARIANTS.get(variant_key(text.tags.get("Variant", "")) or "", STANDARD)
            title = _translated(known(text.tags, "Event"), lang) or path.stem
            games.append(((not variant.house, -variant.size, title), Example(path, variant, title)))
    for path in sorted(assets.examples().glob("*.toml")):
        script = tomllib.loads(path.read_text(encoding="utf-8"))
        title = _translated(script.get("title") or script["step"][0]["title"], lang)
        stories.append((script["lang"], Example(path, None, title)))
    spoken = [story for _, story in sorted(stories, key=lambda each: each[0] != lang)]
    return [game for _, game in sorted(games)] + spoken


def is_example(path: Path) -> bool:
    """Examples belong to the program, so a changed one is saved elsewhere."""
    return path.is_relative_to(assets.examples().absolute())


def translate(game: Game, lang: str) -> None:
    """What the commentator wrote, it writes again."""
    if lang == "en":
        return
    game.tags = {name: _translated(value, lang) for name, value in game.tags.items()}
    for node in game.root.walk():
        for place in ("preface", "comment", "afterword"):
            setattr(node, place, _translated(getattr(node, place), lang))
    if any(map(has_our_note, game.root.line())):
        analyst = FileAnalyst(game)
        write_notes(game, understand(game, analyst), analyst, lang, "club")


def _translated(text: str, lang: str) -> str:
    return _translations().get(text, {}).get(lang, text)


@cache
def _translations() -> dict[str, dict[str, str]]:
    return {entry["en"]: entry for entry in catalogue("examples").values()}
