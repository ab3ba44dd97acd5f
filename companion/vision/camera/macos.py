"""What macOS needs before it lists or opens a camera. Elsewhere these do nothing."""

import sys
from functools import cache
from importlib import import_module
from typing import Any

_UNDECIDED = 0
"""AVAuthorizationStatusNotDetermined."""


def awaits_permission() -> bool:
    """Whether the user has yet to answer the prompt, which this raises, from any thread."""
    if sys.platform != "darwin":
        return False
    av = import_module("AVFoundation")
    if av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeVideo) != _UNDECIDED:
        return False
    _prompt(av)
    return True


def notice_cameras() -> None:
    """Call this often from the main thread: only its run loop hears of a camera plugged in."""
    if sys.platform == "darwin":
        foundation = import_module("Foundation")
        foundation.NSRunLoop.currentRunLoop().runUntilDate_(foundation.NSDate.date())


@cache
def _prompt(av: Any) -> None:
    av.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
        av.AVMediaTypeVideo, lambda allowed: None
    )
