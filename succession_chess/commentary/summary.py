"""Ideas about a game as a whole: who plays it, how it stands from time to time, and how it went."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from succession_chess.commentary.claims import Claim
from succession_chess.commentary.evaluation import evaluation_at
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, Idea, Moves, PieceAt, Player
from succession_chess.commentary.judgement import (
    BLUNDER,
    BRILLIANT,
    GOOD,
    MISTAKE,
    glyph_of,
    winner_of,
)
from succession_chess.commentary.piece_names import PieceNames
from succession_chess.commentary.player_names import full_name, short_name
from succession_chess.commentary.review import review, turning_point
from succession_chess.commentary.tactics.combinations import NAMED
from succession_chess.commentary.tactics.standing import (
    BETTER,
    LEVEL,
    NAMES,
    standing,
    standing_claim,
)
from succession_chess.messages import Message
from succession_chess.pgn import Game, MarkedSquare, Node
from succession_chess.pgn.tags import known
from succession_chess.rules import BLACK, WHITE, Color, Position, Square
from succession_chess.rules.house_rules import in_words
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import COLORS, opponent

_NO_OCCASION = re.compile(
    r"(?i)rated|casual|live chess|let's play|online|import|study|\bgame\b|partida|партия"
    r"|analysis|match$|://"
)
"""An Event tag that a server or a program filled in, and that says nothing."""
_PLACEHOLDER = re.compile(
    r"(?i)n\.?n\.?|anonymous|unknown|white|black|blancas|negras|белые|ч[её]рные"
    r"|(player|jugador) ?\w*"
)
_HEADING = re.compile(
    r"(?i)\b(chapter|workbook|lesson|exercise|introduction|cap[ií]tulo|lecci[oó]n|ejercicio"
    r"|introducci[oó]n|глава|урок|упражнение|введение)\b"
)
"""A study or a course keeps its titles in the players' tags."""
_LONGEST_OCCASION = 60
_UNDERDOG = 100
"""Rating points."""
_TELLING_GAP = 3
"""Points of accuracy. A smaller gap says nothing about why one side won."""
_SETTLED, _BETWEEN = 2, 10
"""Half-moves: for which a standing must hold on either side, and between two reports of it."""
_BLOWS = {**NAMED, "decoy": "decoy"}


def introduction(
    game: Game,
    start: Node,
    ideas: Mapping[Node, Sequence[Idea]],
    players: Mapping[Color, str],
    title: str | None,
    lang: str,
) -> list[Idea]:
    """Who plays, where, and what to look forward to. `players` and `title` override the tags."""
    said = []
    white, black = _billed([players.get(c) or known(game.tags, c.title()) for c in COLORS], lang)
    event = known(game.tags, "Event") if title is None else title
    event = "" if _NO_OCCASION.search(event) or len(event) > _LONGEST_OCCASION else event
    year = re.match(r"\d{4}", known(game.tags, "Date")) if title is None else None
    if event and year and not re.search(r"\d", event):
        event += f", {year[0]}"
    if white and black and white != black:
        key = "players_at" if event else "players"
        said.append(_idea(key, white=white, black=black, event=event))
    if game.variant.name != "standard" or start.position.chess960:
        said.append(_idea("chess960" if start.position.chess960 else game.variant.name))
    if known(game.tags, "Composer").startswith("succession compose"):
        said.append(_idea("composed"))
    for number, (key, value) in enumerate(game.variant.departures.items()):
        rule = Message("house_rules.other_rank") if key == "back-rank" else in_words(key, value)
        said.append(_idea("next_house_rule" if number else "house_rule", rule=rule))
    if start.parent or not (
        start.position.chess960 or start.position == Position.start(game.variant)
    ):
        said.append(_idea("to_move", side=Player(start.position.turn)))
    elif gap := _rating_gap(game):
        said.append(_idea("favourite", side=Player(WHITE if gap > 0 else BLACK), count=abs(gap)))
    return said + _promise(game, ideas)


