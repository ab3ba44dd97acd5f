"""What the camera may do to a game unasked, and when it must ask instead."""

from dataclasses import replace

import pytest

from companion.demo.drawing.table import Placed, row
from companion.rules.engine.game import Move, Seen
from companion.table.recognition.zones import CameraZone
from companion.table.table import Table
from scripts.data.films.film import Film
from tests.oracle import SMALL, Oracle

PLAYERS = ["Ann", "Bob", "Cy"]


class Filmed:
    def __init__(self, table, game, kind, players=PLAYERS, lying=(), **options):
        self.table, self.film = table, Film(kind, 3, SMALL)
        self.film.now = replace(self.film.now, pieces=lying)
        self.film.shots.clear()
        self.oracle = Oracle(self.film)
        table.recognisers.load = lambda kind: self.oracle
        table.session.start(game, players, options)
        self.play(0.8)

    def play(self, seconds=0.2):
        self.film.wait(seconds)
        for frame in self.oracle.frames():
            self.table.auto_referee.feed(*frame)

    def miss(self, seconds):
        """The camera is off for what has been filmed, and for some seconds more."""
        self.film.wait(seconds)
        self.oracle.played = len(self.film.shots)
        self.play(1.5)

    def roll(self, *faces):
        self.film.roll(faces, pause=0.6)
        self.play()

    def lay(self, *labels, y=130):
        self.film.lay(*row("cards", labels, 384, y, 80))
        self.play()

    def move(self, action, **more):
        self.table.session.move(self.table.session.match.revision, Move(action, **more))
        self.play()

    def challenge(self):
        self.move("claim", values={"claim": "pair of kings"})
        self.move("challenge")

    def accept(self):
        self.move(
            self.table.proposals.current.action, pieces=self.table.proposals.current.draft.zones
        )

    def undo(self):
        self.table.session.undo(self.table.session.match.revision)
        self.play()

    def taken(self):
        """The pieces of each move that stands, oldest first, starred if applied unasked."""
        entries = [
            entry for entry in reversed(self.table.session.match.recent) if entry.move.pieces
        ]
        return [words(entry.move.pieces) + "*" * entry.auto for entry in entries]

    def asked(self):
        return self.table.proposals.current and words(self.table.proposals.current.draft.zones)


def words(zones):
    return " / ".join(" ".join(sorted(seen.label for seen in held)) for held in zones.values())


@pytest.fixture
def dice(table):
    return Filmed(table, "less-is-more", "d6")


@pytest.fixture
def bluff(table):
    return Filmed(table, "bluff", "cards", PLAYERS[:2])


def test_a_roll_is_applied_once_and_the_same_value_again_is_the_next_players(dice):
    dice.roll("4")
    dice.film.cover()
    dice.play(1)
    assert dice.taken() == ["4*"] and not dice.asked()
    dice.roll("4")
    assert dice.taken() == ["4*", "4*"]


def test_dice_that_are_left_lying_are_not_counted_again(dice):
    dice.roll("4")
    dice.film.throw([Placed("d6", "2", 80, 80, 36)], keep=True)
    dice.play()
    assert dice.taken() == ["4*", "2*"]


def test_a_wrong_count_is_a_question_and_the_roll_that_follows_is_applied(dice):
    dice.roll("4", "5")
    assert dice.taken() == [] and dice.asked() == "4 5"
    assert "expected 1" in dice.table.proposals.current.draft.question.text
    dice.roll("3")
    assert dice.taken() == ["3*"]


def test_an_unsure_roll_is_asked_about_and_the_next_is_not_slipped_into_its_place(dice):
    dice.oracle.tamper = lambda pieces: [replace(piece, sure=False) for piece in pieces]
    dice.roll("4")
    dice.film.sweep()
    dice.play()
    assert dice.asked() == "4"
    dice.oracle.tamper = lambda pieces: pieces
    dice.roll("6")
    dice.film.cover()
    dice.play()
    assert dice.taken() == [] and dice.asked() == "6"


def test_a_die_that_a_nudge_brings_into_view_is_not_a_roll(dice):
    dice.film.now = replace(dice.film.now, shift=-40)
    dice.film.wait(1)
    dice.film.now = replace(dice.film.now, pieces=(Placed("d6", "5", 20, 200, 36),))
    dice.film.wait(1)
    dice.film.now = replace(dice.film.now, shift=-15 + 6j)
    dice.play(1)
    assert dice.taken() == [] and dice.asked() == "5"


