"""The main job, as a user runs it, read back by OpenCV."""

import json
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from succession_chess import Movie, read_game
from succession_chess.cli import COMMANDS
from succession_chess.options import SETTINGS
from succession_chess.render import theme_names
from succession_chess.video.ffmpeg import executable
from tests.support import DATA, EXAMPLES, decoded, succession

GAME = EXAMPLES / "succession.pgn"
SHORT = ("--from", 6, "--to", 7, "--size", "640x360", "--fps", "29.97", "-x", "0,5")
TINY = ("--size", "160x90", "--fps", 5, "-x", 0.2)


def timing(*arguments):
    return json.loads(succession("timing", *arguments, "--json", check=True).stdout)


def worst_patch(one, other):
    """The largest mean difference in an 8x8 patch. In grey, since video blurs colour."""
    greys = [cv2.cvtColor(np.array(image), cv2.COLOR_RGB2GRAY) for image in (one, other)]
    return cv2.blur(cv2.absdiff(*greys), (8, 8)).max()


@pytest.fixture(scope="module")
def avi(tmp_path_factory):
    path = tmp_path_factory.mktemp("render") / "game.avi"
    done = succession("render", GAME, "-o", path, *SHORT)
    assert (done.returncode, done.stdout) == (0, f"{path}\n")
    return path


def test_the_avi_is_xvid_and_has_every_frame(avi):
    head = avi.read_bytes()[:20_000]
    assert b"XVID" in head
    assert re.search(rb"XviD\d{4}", head), "libxvid signs its stream"
    assert sum(1 for _ in decoded(avi)) == timing(GAME, *SHORT)["frames"]
    assert cv2.VideoCapture(str(avi)).get(cv2.CAP_PROP_FPS) == pytest.approx(30000 / 1001, abs=1e-3)
    assert [path.name for path in avi.parent.iterdir()] == ["game.avi"]


def test_a_seek_into_any_hold_shows_its_position(avi):
    movie = Movie(read_game(GAME), from_=6, to=7, size="640x360", fps=29.97, x=0.5)
    capture = cv2.VideoCapture(str(avi))
    for segment in reversed(movie.segments):
        last = segment.start_frame + segment.frames - 1
        capture.set(cv2.CAP_PROP_POS_FRAMES, last)
        seen = capture.read()[1][:, :, ::-1]
        assert worst_patch(seen, movie.frame(last / movie.options.fps)) < 8
        assert worst_patch(seen, movie.frame((last + 1) % movie.frames / movie.options.fps)) > 32


def test_a_decoded_frame_in_mid_slide_is_what_frame_draws(avi, tmp_path):
    succession("frame", GAME, "--at", "2.1", "-o", tmp_path / "f.png", *SHORT, check=True)
    frames = list(decoded(avi))
    differences = [worst_patch(frames[n], Image.open(tmp_path / "f.png")) for n in (61, 62, 63)]
    assert differences[1] < 8 < min(differences[0], differences[2])


def test_held_frames_keep_45_db_of_luma(avi):
    movie = Movie(read_game(GAME), from_=6, to=7, size="640x360", fps=29.97, x=0.5)
    raw = [executable(), "-v", "error", "-i", avi, "-f", "rawvideo", "-pix_fmt", "yuv420p", "-"]
    data = subprocess.run(raw, capture_output=True, check=True).stdout
    lumas = np.frombuffer(data, np.uint8).reshape(-1, 540, 640)[:, :360]
    for segment in movie.segments:
        last = segment.start_frame + segment.frames - 1
        drawn = np.array(movie.frame(last / movie.options.fps)) @ [0.2568, 0.5041, 0.0979] + 16
        assert 10 * np.log10(255**2 / np.mean((drawn - lumas[last]) ** 2)) >= 45


@pytest.mark.parametrize("extension", ["mp4", "webm", "gif", "png"])
def test_each_format_lasts_as_long_as_the_timeline(tmp_path, extension):
    options = (*TINY, "--to", 2, "--sound")
    succession("render", GAME, "-o", tmp_path / f"out.{extension}", *options, check=True)
    if extension == "png":
        frames = len(list((tmp_path / "out").iterdir()))
    elif extension == "gif":
        with Image.open(tmp_path / "out.gif") as gif:
            frames = sum(gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)) / 200
    else:
        frames = sum(1 for _ in decoded(tmp_path / f"out.{extension}"))
    assert frames == timing(GAME, *options)["frames"] == 49


def test_sounds_fall_where_pieces_land(tmp_path):
    succession("render", "-", "--sound", "--size", "64x64", input="1. e4 d5 2. exd5", cwd=tmp_path)
    raw = [executable(), "-v", "error", "-i", tmp_path / "game.avi", "-ac", "1", "-f", "f32le", "-"]
    samples = np.frombuffer(subprocess.run(raw, capture_output=True).stdout, np.float32)
    loud = np.flatnonzero(abs(samples) > 0.05) / 44100
    onsets = loud[np.diff(loud, prepend=-9) > 1]
    assert onsets == pytest.approx([2.2, 5.2, 8.2], abs=1 / 30)


def test_analyse_gives_bare_moves_their_lines():
    bare = DATA / "cases/succession-bare.pgn"
    kinds = [s["kind"] for s in timing(bare, "--analyse", "--nodes", 500, "--to", 2)["segments"]]
    assert kinds == ["intro", *["tertiary", "secondary", "move"] * 4, "outro"]


