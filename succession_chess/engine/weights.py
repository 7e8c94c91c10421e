"""The evaluation's weights, and the TOML file that holds them."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from succession_chess import assets
from succession_chess.engine.core.terms import NAMES
from succession_chess.errors import SuccessionError, advice
from succession_chess.rules import VARIANTS
from succession_chess.toml_files import VERSION, read_toml

Pair = tuple[float, float]
"""Centipawns for each count of a term: in the opening, and in the ending."""
Weights = Mapping[str, Sequence[Pair]]
"""For each variant's name, a pair for each of `terms.NAMES`."""

LARGEST = 5000


class WeightsError(SuccessionError):
    """A weights file cannot be used."""


@cache
def shipped_weights() -> Weights:
    return _read(assets.FOLDER / "weights.toml", {})


def read_weights(path: Path) -> Weights:
    """A file's weights. A game that it leaves out keeps the shipped ones; a term counts for 0."""
    return _read(path, shipped_weights())


def format_weights(weights: Weights) -> str:
    lines = [
        "# Centipawns for each count of a term: [in the opening, in the ending].",
        f"version = {VERSION}",
    ]
    for variant, pairs in weights.items():
        lines += ["", f"[{variant}]"]
        for name, (opening, ending) in zip(NAMES, pairs, strict=True):
            if opening or ending:
                lines.append(f"{name} = [{round(opening, 1):g}, {round(ending, 1):g}]")
    return "\n".join(lines) + "\n"


def _read(path: Path, fallback: Weights) -> Weights:
    weights = dict(fallback)
    for variant, table in read_toml(path).items():
        if variant not in VARIANTS or not isinstance(table, dict):
            hint = advice(variant, VARIANTS)
            raise WeightsError("engine.weights_name", path=path, name=variant, advice=hint)
        pairs = {name: _pair(path, name, value) for name, value in _flattened(table).items()}
        weights[variant] = [pairs.get(name, (0, 0)) for name in NAMES]
    return weights


def _flattened(table: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in table.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{case}": inner for case, inner in value.items()}
        else:
            flat[name] = value
    return flat


def _pair(path: Path, name: str, value: object) -> Pair:
    if name not in NAMES:
        raise WeightsError("engine.weights_name", path=path, name=name, advice=advice(name, NAMES))
    match value:
        case [int() | float() as a, int() | float() as b] if abs(a) <= LARGEST >= abs(b):
            return a, b
    raise WeightsError("engine.weights_value", path=path, name=name, largest=LARGEST)
