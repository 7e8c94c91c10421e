"""A personality, and the TOML file that holds one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from succession_chess import assets
from succession_chess.engine.core.cues import TASTES
from succession_chess.errors import UsageError, advice
from succession_chess.toml_files import VERSION, read_toml, refuse_unknown_keys

NAMES = ("best", "romantic", "solid", "human")
LARGEST = 1000


@dataclass(frozen=True)
class Personality:
    name: str
    habit: float = 0
    """The centipawns that it gives for each unit of log-odds that people would play a move."""
    temperature: float = 20
    """When it varies its play, a move that is worse by so many centipawns is e times rarer."""
    tastes: Mapping[str, float] = field(default_factory=dict)
    """The centipawns that it gives for each kind of move, among `cues.TASTES`."""
    daring: float = 0
    """The percentage of a lead, beyond a pawn, that it spends on an attacking sacrifice."""

    @property
    def is_plain(self) -> bool:
        return not (self.habit or self.daring or any(self.tastes.values()))


BEST = Personality("best")


def personality_named(name: str) -> Personality:
    """One of ours, or the one in a file."""
    if (word := name.strip().lower() or BEST.name) in NAMES:
        return _shipped(word)
    if "\0" in name or not (Path(name).suffix or Path(name).is_file()):
        raise UsageError("personality.unknown", name=name, advice=advice(word, NAMES))
    return read_personality(Path(name))


def read_personality(path: Path) -> Personality:
    table = read_toml(path)
    refuse_unknown_keys(path, table, ("name", "habit", "temperature", "daring", "tastes"))
    name, tastes = str(table.pop("name", path.stem)), table.pop("tastes", {})
    if not isinstance(tastes, dict):
        raise UsageError("personality.wrong_tastes", path=path)
    refuse_unknown_keys(path, tastes, TASTES)
    for key, value in (table | tastes).items():
        least = 1 if key == "temperature" else -LARGEST
        if type(value) not in (int, float) or not least <= value <= LARGEST:
            raise UsageError(
                "personality.wrong_number", path=path, key=key, low=least, high=LARGEST
            )
    return Personality(name, tastes=tastes, **table)


def format_personality(personality: Personality, remarks: Iterable[str] = ()) -> str:
    import tomlkit  # here, so that no start of the engine waits for it

    document = tomlkit.document()
    for remark in remarks:
        document.add(tomlkit.comment("".join(filter(str.isprintable, remark))))
    document.update(
        version=VERSION,
        name=personality.name,
        habit=round(personality.habit, 1),
        temperature=round(personality.temperature, 1),
    )
    if personality.daring:
        document["daring"] = round(personality.daring)
    tastes = personality.tastes
    document["tastes"] = {name: round(value) for name, value in tastes.items() if round(value)}
    return document.as_string()


@cache
def _shipped(name: str) -> Personality:
    path = assets.FOLDER / "personalities" / f"{name}.toml"
    return BEST if name == BEST.name else read_personality(path)
