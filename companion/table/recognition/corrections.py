"""Pictures whose reading was put right, kept as an Ultralytics data set if the host wants that."""

from __future__ import annotations

import json
import shutil
import threading
import zipfile
from collections.abc import Sequence
from typing import IO

from companion.pieces import KINDS, LABELS
from companion.rules.engine.game import Move, Seen
from companion.table.recognition.pictures import Picture, Pictures
from companion.table.session.match import RECENT
from companion.table.session.session import GameChange
from companion.table.storage.database import StorageError
from companion.table.storage.store import NotFoundError, Store
from companion.vision.cards.user_model import class_name

MOST_PICTURES = 2000
_SETTING = "keep-corrected-pictures"
_KINDS = {class_name(kind, label): kind for kind in KINDS for label in LABELS[kind]}


class Corrections:
    """Each picture is a JPEG, and a text file with a line for each piece: its class and its box."""

    def __init__(self, store: Store, pictures: Pictures) -> None:
        self._store, self._pictures = store, pictures
        self._folder, self._lock = store.folder / "corrections", threading.Lock()
        self._moves: dict[str, tuple[int, float]] = {}
        """For each picture that was kept in this run, its game and its move's time."""
        self.keeping = bool(store.setting(_SETTING))
        self.problem = ""

    def keep(self, keeping: bool) -> None:
        self._store.save_setting(_SETTING, keeping)
        self.keeping, self.problem = keeping, ""

    def names(self) -> list[str]:
        return sorted(file.stem for file in self._folder.glob("*.txt"))

    def follow(self, change: GameChange) -> None:
        """A picture goes with its move, when that is undone or removed."""
        if (match := change.match) is None:
            return
        in_reach = match.recent[-1].time if len(match.recent) == RECENT else 0
        standing = {entry.time for entry in match.recent}
        for name, (game, time) in list(self._moves.items()):
            if game == match.record.id and time > in_reach and time not in standing:
                self._remove(name)
        sent = change.sent and change.sent.pieces
        for entry in match.recent if sent else ():
            if entry.move.pieces == sent:
                if entry.outcome.keeper is None:
                    kept = self.learn_from(entry.move)
                    self._moves |= dict.fromkeys(kept, (match.record.id, entry.time))
                break

    def learn_from(self, move: Move) -> list[str]:
        """Keep the pictures that an accepted move corrects, and give their names."""
        pieces, kept = [seen for zone in move.pieces.values() for seen in zone], []
        for picture in self._pictures.behind(pieces):
            if self.keeping and (lines := _labelled(picture, pieces)):
                kept += [picture.id] * self._save(picture, lines)
            else:
                self._remove(picture.id)
        return kept

    def export(self, out: IO[bytes]) -> None:
        """Write a ZIP file. Its classes are those of the kinds of piece that it holds."""
        with self._lock, zipfile.ZipFile(out, "w") as archive:
            files = {n: (self._folder / f"{n}.txt").read_text("utf-8") for n in self.names()}
            rows = {n: [line.split(" ", 1) for line in t.splitlines()] for n, t in files.items()}
            used = {name for lines in rows.values() for name, *_ in lines}
            if not used:
                raise NotFoundError("No corrected picture has been kept.")
            kinds = {_KINDS[name] for name in used if name in _KINDS}
            classes = [name for name, kind in _KINDS.items() if kind in kinds]
            about = f"train: images/train\nval: images/train\nnames: {json.dumps(classes)}\n"
            archive.writestr("data.yaml", about)
            for name, lines in rows.items():
                if (image := self._folder / f"{name}.jpg").is_file():
                    archive.write(image, f"images/train/{name}.jpg")
                    numbered = (f"{classes.index(of)} {box}\n" for of, box in lines if of in _KINDS)
                    archive.writestr(f"labels/train/{name}.txt", "".join(numbered))

    def delete(self) -> None:
        with self._lock:
            try:
                if self._folder.exists():
                    shutil.rmtree(self._folder)
            except OSError as error:
                raise StorageError(f"Cannot delete {self._folder}: {error.strerror}.") from None
            self._moves.clear()
            self.problem = ""

    def _save(self, picture: Picture, lines: list[str]) -> bool:
        with self._lock:
            if len({*self.names(), picture.id}) > MOST_PICTURES:
                self.problem = f"{MOST_PICTURES} pictures are kept. Export and delete them."
                return False
            try:
                self._folder.mkdir(exist_ok=True)
                (self._folder / f"{picture.id}.jpg").write_bytes(picture.jpeg)
                (self._folder / f"{picture.id}.txt").write_text("".join(lines), "utf-8")
            except OSError as error:  # the move stands all the same
                self.problem = f"A picture could not be kept: {error.strerror}."
                return False
            return True

    def _remove(self, name: str) -> None:
        with self._lock:
            self._moves.pop(name, None)
            for suffix in ("txt", "jpg"):
                (self._folder / f"{name}.{suffix}").unlink(missing_ok=True)


def _labelled(picture: Picture, pieces: Sequence[Seen]) -> list[str]:
    """A line for each piece, or none if nothing was corrected or the picture must not be used.

    A piece that was added by a tap has no box, and would be learned as bare table. One that was
    read and is not in the move may be a false hit or somebody else's, and nobody has said which.
    """
    if picture.hidden_from or not all(seen.source for seen in pieces):
        return []
    said, (width, height) = {seen.source: seen for seen in pieces}, picture.reading.size
    kind, lines, corrected = picture.reading.kind, [], False
    for number, piece in enumerate(picture.reading.pieces):
        if (seen := said.get(f"{picture.id}:{number}")) is None:
            return []
        label = seen.label.removeprefix("hunger-") if kind == "d10" else seen.label
        corrected |= label != piece.label or (seen.sure and not piece.sure)
        (x1, y1, x2, y2), (x, y) = piece.box, piece.centre
        box = x / width, y / height, (x2 - x1) / width, (y2 - y1) / height
        lines.append(f"{class_name(kind, label)} {' '.join(f'{n:.5f}' for n in box)}\n")
    return lines if corrected else []
