"""What must hold for every game on the shelf, under seeded random play."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from companion.cli import example_game
from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.game import SCREEN, Move, begin, offered, play
from companion.rules.engine.registry import all_games
from companion.rules.engine.sampling import playout, random_answer, random_value

GAMES = [kind for kind, game in all_games().items() if not game.about.is_referee]


def seeded_setup(game, random):
    """Random players and options that the game accepts."""
    fewest, most = game.about.players
    while True:
        players = tuple(f"P{seat}" for seat in range(random.randint(fewest, min(most, fewest + 3))))
        options = {field.name: random_value(field, random) for field in game.about.options}
        try:
            begin(game, players, options)
        except CompanionError:
            continue
        return players, options


@pytest.mark.parametrize("kind", GAMES)
def test_random_play_ends_or_goes_on_and_every_seat_has_a_view(kind):
    game = all_games()[kind]
    for seed in range(4):
        random = Random(seed)
        players, options = seeded_setup(game, random)
        for before, move, after, outcome in playout(game, players, options, random, limit=60):
            assert play(game, before, move) == (after, outcome), "a move has one meaning"
            assert outcome.text
            stored = msgspec.json.encode(after)
            assert msgspec.json.decode(stored, type=game.state_type) == after
            assert len(stored) < 8000, "the state is stored with every move"
            over = game.result(after) is not None
            assert over != bool(offered(game, after, None))
            assert offered(game, after, SCREEN) == []
            for seat in (None, SCREEN, *range(len(players))):
                assert game.view(after, seat).status


@pytest.mark.parametrize("kind", GAMES)
def test_a_wild_move_is_applied_or_refused_in_words(kind):
    """Answers to earlier prompts, from any seat, never break a game."""
    game, random = all_games()[kind], Random(7)
    players, options = seeded_setup(game, random)
    earlier = []
    for state, _, _, _ in playout(game, players, options, random, limit=40):
        earlier += [random_answer(game, state, p, random) for p in offered(game, state, None)]
        for move in random.sample(earlier, min(4, len(earlier))):
            pieces = {zone: held[: random.randint(0, 9)] for zone, held in move.pieces.items()}
            seat = random.choice((None, *range(len(players))))
            try:
                play(
                    game, state, Move(move.action, seat, move.values, pieces, random.random() < 0.5)
                )
            except CompanionError as error:
                assert len(str(error).split()) > 2
    with pytest.raises(IllegalMoveError):
        play(game, begin(game, players, options), Move("no-such-move"))


@pytest.mark.parametrize("kind", list(all_games()))
def test_the_box_is_filled_in(kind):
    about = all_games()[kind].about
    assert about.summary and about.rules and about.emblem
    if not about.is_referee:
        with pytest.raises(IllegalMoveError, match="takes"):
            begin(all_games()[kind], [f"P{seat}" for seat in range(about.players[1] + 1)], {})


def test_the_game_in_the_manual_is_the_one_that_is_written_for_users():
    page = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
    shown = page.read_text("utf-8").split("```python\n")[1].split("```")[0]
    assert shown.strip() in Path(example_game.__file__).read_text("utf-8")
    (game,) = example_game.GAMES
    *_, (_, _, last, _) = playout(game, ("Ann", "Bo"), {}, Random(0))
    assert max(game.result(last).scores) >= 30
