"""Write the stored sample of the data format, with every game in it, that the tests open.

python -m scripts data sample-database

The games already in the sample are left as they are: they stand for files that people have.
Only games that it lacks are added.
"""

import gzip
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from companion.rules.engine.game import Move
from companion.rules.engine.registry import all_games
from companion.rules.engine.roster import OpenRoster
from companion.rules.engine.sampling import random_move
from companion.table.session.match import Match
from companion.table.storage.database import FILE_NAME, FORMAT
from companion.table.table import Table

SAMPLE = Path(__file__).parents[2] / "tests" / "table" / "samples" / f"format-{FORMAT}.sqlite3.gz"
_PLAYERS = ("Ann", "Zoë 🎲", "=1+1")
_LATE = "Late"
_MOVES = 24


def _takes_a_newcomer(match: Match) -> bool:
    roster, absent = match.game.roster, _LATE not in match.record.players
    return absent and isinstance(roster, OpenRoster) and not roster.mid_round(match.state)


def _add_missing(table: Table) -> None:
    present = {record.kind for record in table.store.games()}
    for kind, game in all_games().items():
        if kind in present or game.about.is_referee:
            continue
        random = Random(kind)
        table.session.start(kind, _PLAYERS[: game.about.players[1]], {})
        for number in range(_MOVES):
            match = table.session.match
            if match is None or match.record.result:
                break
            if number == 3:
                table.session.undo(match.revision)
            elif number == 4:
                table.session.redo(match.revision)
            elif number > 4 and _takes_a_newcomer(match):
                table.session.move(match.revision, Move("join", values={"name": _LATE}))
            else:
                table.session.move(match.revision, random_move(game, match.state, random)[0])


@click.command(help=__doc__)
def main() -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder, FILE_NAME)
        if SAMPLE.exists():
            file.write_bytes(gzip.decompress(SAMPLE.read_bytes()))
        with closing(Table(Path(folder))) as table:
            _add_missing(table)
            with table.store.database.transaction() as connection:
                connection.execute("DELETE FROM settings WHERE key LIKE '%-secret'")
            table.store.database.query("VACUUM")
        SAMPLE.parent.mkdir(exist_ok=True)
        SAMPLE.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
    print(f"Wrote {SAMPLE}")
