"""The `cardgames` command."""

import argparse
import errno
import logging
import os
import socket
import subprocess
import sys
import webbrowser
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from threading import Thread
from typing import Any

from cardgames_site.bundles import bundles
from cardgames_site.paths import CONTENT, SITE_PACKAGE
from cardgames_site.server import SiteServer

# Stars are kept for each address, so it stays the same. Few other programs use it.
PORT = 8452
COPY = "cardgames-notebooks"
_FROM = "add your own and changed notebooks and pages, from the folder that you work in"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Use a number up to 65535.")
    return int(text)


def _course(text: str) -> Path:
    folder = Path(text).expanduser()
    if not any((folder / top).is_dir() for top in ("notebooks", "tutorial")):
        raise argparse.ArgumentTypeError(
            f"{text} holds no folder called notebooks. Name the folder that `cardgames notebooks` "
            "made, or one that holds notebooks/nb or notebooks/sv."
        )
    return folder


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardgames", description="Serve the card game course on this computer, and open it."
    )
    parser.add_argument("--port", type=_port, help=f"default: {PORT}")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets a tablet on your network reach the site"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    own: dict[str, Any] = {"dest": "own", "metavar": "FOLDER", "type": _course, "help": _FROM}
    parser.add_argument("--from", **own)
    commands = parser.add_subparsers(dest="command")
    notebooks = commands.add_parser("notebooks", help="copy the notebooks and open JupyterLab")
    notebooks.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=COPY,
        help="default: %(default)s. Files that have been changed there are kept",
    )
    notebooks.add_argument("--port", type=_port, default=argparse.SUPPRESS)
    notebooks.add_argument("--no-browser", action="store_true", default=argparse.SUPPRESS)
    build = commands.add_parser("build", help="write the site to a folder, or to NAME.zip")
    build.add_argument("folder", metavar="DIR", type=Path, help="new, empty or an earlier build")
    build.add_argument("--from", default=argparse.SUPPRESS, **own)
    return parser


def _network_address() -> str:
    """This computer's address on its network, or else the name that most home networks know."""
    name = socket.gethostname()
    try:
        addresses = socket.gethostbyname_ex(name)[2]
    except OSError:
        addresses = []
    outward = [address for address in addresses if not address.startswith("127.")]
    return outward[0] if outward else f"{name.removesuffix('.local')}.local"


def _announce(own: Path | None) -> None:
    # MkDocs is slow to import, and a wrong option or a busy port should be told at once.
    print("Getting the site ready.", flush=True)
    from cardgames_site.teacher.folder import has_changes

    for near in () if own else (Path(), Path(COPY), Path(".."), Path("../..")):
        if near.resolve() != CONTENT and has_changes(near):
            print(f'Your changes are not in this site. To add them, use --from "{near}".')


def serve(host: str, port: int, opens_browser: bool, own: Path | None = None) -> None:
    try:
        server = SiteServer(Path(os.devnull), host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"cardgames: Port {port} is in use. If cardgames is already running, open "
                f"http://127.0.0.1:{port}/. Otherwise choose another port with --port."
            )
        sys.exit(f"cardgames: Cannot serve on {host}, port {port}: {error.strerror}.")
    with server:
        _announce(own)
        from cardgames_site.build.site import Preview, cached_site

        if own:
            preview = Preview(own)
            print(*preview.report, sep="\n")
            server.folder, server.refresh = preview.folder, preview.refresh
        else:
            server.folder = cached_site()
        is_everywhere = host in ("0.0.0.0", "::")
        name = "127.0.0.1" if is_everywhere else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{server.server_port}/"
        print(f"Norsk:   {address}\nSvenska: {address}sv/")
        if is_everywhere:
            print(f"On a tablet: http://{_network_address()}:{server.server_port}/")
        print("Press Ctrl+C to stop.", flush=True)
        if opens_browser:  # a browser in the terminal would hold this thread
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def open_notebooks(folder: Path, port: int | None, opens_browser: bool) -> None:
    from cardgames_site.teacher.copying import WELCOME, copy_notebooks

    bundles()  # a checkout's widget is bundled again if its sources have changed
    for name in copy_notebooks(folder):
        print(f"Kept your changes in {name}")
    print(f"The notebooks are in {folder.resolve() / 'notebooks'}", flush=True)
    command = [
        *(sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"),
        f"--LabApp.default_url=/lab/tree/{WELCOME}",
        # Or it would ask the child, in English, about Jupyter's news.
        f"--LabApp.app_settings_dir={SITE_PACKAGE / 'teacher' / 'jupyterlab'}",
        # Its kernels explain errors as the site does.
        "--MappingKernelManager.kernel_manager_class=cardgames_site.teacher.jupyter_launcher.Launcher",
        # These three would contact other hosts.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if port is not None:
        command.append(f"--port={port}")
    if not opens_browser:
        command.append("--no-browser")
    if os.name != "posix":
        sys.exit(_wait_for(command))
    if os.geteuid() == 0:
        command.append("--allow-root")
    os.execv(sys.executable, command)


def _wait_for(command: list[str]) -> int:
    """Runs a program to its end. Ctrl+C reaches it too, and it gets the time to shut down."""
    process = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            return process.wait()


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, TextIOWrapper):  # its encoding may lack the letters of a file's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.command == "build":
            _announce(options.own)
            from cardgames_site.build.site import build_site, build_zip

            is_zip = options.folder.suffix.lower() == ".zip" and not options.folder.is_dir()
            for line in (build_zip if is_zip else build_site)(options.folder, options.own):
                print(line)
            print(f"The site is in {options.folder.resolve()}")
        elif options.command == "notebooks":
            open_notebooks(options.folder, options.port, not options.no_browser)
        else:
            port = PORT if options.port is None else options.port
            serve(options.host, port, not options.no_browser, options.own)
    except OSError as error:
        sys.exit(
            f"cardgames: {error.filename}: {error.strerror}."
            if error.filename
            else f"cardgames: {error}"
        )
    except KeyboardInterrupt:
        print("\nStopped.")
        sys.exit(130 if options.command else 0)
