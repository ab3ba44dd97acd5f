import cmath
from dataclasses import replace

import pytest

from companion.demo.drawing.table import FULL_HD, Placed, row
from companion.demo.layout import lay_out, player_zones
from companion.errors import UnreadableError
from companion.rules.engine.inputs import CARD_LABELS, Pieces, Zone
from companion.table.recognition.grouping import assign
from companion.table.recognition.zones import CameraZone, Places, check_zones
from companion.vision.reading import Keypoint, Piece, Reading

NAMES = ("Ann", "Bob", "Cy", "Di")
MIDDLE = complex(*FULL_HD) / 2


def seen(placed, turn=0):
    """The reading that a faultless recogniser would give, with the table turned by some degrees."""
    way, pieces = cmath.rect(1, turn * cmath.pi / 180), []
    for each in placed:
        at = MIDDLE + (complex(each.x, each.y) - MIDDLE) * way
        half, head = each.width / 2, at - 16j * way
        box = (at.real - half, at.imag - 1.4 * half, at.real + half, at.imag + 1.4 * half)
        keypoint = Keypoint((head.real, head.imag), (at.real, at.imag))
        pieces.append(Piece(each.label, 1.0, True, box, keypoints=(keypoint,)))
    return Reading(placed[0].kind, tuple(reversed(pieces)), FULL_HD)


def labels(assignment):
    return {zone: [piece.label for piece in held] for zone, held in assignment.by_zone.items()}


def hands(count, players=4, **more):
    return [Zone(name, name, count, seat, **more) for seat, name in enumerate(NAMES[:players])]


def deal(*zones):
    field, deck = Pieces("cards", "Cards", "cards", zones), iter(CARD_LABELS)
    dealt = {zone.name: [next(deck) for _ in range(zone.expected)] for zone in zones}
    return field, dealt, lay_out(field, dealt, len(NAMES))


BOARD = Zone("board", "Board", 5, area="board")
DRAWN = Places(player_zones(NAMES))


def test_drawn_areas_give_each_player_their_hand_and_the_board_is_found_by_shape():
    field, dealt, placed = deal(BOARD, *hands(4))
    assignment = assign(seen(placed), field, NAMES, DRAWN)
    assert labels(assignment) == dealt and assignment.certain


def test_with_no_areas_the_hands_are_grouped_and_left_for_a_tap():
    field, dealt, placed = deal(BOARD, *hands(5))
    assignment = assign(seen(placed), field, NAMES)
    assert labels(assignment)["board"] == dealt["board"]
    loose = sorted([piece.label for piece in group] for group in assignment.loose)
    assert loose == sorted(dealt[name] for name in NAMES) and not assignment.certain


def test_a_player_is_found_again_where_their_cards_lay_before():
    field, dealt, placed = deal(BOARD, *hands(2))
    spots = {area.player: (area.centre[0] + 0.03, area.centre[1]) for area in DRAWN.zones}
    assignment = assign(seen(placed), field, NAMES, Places(spots=spots))
    assert labels(assignment) == dealt and assignment.certain


@pytest.mark.parametrize("turn", [0, 35, -60])
def test_a_grid_is_read_row_by_row_however_it_is_turned(turn):
    field, dealt, placed = deal(Zone("grid", "Grid", 9, area="board", columns=3), *hands(4))
    assert labels(assign(seen(placed, turn), field, NAMES))["grid"] == dealt["grid"]


def test_three_boards_are_read_from_the_top():
    boards = [Zone(f"board-{n}", "Board", 5, area="board") for n in range(3)]
    field, dealt, placed = deal(*boards, *hands(4))
    assignment = assign(seen(placed), field, NAMES, DRAWN)
    assert labels(assignment) == dealt and assignment.certain


def test_shared_cards_go_to_the_neighbours_that_they_lie_between():
    shared = [Zone(f"s{n}", "Shared", 1, between=(n, (n + 1) % 4)) for n in range(4)]
    field, dealt, placed = deal(BOARD, *hands(2), *shared)
    assignment = assign(seen(placed), field, NAMES, DRAWN)
    assert labels(assignment) == dealt and assignment.certain


