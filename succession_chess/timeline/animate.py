"""One segment in motion: when each half-move starts, and when each page of its note turns."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from succession_chess.commentary.alternatives import SideLine
from succession_chess.options import Options
from succession_chess.pgn import Node
from succession_chess.rules import Played
from succession_chess.scene import Blend, Board, Fits, Paragraph, Picture, Pointer, Scene, Tone
from succession_chess.timeline import motion, paging
from succession_chess.timeline.notes import NoteText
from succession_chess.timeline.segments import Animation, Cue, frame_of

HALF_MOVE_SECONDS = Fraction(1, 2)
"""The least that a line's half-move gets, unless it is the only one."""
_ARROWS_TO_A_BRANCH = 3
"""More arrows than this before a line's own would bury it, so the board cuts there instead."""


class Timing(NamedTuple):
    """What the schedule has given a segment. Frames count from its start."""

    frames: int
    seconds: Fraction
    starts: tuple[int, ...] = ()
    """When each half-move starts, if words lead the board."""
    words: tuple[int, ...] = ()
    """When each word of its note is reached, if that is spoken or given time."""
    before: Callable[[], Picture] | None = None
    """The last picture of the segment before."""


class _Beat(NamedTuple):
    """A half-move within a segment. It slides for some frames, and then any crowning takes more."""

    start: int
    node: Node | None
    rest: Scene
    slide: int = 0
    ceremony: int = 0


