"""From a game to the script of a film that explains it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from fractions import Fraction

from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.note_language import other_language
from succession_chess.commentary.notes import has_our_note, remove_notes
from succession_chess.commentary.piece_names import PieceNames
from succession_chess.commentary.review import turning_point
from succession_chess.commentary.summary import fates, standings
from succession_chess.export import Movie
from succession_chess.export.understanding import with_ideas
from succession_chess.messages import Message, Notify, Progress
from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.story import quotes, selection
from succession_chess.story.director import Director, Keys
from succession_chess.timeline import Scenes
from succession_chess.timeline.ranges import chosen_moves

Ideas = Mapping[Node, Sequence[Idea]]


def without_our_notes(game: Game) -> Game:
    """What `--explain` wrote is no annotator's: the director tells it afresh, and better."""
    if any(map(has_our_note, game.root.walk())):
        game = deepcopy(game)
        remove_notes(game)
    return game


def understood(
    game: Game, options: Options, notify: Notify, progress: Progress | None
) -> tuple[Game, Ideas]:
    """`with_ideas`, and a notice if there is no evaluation to tell from."""
    chosen_moves(game, options.from_, options.to)  # a wrong range fails before the engine starts
    is_bare = game.root.children and not any(node.evaluation for node in game.root.line())
    if is_bare and not options.analyse:
        notify(Message("story.not_analysed"))
    return with_ideas(game, options, notify, progress)


def written(
    game: Game,
    ideas: Ideas,
    names: PieceNames,
    options: Options,
    comments: bool | None,
    film: Callable[[Sequence[Keys], bool], Movie],
    notify: Notify,
) -> list[Keys]:
    """The script. `film` times a trial one, with or without the voice.

    The annotator's notes are quoted; or if `comments` is set, all told in place or all left out.
    """
    nodes, stands = chosen_moves(game, options.from_, options.to), standings(game, ideas)

    def gathered(node: Node) -> list[Idea]:
        found = [*ideas[node], *fates(node, names)]
        if standing := stands.get(node):
            found.append(standing)
        return sorted(found, key=lambda idea: idea.role != "move")

    ideas = {node: gathered(node) for node in nodes}
    if comments is None and other_language(game, options.language):
        notify(Message("story.foreign_notes"))
    elif comments is not False:
        ideas = quotes.with_quotes(ideas, Scenes(game, options), in_place=bool(comments))
    director = Director(game, nodes, ideas, names, options)

    def measure(cut: selection.Cut, aloud: bool) -> selection.Measure:
        if not (steps := director.script(cut)):
            return selection.Measure(Fraction(1), 0)
        words = sum(len((step.get("caption") or "").split()) for step in steps)
        return selection.Measure(film(steps, aloud).seconds, words)

    ranking = selection.ranked(ideas, turning_point(game), options.level)
    voiced = bool(options.voice or options.voices)
    return director.script(selection.chosen(ranking, measure, options.fit, voiced))
