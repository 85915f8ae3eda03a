# mypy: allow-untyped-calls
"""Runs a page's code cells, and gives each the HTML of its outputs."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from textwrap import indent
from typing import Any

from mkdocs.exceptions import PluginError
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import v4

from cardgames.display.jupyter.still import still_html
from cardgames.language import PlainError
from cardgames_site.build import kernel as kernels
from cardgames_site.build import outputs
from cardgames_site.build.activities import activity_html, with_site_art
from cardgames_site.build.kernel_extension import ACTIVITY, begin_download, begin_page, first_scene
from cardgames_site.build.notebooks import KNOWN_TAGS, is_code_shown, tags
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.published_code import PublishedCode
from cardgames_site.language import say
from cardgames_site.worker.cells.names import names


class Execution:
    """Runs the cells at once. Raises PluginError, which names the cell, if one fails."""

    def __init__(self, cells: list[Any], file: Path, page: PageInfo, kernel: kernels.Kernel):
        self._cells, self._file, self._page, self._kernel = cells, file, page, kernel
        self._shown_by: Counter[tuple[str, int]] = Counter()  # activities, by cell and line
        self._folder = str(file.parent.resolve())
        self._has_all_code = True
        self.code = PublishedCode(page)
        if cells:
            kernel.call(begin_page, self._folder, asdict(page))
        for cell in cells:
            cell.metadata["tags"] = sorted(tags(cell))  # as nbclient spells them
            with self._naming(cell):
                kernel.run(cell)
        for cell in cells:  # only now, since a cell may update the output of one above it
            with self._naming(cell):
                cell.outputs = outputs.joined(cell.outputs if cell.metadata.site.has_output else [])
                self.code.add(cell)

    @contextmanager
    def _naming(self, cell: Any) -> Iterator[None]:
        try:
            yield
        except (PlainError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            source = indent("\n".join(cell.source.strip().splitlines()[:12]), "    ")
            where = self._page.place(self._file, cell.metadata.site.number)
            raise PluginError(f"{where}: {self._cause(error)}\n\n{source}\n") from error

    def _cause(self, error: Exception) -> str:
        if isinstance(error, CellTimeoutError):
            return say("build.too_slow", self._page.language, seconds=kernels.CELL_SECONDS)
        return outputs.cause(error) if isinstance(error, CellExecutionError) else str(error)

    def outputs(self, cell: Any) -> Iterator[tuple[str, bool]]:
        """Yields the HTML of each of a cell's outputs, and whether it is an activity's."""
        with self._naming(cell):
            for output in cell.outputs:
                if output.output_type == "error" and "raises-exception" not in tags(cell):
                    raise PlainError(outputs.cause(output))  # raised while a value was being drawn
                if ACTIVITY in output.get("data", {}):
                    yield self._activity(cell, *json.loads(output.data[ACTIVITY])), True
                else:
                    number = cell.metadata.site.number
                    html = outputs.output_html(output, self._page, number, self._file.parent)
                    data = output.get("data", {})
                    is_figure = data.get("text/plain", "").startswith("<Figure ")
                    if is_figure and html == with_site_art(data.get("text/html", ""), self._page):
                        self._keep_still(cell, data["text/html"])
                    yield html, False

    def _keep_still(self, cell: Any, html: str) -> None:
        """Keeps a picture for the download. Give it only what the page shows too."""
        if self._file.suffix == ".ipynb" and not tags(cell) & {"hide-cell", "hide-output"}:
            self._page.stills.setdefault(cell.id, []).append(html)

    def _activity(self, cell: Any, line: int, activity: Any) -> str:
        found = self.code.of_activity(cell, line, is_recorded=bool(activity["recording"]))
        if not found:
            self._has_all_code = False
            return activity_html(activity, self._page)
        line, cells = found
        source = {"cells": cells, "number": self._shown_by[cell.id, line]}
        self._shown_by[cell.id, line] += 1
        still = still_html(activity["first"]["frames"][-1], self._page.language)
        if activity["recording"]:
            self._keep_still(cell, still)
            return activity_html(activity, self._page)
        # A bot meets these names only when it moves, so starting the game would not miss them.
        later = {name for code in cells for name in names(code).later_reads if name.isidentifier()}
        later -= {name for code in cells for name in names(code).binds}
        trial = source | {"cells": [*cells[:-1], *sorted(later), cells[-1]]}
        try:
            scene = self._kernel.call(first_scene, trial, self._page.language)
        except CellExecutionError as error:
            said = say("build.cannot_start", self._page.language, cause=outputs.cause(error))
            raise PlainError(said) from error
        is_random = scene != activity["first"]["frames"][-1]  # a new deal each time
        if not (is_random and self._page.is_teachers):
            self._keep_still(cell, still)
        return activity_html(activity, self._page, source, is_random)

    def download(self, cells: list[Any]) -> list[dict[str, Any] | None] | None:
        """Returns `PageInfo.download` for a teacher's cells, if the code that goes out can run."""
        page, found, left = self._page, list[dict[str, Any] | None](), []
        for cell in cells:
            is_shown, stills = is_code_shown(cell, page), page.stills.get(cell.id, [])
            if cell.cell_type != "code":
                found.append(None)
            elif (source := cell.source if is_shown else self.code.of_cell(cell)) is not None:
                known = sorted(tags(cell) & KNOWN_TAGS)
                name = cell.id if is_shown else ""  # a child's code is stored under it
                code = {"id": name, "source": source, "tags": known, "is_folded": not is_shown}
                found.append(code | {"stills": stills})
                left.append(v4.new_code_cell(source, metadata={"tags": known}))
            elif stills:
                found.append({"source": None, "stills": stills})
        why_not = (
            self._try_alone(left) if self._has_all_code else say("build.no_code", page.language)
        )
        if why_not:
            page.note(0, "no_download", cause=why_not)
        return None if why_not else found

    def _try_alone(self, cells: list[Any]) -> str:
        """Runs the cells as one who has downloaded them would. Returns why they fail, if so."""
        try:
            if cells:
                empty = self._kernel.new_folder()
                self._kernel.call(begin_download, self._folder, empty, self._page.language)
            for cell in cells:
                self._kernel.run(cell)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            return self._cause(error)
        return ""

    def note_hidden_code(self) -> None:
        for cell in self._cells:
            if self._page.is_teachers and not is_code_shown(cell, self._page):
                self.code.note_hidden(cell)
