"""espeak, which turns text into phonemes for both kinds of voice."""

import sys
import threading
from functools import cache
from pathlib import Path

ONE_AT_A_TIME = threading.Lock()
"""It has one current language for the whole process."""


@cache
def data_folder() -> Path:
    """On Windows it ends the process if its files lie under a name such as José."""
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    return under_a_plain_name(ESPEAK_DATA_DIR)


def under_a_plain_name(folder: Path) -> Path:
    """The folder by an ASCII path: its own, its short one, or that of a temporary copy."""
    if sys.platform == "win32" and not str(folder).isascii():
        import atexit
        import ctypes
        import os
        import shutil
        import tempfile

        short = ctypes.create_unicode_buffer(32768)
        ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
        if short.value and short.value.isascii():
            return Path(short.value)
        # This disk keeps no short names, and the user's temporary folder has his name too.
        plain = tempfile.mkdtemp(prefix="succession-", dir=os.environ.get("PROGRAMDATA"))
        atexit.register(shutil.rmtree, plain, ignore_errors=True)
        return shutil.copytree(folder, Path(plain, folder.name), copy_function=shutil.copyfile)
    return folder
