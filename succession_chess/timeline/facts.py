"""Tags, clocks and evaluations, in the words that go on screen."""

import re

from succession_chess.commentary.evaluation import bar_share, bar_text
from succession_chess.commentary.player_names import in_speaking_order
from succession_chess.messages import LANGUAGES, say
from succession_chess.options import Options
from succession_chess.pgn import Evaluation, Game, Node
from succession_chess.pgn.clocks import time_control
from succession_chess.pgn.tags import known
from succession_chess.rules import WHITE, Color
from succession_chess.rules.pieces import color_name
from succession_chess.scene import Gauge
from succession_chess.timeline.ranges import within


def tag(game: Game, *names: str) -> str:
    """The first of these tags that says something."""
    return next(filter(None, (known(game.tags, name) for name in names)), "")


def title(game: Game, options: Options) -> str:
    if options.title is not None:
        return options.title
    return tag(game, "Event", "ChapterName", "ChapterTitle")


def is_flipped(game: Game, options: Options) -> bool:
    """Whether the board is seen from Black's side."""
    if options.side_to_move:
        first = next((n for n in game.root.line() if within(n, options.from_, None)), None)
        start = first.parent if first and first.parent else game.root
        return start.position.turn != WHITE
    return options.flip or (options.orientation and tag(game, "Orientation").lower() == "black")


def player_tag(game: Game, options: Options, color: Color) -> str:
    """A player's name as it was given. Empty if there is none but the colour's."""
    given = options.white if color == WHITE else options.black
    written = tag(game, color.title())
    colours = (color_name(color).text(lang).casefold() for lang in LANGUAGES)
    return given or ("" if written.casefold() in (*colours, "nn", "n.n.") else written)


def player_name(game: Game, options: Options, color: Color) -> str:
    given = options.white if color == WHITE else options.black
    return given or in_speaking_order(player_tag(game, options, color))


def rating(game: Game, color: Color) -> str:
    parts = tag(game, f"{color.title()}Title"), tag(game, f"{color.title()}Elo").lstrip("0")
    return " ".join(filter(None, parts))


def occasion(game: Game, lang: str) -> str:
    """Place, date and round, as far as they are known."""
    site, number = tag(game, "Site"), tag(game, "Round")
    parts = (
        "" if "://" in site else site,
        _date(tag(game, "Date", "UTCDate", "EventDate"), lang),
        number and say("screen.round", lang, number=number.removesuffix(".?")),
    )
    return "\xa0· ".join(filter(None, parts))


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def starting_clock(game: Game) -> float | None:
    periods = time_control(game.tags, game.mainline())
    return periods[0].seconds if periods else None


def gauge(node: Node, evaluation: Evaluation | None) -> Gauge:
    return Gauge(bar_share(node.position, evaluation), bar_text(node.position, evaluation))


def _date(text: str, lang: str) -> str:
    match = re.fullmatch(r"([\d?]{4})[./-]([\d?]{1,2})[./-]([\d?]{1,2})", text)
    if not match:
        return text
    year, month, day = (int(part) if part.isdigit() else 0 for part in match.groups())
    if not (year and 1 <= month <= 12):
        return str(year or "")
    if not day:
        return say("screen.month", lang, month=_month("months", month, lang), year=year)
    name = _month("months_in_dates", month, lang)
    return say("screen.date", lang, day=day, month=name, year=year)


def _month(key: str, month: int, lang: str) -> str:
    return say(f"screen.{key}", lang).split()[month - 1]