def test_an_unsure_extra_does_not_hide_the_board():
    field, dealt, placed = deal(BOARD, *hands(4))
    reading = seen(placed)
    extra = Piece("JOKER", 0.6, False, (900, 480, 1000, 620))
    assignment = assign(replace(reading, pieces=(extra, *reading.pieces)), field, NAMES, DRAWN)
    assert labels(assignment) == {**dealt, "board": [*dealt["board"], "JOKER"]}


def test_a_folded_hand_stays_empty():
    field, dealt, _ = deal(BOARD, *hands(2, optional=True))
    dealt["Bob"] = []
    assignment = assign(seen(lay_out(field, dealt, 4)), field, NAMES, DRAWN)
    assert labels(assignment) == dealt and assignment.certain


def test_known_cards_tell_two_hands_apart_even_when_both_draw_the_same_card():
    zones = (Zone("a", "Ann", 1, 0, known=("2S", "9H")), Zone("b", "Bob", 1, 1, known=("9H",)))
    placed = row("cards", ["9H", "KD"], 400, 500, 100)
    placed += row("cards", ["2S", "9H", "KD"], 1400, 500, 100)
    assignment = assign(seen(placed), Pieces("c", "Cards", "cards", zones), NAMES)
    assert labels(assignment) == {"a": ["KD"], "b": ["KD"]} and assignment.certain
    assert assignment.by_zone["a"][0].centre[0] > 1000


def test_the_deck_and_discards_are_left_out():
    field = Pieces("c", "Cards", "cards", (Zone("all", "All"),))
    places = Places((CameraZone("ignore", (0, 0, 0.5, 1)),))
    placed = row("cards", ["2S", "3S"], 960, 500, 100)
    assert labels(assign(seen(placed), field, NAMES, places)) == {"all": ["3S"]}


def test_dice_outside_the_tray_do_not_count():
    field = Pieces("roll", "Roll", "d6", (Zone("roll", "Roll", 1, seat=0),))
    placed = [Placed("d6", "6", 200, 200, 60), Placed("d6", "2", 960, 540, 60)]
    places = Places((CameraZone("tray", (0.4, 0.3, 0.6, 0.7)),))
    assert labels(assign(seen(placed), field, NAMES, places)) == {"roll": ["2"]}


def test_everyone_rolls_at_once_and_a_stray_die_is_a_question():
    field = Pieces("roll", "Roll", "d6", tuple(hands(2)))
    rolled = {name: [str(seat + 1)] * 2 for seat, name in enumerate(NAMES)}
    placed = lay_out(field, rolled, 4)
    assignment = assign(seen(placed), field, NAMES, DRAWN)
    assert labels(assignment) == rolled and assignment.certain
    stray = assign(seen([*placed, Placed("d6", "6", 960, 540, 60)]), field, NAMES, DRAWN)
    assert len(stray.loose) == 1 and not stray.certain


def test_piles_are_taken_from_left_to_right():
    field = Pieces("c", "Cards", "cards", (Zone("one", "One"), Zone("two", "Two")))
    piles = {"one": list(CARD_LABELS[:26]), "two": list(CARD_LABELS[26:])}
    assert labels(assign(seen(lay_out(field, piles, 1)), field)) == piles


@pytest.mark.parametrize(
    ("area", "cause"),
    [
        (CameraZone("tray", (0, 0, 2, 1)), "inside the picture"),
        (CameraZone("tray", (0, 0, float("nan"), 1)), "inside the picture"),
        (CameraZone("tray", (0.5, 0.5, 0.2, 0.9)), "too small"),
        (CameraZone("player", (0, 0, 1, 1)), "needs a name"),
    ],
)
def test_a_bad_area_is_refused(area, cause):
    with pytest.raises(UnreadableError, match=cause):
        check_zones((area,))
