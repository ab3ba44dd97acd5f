"""The teaching routes, and the page in Chromium at phone size."""

from playwright.sync_api import expect

from companion.demo.drawing.table import draw_table
from companion.pieces import V5Face
from companion.rules.engine.game import Move, Seen
from companion.vision.images import encode_jpeg
from tests.odd_cards import close_up, one_die, picture_card, table_with

ODD = picture_card()
IN_PLAY = table_with(("9D", 200, 300, 150, 5), (ODD, 620, 330, 150, 130))


def sure(table, image, kind="cards"):
    return sorted(each.label for each in table.recognisers.of(kind).read(image).pieces if each.sure)


def teach_joker(client):
    picture = client.post("/api/teaching/photo", data=encode_jpeg(close_up(ODD))).json["picture"]
    outline = client.post("/api/teaching/outline", json={"picture": picture["id"]}).json
    card = {"picture": picture["id"], "label": "JOKER", **outline}
    return client.post("/api/lessons/card", json=card)


def test_the_outline_of_a_whole_table_is_no_joker(host):
    host.post("/api/profiles", json={"name": "Mine"})
    photo = encode_jpeg(draw_table("cards", ["AS", "7D", "KC"], (1280, 900)))
    picture = host.post("/api/teaching/photo", data=photo).json["picture"]
    corners = [[30, 30], [1250, 30], [1250, 870], [30, 870]]
    card = {"picture": picture["id"], "label": "JOKER", "corners": corners}
    assert "holds whole cards" in host.post("/api/lessons/card", json=card).json["error"]


def test_a_profile_is_made_chosen_renamed_and_removed(table, host):
    assert "No profile is in use" in teach_joker(host).json["error"]
    first = host.post("/api/profiles", json={"name": " Red  deck "}).json["profile"]
    teach_joker(host)
    assert len(teach_joker(host).json["lessons"]) == 1
    assert sure(table, IN_PLAY) == ["9D", "JOKER"]

    assert host.post("/api/profiles", json={"name": "Blue"}).json["lessons"] == []
    assert sure(table, IN_PLAY) == ["9D"]
    host.post("/api/teaching/profile", json={"profile": first})
    assert sure(table, IN_PLAY) == ["9D", "JOKER"]

    renamed = host.put(f"/api/profiles/{first}", json={"name": "../=1+1"}).json
    assert [each["name"] for each in renamed["profiles"]] == ["../=1+1", "Blue"]
    assert host.delete(f"/api/profiles/{first}").json["profile"] is None
    assert sure(table, IN_PLAY) == ["9D"]
    assert len(list((table.store.folder / "profiles").iterdir())) == 1


def test_a_guest_removes_no_profile_and_only_their_own_lessons(host, guest, join):
    profile = guest.post("/api/profiles", json={"name": "Ours"}).json["profile"]
    (lesson,) = teach_joker(guest).json["added"]
    assert guest.delete(f"/api/profiles/{profile}").status_code == 403
    assert join().delete(f"/api/lessons/{lesson}").status_code == 403
    assert guest.delete(f"/api/lessons/{lesson}").json["lessons"] == []
    (lesson,) = teach_joker(guest).json["added"]
    assert host.delete(f"/api/lessons/{lesson}").json["lessons"] == []


def test_bad_requests_name_their_cause_and_change_nothing(guest):
    before = guest.post("/api/profiles", json={"name": "Ours"}).json
    picture = guest.post("/api/teaching/photo", data=encode_jpeg(close_up("QS"))).json["picture"][
        "id"
    ]
    far = [[1e300, 0], [0, 1e300], [5, 5], [-1e300, 9]]
    for path, body, cause in [
        ("profiles", {"name": " "}, "Every profile needs a name"),
        ("profiles", {"name": "x" * 41}, "at most 40"),
        ("profiles", {"name": "OURS"}, "already a profile called Ours"),
        ("teaching/profile", {"profile": "../x"}, "no such profile"),
        ("teaching/photo", {}, "not a picture"),
        ("teaching/photo?kind=d20", {}, "must be one of"),
        ("teaching/camera", {}, "No camera"),
        ("teaching/outline", {"picture": "gone"}, "no longer kept"),
        ("lessons/pieces", {"picture": picture, "labels": {}}, "at least one"),
        ("lessons/pieces", {"picture": picture, "labels": {"-1": "AS"}}, "in the picture"),
        ("lessons/pieces", {"picture": picture, "labels": {"0": "blank"}}, "not a label"),
        ("lessons/card", {"picture": picture, "label": "AS", "corners": far}, "not the corners"),
        ("lessons/none/keep", {}, "no longer among"),
    ]:
        response = guest.post(f"/api/{path}", json=body)
        assert response.status_code in (400, 404) and cause in response.json["error"], path
    tap = {"picture": picture, "point": [1e300, -4]}
    assert guest.post("/api/teaching/outline", json=tap).json == {"corners": None}
    assert guest.get("/api/teaching").json == before


