"""The frames of a video file, by the video's own clock."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from companion.errors import UnreadableError
from companion.vision.reading import Image

if TYPE_CHECKING:
    from av import VideoFrame, VideoStream
    from av.container import InputContainer
    from av.video.reformatter import VideoReformatter

MOST_FRAMES_A_SECOND = 15
"""More tell nothing new about whether a table is still, and each one has to be converted."""

FRAME_GAP = 0.9 / MOST_FRAMES_A_SECOND
_USUAL_RATE = 30.0
_STARTS = (
    *(b"\x1aE\xdf\xa3", b"FLV", b"OggS", b"0&\xb2u", b"YUV4MPEG2"),  # Matroska, ..., ASF, Y4M
    *(b"\0\0\1", b"\0\0\0\1", b"\xff\xd8\xff", b"\x89PNG", b"GIF8"),  # bare streams, stills
)
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip")


def is_video(path: Path) -> bool:
    """Told by content: FFmpeg would also play a text file, or follow a playlist to the network."""
    try:
        with path.open("rb") as file:
            start = file.read(400)
    except OSError:
        return False
    transport_stream = start[0::188] == b"GGG" or start[4::192] == b"GGG"
    avi = start[:4] == b"RIFF" and start[8:11] == b"AVI"
    return start.startswith(_STARTS) or start[4:8] in _MP4_BOXES or avi or transport_stream


def video_frames(path: Path) -> Generator[tuple[float, Image], None, None]:
    """Yield (seconds, frame), thinned to `MOST_FRAMES_A_SECOND`.

    They are read with PyAV, because OpenCV's wheel for Intel Macs may have no FFmpeg.
    """
    import av  # a second FFmpeg, which a table with a webcam never needs
    from av.video.reformatter import VideoReformatter

    unplayable = UnreadableError(f"{path.name} is not a video that can be played.")
    if not is_video(path):
        raise unplayable
    try:
        # An absolute path is not taken for one of FFmpeg's protocols, as `concat:a.mp4` would be.
        container = open_container(str(path.resolve()), {})
    except av.FFmpegError:
        raise unplayable from None
    with container:
        if not container.streams.video or container.streams.video[0].codec_context is None:
            raise unplayable
        video, converter = container.streams.video[0], VideoReformatter()
        rate = float(video.guessed_rate or 0)
        step = 1 / (rate if 0 < rate <= 1000 else _USUAL_RATE)
        start = float((video.start_time or 0) * (video.time_base or 0))
        clock, given = -step, None
        for frame in _decoded(container, video):
            stamp = clock if frame.pts is None else frame.time - start
            clock = stamp if stamp > clock else clock + step  # raw streams carry no stamps
            if given is None or clock - given >= FRAME_GAP:
                given = clock
                yield clock, upright(frame, converter)
        if given is None:
            raise UnreadableError(f"{path.name} has no frame that can be played.")


def open_container(place: str, options: dict[str, str], **more: Any) -> "InputContainer":
    """A file or a stream, whatever its title's encoding and with no `%d` taken for a series."""
    import av

    if int(av.__version__.partition(".")[0]) < 19:  # from then on it is lenient by itself
        more["metadata_errors"] = "ignore"
    more["container_options"] = {**options, "pattern_type": "none"}
    container: InputContainer = av.open(place, "r", **more)
    return container


def upright(frame: "VideoFrame", converter: "VideoReformatter") -> Image:
    """A phone that is turned may say so, and leave the pixels as its sensor has them."""
    image = converter.reformat(frame, format="bgr24").to_ndarray()
    return cast(Image, np.ascontiguousarray(np.rot90(image, round(frame.rotation / 90))))


def _decoded(container: "InputContainer", video: "VideoStream") -> Iterator["VideoFrame"]:
    """Every frame that is whole, up to where a recording was cut off."""
    from av import FFmpegError

    video.codec_context.thread_type = "AUTO"
    with suppress(FFmpegError):
        for packet in container.demux(video):
            with suppress(FFmpegError):
                yield from video.decode(packet)
