"""Every command, with its words, its key, its icon, and when it can be used."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from succession_chess.gui.commands.files import FileCommands
from succession_chess.gui.commands.stories import StoryCommands
from succession_chess.gui.controls import Controls
from succession_chess.gui.look.images import ICONS, icon
from succession_chess.gui.state.document import Document
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import GAP

_SHORT = {"open": "gui_files.open_it", "play": "gui_engines.play_short"}
_SHORT |= {"export_chosen": "gui_files.as_videos", "delete_chosen": "gui_files.delete"}


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    keys: str = ""
    icon: str = ""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], object] | None = None


class _StepEdit(NamedTuple):
    run: Callable[[Draft], None]
    when: Callable[[Draft], object]


_OF_STEPS = {
    "undo": _StepEdit(Draft.undo, lambda d: d.can_undo),
    "redo": _StepEdit(Draft.redo, lambda d: d.can_redo),
    "promote": _StepEdit(lambda d: d.move(d.selected - 1), lambda d: d.selected),
    "demote": _StepEdit(
        lambda d: d.move(d.selected + 1), lambda d: d.script.steps[d.selected + 1 :]
    ),
    "delete": _StepEdit(Draft.delete, lambda d: d.script.steps),
}


class Actions(dict[str, QAction]):
    def __init__(self, window: Controls, owner: QObject) -> None:
        self._commands = _file(window) | _edit(window) | _go(window) | _engines(window)
        self._commands |= _story(window) | _views(window)
        for name, command in self._commands.items():
            action = self[name] = QAction(tr(command.text), owner)
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.setCheckable(bool(command.checked))
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            title = action.text().rstrip("…")
            action.setToolTip(f"{title}  ({keys})" if keys else title)
            action.setIconText(GAP + action.text() if command.icon else action.text())
            if command.icon in ICONS:
                action.setIcon(icon(command.icon))
                action.setIconVisibleInMenu(False)
            action.triggered.connect(partial(window.run, command.run))
        for name, kind in _SHORT.items():
            self[name].setIconText(GAP + tr(kind))
        self["analyse"].setIcon(icon("chip", checked="ground"))
        self["arrows"].setIcon(icon("arrows", checked="ground"))
        self["export"].setIcon(icon("film", "ground"))

    def refresh(self) -> None:
        for name, command in self._commands.items():
            self[name].setEnabled(bool(command.enabled()))
            if command.checked:
                self[name].setChecked(bool(command.checked()))
        pause = self["pause"]
        pause.setIconText(tr("gui_engines.resume" if pause.isChecked() else "gui_engines.pause"))


def _draft(window: Controls) -> Draft | None:
    """The story, if it is in sight."""
    return window.workspace.story if window.page == "story" else None


def _switch(
    window: Controls, text: str, name: str, enabled: Callable[[], object] = lambda: True
) -> Command:
    """For one of the settings."""
    settings = window.workspace.settings

    def is_on() -> object:
        return getattr(settings, name)

    return Command(
        text, lambda: setattr(settings, name, not is_on()), enabled=enabled, checked=is_on
    )


def _file(window: Controls) -> dict[str, Command]:
    files, workspace = window.files, window.workspace

    def has_games() -> bool:
        return bool(workspace.file and len(workspace.file.games) > 1)

    def idle() -> bool:
        return not workspace.playing

    def saver() -> FileCommands | StoryCommands:
        return window.stories if _draft(window) else files

    def can_export() -> object:
        return idle() and (window.page != "story" or (workspace.story and workspace.story.keys))

    return {
        "new": Command("gui.new", lambda: files.new(workspace.settings.last_game), "Ctrl+N", "new"),
        "house_rules": Command("gui_rules.command", files.new_with_rules),
        "my_games": Command(
            "gui_files.my_games",
            lambda: window.open(workspace.settings.my_games),
            enabled=workspace.settings.my_games.is_file,
        ),
        "new_in_file": Command(
            "gui_files.new_in_file",
            files.new_in_file,
            enabled=lambda: workspace.file and not workspace.file.is_example,
        ),
        "open": Command("gui_files.open", lambda: window.open(files.choose()), "Ctrl+O", "open"),
        "reread": Command("gui_files.reread", files.reread, enabled=lambda: workspace.text),
        "save": Command("gui_files.save", lambda: saver().save(), "Ctrl+S", "save"),
        "save_as": Command("gui_files.save_as", lambda: saver().save_as(), "Ctrl+Shift+S"),
        "export": Command(
            "gui_animation.save", window.save_animation, "Ctrl+E", "film", can_export
        ),
        "export_chosen": Command(
            "gui_files.export_chosen",
            window.save_animation,
            icon="film",
            enabled=lambda: idle() and workspace.chosen,
        ),
        "delete_chosen": Command(
            "gui_files.delete_chosen",
            files.delete_chosen,
            icon="delete",
            enabled=lambda: workspace.chosen and workspace.file and not workspace.file.is_example,
        ),
        "previous_game": Command(
            "gui_files.previous_game", lambda: files.step_game(-1), "Ctrl+PgUp", "", has_games
        ),
        "next_game": Command(
            "gui_files.next_game", lambda: files.step_game(+1), "Ctrl+PgDown", "", has_games
        ),
        "quit": Command("gui.quit", window.close, "Ctrl+Q"),
        "copy_game": Command("gui_files.copy_game", files.copy_game, "Ctrl+C"),
        "copy_position": Command("gui_files.copy_position", files.copy_position, "Ctrl+Shift+C"),
        "copy_diagram": Command("gui_files.copy_diagram", files.copy_diagram, "Ctrl+Shift+D"),
        "own_letters": _switch(
            window, "gui_files.own_letters", "own_letters", lambda: workspace.settings.lang != "en"
        ),
        "paste": Command("gui_files.paste", files.paste, "Ctrl+V"),
        "set_up": Command("gui.set_up", files.set_up, "Ctrl+B"),
        "tags": Command("gui.tags", lambda: saver().edit_tags(), "Ctrl+I", "tag", idle),
    }


def _edit(window: Controls) -> dict[str, Command]:
    """On the story's page, the same keys edit its steps."""
    workspace = window.workspace

    def edit(
        name: str, run: Callable[[Document], None], keys: str, when: Callable[[Document], object]
    ) -> tuple[str, Command]:
        twin = _OF_STEPS.get(name)

        def do() -> None:
            if twin and (draft := _draft(window)):
                twin.run(draft)
            elif name == "delete" and workspace.chosen:  # the list of games has the keyboard
                window.files.delete_chosen()
            else:
                run(workspace.document)

        def possible() -> object:
            if window.page == "story":
                return twin and (draft := _draft(window)) and twin.when(draft)
            if name == "delete" and workspace.chosen and workspace.file:
                return not workspace.file.is_example
            return not workspace.playing and when(workspace.document)

        return name, Command(f"gui.{name}", do, keys, name, possible)

    return dict(
        [
            edit("undo", Document.undo, "Ctrl+Z", lambda d: d.can_undo),
            edit("redo", Document.redo, "Ctrl+Y Ctrl+Shift+Z", lambda d: d.can_redo),
            edit("promote", Document.promote, "Ctrl+Up", lambda d: d.in_variation),
            edit("demote", Document.demote, "Ctrl+Down", lambda d: d.can_demote),
            edit("make_main", Document.make_main_line, "Ctrl+Shift+Up", lambda d: d.in_variation),
            edit("delete_line", Document.delete_line, "Shift+Del", lambda d: d.in_variation),
            edit("delete", Document.delete_from_here, "Del", lambda d: d.node.parent),
            edit("wipe", Document.clear_drawings, "", lambda d: d.node.arrows or d.node.squares),
        ]
    )


