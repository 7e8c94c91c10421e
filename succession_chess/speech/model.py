"""What Piper and Kokoro have in common: phonemes go in, and sound with their times comes out."""

from __future__ import annotations

import hashlib
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from succession_chess.errors import SuccessionError
from succession_chess.pool import usable_cores
from succession_chess.speech import espeak
from succession_chess.speech.alignment import word_spans

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_AT_ONCE = 4
"""Sentences. Each takes its own working memory."""

_PEAK = 0.8
_LOADING = threading.Lock()


class Sound(NamedTuple):
    """Mono sound, with the sample at which each phoneme begins and at which the last one ends."""

    samples: NDArray[np.float32]
    rate: int
    edges: Sequence[int]


class Model(Protocol):
    @property
    def path(self) -> Path: ...

    @property
    def language(self) -> str:
        """Its language, as espeak names it: "en-us"."""

    @property
    def identity(self) -> str:
        """A text that changes whenever the sound could."""

    def load(self) -> object:
        """What takes time before the first sound, and is then kept."""

    def phonemes(self, text: str) -> list[str]: ...

    def sound(self, phonemes: list[str]) -> Sound: ...


@dataclass(frozen=True)
class Utterance:
    """One sentence as 16-bit sound, with the first and last sample of each of its words."""

    sound: bytes
    rate: int
    spans: Sequence[Sequence[int]]

    @property
    def length(self) -> int:
        return len(self.sound) // 2

    def times(self) -> list[tuple[Fraction, Fraction]]:
        return [(Fraction(start, self.rate), Fraction(end, self.rate)) for start, end in self.spans]


def load(model: Model) -> None:
    with _LOADING:
        model.load()


def utter(model: Model, text: str) -> Utterance:
    """Speak one sentence."""
    try:
        with espeak.ONE_AT_A_TIME:
            phonemes = model.phonemes(text)
            words = [model.phonemes(word) for word in text.split()]
        load(model)
        samples, rate, edges = model.sound(phonemes)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise SuccessionError("story.bad_voice", path=model.path, reason=error) from error
    scale = _PEAK * 2**15 / max(float(abs(samples).max()), 1e-3)
    last = len(samples) - 1
    spans = [[min(int(edges[at]), last) for at in span] for span in word_spans(words, phonemes)]
    return Utterance((samples * scale).round().astype("<i2").tobytes(), rate, spans)


def identity_of(weights: Path, settings: bytes) -> str:
    """Weights are too large to read on every run, so their place, size and date stand for them."""
    from importlib.metadata import version

    status = weights.stat()
    facts = (weights.resolve(), status.st_size, status.st_mtime_ns, version("piper-tts"))
    return hashlib.sha256(repr(facts).encode() + settings).hexdigest()


def session_with(path: Path, shown: Callable[[Any], bool]) -> Any:
    """An ONNX Runtime session that also gives the output of the node that is to be `shown`.

    Both kinds of model work out how long each phoneme lasts, but keep that to themselves.
    """
    import onnx
    import onnxruntime

    model = onnx.load(path)
    given = {output.name for output in model.graph.output}
    for node in model.graph.node:
        if shown(node) and node.output[0] not in given:
            model.graph.output.add(name=node.output[0])
    serialized = model.SerializeToString()
    del model
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # errors are raised, and need not be printed too
    # Sentences share out the cores at less cost than the parts of one sentence do.
    options.intra_op_num_threads = math.ceil(usable_cores() / MOST_AT_ONCE)
    # Threads that spin while they wait would slow a batch's other processes.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(serialized, options, providers=["CPUExecutionProvider"])
