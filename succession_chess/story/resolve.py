"""A script's steps as the timeline's. Whatever can be wrong with a story is found here."""

import io
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from succession_chess.commentary.piece_names import PieceNames
from succession_chess.errors import SuccessionError
from succession_chess.export.preparation import Playable, analysed, playable
from succession_chess.messages import Notify, say
from succession_chess.options import Options
from succession_chess.pgn import Game, Node, read_game
from succession_chess.render.cards import picture
from succession_chess.rules import BLACK, Color, FenError, Position
from succession_chess.rules.variants import variant_chosen
from succession_chess.scene import Camera, Card
from succession_chess.story import marks
from succession_chess.story.drawing import for_renderer
from succession_chess.story.mistakes import Place, check_file
from succession_chess.story.moves import MoveFinder
from succession_chess.story.vocabulary import GAME_KEYS, WrittenStep
from succession_chess.timeline import facts
from succession_chess.timeline.steps import (
    Drawing,
    Hold,
    Intro,
    Outro,
    Play,
    Puzzle,
    Recording,
    Step,
    Telling,
    Title,
    View,
    WhatIf,
)
from succession_chess.video import sound_seconds


class Resolver:
    """Follows a story from step to step: its game, its position, its names and its camera."""

    def __init__(
        self,
        keys: Mapping[str, Any],
        place: Place,
        options: Options,
        wants_notes: bool,
        notify: Notify,
    ) -> None:
        """`wants_notes` is whether the story itself sets `comments`, and not just the default."""
        self.sources: list[Game] = []
        """Each game that a key names, as it was read."""
        self._options, self._wants_notes, self._notify = options, wants_notes, notify
        self._source: dict[str, Any] = {}
        self._files: dict[object, Game] = {}
        self._finder = cache(lambda game: MoveFinder(game, options))
        with place.blamed("pgn" if "pgn" in keys else "game"):
            # After a jump to a FEN, a jump to a move number leads back into this game.
            self._recorded = self._open(keys, options)
        self._game, self._here = self._recorded, self._recorded.root
        with place.blamed("names"):
            self._names = {self._game: PieceNames().naming(self._here, keys.get("names", {}))}
        self._chapters = 0
        self._is_turned = False
        """Whether the board is seen from the other side than the game's own video has."""
        self._solver: Color | None = None
        self._is_answered = False
        self._aside: Node | None = None
        """The end of a what-if that stayed there, from which another may go on."""
        self._camera: Camera | None = None
        self._prefaced: set[Game] = set()

    def resolve(self, step: WrittenStep) -> Step:
        keys, moves = step.keys, tuple(self._travel(step))
        self._aside = None
        at = moves[0].parent if moves else self._here
        assert at
        view = self._view(step, at)
        common = {"view": view, "at": at, **_extras(step, view, (at, *moves))}
        if step.kind in ("title", "chapter"):
            card, beside_board = self._card(step, view, at), keys.get("board", False)
            return Title(**common, card=card, kind=step.kind, beside_board=beside_board)
        if step.kind == "players":
            return Intro(**common, notes=Telling.HIDDEN)
        if step.kind in ("result", "review"):
            return Outro(**common, review=step.kind == "review")
        if step.kind == "puzzle":
            if "caption" not in keys:
                common["caption"] = say(
                    f"story.find_for_{at.position.turn}", self._options.language
                )
            return Puzzle(**common, count=keys["puzzle"])
        if not moves:
            return Hold(**common, kind=step.kind)
        common |= {"moves": moves, "x": keys.get("x"), "notes": self._telling(step)}
        with step.place.blamed("then"):
            drawn = marks.drawn(keys.get("then", ()), view.game.variant.size)
            common["final_pointers"], common["final_rings"] = drawn
        if step.kind == "what_if":
            self._aside = moves[-1] if keys.get("stay") else None
            return WhatIf(**common, back_to=None if self._aside else self._here)
        self._here = moves[-1]
        opens = common["notes"] == Telling.WHOLE and not at.parent
        with_preface = opens and view.game not in self._prefaced
        if opens:
            self._prefaced.add(view.game)
        variations = keys.get("variations", self._options.variations)
        return Play(**common, variations=variations, with_preface=with_preface)

    def _telling(self, step: WrittenStep) -> Telling:
        """A caption takes the place of the notes, unless the story asks for them."""
        is_fixed = "seconds" in step.keys or "recording" in step.keys
        if self._wants_notes and not is_fixed:
            return Telling.WHOLE
        if not self._options.comments or step.keys.get("caption"):
            return Telling.HIDDEN
        return Telling.SPOKEN if is_fixed else Telling.TIMED

    def _view(self, step: WrittenStep, at: Node) -> View:
        keys, blamed = step.keys, step.place.blamed
        names = self._names.setdefault(self._game, PieceNames())
        if "names" in keys:
            with blamed("names"):
                names = self._names[self._game] = names.naming(at, keys["names"])
        if "zoom" in keys:
            with blamed("zoom"):
                self._camera = marks.camera(keys["zoom"], at, names)
        flipped = self._orient(step.kind, at.position.turn)
        return View(self._game, flipped, names, self._camera, storytelling=True)

    def _orient(self, kind: str, turn: Color) -> bool:
        """Turn the board as this kind of step does, and say whether Black is now at the bottom."""
        usually = facts.is_flipped(self._recorded, self._options)
        if kind == "flip":
            self._is_turned = not self._is_turned
        elif kind in ("jump", "puzzle") and self._options.side_to_move:
            self._is_turned = usually != (turn == BLACK)
        # A puzzle and its answer are seen from the solver's side, unless a side was chosen.
        if kind == "puzzle" and self._options.orientation:
            self._solver, self._is_answered = turn, False
        elif kind in ("jump", "flip") or (kind == "play" and self._is_answered):
            self._solver = None
        if kind == "play":
            self._is_answered = True
        if self._solver:
            return self._solver == BLACK
        return usually != self._is_turned

    def _travel(self, step: WrittenStep) -> list[Node]:
        """Make the step's jump, and return the moves that it plays."""
        keys, blamed = step.keys, step.place.blamed
        if step.kind == "jump":
            if source := next((key for key in GAME_KEYS if key in keys), None):
                with blamed(source):
                    self._recorded = self._open(keys, self._options.but(line=None))
            with blamed("jump"):
                self._jump(keys.get("jump", "start"))
        with blamed(step.kind):
            if step.kind == "play":
                return self._finder(self._game).played(self._here, keys["play"])
            if step.kind == "what_if":
                return self._finder(self._game).typed(self._aside or self._here, keys["what_if"])
        return []

    def _jump(self, to: str) -> None:
        if to.lower().endswith(".pgn"):
            raise SuccessionError("story.jump_to_file", name=to)
        is_fen = "/" in to
        game = self._set_up(to) if is_fen else self._recorded
        if game is not self._game:
            self._camera = None
        self._game = game
        self._here = game.root if is_fen else self._finder(game).after(to)

    def _set_up(self, fen: str) -> Game:
        """A position of the game being told, if it can be one; else of whichever game it fits."""
        try:
            return Game(Node(Position.from_fen(fen, self._game.variant)))
        except FenError as error:
            try:
                return Game(Node(Position.from_fen(fen)))
            except FenError:
                raise error from None

    def _open(self, keys: Mapping[str, Any], options: Options) -> Game:
        """A `number` alone is another game of the file that was named last."""
        self._source = {key: keys[key] for key in ("game", "pgn") if key in keys} or self._source
        keys = {**keys, **self._source}
        source, number = keys.get("game") or keys.get("pgn"), keys.get("number", 1)
        key = source.resolve() if isinstance(source, Path) else source, number
        if key not in self._files:
            read, game = opened(keys, options, self._notify)
            self.sources.append(read)
            self._files[key] = analysed(game, options, self._notify, None)
        return self._files[key]

    def _card(self, step: WrittenStep, view: View, at: Node) -> Card:
        kicker = ""
        if step.kind == "chapter":
            self._chapters += 1
            kicker = say("story.chapter", self._options.language, number=self._chapters)
        if path := step.keys.get("picture"):
            with step.place.blamed("picture"):
                check_file(path, ".png", ".jpg", ".jpeg")
                picture(path, 8, 8)
        words = []
        for key in (step.kind, "subtitle"):
            with step.place.blamed(key):
                words.append(view.names.filled(step.keys.get(key, ""), at))
        return Card(kicker, words[0], words[1], picture=path)