def conclusion(game: Game) -> list[Idea]:
    """What the review card shows, in a sentence or two."""
    white, black, turned = review(game)
    tallies = {WHITE: white, BLACK: black}
    winner = winner_of(game)
    last = [game.root, *game.root.line()][-1]
    goes_on = game.tags.get("Result", "*") == "*" and not last.position.ending()
    said = [_idea("unfinished")] if goes_on else []
    if not any(each.mistakes + each.blunders for each in tallies.values()) and not turned:
        loser = Player(opponent(winner or WHITE))
        said.append(_idea("no_single_mistake" if winner else "no_mistakes", side=loser))
    elif turned and turned.parent and turned.move:
        before = turned.parent.position
        if is_mistake(turned):
            key = "decided_by" if decides(game, turned) else "swung_at"
        else:
            key = "slipped_at"
        values = {"move": Moves(before, (turned.move,)), "number": before.fullmove}
        said.append(_idea(key, side=Player(before.turn), **values))
    if white.accuracy and black.accuracy:
        best: Color = WHITE if white.accuracy >= black.accuracy else BLACK
        high, low = (round(tallies[color].accuracy or 0) for color in (best, opponent(best)))
        key = "accuracy" if high > low else "same_accuracy"
        figures = _idea(key, side=Player(best), other=Player(opponent(best)), high=high, low=low)
        if not (said and winner) or high - low >= _TELLING_GAP:
            said.append(figures)
    return said


def decides(game: Game, node: Node) -> bool:
    """Whether it is a mistake after which the winner stood better to the end."""
    winner = node.position.turn
    later = (standing(evaluation_at(each), winner) for each in (node, *node.line()))
    stays_ahead = sum(stands is not None and stands < BETTER for stands in later) <= _SETTLED
    return is_mistake(node) and winner_of(game) == winner and stays_ahead


def is_mistake(node: Node) -> bool:
    return glyph_of(node) in (MISTAKE, BLUNDER)


def call(nodes: Sequence[Node]) -> Idea:
    """A few half-moves, read out."""
    moves = [Moves(n.parent.position, (n.move,)) for n in nodes if n.parent and n.move]
    if len(moves) > 1:
        return _idea("calls", moves=moves)
    return _idea("call", side=Player(moves[0].position.turn), move=moves[0])


def fates(node: Node, names: PieceNames) -> Iterator[Idea]:
    """What a half-move does to the pieces that have names, which are the story's characters."""
    assert node.parent
    played, named = node.played(), names.at(node.parent)

    def idea(key: str, square: Square, claim: Claim, **values: object) -> Idea:
        assert node.parent
        values["piece"] = PieceAt(played.before.board[square], square, (node.parent, square))
        marks = (MarkedSquare(square, "yellow"),)
        return Idea(f"telling.{key}", values, (claim,), 0.95, "move", claim.line, squares=marks)

    if played.capture and (square := played.capture.square) in named:
        yield idea("named_falls", square, Claim("captures", (played.move,), (square,)))
    for square, _, monarch in played.crownings:
        if square in named and names.at(node).get(square) != named[square]:
            claim = Claim("crowning", (played.move,), (square,))
            yield idea("named_crowned", square, claim, new=PieceAt(monarch, square, (node, square)))


def standings(game: Game, ideas: Mapping[Node, Sequence[Idea]]) -> dict[Node, Idea]:
    """How the game stands: where that has changed with no one move to blame, and now and then.

    It is said at moves that have none of the `ideas` to speak of.
    """
    nodes = game.mainline()
    stands = [standing(evaluation_at(node), WHITE) for node in nodes]
    winner = winner_of(game)
    found, known_to_be, last = {}, LEVEL, _BETWEEN
    for ply in range(_SETTLED, len(nodes) - 2 * _SETTLED):
        now, node = stands[ply], nodes[ply]
        if glyph_of(node) in (MISTAKE, BLUNDER, BRILLIANT) and now is not None:
            known_to_be, last = now, ply  # its own ideas say so
        around = range(ply - _SETTLED, ply + _SETTLED + 1)
        if now is None or any(stands[n] != now for n in around) or nodes[ply + 1].played().capture:
            continue
        if any(idea.weight >= INSTRUCTIVE for idea in ideas[node]):
            continue
        side: Color = WHITE if now >= LEVEL else BLACK
        # An engine's large lead may be one that cannot be turned into a win.
        size = abs(now) if winner == side else min(abs(now), BETTER)
        is_understated = size < abs(now)
        changed = abs(now - known_to_be) >= (2 if is_understated else 1)
        if node.move and (changed or ply - last >= _BETWEEN) and not node.played().capture:
            grows = size and now * known_to_be >= 0 and abs(now) > abs(known_to_be)
            if changed and size == LEVEL:
                key = "levels"
            elif changed and grows and size == BETTER:
                key = "drifts"
            else:
                key = NAMES[size]
            claim = standing_claim((node.move,), side, abs(now))
            values = {"side": Player(side), "other": Player(opponent(side))}
            weight = 0.55 if changed else 0.17
            found[node] = Idea(f"telling.{key}", values, (claim,), weight, "move", (node.move,))
            known_to_be, last = now, ply
    if (turned := turning_point(game)) and turned.move and not is_mistake(turned):
        values = {"side": Player(opponent(turned.position.turn))}
        found[turned] = Idea("telling.slips", values, (), 0.6, "move", (turned.move,))
    return found


