"""The scripts and styles, as `tools/bundle.mjs` has bundled them."""

import subprocess
from pathlib import Path

from filelock import FileLock

_PACKAGE = Path(__file__).parents[1]
_BUNDLES = _PACKAGE / "_vendor" / "bundles"
_BUNDLER = _PACKAGE.parent / "tools" / "bundle.mjs"


def bundles(host: str) -> dict[str, bytes]:
    """For "site", "inline" or "jupyter". A wheel brings them; a checkout renews them on an edit."""
    if (_PACKAGE / "_content").is_dir():
        return _read(host)
    with FileLock(_BUNDLES.with_suffix(".lock")):
        sources = [_BUNDLER, *_PACKAGE.glob("[!_]*/**/*.js"), *_PACKAGE.glob("[!_]*/**/*.css")]
        edited = max(source.stat().st_mtime for source in sources)
        if not (_BUNDLES / host).is_dir() or _BUNDLES.stat().st_mtime < edited:
            subprocess.run(["node", _BUNDLER], cwd=_PACKAGE.parent, check=True)
        return _read(host)


def _read(host: str) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted((_BUNDLES / host).iterdir())}
