"""Record a finder's false hits in folders of scenes, for the reader to learn to refuse them."""

from pathlib import Path

import click
import numpy as np
from rich.progress import track

from companion.vision.networks.crops import gaps
from companion.vision.networks.finder import Finder
from companion.vision.networks.reader import Reader
from scripts.data.photo_sets import FOLDER
from scripts.data.scenes import (
    from_rows,
    load_scenes,
    read_scene_image,
    save_scenes,
    to_row,
)

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--finder", "path", type=_FILE, required=True)
@click.option("--reader", "judge", type=_FILE, help="Keep the hits that fool this reader most.")
def main(folders: tuple[Path, ...], path: Path, judge: Path | None) -> None:
    finder, reader = Finder(path), Reader(judge) if judge else None
    for folder in folders:
        scenes = load_scenes(folder)
        for scene in track([scene for scene in scenes if scene.complete], folder.name):
            image = read_scene_image(scene)
            keypoints = finder.find(image, 1, 0.04)[0]
            false = np.all(
                gaps(keypoints, from_rows(each.at for each in scene.targets)) > 0.7, axis=1
            )
            hits = keypoints[false][:20]
            if reader and len(hits):
                hits = hits[np.argsort(-np.diff(reader.look(image, hits).logits["piece"])[:, 0])]
            scene.negatives = [to_row(*hit) for hit in hits[: 8 if reader else 20]]
        save_scenes(folder, scenes)
        click.echo(f"{folder.name}: {sum(len(scene.negatives) for scene in scenes)} false hits")
