"""The help that a person takes during a game, and its record in the PGN."""

from collections.abc import Sequence

from succession_chess.engine import Line
from succession_chess.gui.state.coach import Coach
from succession_chess.gui.state.document import Document
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.wording import tr
from succession_chess.pgn import Node
from succession_chess.rules import Color

TAG = "Assisted"
_LINE_PLIES = 4


class Support:
    """The window calls `tick` many times a second. The settings may change meanwhile."""

    def __init__(self, document: Document, color: Color, settings: Settings) -> None:
        self._document, self._color, self._settings = document, color, settings
        self._coach: Coach | None = None
        self._failed = False
        self._attended = set(document.game.root.line())
        self._seen: dict[Node, Sequence[Line]] = {}
        self._hints: dict[Node, Sequence[Line]] = {}
        self._remarks: dict[Node, str] = {}
        self._taken: list[str] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._coach and self._coach.waiting)

    @property
    def hint(self) -> Sequence[Line] | None:
        """For the position shown: None if it was not asked for, and empty until it comes."""
        return self._hints.get(self._document.node)

    @property
    def remarks(self) -> list[str]:
        """On the half-move shown and the one before, as an engine's answer follows at once."""
        node = self._document.node
        said = [self._remarks[each] for each in (node.parent, node) if each in self._remarks]
        if said and not any(said):
            return [tr("gui_engines.no_remark")]
        return [words for words in said if words]

    def ask_for_a_hint(self) -> None:
        if (node := self._document.node) in self._seen:  # it must not contradict the lines
            self._hints[node] = self._seen[node]
        elif node not in self._hints:
            self._hints[node] = ()
            self._engage("hints").ask_for_a_hint(node)

    def saw(self, node: Node, lines: Sequence[Line]) -> None:
        """Live analysis has shown these."""
        self._seen[node] = lines
        self._record("lines")

    def tick(self) -> None:
        for node in self._document.game.root.line():
            if node not in self._attended:
                self._attended.add(node)
                self._attend_to(node)
        try:
            for node, hint, rivals, remark in self._coach.answers() if self._coach else ():
                if hint:
                    self._hints[node] = hint
                if remark is not None:
                    self._remarks[node] = remark
                lines = [line._replace(moves=line.moves[:_LINE_PLIES]) for line in rivals]
                self._document.add_rivals(node, lines)
        except Exception:  # the game goes on without it
            self._coach, self._failed, self._hints = None, True, {}
            raise

    def close(self, wait: float = 0) -> None:
        if self._coach:
            self._coach.close(wait)

    def _attend_to(self, node: Node) -> None:
        assert node.parent
        if self._failed:
            return
        if self._settings.keeps_suggestions and node.parent.position.turn == self._color:
            hint = self._hints.get(node.parent, ())  # it was shown, whatever the lines said later
            seen = [*hint[:1], *self._seen.get(node.parent, hint)]
            self._engage("suggestions").ask_for_rivals(node, seen)
        if self._settings.remarks:
            self._engage("remarks").ask_for_a_remark(node)

    def _engage(self, help_: str) -> Coach:
        self._record(help_)
        game, settings = self._document.game, self._settings
        entry = settings.analyst(game.variant)
        self._coach = self._coach or Coach(entry, game.root.position, settings.lang)
        return self._coach

    def _record(self, help_: str) -> None:
        if help_ not in self._taken:
            self._taken.append(help_)
            said = f"{self._color.title()}: {', '.join(sorted(self._taken))}"
            self._document.set_tags(self._document.game.tags | {TAG: said})
