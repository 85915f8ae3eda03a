"""Builds the site as one zip file."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgames_site.build.contents import write_whole
from cardgames_site.build.site import MANIFEST, build_site


def build_zip(file: Path, own: Path | None = None) -> list[str]:
    """Like `build_site`. It replaces no file but an earlier zip of the site."""
    if file.exists() and not (zipfile.is_zipfile(file) and zipfile.Path(file, MANIFEST).exists()):
        raise FileExistsError(f"{file} is a file that cardgames did not make. Choose another name.")
    with TemporaryDirectory(prefix="cardgames-") as scratch:
        report = build_site(site := Path(scratch, "site"), own)
        packed = Path(shutil.make_archive(str(site), "zip", site))
        write_whole(file.parent, file.name, packed.read_bytes())
    return report
