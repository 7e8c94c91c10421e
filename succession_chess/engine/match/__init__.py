"""Games between two engines."""

from succession_chess.engine.match.play import MatchGame, Player, play_match
from succession_chess.engine.match.referee import Adjudication, Referee, TimeControl, Verdict
from succession_chess.engine.match.score import Score

__all__ = [
    "Adjudication",
    "MatchGame",
    "Player",
    "Referee",
    "Score",
    "TimeControl",
    "Verdict",
    "play_match",
]
