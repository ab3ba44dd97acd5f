import importlib.util
from contextlib import closing

import pytest

from companion.demo.drawing.table import Placed, draw
from companion.errors import UnreadableError
from companion.table.table import Table
from companion.vision.cards.user_model import merge_boxes
from companion.vision.load import load_own, load_recogniser
from companion.vision.reading import Piece

PLACES = [("AS", 200, 200), ("7H", 450, 200), ("AS", 1500, 800)]
TABLE = draw([Placed("cards", label, x, y, 170) for label, x, y in PLACES])


def boxed(label, x, y, width, height):
    return Piece(label, 0.95, True, (x - width / 2, y - height / 2, x + width / 2, y + height / 2))


def test_two_index_boxes_are_one_card_and_a_far_twin_is_another():
    boxes = [
        boxed(label, x + end * 68, y + end * 83, 26, 58)
        for label, x, y in PLACES
        for end in (-1, 1)
    ]
    cards = merge_boxes(boxes, TABLE)
    assert [(card.label, *card.centre) for card in cards] == PLACES
    assert [card.sure for card in cards] == [False, True, False]


def test_whole_card_boxes_are_never_joined():
    image = draw([Placed("cards", "8C", x, 300, 170) for x in (200, 800)])
    assert len(merge_boxes([boxed("8C", x, 300, 170, 238) for x in (200, 800)], image)) == 2


@pytest.mark.skipif(not importlib.util.find_spec("ultralytics"), reason="needs the `train` extra")
def test_a_detector_that_cannot_run_is_refused_and_one_that_can_is_not_taught(tmp_path):
    import onnx

    def detector(batch):
        signature = f"(float[{batch}, 3, 64, 64] images) => (float[1, 1, 6] output0)"
        model = onnx.parser.parse_model(
            f'<ir_version: 8, opset_import: ["": 17]> boxes {signature} '
            "{output0 = Constant<value = float[1, 1, 6] {10, 10, 20, 20, 0.9, 0}>()}"
        )
        notes = {"task": "detect", "names": "{0: '10C'}", "imgsz": "[64, 64]"}
        onnx.helper.set_model_props(model, notes)
        onnx.save(model, path := tmp_path / f"{batch}.onnx")
        return path

    with pytest.raises(UnreadableError, match="cannot be run"):
        load_own([detector(4)], None)
    with closing(Table(tmp_path / "data", own=load_own([detector(1)], None))) as table:
        assert (table.teacher.can_teach("cards"), table.teacher.can_teach("d6")) == (False, True)


@pytest.mark.skipif(not importlib.util.find_spec("ultralytics"), reason="needs the `train` extra")
def test_a_detector_reads_the_same_from_pytorch_and_from_onnx(tmp_path):
    import scripts.train  # noqa: F401 - keeps Ultralytics offline

    # isort: split
    import torch
    from ultralytics import YOLO
    from ultralytics.nn.tasks import DetectionModel

    # One convolution, wired so that a red square is a `10h` and a blue one a `d6-3`.
    # It is wide only because the exporter refuses small files.
    layers = {"backbone": [[-1, 1, "Conv", [8, 1, 32]]], "head": [[[0], 1, "Detect", ["nc"]]]}
    model = DetectionModel({"nc": 2, "reg_max": 1, **layers}, verbose=False).eval()
    first, head = torch.nn.Conv2d(3, 4096, 1, 32, bias=False), model.model[1]
    model.model[0].conv, model.model[0].bn = first, torch.nn.BatchNorm2d(4096).eval()
    head.cv2[0], head.cv3[0] = torch.nn.Conv2d(4096, 4, 1), torch.nn.Conv2d(4096, 2, 1)
    with torch.no_grad():
        for convolution in (first, head.cv2[0], head.cv3[0]):
            convolution.weight.zero_()
        first.weight[:2, :, 0, 0] = torch.tensor([[4.0, 0, -4], [-4, 0, 4]])
        head.cv2[0].bias[:] = 0.5
        head.cv3[0].weight[:, :2, 0, 0] = torch.eye(2) * 3
        head.cv3[0].bias[:] = -6
    model.names, model.args = {0: "10h", 1: "d6-3"}, {"task": "detect", "imgsz": 320}
    torch.save({"model": model, "train_args": model.args}, tmp_path / "mine.pt")
    YOLO(tmp_path / "mine.pt").export(format="onnx", simplify=False, verbose=False)

    image = TABLE[:640, :640] * 0
    image[120:140, 250:270], image[380:400, 380:400] = (0, 0, 255), (255, 0, 0)
    for name in ("mine.pt", "mine.onnx"):
        (card,) = load_recogniser("cards", tmp_path / name).read(image).pieces
        assert (card.label, card.sure) == ("10H", True)
        assert card.box == pytest.approx((256, 128, 320, 192), abs=1)
        own = load_own([tmp_path / name], None)
        (die,) = own["d6"].read(image).pieces
        assert (die.label, sorted(own)) == ("3", ["cards", "d6"]) and die.colour is not None
        with pytest.raises(UnreadableError, match="does not read v5"):
            load_recogniser("v5", tmp_path / name)
