"""Games whose pieces stay on the table from one move to the next, under the live camera."""

from dataclasses import replace

from companion.demo.drawing.table import Placed
from companion.table.recognition.zones import CameraZone
from tests.table.auto_referee.test_live import Filmed

PLAYERS = ["Ann", "Bob"]


def put(game, *cards):
    game.film.lay(*(Placed("cards", label, x, y, 80) for label, x, y in cards))
    game.play()


def test_draw_follows_both_hands_with_the_same_card_on_each_side(table):
    halves = [
        CameraZone("player", (n / 2, 0, (n + 1) / 2, 1), name) for n, name in enumerate(PLAYERS)
    ]
    table.camera_setup.set_zones(tuple(halves))
    game = Filmed(table, "draw", "cards", PLAYERS)
    put(game, ("7H", 100, 120), ("KS", 660, 120))
    put(game, ("KS", 200, 120))
    put(game, ("7H", 560, 120))
    put(game, ("2C", 100, 300))
    put(game, ("3C", 660, 300))
    game.move("fold")
    game.film.sweep()
    put(game, ("4D", 100, 120), ("5D", 660, 120))
    assert game.taken() == ["7H / KS*", "KS*", "7H*", "2C / 3C*", "4D / 5D*"]


def test_an_attack_waits_for_a_tap_and_its_defence_is_judged_unasked(table):
    game = Filmed(table, "queens-men", "cards", PLAYERS)
    put(game, ("JS", 80, 120), ("JH", 690, 120))
    game.move("court", values={"card": "JS"})
    game.move("court", values={"card": "JH"})
    game.move("challenge")
    put(game, ("4C", 300, 120))
    put(game, ("9C", 420, 120))
    assert game.asked() == "4C 9C"
    game.accept()
    put(game, ("KH", 420, 300))
    put(game, ("6C", 300, 300))
    assert game.taken() == ["4C 9C", "6C KH*"]
    assert table.session.match.recent[0].outcome.verdict.text == "Bob holds"


def test_willpower_and_a_rouse_check_take_only_the_dice_rolled_for_them(table):
    game = Filmed(table, "v5", "v5", ["Ann"])
    kept = [Placed("v5", "critical", 200, 200, 36), Placed("v5", "hunger-success", 300, 250, 36)]
    game.film.throw([*kept, Placed("v5", "blank", 450, 150, 36)])
    game.play()
    blank = table.session.match.state.rolls[0].labels.index("blank")
    game.move("willpower", values={"dice": (str(blank),)})
    game.film.now = replace(game.film.now, pieces=tuple(kept))
    game.film.throw([Placed("v5", "critical", 520, 300, 36)], keep=True)
    game.play()
    assert table.session.match.recent[0].outcome.verdict.text == "5 successes"
    game.move("rouse")
    game.film.throw([Placed("v5", "blank", 600, 120, 36)], keep=True)
    game.play()
    assert game.taken() == ["blank critical hunger-success*", "critical*", "blank*"]
    assert table.session.match.state.hunger == (2,)
