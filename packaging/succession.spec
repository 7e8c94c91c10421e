# The PyInstaller recipe for a folder that needs no Python: pyinstaller packaging/succession.spec

import sys
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

NAME = "SuccessionChess"
HERE = Path(SPECPATH)
ROOT = HERE.parent
PACKAGE = ROOT / "succession_chess"
# The extra `cluster`, and what other packages import only if it is there.
LEFT_OUT = "dask distributed".split()
LEFT_OUT += "IPython cv2 matplotlib pandas pytest scipy setuptools tkinter torch".split()
SPEAKS = bool(find_spec("piper"))


def our_modules():
    """Commands and public names are imported by name, which PyInstaller cannot follow."""
    for path in PACKAGE.rglob("*.py"):
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def our_files():
    for path in PACKAGE.rglob("*"):
        if path.is_file() and path.suffix != ".py" and "__pycache__" not in path.parts:
            yield str(path), str(path.parent.relative_to(ROOT))
    yield str(ROOT / "examples"), "succession_chess/assets/examples"
    yield str(ROOT / "LICENSE"), "."


def files_for_speech():
    """The voices themselves are downloaded when they are first used."""
    if SPEAKS:
        yield from collect_data_files("piper", subdir="espeak-ng-data")
        yield from copy_metadata("piper-tts")


def icon():
    """The installer takes it too. For macOS, PyInstaller turns a PNG into that system's kind."""
    svg = (PACKAGE / "assets" / "icon.svg").read_text(encoding="utf-8")
    path = Path(workpath, "icon.ico" if sys.platform == "win32" else "icon.png")
    Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg, width=512, height=512)))).save(path)
    return str(path)


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*our_modules(), "_cffi_backend"],  # the second is for miniaudio
    datas=[
        *our_files(),
        *files_for_speech(),
        *copy_metadata("succession-chess"),
        *collect_data_files("fontpkg_inter"),
        *collect_data_files("imageio_ffmpeg", subdir="binaries"),
    ],
    excludes=LEFT_OUT,
    # Numba looks up the source of what it compiles. The machine code goes to the user's cache.
    module_collection_mode={"succession_chess.engine": "py"},
)
modules = PYZ(analysis.pure)
program = EXE(
    modules,
    analysis.scripts,
    exclude_binaries=True,
    name=NAME,
    console=False,
    icon=icon() if sys.platform != "linux" else None,
)
with_consoles = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=True)
    for name in ("succession", "succession-uci")
]
folder = COLLECT(program, *with_consoles, analysis.binaries, analysis.datas, name=NAME)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Succession Chess.app",
        icon=icon(),
        version=version("succession-chess"),
        # The engine is a console program, which would make the whole bundle a background one.
        info_plist={"NSHighResolutionCapable": True, "LSBackgroundOnly": False},
    )