def test_a_hidden_picture_cannot_be_seen_by_teaching_from_it(table, guest):
    guest.post("/api/profiles", json={"name": "Ours"})
    image = close_up("QS")
    picture = table.pictures.add(
        image, table.recognisers.of("cards").read(image), frozenset({None})
    )
    shown = {"picture": picture.id, "labels": {"0": "QS"}}
    assert guest.post("/api/lessons/pieces", json=shown).status_code == 403


def photograph(page, image):
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(image)}
    page.set_input_files("input[type=file]", photo)


def heading(page, words):
    page.get_by_role("heading", name=words).wait_for()


def begin(phone, way, name="My pieces"):
    phone.page.goto("/more")
    phone.page.get_by_role("link", name="Teach it my pieces").click()
    phone.page.get_by_role("button", name=way).click()
    phone.page.get_by_label("Name").fill(name)
    phone.tap("Make the profile")
    return phone.page


def test_a_joker_is_taught_on_a_phone_and_its_profile_removed(table, phone):
    name = "<script>Zoë 🎲"
    page = begin(phone, "A joker or an odd card", name)
    heading(page, "Show me the joker")
    photograph(page, close_up(ODD))
    heading(page, "Is this the card?")
    assert phone.accessibility_faults() == []

    corners, handle = (
        page.locator(".outline").get_attribute("points"),
        page.locator(".handle").first,
    )
    handle.hover()
    page.mouse.down()
    page.mouse.move(180, 200)
    page.mouse.up()
    assert page.locator(".outline").get_attribute("points") != corners
    page.locator(".picture").click()  # a tap on the card finds its corners again
    expect(page.locator(".outline")).to_have_attribute("points", corners)

    phone.tap("Teach it as a joker")
    phone.tap("Done")
    page.locator("[data-lesson=JOKER]").wait_for()
    assert sure(table, IN_PLAY) == ["9D", "JOKER"]
    assert page.locator(".chips [aria-pressed=true]").inner_text() == name
    assert phone.accessibility_faults() == []

    phone.tap("Change this one")
    phone.tap("Remove this profile")
    phone.tap("Remove", page.locator("dialog[open]"))
    page.locator("[data-lesson]").wait_for(state="detached")
    assert sure(table, IN_PLAY) == ["9D"]


def test_the_seven_faces_are_walked_through_and_a_slip_is_caught(table, new_phone):
    phone = new_phone(color_scheme="dark")
    page = begin(phone, "My V5 dice")
    heading(page, "A regular die, blank side up")
    photograph(page, one_die("success"))
    heading(page, "Is this the blank?")
    phone.tap("Take another")
    assert phone.accessibility_faults() == []
    for number, label in enumerate(V5Face, 1):
        page.get_by_label(f"Face {number} of 7").wait_for()
        photograph(page, one_die(label, 50 * number))
    heading(page, "Your dice are learned")
    assert [lesson.label for lesson in table.teacher.lessons] == list(V5Face)
    assert sure(table, draw_table("v5", list(V5Face), (960, 640)), "v5") == sorted(V5Face)


def test_a_misread_and_a_missed_card_are_put_right_and_forgotten_again(table, phone):
    page = begin(phone, "Something that is misread")
    heading(page, "Show me what is misread")
    photograph(
        page,
        table_with(("7H", 170, 320, 190, 0), (ODD, 480, 320, 190, 0), ("QS", 790, 320, 190, 0)),
    )
    phone.correct("7H", "2H")
    assert phone.accessibility_faults() == []
    page.locator(".picture").click()
    phone.tap("Say what it is")
    page.click("dialog .palette [data-label=JOKER]")
    page.get_by_role("button", name="are right: teach them").click()
    phone.tap("Done")
    expect(page.locator("[data-lesson]")).to_have_count(3)
    seven = table_with(("7H", 400, 300, 150, 30))
    assert [each.label for each in table.recognisers.of("cards").read(seven).pieces] == ["2H"]

    page.click("[data-lesson='2H']")
    phone.tap("Forget it")
    expect(page.locator("[data-lesson]")).to_have_count(2)
    assert (sure(table, seven), sure(table, IN_PLAY)) == (["7H"], ["9D", "JOKER"])


def test_a_correction_made_in_play_can_be_confirmed_on_the_page(table, phone):
    image = close_up("7H")
    picture = table.pictures.add(image, table.recognisers.of("cards").read(image), frozenset())
    table.teacher.learn_from(
        Move("judge", pieces={"table": (Seen("2H", source=f"{picture.id}:0"),)}), None
    )
    phone.page.goto("/teach")
    phone.page.get_by_label("Corrected in play").locator("[data-lesson='2H']").click()
    phone.tap("It is right: keep it")
    phone.tap("Make the profile")
    phone.page.get_by_label("Taught", exact=True).locator("[data-lesson='2H']").wait_for()
    assert table.teacher.unsaved == ()
