"""Three small phones acting at once, in each kind of game, in real Chromium."""

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import Move, Seen
from companion.table.session.edits import Edit
from tests.web.taps import do, shows

PLAYERS = ["Ann", "Bo", "Cy"]
SMALL = {"width": 360, "height": 640}


@pytest.fixture
def sit_down(table, new_phone):
    """Starts a game, and gives a phone in each seat. One left over plays for everyone."""

    def start(kind, players=PLAYERS, **options):
        table.session.start(kind, players, options)
        phones = [new_phone(host=not at, viewport=SMALL) for at in range(3)]
        for at, phone in enumerate(phones):
            phone.open_game()
            phone.page.click(f"#who [data-sit='{at if at < len(players) else 'table'}']")
            expect(phone.page.locator("#who")).to_be_empty()
        for phone in phones:
            phone.page.wait_for_timeout(100)  # until it has heard of the last seat
        return phones

    return start


def lines(table):
    return [entry.outcome.text for entry in reversed(table.session.match.recent)]


def key(phone, label):
    phone.page.click(f"#dock .palette [data-label='{label}']")


def entered(phone):
    return phone.page.locator("#dock [data-piece]")


def score(phone, side, points):
    phone.page.fill(f"#dock [data-field='score-{side}'] input", str(points))


def test_each_sends_their_own_score_and_an_early_round_is_put_right(sit_down, table):
    ann, bo, cy = phones = sit_down("scorepad", title="Skyjo")
    for first in (1, 4):
        for side, phone in enumerate(phones):
            phone.follow()
            expect(phone.page.locator("#dock .stepper")).to_have_count(1)
            score(phone, side, first + side)
        ann.tap("Send mine")
        shows(cy, "#dock .progress", "Waiting for Bo, Cy")
        cy.page.reload()
        bo.tap("Send mine")
        shows(cy, "#dock .progress", "Waiting for Cy")
        revision = table.session.match.revision
        cy.tap("Send mine")
        cy.moved(revision)
    assert lines(table) == ["Round 1: Ann 1, Bo 2, Cy 3.", "Round 2: Ann 4, Bo 5, Cy 6."]

    bo.follow()
    bo.page.locator("#blocks tbody tr").first.click()
    bo.page.click("dialog [aria-label='Bo: change the sign']")
    bo.page.click("dialog [data-field='score-1'] input")
    bo.page.keyboard.type("7")
    bo.tap("Save the change")
    shows(ann, "#toast", "Bo changed “Round 1: Ann 1, Bo 2, Cy 3” to “Round 1: Ann 1, Bo -7, Cy 3”")
    assert table.session.match.state.totals == (5, -2, 9)

    score(cy, 2, 50)
    cy.tap("End the game")
    shows(cy, "dialog [data-unfinished]", "is not in the game yet")
    cy.page.click("dialog [data-yes]")
    shows(ann, "#result", "Cy wins with 9")
    table.session.start("bluff", PLAYERS, {})
    ann.page.goto("/night")
    ann.page.click("#past a:has-text('Skyjo')")
    expect(ann.page.locator("#sheet tfoot td")).to_have_text(["5", "-2", "9"])


def test_v5_rolls_are_entered_side_by_side_and_outlast_a_reload_and_an_undo(sit_down, table):
    ann, bo, cy = sit_down("v5", hunger=0)
    for phone, face in ((ann, "success"), (bo, "critical"), (cy, "blank")):
        key(phone, face)
        key(phone, "success")
    ann.tap("Count")
    bo.moved(1)
    bo.page.click("#rules")
    bo.page.go_back()
    cy.page.reload()
    cy.undo()
    shows(ann, "#toast", "Cy undid: Ann rolls 2 dice")
    ann.page.click("#redo")
    shows(cy, "#toast", "Ann redid")
    for phone in (bo, cy):
        expect(entered(phone)).to_have_count(2)
    bo.tap("Count")
    cy.tap("Count")
    expect(entered(cy)).to_have_count(0)
    expect(entered(bo)).to_have_count(0)
    assert sorted((roll.seat, roll.labels[0]) for roll in table.session.match.state.rolls) == [
        (0, "success"),
        (1, "critical"),
        (2, "blank"),
    ]


