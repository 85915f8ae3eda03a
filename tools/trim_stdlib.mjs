// Writes the part of Pyodide's standard library that the games use, compiled by Pyodide itself.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// With all that they import. The last line is what the others import only when called.
const MODULES = `
  abc ast bisect collections contextlib copy dataclasses enum functools heapq html importlib
  itertools json math operator pathlib random re textwrap tomllib typing urllib.parse
  encodings.cp437 encodings.utf_8_sig encodings.utf_16 encodings.utf_32 traceback warnings`;

const pyodide = await loadPyodide();
const zip = pyodide.runPython(`
import sys
for name in """${MODULES}""".split():
    __import__(name)
files = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}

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