class Animator:
    def __init__(self, scene: Callable[[Node, Tone], Scene], options: Options, fits: Fits) -> None:
        self._scene, self._options, self._fits = scene, options, fits

    def still(self, scene: Scene, note: NoteText, timing: Timing) -> Animation:
        """A scene at rest, with its prose."""
        return self._animation([_Beat(0, None, scene)], note, timing)

    def move(self, node: Node, note: NoteText, timing: Timing) -> Animation:
        start = timing.starts[0] if timing.starts else 0
        beat = self._beat(start, (timing.frames - start) * 2 // 3, node, self._scene(node, "move"))
        return self._animation(self._after_a_wait([beat]), note, timing)

    def line(
        self, line: SideLine, tone: Tone, per_move: bool, note: NoteText, timing: Timing
    ) -> Animation:
        """A side line. Unless each half-move has its own time, it rests for the final third."""
        beats = []
        for index, (start, room) in enumerate(_half_moves(len(line.own), per_move, timing)):
            node = line.own[index]
            if self._options.style == "arrows":
                beats.append(_Beat(start, node, self._numbered(line, index, tone)))
            else:
                beats.append(self._beat(start, room, node, self._signalled(node, tone)))
        pages = self._pages(beats[0].rest, note, timing)
        if not (per_move or timing.starts):
            beats = _in_step(beats, note, pages, timing.frames, self._options.fps)
        animation = self._animation(self._after_a_wait(beats), note, timing, pages)
        if len(beats) == len(line.own):
            return animation
        return animation._replace(losses=animation.losses | {"shortened"})

    def way_back(self, home: Scene, timing: Timing) -> Animation:
        """From the end of a what-if to where the video stands. The first half is a dissolve."""
        left = timing.before() if timing.before else None
        fade = timing.frames // 2

        def at(frame: int) -> Picture:
            if frame < fade and isinstance(left, Scene):
                return Blend(left, home, (frame + 1) / (fade + 1))
            return home

        return Animation(at, range(fade + 1))

    def _after_a_wait(self, beats: list[_Beat]) -> list[_Beat]:
        """Until the first half-move is named, the board shows where it will be played from."""
        start, node, rest, *_ = beats[0]
        if not start:
            return beats
        assert node and node.parent and rest.board
        scene = self._scene(node.parent, rest.board.tone)
        assert scene.board
        board = scene.board._replace(banner="")
        if _is_side_line(rest) and self._options.style == "arrows":
            board = rest.board._replace(pointers=rest.board.pointers[:-1])
        if scene.panel and rest.panel and _is_side_line(rest):
            note = scene.panel.note._replace(move="", piece="", label=rest.panel.note.label)
            scene = scene._replace(panel=scene.panel._replace(note=note))
        return [_Beat(0, None, scene._replace(board=board)), *beats]

    def _signalled(self, node: Node, tone: Tone) -> Scene:
        if not self._options.marks:
            return self._scene(node, "move")
        scene = self._scene(node, tone)
        assert scene.board
        pointers = (*_pointers([node], tone, numbered=False), *scene.board.pointers)
        return scene._replace(board=scene.board._replace(pointers=pointers))

    def _numbered(self, line: SideLine, index: int, tone: Tone) -> Scene:
        shared = line.shared() if line.depth <= _ARROWS_TO_A_BRANCH else ()
        nodes = (*shared, *line.own[: index + 1])
        assert nodes[0].parent
        unchanged = self._scene(nodes[0].parent, tone)
        scene = self._scene(nodes[-1], tone)
        assert unchanged.board
        pointers = _pointers(nodes, tone, numbered=True)
        board = Board(*unchanged.board[:4], check=unchanged.board.check, pointers=pointers)
        if scene.panel and unchanged.panel:
            panel = unchanged.panel._replace(moves=scene.panel.moves, note=scene.panel.note)
            scene = scene._replace(panel=panel)
        return scene._replace(board=board)

    def _beat(self, start: int, room: int, node: Node, rest: Scene) -> _Beat:
        """A half-move whose motion takes at most `room` frames."""
        fps, played = self._options.fps, node.played()
        slide = int(self._options.motion * fps) if played.travels else 0  # never longer than asked
        ceremony = 0
        if played.crownings and self._options.motion:
            ceremony = frame_of(motion.CEREMONY_SECONDS, fps)
            slide = min(slide, room // 2)
        slide = min(slide, room)
        return _Beat(start, node, rest, slide, min(ceremony, room - slide))

    def _cues(self, beats: Sequence[_Beat]) -> list[Cue]:
        cues = []
        for beat in beats:
            if not beat.node or (self._options.style == "arrows" and _is_side_line(beat.rest)):
                continue
            played, landing = beat.node.played(), beat.start + max(0, beat.slide - 1)
            if played.travels:
                cues.append(Cue(landing, "capture" if played.capture else "move"))
            if played.crownings:
                cues.append(Cue(landing, "crown"))
        return cues

    def _animation(
        self,
        beats: Sequence[_Beat],
        note: NoteText,
        timing: Timing,
        pages: Sequence[paging.Page] = (),
    ) -> Animation:
        pages = pages or self._pages(beats[-1].rest, note, timing)
        turns = [0] + [
            timing.words[page.start] if timing.words else int(page.opens * timing.frames)
            for page in pages[1:]
        ]
        starts = [beat.start for beat in beats]

        @lru_cache(maxsize=1)
        def worded(beat_index: int, page_index: int) -> Callable[[int], Scene]:
            beat, last = beats[beat_index], page_index == len(pages) - 1
            words = _words(note, pages[page_index], beat.node, last)
            return self._animate(beat, with_text(beat.rest, words))

        def at(frame: int) -> Scene:
            index = bisect_right(starts, frame) - 1
            return worded(index, bisect_right(turns, frame) - 1)(frame - starts[index])

        moving = (b.start + n for b in beats for n in range(max(1, b.slide + b.ceremony)))
        losses = self._losses(note, timing, pages[-1])
        return Animation(at, [*turns, *moving], self._cues(beats), losses)

    def _animate(self, beat: _Beat, rest: Scene) -> Callable[[int], Scene]:
        """The beat's scene for each frame. The last frame of a motion is its end."""
        if beat.slide + beat.ceremony <= 1:
            return lambda _: rest
        assert rest.board and beat.node and beat.node.parent
        board, played = rest.board, beat.node.played()
        under_way = self._under_way(rest, beat.node.parent, played)
        # Lights that dim for less than a whole ceremony would be a flicker.
        solemn = beat.ceremony == frame_of(motion.CEREMONY_SECONDS, self._options.fps)

        def at(frame: int) -> Scene:
            if frame + 1 < beat.slide:
                assert under_way.board
                sliding = motion.sliding(under_way.board, played, (frame + 1) / beat.slide)
                return under_way._replace(board=sliding)
            if beat.ceremony and frame + 1 < beat.slide + beat.ceremony:
                progress = (frame + 1 - beat.slide) / beat.ceremony
                return rest._replace(board=motion.crowning(board, played, progress, solemn))
            return rest

        return at

    def _under_way(self, rest: Scene, parent: Node, played: Played) -> Scene:
        """While a piece travels, nothing yet shows what its arrival will cause."""
        assert rest.board
        signal = tuple(p for p in rest.board.pointers if p.ink == rest.board.tone)
        board = rest.board._replace(
            check=None, crowned=(), banner="", pointers=signal, rings=(), badges=()
        )
        if not (rest.panel and (played.capture or played.crownings or played.move.promotion)):
            return rest._replace(board=board)
        before = self._scene(parent, "move").panel
        assert before
        white, black = (
            now._replace(house=then.house, captured=then.captured)
            for now, then in ((rest.panel.white, before.white), (rest.panel.black, before.black))
        )
        return rest._replace(board=board, panel=rest.panel._replace(white=white, black=black))

    def _losses(self, note: NoteText, timing: Timing, last: paging.Page) -> frozenset[str]:
        if paging.has_prose(note.words[last.end :]):
            return frozenset({"cut"})
        to_read = paging.reading_time(note.words, None)
        is_timed = timing.words or self._options.read_speed
        is_hurried = not is_timed and paging.is_hurried(to_read, timing.seconds)
        return frozenset({"hurried"} if is_hurried else ())

    def _pages(self, scene: Scene, note: NoteText, timing: Timing) -> list[paging.Page]:
        if not (timing.words or paging.has_prose(note.words)):
            return [paging.Page(Fraction(0), 0, len(note.words))]
        whole = timing.words or self._options.read_speed
        budget = None if whole else paging.readable_in(timing.frames / self._options.fps)
        return paging.pages(note.words, budget, lambda words: self._fits(with_text(scene, words)))


def _is_side_line(scene: Scene) -> bool:
    return bool(scene.board and scene.board.tone != "move")


def _half_moves(count: int, per_move: bool, timing: Timing) -> list[tuple[int, int]]:
    """For each half-move that is played, its first frame and the frames for its motion."""
    if timing.starts:
        return [(start, end - start) for start, end in pairwise([*timing.starts, timing.frames])]
    playing = timing.frames
    if not per_move:
        count = min(count, timing.seconds * 2 / 3 // HALF_MOVE_SECONDS)
        playing = timing.frames * 2 // 3
    count = max(1, min(count, playing))
    room = playing // count * (2 if per_move else 3) // 3
    return [(index * playing // count, room) for index in range(count)]


def _in_step(
    beats: list[_Beat], note: NoteText, pages: list[paging.Page], frames: int, fps: Fraction
) -> list[_Beat]:
    """Each half-move waits for the page that tells of it, or else stays unplayed."""
    if len(pages) == 1:
        return beats
    places: dict[Node | None, int] = {node: place for place, node in note.nodes.items()}
    least, kept = frame_of(HALF_MOVE_SECONDS, fps), beats[:1]
    for beat in beats[1:]:
        opens = max(page.opens for page in pages if page.start <= places[beat.node])
        previous = kept[-1].start + max(least, kept[-1].slide + kept[-1].ceremony)
        start = max(beat.start, int(opens * frames), previous)
        if start + max(1, beat.slide + beat.ceremony) > frames * 2 // 3:
            break
        kept.append(beat._replace(start=start))
    return kept


def with_text(scene: Scene, words: Paragraph) -> Scene:
    """The scene with a paragraph on its card, in its panel's note, or else as a caption."""
    if scene.card:
        return scene._replace(card=scene.card._replace(text=words))
    if scene.panel:
        note = scene.panel.note._replace(text=words)
        return scene._replace(panel=scene.panel._replace(note=note))
    return scene._replace(caption=paging.text_of(words) if paging.has_prose(words) else "")


def _words(note: NoteText, page: paging.Page, current: Node | None, last: bool) -> Paragraph:
    """A page, its moves styled by how far play has come. Moves stay listed where prose is cut."""
    words = list(note.words)
    now = next((place for place, node in note.nodes.items() if node is current), -1)
    for place in note.nodes:
        if place <= now:
            words[place] = words[place]._replace(style="current" if place == now else "played")
    shown, rest = words[page.start : page.end], words[page.end :]
    if rest:
        shown.append(paging.MORE)
    return (*shown, *(word for word in rest if last and word.style != "prose"))


def _pointers(nodes: Sequence[Node], tone: Tone, numbered: bool) -> tuple[Pointer, ...]:
    return tuple(
        Pointer(travel.origin, travel.target, tone, number if numbered else 0)
        for number, node in enumerate(nodes, 1)
        for travel in node.played().travels[:1]
    )