def test_each_sends_their_own_dice_and_any_of_them_is_fixed_in_two_taps(sit_down, table):
    ann, bo, cy = sit_down("less-is-more", together=True, supply=9)
    for phone, face in ((cy, "5"), (ann, "2"), (bo, "4")):
        key(phone, face)
    shows(cy, "#last .banner", "Ann takes a die")
    cy.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    cy.correct("4", "1")
    shows(ann, "#last .banner", "Bo takes a die")
    assert cy.page.evaluate("taps") == 2


def test_an_earlier_players_die_is_fixed_after_the_next_has_rolled(sit_down, table):
    ann, bo, cy = sit_down("less-is-more")
    key(ann, "2")
    bo.moved(1)
    key(bo, "4")
    shows(cy, "#blocks", "Bo: 4")
    cy.page.locator("#blocks button:has([data-label='2'])").first.click()
    cy.page.click("dialog .palette [data-label='6']")
    shows(ann, "#blocks", "Ann: 6")
    assert lines(table) == ["Ann rolls 6.", "Bo rolls 4."]


def test_each_sends_their_own_opening_card_in_draw(sit_down, table):
    ann, bo, onlooker = sit_down("draw", PLAYERS[:2])
    for phone in (ann, bo):
        phone.tap("Tap in")
    bo.page.click("dialog .palette [data-label='KS']")
    shows(onlooker, "#dock .progress", "Waiting for Ann")
    ann.page.click("dialog .palette [data-label='7H']")
    shows(onlooker, "#status", "Ann draws or folds")
    assert lines(table) == ["Ann turns 7♥. Bo turns K♠."]


def test_two_taps_on_the_loser_give_one_chip_and_a_newcomer_joins(sit_down, table, new_phone):
    ann, bo, cy = sit_down("bluff")
    bo.page.context.set_offline(True)
    bo.tap("Cy", bo.page.locator("#dock"))
    shows(bo, "#unsent", "Not sent yet")
    ann.tap("Cy", ann.page.locator("#dock"))
    cy.moved(1)
    bo.page.context.set_offline(False)
    expect(bo.page.locator("#unsent")).to_be_empty()
    assert table.session.match.state.chips == (2, 2, 3)

    di = new_phone(viewport=SMALL)
    di.open_game()
    di.tap("I am new")
    di.page.fill("dialog .typed input", "Di")
    di.tap("Join")
    expect(di.page.locator("#seat")).to_have_text("Di")
    bo.page.click("#seat")
    bo.tap("Sit out: Bo")
    shows(ann, "#blocks", "Sitting out")
    assert table.session.match.state.chips == (2, 2, 3, 3)

    ann.page.click("#seat")
    ann.tap("End the game now")
    ann.tap("End it, and count it as it stands")
    shows(di, "#result", "Ann wins as the game stands")
    ann.page.goto("/new/less-is-more")
    ann.put_on_table("Start")
    shows(di, "#game-name", "Less Is More")
    expect(di.page.locator("#seat")).to_have_text("Di")


def test_a_showdown_being_tapped_in_outlasts_a_muck_and_a_reload(sit_down, table):
    ann, bo, cy = sit_down("pineapple")
    do(ann, "close", seat=0)
    bo.follow()
    do(bo, "stakes", seat=1, **{f"put-{seat}": 10 for seat in range(3)})
    ann.follow()
    field = table.session.match.camera_prompt().pieces
    cards = {"board": "2C 7D 9H JS 3S", "seat-0": "AS AD", "seat-1": "KS KD"}
    ann.tap_in(ann.form("showdown"), field, {zone: text.split() for zone, text in cards.items()})
    cy.follow()
    do(cy, "fold", seat=2, player=2)
    ann.follow()
    ann.page.reload()
    expect(entered(ann)).to_have_count(9)
    ann.tap("Judge")
    shows(cy, "#last .banner", "Ann wins 30")


