"""A showdown read from a drawn table pays what the same cards pay when they are tapped in."""

import cmath
import math
from dataclasses import replace
from random import Random

import pytest

from companion.demo.drawing.table import FULL_HD, draw
from companion.demo.layout import lay_out, player_zones
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Seen, begin, offered, play
from companion.rules.engine.registry import find_game
from companion.rules.engine.sampling import random_pieces
from companion.rules.poker.variants import VARIANTS
from companion.table.recognition.grouping import assign
from companion.table.recognition.zones import Places
from companion.vision.load import load_recogniser
from companion.vision.reading import Keypoint, Piece, Reading

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


class Hand:
    def __init__(self, variant, players, seed):
        self.game, self.players = find_game(variant), NAMES[:players]
        self.state = begin(self.game, self.players, {"ledger": "hands"})
        for move in (Move("close"), Move("pot", values={"put-0": 12, "put-1": 60})):
            self.state, _ = play(self.game, self.state, move)
        self.field = offered(self.game, self.state, None)[0].pieces
        tapped = Move("showdown", pieces=random_pieces(self.field, Random(seed)))
        self.net = play(self.game, self.state, tapped)[0].net
        labels = {zone: tapped.labels(zone) for zone in tapped.pieces}
        self.placed = lay_out(self.field, labels, players)

    def judge(self, reading, confirmed=False, **values):
        shared = assign(reading, self.field, self.players, Places(player_zones(self.players)))
        assert not shared.loose
        pieces = {
            zone: tuple(Seen(piece.label, piece.sure, source="picture") for piece in found)
            for zone, found in shared.by_zone.items()
        }
        return play(self.game, self.state, Move("showdown", None, values, pieces, confirmed))[0].net


def faultless(placed):
    def piece(card):
        across, down = card.width / 2, card.width * 0.7
        box = card.x - across, card.y - down, card.x + across, card.y + down
        head = complex(card.x, card.y) + cmath.rect(20, math.radians(card.angle - 90))
        return Piece(
            card.label,
            1,
            True,
            box,
            keypoints=(Keypoint((head.real, head.imag), (card.x, card.y)),),
        )

    return Reading("cards", tuple(map(piece, placed)), FULL_HD)


def turned(card, degrees):
    """Round the middle of the table."""
    centre = complex(*FULL_HD) / 2
    at = centre + (complex(card.x, card.y) - centre) * cmath.rect(1, math.radians(degrees))
    return replace(card, x=at.real, y=at.imag, angle=degrees)


@pytest.mark.parametrize("variant", VARIANTS)
def test_cards_are_given_to_boards_and_players_by_where_they_lie(variant):
    for players in range(2, 7):
        hand = Hand(variant, players, seed=players)
        assert hand.judge(faultless(hand.placed), confirmed=True) == hand.net


@pytest.mark.parametrize("variant", ["squid-game", "magnet", "tic-tac-toe"])
def test_boards_dealt_from_the_far_side_never_give_a_wrong_verdict(variant):
    asked = 0
    for seed in range(12):
        hand = Hand(variant, 3, seed)
        common = sum(zone.expected for zone in hand.field.zones if zone.area == "board")
        boards = [turned(card, 180 + (seed % 3 - 1) * 10) for card in hand.placed[:common]]
        reading = faultless(boards + hand.placed[common:])
        try:
            assert hand.judge(reading) == hand.net
        except Doubt:
            asked += 1
            assert hand.judge(reading, confirmed=True, turned=True) == hand.net
    assert bool(asked) == (variant != "tic-tac-toe")


def test_the_recogniser_reads_drawn_showdowns():
    asked = []
    for variant in VARIANTS:
        hand = Hand(variant, 3, seed=1)
        reading = load_recogniser("cards").read(draw(hand.placed, FULL_HD))
        try:
            assert hand.judge(reading) == hand.net, variant
        except Doubt:
            asked.append(variant)
    assert len(set(asked) - {"squid-game", "magnet"}) <= 2
