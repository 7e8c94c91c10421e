"""From the words of a paragraph, as they are written, to the sentences that a voice is given."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from succession_chess.messages import Message, Notify, ignore
from succession_chess.speech import alphabets
from succession_chess.speech.figures import say_figures, say_results
from succession_chess.speech.language import language, whole
from succession_chess.speech.moves import LOOKALIKES, say_moves
from succession_chess.speech.reading_text import PAUSE, ReadingText, Said

_LAST = r"""[^\s.,;:!?)\]"'»”]"""  # a mark after an address belongs to the sentence
_SILENT = (
    rf"(?i)\b(?:[a-z]{{2,9}}://|www\.|[a-z\d.-]{{1,60}}\.[a-z]{{2,6}}/(?=\S))(?:\S*{_LAST})?",
    r"\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    r"\[%[^\]]*\]",  # a command that a program left in a comment
    r"\b\w{1,10}(?:/\w{1,10}){7,9}(?: [wb] \S+ \S+(?: \d+ \d+)?)?",  # FEN
    r"(?<!\S)(?:[:;]-?[()DPp]+|[xX]D|<3)(?![\w(])|(?<=[^\W\d]):-?\)+",  # smileys
    r"[A-Za-zА-я\d]{50,}",  # no word is so long
)


class Pronunciation:
    """`own` is the user's list. `voice` is the voice's language, where it is not `lang`."""

    def __init__(
        self,
        lang: str,
        own: Mapping[str, str] = {},
        voice: str | None = None,
        notify: Notify = ignore,
    ) -> None:
        self._letters = lang
        self._voice = voice or lang
        readable = alphabets.can_read(self._voice, language(lang).word("check"))
        self._speaking = language(lang if readable else "en")
        self._own = {_phrase(written): _phrase(said) for written, said in own.items()}
        self._own.pop("", None)
        self._notify = notify

    def __getstate__(self) -> dict[str, object]:
        """Notices stay in the process that asked for them."""
        return vars(self) | {"_notify": ignore}

    def sentences(self, words: Sequence[str]) -> list[list[Said]]:
        """What is said. A word that is not spoken has no part in it."""
        draft = ReadingText([alphabets.tidy(word) for word in words])
        # An entry for "study" must not break up an address; one for the whole address does count.
        self._say_own(draft, [each for each in self._own if re.search(r"[/@]|www\.", each)])
        for pattern in _SILENT:
            draft.rewrite(pattern, "")
        self._say_own(draft, self._own)
        say_results(draft, self._speaking)
        self._speaking.abbreviations.say(draft, draft.text)
        say_moves(draft, self._speaking, self._letters)
        say_figures(draft, self._speaking)
        self._say_files(draft)
        self._speaking.names.say(draft, alphabets.unaccented(draft.text))
        self._say_marks(draft)
        draft.rewrite(r"[^\W\d_]+", self._unless_readable)
        return list(draft.sentences(partial(alphabets.plain, self._voice)))

    def _say_own(self, draft: ReadingText, entries: Iterable[str]) -> None:
        """The longest first; and of two that differ in case, the one that is written so."""
        for entry in sorted(entries, key=len, reverse=True):
            for match in re.finditer(whole(entry), draft.text, re.IGNORECASE):
                draft.say(*match.span(), self._own.get(match[0], self._own[entry]))

    def _say_files(self, draft: ReadingText) -> None:
        def file(match: re.Match[str]) -> str:
            letter = match["it"][0].lower().translate(LOOKALIKES)
            name = self._speaking.file(letter)
            return f"{name} " if match["it"].endswith("-") else name

        for key, pattern in self._speaking.context.items():
            if key.startswith("file"):
                draft.rewrite(pattern, file)

    def _say_marks(self, draft: ReadingText) -> None:
        """Dots that end no sentence, and signs that stand for words."""

        def shortened(match: re.Match[str]) -> str | None:
            follows = match.end() + 1
            goes_on = draft.text[follows].islower() and draft.is_free(follows, follows + 1)
            return "" if goes_on else None

        def initial(match: re.Match[str]) -> str | None:
            labelled = draft.before(match.start(), self._speaking.context["before_a_label"])
            return " " if match[1].isupper() and match[2].isupper() and not labelled else None

        draft.rewrite(r"\.{2,}", PAUSE)
        draft.rewrite(r"\b[^\W\d]{1,3}(?P<it>\.)(?= \w)", shortened)
        draft.rewrite(r"(?<![\w'=])(?!I\. )([^\W\d])(?=\. ?(\w))(?P<it>\.)", initial)
        draft.rewrite(r"(?<=\d)\.(?=[ºª])", "")
        draft.rewrite(r"(?<=\d)\.(?=[^\W\d])", " ")
        draft.rewrite(r"(?<=\w)\.(?=(?:com|org|net)\b)", f" {self._speaking.word('dot')} ")
        draft.rewrite(r"(?<!\S)--?(?!\S)|--", "—")
        draft.rewrite(r"(?<=\w) ?(?P<it>\+) ?(?=\w)", f" {self._speaking.word('plus')} ")
        draft.rewrite(r"(?<=\w) ?(?P<it>=) ?(?=\w)", f" {self._speaking.word('equals')} ")

    def _unless_readable(self, word: re.Match[str]) -> str | None:
        if alphabets.can_read(self._voice, word[0]):
            return None
        if len(word[0]) > 1:
            self._notify(Message("speech.unreadable", word=word[0][:40]))
            self._notify = ignore  # once is enough
        return ""


def _phrase(text: str) -> str:
    return " ".join(alphabets.tidy(text).split())
