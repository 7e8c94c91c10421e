"""Spoken sentences in the user's cache. Each is a line of JSON, and then 16-bit sound."""

import json

from succession_chess.cache import Cache
from succession_chess.speech.model import Utterance

FORMAT = 3  # raise it when the files change, or the sound or times that a text is given
LIMIT = 500_000_000  # bytes: about three hours of speech


class SpeechCache:
    def __init__(self, limit: int = LIMIT) -> None:
        self._files = Cache("speech", limit)

    def get(self, voice: str, text: str) -> Utterance | None:
        if not (data := self._files.get(_key(voice, text))):
            return None
        head, _, sound = data.partition(b"\n")
        return Utterance(sound, *json.loads(head))

    def put(self, voice: str, text: str, utterance: Utterance) -> None:
        head = json.dumps([utterance.rate, utterance.spans]).encode()
        self._files.put(_key(voice, text), head + b"\n" + utterance.sound)


def _key(voice: str, text: str) -> str:
    return json.dumps([FORMAT, voice, text])
