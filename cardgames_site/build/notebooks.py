# mypy: allow-untyped-calls
"""Reads a notebook as any editor saves it, and tells what its cells' tags mean."""

import json
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat
from mkdocs.exceptions import PluginError

from cardgames_site.build.contents import decoded
from cardgames_site.build.markdown import HEADINGS, to_html
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say

KNOWN_TAGS = {
    *("jupyter-only", "live", "hidden", "raises-exception", "skip-execution"),
    *(f"{verb}-{part}" for verb in ("remove", "hide") for part in ("cell", "input", "output")),
}
_NEVER_PUBLISHED = {"jupyter-only", "remove-cell", "remove-input"}


def tags(cell: Any) -> set[str]:
    """Returns a cell's tags. `Remove_cell` is read as `remove-cell`."""
    return {re.sub(r"[_ ]", "-", tag.strip().lower()) for tag in cell.metadata.get("tags", ())}


def is_source_published(cell: Any) -> bool:
    """Checks if a cell's tags let its text or code go out at all."""
    return cell.cell_type != "raw" and not tags(cell) & _NEVER_PUBLISHED


def is_code_shown(cell: Any, page: PageInfo) -> bool:
    return page.is_live and bool(cell.metadata.site.has_source)


def read(file: Path, language: str | None) -> Any:
    """Returns the notebook with an id for each cell, and without the outputs of an earlier run.

    Each cell's `metadata.site` has its `number` from 1, its `likeness`, and whether it `had_id`.
    `has_source` and `has_output` tell if those parts are neither hidden nor folded in Jupyter.
    """
    try:
        saved = json.loads(decoded(file.read_bytes()))
        has_ids = saved["nbformat"] >= 4  # converting an older one gives it random ids
        notebook = nbformat.versions[saved["nbformat"]].to_notebook_json(saved)
        notebook = nbformat.convert(notebook, 4)
        _identify_cells(notebook.cells, has_ids)
        _mark_hidden(notebook)
    except (ValueError, LookupError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise PluginError(say("build.not_a_notebook", language, file=file, cause=error)) from error
    notebook.nbformat_minor = 5
    # Nothing else is needed to open it, and the rest may name a person or a computer.
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata = nbformat.from_dict({"kernelspec": kernel})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def _identify_cells(cells: list[Any], has_ids: bool) -> None:
    """Makes a missing id from the cell and the text above it, so that an insertion keeps it."""
    text_above = ""
    taken: Counter[str] = Counter()
    for number, cell in enumerate(cells, 1):
        likeness = f"{_short_hash(cell.source)}-{_short_hash(text_above)}"
        had_id = has_ids and "id" in cell
        name = cell.id if had_id else likeness
        taken[name] += 1
        cell.id = name if taken[name] == 1 else f"{name}-{taken[name]}"
        cell.setdefault("metadata", nbformat.NotebookNode())
        cell.metadata["site"] = {"number": number, "likeness": likeness, "had_id": had_id}
        if cell.cell_type == "markdown" and not tags(cell) & {"jupyter-only", "remove-cell"}:
            text_above = cell.source


def _mark_hidden(notebook: Any) -> None:
    in_colab = notebook.metadata.get("colab", {}).get("collapsed_sections", ())
    fold = 0  # the level of the folded heading above, if any
    for cell in notebook.cells:
        data, jupyter = cell.metadata, cell.metadata.get("jupyter", {})
        folds = data.get("jp-MarkdownHeadingCollapsed") or data.get("heading_collapsed")
        folds = folds or data.get("id") in in_colab
        headings = to_html(cell.source).select(HEADINGS) if fold or folds else []
        levels = [int(each.name[1]) for each in headings if cell.cell_type == "markdown"]
        if levels and min(levels) <= fold:
            fold = 0
        hides_source = fold or jupyter.get("source_hidden") or data.get("cellView") == "form"
        hides_output = fold or jupyter.get("outputs_hidden") or data.get("collapsed")
        may_show = is_source_published(cell) and not tags(cell) & {"hidden", "hide-input"}
        data.site["has_source"] = may_show and not hides_source
        data.site["has_output"] = not (
            hides_output or tags(cell) & {"remove-cell", "remove-output"}
        )
        data.site["is_folded"] = bool(hides_output if cell.cell_type == "code" else hides_source)
        if folds and not fold:
            fold = min(levels, default=0)


def _short_hash(text: str) -> str:
    return sha256(" ".join(text.split()).encode()).hexdigest()[:8]
