"""Which phone sits where. A phone remembers who holds it, and finds that player in every game."""

from collections.abc import Mapping, Sequence

from companion.errors import IllegalMoveError
from companion.table.session.guests import Guests, Phone
from companion.table.session.match import Match
from companion.table.storage.store import Store


class Seating:
    """Each method gives the seats as they should then be. Call it under the session's lock."""

    def __init__(self, store: Store, guests: Guests) -> None:
        self._store, self._guests = store, guests

    def for_new_game(self, players: Sequence[str]) -> dict[int, str]:
        """A phone that has never said who holds it is known by its seat in the last game."""
        tricks = {kind for kind, game in self._store.shelf.games.items() if game.about.private}
        if last := next((game for game in self._store.games() if game.kind not in tricks), None):
            named = set(map(str.casefold, self._guests.names.values()))
            for seat, phone in self._store.seats(last.id).items():
                name = last.players[seat] if seat < len(last.players) else ""
                if phone not in self._guests.names and name and name.casefold() not in named:
                    self._guests.remember(phone, name)
        return self.by_name(players, {})

    def by_name(self, players: Sequence[str], seats: Mapping[int, str]) -> dict[int, str]:
        """These seats, and each free one given to the phone that knows its player."""
        phones = {name.casefold(): phone for phone, name in self._guests.names.items()}
        found = {seat: phones.get(name.casefold(), "") for seat, name in enumerate(players)}
        return {
            **{
                seat: phone
                for seat, phone in found.items()
                if phone and phone not in seats.values()
            },
            **seats,
        }

    def sit(self, match: Match, phone: Phone, seat: int | None) -> dict[int, str]:
        seats = {at: holder for at, holder in match.seats.items() if holder != phone.id}
        name = "" if seat is None else _name(match, seat)
        if seat is not None:
            if seat in seats:
                raise IllegalMoveError(
                    f"{name}'s seat is taken by another phone. The host can free it."
                )
            seats[seat] = phone.id
        if not match.game.about.private:
            self._guests.remember(phone.id, name)
        return seats

    def introduce(self, match: Match | None, phone: Phone, name: str) -> dict[int, str]:
        """Remember who holds a phone. It takes their seat if they have one."""
        seats = dict(match.seats) if match else {}
        if match and not match.game.about.private:
            players = [player.casefold() for player in match.record.players]
            if name.casefold() in players:
                return self.sit(match, phone, players.index(name.casefold()))
            seats = {at: holder for at, holder in seats.items() if holder != phone.id}
        self._guests.remember(phone.id, name)
        return seats

    def free(self, match: Match, seat: int) -> dict[int, str]:
        _name(match, seat)
        if phone := match.seats.get(seat):
            self._guests.turn_out(phone)
            self._guests.remember(phone, None)
        return {at: holder for at, holder in match.seats.items() if at != seat}

    def called(self, match: Match | None, phone: Phone | None) -> str:
        """How a notice names whoever holds this phone."""
        if phone is None:
            return "Someone"
        if match and (seat := match.seat_of(phone.id)) is not None:
            return match.record.players[seat]
        return self._guests.names.get(phone.id) or ("The host" if phone.host else "A guest")


def _name(match: Match, seat: int) -> str:
    if not 0 <= seat < len(match.record.players):
        raise IllegalMoveError(f"This game has no seat {seat}.")
    return match.record.players[seat]
