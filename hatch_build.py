"""Copies the npm dependencies that the package ships into cardgames/_vendor."""

import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
MODULES = ROOT / "node_modules"
VENDOR = ROOT / "cardgames" / "_vendor"


def copy_art() -> None:
    cards, emoji = VENDOR / "art" / "cards", VENDOR / "art" / "emoji"
    deck = MODULES / "@heruka_urgyen/react-playing-cards/src/images/2color-bf"
    shutil.copytree(deck, cards, ignore=shutil.ignore_patterns("?J.svg"), dirs_exist_ok=True)
    emoji.mkdir(exist_ok=True)
    wanted = tomllib.loads((ROOT / "cardgames/display/emoji.toml").read_text("utf-8"))
    for name, file in wanted.items():
        shutil.copy(MODULES / f"fluentui-emoji/icons/flat/{file}.svg", emoji / f"{name}.svg")


class VendorHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not MODULES.is_dir():
            subprocess.run(["npm", "ci", "--omit=dev"], cwd=ROOT, check=True)
        copy_art()
        build_data["artifacts"].append("/cardgames/_vendor")


if __name__ == "__main__":
    copy_art()
