"""TOML scripts, their mistakes, the command, the examples and the guide."""

import json
import re
import runpy
import shutil

import cv2
import pytest

from succession_chess import Story, SuccessionError
from succession_chess.errors import UsageError
from tests.support import EXAMPLES, ROOT, succession

SMALL = {"size": "192x108", "fps": 10}
FLAGS = ("--size", "192x108", "--fps", "10")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "tales")
    return tmp_path / "tales"


def script(folder, text, head='game = "sacrifice.pgn"\nnames = { g1 = "Prince Amaru" }'):
    (folder / "s.toml").write_text(f"{head}\n[[step]]\npause = 1\n[[step]]\n{text}\n", "utf-8")
    return folder / "s.toml"


def frames_in(path):
    video = cv2.VideoCapture(str(path))
    return sum(1 for _ in iter(video.grab, False))


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ('captoin = "Hi"', "step 2: unknown key “captoin”; did you mean “caption”?"),
        ('whatif = "e5"', "step 2: unknown key “whatif”; did you mean “what-if”?"),
        ("", "step 2: the step is empty"),
        ("play = 3\nflip = true", "step 2: “play” and “flip” each need a step of their own"),
        ('caption = "Hi"\nx = 2', "step 2: the key “x” goes only with play, what-if"),
        ('theme = "forest"', "step 2: “theme” is a setting of the whole story"),
        ("play = 3\nfrom = 1", 'step 2: a step has no “from” or “to”; write the moves'),
        ('play = 3\nvariations = "bth"', "step 2, key “variations”: .*did you mean “both”"),
        ("pause = -1", "step 2, key “pause”: it cannot be “-1”"),
        ("pause = nan", "step 2, key “pause”: it cannot be “nan”"),
        ("play = 99", "step 2, key “play”: the game has no move 99: it runs from 1.e4 to 31.Kxj7#"),
        ('play = "9-3"', "step 2, key “play”: there are no moves from 9 to 3"),
        ("jump = 9\n[[step]]\nplay = 3", "step 3, key “play”: the story stands after 9...exf6"),
        ('what-if = "e5 e6 Ra5"', "step 2, key “what-if”: .*Ra5"),
        ('what-if = "e5 e6 Re2"', "step 2, key “what-if”: .*Re2"),
        ('what-if = ""', "step 2, key “what-if”: type at least one move"),
        ('jump = "8/8 w"', "step 2, key “jump”: "),
        ('jump = "opera.pgn"', 'step 2, key “jump”: .*write game = "opera.pgn"'),
        ('game = "lost.pgn"', "step 2, key “game”: there is no file .*lost.pgn"),
        ('game = "opera.pgn"\nnumber = 2', "step 2, key “game”: .*opera.pgn"),
        ('title = "A"\npicture = "lost.png"', "step 2, key “picture”: there is no file .*lost.png"),
        ('title = "A"\npicture = "opera.pgn"', "step 2, key “picture”: .*opera.pgn"),
        ('recording = "lost.wav"', "step 2, key “recording”: .*lost.wav"),
        ('recording = "crown.png"', "step 2, key “recording”: .*crown.png"),
        ('arrows = "e2-k5"', "step 2, key “arrows”: there is no square “k5”"),
        ('arrows = "pink e2-e5"', "step 2, key “arrows”: “pink” is not an arrow"),
        ('spotlight = "Prince Amru"', "step 2, key “spotlight”: .*did you mean “Prince Amaru”"),
        ('jump = "end"\nzoom = "white prince"', "step 2, key “zoom”: “white prince” is not on"),
        ('names = { e5 = "Nobody" }', "step 2, key “names”: no piece stands on e5"),
        ('caption = "{g2} waits"', "step 2, key “caption”: no piece was given a name on g2"),
        ('jump = "end"\ngame = "opera.pgn"\ncaption = "{g1}"', "step 2, key “caption”: no piece"),
        ('title = "A"\nsubtitle = "{f1}"', "step 2, key “subtitle”: no piece was given a name"),
        ("duration = 2", "step 2: unknown key “duration”; did you mean “seconds”"),
        ('play = "ned"', "step 2, key “play”: it cannot be “ned”.*did you mean “end”"),
        ('play = "5 to 12"', 'step 2, key “play”: .*a range \\("5b-12"\\)'),
        ('play = "start"', "step 2, key “play”: there are no moves from start to start"),
        ('jump = "strat"', "step 2, key “jump”: .*did you mean “start”"),
        ('zoom = "ot"', "step 2, key “zoom”: .*did you mean “out”"),
        ('spotlight = "Amru"', "step 2, key “spotlight”: .*did you mean “Amaru”"),
        ('arrows = "yelow e2-e5"', "step 2, key “arrows”: .*did you mean “yellow”"),
        ('game = "opera"', "step 2, key “game”: .*did you mean “opera.pgn”"),
        ('title = "A"\npicture = "crwn.png"', "step 2, key “picture”: .*did you mean “crown.png”"),
        ("flip = false", "step 2, key “flip”: it cannot be “false”"),
        ('draw = "print(1)"', "step 2, key “draw”: .*a TOML script runs no code"),
    ],
)  # fmt: skip
def test_a_mistake_names_its_step_and_key(folder, step, said):
    with pytest.raises(SuccessionError, match=f"s.toml, {said}") as caught:
        Story.load(script(folder, step)).movie(lang="en")
    assert "paso" in caught.value.text("es")
    assert "шаг" in caught.value.text("ru")


