"""The parts of the docs that follow from the source are current."""

import pytest
from docs.renew import DOCS, PAGES


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_part_is_current(name):
    page = (DOCS / name).read_text(encoding="utf-8")
    assert PAGES[name](page) == page, "run `python tests/docs/renew.py`"
