"""Makes the light wheel: the game package as it is installed here, for any notebook."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardgames_site.build.contents import Contents, read_files, under
from cardgames_site.build.worker_sources import live_cell_sources
from cardgames_site.bundles import bundles
from cardgames_site.paths import GAME_PACKAGE, SITE_PACKAGE

# Downloaded notebooks install it by its address, so the name and the version never change.
_NAME, _VERSION = "cardgames_tutorial_light", "1"
WHEEL = f"{_NAME}-{_VERSION}-py3-none-any.whl"
_METADATA = f"""Metadata-Version: 2.1
Name: {_NAME}
Version: {_VERSION}
Summary: The game package of cardgames-tutorial, without the site.
Requires-Python: >=3.11
Requires-Dist: anywidget>=0.9.21
"""
_FORMAT = "Wheel-Version: 1.0\nGenerator: cardgames\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _package() -> Contents:
    """Returns the package's files, and the part of each lesson that `exercise` reads."""
    found = under("_vendor/bundles", bundles()) | read_files(GAME_PACKAGE, "**/[!.]*.*")
    kept = {name: found[name] for name in found if not name.endswith((".pyc", ".lock", ".ipynb"))}
    sources = live_cell_sources()
    lessons = {name: sources[name].encode() for name in sources if name.endswith(".ipynb")}
    return under("cardgames", kept) | lessons


def light_wheel() -> bytes:
    """Returns the wheel. The same sources give the same bytes."""
    info = f"{_NAME}-{_VERSION}.dist-info"
    texts = ("cardgames.txt", "cards.txt", "emoji.txt", "uqr.txt")
    about = under("licenses", read_files(SITE_PACKAGE / "_vendor/licences", *texts))
    about |= {"METADATA": _METADATA.encode(), "WHEEL": _FORMAT.encode()}
    files, record = _package() | under(info, about), ""
    for name, content in files.items():
        checksum = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        record += f"{name},sha256={checksum},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # with a fixed date
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()
