"""What goes under a video: a title, a summary and the chapters."""

import re
from textwrap import shorten

from succession_chess.commentary import summary
from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.key_moment import NOTABLE, Headline, key_moment
from succession_chess.commentary.openings import opening_of
from succession_chess.commentary.review import accuracy
from succession_chess.commentary.understanding import understand
from succession_chess.export.thumbnail import words_for
from succession_chess.messages import say
from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.rules.pieces import COLORS
from succession_chess.timeline import Scenes, cards, facts

LONGEST_TITLE = 100
"""Characters, on YouTube, which also refuses angle brackets."""


def description(
    game: Game, end: Node, options: Options, title: str, chapters: str, question: str
) -> str:
    """`title` is the video's own, if it has one. It shows the game as far as `end`.

    A video that opens with a `question` is a puzzle, and nothing here may give it away.
    """
    lang, scenes, title = options.language, Scenes(game, options), title or question
    end = game.root if question else end
    is_whole = bool(end.parent and not end.children)
    names = [facts.player_name(game, options, color) for color in COLORS]
    pairing = say("headlines.pairing", lang, white=names[0], black=names[1]) if all(names) else ""
    event, moment = facts.title(game, options), _moment(game) if is_whole else None
    if event == say("headlines.puzzle", lang):
        event = ""
    parts = title or (words_for(game, moment, lang) if moment else ""), pairing, event
    first = " | ".join(dict.fromkeys(filter(None, parts))) or game.variant.title.text(lang)
    closing, opening = cards.outro(scenes, end), opening_of(game)
    verdict, has_result = closing.subhead.replace(" · ", ": "), "–" in closing.headline
    credited_game = game.variant.title.text(lang) if closing.footnote else ""
    rules = [each.text(lang) for each in game.variant.rules_in_words()]
    told = (
        ", ".join(filter(None, (pairing, event, *facts.occasion(game, lang).split("\xa0· ")))),
        opening.name(lang) if opening else credited_game,
        say("house_rules.listed", lang, rules="; ".join(rules)) if rules else "",
        say("headlines.key_moment", lang, move=scenes.spell(moment.node)) if moment else "",
        f"{verdict} ({closing.headline.replace(' ', '')})" if has_result else "",
    )
    sentences = [each if each[-1] in ".!?" else f"{each}." for each in told if each]
    if is_whole and has_result and all(accuracy(game, color) for color in COLORS):
        sentences += [Commentator(game, lang).say(idea) for idea in summary.conclusion(game)]
    blocks = shorten(first, LONGEST_TITLE, placeholder="…"), " ".join(sentences), chapters
    text = "\n\n".join(filter(None, (*blocks, closing.footnote)))
    return re.sub("[<>]", "", text).replace("\xa0", " ") + "\n"


def _moment(game: Game) -> Headline | None:
    moment = key_moment(game, understand(game, FileAnalyst(game)))
    return moment if moment and moment.words.weight >= NOTABLE else None
