"""Each is played to its end on a phone: Yacht from drawn video, cribbage from photos and taps."""

from playwright.sync_api import expect

from companion.demo.drawing.table import draw, row
from companion.vision.camera.video import video_frames
from tests.web.taps import do, shows, snap
from tests.yacht_film import WAYS, film_turn, new_film

TURNS = {
    "full-house": ("33412 33+564 335+55", 21),
    "big-straight": ("23461 2346+5", 30),
    "yacht": ("66621 666+66", 50),
    "ones": ("11234", 2),
    "twos": ("22256", 6),
    "threes": ("31456", 3),
    "fours": ("44126", 8),
    "fives": ("55512", 15),
    "sixes": ("12234", 0),
    "four-of-a-kind": ("44443", 16),
    "little-straight": ("12345", 30),
    "choice": ("66542", 23),
}


def test_yacht_from_video_takes_one_tap_a_turn(phone, table, tmp_path):
    film, ends = new_film(3), []
    for number, (rolls, _) in enumerate(TURNS.values()):
        film_turn(film, rolls, WAYS[number % 3])
        ends.append(film.time - 0.15)
    phone.start("yacht", ["Ann"])
    frames = video_frames(film.write(tmp_path / "yacht.avi"))
    for end, (name, (rolls, points)) in zip(ends, TURNS.items(), strict=True):
        for time, image in frames:
            table.auto_referee.feed(image, time)
            if time >= end:
                break
        shows(phone, "#status", f"Roll {len(rolls.split())} of 3")
        key = phone.page.locator(f"#dock [data-value={name}]")
        expect(key.locator("small")).to_have_text(str(points))
        expect(key).to_be_in_viewport(ratio=1)
        if name == "full-house":
            expect(phone.page.locator("#blocks .piece small")).to_have_text(["kept"] * 3)
            assert phone.accessibility_faults() == []
        if name == "yacht":  # the sheet's own box does the same
            key = phone.page.locator("[data-line=Yacht] button")
        key.click()
        shows(phone, "#last", f"Ann scores {points}")
    shows(phone, "#result", "Ann scores 204")
    shows(phone, "[data-line=Total]", "204")


def test_cribbage_is_pegged_counted_aloud_and_won(phone, new_phone):
    phone.start("cribbage", ["Ann", "Bob"], target="61")
    other = new_phone()
    other.page.add_init_script(
        "localStorage.speak = 'on'; window.spoken = []; speechSynthesis.getVoices = () => [];"
        "speechSynthesis.speak = ({ text }) => spoken.push(text)"
    )
    other.open_game()
    for who, name, points in ((phone, "Ann", "2"), (other, "Bob", "3")):
        who.tap(points, who.page.get_by_role("group", name=name))
    shows(phone, ".peg-board", "Ann 2Bob 3")
    do(phone, "show")
    snap(phone, "hand", "5H KC KD 2S", "5S")
    shows(phone, "#last .banner", "Bob's hand scores 12")
    other.page.wait_for_function("() => spoken.join().includes('and a pair is twelve')")
    assert phone.accessibility_faults() == []
    phone.correct("2S", "5C")
    shows(phone, ".peg-board", "Bob 25")
    snap(phone, "hand", "AH 3H 7H QD")
    do(phone, "own-count", points=0)
    shows(phone, "#status", "Bob deals")
    do(phone, "peg", player="1", points=12)
    do(phone, "show")
    do(phone, "hand", "2H 4H 6H QH", "5S")
    do(phone, "hand", "5H 5C 5D JS")
    shows(other, "#result", "Bob wins, 61 to 17")


def test_the_counter_takes_one_photo(phone):
    phone.page.goto("/new/cribbage-counter")
    hand = row("cards", ["7H", "8C", "8D", "KS"], 700, 540, 150)
    phone.page.wait_for_selector(".form")
    phone.photograph(draw([*hand, *row("cards", ["2D"], 1600, 500, 150)]))
    shows(phone, "#last .banner", "Fifteen two, fifteen four, and a pair is six.")
    expect(phone.page.locator("#last .piece.hit")).to_have_count(6)