def test_a_correction_made_while_the_wifi_is_down_looks_unsent_and_is_retried(sit_down, table):
    ann, bo, _ = sit_down("less-is-more")
    table.session.move(1, Move("roll", pieces={"roll": (Seen("2"),)}))
    bo.follow()
    bo.page.context.set_offline(True)
    bo.correct("2", "5")
    shows(bo, "#unsent", "Not sent yet")
    assert lines(table) == ["Ann rolls 2."]
    bo.page.context.set_offline(False)
    shows(ann, "#toast", "Bo changed “Ann rolls 2” to “Ann rolls 5”")


def test_replacing_a_game_asks_first_tells_the_others_and_uncovers_nothing(sit_down, table):
    ann, bo, cy = sit_down("1-hidden")
    bo.page.goto("/new/scorepad")
    bo.tap("Start")
    shows(bo, "dialog", "1 Hidden")
    assert table.session.match.record.kind == "1-hidden"
    bo.tap("Change the game")
    shows(cy, "#toast", "Bo started Scorepad. 1 Hidden is paused.")
    shows(ann, "#cover", "The camera is covered")
    assert not table.session.may_watch(0)


def test_the_performer_and_the_audience_of_a_trick_see_different_things(table, new_phone):
    performer, *audience = (new_phone(viewport=SMALL) for _ in range(3))
    for phone in audience:
        phone.page.goto("/")
    performer.page.goto("/new/upside-down")
    performer.page.fill("#name", "Ann")
    performer.tap("Add")
    performer.put_on_table("Start")
    for phone in audience:
        phone.page.wait_for_url("**/play")
        phone.follow()
        expect(phone.page.locator("#dock button")).to_have_count(0)
    expect(performer.page.locator("#dock .primary").first).to_be_in_viewport()


def test_the_night_follows_the_table_with_standings_for_each_game(table, phone):
    phone.page.goto("/night")
    for title, winner in (("Hearts", 0), ("Darts", 1)):
        table.session.start("scorepad", PLAYERS, {"title": title, "target": 5})
        round_ = Move("round", values={f"score-{winner}": 5})
        table.session.move(table.session.match.revision, round_)
    expect(phone.page.locator("#by-game caption")).to_have_text(["Darts", "Hearts"])
    expect(phone.page.locator("#by-game .leader bdi")).to_have_text(["Bo", "Ann"])


def test_a_name_added_before_the_script_has_come_stays_in_its_box(phone):
    phone.page.route("**/setup.js", lambda route: route.abort())
    phone.page.goto("/new/bluff")
    phone.page.fill("#name", "Ann")
    phone.tap("Add")
    phone.page.wait_for_timeout(300)
    expect(phone.page.locator("#name")).to_have_value("Ann")


def test_names_typed_at_set_up_outlast_a_look_at_the_rules(phone):
    phone.page.goto("/new/bluff")
    for name in PLAYERS:
        phone.page.fill("#name", name)
        phone.tap("Add")
    phone.page.click("header a:has-text('Rules')")
    phone.page.go_back()
    expect(phone.page.locator("#players bdi")).to_have_text(PLAYERS)


def test_a_grid_is_tapped_in_with_its_next_place_marked(table, phone):
    table.session.start("tic-tac-toe", PLAYERS[:2], {})
    for action in ("close", "pot"):
        table.session.move(table.session.match.revision, Move(action))
    phone.open_game()
    phone.tap("Tap in")
    for label in ("2C", "7D", "9H", "JS"):
        phone.page.click(f"dialog .palette [data-label='{label}']")
    places = phone.page.locator("dialog .held.grid > *")
    expect(places).to_have_count(9)
    expect(places.nth(4)).to_have_class("next-place")
    assert places.nth(4).bounding_box()["y"] > places.nth(1).bounding_box()["y"]


def test_a_score_being_typed_stays_in_its_round_when_an_earlier_one_is_removed(sit_down, table):
    ann, *_ = sit_down("scorepad")
    for _ in range(2):
        table.session.move(table.session.match.revision, Move("round"))
    ann.follow()
    score(ann, 0, 77)
    table.session.edit(Edit(entry=table.session.match.recent[1].id, remove=True))
    shows(ann, "#dock h2", "Round 2")
    expect(ann.page.locator("#dock .stepper input")).to_have_value("77")
