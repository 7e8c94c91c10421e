"""The animation of the game in hand: its three plain choices, and what its timing costs."""

from fractions import Fraction
from functools import lru_cache, partial

from succession_chess.export import Movie
from succession_chess.gui.state.notation import spell
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.tasks import Progress
from succession_chess.gui.state.wording import sentence, tr
from succession_chess.messages import Message
from succession_chess.options import Options
from succession_chess.pgn import Game, parse_game
from succession_chess.timeline import Segment
from succession_chess.timeline.paging import ORDINARY_SPEED

CHOICES: dict[str, dict[str, object]] = {
    "game_only": {"variations": "none", "marks": True},
    "signalled": {"variations": "both", "marks": True},
    "unsignalled": {"variations": "both", "marks": False},
}
TIME_TO_READ: dict[str, object] = {"read_speed": int(ORDINARY_SPEED)}
WHOLE_LINES: dict[str, object] = {"pace": "per-move"}

_REMEDIES = {"cut": TIME_TO_READ, "hurried": TIME_TO_READ, "shortened": WHOLE_LINES}
_MOVES_NAMED = 3


def choice_of(options: Options) -> str:
    if options.variations == "none":
        return "game_only"
    return "signalled" if options.marks else "unsignalled"


@lru_cache(maxsize=1)
def as_saved(pgn: str) -> Game:
    """What is animated: the game as the command line would read it from the saved file."""
    return parse_game(pgn, notation="en")


def preview(pgn: str, options: Options, progress: Progress) -> Preview:
    return Preview(partial(Movie, as_saved(pgn), options, progress=progress), options, progress)


def warnings(preview: Preview) -> list[str]:
    """What is cut, and at which moves; and then whatever else there is to say."""
    lang, said = preview.movie.options.language, []
    for loss, segments in preview.losses.items():
        places = list(dict.fromkeys(_place(segment, lang) for segment in segments))
        moves = ", ".join(places[:_MOVES_NAMED])
        if len(places) > _MOVES_NAMED:
            moves += "…"
        said.append(Message(f"gui_animation.{loss}", count=len(segments), moves=moves))
    known = ["timeline.hurried"]  # it has just been said, with its moves
    if preview.movie.options.variations == "none":
        known.append("timeline.left_out")  # the user has asked for that
    return [sentence(each) for each in (*said, *preview.notices) if each.kind not in known]


def remedy(preview: Preview) -> dict[str, object]:
    """The options that give them time."""
    found = {key: value for loss in preview.losses for key, value in _REMEDIES[loss].items()}
    in_force: dict[str, Fraction | str] = vars(preview.movie.options)
    return {key: value for key, value in found.items() if in_force[key] != value}


def _place(segment: Segment, lang: str) -> str:
    if not segment.ply:
        return tr("gui.start_position").lower()
    return spell(segment.step.view.game.mainline()[segment.ply - 1], lang, signs=False)