def _story(window: Controls) -> dict[str, Command]:
    stories, workspace = window.stories, window.workspace

    def of_a_step(name: str, like: str) -> Command:
        run, when = _OF_STEPS[like]
        return Command(
            f"gui_story.{name}",
            lambda: (draft := _draft(window)) and run(draft),
            icon=like,
            enabled=lambda: (draft := _draft(window)) and when(draft),
        )

    def begin_bare() -> None:
        stories.begin_bare()
        window.show_page("story")

    def can_tell() -> object:
        return not workspace.playing and workspace.document.game.root.children

    return {
        "tell": Command("gui_story.tell", window.tell, "Ctrl+T", enabled=can_tell),
        "bare_story": Command("gui_story.bare", begin_bare, enabled=lambda: not workspace.playing),
        "open_story": Command(
            "gui_story.open",
            lambda: window.open(stories.choose()),
            enabled=lambda: not workspace.playing,
        ),
        "step_up": of_a_step("step_up", "promote"),
        "step_down": of_a_step("step_down", "demote"),
        "delete_step": of_a_step("delete_step", "delete"),
        "look": Command(
            "gui_look.title",
            window.choose_look,
            icon="sound",
            enabled=lambda: window.page != "story" or workspace.story,
        ),
    }


def _go(window: Controls) -> dict[str, Command]:
    """On the other pages, the same keys step through the film's segments, or a story's steps."""
    workspace = window.workspace

    def go(name: str, keys: str, run: Callable[[Document], None], segments: int) -> Command:
        def step() -> None:
            if window.page != "board":
                window.skip_segments(segments)
            else:
                run(workspace.document)

        def possible() -> object:
            node = workspace.document.node
            return window.page != "board" or (node.children if segments > 0 else node.parent)

        return Command(f"gui.{name}", step, keys, name, possible)

    def sideways(name: str, keys: str, step: int) -> Command:
        def run() -> None:
            if draft := _draft(window):
                draft.select(draft.selected + step)
            else:
                workspace.document.sideways(step)

        return Command(
            f"gui.{name}", run, keys, "", lambda: window.page == "board" or _draft(window)
        )

    return {
        "start": go("start", "Home", Document.to_start, -sys.maxsize),
        "back": go("back", "Left", Document.back, -1),
        "forward": go("forward", "Right", Document.forward, +1),
        "end": go("end", "End", Document.to_end, sys.maxsize),
        "previous_line": sideways("previous_line", "Up", -1),
        "next_line": sideways("next_line", "Down", +1),
        "to_main_line": Command(
            "gui.to_main_line",
            lambda: workspace.document.to_main_line(),
            "Esc",
            "return",
            lambda: window.page != "story" and workspace.document.in_variation,
        ),
    }