def test_always_confirm_asks_every_time_and_offers_each_roll_once(dice):
    dice.table.camera_setup.set_always_confirm(True)
    dice.roll("4")
    assert dice.taken() == [] and dice.asked() == "4"
    dice.accept()
    assert dice.taken() == ["4"] and not dice.asked()


def test_an_undone_reading_is_not_applied_again_but_a_new_roll_is(dice):
    dice.roll("4")
    dice.undo()
    assert dice.taken() == [] and dice.asked() == "4"
    dice.roll("2")
    assert dice.taken() == ["2*"]


def test_a_roll_that_was_tapped_in_before_it_settled_is_not_the_next_players(dice):
    dice.film.throw([Placed("d6", "5", 300, 200, 36)])
    del dice.film.shots[-14:]
    dice.play(0)
    dice.table.session.move(
        dice.table.session.match.revision, Move("roll", pieces={"roll": (Seen("5"),)})
    )
    dice.film.pass_hand()
    dice.play()
    assert dice.taken() == ["5"]


def test_dice_that_appeared_while_the_camera_was_lost_are_asked_about(dice):
    dice.film.roll(["6"])
    dice.miss(3)
    assert dice.taken() == [] and dice.asked() == "6"


def test_everyone_rolls_at_once_into_their_zones(table):
    thirds = [
        CameraZone("player", (n / 3, 0, (n + 1) / 3, 1), name) for n, name in enumerate(PLAYERS)
    ]
    table.camera_setup.set_zones(tuple(thirds))
    game = Filmed(table, "less-is-more", "d6", together=True)
    game.film.throw([Placed("d6", face, 130 + 256 * n, 200, 36) for n, face in enumerate("625")])
    game.play()
    assert game.taken() == ["6 / 2 / 5*"]


def test_with_no_zones_one_tap_for_each_group_is_remembered(table):
    game = Filmed(table, "less-is-more", "d6", together=True)
    game.film.throw([Placed("d6", "3", 130 + 256 * n, 200, 36) for n in range(3)])
    game.play()
    groups = table.proposals.current.draft.loose
    game.move("roll-all", pieces={f"seat-{n}": group for n, group in enumerate(reversed(groups))})
    again = [Placed("d6", face, 150 + 256 * n, 260, 36, 30) for n, face in enumerate("625")]
    game.film.throw(again, pause=0.6)
    game.play()
    assert game.taken() == ["3 / 3 / 3", "5 / 2 / 6*"]


def test_cards_add_up_and_are_judged_when_all_are_there(bluff):
    bluff.challenge()
    bluff.lay("KS", "2D")
    assert bluff.taken() == [] and bluff.asked() == "2D KS"
    bluff.lay("KH", "9C", y=300)
    assert bluff.taken() == ["2D 9C KH KS*"]


def test_cards_may_be_turned_up_before_the_challenge_but_answer_only_one(bluff):
    bluff.lay("KS", "2D", "KH", "9C")
    assert not bluff.asked()
    bluff.challenge()
    assert bluff.taken() == ["2D 9C KH KS*"]
    bluff.challenge()
    bluff.lay("5S", y=300)  # with the old four, as many as this round dealt
    assert bluff.taken() == ["2D 9C KH KS*"] and bluff.asked() == "5S"


def test_cards_with_no_claim_are_listed_unasked_and_spent_by_a_tap_on_the_loser(bluff):
    bluff.lay("KS", "2D", "KH", "9C")
    assert bluff.taken() == ["2D 9C KH KS*"]
    bluff.move("loser", values={"loser": 0})
    bluff.lay("5S", y=300)
    assert bluff.asked() == "5S"
    bluff.move("loser", values={"loser": 1})
    assert not bluff.asked()


def test_an_undone_verdict_waits_for_a_person(bluff):
    bluff.challenge()
    bluff.lay("KS", "2D", "KH", "9C")
    bluff.undo()
    assert bluff.taken() == [] and bluff.asked() == "2D 9C KH KS"


