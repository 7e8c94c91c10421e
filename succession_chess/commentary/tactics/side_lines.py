"""What there is to say of a secondary or tertiary line."""

from succession_chess.commentary.ideas import INSTRUCTIVE, MINOR, Idea
from succession_chess.commentary.judgement import BLUNDER, DUBIOUS, MISTAKE
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.better import purpose
from succession_chess.commentary.tactics.effects import decisive
from succession_chess.commentary.tactics.foresight import searched
from succession_chess.commentary.tactics.prospects import point_of
from succession_chess.commentary.tactics.standing import LEVEL, standing, standing_claim
from succession_chess.rules.dead_endings import lacks_the_men


def side_line(moment: Moment) -> list[Idea]:
    """Why the line's first move fails if it is marked as a mistake, and else what it does."""
    if lacks_the_men(moment.before):
        return []  # no move is better than another
    lines = [moment.opinion.line] if moment.opinion else []
    if not lines and moment.analyst:
        lines = moment.analyst.lines(moment.before, only=[moment.move], deep=True)
    if not lines:
        return []
    line = searched(moment, lines[0])
    if moment.glyph not in (DUBIOUS, MISTAKE, BLUNDER):
        effect = decisive(line) or purpose(line)
        return list(effect.ideas("verdicts.also", MINOR, "move")) if effect else []
    if effect := decisive(reply := line.later(1)) or point_of(reply):
        return list(effect.ideas("verdicts.fails", INSTRUCTIVE + MINOR, "refutation"))
    stands = standing(line.evaluation, moment.mover)
    if stands is None or stands >= LEVEL or not reply.plays:
        return [moment.idea("verdicts.weaker", INSTRUCTIVE + MINOR)]
    return [
        moment.idea(
            "verdicts.inferior",
            INSTRUCTIVE + MINOR,
            [standing_claim(reply.line(), moment.mover, stands)],
            role="refutation",
            line=reply.line(),
            moves=moment.moves(reply.line(), 1),
        )
    ]
