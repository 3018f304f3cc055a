import pytest

from themeline.curation.label_sheet import Row


@pytest.mark.parametrize(
    ("cells", "excludes"),
    [
        (
            ["x", " X ", "1", "1,0", "TRUE", "WAHR", "yes", "✓", "x - not ours", "Yes, noise", "off-topic"],
            True,
        ),
        (["ИСТИНА", "WAAR"], True),
        (["ЛОЖЬ", "ONWAAR"], False),
        (["", "no", "No", "0", "0.0", "FALSE", "FALSCH", "keep", "-"], False),
        (["?", "maybe", "X-ray imaging", "Drop impact", "do not exclude", "7", "10", "no, thanks"], None),
    ],
)
def test_only_a_plain_yes_excludes(cells, excludes):
    assert {Row(2, {"exclude": cell}, {}).excludes for cell in cells} == {excludes}
