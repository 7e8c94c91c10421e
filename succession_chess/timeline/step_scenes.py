"""A game's scenes as one step shows them: turned, with its card, piece names and spotlight."""

import re

from succession_chess.commentary.piece_names import untitled
from succession_chess.messages import say
from succession_chess.pgn import Node
from succession_chess.rules import BLACK, WHITE, Color
from succession_chess.rules.pieces import color_of, colored
from succession_chess.scene import (
    Board,
    Countdown,
    Gauge,
    Graph,
    Label,
    Note,
    Panel,
    Player,
    Scene,
    Tone,
)
from succession_chess.timeline import cards
from succession_chess.timeline.scenes import Scenes
from succession_chess.timeline.steps import Intro, Outro, Play, Puzzle, Step, Title, WhatIf

_GLYPHS = re.compile(r"[!?\u2009].*")


class StepScenes:
    def __init__(self, scenes: Scenes, step: Step) -> None:
        self._scenes, self._step, self._view = scenes, step, step.view
        self._among_lines = (
            isinstance(step, Play)
            and step.variations != "none"
            and any(node.parent and node.parent.children[1:] for node in step.moves)
        )
        self._has_labels = not scenes.options.shows_panel and (
            self._view.storytelling or scenes.shows_lines
        )

    def scene(self, node: Node, tone: Tone = "move") -> Scene:
        scene = self._scenes.scene(node, tone)
        assert scene.board
        scene = scene._replace(board=self._board(scene.board, node), has_labels=self._has_labels)
        if scene.panel and self._view.storytelling:
            scene = scene._replace(panel=self._panel(scene.panel, node, tone))
        if tone != "move" and isinstance(self._step, WhatIf):
            return _labelled(scene, say("story.what_if", self._scenes.lang))
        return scene

    def at_rest(self, node: Node) -> Scene:
        """The scene with the step's card, if it has one, and without a crowning's banner."""
        if isinstance(self._step, Title) and not self._step.beside_board:
            return Scene(None, card=self._step.card)
        scene = self.scene(node)
        assert scene.board
        board = scene.board._replace(banner="")
        if isinstance(self._step, Intro):
            card = cards.intro(self._scenes, node)
            return scene._replace(board=board._replace(badges=()), card=card)
        if isinstance(self._step, Outro):
            closing = cards.review if self._step.review else cards.outro
            return scene._replace(board=board, card=closing(self._scenes, node))
        if isinstance(self._step, Puzzle):
            return self._concealed(scene._replace(board=board), node, self._step.count)
        if isinstance(self._step, Title):
            return scene._replace(board=board, card=self._step.card)
        return scene._replace(board=board)

    def _concealed(self, scene: Scene, node: Node, count: int) -> Scene:
        """Without evaluations, glyphs and the annotator's marks, and about the side to move."""
        assert scene.board
        turn, panel = node.position.turn, scene.panel
        if panel:
            moves = (entry._replace(text=_GLYPHS.sub("", entry.text)) for entry in panel.moves)
            panel = panel._replace(
                white=panel.white._replace(active=turn == WHITE),
                black=panel.black._replace(active=turn != WHITE),
                moves=tuple(moves),
                note=Note(
                    move=say(f"screen.{turn}_to_move", self._scenes.lang), piece=colored("K", turn)
                ),
                graph=panel.graph and Graph((), 0),
            )
        return scene._replace(
            board=scene.board._replace(pointers=(), rings=(), badges=()),
            panel=panel,
            gauge=scene.gauge and Gauge(0.5, "?"),
            countdown=Countdown(count, count),
        )

    def _board(self, board: Board, node: Node) -> Board:
        names, spotlight = self._view.names, self._step.spotlight
        return board._replace(
            flipped=self._view.flipped,
            names=tuple(Label(square, untitled(name)) for square, name in names.at(node).items()),
            spotlight=spotlight.on(node, names) if spotlight else (),
        )

    def _panel(self, panel: Panel, node: Node, tone: Tone) -> Panel:
        labelled = tone != "move" or self._among_lines
        return panel._replace(
            note=panel.note if labelled else panel.note._replace(label=""),
            white=self._with_piece_names(panel.white, WHITE, node),
            black=self._with_piece_names(panel.black, BLACK, node),
            room="prose",
        )

    def _with_piece_names(self, player: Player, color: Color, node: Node) -> Player:
        """With no player's name to follow they stand by the crowns, so only royal ones may."""
        royal = node.position.variant.house
        names = []
        for square, name in self._view.names.at(node).items():
            piece = node.position.board[square]
            if color_of(piece) == color and (player.name or not royal or piece.upper() in royal):
                names.append(name)
        return player._replace(remark=", ".join(names))


def _labelled(scene: Scene, label: str) -> Scene:
    if not scene.panel:
        return scene._replace(label=label)
    return scene._replace(panel=scene.panel._replace(note=scene.panel.note._replace(label=label)))
