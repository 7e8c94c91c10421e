"""From a voice's name, or "auto", to the voice: in a folder, or else published."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from succession_chess.errors import SuccessionError, advice, missing_extra
from succession_chess.folders import settings_folder
from succession_chess.messages import Message, Notify, ignore
from succession_chess.protection import protect
from succession_chess.speech import kokoro
from succession_chess.speech.cache import SpeechCache
from succession_chess.speech.hub import DownloadFailed, Progress, Published
from succession_chess.speech.model import Model
from succession_chess.speech.piper import Piper
from succession_chess.speech.pronunciation import Pronunciation
from succession_chess.speech.voice import Voice

BEST = {
    "en": ("af_heart", "en_US-ljspeech-medium"),
    "es": ("ef_dora", "es_ES-carlfm-x_low"),
    "ru": ("ru_RU-denis-medium",),
}
"""What "auto" tries, in order. Each may be used in a monetised video: see docs/voices.md."""

_PIPER = "rhasspy/piper-voices"
_PIPER_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_KOKORO_MODEL = "onnx/model_quantized.onnx"


def open_voice(
    name: str | None,
    *,
    lang: str,
    folder: Path | None = None,
    pronounce: Mapping[str, str] = {},
    notify: Notify = ignore,
    progress: Progress | None = None,
) -> Voice:
    """A Piper or Kokoro voice by its name, or with "auto" the best for `lang` that can be had.

    With `folder`, it is one of those there, and needs no name if it is the only one. Otherwise it
    is downloaded, unless that was done before or it is in the user's own `voices_folder`.
    `progress` follows a download, in bytes. No model is loaded until it has something new to say.
    """
    if not all(map(find_spec, ("piper", "onnx", "huggingface_hub"))):
        raise missing_extra("voice")
    library = _Library(folder, notify, progress)
    if folder:
        name = library.choose(name, lang)
    if name in (None, "auto") and name not in library.own:
        name, model = library.best(lang)
    else:
        model = library.model(str(name))
    language = model.language.partition("-")[0]
    if language != lang:
        notify(Message("story.foreign_voice", name=name, lang=lang))
    return Voice(str(name), model, Pronunciation(lang, pronounce, language, notify), SpeechCache())


def voices_folder() -> Path:
    """Where a user may put voices, so that they are found by name and never downloaded."""
    if chosen := os.environ.get("SUCCESSION_VOICES"):
        return Path(chosen)
    try:
        return settings_folder() / "voices"
    except RuntimeError:  # a user who has no home
        return Path("voices").absolute()


class _Library:
    """The voices in one folder, and the published ones."""

    def __init__(self, folder: Path | None, notify: Notify, progress: Progress | None) -> None:
        self._folder = folder or voices_folder()
        self._notify = notify
        self._progress = progress
        # Kokoro's files may lie as they do on its page.
        models = self._files("*.onnx")
        self._kokoro = next(filter(_is_kokoro, [*models, *self._files("onnx/*.onnx")]), None)
        styles = [*self._files("*.bin"), *self._files("voices/*.bin")]
        self.own = {path.stem: path for path in styles if kokoro.NAME.fullmatch(path.stem)}
        self.own |= {path.stem: path for path in models if not _is_kokoro(path)}
        for file in (*styles, *self._files("*.onnx*"), *self._files("onnx/*.onnx")):
            protect(file)

    def choose(self, name: str | None, lang: str) -> str:
        """The voice of the folder that `name` means."""
        if not self.own:
            raise SuccessionError("story.no_voices", folder=self._folder)
        if name in self.own:
            return name
        if name == "auto":
            for each in (*BEST.get(lang, ()), *self._speaking(lang)):
                if each in self.own:
                    return each
        if name in (None, "auto") and len(self.own) == 1:
            return next(iter(self.own))
        choices = advice(name or "", self.own)
        raise SuccessionError("story.which_voice", folder=self._folder, advice=choices)

    def best(self, lang: str) -> tuple[str, Model]:
        failures: list[SuccessionError] = []
        for name in dict.fromkeys((*BEST[lang], *self._speaking(lang))):
            try:
                model = self.model(name)
            except SuccessionError as error:
                if error.kind not in ("story.cannot_download", "story.bad_voice"):
                    raise
                failures.append(error)
                continue
            if failures:
                self._notify(Message("speech.next_best", name=name, why=failures[0]))
            if name not in BEST[lang] and isinstance(model, Piper):
                self._notify(Message("speech.unknown_licence", name=name))
            return name, model
        raise failures[0]

    def model(self, name: str) -> Model:
        path = self.own.get(name)
        if path and path.suffix == ".onnx":
            return Piper(path)
        if kokoro.NAME.fullmatch(name):
            styles = path or Published(_KOKORO, f"voices/{name}.bin")
            weights = self._kokoro or Published(_KOKORO, _KOKORO_MODEL)
            return kokoro.Kokoro(*self._fetch(name, weights, styles))
        if match := _PIPER_NAME.fullmatch(name):
            locale, language, speaker, quality = match.groups()
            file = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
            settings, weights = Published(_PIPER, f"{file}.json"), Published(_PIPER, file)
            return Piper(*self._fetch(name, weights, settings))
        raise SuccessionError("story.no_such_voice", name=name)

    def _fetch(
        self, name: str, large: Path | Published, small: Path | Published
    ) -> tuple[Path, Path]:
        """A voice's two files. The small one shows, at no cost, whether the voice can be had."""
        first, second = (_at_hand(small), _at_hand(large))
        try:
            if isinstance(first, Published):
                first = first.download(lambda done, total: None)
            if isinstance(second, Published):
                self._notify(Message("story.downloading", name=name))
                second = second.download(self._progress)
        except DownloadFailed as error:
            # Piper's two must lie side by side, so both are asked for.
            wanted = (first, second) if kokoro.NAME.fullmatch(name) else (small, large)
            raise SuccessionError(
                "story.cannot_download",
                name=name,
                reason=str(error),
                addresses=" ".join(each.address for each in wanted if isinstance(each, Published)),
                folder=self._folder,
            ) from None
        return second, first

    def _speaking(self, lang: str) -> Iterator[str]:
        for name, path in self.own.items():
            with suppress(SuccessionError):
                is_piper = path.suffix == ".onnx"
                language = Piper(path).language if is_piper else kokoro.LANGUAGES[name[0]]
                if language.partition("-")[0] == lang:
                    yield name

    def _files(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern))


def _is_kokoro(path: Path) -> bool:
    """Whether a model has one of Kokoro's names, and none of Piper's settings beside it."""
    return path.name.startswith("model") and not Path(f"{path}.json").exists()


def _at_hand(file: Path | Published) -> Path | Published:
    return (file.downloaded() or file) if isinstance(file, Published) else file
