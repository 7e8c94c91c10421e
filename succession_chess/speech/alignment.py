"""Finding each word among the phonemes of its sentence.

espeak joins small words ("of the" is one), splits numbers into several, and changes sounds to suit
their neighbours, so counting spaces does not do. Each word's own phonemes are matched instead.
"""

from collections.abc import Sequence

_PAUSES = frozenset(" ,.;:!?")


def word_spans(words: Sequence[Sequence[str]], sentence: Sequence[str]) -> list[tuple[int, int]]:
    """For each word's phonemes, where it starts and stops in `sentence`, without pauses."""
    apart = [(phoneme, index) for index, word in enumerate(words) for phoneme in (*word, " ")]
    places: list[list[int]] = [[] for _ in words]
    owner = 0
    for place, match in enumerate(_matches([phoneme for phoneme, _ in apart], sentence)):
        if match is not None:
            phoneme, owner = apart[match]
            # What is added after a word's final space belongs to the next word.
            if phoneme == " " and match + 1 < len(apart):
                owner = apart[match + 1][1]
        if sentence[place] not in _PAUSES:
            places[owner].append(place)
    spans, stop = [], 0
    for own in places:
        start, stop = (own[0], own[-1] + 1) if own else (stop, stop)
        spans.append((start, stop))
    return spans


def _matches(source: Sequence[str], target: Sequence[str]) -> list[int | None]:
    """The item of `source` that each of `target` comes from, by the fewest edits."""

    def change(one: str, other: str) -> int:
        if one == other:
            return 0
        return 3 if " " in (one, other) else 1

    costs = [list(range(len(target) + 1))]
    for one in source:
        above, row = costs[-1], [len(costs)]
        for at, other in enumerate(target):
            row.append(min(above[at] + change(one, other), above[at + 1] + 1, row[at] + 1))
        costs.append(row)
    matches: list[int | None] = [None] * len(target)
    i, j = len(source), len(target)
    while i and j:
        if costs[i][j] == costs[i - 1][j - 1] + change(source[i - 1], target[j - 1]):
            i, j = i - 1, j - 1
            matches[j] = i
        elif costs[i][j] == costs[i - 1][j] + 1:
            i -= 1
        else:
            j -= 1
    return matches