def _promise(game: Game, ideas: Mapping[Node, Sequence[Idea]]) -> list[Idea]:
    """The best thing that the film will show, without giving away whose it is."""
    offers = [
        PieceAt(node.position.board[claim.squares[0]], claim.squares[0])
        for node, found in ideas.items()
        for claim in (claim for idea in found for claim in idea.claims)
        if claim.kind == "sacrifice" and claim.line == (node.move,) and _is_a_real_sacrifice(node)
    ]
    if offers:
        piece = min(offers, key=lambda offer: "KQOISRBNP".index(offer.piece.upper()))
        return [_idea("promise_sacrifice", piece=piece)]
    if sum(glyph_of(node) == BLUNDER for node in ideas) >= 3:
        return [_idea("promise_swings")]
    turned = turning_point(game)
    if turned and turned in ideas and decides(game, turned):
        blows = (idea for node in islice(turned.line(), 0, 5, 2) for idea in ideas.get(node, ()))
        for idea in blows:
            if idea.weight >= TACTIC and (name := _BLOWS.get(idea.key.removeprefix("tactics."))):
                return [_idea("promise_tactic", what=Message(f"effects.a_{name}"))]
        if sum(map(is_mistake, ideas)) <= 2:
            return [_idea("promise_turn")]
    last = next(reversed(list(ideas)), None)
    if last and last.parent and is_mate(last.position) and game.root.position.fullmove == 1:
        is_short = len(ideas) < 60
        return [_idea("promise_mate", count=last.parent.position.fullmove)] if is_short else []
    endings = [
        i.values["ending"] for found in ideas.values() for i in found if "ending" in i.values
    ]
    return [_idea("promise_ending", ending=ending) for ending in endings[-1:]]


def _is_a_real_sacrifice(node: Node) -> bool:
    return glyph_of(node) == BRILLIANT or (glyph_of(node) == GOOD and bool(node.played().capture))


def _billed(tags: Sequence[str], lang: str) -> list[str]:
    """Both players by their surnames, if one has no first name that can be said."""
    if any(map(_HEADING.search, tags)):
        return ["", ""]
    whole, short = [_whole(tag, lang) for tag in tags], [short_name(tag, lang) for tag in tags]
    return short if all(short) and len(set(short)) > 1 and set(short) & set(whole) else whole


def _whole(tag: str, lang: str) -> str:
    """A person's whole name, or a team or a handle as written. Nothing for a placeholder."""
    if _PLACEHOLDER.fullmatch(tag) or len(tag) > _LONGEST_OCCASION:
        return ""
    return full_name(tag, lang) or " ".join(tag.replace("/", " & ").split())


def _rating_gap(game: Game) -> int:
    """By how much White outrates Black, if both are rated and the gap matters."""
    ratings = [known(game.tags, f"{color.title()}Elo") for color in COLORS]
    if not all(re.fullmatch(r"[1-3]?[0-9]{3}", rating) for rating in ratings):
        return 0
    gap = int(ratings[0]) - int(ratings[1])
    return gap if abs(gap) >= _UNDERDOG else 0


def _idea(key: str, **values: object) -> Idea:
    return Idea(f"telling.{key}", values, (), 1, "move", ())
