"""What makes the site work with no network and from the home screen."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from cardgames_site.build.contents import digest, read_files
from cardgames_site.language import say
from cardgames_site.paths import SITE_PACKAGE

WORKER = "service-worker.js"
# A notebook's pictures are large, so the copy has its twin without them.
_NOT_OFFLINE = re.compile(rf"^\.|^{WORKER}$|\.(whl|ipynb)$")


def manifest(language: str, root: str) -> str:
    icons = [
        {"src": f"{root}icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    return json.dumps(
        {
            "name": say("site.name", language),
            "description": say("site.description", language),
            "lang": language,
            "start_url": "./",
            "scope": root or "./",
            "display": "standalone",
            "background_color": "#fffaf0",
            "theme_color": "#0f4a34",
            "icons": icons,
        }
    )


def write_service_worker(site: Path, is_preview: bool = False) -> None:
    """Lists the offline copy's files with their hashes. Any change then makes a new release."""
    found = read_files(site, "**/*")
    files = {name: found[name] for name in found if not _NOT_OFFLINE.search(name)}
    hashes = {name: b64encode(sha256(content).digest()).decode() for name, content in files.items()}
    for name in files:
        if name.endswith((".html", ".htm")):  # known by this mark when a host has altered it
            page, end, rest = files[name].partition(b"</body>")
            mark = f'<template data-sha256="{hashes[name]}"></template>'.encode()
            (site / name).write_bytes(page + mark + end + rest)
    release = json.dumps({"name": digest(files), "files": hashes, "preview": is_preview}, indent=0)
    code = (SITE_PACKAGE / "web/offline" / WORKER).read_text("utf-8")
    (site / WORKER).write_text(code.replace('{ name: "", files: {} }', release), "utf-8")
