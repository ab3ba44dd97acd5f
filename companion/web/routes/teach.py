"""Teaching the table its pieces: the page, profiles and lessons."""

import numpy as np
from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from companion.errors import UnreadableError
from companion.pieces import LABELS, parse_kind
from companion.table.recognition.drafts import Shot
from companion.table.recognition.pictures import Picture
from companion.table.storage.store import NotFoundError
from companion.vision.images import decode_image
from companion.vision.reading import Kind, Point
from companion.vision.teaching.dice import with_unread_dice
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.outlines import outline_at
from companion.vision.teaching.portraits import card_lesson
from companion.vision.teaching.recognisers import lesson_from
from companion.web.context import (
    body,
    current_camera,
    current_match,
    current_phone,
    current_photo_reader,
    current_pictures,
    current_recognisers,
    current_seat,
    current_session,
    current_teacher,
    host_only,
    reply,
)

blueprint = Blueprint("teach", __name__)


class _Named(Struct):
    name: str
    keeps_corrections: bool = False


class _Choice(Struct):
    profile: str | None


class _Tap(Struct):
    picture: str
    point: Point | None = None


class _Pieces(Struct):
    picture: str
    labels: dict[int, str]
    """By position among the picture's pieces."""


class _Card(Struct):
    picture: str
    label: str
    corners: tuple[Point, Point, Point, Point]


@blueprint.get("/teach")
def page() -> str:
    return render_template("teach.html")


@blueprint.get("/api/teaching")
def teaching() -> Response:
    return _teaching()


@blueprint.post("/api/teaching/profile")
def choose() -> Response:
    choice = body(_Choice)
    with current_teacher().profiles() as profiles:
        profiles.choose(choice.profile)
    return _teaching()


@blueprint.post("/api/profiles")
def create_profile() -> Response:
    named = body(_Named)
    with current_teacher().profiles() as profiles:
        profiles.create(named.name, named.keeps_corrections)
    return _teaching()


@blueprint.put("/api/profiles/<profile_id>")
def change_profile(profile_id: str) -> Response:
    named = body(_Named)
    with current_teacher().profiles() as profiles:
        profiles.change(profile_id, named.name, named.keeps_corrections)
    return _teaching()


@blueprint.delete("/api/profiles/<profile_id>")
@host_only
def remove_profile(profile_id: str) -> Response:
    with current_teacher().profiles() as profiles:
        profiles.remove(profile_id)
    return _teaching()


@blueprint.post("/api/teaching/<any(photo, camera):source>")
def look(source: str) -> Response:
    kind = parse_kind(request.args.get("kind", "cards"))
    if not current_teacher().can_teach(kind):
        raise UnreadableError(
            "These pieces are read by the host's own detector, which takes no lessons."
        )
    if source == "camera" and not current_session().may_watch(current_seat()):
        abort(403, "The camera would show you what you may not know just now. Take a photo.")
    photo = request.get_data(cache=False)
    with current_photo_reader().turn():
        blind = current_session().blind_seats()
        if source == "photo":
            image, owner = decode_image(photo), current_phone().id
        else:
            image, owner = current_camera().snapshot(), ""
        reading = current_recognisers().of(kind).read(image)
        if kind != "cards":
            reading = with_unread_dice(reading, image)
        picture = current_pictures().add(image, reading, blind, owner)
    pieces = [{"label": piece.label, "sure": bool(piece.sure)} for piece in reading.pieces]
    return reply({"picture": Shot.of(picture), "pieces": pieces})


@blueprint.post("/api/teaching/outline")
def outline() -> Response:
    tap = body(_Tap)
    picture = _picture(tap.picture)
    with current_photo_reader().turn():
        quad = outline_at(picture.image(), tap.point)
    return reply({"corners": None if quad is None else quad.round().tolist()})


@blueprint.post("/api/lessons/pieces")
def teach_pieces() -> Response:
    shown = body(_Pieces)
    picture = _picture(shown.picture)
    kind, pieces = picture.reading.kind, picture.reading.pieces
    if not shown.labels or not all(0 <= at < len(pieces) for at in shown.labels):
        raise UnreadableError("Name at least one piece, and only pieces that are in the picture.")
    named = [(pieces[at], _checked(label, kind)) for at, label in shown.labels.items()]
    with current_photo_reader().turn():
        image = picture.image()
        lessons = [lesson_from(image, kind, piece, label) for piece, label in named]
    return _teach([lesson for lesson in lessons if lesson])


@blueprint.post("/api/lessons/card")
def teach_card() -> Response:
    card = body(_Card)
    picture, label = _picture(card.picture), _checked(card.label, "cards")
    corners = np.clip(card.corners, -1e6, 1e6).astype(np.float32)
    with current_photo_reader().turn():
        return _teach([card_lesson(picture.image(), corners, label, picture.reading.pieces)])


@blueprint.get("/api/lessons/<lesson_id>/picture")
def lesson_picture(lesson_id: str) -> Response:
    return Response(current_teacher().lesson(lesson_id).cuts[0], mimetype="image/jpeg")


@blueprint.post("/api/lessons/<lesson_id>/keep")
def keep_lesson(lesson_id: str) -> Response:
    current_teacher().keep(lesson_id, current_phone().id)
    return _teaching()


@blueprint.delete("/api/lessons/<lesson_id>")
def remove_lesson(lesson_id: str) -> Response:
    teacher = current_teacher()
    if not _removable(teacher.lesson(lesson_id)):
        abort(403, "Only the host can remove what someone else taught.")
    teacher.forget([lesson_id])
    return _teaching()


def _picture(picture_id: str) -> Picture:
    picture = current_pictures().get(picture_id)
    if picture is None:
        raise NotFoundError("That picture is no longer kept. Take another.")
    if not picture.is_open_to(current_match(), current_seat(), current_phone().id):
        abort(403, "That picture shows what you may not know.")
    return picture


def _checked(label: str, kind: Kind) -> str:
    if label not in LABELS[kind]:
        raise UnreadableError(f"{label[:20]!r} is not a label of {kind}.")
    return label


def _removable(lesson: Lesson) -> bool:
    phone = current_phone()
    return phone.host or current_teacher().is_open_to(lesson, phone.id)


def _teach(lessons: list[Lesson]) -> Response:
    current_teacher().teach(lessons, current_phone().id)
    return _teaching(added=[lesson.id for lesson in lessons])


def _teaching(**more: object) -> Response:
    teacher = current_teacher()
    with teacher.profiles() as profiles:
        listed = [
            {"id": profile_id, "name": each.name, "keeps_corrections": each.keeps_corrections}
            for profile_id, each in sorted(profiles.by_id.items(), key=lambda item: item[1].name)
        ]
        lessons = [
            {
                **{name: getattr(lesson, name) for name in ("id", "kind", "label", "part")},
                "checked": lesson.checked,
                "saved": lesson not in teacher.unsaved,
                "removable": _removable(lesson),
            }
            for lesson in teacher.lessons
        ]
        chosen = profiles.chosen_id if profiles.chosen else None
        problems = list(profiles.problems.values())
    return reply(
        {"profiles": listed, "profile": chosen, "problems": problems, "lessons": lessons, **more}
    )
