# mypy: allow-untyped-calls
"""A Jupyter kernel that runs a page's cells, through nbclient."""

import json
import os
import subprocess
from contextlib import ExitStack
from functools import cached_property
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget
from nbformat import v4

from cardgames_site.build import kernel_extension
from cardgames_site.teacher import OUR_KERNEL

CELL_SECONDS = 60


class _QuietOutput(OutputWidget):
    """Catches what an Output widget would. Answering the kernel can make nbclient hang."""

    def sync_state(self) -> None:
        pass


class Kernel(ExitStack):
    """Starts with its first cell, and ends when it is closed."""

    @cached_property
    def _scratch(self) -> str:
        return self.enter_context(TemporaryDirectory(prefix="cardgames-"))

    @cached_property
    def _client(self) -> NotebookClient:
        # With no folders to search, it is this Python and not a kernel that the user has added.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(
            v4.new_notebook(),
            km=manager,
            extra_arguments=[OUR_KERNEL],
            record_timing=False,
            shutdown_kernel="immediate",
        )
        client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _QuietOutput
        # The user's own IPython profile must not change the site.
        environment = os.environ | {"IPYTHONDIR": self.new_folder()}
        self.enter_context(
            client.setup_kernel(cleanup_kc=True, env=environment, stderr=subprocess.DEVNULL)
        )
        return client

    def new_folder(self) -> str:
        """Returns an empty folder that lasts as long as the kernel."""
        return mkdtemp(dir=self._scratch)

    def run(self, cell: Any) -> None:
        """Gives the cell its outputs, or raises one of nbclient's errors."""
        self._client.timeout = CELL_SECONDS
        self._client.nb.cells.append(cell)
        self._client.execute_cell(cell, len(self._client.nb.cells) - 1)

    def call(self, function: Any, *arguments: object) -> Any:
        """Calls a function of `kernel_extension` in the kernel. It may print its result as JSON."""
        self._client.nb = v4.new_notebook()  # or later cells could update the earlier outputs
        self._client.reset_execution_trackers()
        module = f"__import__('importlib').import_module({kernel_extension.__name__!r})"
        self.run(cell := v4.new_code_cell(f"{module}.{function.__name__}(*{arguments!r})"))
        printed = "".join(each.text for each in cell.outputs if each.get("name") == "stdout")
        return json.loads(printed or "null")
