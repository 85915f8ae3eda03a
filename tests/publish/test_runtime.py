"""The trimmed standard library holds all that the browser's part of the package imports."""

import ast
import subprocess
import sys
from pathlib import Path

from cardgames.publish import PACKAGE
from cardgames.publish.assets import python_sources

IMPORT_ALL = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide({ stdLibURL: process.argv[1] });
pyodide.runPython(process.argv[2]);
"""


def test_every_standard_module_in_use_is_shipped() -> None:
    trees = [ast.parse(text) for name, text in python_sources().items() if name.endswith(".py")]
    imports = {
        ast.unparse(node)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and (getattr(node, "module", None) or node.names[0].name).split(".")[0]
        in sys.stdlib_module_names
    }
    assert "import json" in imports
    library = PACKAGE / "_vendor/pyodide/python_stdlib.zip"
    command = ["node", "--input-type=module", "-e", IMPORT_ALL, library, "\n".join(sorted(imports))]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-1500:]
