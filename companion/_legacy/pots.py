"""How version 0.1 shared out chips."""

SUCCESSORS = {"divide": "companion.rules.poker.pots.split_pot"}


def divide(chips: int, ways: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first."""
    share, odd = divmod(chips, ways)
    return [share + (position < odd) for position in range(ways)]