@pytest.mark.parametrize(
    ("head", "said"),
    [
        ('musik = "a.mp3"', "did you mean “music”"),
        ('music = "lost.mp3"', "key “music”: there is no file .*lost.mp3"),
        ('voice = "../voices/mine"', "key “voice”: .*only a voice's name"),
        ('engine = "stockfish"', "may not name a program"),
        ('engine_options = { "Debug Log File" = "a" }', "may not set an engine's options"),
        ("version = 2", "has version 2"),
        ('theme = "forrest"', "s.toml, key “theme”: .*did you mean “forest”"),
        ('variant = "sucession"', "s.toml, key “variant”: .*did you mean “succession”"),
        ('size = "641x360"', "s.toml, key “size”: it cannot be “641x360”"),
        ("read_speed = 1", "s.toml, key “read-speed”: it cannot be “1”"),
        ('font = "lost.ttf"', "s.toml, key “font”: there is no file"),
        ('pieces = "lost"', "s.toml, key “pieces”: "),
        ("x = 0.001", "s.toml: .*frame"),
    ],
)
def test_a_mistake_in_the_settings(folder, head, said):
    with pytest.raises(SuccessionError, match=said) as caught:
        Story.load(script(folder, "pause = 1", head)).movie()
    assert not isinstance(caught.value, UsageError)


def test_a_wrong_flag_is_wrong_usage(folder):
    assert succession("story", "sacrifice.toml", "--volume", "35", cwd=folder).returncode == 2


def test_toml_and_python_tell_the_same_story(folder):
    text = 'what-if = "e5 e6"\nx = 0.5\n[[step]]\nspotlight = ["Amaru"]\ncaption = "{g1}"'
    python = Story(folder / "sacrifice.pgn", names={"g1": "Prince Amaru"}).pause(1)
    python.what_if("e5 e6", x=0.5).spotlight("Amaru", caption="{g1}")
    stills = [
        list(s.movie()._timeline.stills()) for s in (Story.load(script(folder, text)), python)
    ]
    assert stills[0] == stills[1]


def test_writing_keeps_any_text_and_refuses_code(folder):
    text = "\"q\" 'q' ''' \\n \x7f \x1b[2J ¿ё? 🙂 # [x]"
    story = Story(folder / "opera.pgn", fps="29.97", size=(320, 180)).caption(text)
    story.write(folder.parent / "out.toml")
    assert 'game = "tales/opera.pgn"' in (folder.parent / "out.toml").read_text("utf-8")
    again = Story.load(folder.parent / "out.toml").movie()
    assert list(again._timeline.stills()) == list(story.movie()._timeline.stills())
    assert again.options == story.movie().options
    with pytest.raises(SuccessionError, match="step 2, key “draw”"):
        story.draw(print).write(folder / "code.toml")


