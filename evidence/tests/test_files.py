import pytest

from files.reading import is_right


@pytest.mark.parametrize(
    ("kind", "must_contain", "succeeded", "text", "errors", "right"),
    [
        ("pdf", "a b | c", True, "a\nb and c", "", True),
        ("pdf", "a b | c", True, "a b", "", False),
        ("pdf", "", True, "", "", False),
        ("pdf-encrypted", "", False, "", "encrypted.pdf is encrypted", True),
        ("pdf-encrypted", "", False, "", "encrypted.pdf is damaged", False),
        ("heic", "", True, "(no text could be made out)", "", True),
        ("heic", "", True, "ae fed ne rat dad", "", False),
    ],
)
def test_a_reading_is_graded(kind, must_contain, succeeded, text, errors, right):
    entry = {"file": "encrypted.pdf", "kind": kind, "must_contain": must_contain}
    assert is_right(entry, succeeded, text, errors) == right
