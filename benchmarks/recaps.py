"""Whether recaps of bare moves explain what matters, keep talking, and do not repeat themselves.

python benchmarks/recaps.py FILE.pgn... [--games N] [--lang es] [--voice auto] [--show]
"""

import argparse
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from games import bare

from succession_chess import Game, Story, read_games
from succession_chess.commentary.judgement import BLUNDER, BRILLIANT, MISTAKE, glyph_of
from succession_chess.commentary.review import turning_point
from succession_chess.timeline.paging import sentence_ends, text_of
from succession_chess.timeline.steps import Play

PIECES = (
    r"king|queen|prince|rook|bishop|knight|pawn|scientist|white|black|rey|reina|dama|príncipe|princesa"
    r"|torre|alfil|caballo|peón|científico|blanc|negr|корол|ферз|принц|ладь|слон|кон[ьяёюе]|пешк|учён"
    r"|бел|чёрн"
)


def pattern(sentence: str, game: Game) -> str:
    """The sentence without its moves, squares, pieces and names."""
    names = re.findall(r"\w{3,}", game.tags.get("White", "") + " " + game.tags.get("Black", ""))
    variable = rf"(?i)\S*(?:\d|O-O)\S*|\b(?:{'|'.join([PIECES, *names])})\w*"
    return re.sub(r"(?:_\W*)+", "_ ", re.sub(variable, "_", sentence))


def figures(movie, show: bool) -> dict[str, float]:
    texts, steps = movie._timeline.texts, list(movie._timeline.starts())
    game = steps[0][1].view.game
    said, here = Counter(), None
    for start, step in steps:
        here = step.end if isinstance(step, Play) else here
        said[here] += bool(step.caption) and (isinstance(step, Play) or step.end is not game.root)
        if show and step.caption:
            print(f"{float(start):5.0f}  {here.spelled().text() if here else '':10} {step.caption}")
    turned = turning_point(game)
    great = [
        node
        for node in game.root.line()
        if glyph_of(node) in (BLUNDER, BRILLIANT) or (node is turned and glyph_of(node) == MISTAKE)
    ]
    sentences = [
        text_of(text.words[first:last])
        for text in texts
        for first, last in zip(
            [0, *sentence_ends(text.words)], sentence_ends(text.words), strict=False
        )
    ]
    return {
        "seconds": float(movie.seconds),
        "words a minute": float(sum(len(text.words) for text in texts) * 60 / movie.seconds),
        "longest caption": float(max(text.end - text.start for text in texts)),
        "most uses of a pattern": max(Counter(pattern(each, game) for each in sentences).values()),
        "great moves": len(great),
        "of which not explained": sum(
            said[node] < 1 + (glyph_of(node) != BRILLIANT) for node in great
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--games", type=int, default=5, help="of each file")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--voice")
    parser.add_argument("--show", action="store_true", help="print the transcripts")
    given = parser.parse_args()
    rows = []
    for file in given.files:
        games = (game for game in read_games(file) if len(game.mainline()) >= 20)
        for game in islice(games, given.games):
            story = Story.from_game(bare(game), analyse=True, lang=given.lang, voice=given.voice)
            rows.append(figures(story.movie(), given.show))
            found = (f"{name} {value:.3g};" for name, value in rows[-1].items())
            print(file.name, *found, flush=True)
    print(f"{len(rows)} recaps")
    for name in rows[0]:
        values = [row[name] for row in rows]
        print(f"{name:<26}{min(values):.3g} to {max(values):.3g}, in all {sum(values):.4g}")


if __name__ == "__main__":
    main()
