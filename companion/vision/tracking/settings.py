"""The numbers that tune the watcher, stage by stage.

Levels are those of a thumbnail, where 10 is about 10% of brightness. A size is a keypoint's: half
an index's height, or half a top face's width. A die is about three sizes wide.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PaceSettings:
    busy: float = 0.024
    """Seconds between the frames that are used, at least. Over 40 a second show nothing more."""
    idle: float = 0.19
    """The same while nothing happens. Any throw, and any hand, is in view for longer."""
    idle_after: float = 0.5
    """Seconds without motion from which nothing happens."""


@dataclass(frozen=True, slots=True)
class StabiliserSettings:
    least_travel: float = 0.3
    """Thumbnail pixels. Less is the error of the measurement, not a movement of the camera."""
    least_corners: int = 8
    """Corners that must agree on a movement. Fewer may all be on one die."""
    least_spread: float = 0.22
    """The share of the picture that they must span, so that one sliding piece is not enough."""
    moving_for: float = 0.6
    """Seconds after a movement in which the camera still counts as moving."""
    fast: float = 2.5
    """Thumbnail pixels a frame from which blur and parallax swamp what moves on the table."""


@dataclass(frozen=True, slots=True)
class MotionSettings:
    least_change: float = 9.0
    """Levels. Even a clean camera's compression changes detail by nearly this much."""
    noise_margin: float = 5.0
    """How many times the camera's usual change from frame to frame counts as motion."""
    heavy_noise: float = 22.0
    """Levels from which that margin grows half as fast, or in poor light it would hide a die."""
    noise_memory: float = 4.0
    """Seconds. Longer than between key frames, each of which renews all the noise."""
    restless_after: float = 3.0
    """Seconds over which a place that never keeps still is learned, and then passed over."""
    arm: float = 0.04
    """The share of the picture that a reaching arm stirs, at least. Tumbling dice stir less."""
    new_view: float = 0.55
    """The share of the picture that changes only if the camera is blocked or looks elsewhere."""


@dataclass(frozen=True, slots=True)
class SchedulerSettings:
    stopped: float = 0.45
    """A change has stopped when a frame adds less than this share to it."""
    gather: float = 0.19
    """Seconds for which a landed die may wait to be read with those that still tumble."""
    whole_read: float = 0.19
    """Seconds of video that reading the whole picture uses up. A part uses its share."""
    overdue: tuple[float, float] = (0.5, 4.0)
    """Seconds after which a place that keeps changing is read anyway: at first, and at most."""
    refresh: tuple[float, float] = (5.0, 20.0)
    """Seconds between readings of the whole picture, for what motion did not show. They grow."""
    slow_camera: float = 0.12
    """Seconds between frames from which there is no time to wait for a change to stop."""


@dataclass(frozen=True, slots=True)
class TrackerSettings:
    rest: float = 0.19
    """Seconds for which a piece must keep its place and look. A teetering die pauses for less."""
    looks: tuple[int, int] = (2, 3)
    """Readings that settle a piece if they agree and are sure, and that settle it regardless."""
    same_place: float = 0.8
    """Sizes within which two readings are of one piece."""
    steady: tuple[float, float] = (0.2, 0.5)
    """Sizes by which a resting piece may stray, under a fixed camera and under a moving one."""
    drift: float = 2.0
    """Sizes by which a hand that holds the camera may shift the pieces from frame to frame."""
    still_there: float = 0.8
    """The likeness to its own picture from which a piece has not gone."""
    unchanged: float = 0.92
    """The likeness from which it need not be read again."""
    identical: float = 0.975
    """The likeness at which two sure readings that differ must be a misreading."""
    history: float = 0.7
    """Seconds of frames that are kept for looking back: enough for a rest and its readings."""


@dataclass(frozen=True, slots=True)
class ForegroundSettings:
    recoloured: float = 20.0
    """Levels by which a thing differs from the table that it covers."""
    absorbed_after: tuple[float, float] = (1.5, 3.0)
    """Seconds after which a thing, and an arm, that keeps still is taken as part of the table."""
    least_arm: float = 0.012
    """The share of the picture that an arm covers at least."""
    die_share: tuple[float, float] = (0.3, 7.0)
    """The area of an unread die, in dice: from one half hidden to a few that touch."""
    usual_die: float = 0.045
    """A die's width as a share of the picture's longer side, until one has been read."""


@dataclass(frozen=True, slots=True)
class RollSettings:
    longest_tumble: float = 5.0
    """Seconds for which landed dice wait for one that spins on."""
    stir_wait: float = 1.0
    """Seconds for which they wait for any small thing that moves, which may be one more die."""
    read_wait: float = 0.38
    """Seconds for which they wait for a thing that has stopped to be read: two rests."""
    arm_wait: float = 2.5
    """Seconds for which they wait for a hand to leave them."""
    arm_reach: float = 1.5
    """Die widths from a roll within which an arm may be hiding one more."""
    missed_after: float = 1.0
    """Seconds after a throw with no roll to show for it, from which it counts as missed."""
    gone_after: float = 0.4
    """Seconds of bare table after which a die has been picked up."""
    back_within: float = 0.4
    """Sizes from its old place within which a die with the same face may never have left."""
    bumped: float = 4.0
    """Sizes, a little more than one die, by which a die may be pushed and not be rolled."""


@dataclass(frozen=True, slots=True)
class DealSettings:
    gone_after: float = 0.25
    """Seconds of bare table after which a card has been taken."""
    covered: tuple[float, float] = (4.0, 30.0)
    """Seconds for which a hidden card stays known: under anything, and under an arm."""
    arm_wait: tuple[float, float] = (1.0, 2.5)
    """Seconds that a change waits for a hand to leave: a sure new card, and any other."""


@dataclass(frozen=True, slots=True)
class AnchorSettings:
    """An agreement is the share of two pictures that shows the same detail."""

    holds: float = 0.7
    """The share of its best agreement down to which the camera has not moved. A hand hides less."""
    better: float = 1.4
    """How many times better another fit must be, to be taken for a movement."""
    landmarks: float = 0.2
    """The agreement from which a table has detail of its own, besides the pieces on it."""
    lost: float = 0.2
    """The share of its best agreement under which such a table is no longer in the picture."""


@dataclass(frozen=True, slots=True)
class TrackingSettings:
    pace: PaceSettings = PaceSettings()
    stabiliser: StabiliserSettings = StabiliserSettings()
    motion: MotionSettings = MotionSettings()
    scheduler: SchedulerSettings = SchedulerSettings()
    tracker: TrackerSettings = TrackerSettings()
    foreground: ForegroundSettings = ForegroundSettings()
    rolls: RollSettings = RollSettings()
    deals: DealSettings = DealSettings()
