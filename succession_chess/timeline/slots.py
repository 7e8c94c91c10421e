"""What a step shows, as slots: segments that do not yet know their lengths."""

from collections.abc import Callable, Container, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from succession_chess.commentary.alternatives import SideLine, Turn
from succession_chess.pgn import Node
from succession_chess.scene import Fits, Tone
from succession_chess.timeline.animate import Animator, Timing
from succession_chess.timeline.notes import SILENCE, NoteText
from succession_chess.timeline.scenes import Scenes
from succession_chess.timeline.segments import Animation
from succession_chess.timeline.step_scenes import StepScenes
from succession_chess.timeline.steps import (
    Hold,
    Intro,
    Outro,
    Play,
    Puzzle,
    Step,
    Telling,
    Title,
    WhatIf,
)

UNITS = {"tertiary": 1, "secondary": 2, "move": 3}
WAY_BACK = Fraction(4, 5)
"""Seconds from the end of a what-if to the next step."""


class Slot(NamedTuple):
    """It lasts `units` times x, but never less than `least`."""

    kind: str
    ply: int
    animate: Callable[[NoteText, Timing], Animation]
    line: SideLine = SideLine(())
    """The half-moves that it plays."""
    note: NoteText = SILENCE
    units: int | Fraction = 0
    least: Fraction = Fraction(0)


class Slots:
    """The slots of one step, and how many of the annotator's lines got none."""

    def __init__(self, step: Step, scenes: Scenes, fits: Fits, aloud: bool) -> None:
        self.left_out = 0
        self.scenes = StepScenes(scenes, step)
        self._step, self._game_scenes, self._options = step, scenes, scenes.options
        self._animator = Animator(self.scenes.scene, scenes.options, fits)
        self._told = aloud or step.notes >= Telling.TIMED
        self.shows_notes = self._options.shows_panel or self._told
        """Words that nobody says, and that get no time, have no place on screen but the panel."""
        has_place = self.shows_notes or bool(self._options.subtitles)
        self._prose = self._options.comments and step.notes > Telling.HIDDEN and has_place

    def __iter__(self) -> Iterator[Slot]:
        step = self._step
        if isinstance(step, Play):
            if step.with_preface and (preface := self._note(step.at)).words:
                yield self.hold("note", step.at, preface)
            on_main_line = step.end in self._game_scenes.turns
            for node in step.moves:
                turn = self._game_scenes.turns[node] if on_main_line else Turn(node)
                yield from self._turn(turn, step.variations)
        elif isinstance(step, WhatIf):
            yield from self._what_if(step)
        elif isinstance(step, Intro):
            yield self.hold("intro", step.at, SILENCE if step.at.parent else self._note(step.at))
        elif isinstance(step, Outro):
            yield self.hold("review" if step.review else "outro", step.at)
        elif isinstance(step, Puzzle):
            yield self.hold("puzzle", step.at)
        else:
            assert isinstance(step, Hold | Title)
            yield self.hold(step.kind, step.at)

    def hold(self, kind: str, node: Node, note: NoteText = SILENCE) -> Slot:
        """The step's card, or the board at rest."""

        def animate(note: NoteText, timing: Timing) -> Animation:
            return self._animator.still(self.scenes.at_rest(node), note, timing)

        return Slot(kind, self._game_scenes.ply(node), animate, note=note)

    def _turn(self, turn: Turn, wanted: str) -> list[Slot]:
        ply = self._game_scenes.ply(turn.node)

        def lines(tone: Tone, shown: bool, *given: SideLine | None) -> list[Slot]:
            present = [line for line in given if line]
            if not shown:
                self.left_out += len(present)
                return []
            return [self._line(ply, line, tone) for line in present]

        secondary = lines("secondary", wanted != "none", turn.secondary)
        tertiary = lines("tertiary", wanted in ("both", "all"), turn.tertiary)
        further = lines("tertiary", wanted == "all", *turn.further)
        self.left_out += turn.stranded
        shown = {slot.line.own[0] for slot in (*secondary, *tertiary, *further)}
        note = self._note(turn.node, shown, turn.echoes)
        move = self._move(turn.node, note)
        if self._options.order == "move-first":
            return [move, *secondary, *tertiary, *further]
        return [*further, *tertiary, *secondary, move]

    def _move(self, node: Node, note: NoteText) -> Slot:
        scenes = self._game_scenes

        def animate(note: NoteText, timing: Timing) -> Animation:
            animation = self._animator.move(node, note, timing)
            left = scenes.clock(node, node.position.turn)
            return scenes.clocks.running(animation, node, left, timing.frames)

        units, one_frame = scenes.clocks.units(node), 1 / self._options.fps
        return Slot("move", scenes.ply(node), animate, SideLine((node,)), note, units, one_frame)

    def _line(self, ply: int, line: SideLine, tone: Tone) -> Slot:
        per_move = self._options.pace == "per-move"
        animate = partial(self._animator.line, line, tone, per_move)
        note = self._line_note(line, self._prose)
        return Slot(
            tone, ply, animate, line, note, UNITS[tone] * (len(line.own) if per_move else 1)
        )

    def _what_if(self, step: WhatIf) -> Iterator[Slot]:
        line, scenes = SideLine(step.moves), self._game_scenes
        note = self._line_note(line, self._prose and not step.caption)
        animate = partial(self._animator.line, line, "secondary", True)
        units = UNITS["secondary"] * len(step.moves)
        yield Slot("what_if", scenes.ply(step.moves[0]), animate, line, note, units)

        def way_back(_note: NoteText, timing: Timing) -> Animation:
            return self._animator.way_back(self.scenes.at_rest(step.end), timing)

        if step.back_to:
            yield Slot("back", scenes.ply(step.end), way_back, least=WAY_BACK)

    def _line_note(self, line: SideLine, with_prose: bool) -> NoteText:
        notes = self._game_scenes.notes
        if with_prose and self._told:
            return notes.of_line_alone(line.own)
        return notes.of_line(line.own, with_prose)

    def _note(
        self, node: Node, shown: Container[Node] = (), echoes: tuple[Node, ...] = ()
    ) -> NoteText:
        return self._game_scenes.notes.of_move(node, shown, echoes) if self._prose else SILENCE
