"""Checks that the pins resolve to wheels alone, so that no platform needs a compiler."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLATFORMS = (
    "x86_64-manylinux_2_36",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
PYTHONS = ("3.11.0", "3.12", "3.13", "3.14")
# PyYAML has no wheel for it.
LEFT_OUT = ("aarch64-pc-windows-msvc", "3.11.0")


def fault(platform: str, python: str) -> str:
    """Returns why the site and the checks cannot be installed there, or nothing."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra=dev"]
    command += ["--constraints=constraints.txt", "--only-binary=:all:", "--quiet"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def main() -> None:
    targets = [target for target in product(PLATFORMS, PYTHONS) if target != LEFT_OUT]
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda target: fault(*target), targets))
    for (platform, python), found in zip(targets, faults, strict=True):
        print(f"{platform}, Python {python}: {found or 'wheels alone'}")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
