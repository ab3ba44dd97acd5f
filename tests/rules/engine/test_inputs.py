import pytest

from companion.errors import CompanionError
from companion.rules.engine.inputs import (
    Choice,
    Number,
    Option,
    Several,
    Toggle,
    Words,
    check_values,
)

AB = (Option("a", "A"), Option("more", "More", (Option("b", "B"),)))


def test_defaults_are_filled_in_and_strays_dropped():
    fields = (Number("n", "N", default=3), Number("o", "O", optional=True), Toggle("t", "T"))
    assert check_values(fields, {"stray": 1}) == {"n": 3, "o": None, "t": False}


def test_a_nested_choice_takes_its_leaves():
    assert check_values([Choice("x", "X", AB)], {"x": "b"}) == {"x": "b"}


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        (Choice("x", "Pile", AB), "more", "not on offer for “Pile”"),
        (Choice("x", "Pile", AB), None, "“Pile” needs an answer"),
        (Number("x", "Hunger", 0, 5), 6, "from 0 to 5"),
        (Number("x", "Hunger"), True, "cannot take"),
        (Number("x", "Hunger"), "lots", "“Hunger” takes a whole number"),
        (Several("x", "Dice", AB, most=1), ("a", "more"), "at most 1"),
        (Several("x", "Dice", AB, least=1), (), "at least 1"),
        (Words("x", "Note"), "x" * 201, "at most 200 characters"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(field, value, cause):
    with pytest.raises(CompanionError, match=cause):
        check_values([field], {"x": value})
