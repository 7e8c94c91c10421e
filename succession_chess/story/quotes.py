"""The annotator's own words as ideas, which a film prefers to the commentator's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from succession_chess.commentary.ideas import Idea, Role
from succession_chess.commentary.judgement import BLUNDER, DUBIOUS, MISTAKE, glyph_of
from succession_chess.messages import LANGUAGES, say
from succession_chess.pgn import Node
from succession_chess.pgn.sentences import ends_sentence
from succession_chess.rules import Move
from succession_chess.rules.pieces import COLORS
from succession_chess.scene import Paragraph
from succession_chess.timeline import Scenes, paging

_KEY = "telling.quoted"
_NAMES = ("plans.family", "plans.both", "plans.by_tag", "telling.named_crowned")
"""An opening and a crowned piece get their names even at a move that has a note."""
_CAPTION = 22
"""Words: about ten seconds of speech."""
_LONGEST_LINE = 8
"""Half-moves. A longer variation is for study, and not for a film."""
_REASONS = ("rules.checkmate", "rules.stalemate", "rules.bare_monarch", "analysis.adjudicated")
_VERDICTS = "|".join(
    say(f"analysis.verdict_{winner}", lang, reason=say(reason, lang, reason=".*"))
    for winner, reason, lang in product((*COLORS, "draw"), _REASONS, LANGUAGES)
)
_BY_A_PROGRAM = re.compile(
    f"{_VERDICTS}|"
    r"(\(.*?\) )?(Inaccuracy|Mistake|Blunder|Checkmate is now|Lost forced|Not the best checkmate)\b"
    r".{0,60} was best\.|[A-E]\d\d .{0,70}"
    r"|((1-0|0-1|1/2-1/2) )?"
    r"((White|Black|Game|Draw|The game) (resigns|wins|mates|dr|is|by|ends)\w*.{0,40})?"
)
"""What a server or a match's referee writes, which the commentator says better."""


def quoted(idea: Idea) -> str:
    """The annotator's words, if the idea is theirs."""
    return str(idea.values["words"]) if idea.key == _KEY else ""


def with_quotes(
    ideas: Mapping[Node, Sequence[Idea]], scenes: Scenes, in_place: bool = False
) -> dict[Node, list[Idea]]:
    """Where the annotator speaks, the commentator only adds the lines that the annotator lacks.

    `in_place` is for a film that tells the notes itself, as the game's own video does.
    """
    merged = {}
    renewed: dict[Idea | None, Idea] = {}
    for node, own in ideas.items():
        turn = scenes.turns[node]
        note = scenes.notes.of_move(node, turn.rivals).words
        of_move = list(_captions(note, (node,), 0.78, "move"))
        lines = [quote for rival in turn.rivals for quote in _line(rival, node, scenes)]
        kept = [idea for idea in own if not (lines and idea.role == "better")]
        if of_move:
            # A sacrifice is still one to look forward to when the annotator tells it.
            offers = [claim for idea in own for claim in idea.claims if claim.kind == "sacrifice"]
            of_move[-1] = replace(of_move[-1], claims=tuple(offers))
            kept = [
                i for i in kept if i.role == "coming" or i.line != (node.move,) or i.key in _NAMES
            ]
        merged[node] = _independent([] if in_place else [*of_move, *lines], kept, renewed)
    return merged


def _independent(
    quotes: list[Idea], kept: list[Idea], renewed: dict[Idea | None, Idea]
) -> list[Idea]:
    """In the order of telling. An idea that needed one that is gone now follows the annotator.

    `renewed` has the copy that stands for each idea so far, and gets those of `kept`.
    """
    for idea in kept:
        answers = renewed.get(idea.answers, idea.answers)
        renewed[idea] = replace(idea, needs=renewed.get(idea.needs), answers=answers)
    rank = {"move": 0, "better": 2, "coming": 3}
    return sorted(
        [*quotes, *(renewed[idea] for idea in kept)], key=lambda idea: rank.get(idea.role, 1)
    )


def _line(rival: Node, played: Node, scenes: Scenes) -> Iterator[Idea]:
    line = (rival, *rival.line())
    words = scenes.notes.of_line_alone(line).words
    spare = next((n for n, word in enumerate(reversed(words)) if word.style == "prose"), 0)
    if 0 < spare < len(line) and ends_sentence(words[-spare - 1].text):
        line, words = line[:-spare], words[:-spare]  # less the moves after the last sentence
    short = len(line) <= _LONGEST_LINE and len(words) + len(line) <= _CAPTION + 4
    if short and paging.has_prose(words) and not any(n.move and n.move.is_null for n in line):
        corrects = glyph_of(played) in (DUBIOUS, MISTAKE, BLUNDER)
        yield from _captions(words, line, 0.75 if corrects else 0.45, "better", whole=True)


def _captions(
    words: Paragraph, nodes: Sequence[Node], weight: float, role: Role, whole: bool = False
) -> Iterator[Idea]:
    text = paging.text_of(words)
    if not any(map(str.isalpha, text)) or _BY_A_PROGRAM.fullmatch(text):
        return
    line: tuple[Move, ...] = tuple(node.move for node in nodes if node.move)
    before = None
    for part in [words] if whole else _in_parts(words):
        stop = "." if part[-1] is words[-1] and not ends_sentence(part[-1].text) else ""
        values = {"words": paging.text_of(part) + stop}
        idea = Idea(_KEY, values, (), weight, role, line, needs=before)
        yield idea
        before, weight = idea, 0.6


def _in_parts(words: Paragraph) -> Iterator[Paragraph]:
    """Whole sentences where they are short enough, and else cut at a comma or in the middle."""
    ends, start = paging.sentence_ends(words), 0
    while start < len(words):
        end = next(end for end in ends if end > start)
        if end - start > _CAPTION + 4:
            cuts = range(start + 5, min(start + _CAPTION, end - 4))
            commas = [cut for cut in cuts if words[cut - 1].text.endswith((",", ";", ":"))]
            end = max(commas, default=min(start + _CAPTION, (start + end) // 2))
        else:
            end = max([end, *(later for later in ends if end < later <= start + _CAPTION * 2 // 3)])
        yield words[start:end]
        start = end
