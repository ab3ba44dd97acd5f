"""Watching a table: frames go in, and a scene comes out whenever what lies there has changed.

Motion decides only where and when to look. Each piece's own track decides that it is at rest.

    stabiliser  how the camera moved          tracker     follows each piece, and sees it rest
    motion      what changed besides          foreground  arms, and things that are not yet read
    scheduler   where to read, and when       rolls, deals   what that amounts to
"""

from companion.vision.tracking.scene import Scene, Sighting
from companion.vision.tracking.settings import TrackingSettings
from companion.vision.tracking.watcher import Watcher, watch_video

__all__ = ["Scene", "Sighting", "TrackingSettings", "Watcher", "watch_video"]
