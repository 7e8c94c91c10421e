"""The vocabulary of stories, in Python."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from succession_chess.commentary.piece_names import PieceNames
from succession_chess.errors import SuccessionError
from succession_chess.export import Movie, sound
from succession_chess.messages import Message, Notify, Progress, ignore
from succession_chess.options import DEFAULTS, OF_ANALYSIS, SETTINGS, Options, key_of
from succession_chess.pgn import Game, Node
from succession_chess.settings import File
from succession_chess.story import script
from succession_chess.story.arguments import (
    ArrowKeys,
    BoardKeys,
    CardKeys,
    JumpKeys,
    PauseKeys,
    PlayKeys,
    StepKeys,
    StorySettings,
    WhatIfKeys,
)
from succession_chess.story.drawing import Draw
from succession_chess.story.mistakes import Place, check_file
from succession_chess.story.resolve import Resolver, opened
from succession_chess.story.vocabulary import (
    COUNTDOWN,
    GAME_KEYS,
    SOUND_KEYS,
    STORY_KEYS,
    WrittenStep,
    read_keys,
    refuse_unknown,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_READING = ("number", "notation", "encoding", "line")
_NOT_FOR_STORIES = ("intro", "from_", "to")


class Story:
    """A list of steps that tell a game. Each method adds one, and returns the story.

        story = Story("game.pgn", names={"g1": "Prince Amaru"}, theme="forest")
        story.title("The heir").play(12, x=0.2).spotlight("Prince Amaru", caption="He waits.")
        story.movie().save("heir.mp4")

    Settings are those of `Options`, and `number`, `pgn` and `names`. Any step takes `caption`,
    `recording`, `seconds`, `fade`, `names`, `draw` and `still`; one that shows the board, also
    `arrows`, `spotlight` and `zoom`.
    """

    def __init__(self, game: Game | File | None = None, **settings: Unpack[StorySettings]) -> None:
        self._script: Path | None = None
        self._source: script.Source | None = None
        self._steps: list[WrittenStep] = []
        self._settings = self._checked({"game": game, **settings})

    @classmethod
    def load(cls, path: File, **settings: Unpack[StorySettings]) -> Self:
        """The story in a TOML script. Settings given here override its own."""
        story = cls()
        story._script = Path(path)
        story._source = source = script.read(story._script)
        story._settings = _merged(story._checked(source.settings), story._checked(settings))
        for step in source.steps:
            story._add(step)
        return story

    @classmethod
    def _of(cls, settings: Mapping[str, object], steps: Iterable[Mapping[str, object]]) -> Self:
        """From a script's keys, as an editor holds them."""
        story = cls()
        story._settings = story._checked(settings)
        for step in steps:
            story._add(step)
        return story

    @classmethod
    def from_game(
        cls,
        game: Game | File,
        *,
        notify: Notify = ignore,
        progress: Progress | None = None,
        **settings: Unpack[StorySettings],
    ) -> Self:
        """The film that explains a game, in the language `lang`. `progress` follows the engine."""
        from succession_chess.story.recap import understood, without_our_notes, written

        story = cls(game, **settings)
        given: dict[str, Any] = {
            "game": game,
            "variations": "none",
            "lang": None,
            **story._settings,
        }
        options, keys = _divided(given, None)
        if options.variations == "none":
            options = options.but(alternatives="none")
        told = opened(keys, options, notify).game
        if not given.get("comments"):
            told = without_our_notes(told)
        with Place(None).blamed("voice"):
            voice = sound.voice_for(options, ignore, progress) if options.analyse else None
        with voice.warming_up() if voice else nullcontext():
            told, ideas = understood(told, options, notify, progress)
        with Place(None).blamed("names"):
            names = PieceNames().naming(told.root, keys.get("names", {}))
        # An engine need not say the same twice, so the story keeps the game that it told.
        kept = {}
        spent = [*_NOT_FOR_STORIES, "level"]
        if options.analyse or isinstance(game, Game):
            told, options = replace(told, notation="en"), options.but(notation=None)  # as written
            kept = {"game": told}
            spent += _READING + OF_ANALYSIS
        story._settings = {k: v for k, v in given.items() if k not in spent} | kept
        story._settings |= {"lang": options.language, "comments": given.get("comments", False)}

        def film(steps: Sequence[Mapping[str, object]], aloud: bool) -> Movie:
            silent = () if aloud else ("voice", "voices")
            left_out = ("fit", "music", *silent, *_READING, *OF_ANALYSIS)
            own = {k: v for k, v in story._settings.items() if k not in left_out}
            return cls._of(own | {"game": told}, steps).movie(progress=progress if aloud else None)

        for step in written(told, ideas, names, options, given.get("comments"), film, notify):
            story._add(step)
        return story

    def players(self, **keys: Unpack[StepKeys]) -> Self:
        """The game's opening card, beside the board."""
        return self._add({"players": True, **keys})

    def title(self, text: str, **keys: Unpack[CardKeys]) -> Self:
        """A card across the frame, perhaps with a `subtitle` and a `picture`."""
        return self._add({"title": text, **keys})

    def chapter(self, text: str, **keys: Unpack[CardKeys]) -> Self:
        """A numbered card like `title`, which also starts a chapter of the video."""
        return self._add({"chapter": text, **keys})

    def result(self, **keys: Unpack[StepKeys]) -> Self:
        """The game's closing card."""
        return self._add({"result": True, **keys})

    def review(self, **keys: Unpack[StepKeys]) -> Self:
        """The closing card with accuracy, mistakes, the graph and the turning point."""
        return self._add({"review": True, **keys})

    def play(self, moves: int | str = "end", **keys: Unpack[PlayKeys]) -> Self:
        """Play on to a move (12, "12w", "end"), a range ("5-12") or typed moves ("e5 e6").

        It may have its own `x` and `variations`.
        """
        return self._add({"play": moves, **keys})

    def what_if(self, line: str, **keys: Unpack[WhatIfKeys]) -> Self:
        """Play a line and come back. It starts here, or at the move number that it begins with."""
        return self._add({"what_if": line, **keys})

    def jump(self, to: int | str = "start", **keys: Unpack[JumpKeys]) -> Self:
        """Go to the position after a move, to "start", "end" or a FEN; with `game`, in that one."""
        return self._add({"jump": to, **keys})

    def caption(self, text: str, **keys: Unpack[BoardKeys]) -> Self:
        """Words, for as long as they take to read. ``{g1}`` is the piece that was named on g1."""
        return self._add({"caption": text, **keys})

    def pause(self, seconds: float = 1, **keys: Unpack[PauseKeys]) -> Self:
        return self._add({"pause": seconds, **keys})

    def arrows(self, arrows: str | Sequence[str], **keys: Unpack[ArrowKeys]) -> Self:
        """Arrows and marked squares: "e2-e5, red g1-g2, blue e5"."""
        return self._add({"arrows": arrows, **keys})

    def spotlight(self, places: str | Sequence[str], **keys: Unpack[BoardKeys]) -> Self:
        """Dim all but some squares or pieces: "e5, a1-j2, white prince, Amaru"."""
        return self._add({"spotlight": places, **keys})

    def zoom(self, places: str | Sequence[str] = "out", **keys: Unpack[BoardKeys]) -> Self:
        """Move in on places as `spotlight` takes them, until the next zoom."""
        return self._add({"zoom": places, **keys})

    def flip(self, **keys: Unpack[BoardKeys]) -> Self:
        """Turn the board round."""
        return self._add({"flip": True, **keys})

    def puzzle(self, countdown: int = COUNTDOWN, **keys: Unpack[BoardKeys]) -> Self:
        """Ask for the next move, and count down so many seconds. Nothing gives it away."""
        return self._add({"puzzle": countdown, **keys})

    def draw(self, function: Draw, **keys: Unpack[BoardKeys]) -> Self:
        """Call ``function(image, guide, progress)`` on each frame; with `still`, on each change."""
        return self._add({"draw": function, **keys})

    def movie(
        self,
        *,
        notify: Notify = ignore,
        progress: Progress | None = None,
        **settings: Unpack[StorySettings],
    ) -> Movie:
        """The story, checked and timed. Settings given here override its own.

        `progress` follows the voice, if there is one.
        """
        merged, place = _merged(self._settings, self._checked(settings)), Place(self._script)
        options, keys = _divided(merged, self._script)
        if not self._steps:
            raise place.mistake(SuccessionError("story.no_steps"))
        for name in _NOT_FOR_STORIES:
            if getattr(options, name) != DEFAULTS[name]:
                notify(Message("story.no_effect", name=key_of(name)))
        resolver = Resolver(keys, place, options, merged.get("comments") is True, notify)
        steps = [resolver.resolve(step) for step in self._steps]
        with place.blamed("music"):
            if options.music:
                check_file(options.music)
            sound.check_music(options)
        with place.blamed("voice"):
            voice = sound.voice_for(options, notify, progress)
        told = [{k: v for k, v in step.keys.items() if k not in GAME_KEYS} for step in self._steps]
        visited = {game: n for n, game in enumerate(dict.fromkeys(s.view.game for s in steps))}
        sources = [
            *resolver.sources,
            *told,
            [visited[s.view.game] for s in steps],
            keys.get("names"),
        ]
        with place.blamed() if self._script else nullcontext():
            return Movie._of_steps(steps, sources, options, voice, notify, progress)

    def thumbnail(
        self,
        *,
        move: int | str | None = None,
        text: str | None = None,
        notify: Notify = ignore,
        progress: Progress | None = None,
        **settings: Unpack[StorySettings],
    ) -> "Image":
        """A poster of the story's game, in the story's look but at 1280x720.

        That of a puzzle shows the question, and not its answer.
        """
        from succession_chess.export.thumbnail import thumbnail

        own = {key: value for key, value in self._settings.items() if key != "size"}
        options, keys = _divided(_merged(own, self._checked(settings)), self._script)
        with Place(self._script).blamed("pgn" if "pgn" in keys else "game"):
            game = opened(keys, options, notify).source
        is_asked = move is None and any("puzzle" in step for step in self._steps)
        if is_asked and (puzzle := self.movie(voice="none", analyse=False)._puzzle()):
            game = Game(Node(puzzle.end.position), game.tags | {"Result": "*"})
            options = options.but(flip=puzzle.view.flipped, analyse=False, line=None)
        return thumbnail(game, options, move=move, text=text, notify=notify, progress=progress)

    def write(self, path: File, *, force: bool = False) -> None:
        """Save the story as a TOML script. One that was loaded keeps its comments."""
        script.write(Path(path), self._settings, self._steps, force, self._source)

    def _add(self, keys: Mapping[str, object]) -> Self:
        self._steps.append(WrittenStep.of(keys, Place(self._script, len(self._steps) + 1)))
        return self

    def _checked(self, settings: Mapping[str, object]) -> dict[str, object]:
        given = {key: value for key, value in settings.items() if value is not None}
        with Place(self._script).blamed():
            refuse_unknown(given, [*SETTINGS, *STORY_KEYS])
        read_keys(
            {key: given[key] for key in given if key in (*STORY_KEYS, *SOUND_KEYS)},
            Place(self._script),
        )
        return given


def _merged(own: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, object]:
    """Names add up. New `voices` drop the voice, a new x the fit, and a flip the orientation."""
    pairs = ("voices", "voice"), ("x", "fit"), ("flip", "orientation")
    replaced = [old for new, old in pairs if new in overrides]
    merged = {key: value for key, value in own.items() if key not in replaced} | dict(overrides)
    if "names" in own and "names" in overrides:
        merged["names"] = {**own["names"], **overrides["names"]}
    return merged


def _divided(settings: Mapping[str, Any], path: Path | None) -> tuple[Options, dict[str, Any]]:
    """The video's options, and the keys that only a story has."""
    own = read_keys({key: settings[key] for key in settings if key in STORY_KEYS}, Place(path))
    with Place(path).blamed() if path else nullcontext():
        return Options(**{key: settings[key] for key in settings if key not in own}), own
