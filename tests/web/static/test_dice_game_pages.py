from playwright.sync_api import expect

from tests.web.taps import do, shows, snap


def test_a_night_of_v5_rolls(phone):
    phone.start("v5", ["Ann", "Bob"], hunger=2)
    pool = "critical blank blank hunger-critical hunger-skull"
    do(phone, "roll", pool, who=0)
    do(phone, "credit", who=1)
    shows(phone, "#last .banner", "Messy if this wins, bestial if this fails")
    do(phone, "difficulty", difficulty=5)
    shows(phone, "#last .banner", "Bestial failure")
    expect(phone.page.locator("#last .piece.bad")).to_have_attribute("data-label", "hunger-skull")

    expect(phone.form("willpower").locator("[data-value='4']")).to_be_disabled()
    do(phone, "willpower", dice=("1", "2"))
    do(phone, "reroll", "success blank")
    shows(phone, "#last .banner", "Messy critical")
    expect(phone.page.locator("#last .piece.hit")).to_have_count(2)

    do(phone, "rouse", who=0)
    do(phone, "rouse-die", "blank")
    shows(phone, "#last .banner", "Ann's Hunger rises to 3")
    snap(phone, "roll", "success success success hunger-blank")
    shows(phone, "#last .banner", "3 successes")
    phone.correct("hunger-blank", "hunger-success")
    shows(phone, "#last .banner", "4 successes")
    shows(phone, "#last", "this pool should hold 2 Hunger dice. It has 1.")
    do(phone, "finish")
    shows(phone, "#result", "A night of 2 rolls")


def test_v5_with_numbered_dice_and_a_correction(phone):
    phone.start("v5", ["Ann"], dice="v5-numbered")
    do(phone, "roll", "10 6 3 hunger-9", difficulty=4)
    shows(phone, "#last .banner", "Failure")
    phone.correct("3", "10")
    shows(phone, "#last .banner", "Critical")
    assert phone.accessibility_faults() == []


def test_less_is_more_in_turn_with_a_photo_a_correction_and_an_undo(phone):
    phone.start("less-is-more", ["Ann", "Bob"])
    for roll in ("3", "3"):
        do(phone, "roll", roll)
    shows(phone, "#last .banner", "Ann and Bob tie")
    do(phone, "roll", "2")
    snap(phone, "roll", "1")
    shows(phone, "#last .banner", "Bob takes a die")
    phone.correct("1", "5")
    shows(phone, "#last .banner", "Ann takes a die")
    for roll in ("1 2", "4", "1 1 2", "6"):
        do(phone, "roll", roll)
    shows(phone, "#result", "Ann loses with 4 dice")
    phone.undo()
    do(phone, "roll", "3")
    shows(phone, "#result", "Ann loses with 3 dice")


def test_less_is_more_with_v5_dice_all_at_once(phone):
    phone.start("less-is-more", ["Ann", "Bob"], dice="v5", supply=4, hunger=1, together=True)
    do(phone, "roll-all", "success", "critical")
    snap(phone, "roll-all", "blank blank", "success")
    shows(phone, "#last .banner", "Ann takes a Hunger die")
    do(phone, "roll-all", "critical critical hunger-skull", "blank")
    shows(phone, "#last .banner", "Skulls lose first")
    shows(phone, "#result", "Ann loses with 4 dice")
