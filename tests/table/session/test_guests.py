import pytest

from companion.table.session.guests import Guests, TooManyGuessesError, WrongSecretError


def test_guessing_is_rate_limited_by_address_and_forgiven_in_time(table):
    now = [0.0]
    guests = Guests(table.store, lambda: now[0])
    for _ in range(10):
        with pytest.raises(WrongSecretError):
            guests.admit("wrong", "guesser")
    with pytest.raises(TooManyGuessesError):
        guests.admit(guests.join_secret, "guesser")
    assert guests.find(guests.admit(guests.join_secret, "neighbour"))
    now[0] = 61
    assert guests.find(guests.admit(guests.join_secret, "guesser"))


def test_a_code_is_taken_as_people_type_it(table):
    code = table.guests.join_secret
    token = table.guests.admit(f" {code[:5].upper()}-{code[5:]} ", "phone")
    assert not table.guests.find(token).host


def test_the_host_stays_host_after_scanning_the_guests_code(table):
    guests = table.guests
    token = guests.admit(guests.host_secret, "laptop")
    assert guests.find(guests.admit(guests.join_secret, "laptop", token)).host


def test_a_new_secret_turns_guests_out_for_good_and_they_come_back_as_themselves(table):
    guests, old = table.guests, table.guests.join_secret
    host, guest = guests.admit(guests.host_secret, "a"), guests.admit(old, "b")
    phone = guests.find(guest)
    guests.renew_secret()
    for each in (guests, Guests(table.store)):
        assert each.find(host) and not each.find(guest)
        with pytest.raises(WrongSecretError):
            each.admit(old, "b", guest)
    assert guests.find(guests.admit(Guests(table.store).join_secret, "b", guest)) == phone
