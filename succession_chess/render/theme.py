"""Themes: the colours of the picture, from TOML."""

from pathlib import Path
from typing import NamedTuple

from PIL import ImageColor

from succession_chess import assets, values
from succession_chess.errors import UsageError, advice
from succession_chess.toml_files import read_toml, refuse_unknown_keys

Colour = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

_FOLDER = assets.FOLDER / "themes"
_DEFAULT = "broadcast"


class Theme(NamedTuple):
    background: Colour
    surface: Colour
    text: Colour
    muted: Colour
    accent: Colour
    white_card: Colour
    black_card: Colour
    light_squares: Colour
    dark_squares: Colour
    last_move: Colour
    check: Colour
    secondary: Colour
    tertiary: Colour
    green: Colour
    red: Colour
    yellow: Colour
    blue: Colour

    def ink(self, name: str) -> Colour:
        """The colour of a tone, or of an annotator's ink."""
        colour: Colour = self.accent if name == "move" else getattr(self, name)
        return colour

    def writing(self, name: str) -> Colour:
        """An ink, moved towards the text's colour so that it reads on the panel."""
        return self.text if name == "move" else mix(self.ink(name), self.text, 0.4)

    def card_of(self, piece: str) -> Colour:
        """The ground of a player's name, by the FEN letter of one of their pieces."""
        return self.white_card if piece.isupper() else self.black_card

    def squares(self, tone: str) -> tuple[Colour, Colour]:
        """The light and the dark squares, tinted in a side line."""
        if tone == "move":
            return self.light_squares, self.dark_squares
        ink = self.ink(tone)
        light, dark = _grey(self.light_squares), _grey(self.dark_squares)
        return mix(mix(light, WHITE, 0.4), ink, 0.13), mix(mix(dark, WHITE, 0.08), ink, 0.28)


def theme_names() -> list[str]:
    return sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda n: (n != _DEFAULT, n))


def load_theme(name: str) -> Theme:
    """One of ours by name, or a user's file. What a file leaves out comes from its `base`."""
    return theme_and_alphas(name)[0]


def theme_and_alphas(name: str) -> tuple[Theme, dict[str, int]]:
    """The theme, and the alpha of each key to which its file gives a see-through colour."""
    path, table = _read(name)
    base = _respelled(str(table.pop("base", _DEFAULT)))
    if base not in theme_names():
        error = UsageError("render.unknown_theme", name=base, advice=advice(base, theme_names()))
        raise UsageError("options.in_file", path=path, error=error)
    colours, alphas = {}, {}
    for key, value in table.items():
        colour, alpha = _colour(path, key, value)
        colours[key.replace("-", "_")] = colour
        if alpha != 255:
            alphas[key] = alpha
    if _respelled(name) == _DEFAULT:
        return Theme(**colours), alphas
    return load_theme(base)._replace(**colours), alphas


def _read(name: str) -> tuple[Path, dict[str, object]]:
    ours = _respelled(name)
    path = _FOLDER / f"{ours}.toml" if ours in theme_names() else values.path(name)
    if not (path.suffix or path.is_file()):
        raise UsageError("render.unknown_theme", name=name, advice=advice(name, theme_names()))
    table = {key.lower().replace("_", "-"): value for key, value in read_toml(path).items()}
    refuse_unknown_keys(path, table, [*(key.replace("_", "-") for key in Theme._fields), "base"])
    return path, table


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def pale(colour: Colour, level: int = 205) -> Colour:
    """The colour, lightened to at least this grey level, so that a black piece shows on it."""
    grey = _grey(colour)[0]
    return colour if grey >= level else mix(colour, WHITE, (level - grey) / (255 - grey))


def is_dark(colour: Colour) -> bool:
    return _grey(colour)[0] < 90


def legible_on(ground: Colour) -> Colour:
    return (22, 22, 22) if _grey(ground)[0] > 150 else WHITE


def _respelled(name: str) -> str:
    return name.strip().lower().replace("colour", "color").replace("-", "")


def _grey(colour: Colour) -> Colour:
    level = round(0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2])
    return level, level, level


def _colour(path: Path, key: str, value: object) -> tuple[Colour, int]:
    """The colour and its alpha."""
    try:
        red, green, blue, *alpha = ImageColor.getrgb(str(value).strip())
    except ValueError:
        raise UsageError("render.not_a_colour", path=path, key=key, value=value) from None
    return (min(red, 255), min(green, 255), min(blue, 255)), alpha[0] if alpha else 255