def test_timing_prints_the_documented_json_and_a_table():
    text = '[Variant "Succession"] 1. e5 (1. d5 d6) (1. f5) *'
    of_render = ("-o", "game.avi", "--jobs", 2, "--force", "--resume")
    printed = json.loads(succession("timing", "-", "--json", *of_render, input=text).stdout)
    assert (printed["fps"], printed["frames"], printed["seconds"]) == (30, 330, 11.0)
    tertiary = {"kind": "tertiary", "ply": 1, "moves": ["f5"], "start_frame": 60, "frames": 30}
    assert printed["segments"][1] == tertiary
    table = succession("timing", "-", input=text).stdout
    assert re.search(r"0:03\.00 +2\.00 +secondary +1 +d5 d6", table)
    assert re.search(r"1 × +0:03\.0 +move +27%", table)
    assert "Total: 0:11.0" in table


def test_the_storyboard_grows_with_the_segments(tmp_path):
    for moves in (1, 3):
        succession("timing", GAME, "--to", moves, "--sheet", tmp_path / f"{moves}.png", check=True)
    assert Image.open(tmp_path / "1.png").height < Image.open(tmp_path / "3.png").height


def test_a_config_file_holds_options_and_flags_override_it(tmp_path):
    (tmp_path / "looks").mkdir()
    (tmp_path / "looks/red.toml").write_text('background = "red"')
    config = tmp_path / "c.toml"
    config.write_text(
        'x = 0.5\nfrom = 2\nto = "2w"\nintro = 0\ntheme = "looks/red.toml"\nfps = 29.97'
    )
    assert timing(GAME, "--config", config, "--fps", 30)["frames"] == 180
    succession("frame", GAME, "--config", config, "--at", 0, "-o", tmp_path / "f.png", check=True)
    assert Image.open(tmp_path / "f.png").getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("thme = 'x'", "did you mean “theme”"),
        ("flip = 'no'", "true or false"),
        ("engine = 'x'", "may not name a program"),
        ("engine-options = {Hash = '1'}", "give --option"),
    ],
)
def test_a_wrong_config_file_is_named(tmp_path, text, advice):
    (tmp_path / "c.toml").write_text(text)
    done = succession("timing", GAME, "--config", tmp_path / "c.toml")
    assert done.returncode == 2
    assert re.search(f"c.toml.*{advice}", done.stderr)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["-x", "0.01"], "shorter than one frame"),
        (["-x", "-1"], "give a number from 0"),
        (["-x", "nan"], "give a number from 0"),
        (["--size", "641x360"], "even width and height"),
        (["--size", "99998x99998"], "from 32 to 7680"),
        (["--fps", "0"], "from 1 to 120"),
        (["--theme", "forrest"], "did you mean “forest”"),
        (["--variations", "sí", "--lang", "es"], "elija entre both"),
        (["--style", "arrows", "--no-marks"], "cannot go with --no-marks"),
        (["-o", "game.avi", "--format", "gif"], "--format gif"),
        (["--pieces", "~nobody-here/a"], "not a folder"),
        (["--fit", "1:99"], "such as 90 or 1:30"),
        (["-o", "game.mkv"], ".avi, .mp4"),
    ],
)
def test_wrong_usage_says_what_would_be_right(tmp_path, arguments, advice):
    done = succession("render", GAME, *arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert advice in done.stderr


def test_a_video_past_the_limit_is_refused_at_once(tmp_path):
    done = succession("render", GAME, "-x", 3600, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "the limit is 24" in done.stderr


def test_a_misprint_is_refused_with_its_place_and_mended_on_request(tmp_path):
    misprint = DATA / "cases/succession-misprint.pgn"
    done = succession("render", misprint, *TINY, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert re.search(r"misprint\.pgn, line 1.*7\.\.\.O-O-O.*c10.*Bd9", done.stderr)
    succession("render", misprint, *TINY, "--repair", "-o", "mended.avi", cwd=tmp_path, check=True)
    succession("render", DATA / "cases/succession-bare.pgn", *TINY, "-o", "clean.avi", cwd=tmp_path)
    assert (tmp_path / "mended.avi").read_bytes() == (tmp_path / "clean.avi").read_bytes()


def test_a_frame_past_the_end_says_how_long_the_video_is(tmp_path):
    done = succession("frame", "-", "--at", 8, "-o", tmp_path / "f.png", input="1. e4")
    assert (done.returncode, "lasts 8 s" in done.stderr) == (2, True)


def test_a_real_study_renders(real, tmp_path):
    path, options = tmp_path / "wcc.avi", ("--game", 1, "--size", "426x240", "--fps", 2, "-x", 0.5)
    succession("render", real / "wcc-2023.pgn", "-o", path, *options, check=True)
    assert sum(1 for _ in decoded(path)) == timing(real / "wcc-2023.pgn", *options)["frames"]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_an_example(command):
    assert re.search(r"Examples?:", succession(*command.split(), "--help", check=True).stdout)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "succession_chess", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True).stderr
    assert "succession_chess.options" in imported
    assert not re.findall(r"\b(?:PIL|numpy|numba|rich|PySide6|distributed)\b", imported)


def test_help_names_every_theme():
    assert all(name in SETTINGS["theme"].help for name in theme_names())


def test_perft_prints_the_count_last():
    assert succession("perft", 2, "--variant", "scientist").stdout.split()[-1] == "1156"


def test_example_writes_the_examples_and_spares_changed_ones(tmp_path):
    succession("example", tmp_path / "games", check=True)
    assert (tmp_path / "games/opera.pgn").read_bytes() == (EXAMPLES / "opera.pgn").read_bytes()
    (tmp_path / "games/opera.pgn").write_text("mine")
    assert succession("example", tmp_path / "games").returncode == 1
    assert (tmp_path / "games/opera.pgn").read_text() == "mine"
