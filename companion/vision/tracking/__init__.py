"""Following pieces from frame to frame."""
