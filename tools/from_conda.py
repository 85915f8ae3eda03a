"""Installs a program from conda-forge without conda: `python tools/from_conda.py FOLDER SPEC`."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, spec: str) -> None:
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    os._exit(0)  # while Python shuts down, a thread of rattler's can crash it