def _extras(step: WrittenStep, view: View, nodes: Sequence[Node]) -> dict[str, Any]:
    """What any step may have: its words, marks, sound and length."""
    keys, blamed, size = step.keys, step.place.blamed, view.game.variant.size
    extras: dict[str, Any] = {"number": step.place.number, "fade": keys.get("fade")}
    with blamed("arrows"):
        extras["pointers"], extras["rings"] = marks.drawn(keys.get("arrows", ()), size)
    with blamed("spotlight"):
        for item in keys.get("spotlight", ()):
            if not any(marks.places([item], size, view.names).on(n, view.names) for n in nodes):
                raise SuccessionError("story.not_on_board", name=item)
        if "spotlight" in keys:
            extras["spotlight"] = marks.places(keys["spotlight"], size, view.names)
    with blamed("caption"):
        extras["caption"] = view.names.filled(keys.get("caption", ""), nodes[0])
    if path := keys.get("recording"):
        with blamed("recording"):
            check_file(path)
            extras["recording"] = Recording(path, sound_seconds(path))
    if "draw" in keys:
        extras["drawing"] = Drawing(for_renderer(keys["draw"]), keys.get("still", False))
    lengths = [keys[key] for key in ("seconds", "pause") if key in keys]
    only_names = list(keys) == ["names"]  # such a step takes no time
    extras["seconds"] = max(lengths, default=Fraction(0) if only_names else None)
    return extras


def opened(keys: Mapping[str, Any], options: Options, notify: Notify) -> Playable:
    """The game that `game` and `number`, or `pgn`, give; with neither, one with no moves yet."""
    game = keys.get("game")
    names = "variant", "rules", "notation", "repair"
    reading: dict[str, Any] = {name: getattr(options, name) for name in names}
    if "pgn" in keys:
        if game:
            raise SuccessionError("story.game_and_pgn")
        text = io.BytesIO(keys["pgn"].encode(errors="replace"))
        text.name = "pgn"
        game = read_game(text, keys.get("number", 1), encoding="utf-8", notify=notify, **reading)
    elif game is None:
        new = Game.new(variant_chosen(options.variant, options.rules))
        return Playable(new, new)
    elif not isinstance(game, Game):
        check_file(game, ".pgn")
        number = keys.get("number", 1)
        game = read_game(game, number, encoding=options.encoding, notify=notify, **reading)
    return playable(game, options.but(from_=None, to=None))
