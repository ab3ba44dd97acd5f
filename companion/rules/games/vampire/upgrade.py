"""Opens an evening that was stored with one Hunger track a player, and one awaited roll in all."""

from typing import Any


def from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    rolls = [
        {
            "number": number,
            "labels": roll["labels"],
            "hunger": roll["hunger"],
            "call": {"who": roll["seat"], "difficulty": roll["difficulty"]},
            "rerolled": roll["rerolled"],
        }
        for number, roll in enumerate(old["rolls"], 1)
    ]
    calls = []
    if call := old["call"]:
        calls.append({"who": call["seat"], "pool": call["pool"], "difficulty": call["difficulty"]})
    if old["rerolling"] is not None:
        roll = old["rolls"][old["rerolling"]]
        calls.append({"who": roll["seat"], "kind": "reroll", "pool": len(roll["rerolled"])})
    if check := old["rousing"]:
        kind = "rouse-again" if check["reroll"] else "rouse"
        calls.append({"who": check["seat"], "kind": kind, "pool": 1})
    rouses = {}
    if failed := old["failed_rouse"]:
        rouses[failed["seat"]] = {
            "call": {"who": failed["seat"], "kind": "rouse", "pool": 1},
            "dice": ["blank" if old["dice"] == "v5" else "2"],  # only that it failed was stored
            "hunger_before": failed["hunger_before"],
            "stains_before": 0,
        }
    return {
        **{key: old[key] for key in ("players", "dice", "rolled", "finished")},
        "sheets": {str(seat): {"hunger": level} for seat, level in enumerate(old["hunger"])},
        "rolls": rolls,
        "numbered": len(rolls),
        "calls": calls,
        "rouses": {str(seat): rouse for seat, rouse in rouses.items()},
        "away": old.get("away", {}),
    }
