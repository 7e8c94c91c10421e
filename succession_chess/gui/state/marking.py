"""Clicks on the board, as the keys of a story's step: arrows, spotlight, zoom and names."""

from succession_chess.commentary.piece_names import untitled
from succession_chess.gui.state.draft import Keys
from succession_chess.pgn import Node
from succession_chess.pgn.game import Ink
from succession_chess.rules import Square, square_name
from succession_chess.rules.squares import file_of, rank_of, square_at
from succession_chess.scene import Board, Label, Pointer, Ring
from succession_chess.story import marks
from succession_chess.story.mistakes import Place
from succession_chess.story.vocabulary import read_keys
from succession_chess.timeline.steps import Moves, Puzzle, Step

_DRAWN = ("arrows", "then")


class Marking:
    """One step's marks. Each edit returns the keys to change, with None for one that goes."""

    def __init__(self, keys: Keys, step: Step) -> None:
        self._step, self._size = step, step.view.game.variant.size
        self._keys = read_keys(keys, Place(None))
        self._names = step.view.names.naming(step.at, self._keys.get("names", {}))
        self._landed = step.moves[-1] if isinstance(step, Moves) else step.at

    def node(self, tool: str) -> Node:
        """A name is given as the step begins; all else is judged once its moves are made."""
        return self._step.at if tool == "names" else self._landed

    def board(self, tool: str, *, drawings: bool) -> Board:
        """`drawings` says whether the film has the game's own arrows and squares."""
        node = self.node(tool)
        named = self._names.at(node).items()
        labels = tuple(Label(square, untitled(name)) for square, name in named)
        board = Board(self._size, node.position.board, self._step.view.flipped, names=labels)
        if tool == "arrows":
            drawn = [mark for key in _DRAWN for mark in self._marks(key)]
            if drawings and not isinstance(self._step, Puzzle):  # they would give the answer away
                drawn = [*_drawn_on(node), *drawn]
            pointers = tuple(mark for mark in drawn if isinstance(mark, Pointer))
            rings = tuple(mark for mark in drawn if isinstance(mark, Ring))
            return board._replace(pointers=pointers, rings=rings)
        if tool == "spotlight":
            return board._replace(spotlight=self._lit(*self._keys.get("spotlight", ())))
        return board._replace(spotlight=self._in_view()) if tool == "zoom" else board

    def draw(self, origin: Square, target: Square, ink: Ink) -> Keys:
        """The same again removes it, and another ink recolours it."""
        mark = Ring(origin, ink) if origin == target else Pointer(origin, target, ink)
        old = {key: self._marks(key) for key in _DRAWN}
        new = {key: [m for m in old[key] if _ends(m) != _ends(mark)] for key in _DRAWN}
        if not any(mark in each for each in old.values()):
            new["then" if isinstance(self._step, Moves) else "arrows"].append(mark)
        return {key: _spelled(new[key]) for key in _DRAWN if new[key] != old[key]}

    def light(self, origin: Square, target: Square) -> Keys:
        """A lit square goes dark again. A piece that has a name is followed by it."""
        items = self._keys.get("spotlight", ())
        kept = [item for item in items if origin != target or origin not in self._lit(item)]
        if len(kept) == len(items):
            name = self._names.at(self._landed).get(origin) if origin == target else None
            kept.append(untitled(name) if name else _area(origin, target))
        if any("," in item for item in kept):  # only in a list can a name keep its comma
            return {"spotlight": kept}
        return {"spotlight": ", ".join(kept) or None}

    def zoom(self, origin: Square, target: Square) -> Keys:
        return {"zoom": _area(origin, target)}

    def name_on(self, square: Square) -> str:
        return self._names.at(self._step.at).get(square, "")

    def name(self, square: Square, name: str) -> Keys:
        own = self._keys.get("names", {})
        names = {key: list(each) if len(each) > 1 else each[0] for key, each in own.items()}
        names[square_name(square)] = name.strip()
        return {"names": {key: each for key, each in names.items() if each} or None}

    def clear(self, tool: str) -> Keys:
        if tool == "zoom":  # a zoom lasts into the following steps, so it has to be ended
            return {"zoom": "out"}
        return dict.fromkeys(_DRAWN if tool == "arrows" else (tool,))

    def _marks(self, key: str) -> list[Pointer | Ring]:
        pointers, rings = marks.drawn(self._keys.get(key, ()), self._size)
        return [*pointers, *rings]

    def _lit(self, *items: str) -> tuple[Square, ...]:
        return marks.places(items, self._size, self._names).on(self._landed, self._names)

    def _in_view(self) -> tuple[Square, ...]:
        camera = self._step.view.camera
        if "zoom" in self._keys:
            camera = marks.camera(self._keys["zoom"], self._step.at, self._names)
        if not camera:
            return ()
        (x, y), squares = camera.centre, self._step.view.game.variant.geometry.squares
        reach = camera.span / 2
        return tuple(s for s in squares if max(abs(file_of(s) - x), abs(rank_of(s) - y)) < reach)


def _drawn_on(node: Node) -> list[Pointer | Ring]:
    return [*(Pointer(*arrow) for arrow in node.arrows), *(Ring(*ring) for ring in node.squares)]


def _ends(mark: Pointer | Ring) -> tuple[Square, ...]:
    return mark[:2] if isinstance(mark, Pointer) else mark[:1]


def _spelled(drawn: list[Pointer | Ring]) -> str | None:
    items = (f"{mark.ink} {'-'.join(map(square_name, _ends(mark)))}" for mark in drawn)
    return ", ".join(items) or None


def _area(one: Square, other: Square) -> str:
    files, ranks = (sorted(map(part, (one, other))) for part in (file_of, rank_of))
    corners = dict.fromkeys(map(square_at, files, ranks))
    return "-".join(map(square_name, corners))
