"""The show of cribbage under the live camera."""

from tests.table.auto_referee.test_live import Filmed
from tests.table.auto_referee.test_live_games import PLAYERS, put


def test_the_starter_and_the_counted_hands_may_stay_in_view(table):
    game = Filmed(table, "cribbage", "cards", PLAYERS)
    put(game, ("5S", 690, 210))
    game.move("show")
    for y, hand in ((70, "5H KC KD 2S"), (210, "AH 3H 7H QD"), (350, "AC 3C 7C QC")):
        put(game, *((card, 60 + 65 * at, y) for at, card in enumerate(hand.split())))
        if game.asked():
            game.accept()
    assert game.taken() == ["2S 5H KC KD / 5S", "3H 7H AH QD*", "3C 7C AC QC*"]
    assert [side.score for side in table.session.match.state.sides] == [8, 12]
