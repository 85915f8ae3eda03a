"""Runs the tests of merging, codes, links, backup files and class lists in Node."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from cardgames.tasks.topics import TOPICS
from tests.cardgames_site.web.storing import DEVICE, NAMES, PICTURES, TWO_CHILDREN
from tests.programs import program

HERE = Path(__file__).parent
ESBUILD = HERE.parents[2] / "node_modules/.bin/esbuild"
FROZEN = ["class-version-1.json", "class-version-2.json", "backup-version-1.json"]


@pytest.mark.parametrize("name", ["any-order", "merging", "formats", "links"])
def test_in_node(name, tmp_path):
    bundle = tmp_path / "tests.mjs"
    options = ["--bundle", "--platform=node", "--format=esm", f"--outfile={bundle}"]
    subprocess.run([ESBUILD, HERE / f"{name}.mjs", *options], check=True, capture_output=True)
    given = {
        "COURSE": json.dumps({"pictures": PICTURES, "lessons": list(TOPICS), "names": NAMES}),
        "SAMPLES": json.dumps([DEVICE, TWO_CHILDREN]),
        "FROZEN": json.dumps([json.loads((HERE / file).read_bytes()) for file in FROZEN]),
    }
    command = [program("node"), "--test-reporter=spec", bundle]
    done = subprocess.run(command, env=os.environ | given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
