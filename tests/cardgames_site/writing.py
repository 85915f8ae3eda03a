"""Files as a teacher would save them."""

from pathlib import Path

from nbformat import NotebookNode, v4, writes


def code(source: str, *tags: str, **metadata: object) -> NotebookNode:
    return v4.new_code_cell(source, metadata={"tags": list(tags), **metadata})


def text(source: str, *tags: str, **metadata: object) -> NotebookNode:
    return v4.new_markdown_cell(source, metadata={"tags": list(tags), **metadata})


def notebook(*cells: str | NotebookNode) -> str:
    """A text that starts with "> " is code."""

    def made(source: str) -> NotebookNode:
        return code(source[2:]) if source.startswith("> ") else text(source)

    return writes(v4.new_notebook(cells=[made(c) if isinstance(c, str) else c for c in cells]))


def write(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
