import re
from random import Random

import pytest
from msgspec import json

from companion.errors import IllegalMoveError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import SCREEN, Move, Seen, begin, offered, play
from companion.rules.engine.registry import find_game
from companion.rules.engine.sampling import playout
from companion.rules.games.poker_night import GAMES
from companion.rules.poker.variants import VARIANTS

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")


class Night:
    def __init__(self, name, players=3, **options):
        self.game = find_game(name)
        self.state = begin(self.game, NAMES[:players], options)

    def do(self, action, **values):
        self.state, self.outcome = play(self.game, self.state, Move(action, values=values))
        return self

    def pot(self, *put_in, folded=()):
        if self.state.hand.phase == "streets":
            self.do("close")
        amounts = {f"put-{seat}": chips for seat, chips in enumerate(put_in)}
        return self.do("pot", folded=tuple(map(str, folded)), **amounts)

    def show(self, *zones, source="", confirmed=False, **values):
        """The cards of each zone in turn. `2C?` is unsure."""
        pieces = {
            zone.name: tuple(Seen(c.rstrip("?"), "?" not in c, source=source) for c in text.split())
            for zone, text in zip(self.zones, zones, strict=True)
        }
        move = Move("showdown", None, values, pieces, confirmed)
        self.state, self.outcome = play(self.game, self.state, move)
        return self

    @property
    def zones(self):
        return offered(self.game, self.state, None)[0].pieces.zones


def test_a_night_keeps_one_ledger_across_variants_and_ends_with_who_pays_whom():
    night = Night("dealers-choice").do("deal", variant="pineapple").pot(10, 50, 50)
    night.show("2C 7D 9H JS 3S", "AS AD", "KS KD", "QS QD")
    assert night.outcome.verdict.text == "Ann wins 30 and Bob wins 80"
    assert (night.state.net, night.state.button) == ((20, 30, -50), 1)
    night.do("deal", variant="hi-lo").pot(21, None, None)
    night.show("3C 5D 8H KS QD", "AS 2S 9C 9D", "AD 2D JC JH", "KH KD 10C 10D")
    assert night.state.net == (20 - 5, 30 - 5, -50 + 10)
    night.do("finish")
    result = night.game.result(night.state)
    assert (result.text, result.winners, result.losers) == ("Bob ends 25 chips up", (0, 1), (2,))
    assert night.outcome.text == "The night is over. Cy pays Bob 25; Cy pays Ann 15."
    payments = night.game.view(night.state, None).blocks[0]
    assert payments.rows == (("Cy", "Bob", "25"), ("Cy", "Ann", "15"))


def test_the_guide_goes_street_by_street_with_its_discards():
    night, guides = Night("super-pineapple"), []
    for _ in range(3):
        guides.append(night.do("street").game.view(night.state, None).blocks[0])
    assert ["discards" in guide.text for guide in guides] == [True, True, False]
    assert [zone.expected for zone in night.pot(5).zones] == [5, 2, 2, 2]


def test_the_last_player_in_wins_without_showing():
    night = Night("hi-lo").do("fold", player=0).do("fold", player=2).pot(1, 9, 2)
    assert (night.outcome.verdict.text, night.state.net) == ("Bob wins 5", (-1, 3, -2))


def test_a_side_pot_stays_with_the_last_of_its_players_to_muck():
    night = Night("hi-lo").pot(10, 50, 50).do("fold", player=1)
    assert night.do("fold", player=0).state.net == (-10, -50, 60)
    night = Night("hi-lo").pot(10, 50, 50).do("fold", player=1).do("fold", player=2)
    assert (night.state.net, night.outcome.verdict.text) == ((20, -50, 30), "Ann wins 30")
    night = Night("pineapple", 4).pot(10, 10, 50, 50).do("fold", player=3).do("fold", player=2)
    assert night.show("2C 7D 9H JS 3S", "AS AD", "KS KD").state.net == (30, -10, 30, -50)


def test_a_player_who_is_left_blank_is_charged_nothing_and_the_stakes_are_shown_again():
    night = Night("pineapple").do("close").do("stakes", **{"put-0": 20, "put-2": 20})
    assert night.outcome.text == "The pot is 40 chips: Ann 20, Cy 20"
    assert night.game.view(night.state, None).blocks[-1].rows == (("Ann", "20"), ("Cy", "20"))
    assert night.show("2C 7D 9H JS 3S", "AS AD", "KS KD").state.net == (20, 0, -20)
    assert "Put in" in [block.label for block in night.outcome.evidence]
    with pytest.raises(IllegalMoveError, match="What did Bob and Cy put in"):
        Night("pineapple").do("close").do("stakes", **{"put-0": 20})


def test_a_hand_can_be_judged_without_counting_chips():
    night = Night("1-hidden", 2).pot().show("2C 7D 9H JS 3S", "AS AD", "KS KD")
    assert (night.outcome.verdict.text, night.state.net) == ("Ann wins", (0, 0))


def test_scrotum_deals_a_folded_hand_out_from_the_folders_left():
    night = Night("scrotum", 4).do("fold", player=2)
    assert night.outcome.text == "Cy folds: deal 2 to Di, 2 to Ann and 1 to Bob"
    night.do("fold", player=0).pot(5, 5, 5, 5)
    assert [zone.expected for zone in night.zones] == [5, 10, 10]


