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
    # A name counts where it heads a row of a table, and not where it is only mentioned.
    heads = " ".join(re.findall(r"(?m)^\| (.*?) \|", text))
    described = set(re.findall(r"`(\w+)[`(]", heads))
    assert set(cardgames.__all__) - described == set()


def linked_from(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    return {(page.parent / target).resolve() for target in targets}


def test_links_resolve_and_the_readme_leads_to_every_page():
    assert [path for page in MANUAL for path in linked_from(page) if not path.exists()] == []
    assert set(MANUAL[1:]) <= linked_from(MANUAL[0])


def test_links_to_headings_resolve():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.parent / (target or page.name), anchor)
        for page in MANUAL
        for target, anchor in re.findall(r"\]\(([\w/]+\.md)?#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []
