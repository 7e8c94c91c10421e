"""The application around the window."""

from pathlib import Path

from PIL.ImageQt import toqpixmap
from PySide6.QtWidgets import QApplication, QLabel

from succession_chess.options import Options
from succession_chess.pgn import Game, read_game
from succession_chess.render import Renderer
from succession_chess.timeline import Views


def run(path: Path | None) -> None:
    app = QApplication([])
    game, options = read_game(path) if path else Game.new(), Options()
    window = QLabel()
    window.setPixmap(toqpixmap(Renderer(options).draw(Views(game, options).scene(game.root))))
    window.show()
    app.exec()
