"""Adding up the pieces that a hand-held camera passes over.

frame ─▶ blurred? ─▶ read ─▶ where is the camera? ─▶ follow each piece ─▶ Progress
         (motion)            (motion, locating)      (tracks)                └─▶ Total (mosaic)
"""

from companion.vision.tracking.sweep.settings import SweepSettings
from companion.vision.tracking.sweep.sweep import Progress, Sweep, Total

__all__ = ["Progress", "Sweep", "SweepSettings", "Total"]
