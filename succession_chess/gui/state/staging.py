"""A draft as it would be filmed: its preview, and where each step lies in it."""

from functools import partial
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.gui.state.draft import Keys, Script
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.tasks import Progress
from succession_chess.pgn import Node
from succession_chess.scene import Blend, Scene
from succession_chess.timeline import Segment
from succession_chess.timeline.steps import Play, Step

_COURSE = ("play", "what_if", "jump", "flip", "game", "pgn", "number", "stay")
"""The keys that decide which position a step shows."""


class Scenery(NamedTuple):
    """One step of the film."""

    step: Step
    start: int
    rest: int
    """The frame that shows it best: its moves are made, and not yet taken back."""
    scene: Scene | None
    """There, less the panel. None if it takes no time."""


class Staging:
    """A step that is wrong ends the film before it, so that the rest can still be seen."""

    def __init__(self, script: Script, progress: Progress) -> None:
        self.script = script
        self.preview: Preview | None = None
        self.fault: SuccessionError | None = None
        self.steps: list[Scenery] = []
        count = len(script.steps)
        while count and not self.preview:
            try:
                make = partial(script.story(count).movie, progress=progress)
                self.preview = Preview(make, script.options, progress)
            except SuccessionError as error:
                self.fault = error
                count = self.faulty_step or 0
        if self.preview:
            self._find_steps(self.preview)

    @property
    def faulty_step(self) -> int | None:
        number = self.fault.values.get("step") if self.fault else None
        return number - 1 if isinstance(number, int) and number else None

    @property
    def cause(self) -> SuccessionError:
        """The fault, without its place."""
        assert self.fault
        inner = self.fault.values.get("error")
        return inner if isinstance(inner, SuccessionError) else self.fault

    def only_player_of(self, node: Node, after: int) -> int | None:
        """A later step that plays this half-move and no other."""
        steps = enumerate(each.step for each in self.steps)
        alone = (n for n, step in steps if isinstance(step, Play) and step.moves == (node,))
        return next((n for n in alone if n > after), None)

    def move_shown(self, step: Step) -> Node | None:
        """The half-move of this step at which the preview stands."""
        if not (self.preview and isinstance(step, Play)):
            return None
        own = [each for each in self.preview.movie.segments if each.step is step]
        begun = [each for each in own if each.start_frame <= self.preview.frame]
        played = sum(each.kind == "move" for each in begun)
        return step.moves[played - 1] if played and self.preview.segment in own else None

    def step(self, script: Script, index: int) -> Scenery | None:
        """A step of a later version of the script, if it still stands in the same position."""
        ours, theirs = (
            [_course(each.keys) for each in version.steps[: index + 1]]
            for version in (self.script, script)
        )
        return self.steps[index] if ours == theirs and index < len(self.steps) else None

    def _find_steps(self, preview: Preview) -> None:
        timeline = preview.movie._timeline
        own: dict[int, list[Segment]] = {}
        for segment in timeline.segments:
            own.setdefault(segment.step.number, []).append(segment)
        frame = 0
        for step in preview.movie._steps:
            if not (segments := own.get(step.number)):
                self.steps.append(Scenery(step, frame, frame, None))
                continue
            last = next(each for each in reversed(segments) if each.kind != "back")
            rest = last.start_frame + last.frames - 1
            picture = timeline.picture_at(rest)
            scene = picture.second if isinstance(picture, Blend) else picture
            board = scene.board and scene.board._replace(banner="", names=(), badges=())
            plain = Scene(board, card=None if board else scene.card)
            self.steps.append(Scenery(step, frame, rest, plain))
            frame = segments[-1].start_frame + segments[-1].frames


def _course(keys: Keys) -> list[object]:
    return [keys.get(key) for key in _COURSE]
