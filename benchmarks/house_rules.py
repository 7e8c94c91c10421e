"""What each house rule does to our engine's games against itself: the figures for the designer.

python benchmarks/house_rules.py FOLDER

Each set is played by `succession match`. Its games and figures are kept in the folder, so a run
that is stopped goes on from there. Then the tables of docs/designer.md are printed, and its
chart is drawn, in English and in Spanish.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from succession_chess.rules import variant_named

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
WORDS = {
    "en": ("the rules as they are", "Drawn games, %"),
    "es": ("las reglas tal como están", "Tablas, %"),
}
SETS = {
    "succession": [
        "",
        "last-monarch=wary",
        "last-monarch=steps",
        "bare-monarch=loses",
        "stalemate=loses",
        "heirs=own",
        "coronation=25",
        "coronation=40",
        "coronation=never",
        "pawn-step=2",
        "pawn-step=1",
        "back-rank=RNBQIOKBNR",
    ],
    "scientist": [
        "",
        "scientist-range=2",
        "scientist-range=5",
        "stalemate=loses",
        "pawn-step=2",
        "pawn-step=1",
        "back-rank=RNSBQKBSNR",
    ],
}


def figures(game: str, rules: str, arguments: argparse.Namespace) -> dict:
    kept = arguments.folder / f"{game}-{rules or 'default'}.json"
    if not kept.exists():
        command = [sys.executable, "-m", "succession_chess", "match", "--json", "--force"]
        flags = {"variant": game, "rules": rules, "output": kept.with_suffix(".pgn")}
        flags |= {name: getattr(arguments, name) for name in ("games", "nodes", "jobs")}
        command += [f"--{name}={value}" for name, value in flags.items()]
        kept.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return json.loads(kept.read_text())


def title(match: dict, lang: str) -> str:
    changes = variant_named(match["variant"]).with_rules(match["rules"]).rules_in_words()
    words = "; ".join(each.text(lang) for each in changes) or WORDS[lang][0]
    return words[0].upper() + words[1:]


def table_row(match: dict, lang: str) -> str:
    draws, length = match["draws"], match["length"]
    cells = (
        title(match, lang),
        f"`{match['rules']}`" if match["rules"] else "",
        f"{100 * draws['value']:.0f} ± {100 * draws['error']:.0f}",
        f"{length['value']:.0f} ± {length['error']:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def chart(matches: list[dict], lang: str) -> str:
    """A bar for each share of draws, with its error as a line."""
    left, width, row = 440, 340, 28
    parts = [f'<text x="{left}" y="26" font-weight="bold">{WORDS[lang][1]}</text>']
    for number, match in enumerate(matches):
        share, error = match["draws"]["value"], match["draws"]["error"]
        y, colour = 42 + row * number, "#e0a526" if share < 0.5 else "#5b7199"
        low, high = (left + width * (share + side * error) for side in (-1, 1))
        parts += [
            f'<text x="{left - 10}" y="{y + 15}" text-anchor="end">{title(match, lang)}</text>',
            f'<rect x="{left}" y="{y}" width="{width * share:.0f}" height="20" fill="{colour}"/>',
            f'<path d="M{low:.0f} {y + 10}H{high:.0f}" stroke="#111" stroke-width="2"/>',
            f'<text x="{high + 6:.0f}" y="{y + 15}">{100 * share:.0f}</text>',
        ]
    size = f'width="{left + width + 20}" height="{50 + row * len(matches)}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    played = {
        game: [figures(game, each, arguments) for each in sets] for game, sets in SETS.items()
    }
    for lang, name in (("en", "house-rules.svg"), ("es", "house-rules.es.svg")):
        for matches in played.values():
            print(*(table_row(match, lang) for match in matches), sep="\n", end="\n\n")
        (IMAGES / name).write_text(chart(played["succession"], lang), encoding="utf-8")


if __name__ == "__main__":
    main()
