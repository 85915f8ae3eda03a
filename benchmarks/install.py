"""Time and bytes from a machine with Jupyter to a played card: `python -m benchmarks.install SITE`.

The light wheel of that built site is compared with the released install from source. Both get an
empty cache, so it needs the network.
"""

import json
import os
import resource
import subprocess
import sys
import time
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.released import COMMIT
from tests.cardgames_site.web.driving import served

PLAY = """from cardgames import Hearts, play
game = Hearts(seed=7, deal_number=4)
while game.turn:
    game.play(game.legal_moves[0])
display(table := play(game))
assert not table.tap(f"card:{game.legal_moves[0].code}").get("dropped")"""


def _size(folder: Path) -> int:
    return sum(file.lstat().st_size for file in folder.rglob("*") if file.is_file())


def _seconds() -> tuple[float, float]:
    return time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(install: str, jupyter: Path, home: Path) -> dict[str, float]:
    """Runs this cell and then plays, in a new environment that sees Jupyter's packages."""
    venv.create(home / "env", symlinks=True)
    [packages] = home.glob("env/lib/*/site-packages")
    (packages / "jupyter.pth").write_text(str(jupyter))
    caches = {"PIP_CACHE_DIR": str(home / "cache/pip"), "npm_config_cache": str(home / "cache/npm")}
    before, start = _size(home / "env"), _seconds()
    command = [str(home / "env/bin/python"), "-m", "IPython", "-c", f"{install}\n{PLAY}"]
    subprocess.run(command, cwd=home, env=os.environ | caches, check=True, capture_output=True)
    wall, processor = (now - then for now, then in zip(_seconds(), start, strict=True))
    megabytes = (_size(home / "env") - before + _size(home / "cache")) / 1e6
    return {
        "seconds": wall,
        "processor seconds": processor,
        "MB installed and cached": megabytes,
    }


def main(site: Path, jupyter: Path | None = None) -> None:
    """`jupyter` is a folder of packages with JupyterLab and pip, to save installing them."""
    with TemporaryDirectory() as scratch, served(site) as address:
        folder, root = Path(scratch), Path(__file__).parents[1]
        if not jupyter:
            pip = [sys.executable, "-m", "pip", "install", "-q", "--target"]
            subprocess.run([*pip, jupyter := folder / "jupyter", "jupyter", "pip"], check=True)
        archive = ["git", "archive", "--output", str(folder / "released.tar.gz"), COMMIT]
        subprocess.run(archive, cwd=root, check=True)
        cell = json.loads((site / "hearts/hearts.ipynb").read_bytes())["cells"][0]["source"]
        light = measure(cell.replace("SITE_ADDRESS/", address), jupyter, folder / "light")
        full = measure(f"%pip install -q {folder}/released.tar.gz", jupyter, folder / "full")
    for name, figure in light.items():
        print(f"{name}: {figure / full[name]:.3f} ({figure:.1f} / {full[name]:.1f}); target 0.1")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
