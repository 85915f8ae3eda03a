# mypy: allow-untyped-calls
"""Runs inside the build's kernel, where it makes activities display as data for the site."""

import gc
import json
import os
import sys
import traceback
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from cardgames.language import set_language
from cardgames.scenes.activity import Activity
from cardgames_site.build.activities import capture
from cardgames_site.build.page_info import PageInfo
from cardgames_site.worker.activities import namespace, start

ACTIVITY = "application/vnd.cardgames.activity"


def begin_page(folder: str, fields: dict[str, Any]) -> None:
    """Clears the last page's variables, and gives this page the names that the browser has."""
    shell, page = InteractiveShell.instance(), PageInfo(**fields)

    def show(activity: Activity) -> None:
        stack = traceback.walk_stack(None)
        lines = [line for frame, line in stack if frame.f_globals is shell.user_ns]
        display({ACTIVITY: json.dumps([lines[-1], capture(activity, page)])}, raw=True)

    _begin(folder, page.language, show)


def begin_download(own_folder: str, folder: str, language: str) -> None:
    """As `begin_page`, for a reader who has none of the files that lay beside the notebook."""
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(os.path.join(own_folder, "")):
            del sys.modules[name]
    _begin(folder, language, lambda activity: None)


def _begin(folder: str, language: str, show: Any) -> None:
    shell: Any = InteractiveShell.instance()
    gc.freeze()  # `reset` collects garbage, which is slow among all that earlier pages have cached
    shell.reset(new_session=False)
    shell.push(namespace(display))
    shell.display_formatter.ipython_display_formatter.for_type(Activity, show)
    os.chdir(folder)
    sys.dont_write_bytecode = True  # or a teacher's own modules would litter her folder
    set_language(language)


def first_scene(source: dict[str, Any], language: str) -> None:
    """Starts an activity as the browser's worker will, and prints its scene."""
    with redirect_stdout(StringIO()):
        scene = start(source, language).scene()
    print(json.dumps(scene))
