import re
from pathlib import Path

import pytest
from support.databases import from_text

from opcount.databases.rules import ROUGH_RULES, RULES

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "databases.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=lambda text: len(text)
)
def test_each_example_is_a_database_that_prices_exponentiations(example, tmp_path):
    database = from_text(tmp_path, example)
    assert database.warnings == ()
    assert database.cost("GROUP2_batch", 3, 1) > database.cost("GROUP1_batch", 3, 1) > 0


def test_every_rule_is_documented():
    assert [name for name in RULES | ROUGH_RULES if f"| `{name}` |" not in PAGE] == []
