"""Puts the npm dependencies into each package's _vendor, and the course into the wheel."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parents[1]
MODULES = ROOT / "node_modules"
ART = ROOT / "cardgames/_vendor/art"
VENDOR = ROOT / "cardgames_site/_vendor"
DECK = MODULES / "@heruka_urgyen/react-playing-cards"
EMOJI = MODULES / "fluentui-emoji"
FONT = MODULES / "@fontsource-variable/nunito"
PYODIDE = MODULES / "pyodide"
# What build/mathjax.js loads. It runs during a build, and is no part of the site.
MATHJAX = (
    "mathjax/startup.js mathjax/core.js mathjax/adaptors/liteDOM.js mathjax/input/tex-base.js "
    "mathjax/input/tex/extensions/*.js mathjax/output/svg.js mathjax/a11y/assistive-mml.js "
    "mathjax/ui/safe.js mathjax/LICENSE @mathjax/mathjax-tex-font/svg.js "
    "@mathjax/mathjax-mhchem-font-extension/svg.js"
)
# Each name in NOTICE.txt, and the packages whose licence texts stand under it.
LICENSED = {
    "cards": ["@heruka_urgyen/react-playing-cards"],
    "codemirror": ["@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "style-mod", "w3c-keyname"],
    "dompurify": ["dompurify"],
    "emoji": ["fluentui-emoji"],
    "minisearch": ["minisearch"],
    "nunito": ["@fontsource-variable/nunito"],
    "papaparse": ["papaparse"],
    "qr": ["qr"],
    "stemmers": ["@orama/stemmers"],
    "uqr": ["uqr"],
}


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def run(program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        raise RuntimeError(f"Building from source needs Node.js, and {program} was not found.")
    subprocess.run([found, *arguments], cwd=ROOT, check=True)


def has_locked_versions(root: Path) -> bool:
    """Checks if every npm package that the build needs is installed in its locked version."""
    for folder, locked in json.loads((root / "package-lock.json").read_bytes())["packages"].items():
        # The empty name is the project itself. Optional packages are for other platforms.
        if not folder or locked.get("dev") or locked.get("optional"):
            continue
        manifest = root / folder / "package.json"
        if not manifest.exists():
            return False
        if json.loads(manifest.read_bytes())["version"] != locked["version"]:
            return False
    return True


def vendor() -> None:
    if not has_locked_versions(ROOT):
        # In a developer's checkout, the checkers are renewed too and not removed.
        has_checkers = (MODULES / "typescript").exists()
        run("npm", "ci", "--include=dev" if has_checkers else "--omit=dev")
    for card in (DECK / "src/images/2color-bf").glob("?[CDHS].svg"):
        copy(card, ART / "cards" / card.name)
    run("node", "tools/round_cards.mjs", ART / "cards")
    run(sys.executable, "tools/finish_cards.py", ART / "cards")
    wanted = tomllib.loads((ROOT / "cardgames/display/emoji.toml").read_text("utf-8"))
    for name, file in wanted.items():
        copy(EMOJI / f"icons/flat/{file}.svg", ART / f"emoji/{name}.svg")
    copy(FONT / "files/nunito-latin-wght-normal.woff2", VENDOR / "nunito.woff2")
    # An earlier build may have left the licence of a package that is no longer used.
    shutil.rmtree(VENDOR / "licences", ignore_errors=True)
    copy(ROOT / "LICENSE", VENDOR / "licences/cardgames.txt")
    for name, packages in LICENSED.items():
        texts = {
            file.read_bytes() for each in packages for file in MODULES.glob(f"{each}/LICENSE*")
        }
        (VENDOR / f"licences/{name}.txt").write_bytes(b"\n".join(sorted(texts)))
    for file in (file for pattern in MATHJAX.split() for file in MODULES.glob(pattern)):
        copy(file, VENDOR / "mathjax" / file.relative_to(MODULES))
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        copy(PYODIDE / name, VENDOR / "pyodide" / name)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (VENDOR / "pyodide/pyodide-lock.json").write_text(json.dumps(lock))
    run("node", "tools/trim_stdlib.mjs", VENDOR / "pyodide/python_stdlib.zip")
    for package in ("cardgames", "cardgames_site"):
        run("node", "tools/bundle.mjs", package)


class VendorHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor()
        build_data["artifacts"] += ["/cardgames/_vendor", "/cardgames_site/_vendor"]
        if version != "editable":
            for name in ("mkdocs.yml", "notebooks", "tutorial"):
                build_data["force_include"][name] = f"cardgames_site/_content/{name}"
            for lesson in ROOT.glob("notebooks/*/[0-9]*.ipynb"):  # for `exercise`
                target = f"cardgames/_lessons/{lesson.parent.name}/{lesson.name}"
                build_data["force_include"][str(lesson)] = target


if __name__ == "__main__":
    vendor()