def test_two_players_share_two_cards():
    night = Night("shared-cards", 2).pot(5)
    assert [zone.between for zone in night.zones[3:]] == [(0, 1), (1, 0)]
    night.show("KH 7C 9D JH 2S", "3C 4C", "KD 5D", "KS", "8D")
    assert night.outcome.verdict.detail == "Bob: set of kings. That beats pair of kings."


def test_doubt_at_the_showdown():
    night = Night("1-hidden", 2).pot(5)
    with pytest.raises(Doubt, match="Bob: I see 1 of 2"):
        night.show("2C 7D 9H JS 3S", "AS AD", "KS")
    with pytest.raises(IllegalMoveError, match="but Bob has 1"):
        night.show("2C 7D 9H JS 3S", "AS AD", "KS", confirmed=True)
    with pytest.raises(Doubt, match="A♠ twice"):
        night.show("2C 7D 9H JS 3S", "AS AD", "KS AS")
    with pytest.raises(Doubt, match="not sure of the 4♦"):
        night.show("2C 7D 9H JS 3S", "AS AD", "JD 4D?")
    assert night.show("2C 7D 9H JS 3S", "AS AD", "KD 4D?").state.net == (5, -5)


def test_an_unsure_extra_is_ignored_only_if_it_cannot_be_real():
    with pytest.raises(Doubt, match="I see 3 cards and expected 2"):
        Night("1-hidden", 2).pot(5).show("2C 7D 9H JS 3S", "AS AD", "KS KD KH?")
    night = Night("1-hidden", 2).pot(5).show("2C 7D 9H JOKER? JS 3S", "AS AD", "KS KD AS?")
    assert night.state.net == (5, -5)


def test_a_picture_cannot_say_which_end_of_a_board_is_the_river():
    table = ("QC 8H JD 3S 2C", "KS 3H 8D JC 9D", "3D 8C JH QS AC", "AS AD 6C 7D", "KC KD 6H 7S")
    assert Night("squid-game", 2).pot(6).show(*table).state.net == (0, 0)
    table = ("QC 8H JD 3S 2C", "3H KS 8D JC 9D", "AC 8C JH QS 4D", *table[3:])
    with pytest.raises(Doubt, match="Are the rivers 2♣, 9♦ and 4♦"):
        Night("squid-game", 2).pot(6).show(*table, source="photo:0")
    with pytest.raises(Doubt, match=r"not sure of the A♠.* Are the rivers"):
        Night("squid-game", 2).pot(6).show(*table[:3], "AS? AD 6C 7D", table[4], source="photo:0")
    turned = (
        Night("squid-game", 2).pot(6).show(*table, source="photo:0", confirmed=True, turned=True)
    )
    assert turned.state.net == (6, -6)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (lambda: Night("magnet", 9), "2 to 8 players"),
        (lambda: Night("scrotum", 10), "up to 9 players"),
        (lambda: Night("dealers-choice", 9).do("deal", variant="magnet"), "up to 8 players"),
        (lambda: Night("hi-lo").do("finish"), "finish it first"),
        (lambda: Night("hi-lo").do("showdown"), "what each player put in"),
        (lambda: Night("hi-lo").pot(5, folded=[0, 1, 2]), "Not everyone can fold"),
        (lambda: Night("hi-lo").pot(5, 0), "Bob put in nothing"),
        (lambda: Night("hi-lo").pot(-5), "must be from 0"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        move()


@pytest.mark.parametrize("name", ["1-hidden", "dealers-choice"])
def test_nobody_can_learn_an_exposed_card_before_the_showdown(name):
    game, hidden = find_game(name), 0
    for seed in range(10):
        for _, _, state, outcome in playout(game, NAMES[:3], {}, Random(seed), 100):
            if state.hand and state.hand.variant == "1-hidden" and state.hand.phase != "showdown":
                hidden += 1
                for seat in (0, 1, 2, None, SCREEN):
                    assert not game.may_watch(state, seat)
                    assert not any(prompt.pieces for prompt in offered(game, state, seat))
                    sent = json.encode([state, outcome, game.view(state, seat)])
                    assert not re.search(rb'"(10|[2-9JQKA])[SHDC]"', sent)
            else:
                assert game.may_watch(state, 0)
    assert hidden > 10


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.about.id)
def test_random_nights_conserve_chips_and_cards(game):
    showdowns, by_hand = 0, {"ledger": "hands", "blinds": "none"}
    most = VARIANTS[game.only].most_players if game.only else 8
    for seed, count in enumerate([2, 3, 5, most]):
        players = tuple(f"P{seat}" for seat in range(count))
        for before, move, after, _ in playout(game, players, by_hand, Random(seed), 50):
            assert sum(after.net) == 0
            if move.action == "showdown":
                showdowns += 1
                cards = [piece.label for zone in move.pieces.values() for piece in zone]
                assert len(cards) == len(set(cards)) <= 52
                for seat, chips in enumerate(before.hand.put_in):
                    assert after.net[seat] >= before.net[seat] - chips
            if after.hand and len(after.still_in(after.hand)) > 1:
                assert sum(after.hand.held) == count * VARIANTS[after.hand.variant].hole
    assert showdowns > 3
