"""The keyword arguments that `Options` and `Movie` take, for editors and type checkers.

`options.py` declares what each means. None stands for the default.
"""

from collections.abc import Mapping
from fractions import Fraction
from os import PathLike
from typing import TypedDict

Number = int | float | Fraction | str
"""A number, or its text as typed: "0,5"."""
File = str | PathLike[str]


class Settings(TypedDict, total=False):
    x: Number | None
    fit: Number | None
    variations: str | None
    marks: bool | None
    style: str | None
    pace: str | None
    clock_speed: Number | None
    quickest: Number | None
    slowest: Number | None
    order: str | None
    motion: Number | None
    intro: Number | None
    outro: Number | None
    read_speed: Number | None
    from_: int | str | tuple[int, str] | None
    to: int | str | tuple[int, str] | None
    line: str | None
    size: str | tuple[int, ...] | list[int] | None
    fps: Number | None
    theme: File | None
    pieces: File | None
    font: File | None
    flip: bool | None
    orientation: bool | None
    side_to_move: bool | None
    panel: bool | None
    coordinates: bool | None
    comments: bool | None
    glyphs: bool | None
    drawings: bool | None
    clocks: bool | None
    running_clock: bool | None
    player_names: bool | None
    ratings: bool | None
    eval_bar: bool | None
    graph: bool | None
    credit: bool | None
    title: str | None
    white: str | None
    black: str | None
    lang: str | None
    logo: File | None
    logo_corner: str | None
    background: File | None
    photos: File | None
    facecam: bool | None
    facecam_corner: str | None
    transparent: bool | None
    description: bool | None
    sound: bool | None
    voice: str | None
    voices: File | None
    pronounce: Mapping[str, str] | None
    music: File | None
    volume: Number | None
    subtitles: bool | str | None
    variant: str | None
    rules: str | None
    notation: str | None
    encoding: str | None
    repair: bool | None
    analyse: bool | None
    engine: File | None
    engine_options: Mapping[str, str] | None
    alternatives: str | None
    explain: bool | None
    level: str | None
    depth: int | str | None
    nodes: int | str | None
    time: Number | None
