"""Turns a cell's outputs into HTML, with no path of the machine that ran the cell."""

import json
import re
import sys
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path, PurePath
from tempfile import gettempdir
from typing import Any

from nbconvert.filters.ansi import strip_ansi

from cardgames.language import PlainError
from cardgames_site.build.activities import with_site_art
from cardgames_site.build.markdown import to_html
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say

_WIDGET = "application/vnd.jupyter.widget-view+json"


def cause(error: Any) -> str:
    """Returns one line about an error from the kernel, without its traceback."""
    is_plain = error.ename == PlainError.__name__
    return str(error.evalue) if is_plain else f"{error.ename}: {error.evalue}"


@cache
def paths(folder: PurePath) -> re.Pattern[str]:
    """A path starts at a drive or a folder at the top of the disk, and may have spaces in it."""
    known = [folder, *folder.parents, Path.home(), Path(sys.prefix), Path(gettempdir())]
    known += [Path("/Users"), Path("/home"), *Path("/").glob("*")]
    starts = sorted({str(path) for path in known if path.name}, key=len, reverse=True)
    drives = [r"[A-Za-z]:(?=\\|/\w)", r"\\{2,}[\w.-]+(?=\\+\w)"] if folder.drive else []
    start = "|".join([*map(re.escape, starts), "~(?=/)", *drives])
    before, rest = r"(?:file:/*?|(?<![\w+./:<-])|(?<=[^\W\d]{2}:))", r"""[/\\][^"'<>)\]\n]*"""
    return re.compile(rf"{before}(?:{start})(?:{rest}|(?![\w-]))")


def _printed(text: str, kind: str = "site-printed") -> str:
    lines = []
    for line in text.rstrip().split("\n"):
        shown = ""
        for part in line.split("\r"):  # it writes over the start of the line
            shown = part + shown[len(part) :]
        lines.append(shown)
    text = escape("\n".join(lines))
    return f'<pre class="{kind}">{text}</pre>' if text else ""


def joined(outputs: list[Any]) -> list[Any]:
    """Joins printed text that the kernel has sent in pieces."""
    result: list[Any] = []
    for output in outputs:
        if result and "name" in output and result[-1].get("name") == output.name:
            result[-1].text += output.text
        else:
            result.append(output)
    return result


def output_html(output: Any, page: PageInfo, cell: int, folder: Path) -> str:
    """Returns an output as JupyterLab would choose to show it."""

    def shown(text: str) -> str:
        text, count = paths(folder.resolve()).subn("…", strip_ansi(text))  # type: ignore[no-untyped-call]
        if count:
            page.note(cell, "path")
        return text

    data = output.get("data", {})
    if output.output_type == "error":
        return _printed(shown(cause(output)), "site-printed site-error")
    if output.get("name") == "stderr":
        if page.is_teachers:
            page.note(cell, "warning", text=output.text.strip().partition("\n")[0])
        return ""
    if _WIDGET in data:
        raise PlainError(say("build.widget", page.language))
    if "text/html" in data:
        return with_site_art(shown(data["text/html"]), page)
    if "text/markdown" in data:
        return str(to_html(shown(data["text/markdown"])))
    if "text/latex" in data:
        return f"<p>{escape(shown(data['text/latex']))}</p>"
    if kind := max((kind for kind in data if kind.startswith("image/")), default=None):
        content = b64encode(shown(data[kind]).encode()).decode() if "svg" in kind else data[kind]
        size = output.metadata.get(kind, {})
        width = f' width="{escape(str(size["width"]))}"' if "width" in size else ""
        return f'<img alt="" src="data:{kind};base64,{content.strip()}"{width}>'
    if "application/json" in data:
        text = json.dumps(data["application/json"], indent=2, ensure_ascii=False)
    elif others := data.keys() - {"text/plain"}:
        page.note(cell, "output", kind=min(others))
        text = ""
    else:
        text = output.get("text") or data.get("text/plain", "")
    return _printed(shown(text))
