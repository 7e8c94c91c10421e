import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import rules_option


@click.command("perft")
@click.argument("depth", type=click.IntRange(0, 12))
@click.option("--variant", metavar="NAME", help="succession (the default), scientist or standard.")
@rules_option()
@click.option("--fen", help="Count from this position instead of the start.")
@click.option("--divide", is_flag=True, help="Also count after each first move.")
def command(
    depth: int, variant: str | None, rules: str | None, fen: str | None, divide: bool
) -> None:
    """Count the legal move sequences of DEPTH half-moves.

    \b
    Example:
      succession perft 3 --variant scientist
    """
    from succession_chess.rules import Position, perft
    from succession_chess.rules.fen import fitting_variant
    from succession_chess.rules.variants import variant_chosen, variants_under

    game = variant_chosen(variant, rules)
    if fen is not None and not variant:
        game = fitting_variant(fen, variants_under(rules))
    position = Position.start(game) if fen is None else Position.from_fen(fen, game)
    if not (divide and depth):
        terminal.result(str(perft(position, depth)))
        return
    counts = {move.uci(): perft(position.after(move), depth - 1) for move in position.legal_moves()}
    for move, count in sorted(counts.items()):
        terminal.result(f"{move} {count}")
    terminal.result(str(sum(counts.values())))
