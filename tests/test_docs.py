import doctest
import re
from pathlib import Path

import pytest

import cardgames

ROOT = Path(__file__).resolve().parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/lessons.md", "docs/links.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_public_name_is_described():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    described = set(re.findall(r"`(\w+)[`(]", text))
    assert set(cardgames.__all__) - described == set()


def linked_from(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    return {(page.parent / target).resolve() for target in targets}


def test_links_resolve_and_the_readme_leads_to_every_page():
    assert [path for page in MANUAL for path in linked_from(page) if not path.exists()] == []
    assert set(MANUAL[1:]) <= linked_from(MANUAL[0])
