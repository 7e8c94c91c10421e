"""Piper's voices: one model each, NAME.onnx, with its settings in NAME.onnx.json."""

import json
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from succession_chess.errors import SuccessionError
from succession_chess.speech import espeak
from succession_chess.speech.model import Sound, identity_of, session_with


class Piper:
    def __init__(self, path: Path, settings_file: Path | None = None) -> None:
        self.path = path
        try:
            settings = (settings_file or Path(f"{path}.json")).read_bytes()
            self._settings = json.loads(settings)
            self.language = str(self._settings["espeak"]["voice"])
            self.identity = identity_of(path, settings)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise SuccessionError("story.bad_voice", path=path, reason=error) from None

    def load(self) -> Any:
        return _session(self.path, self.identity)

    def phonemes(self, text: str) -> list[str]:
        voice = self._voice(None)
        known = voice.config.phoneme_id_map
        phonemes = [each for part in voice.phonemize(text) for each in (" ", *part)]
        return [each for each in phonemes[1:] if each in known]

    def sound(self, phonemes: list[str]) -> Sound:
        from piper import SynthesisConfig

        voice = self._voice(self.load())
        ids = voice.phonemes_to_ids(phonemes)
        # With no chance in its rhythm, a sentence is equally long every time.
        manner = SynthesisConfig(noise_w_scale=0)
        samples, lengths = voice.phoneme_ids_to_audio(ids, manner, include_alignments=True)
        if lengths is None or lengths.size != len(ids):  # another build: share the time evenly
            lengths = [len(samples) // len(ids)] * len(ids)
        starts = [0, *accumulate(lengths)]
        # The ids are a start mark, the phonemes and an end mark, with a pad between each two.
        places = [len(voice.phonemes_to_ids(phonemes[:at])) - 1 for at in range(len(phonemes) + 1)]
        return Sound(samples, voice.config.sample_rate, [starts[place] for place in places])

    def _voice(self, session: Any) -> Any:
        from piper import PiperConfig, PiperVoice

        return PiperVoice(session, PiperConfig.from_dict(self._settings), espeak.data_folder())


@lru_cache(maxsize=1)
def _session(path: Path, _identity: str) -> Any:
    return session_with(path, lambda node: node.op_type == "Ceil")
