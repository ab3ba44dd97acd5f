"""The tuning numbers of grouping."""

TOGETHER = {"cards": 1.9, "dice": 3.2}
"""Piece widths between centres within which two pieces look like one group. Dice scatter."""
CLEAR_GAP = 1.2
"""The gaps between groups over the widest gap inside one. With less, the grouping is a guess."""
WIDE_GAP = 2
"""Times `TOGETHER`. A wider gap is no clearer, so one far group cannot decide the grouping."""
SAME_SPOT = 0.2
"""A share of the picture's width. A group further from a player's usual spot is not theirs."""
CLEARLY_NEARER = 2
"""A ratio of distances. A board or a player's group is given unasked only by this margin."""
CLEARLY_BETWEEN = 1.5
"""The same for a shared card, which lies among many, and so gets a smaller margin."""
SPARE_BOARDS = 3
"""Groups beyond the number of boards that are tried as boards. It bounds the search."""
