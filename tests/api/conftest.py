import pytest

from companion.demo.drawing.table import draw_table, row
from companion.vision.images import encode_jpeg
from scripts.data.films.film import Film


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """A folder with the drawn pictures and the video that the manual's examples name."""
    folder = tmp_path_factory.mktemp("examples")
    for name, kind, labels in [
        ("table.jpg", "cards", "10S JS KH KS 2C 7D"),
        ("dice.jpg", "d6", "5 2 5"),
        ("roll.jpg", "v5", "success blank hunger-success hunger-skull"),
    ]:
        (folder / name).write_bytes(encode_jpeg(draw_table(kind, labels.split())))
    film = Film("cards", 0, (960, 540))
    for card in row("cards", ["AS", "10H"], 480, 270, 140):
        film.lay(card)
    film.write(folder / "deal.avi")
    return folder
