"""Puts the npm dependencies into cardgames/_vendor, and the site's sources into the wheel."""

import json
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parents[1]
MODULES = ROOT / "node_modules"
VENDOR = ROOT / "cardgames" / "_vendor"
DECK = MODULES / "@heruka_urgyen/react-playing-cards"
EMOJI = MODULES / "fluentui-emoji"
FONT = MODULES / "@fontsource-variable/nunito"
PYODIDE = MODULES / "pyodide"


def copy(source: Path, target: str) -> None:
    (VENDOR / target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, VENDOR / target)


def run(program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        raise RuntimeError(f"Building from source needs Node.js, and {program} was not found.")
    subprocess.run([found, *arguments], cwd=ROOT, check=True)


def vendor() -> None:
    if not all(package.is_dir() for package in (DECK, EMOJI, FONT, PYODIDE, MODULES / "esbuild")):
        run("npm", "ci", "--omit=dev")
    for card in (DECK / "src/images/2color-bf").glob("?[CDHS].svg"):
        copy(card, f"art/cards/{card.name}")
    wanted = tomllib.loads((ROOT / "cardgames/display/emoji.toml").read_text("utf-8"))
    for name, file in wanted.items():
        copy(EMOJI / f"icons/flat/{file}.svg", f"art/emoji/{name}.svg")
    copy(FONT / "files/nunito-latin-wght-normal.woff2", "nunito.woff2")
    for name, package in {"cards": DECK, "emoji": EMOJI, "nunito": FONT, "cardgames": ROOT}.items():
        copy(package / "LICENSE", f"licences/{name}.txt")
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        copy(PYODIDE / name, f"pyodide/{name}")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (VENDOR / "pyodide/pyodide-lock.json").write_text(json.dumps(lock))
    run("node", "tools/trim_stdlib.mjs", VENDOR / "pyodide/python_stdlib.zip")
    run("node", "tools/bundle.mjs")


class VendorHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor()
        build_data["artifacts"].append("/cardgames/_vendor")
        if version != "editable":
            for name in ("mkdocs.yml", "notebooks", "tutorial"):
                build_data["force_include"][name] = f"cardgames/_content/{name}"


if __name__ == "__main__":
    vendor()
