"""The view as one script and one style sheet.

anywidget loads its module from a blob address, where relative imports fail. The modules import
one another by name only, so joining them is enough, as long as their top-level names differ.
"""

import re
from pathlib import Path

VIEW = Path(__file__).parent / "view"

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=function|async|class|const)", re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def joined(entry: Path) -> str:
    """The module `entry` after all that it imports. Only a default export is kept."""
    modules: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text("utf-8")
        for imported in _IMPORT.findall(source):
            if (dependency := (path.parent / imported).resolve()) not in modules:
                add(dependency)
        modules[path] = _COMMENT.sub("", _EXPORT.sub("", _IMPORT.sub("", source)))

    add(entry)
    return "\n".join(modules.values())


def styles() -> str:
    sheets = (VIEW / f"{name}.css" for name in ("view", "cards", "table", "forms"))
    return "".join(_COMMENT.sub("", sheet.read_text("utf-8")) for sheet in sheets)
