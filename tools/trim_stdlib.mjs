// Writes the part of Pyodide's standard library that the site uses, compiled by Pyodide itself.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Each comes with all that it imports.
const FOR_THE_PACKAGE = `
  abc ast bisect collections contextlib copy dataclasses difflib dis enum functools heapq html
  importlib itertools json math operator pathlib random re textwrap tomllib typing urllib.parse`;
const FOR_CHILDREN = "datetime decimal fractions statistics string";
const IMPORTED_WHEN_CALLED = `
  _ast_unparse _pylong encodings.cp437 encodings.unicode_escape encodings.utf_8_sig traceback
  warnings`;
// What Pyodide imports if it is there, and does without.
const OPTIONAL = "bz2 compression lzma ssl _ssl";

// Columns in tracebacks are a quarter of the compiled code, and nothing shows them.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const zip = pyodide.runPython(`
import sys
for name in """${FOR_THE_PACKAGE} ${FOR_CHILDREN} ${IMPORTED_WHEN_CALLED}""".split():
    __import__(name)
files = {
    module.__spec__.origin
    for name, module in sys.modules.items()
    if getattr(module, "__spec__", None) and name.split(".")[0] not in "${OPTIONAL}".split()
}

import importlib.util, io, marshal, zipfile
stock = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)
trimmed = io.BytesIO()
with zipfile.ZipFile(stock) as source, zipfile.ZipFile(trimmed, "w") as target:
    for name in sorted(source.namelist()):
        if f"{stock}/{name}" in files:
            code = compile(source.read(name), name, "exec", dont_inherit=True, optimize=2)
            entry = zipfile.ZipInfo(name + "c")
            target.writestr(entry, UNCHECKED_HEADER + marshal.dumps(code), zipfile.ZIP_DEFLATED, 9)
trimmed.getvalue()
`);
writeFileSync(process.argv[2], zip.toJs());
