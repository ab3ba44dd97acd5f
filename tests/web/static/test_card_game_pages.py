import pytest
from playwright.sync_api import expect

from companion.pieces import DECK
from companion.rules.engine.game import Move
from tests.rules.games.sitting import seen
from tests.web.taps import do, shows, snap


def test_all_the_queens_men(phone):
    phone.start("queens-men", ["Ann", "Bob"])
    do(phone, "court", card="JS")
    do(phone, "court", card="JH")
    do(phone, "lend", cards=1)
    do(phone, "accept")
    do(phone, "challenge")
    snap(phone, "attack", "4C 9C")
    do(phone, "lent", lent=("9C",))
    snap(phone, "defend", "KS 5C")
    shows(phone, "#last .banner", "Ann holds")
    shows(phone, "#last", "on 9♣")

    do(phone, "challenge")
    do(phone, "attack", "4C 9C")
    do(phone, "defend", "KH", confirmed=True)
    shows(phone, "#last .banner", "Nothing answers 9♣")
    assert phone.accessibility_faults() == []
    do(phone, "draw")
    do(phone, "court", card="KH")

    do(phone, "draw")
    do(phone, "joker")
    do(phone, "attack", "5C")
    do(phone, "concede")
    do(phone, "draw")
    do(phone, "accept")
    do(phone, "court", card="QH")
    do(phone, "challenge")
    do(phone, "attack", "2D")
    do(phone, "concede")
    shows(phone, "#result", "Ann wins with every queen")


@pytest.mark.parametrize(
    ("variant", "drawn", "score"),
    [("classic", "JOKER", "6–0"), ("a", "9C", "5–0"), ("b", "9C 2S", "5–0")],
)
def test_draw(phone, table, variant, drawn, score):
    phone.start("draw", ["Ann", "Bob"], variant=variant, outs=True)
    (snap if variant == "classic" else do)(phone, "draw", "9H", "9H")
    shows(phone, "#status", "Both draw")
    do(phone, "draw", "3D", "KD")
    shows(phone, "#blocks", "outs in")
    (snap if variant == "b" else do)(phone, "draw", drawn)
    shows(phone, "#status", "Bob draws or folds: king high is behind pair of nines")
    do(phone, "fold")
    for point in range(1, int(score[0])):
        turned = {"seat-0": seen(DECK[point + 1]), "seat-1": seen(DECK[point])}
        table.session.move(table.session.match.revision, Move("draw", pieces=turned))
        phone.follow()
        do(phone, "fold")
    shows(phone, "#result", f"Ann wins {score}")


def test_renjie_poker(phone):
    phone.start("renjie", ["Ann"], outs=True)
    picker = phone.form("name")
    for key in ("H", "A"):
        picker.locator(f"[data-value='{key}']").click()
    shows(phone, "#dock", "16 of the 52")
    phone.tap("Name them")
    shows(phone, "#status", "hearts and aces")
    do(phone, "turn", "KS")
    shows(phone, "#last .banner", "K♠ to the dealer")
    snap(phone, "turn", "AH")
    do(phone, "name", cards=("2H", "5H", "9H", "JH", "QH"))
    do(phone, "turn-several", "2H KD 5H AS 9H JH")
    shows(phone, "#status", "The dealer draws 5 more cards")
    do(phone, "turn", "KC 2C 7D 8D 4S")
    shows(phone, "#result", "Ann wins with")
    shows(phone, "#result", "against set of kings")


def test_the_scorepad_and_the_night(phone):
    names = ["=1+1", "<script>", "Zoë 🎲"]
    phone.start("scorepad", names, target=20)
    do(phone, "round", **{"score-0": -4, "score-1": 7, "score-2": 12})
    shows(phone, "#status", "Zoë 🎲 leads")
    do(phone, "round", **{"score-1": 15})
    shows(phone, "#result", "<script> wins with 22")

    phone.page.goto("/night")
    expect(phone.page.locator("#standings bdi")).to_have_text(["<script>", "=1+1", "Zoë 🎲"])
    phone.page.fill("#name", "Di")
    phone.tap("Save")
    phone.tap("Remove =1+1")
    expect(phone.page.locator("#saved bdi")).to_have_text(["Di", "<script>", "Zoë 🎲"])
    with phone.page.expect_download() as download:
        phone.page.get_by_text("Games, CSV").click()
    assert '"Zoë 🎲","lost",12' in download.value.path().read_text("utf-8-sig")
    assert phone.accessibility_faults() == []
