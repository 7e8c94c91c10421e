"""What the intro and the outro say."""

from succession_chess.commentary.player_names import short_name
from succession_chess.commentary.review import review as reviewed
from succession_chess.commentary.termination import termination
from succession_chess.messages import say
from succession_chess.pgn import Node
from succession_chess.rules.pieces import COLORS, color_name, colored
from succession_chess.scene import Billing, Card, Figures, Graph
from succession_chess.timeline import facts
from succession_chess.timeline.scenes import Scenes

_RESULTS = {
    "1-0": ("1", "0", "white_wins"),
    "0-1": ("0", "1", "black_wins"),
    "1/2-1/2": ("½", "½", "draw"),
}


def intro(scenes: Scenes, start: Node) -> Card:
    game, lang = scenes.game, scenes.lang
    name, title = game.variant.title.text(lang), facts.title(game, scenes.options)
    if start.position.chess960:
        name += " 960"
    rules = [each.text(lang) for each in game.variant.rules_in_words()]
    rules = [rule[0].upper() + rule[1:] for rule in rules]
    return Card(
        kicker=name if title else "",
        headline=title or name,
        players=_billing(scenes, [facts.rating(game, color) for color in COLORS]),
        details=facts.occasion(game, lang),
        rules=(say("house_rules.title", lang), *rules) if rules else (),
    )


def outro(scenes: Scenes, end: Node) -> Card:
    """A video that stops before the game does gives no result away."""
    game, lang, variant = scenes.game, scenes.lang, scenes.game.variant
    ending = end.position.ending([game.root.position, *(n.position for n in end.path())][:-1])
    result = "" if end.children else game.tags.get("Result", "").replace("½", "1/2")
    if result not in _RESULTS and ending:
        result = ending.result
    card = Card(kicker=facts.title(game, scenes.options) or variant.title.text(lang))
    if result in _RESULTS:
        *scores, verdict = _RESULTS[result]
        how = ending.text(lang) if ending and ending.result == result else ""
        verdict = say(f"screen.{verdict}", lang)
        if not how and (cause := termination(game)):
            verdict = say(f"screen.by_{cause}", lang, verdict=verdict)
        card = card._replace(
            headline=" – ".join(scores),
            subhead=" · ".join(filter(None, (verdict, how))),
            players=_billing(scenes, scores),
        )
    else:
        card = card._replace(
            headline=say("screen.position" if end.children else "screen.final_position", lang),
            subhead=say(f"screen.{end.position.turn}_to_move", lang),
            players=_billing(scenes, ["", ""]),
        )
    if end.parent:
        card = card._replace(details=say("screen.after", lang, move=scenes.spell(end)))
    if variant.designer and scenes.options.credit:
        licence = variant.licence.replace(" ", "\xa0")
        credit = {"game": variant.title, "designer": variant.designer, "licence": licence}
        card = card._replace(footnote=say("screen.credit", lang, **credit))
    return card


def review(scenes: Scenes, end: Node) -> Card:
    """The outro, with the game in figures if it has evaluations."""
    card, lang = outro(scenes, end), scenes.lang
    white, black, turned = reviewed(scenes.game)
    if white.accuracy is None or black.accuracy is None:
        return card
    names = (
        facts.player_name(scenes.game, scenes.options, color) or color_name(color).text(lang)
        for color in COLORS
    )
    table = [
        Figures("", "", *(short_name(name, lang) or name for name in names)),
        Figures(
            "", say("screen.accuracy", lang), f"{white.accuracy:.0f}%", f"{black.accuracy:.0f}%"
        ),
    ]
    for glyph, key in (("?!", "inaccuracies"), ("?", "mistakes"), ("??", "blunders")):
        counts = (str(getattr(tally, key)) for tally in (white, black))
        table.append(Figures(glyph, say(f"screen.{key}", lang), *counts))
    score = card.headline if "–" in card.headline else ""
    return card._replace(
        kicker=" · ".join(filter(None, (say("screen.review", lang), score))),
        headline=card.subhead if score else card.headline,
        subhead="",
        players=(),
        table=tuple(table),
        graph=Graph(scenes.shares, scenes.ply(turned) if turned else -1),
        details=say("screen.turning_point", lang, move=scenes.spell(turned)) if turned else "",
    )


def _billing(scenes: Scenes, asides: list[str]) -> tuple[Billing, ...]:
    """Of the players who are known."""
    return tuple(
        Billing(colored("K", color), name, aside, scenes.photos[color])
        for color, aside in zip(COLORS, asides, strict=True)
        if (name := facts.player_name(scenes.game, scenes.options, color))
    )
