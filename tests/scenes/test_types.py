import os
import subprocess
import sys
from pathlib import Path

from tools import scene_types

MISSPELT = [
    'button("x", "y", "primry")',
    'button("x", "y", icn="next")',
    'button("x", "y", icon="nxt")',
    'pile("row", [], marks=["litt"])',
    'pile("column", [])',
]


def test_the_views_types_are_pythons():
    written = scene_types.TARGET.read_text("utf-8")
    assert written == scene_types.source(), "Run: python tools/scene_types.py"


def test_a_misspelt_style_part_mark_or_icon_fails_mypy(tmp_path):
    right = 'from cardgames.scenes.nodes import button, pile; button("x", "y", "primary")'
    command = [sys.executable, "-m", "mypy", "--config-file", os.devnull, "--cache-dir", tmp_path]
    command += ["--follow-imports=silent", "-c", "\n".join([right, *MISSPELT])]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    lines = {int(line.split(":")[1]) for line in done.stdout.splitlines() if ": error:" in line}
    assert lines == set(range(2, 2 + len(MISSPELT)))
