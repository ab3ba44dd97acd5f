"""The demo's stand-in for a camera: it deals or rolls at random, and draws the table.

Only the picture is passed on. What the game gets is what the real recogniser reads from it.
"""

from contextlib import suppress
from random import Random

from companion.demo.drawing.table import draw
from companion.demo.layout import lay_out
from companion.errors import CompanionError
from companion.rules.engine.game import Seen, play
from companion.rules.engine.inputs import Pieces
from companion.rules.engine.sampling import random_answer, random_pieces
from companion.table.session.match import Match
from companion.table.table import Table
from companion.vision.reading import Image

PLAYERS = ("Ann", "Bo", "Cy", "Dee")
_TRIES = 50


def set_up_demo(table: Table, seed: int | None = None) -> None:
    """Give the table a drawn camera and three games, with Bluff on top."""
    session, random = table.session, Random(seed)

    def drawn_table(field: Pieces) -> Image:
        match = session.match
        dealt = _deal(match, field, random)
        labels = {name: [piece.label for piece in pieces] for name, pieces in dealt.items()}
        seats = len(match.record.players) if match else 1
        return draw(lay_out(field, labels, seats, random.randrange(2**31)))

    table.photos.drawn_table = drawn_table
    session.start("v5", PLAYERS[:3], {})
    session.start("less-is-more", PLAYERS[:3], {})
    session.start("bluff", PLAYERS, {})


def _deal(match: Match | None, field: Pieces, random: Random) -> dict[str, tuple[Seen, ...]]:
    """Pieces that could really lie there, if the field is one that the running game asks for."""
    if match:
        asking = [prompt for prompt in match.prompts(None) if prompt.pieces == field]
        for prompt in asking * _TRIES:
            move = random_answer(match.game, match.state, prompt, random)
            with suppress(CompanionError):
                play(match.game, match.state, move)
                return move.pieces
    return random_pieces(field, random)
