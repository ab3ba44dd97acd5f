"""Which pieces lie together, given how many the game expects in each zone."""

from collections import Counter

from companion.table.recognition.clusters import Cluster, cuts, place
from companion.table.recognition.grouping import settings
from companion.table.recognition.grouping.sharing import Sharing, full_count


def form_groups(sharing: Sharing) -> None:
    """Group what is left: in the way that fits the game's counts, or else as the eye would."""
    if not sharing.rest:
        return
    usual = settings.TOGETHER["cards" if sharing.cards else "dice"]

    def clearness(way: tuple[list[Cluster], float, float]) -> float:
        return min(way[2], settings.WIDE_GAP * usual) / max(way[1], 1.0)

    # With no count to go by, any pile could be cut to fit, so only a gap that the eye sees will do.
    uncounted = all(zone.expected is None for zone in sharing.waiting())

    def is_clear(way: tuple[list[Cluster], float, float]) -> bool:
        return clearness(way) > 1 and (way[2] > usual or not uncounted)

    # An unsure piece may be no piece at all, so the sure ones alone get a second try.
    for pieces in (sharing.rest, [piece for piece in sharing.rest if piece.sure] or sharing.rest):
        if fitting := [way for way in cuts(pieces) if _fits(sharing, way[0]) and is_clear(way)]:
            best = max(fitting, key=clearness)
            sharing.groups, sharing.strays = best[0], [p for p in sharing.rest if p not in pieces]
            sharing.certain &= clearness(best) >= settings.CLEAR_GAP
            return
    sharing.groups = next(groups for groups, _, between in cuts(sharing.rest) if between > usual)


def place_strays(sharing: Sharing) -> None:
    """Each unsure piece that was set aside goes last in the group nearest to it."""
    for stray in sharing.strays:
        placed = [piece for group in (*sharing.given.values(), *sharing.groups) for piece in group]
        near = min(placed, key=lambda piece: abs(place(piece) - place(stray)))
        sharing.groups = [(*group, stray) if near in group else group for group in sharing.groups]
        sharing.given = {
            z: (*held, stray) if near in held else held for z, held in sharing.given.items()
        }


def _fits(sharing: Sharing, groups: list[Cluster]) -> bool:
    """Whether there is a group of the right size for each zone, and no group besides."""
    zones = sharing.waiting()
    boards = [zone for zone in zones if zone.area == "board"]
    sizes = Counter(map(len, groups))
    together = sum(full_count(board) or 0 for board in boards)
    if len(boards) > 1 and sizes[together]:
        sizes[together] -= 1
        zones = [zone for zone in zones if zone not in boards]
    for zone in sorted(zones, key=lambda zone: (zone.expected is None, zone.optional)):
        count = full_count(zone)
        size = next(iter(+sizes), 0) if count is None else count
        if sizes[size]:
            sizes[size] -= 1
        elif not zone.optional and count != 0:
            return False
    return not +sizes
