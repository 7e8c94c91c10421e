"""Make the Windows installer, dist/SuccessionChess-VERSION-setup.exe.

    python packaging/windows.py                               on Windows
    python packaging/windows.py --python wine64 python.exe    elsewhere, under Wine

That Python needs the project with the extras gui, engine and voice, and PyInstaller. NSIS's
`makensis` must be installed where this script runs.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NEEDED = "PyInstaller", "PySide6", "miniaudio", "numba", "piper", "onnx", "huggingface_hub"
WHAT_IS_MISSING = f"""
import importlib.util, sys
missing = [name for name in {NEEDED} if not importlib.util.find_spec(name)]
if sys.platform != "win32":
    sys.exit("this is not a Windows Python: see --help")
sys.exit(f"this Python lacks {{', '.join(missing)}}: see --help" if missing else 0)
"""


def run(*command: object) -> None:
    """Through pipes, as Python under Wine cannot use other standard streams."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(list(map(str, command)), cwd=ROOT, **pipes) as program:
        program.stdin.close()
        for line in program.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if program.returncode:
        sys.exit(program.returncode)


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its installer sets no PATH
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("makensis was not found: install NSIS")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--python", nargs="+", default=[sys.executable], metavar="WORD")
    python, compiler = parser.parse_args().python, makensis()
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    run(*python, "-c", WHAT_IS_MISSING)
    run(*python, "-m", "PyInstaller", "--noconfirm", "packaging/succession.spec")
    run(compiler, "-V2", "-INPUTCHARSET", "UTF8", f"-DVERSION={version}", "packaging/installer.nsi")
    print(ROOT / "dist" / f"SuccessionChess-{version}-setup.exe")


if __name__ == "__main__":
    main()
