import doctest
import re
from pathlib import Path

import pytest

import cardgames

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_public_name_is_described():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in cardgames.__all__ if f"`{name}" not in text] == []


def test_links_resolve_and_the_readme_leads_to_every_page():
    targets = {
        page: {
            (page.parent / target).resolve()
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
        }
        for page in MANUAL
    }
    assert [path for paths in targets.values() for path in paths if not path.exists()] == []
    assert set(MANUAL[1:]) <= targets[MANUAL[0]]
