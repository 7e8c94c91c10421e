"""What the intro and the outro say."""

from succession_chess.messages import say
from succession_chess.pgn import Node
from succession_chess.rules.pieces import COLORS, colored
from succession_chess.scene import Billing, Card, Scene
from succession_chess.timeline import facts
from succession_chess.timeline.views import Views

_RESULTS = {
    "1-0": ("1", "0", "white_wins"),
    "0-1": ("0", "1", "black_wins"),
    "1/2-1/2": ("½", "½", "draw"),
}


def intro(views: Views, start: Node) -> Scene:
    game, lang = views.game, views.lang
    name, title = game.variant.title.text(lang), facts.title(game, views.options)
    if start.position.chess960:
        name += " 960"
    card = Card(
        kicker=name if title else "",
        headline=title or name,
        players=_billing(views, [facts.rating(game, color) for color in COLORS]),
        details=facts.occasion(game, lang),
    )
    scene = views.scene(start)
    if start.parent:
        assert scene.board
        scene = scene._replace(board=scene.board._replace(banner="", badges=()))
    return scene._replace(card=card)


def outro(views: Views, end: Node) -> Scene:
    """A video that stops before the game does gives no result away."""
    game, lang, variant = views.game, views.lang, views.game.variant
    ending = end.position.ending([game.root.position, *(n.position for n in end.path())][:-1])
    result = "" if end.children else game.tags.get("Result", "").replace("½", "1/2")
    if result not in _RESULTS and ending:
        result = ending.result
    card = Card(kicker=facts.title(game, views.options) or variant.title.text(lang))
    if result in _RESULTS:
        *scores, verdict = _RESULTS[result]
        how = ending.text(lang) if ending and ending.result == result else ""
        card = card._replace(
            headline=" – ".join(scores),
            subhead=" · ".join(filter(None, (say(f"screen.{verdict}", lang), how))),
            players=_billing(views, scores),
        )
    else:
        card = card._replace(
            headline=say("screen.position" if end.children else "screen.final_position", lang),
            subhead=say(f"screen.{end.position.turn}_to_move", lang),
            players=_billing(views, ["", ""]),
        )
    if end.parent:
        card = card._replace(details=say("screen.after", lang, move=views.spell(end)))
    if variant.designer and views.options.credit:
        licence = variant.licence.replace(" ", "\xa0")
        credit = {"game": variant.title, "designer": variant.designer, "licence": licence}
        card = card._replace(footnote=say("screen.credit", lang, **credit))
    return views.scene(end)._replace(card=card)


def _billing(views: Views, asides: list[str]) -> tuple[Billing, ...]:
    return tuple(
        Billing(colored("K", color), facts.player_name(views.game, views.options, color), aside)
        for color, aside in zip(COLORS, asides, strict=True)
    )
