"""A story's first draft, its new steps, and each step in a few words."""

import copy
from collections.abc import Sequence
from dataclasses import replace

from succession_chess.gui.state.draft import Draft, Keys
from succession_chess.gui.state.notation import spell, spell_line
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.tasks import Progress
from succession_chess.gui.state.wording import tr
from succession_chess.messages import Message, ignore
from succession_chess.pgn import Game, Node
from succession_chess.story import Story
from succession_chess.story.mistakes import Place
from succession_chess.story.resolve import opened
from succession_chess.story.vocabulary import COUNTDOWN, WrittenStep
from succession_chess.timeline.ranges import number_of
from succession_chess.timeline.steps import Moves, Play, Step

NEW_STEPS = ("caption", "play", "title", "chapter", "puzzle", "flip", "players", "result", "review")
_NOT_OF_STORIES = ("x", "variations", "marks", "pace", "intro", "outro", "comments", "read_speed")


def look_for_a_story(settings: Settings, flipped: bool, lang: str | None = None) -> Keys:
    """A new story begins with the animation's look and voice, but has a timing of its own."""
    look = {key: value for key, value in settings.animation.items() if key not in _NOT_OF_STORIES}
    lang = lang or settings.lang
    if lang != settings.lang and look.get("voice"):
        look["voice"] = "auto"  # the chosen one speaks the window's language
    return look | {"lang": lang, "sound": True, "flip": flipped or None}


def tell(game: Game, keys: Keys, progress: Progress) -> tuple[Draft, list[Message]]:
    """The commentator's film, and what it had to remark."""
    notices: list[Message] = []
    own = copy.deepcopy(game)
    story = Story.from_game(own, notify=notices.append, progress=progress, **keys)
    return Draft.of(story), [each for each in notices if each.kind == "story.foreign_notes"]


def bare(game: Game, keys: Keys) -> Draft:
    """The game's cards and moves, with no words."""
    story = Story(replace(copy.deepcopy(game), notation="en"), **keys, variations="none").players()
    return Draft.of(story.play().result() if game.root.children else story)


def new_step(kind: str, before: Step | None) -> Keys:
    """`before` is the step that it follows."""
    if kind == "play":
        return {"play": str(number_of(before.end.children[0])) if before else "end"}
    if kind in ("title", "chapter"):
        return {kind: tr(f"gui_story.new_{kind}")}
    return {kind: {"caption": "", "puzzle": COUNTDOWN}.get(kind, True)}


def ends_of(step: Play) -> list[Node]:
    """The half-moves with which it could end, if it plays on along the game."""
    return [*step.at.line()] if step.end in step.view.game.mainline() else []


def end_at(draft: Draft, step: Play, end: Node) -> None:
    """The moves that it gives up go to the next step, or else to a new one."""
    following = draft.script.steps[draft.selected + 1 :][:1]
    if end in step.moves[:-1] and not any(kind_of(each.keys) == "play" for each in following):
        draft.split(_parts(draft.keys, step, [end, step.end]))
    else:
        draft.change(_with_end(draft.keys, step, end))


def cut_at(draft: Draft, step: Play, move: Node, *, alone: bool) -> None:
    """End the step in hand with this move of its own, and if `alone`, begin it there too."""
    if move is step.end or not ends_of(step):
        return
    ends = [move, step.end]
    if alone and move.parent in step.moves:
        ends.insert(0, move.parent)
    draft.split(_parts(draft.keys, step, ends), ends.index(move))


def _parts(keys: Keys, step: Play, ends: Sequence[Node]) -> list[Keys]:
    """The first keeps the words and marks, the last the final arrows, and all the pace."""
    first = {k: v for k, v in {**keys, **_with_end(keys, step, ends[0])}.items() if v is not None}
    pace = {key: keys[key] for key in ("x", "variations") if key in keys}
    *between, last = ({"play": str(number_of(end)), **pace} for end in ends[1:])
    if "then" in keys:
        last["then"] = keys["then"]
    return [first, *between, last]


def story_game(draft: Draft) -> Game:
    return opened(draft.script.settings, draft.script.options, ignore).source


def set_tags(draft: Draft, tags: dict[str, str]) -> None:
    """The story then holds its own copy of the game, so the file that it came from is spared."""
    if (game := story_game(draft)).tags != tags:
        own = replace(game, tags=tags, notation="en")
        draft.set(game=own, pgn=None, number=None, notation=None)


def _with_end(keys: Keys, step: Play, end: Node) -> Keys:
    """A range keeps its start."""
    is_range = "-" in str(keys["play"]) or "–" in str(keys["play"])
    start = f"{number_of(step.moves[0])}-" if is_range else ""
    return {"play": f"{start}{number_of(end)}", "then": None}


def kind_of(keys: Keys) -> str:
    return WrittenStep.of(keys, Place(None)).kind


def heading(keys: Keys, step: Step | None, lang: str) -> str:
    kind = kind_of(keys)
    name = tr(f"gui_story.kind_{kind}")
    if isinstance(step, Play):
        ends = dict.fromkeys((step.moves[0], step.moves[-1]))
        return " – ".join(spell(node, lang) for node in ends)
    if isinstance(step, Moves):
        moves = (node.move for node in step.moves if node.move)
        return f"{name}: {spell_line(step.at.position, moves, lang)}"
    is_worded = kind in ("title", "chapter", "play", "what_if") or (kind == "jump" and kind in keys)
    return f"{name}: {keys[kind]}" if is_worded else name
