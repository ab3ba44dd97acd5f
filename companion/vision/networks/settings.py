"""The tuning numbers that the networks for cards and for dice share."""

# Finding

STRIP_PIXELS = 900_000
"""Pixels. A larger picture is searched in strips, which bounds the memory of one run."""
STRIP_OVERLAP = 64
"""Pixels. More than the largest piece that one level finds, so each is whole in some strip."""
SMALLEST_LEVEL = 56
"""Pixels of the shorter side. A smaller copy cannot hold an index with its card round it."""
SMALLEST_KEYPOINT = 2.5
"""Pixels from head to foot. The finder is trained from 5 up, so a shorter one is noise."""
SAME_PLACE = 0.33
"""Keypoint sizes. Hits that lie closer are one piece, found twice."""
MOST_HITS = 600
"""Hits in a picture. Bounds the time that a patterned cloth can take."""

# Reading

BATCH = 128
"""Crops. Bounds the memory of one run."""
