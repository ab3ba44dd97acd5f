"""The drawn table: pictures of cards and dice, and a dealer who stands in for the camera."""

import companion.vision  # noqa: F401 - it has settings to make before OpenCV loads
