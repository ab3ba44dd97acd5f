"""Prices as people type them. A cent is a hundredth of any currency, even one that has none."""

import re

from companion.errors import UnreadableError

_PRICE = re.compile(
    r"(?P<before>[^\d.,+−-]{0,5})"
    r"(?P<whole>\d{1,3}(?:[., '’]\d{3}){1,2}|\d{0,9})(?:[.,](?P<cents>\d{1,2}|-))?"
    r"(?P<after>[^\d.,+−-]{0,8})\.?"
)
_IN_CENTS = re.compile(r"\D*0\D\d{3}\D*|[\d ]+(c|p|¢|ct|cents?|pence)\.?", re.IGNORECASE)
"""Parts of a cent, or cents alone, which would pass for a thousand or a hundred times as much."""
_NO_CENTS = re.compile(
    "(jp)?[¥￥]|[円₩￦원₫đ₲]|yen|won|dong|ft"
    "|BIF|CLP|DJF|GNF|HUF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|XAF|XOF|XPF",
    re.IGNORECASE,
)


def parse_price(typed: str) -> tuple[int, str]:
    """The cents and the currency in `$20`, `12,50 €` or `1,000 kr`. Nothing typed is no price."""
    if not typed:
        return 0, ""
    found = _PRICE.fullmatch(typed)
    whole, cents = (re.sub(r"\D", "", found[p] or "") if found else "" for p in ("whole", "cents"))
    if not found or not (whole or cents) or _IN_CENTS.fullmatch(typed):
        raise UnreadableError(f"“{typed}” is not a price. Write it as 20, $12.50 or 12,50 €.")
    currency = found["before"].strip() or found["after"].strip()
    return int(whole or 0) * 100 + int(cents.ljust(2, "0")), currency


def least_coin(cents: int, currency: str) -> int:
    """In cents. An amount with a fraction shows that the currency has them, as ¥ does for yuan."""
    return 100 if cents % 100 == 0 and _NO_CENTS.fullmatch(currency) else 1


def show_money(cents: int, currency: str, *, signed: bool = False) -> str:
    sign = "−" if cents < 0 else "+" * (signed and cents > 0)
    whole, part = divmod(abs(cents), 100)
    amount = f"{whole}.{part:02}" if least_coin(cents, currency) == 1 else str(whole)
    if currency[-1:].isalpha():
        return f"{sign}{amount} {currency}"
    return f"{sign}{currency}{amount}"
