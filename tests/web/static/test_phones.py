"""The pages in real Chromium, at phone size."""

import pytest
from playwright.sync_api import expect

from companion.demo.dealer import set_up_demo
from companion.demo.drawing.table import draw_table
from companion.rules.engine.game import Move, Seen
from companion.table.recognition.grouping import assign
from tests.staged import BLANK, PHOTO, reading, stage


def claim(text):
    return Move("claim", values={"claim": text})


def challenged(table, text="pair of kings", claimant=0):
    table.session.move(
        table.session.match.revision, Move("aloud", values={"claim": text, "claimant": claimant})
    )


def verdict(phone):
    return phone.page.locator("#last .banner strong")


def test_bluff_is_played_to_its_end_with_a_photo_a_correction_and_an_undo(table, new_phone):
    ann, bo = new_phone(host=True), new_phone(color_scheme="dark")
    ann.start("bluff", ["Ann", "Bo"])
    ann.sit(0)
    bo.open_game()
    bo.page.click("#who [data-sit='1']")
    expect(ann.page.locator("#turn")).to_contain_text("Your turn")
    expect(bo.page.locator("[data-form=claim]")).to_have_count(0)

    for words in ("Claim", "Two pair", "9", "4"):
        ann.tap(words)
    expect(bo.page.locator("#turn")).to_contain_text("Your turn")
    expect(bo.page.get_by_role("button", name="Pair", exact=True)).to_have_count(0)
    bo.page.reload()
    expect(bo.page.locator("#seat")).to_have_text("Bo")
    bo.tap("Challenge")

    # The real recogniser reads this photo.
    expect(bo.page.locator("[data-form=reveal]")).to_be_visible()
    bo.photograph(draw_table("cards", ["9S", "9H", "4D", "4C"]))
    expect(verdict(ann)).to_have_text("Bo takes a chip")
    expect(ann.page.locator(".picture .mark.hit .box")).to_have_count(4)
    assert ann.page.request.get(ann.page.locator(".picture image").get_attribute("href")).ok

    ann.correct("4C", to="5C")
    expect(verdict(bo)).to_have_text("Ann takes a chip")
    assert table.session.match.state.chips == (3, 2)

    for _ in range(5):
        challenged(table)
        table.session.move(table.session.match.revision, Move("reveal", confirmed=True))
    challenged(table)
    one_king = Move("reveal", pieces={"table": (Seen("KS"),)}, confirmed=True)
    ann.follow()
    ann.play(one_king)
    expect(bo.page.locator("#result")).to_contain_text("Bo wins")
    bo.undo()
    expect(ann.page.locator("#result")).to_be_empty()
    ann.play(one_king)
    bo.tap("Play again")
    expect(ann.page.locator("#status")).to_contain_text("deals 4 cards")
    expect(ann.page.locator("#seat")).to_have_text("Ann")


def test_a_wide_table_takes_two_photos_and_the_referee_asks_between_them(table, phone):
    table.session.start("bluff", ["Ann", "Bo"], {})
    challenged(table)
    stage(table, "KS 2C 3D", "3D KH")
    phone.open_game()
    phone.photograph(b"a shopping list")
    expect(phone.page.locator(".form .problem")).to_contain_text("picture")
    phone.photograph(PHOTO)
    expect(phone.page.locator(".question")).to_contain_text("I see 3 of 4 cards")
    phone.photograph(PHOTO)
    expect(verdict(phone)).to_have_text("Bo takes a chip")
    expect(phone.page.locator(".picture")).to_have_count(2)
    assert table.session.match.recent[0].move.labels("table") == ("KS", "2C", "3D", "KH")


def test_what_the_camera_proposes_is_answered_in_a_tap_and_what_it_applies_can_be_undone(
    table, phone
):
    def propose(text):
        seen, match = reading(text), table.session.match
        shared = assign(seen, match.camera_prompt().pieces)
        return table.proposals.propose(match.revision, BLANK, seen, shared, auto=True)

    table.session.start("bluff", ["Ann", "Bo"], {})
    challenged(table)
    phone.open_game()
    assert propose("KS KH 2C 3D") == "applied"
    phone.tap("Undo", phone.page.locator("#toast"))
    expect(phone.page.locator("[data-form=reveal]")).to_be_visible()
    assert propose("KS QH?KH 2C 3D") == "asked"
    phone.page.click(".question [data-label=KH]")
    expect(verdict(phone)).to_have_text("Bo takes a chip")


def test_a_tap_gives_a_group_of_dice_to_a_player(table, phone):
    table.session.start("less-is-more", ["Ann", "Bo"], {"together": True})
    stage(table, reading("6 | 2", "d6"))
    phone.open_game()
    phone.photograph(PHOTO)
    phone.tap("Bo", phone.page.locator(".loose"))
    expect(verdict(phone)).to_have_text("Ann takes a die")


def test_hands_in_separate_photos_are_shown_before_they_are_judged(table, phone):
    stage(table, "7S 7H 3C 4D 9H", "KD 2C 5S 8D JH")
    phone.page.goto("/new/best-hand")
    phone.photograph(PHOTO)
    phone.page.locator(".loose [data-zone]").first.click()
    phone.photograph(PHOTO)
    expect(phone.page.locator(".question")).to_contain_text("I guessed")
    phone.tap("It is right as shown")
    expect(verdict(phone)).to_contain_text("1")


