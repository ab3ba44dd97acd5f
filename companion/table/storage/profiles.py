"""The profiles in the data folder, and which of them the table uses."""

from __future__ import annotations

import secrets
from pathlib import Path

from msgspec import structs

from companion.errors import UnreadableError
from companion.table.storage.names import clean_name
from companion.table.storage.store import NotFoundError, Store
from companion.vision.teaching.profile import Profile, ProfileError, load_profile, save_profile

MAX_PROFILES = 30
_SETTING = "profile"


def _read_all(data_folder: Path) -> tuple[dict[str, Profile], dict[str, str]]:
    """By id: the profiles that can be used, and what is wrong with each of the others."""
    profiles, problems = {}, {}
    for path in sorted((data_folder / "profiles").glob("*.json")):
        try:
            profiles[path.stem] = load_profile(path)
        except ProfileError as error:
            problems[path.stem] = str(error)
    return profiles, problems


def find_profile(name_or_file: str, data_folder: Path) -> Profile:
    if name_or_file.lower().endswith(".json"):
        return load_profile(Path(name_or_file))
    profiles, problems = _read_all(data_folder)
    for profile in profiles.values():
        if profile.name.casefold() == name_or_file.casefold():
            return profile
    names = ", ".join(sorted(profile.name for profile in profiles.values())) or "none"
    missing = f"No profile in {data_folder} is called {name_or_file!r} (it has: {names})."
    raise NotFoundError(" ".join([missing, *problems.values()]))


class Profiles:
    """A change is on the disk before it shows here. The caller takes care of locking."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.by_id, self.problems = _read_all(store.folder)
        self.chosen_id: str | None = store.setting(_SETTING)

    @property
    def chosen(self) -> Profile | None:
        return self.by_id.get(self.chosen_id or "")

    def get(self, profile_id: str) -> Profile:
        if profile_id in self.problems:
            raise ProfileError(self.problems[profile_id])
        if profile_id not in self.by_id:
            raise NotFoundError("There is no such profile.")
        return self.by_id[profile_id]

    def choose(self, profile_id: str | None) -> None:
        if profile_id is not None:
            self.get(profile_id)
        self._store.save_setting(_SETTING, profile_id)
        self.chosen_id = profile_id

    def create(self, name: str, keeps_corrections: bool) -> None:
        if len(self.by_id) >= MAX_PROFILES:
            raise UnreadableError(f"There are {MAX_PROFILES} profiles. The host can remove some.")
        profile_id = secrets.token_hex(4)
        name = self._free_name(name, profile_id)
        self.save(profile_id, Profile(name=name, keeps_corrections=keeps_corrections))
        self.choose(profile_id)

    def change(self, profile_id: str, name: str, keeps_corrections: bool) -> None:
        profile, name = self.get(profile_id), self._free_name(name, profile_id)
        self.save(
            profile_id, structs.replace(profile, name=name, keeps_corrections=keeps_corrections)
        )

    def save(self, profile_id: str, profile: Profile) -> None:
        profile.check_size()
        save_profile(profile, self._path(profile_id))
        self.by_id = {**self.by_id, profile_id: profile}

    def remove(self, profile_id: str) -> None:
        self.get(profile_id)
        try:
            self._path(profile_id).unlink(missing_ok=True)
        except OSError as error:
            raise ProfileError(f"Cannot remove the profile: {error.strerror}.") from None
        self.by_id = {key: each for key, each in self.by_id.items() if key != profile_id}

    def _path(self, profile_id: str) -> Path:
        return self._store.folder / "profiles" / f"{profile_id}.json"

    def _free_name(self, typed: str, profile_id: str) -> str:
        name = clean_name(typed, "profile")
        for other_id, other in self.by_id.items():
            if other_id != profile_id and other.name.casefold() == name.casefold():
                raise UnreadableError(f"There is already a profile called {other.name}.")
        return name
