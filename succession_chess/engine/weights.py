"""The evaluation's weights, and the TOML file that holds them."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess import assets
from succession_chess.engine.core.terms import NAMES
from succession_chess.engine.core.wiring import BLOCKS, UNITS
from succession_chess.errors import SuccessionError, advice
from succession_chess.rules import VARIANTS
from succession_chess.toml_files import read_toml

Pair = tuple[float, float]
"""Centipawns for each count of a term: in the opening, and in the ending."""

VERSION = 2
LARGEST = 5000
_ROW_BYTES = 2 * UNITS


class GameWeights(NamedTuple):
    pairs: Sequence[Pair]
    """One for each of `terms.NAMES`."""
    network: bytes = b""
    """The rows that `wiring` describes, as little-endian 16-bit integers; or none."""


Weights = Mapping[str, GameWeights]
"""By the variant's name."""


class WeightsError(SuccessionError):
    """A weights file cannot be used."""


@cache
def shipped_weights() -> Weights:
    return _read(assets.FOLDER / "weights.toml", {})


def starting_weights() -> Weights:
    """Those from which the shipped ones were trained."""
    return _read(assets.FOLDER / "starting-weights.toml", {})


def read_weights(path: Path) -> Weights:
    """A file's weights. A game that it leaves out keeps the shipped ones; a term counts for 0."""
    return _read(path, shipped_weights())


def format_weights(weights: Weights) -> str:
    lines = [
        "# Centipawns for each count of a term: [in the opening, in the ending].",
        f"version = {VERSION}",
    ]
    for variant, (pairs, _) in weights.items():
        lines += ["", f"[{variant}]"]
        for name, pair in zip(NAMES, pairs, strict=True):
            opening, ending = (round(each, 1) + 0 for each in pair)  # adding 0 makes -0.0 plain
            if opening or ending:
                lines.append(f"{name} = [{opening:g}, {ending:g}]")
    for variant, (_, network) in weights.items():
        if network:
            lines += ["", f"[{variant}.network]", *_block_lines(network)]
    return "\n".join(lines) + "\n"


def _block_lines(network: bytes) -> Iterator[str]:
    for name, rows in BLOCKS.items():
        block, network = network[: rows * _ROW_BYTES], network[rows * _ROW_BYTES :]
        if any(block):
            yield f"{name} = '{b64encode(block).decode()}'"


def _read(path: Path, fallback: Weights) -> Weights:
    weights = dict(fallback)
    for variant, table in read_toml(path, VERSION).items():
        if variant not in VARIANTS or not isinstance(table, dict):
            raise _unknown(path, variant, VARIANTS)
        values = dict(_flattened(table))
        blocks = {name: values.pop(name) for name in [*values] if name.startswith("network.")}
        pairs = {name: _pair(path, name, value) for name, value in values.items()}
        network = _network(path, blocks) if blocks else b""
        weights[variant] = GameWeights([pairs.get(name, (0, 0)) for name in NAMES], network)
    return weights


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 4:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _network(path: Path, given: dict[str, Any]) -> bytes:
    blocks = {f"network.{name}": bytes(rows * _ROW_BYTES) for name, rows in BLOCKS.items()}
    for name, text in given.items():
        if name not in blocks:
            raise _unknown(path, name, blocks)
        block = b""
        with suppress(ValueError, TypeError):
            block = b64decode(text, validate=True)
        if len(block) != len(blocks[name]):
            raise WeightsError("engine.weights_network", path=path, name=name)
        blocks[name] = block
    return b"".join(blocks.values())


def _unknown(path: Path, name: str, known: Collection[str]) -> WeightsError:
    return WeightsError("engine.weights_name", path=path, name=name, advice=advice(name, known))


def _pair(path: Path, name: str, value: object) -> Pair:
    if name not in NAMES:
        raise _unknown(path, name, NAMES)
    match value:
        case [int() | float() as a, int() | float() as b]:
            if abs(a) <= LARGEST and abs(b) <= LARGEST:
                return a, b
    raise WeightsError("engine.weights_value", path=path, name=name, largest=LARGEST)