def test_the_quick_referee_rules_and_rules_again_after_a_correction(table, phone):
    stage(table, "7S 7H KD")
    phone.page.goto("/new/referee")
    phone.tap("Pair")
    phone.tap("7")
    phone.photograph(PHOTO)
    expect(phone.page.locator("#last .banner.good")).to_be_visible()
    phone.correct("7H", to="2H")
    expect(phone.page.locator("#last")).to_be_empty()
    phone.tap("It is right as shown")
    expect(phone.page.locator("#last .banner.bad")).to_be_visible()
    assert table.session.match is None


def test_a_double_tap_and_a_lost_answer_each_apply_once(table, phone):
    table.session.start("bluff", ["Ann", "Bo"], {})
    for rank in range(2, 6):
        table.session.move(table.session.match.revision, claim(f"pair of {rank}s"))
    phone.open_game()
    before = table.session.match.revision
    phone.page.dblclick("#undo", delay=40)
    phone.moved(before)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/api/undo", lose_the_answer, times=1)
    with phone.page.expect_response("**/api/undo") as retry:
        phone.page.click("#undo")
    assert retry.value.ok and len(table.session.match.recent) == 2


def test_a_tap_meant_for_the_screen_before_is_not_made_on_the_next(table, new_phone):
    phone = new_phone(has_touch=True)
    phone.page.add_init_script("performance.now = () => window.now ?? 0")
    table.session.start("bluff", ["Ann", "Bo"], {})
    for rank in (2, 3):
        table.session.move(table.session.match.revision, claim(f"pair of {rank}s"))
    phone.open_game()
    table.session.undo(table.session.match.revision)  # another phone, a blink sooner
    phone.follow()
    phone.page.tap("#undo")
    expect(phone.page.locator("#toast")).to_contain_text("has just moved on")
    assert len(table.session.match.recent) == 1
    phone.page.evaluate("window.now = 1000")
    phone.page.tap("#undo")
    expect(phone.page.locator("#undo")).to_be_disabled()


def test_a_phone_that_was_locked_catches_up(table, phone):
    def hide(hidden):
        phone.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    table.session.start("bluff", ["Ann", "Bo"], {})
    phone.open_game()
    hide(True)
    table.session.move(table.session.match.revision, claim("pair of 2s"))
    hide(False)
    expect(phone.page.locator("#status")).to_contain_text("Bo raises")


def test_names_stay_text(table, phone):
    names = ["<script>x()</script>", "=1+1", "Zoë 🎲", '"><img src=x>']
    phone.start("bluff", names)
    expect(phone.page.locator(".player bdi")).to_have_text(names)
    phone.play(claim("pair of twos"))
    for path in ("/", "/games/1", "/new/bluff", "/screen", "/night"):
        phone.page.goto(path)
        expect(phone.page.locator("main")).to_contain_text(names[0])
        expect(phone.page.locator("main img[src=x], main script")).to_have_count(0)


def test_the_shelf_is_filtered_by_players_and_by_pieces(phone):
    phone.page.goto("/")
    boxes = phone.page.locator(".box:visible")
    phone.page.select_option("#players-filter", "1")
    expect(boxes.filter(has_text="Renjie")).to_have_count(1)
    expect(boxes.filter(has_text="Less Is More")).to_have_count(0)
    phone.page.select_option("#players-filter", "3")
    phone.tap("Dice")
    expect(boxes.filter(has_text="Less Is More")).to_have_count(1)
    expect(boxes.filter(has_text="High Hand")).to_have_count(0)


def test_the_big_screen_follows_speaks_and_stays_awake(table, new_phone):
    screen = new_phone(viewport={"width": 1280, "height": 720}).page
    screen.add_init_script(
        """window.said = []; window.locks = 0;
        speechSynthesis.speak = (utterance) => said.push(utterance.text);
        speechSynthesis.getVoices = () => [];
        navigator.wakeLock.request = async () => locks++;"""
    )
    table.session.start("bluff", ["Ann", "Bo"], {})
    screen.goto("/screen")
    expect(screen.locator("#status")).to_contain_text("Ann deals")
    screen.check("#speak")
    challenged(table)
    table.session.move(table.session.match.revision, Move("reveal", confirmed=True))
    expect(screen.locator(".banner strong")).to_have_text("Ann takes a chip")
    table.session.move(table.session.match.revision, claim("pair of 2s"))
    expect(screen.locator("#status")).to_contain_text("Bo raises")
    expect(screen.locator("#earlier b")).to_have_text("Ann takes a chip")
    assert screen.evaluate("[said.length, said.at(-1).split('.')[0], locks]") == [
        2,
        "Ann takes a chip",
        1,
    ]
    expect(screen.locator("#code")).to_be_visible()
    expect(screen.locator("button")).to_have_count(0)


@pytest.mark.parametrize("name", ["Bluff", "Less Is More", "V5 roll counter"])
def test_the_demo_reads_a_drawn_table(table, phone, name):
    set_up_demo(table, seed=1)
    if name == "Bluff":
        challenged(table)
        phone.open_game()
    else:
        phone.page.goto("/")
        phone.put_on_table(f"Resume {name}")
    before = table.session.match.revision
    phone.tap("Read table")
    phone.moved(before)
    expect(phone.page.locator(".picture .box").first).to_be_visible()
