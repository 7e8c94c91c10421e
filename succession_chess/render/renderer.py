"""The one renderer, for videos, single frames, stories and the window."""

from PIL import Image

from succession_chess.messages import Message, Notify, ignore
from succession_chess.options import Options
from succession_chess.render import channel, marks
from succession_chess.render.board import paint_board
from succession_chess.render.canvas import Canvas
from succession_chess.render.captions import caption_fits, caption_height, paint_caption
from succession_chess.render.cards import card_fits, paint_card
from succession_chess.render.corners import Corners
from succession_chess.render.evaluation import paint_gauge
from succession_chess.render.fonts import Fonts
from succession_chess.render.grid import Grid
from succession_chess.render.kit import Kit
from succession_chess.render.layout import Layout, Needs, arrange
from succession_chess.render.lettering import Lettering
from succession_chess.render.panel import note_height, note_text, paint_panel
from succession_chess.render.pieces import PieceSet
from succession_chess.render.poster import paint_poster
from succession_chess.render.sprites import Box, Sprite, Stamp
from succession_chess.render.theme import theme_and_alphas
from succession_chess.scene import Blend, Picture, Poster, Scene


class Renderer:
    """Draws pictures of one size and look. One thread may use it at a time."""

    def __init__(
        self, options: Options, notify: Notify = ignore, *, size: tuple[int, int] | None = None
    ) -> None:
        """`size` may be any, odd too, in place of the options' own."""
        self.size = size or options.size
        pieces = PieceSet(options.pieces)
        lettering = Lettering(Fonts(options.font, notify), pieces)
        theme, see_through = theme_and_alphas(options.theme)
        plain = not (options.background or options.transparent)
        self.kit = Kit(theme, pieces, lettering, options.coordinates, plain)
        self._alpha = see_through.pop("background", 0) if options.transparent else None
        if see_through:
            notify(Message("render.alpha_ignored", keys=", ".join(see_through)))
        self._logo = options.logo
        self._corners = Corners(
            options.logo_corner if options.logo else "",
            options.facecam_corner if options.facecam else "",
            channel.shape_of(options.logo) if options.logo else 1,
        )
        self._backdrop: list[Stamp] = []
        if options.background:
            behind = None if options.transparent else theme.background
            self._backdrop = [
                Sprite(channel.background(options.background, self.size, behind)).at(0, 0)
            ]
        self._canvas: Canvas | None = None
        self._canvas_was_shown = False
        self._fade: tuple[object, Image.Image, Image.Image] | None = None
        """The two ends of the last blend, and their images, which serve all its frames."""

    def draw(self, picture: Picture) -> Image.Image:
        """A new image, the caller's to keep."""
        image = self.update(picture)[0].copy()
        self._canvas_was_shown = False
        return image

    def update(self, picture: Picture) -> tuple[Image.Image, tuple[Box, ...] | None]:
        """An image that the next call may repaint, and where it differs from the last, if known."""
        if isinstance(picture, Blend):
            ends = picture.first, picture.second
            if not self._fade or self._fade[0] != ends:
                self._fade = ends, self.draw(picture.first), self.draw(picture.second)
            return _blended(*self._fade[1:], picture.amount), None
        self._fade = None
        canvas = self._canvas = self._canvas or self._new_canvas()
        changed = canvas.show(self._stamps(picture))
        comparable, self._canvas_was_shown = self._canvas_was_shown, not picture.overlay
        if not picture.overlay:
            return canvas.image, changed if comparable else None
        image = canvas.image.copy()
        picture.overlay.draw(image, self.grid(picture), picture.overlay.progress)
        return image, None

    def poster(self, poster: Poster) -> Image.Image:
        canvas = self._new_canvas()
        stamps, corner = paint_poster(self.kit, self.size, poster, self._corners)
        canvas.show([*self._backdrop, *stamps, *self._logo_in(corner)])
        return canvas.image

    def grid(self, scene: Scene) -> Grid | None:
        """Where the scene's squares are, in pixels."""
        return scene.board and Grid.of(scene.board, self._layout(scene).board)

    def fits(self, scene: Scene) -> bool:
        """Whether the scene's paragraph and caption are shown whole."""
        layout = self._layout(scene)
        if scene.caption and not caption_fits(self.kit, layout, scene):
            return False
        if scene.card and scene.card.text:
            return card_fits(self.kit, layout, scene.card, bool(scene.board))
        if scene.panel and not layout.note.empty:
            return note_text(self.kit, layout, scene.panel.note, "move").fits(self.kit.lettering)
        return True

    def _new_canvas(self) -> Canvas:
        return Canvas(self.size, self.kit.theme.background, self._alpha)

    def _layout(self, scene: Scene) -> Layout:
        """With all the room that the note may have."""
        layout = arrange(self.size, Needs.of(scene), self._corners)
        return layout.with_room_for_table() if scene.card and scene.card.table else layout

    def _stamps(self, scene: Scene) -> list[Stamp]:
        kit, layout = self.kit, self._layout(scene)
        if scene.panel and not layout.note.empty:
            words = caption_height(kit, layout, scene) if scene.caption else 0
            layout = layout.with_note_of(note_height(kit, layout, scene.panel.note, words))
        stamps = [*self._backdrop]
        if board := scene.board:
            if scene.gauge:
                stamps += paint_gauge(kit, layout.gauge, layout.unit, scene.gauge, board.flipped)
            if scene.panel:
                shown = layout.beside_card() if scene.card else layout
                stamps += paint_panel(kit, shown, scene.panel, board.tone, board.flipped)
            stamps += paint_board(kit, layout, board)
            if scene.label:
                size = layout.label.height / 2.3
                stamps += marks.label(kit, layout.label, size, board.tone, scene.label)
        if scene.card:
            stamps += paint_card(kit, layout, scene.card, bool(board))
        if scene.caption:
            stamps += paint_caption(kit, layout, scene)
        if scene.countdown:
            stamps += marks.countdown(kit, layout.timer, scene.countdown)
        return stamps + self._logo_in(layout.logo)

    def _logo_in(self, box: Box) -> list[Stamp]:
        return [channel.logo(self._logo, box, self._corners.logo)] if self._logo else []


def _blended(first: Image.Image, second: Image.Image, amount: float) -> Image.Image:
    if first.mode == "RGB":
        return Image.blend(first, second, amount)
    # Or the black of what is transparent would darken what fades in over it.
    return Image.blend(first.convert("RGBa"), second.convert("RGBa"), amount).convert("RGBA")
