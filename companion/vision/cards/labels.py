"""The order of the card reader's classes."""

from companion import pieces

RANKS = tuple(map(pieces.rank_sign, pieces.RANKS))
SUITS = tuple(map(str, pieces.Suit))
JOKER = str(pieces.JOKER)
"""The last class of the reader's `rank` head, and the last label."""

LABELS = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)


def head_classes(label: str) -> dict[str, int]:
    """What the reader's heads should say of a label. A suit of `?` is left out."""
    if label == JOKER:
        return {"rank": len(RANKS)}
    suit = {"suit": SUITS.index(label[-1])} if label[-1] in SUITS else {}
    return {"rank": RANKS.index(label[:-1]), **suit}