def _engines(window: Controls) -> dict[str, Command]:
    engines, workspace = window.engines, window.workspace

    def idle() -> bool:
        return not workspace.playing

    def has_person() -> object:
        return workspace.playing and workspace.contest and workspace.contest.has_person

    return {
        "analyse": Command(
            "gui_engines.analyse",
            engines.toggle_analysis,
            "Ctrl+L",
            "chip",
            checked=lambda: workspace.analysis,
        ),
        "annotate": Command(
            "gui_engines.annotate",
            window.annotate,
            "Ctrl+Shift+L",
            "chart",
            lambda: idle() and workspace.document.game.root.children,
        ),
        "review": Command(
            "gui_engines.review", window.review, enabled=lambda: idle() and engines.can_review
        ),
        "arrows": _switch(window, "gui_engines.arrows", "arrows"),
        "match": Command(
            "gui_engines.match",
            lambda: engines.begin_match(lambda path: window.run(partial(window.open, path))),
        ),
        "learn": Command("gui_engines.learn", engines.learn_style, enabled=idle),
        "hint": Command(
            "gui_engines.hint",
            engines.hint,
            "Ctrl+H",
            enabled=lambda: has_person() and workspace.may_move,
        ),
        "pause": Command(
            "gui_engines.pause",
            engines.toggle_pause,
            "Ctrl+P",
            enabled=lambda: workspace.playing and not has_person(),
            checked=lambda: workspace.contest and workspace.contest.paused,
        ),
        "play": Command("gui_engines.play", lambda: window.begin_contest(False), "Ctrl+G", "clock"),
        "watch": Command("gui_engines.watch", lambda: window.begin_contest(True)),
        "take_back": Command(
            "gui_engines.take_back",
            engines.take_back,
            enabled=lambda: workspace.contest and workspace.contest.can_take_back,
        ),
        "offer_draw": Command("gui_engines.offer_draw", engines.offer_draw, enabled=has_person),
        "resign": Command("gui_engines.resign", engines.resign, enabled=has_person),
        "stop": Command("gui_engines.stop", engines.stop, enabled=lambda: workspace.playing),
        "engines": Command("gui_engines.manage", engines.manage),
    }


def _views(window: Controls) -> dict[str, Command]:
    def flip() -> None:
        if draft := _draft(window):
            draft.set(flip=not draft.script.options.flip)
        else:
            window.workspace.flip()

    return {
        "flip": Command("gui.flip", flip, "Ctrl+F", "flip"),
        "board": Command(
            "gui.board",
            lambda: window.show_page("board"),
            "F2",
            "board",
            checked=lambda: window.page == "board",
        ),
        "preview": Command(
            "gui_animation.preview",
            window.preview,
            "F5",
            "play",
            lambda: not window.workspace.playing,
            lambda: window.page == "preview",
        ),
        "story": Command(
            "gui_story.page",
            lambda: window.show_page("story"),
            "F6",
            "story",
            lambda: not window.workspace.playing,
            lambda: window.page == "story",
        ),
        "guide": Command("gui.guide", lambda: window.show_help("guide"), "F1"),
        "rules": Command("gui.rules", lambda: window.show_help("rules"), "Shift+F1"),
        "about": Command("gui.about", window.show_about),
    }
