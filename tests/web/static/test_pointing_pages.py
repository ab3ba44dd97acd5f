"""Point and read in real Chromium, whose camera is a film."""

from playwright.sync_api import expect

from companion.demo.drawing.table import draw, row
from companion.rules.engine.game import Move
from companion.vision.images import encode_jpeg
from scripts.data.sweeps import Hand, hand_held


def filmed(photo, hand):
    """As JPEGs, 30 a second."""
    return [jpeg for _, frame in hand_held(photo, hand) for jpeg in [encode_jpeg(frame)] * 6]


def held_over(kind, labels, width=130):
    return filmed(draw(row(kind, labels, 480, 360, width), (960, 720)), Hand(window=1, hold=8))


def challenge(phone, players=("Ann", "Bob")):
    session = phone.table.session
    session.start("bluff", list(players), {})
    session.move(session.match.revision, Move("claim", values={"claim": "pair of kings"}))
    session.move(session.match.revision, Move("challenge"))
    phone.open_game()
    phone.tap("Point")


def last_pieces(table):
    return sorted(
        seen.label for z in table.session.match.recent[0].move.pieces.values() for seen in z
    )


def test_one_tap_on_point_rules_a_challenge(camera_phone, table):
    phone = camera_phone(held_over("cards", ["KS", "2D", "KH", "9C"]))
    challenge(phone)
    expect(phone.page.locator(".banner")).to_contain_text("pair of kings is there")
    assert last_pieces(table) == ["2D", "9C", "KH", "KS"]
    expect(phone.page.locator(".viewfinder")).to_have_count(0)


def test_one_tap_on_point_scores_a_roll(camera_phone, table):
    phone = camera_phone(held_over("d6", ["5"], 70))
    table.session.start("less-is-more", ["Ann", "Bob"], {})
    phone.open_game()
    phone.tap("Point")
    expect(phone.page.locator("#game")).to_contain_text("Ann rolls 5")


def test_too_few_cards_are_labelled_and_wait_for_done(camera_phone, table):
    phone = camera_phone(held_over("cards", ["KS", "2D", "9C"]))
    challenge(phone)
    expect(phone.page.locator(".viewfinder [role=status]")).to_contain_text("3 of 4 cards")
    expect(phone.page.locator(".viewfinder svg text")).to_have_count(3)
    expect(phone.page.get_by_role("button", name="Done")).to_be_in_viewport()
    assert phone.accessibility_faults() == []
    phone.tap("Done")
    expect(phone.page.locator(".question")).to_be_visible()
    assert last_pieces(table) == []


def test_a_sweep_along_a_wide_table_adds_the_cards_up(camera_phone, table):
    labels = ["KS", "2D", "7H", "9C", "4S", "KH"]
    photo = draw(row("cards", labels, 1000, 330, 220), (2000, 660))
    phone = camera_phone(filmed(photo, Hand(window=0.6, speed=0.25, jolts=0)))
    challenge(phone, ["Ann", "Bob", "Cy"])
    expect(phone.page.locator(".banner")).to_contain_text("pair of kings is there", timeout=90_000)
    assert last_pieces(table) == sorted(labels)


def test_a_camera_that_is_not_allowed_is_explained_and_a_photo_still_works(camera_phone, table):
    phone = camera_phone(held_over("cards", ["KS"])[:2], allowed=False)
    challenge(phone)
    expect(phone.page.locator(".viewfinder")).to_contain_text("The camera was not allowed")
    phone.tap("Close")
    phone.photograph(draw(row("cards", ["KS", "2D", "KH", "9C"], 480, 360, 130), (960, 720)))
    expect(phone.page.locator(".banner")).to_contain_text("pair of kings is there")