@pytest.mark.parametrize("piped", [False, True])
def test_a_written_script_gives_the_same_video(folder, piped):
    (folder / "edit").mkdir()
    source = {"input": (folder / "opera.pgn").read_text("utf-8")} if piped else {}
    flags = ("--lang", "ru", "--name", "d1=Инти", "-x", "0,5", "--from", "15", *FLAGS)
    flags += ("--fit", "45") * piped
    first = succession(
        "story", "-" if piped else "opera.pgn", "-o", "a.avi", "--write-script", "edit/s.toml",
        *flags, cwd=folder, **source,
    )  # fmt: skip
    assert first.returncode == 0, first.stderr
    assert succession("story", folder / "edit/s.toml", cwd=folder.parent).returncode == 0
    assert (folder / "a.avi").read_bytes() == (folder.parent / "s.avi").read_bytes()


def test_the_command_checks_everything_before_it_writes(folder):
    before = set(folder.iterdir()) | {script(folder, 'what-if = "Qd9"')}
    run = succession("story", "s.toml", "--subtitles", "--write-script", "t.toml", cwd=folder)
    assert (run.returncode, run.stdout, set(folder.iterdir())) == (1, "", before)
    assert "step 2" in run.stderr
    assert "Traceback" not in run.stderr
    (folder / "opera.srt").write_text("mine")
    run = succession("story", "opera.pgn", "--subtitles", cwd=folder)
    assert (run.returncode, (folder / "opera.srt").read_text()) == (1, "mine")
    assert not (folder / "opera.avi").exists()


def test_the_sacrifice_through_every_command(folder):
    run = succession("story", "sacrifice.toml", "-o", "s.avi", "--subtitles", *FLAGS, cwd=folder)
    timing = json.loads(succession("timing", "sacrifice.toml", "--json", *FLAGS, cwd=folder).stdout)
    starts = [s["start_frame"] // 10 for s in timing["segments"] if s["kind"] == "chapter"]
    assert run.stdout.splitlines() == [
        "s.avi",
        "s.srt",
        "0:00 Two houses",
        f"0:{starts[1]} The offer",
        f"1:{starts[2] - 60:02} The son",
    ]
    assert run.stderr == ""
    assert frames_in(folder / "s.avi") == timing["frames"]
    assert "Long live King Amaru!" in (folder / "s.srt").read_text("utf-8")
    assert (
        succession("frame", "sacrifice.toml", "--at", 9, "-o", "f.png", cwd=folder).returncode == 0
    )


def test_the_rules_take_a_minute_in_portrait(tmp_path):
    story = Story.load(EXAMPLES / "reglas.toml")
    assert story.movie().options.size == (1080, 1920)
    movie = story.movie(size="180x320", fps=10)
    assert 55 <= movie.seconds <= 60
    assert [s.moves for s in movie.segments if s.moves][-1] == ("Rd10#",)
    assert frames_in(movie.save(tmp_path / "reglas.avi")) == movie.frames


def test_the_python_example(tmp_path):
    movie = runpy.run_path(str(EXAMPLES / "opera.py"))["story"].movie(**SMALL)
    assert frames_in(movie.save(tmp_path / "opera.avi")) == movie.frames


def test_the_guides_examples_run(folder, monkeypatch):
    guide = (ROOT / "docs" / "stories.md").read_text("utf-8")
    blocks = dict(re.findall(r"```(toml|python)\n(.*?)```", guide, re.DOTALL))
    (folder / "heir.toml").write_text(blocks["toml"], "utf-8")
    monkeypatch.chdir(folder)
    exec(blocks["python"], {})
    assert frames_in(folder / "halo.avi")
    commands = re.findall(r"^succession (.*?)(?: +#.*)?$", guide, re.MULTILINE)
    assert len(commands) >= 4
    for command in commands:
        run = succession(*command.split(), "--size", "160x90", "--fps", "5", "--force")
        assert run.returncode == 0, run.stderr
