"""Kokoro-82M: one model for all its voices, and for each a small file of styles, NAME.bin."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.speech import espeak
from succession_chess.speech.model import Sound, identity_of, session_with

LANGUAGES = {"a": "en-us", "b": "en", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-br"}
"""By a voice's first letter. Its Japanese and Chinese voices need more than espeak."""

NAME = re.compile(rf"[{''.join(LANGUAGES)}][fm]_\w+")

_RATE = 24000
_FRAME = 600  # samples; the unit of a phoneme's length
_LENGTHS = "/encoder/Clip_output_0"
_STYLE = 256  # numbers in a style. There is one style for each count of phonemes
_LONGEST = 300  # phonemes at once. It takes 510, but hurries and needs much memory
# In frames. The sound runs ahead of the lengths, and has half a second of silence at each end.
_AHEAD, _MARGIN = 2, 3

# Each symbol's number is its place here.
_SYMBOLS = (
    '$;:,.!?__—…"()“” \u0303ʣʥʦʨᵝꭧAI_____O_Q_ST__W_Yᵊabcdef_hijklmnopq'
    "rstuvwxyzɑɐɒæ__βɔɕç_ɖðʤə_ɚɛɜ__ɟ_ɡ______ɥ_ɨɪʝ______ɯɰŋɳɲɴø_ɸθ"
    "œ__ɹ_ɾɻ_ʁɽʂʃʈʧ_ʊʋ_ʌɣɤ_χʎ___ʒʔ_______ˈˌː___ʰ_ʲ____↓_→↗↘___ᵻ"
)
_NUMBERS = {symbol: number for number, symbol in enumerate(_SYMBOLS) if symbol not in "$_"}

# It learnt espeak's phonemes with one symbol for each double sound, and English its own way.
_DOUBLE = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "oʊ": "O", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ"}
_ENGLISH = _DOUBLE | {"ʲ": "", "ɚ": "əɹ", "r": "ɹ", "x": "k", "ɬ": "l", "n\u0329": "n"}
_SPELLINGS = {
    "en-us": _ENGLISH | {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "o": "ɔ", "ɾ": "T", "ʔ": "t"},
    "en": _ENGLISH | {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə"},
    # A file that is a vowel would melt into its neighbours: "de e3" into "de 3".
    "es": _DOUBLE | {f" ˈ{vowel} ": f" ˈ{vowel}, " for vowel in "aei"},
}
_SPEEDS = {"es": 0.85}  # at their own pace, the Spanish voices swallow squares


class Kokoro:
    def __init__(self, path: Path, styles: Path) -> None:
        self.path = path
        self.language = LANGUAGES[styles.name[0]]
        self._styles = styles
        try:
            content = styles.read_bytes()
            self.identity = identity_of(path, self.language.encode() + content)
        except OSError as error:
            blamed = error.filename or styles
            raise SuccessionError("story.bad_voice", path=blamed, reason=error.strerror) from None
        if len(content) % (4 * _STYLE) or len(content) < 4 * _STYLE * _LONGEST:
            raise SuccessionError("story.bad_voice", path=styles, reason=Message("speech.damaged"))

    def load(self) -> Any:
        return _session(self.path, self.path.stat().st_mtime_ns)

    def phonemes(self, text: str) -> list[str]:
        spoken = " ".join(map("".join, _espeak().phonemize(self.language, text)))
        spelling = _SPELLINGS.get(self.language, _DOUBLE)
        pattern = "|".join(sorted(spelling, key=len, reverse=True))
        spoken = re.sub(pattern, lambda match: spelling[match[0]], spoken)
        return [symbol for symbol in spoken.strip() if symbol in _NUMBERS]

    def sound(self, phonemes: list[str]) -> Sound:
        import numpy as np

        session = self.load()
        styles = np.fromfile(self._styles, "<f4").reshape(-1, 1, _STYLE)
        parts, edges, length = [], [], 0
        for part in _parts(phonemes):
            # It ends cleanly only on a mark, whose length is then the silence that is cut off.
            marked = part if part and part[-1] in ",.;:!?" else [*part, "."]
            given = {
                "input_ids": [[0, *(_NUMBERS[symbol] for symbol in marked), 0]],
                "style": styles[len(marked) - 1],
                "speed": np.array([_SPEEDS.get(self.language, 1)], np.float32),
            }
            samples, frames = session.run(None, given)
            starts = [max(0, at - _AHEAD) * _FRAME for at in accumulate(map(int, frames.ravel()))]
            first = max(0, starts[0] - _MARGIN * _FRAME)
            parts.append(samples.ravel()[first : starts[len(marked) - 1] + _MARGIN * _FRAME])
            edges += [length + start - first for start in starts[: len(part)]]
            length += len(parts[-1])
        return Sound(np.concatenate(parts), _RATE, [*edges, length - _MARGIN * _FRAME])


def _parts(phonemes: list[str]) -> Iterator[list[str]]:
    """A long sentence in parts, cut after a mark, or else before a space."""
    while len(phonemes) >= _LONGEST:
        window = range(_LONGEST // 3, min(_LONGEST - 1, len(phonemes) - _LONGEST // 6))
        cut = max(window, key=lambda at: (phonemes[at - 1] in ",;:", phonemes[at] == " ", at))
        yield phonemes[:cut]
        phonemes = phonemes[cut:]
    yield phonemes


@cache
def _espeak() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer(espeak.data_folder())


@lru_cache(maxsize=1)
def _session(path: Path, _modified: int) -> Any:
    return session_with(path, lambda node: _LENGTHS in node.output)