def test_a_growing_hand_gives_only_its_new_card(table):
    game = Filmed(table, "renjie", "cards", ["Ann"])
    [prompt] = [each for each in table.session.match.prompts(None) if not each.minor]
    game.move(prompt.action, values={prompt.fields[0].name: ("AS", "KS")})
    game.lay("2D")
    game.lay("9C", y=300)
    assert game.taken() == ["2D*", "9C*"]


def test_zones_and_the_camera_are_remembered(tmp_path):
    areas = (
        CameraZone("tray", (0.1, 0.1, 0.5, 0.5)),
        CameraZone("player", (0.5, 0, 1, 1), "Zoë 🎲"),
    )
    first = Table(tmp_path)
    first.camera_setup.set_zones(areas)
    first.camera_setup.use_camera("phone")
    first.close()
    second = Table(tmp_path)
    second.camera_setup.open_camera()
    second.auto_referee.start()
    assert (
        second.camera_setup.settings.places.zones == areas and second.camera.source.kind == "phone"
    )
    second.close()


def tap_in(game, *faces):
    game.move("roll", pieces={"roll": tuple(map(Seen, faces))})


def question(game):
    return game.table.proposals.current.draft.question


def throw_unread(game, *faces):
    game.oracle.tamper = lambda pieces: []
    game.roll(*faces)
    game.film.sweep(1.2)
    game.play()
    game.oracle.tamper = lambda pieces: pieces


def test_a_throw_that_was_not_read_is_a_question_and_the_next_is_not_put_in_its_place(dice):
    throw_unread(dice, "4")
    assert question(dice).text.startswith("I missed a roll") and question(dice).refusal
    dice.roll("6")
    assert dice.taken() == [] and dice.asked() == "6"
    assert "The roll before this one was not counted" in question(dice).text
    tap_in(dice, "4")
    assert dice.taken() == ["4"] and dice.asked() == "6"
    dice.accept()
    dice.roll("2")
    assert dice.taken() == ["4", "6", "2*"]


def test_once_a_missed_roll_is_tapped_in_the_next_is_applied_unasked(dice):
    throw_unread(dice, "4")
    tap_in(dice, "4")
    assert dice.table.proposals.current is None
    dice.roll("6")
    assert dice.taken() == ["4", "6*"]


def test_a_roll_with_a_die_that_was_not_read_is_asked_about_though_the_count_fits(dice):
    dice.oracle.tamper = lambda pieces: [die for die in pieces if die.label != "5"]
    dice.roll("4", "5")
    assert dice.taken() == [] and "could not read" in question(dice).text


def test_what_a_hand_leaves_of_too_many_dice_is_not_applied_unasked(dice):
    both = [Placed("d6", "4", 200, 200, 36), Placed("d6", "5", 560, 200, 36)]
    dice.film.throw(both)
    dice.play()
    dice.film.now = replace(dice.film.now, pieces=tuple(both[:1]))
    dice.play(1.5)
    assert dice.taken() == [] and dice.asked() == "4"


def test_a_full_disk_is_reported_as_such_and_the_reading_is_kept(dice):
    database = dice.table.store.database
    database.query("PRAGMA query_only = ON")
    dice.roll("4")
    dice.film.sweep()
    dice.play()
    assert dice.taken() == [] and dice.asked() == "4"
    assert "not saved" in question(dice).text and not question(dice).refusal
    database.query("PRAGMA query_only = OFF")
    dice.accept()
    assert dice.taken() == ["4"]


def test_cards_that_lay_there_from_the_start_are_judged_once_someone_challenges(table):
    lying = tuple(row("cards", ["KS", "2D", "KH", "9C"], 384, 130, 80))
    game = Filmed(table, "bluff", "cards", PLAYERS[:2], lying=lying)
    assert game.taken() == []
    game.challenge()
    assert game.taken() == ["2D 9C KH KS*"]


def test_a_missed_roll_is_still_asked_about_after_someone_joins(dice):
    throw_unread(dice, "4")
    dice.move("join", values={"name": "Di"})
    assert question(dice).text.startswith("I missed a roll")
    dice.roll("6")
    assert dice.taken() == [] and dice.asked() == "6"


def test_a_roll_that_is_undone_and_redone_is_not_offered_to_the_next_player(dice):
    dice.roll("4")
    dice.undo()
    dice.table.session.redo(dice.table.session.match.revision)
    dice.play()
    assert dice.taken() == ["4*"] and not dice.asked()
