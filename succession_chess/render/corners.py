"""What is not ours in a frame: a logo's corner, a camera's, and a phone's own buttons."""

from collections.abc import Iterable
from typing import NamedTuple

from succession_chess.render.sprites import NOWHERE, Box

_PHONE = 0.62
"""A frame of this shape, or narrower, is for a phone held upright."""


class Corners(NamedTuple):
    """Each is empty, or a name such as "top-left"."""

    logo: str = ""
    facecam: str = ""
    logo_shape: float = 1
    """Its width over its height."""

    @property
    def are_left(self) -> bool:
        """Whether the panel should go to the left, to make room for them."""
        return (self.facecam or self.logo).endswith("left")

    def facecam_box(self, frame: Box) -> Box:
        across, down = (0.45, 0.2) if is_for_a_phone(frame) else (1 / 3, 1 / 3)
        return _corner(frame, self.facecam, frame.width * across, frame.height * down)

    def logo_box(self, room: Box, unit: float) -> Box:
        return _corner(room, self.logo, min(46 * self.logo_shape, 150) * unit, 46 * unit)


def is_for_a_phone(frame: Box) -> bool:
    return frame.width < _PHONE * frame.height


def safe_area(frame: Box) -> Box:
    """On a phone, video apps write over the top, the bottom fifth and the right edge."""
    if not is_for_a_phone(frame):
        return frame
    inside = frame.inset(frame.width / 9, 0)
    return inside._replace(top=round(frame.height * 0.09), bottom=round(frame.height * 0.795))


def overlap(one: Box, other: Box) -> bool:
    return not one.within(other).empty


def clear_of(box: Box, corners: Iterable[Box], gap: float = 0) -> Box:
    """The box, made lower or shorter until it touches none of them."""
    for corner in corners:
        if overlap(box, corner) and corner.centre[1] < box.centre[1]:
            box = box._replace(top=round(corner.bottom + gap))
        elif overlap(box, corner):
            box = box._replace(bottom=round(corner.top - gap))
    return box


def beside(box: Box, corner: Box, gap: float = 0) -> Box:
    """The box, made narrower until it no longer touches the corner."""
    if not overlap(box, corner):
        return box
    if corner.centre[0] < box.centre[0]:
        return box._replace(left=round(corner.right + gap))
    return box._replace(right=round(corner.left - gap))


def without(box: Box, corner: Box) -> Box:
    """The box less a strip that holds the corner: whichever leaves room for the larger board."""
    choices = clear_of(box, [corner]), beside(box, corner)
    return max(choices, key=lambda each: (min(each.width, each.height), each.width * each.height))


def _corner(room: Box, name: str, width: float, height: float) -> Box:
    if not name:
        return NOWHERE
    row = (room.cut_top if name.startswith("top") else room.cut_bottom)(height)[0]
    return (row.cut_left if name.endswith("left") else row.cut_right)(width)[0]
