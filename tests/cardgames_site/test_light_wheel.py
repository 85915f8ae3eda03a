"""The light wheel of the built site, installed away from the checkout."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

# Those of Colab's versions that decide how a widget is displayed, and what only they need.
COLAB = "anywidget==0.9.21 ipywidgets==7.7.1 ipython==7.34.0 traitlets==5.7.1"
THEIR_NEEDS = "backcall decorator ipython-genutils pickleshare ipykernel==6.17.1"
IN_COLAB = """
import json, sys, types
from IPython.core.interactiveshell import InteractiveShell
sys.modules["google.colab.output"] = types.SimpleNamespace(
    enable_custom_widget_manager=lambda: None, _widgets=types.SimpleNamespace(_installed_url="m.js")
)
shell = InteractiveShell.instance()
shell.run_cell('''
import cardgames, ipywidgets
from cardgames import *
assert ipywidgets.__version__ == "7.7.1" and "colab" in cardgames.__file__
tournament(clever_bot, simple_bot, deals=4)
shown = [exercise("01-suits", "sv"), play(GoFish()), play(Hearts())]
ipywidgets.VBox(shown)
''', silent=True).raise_error()
print(json.dumps([shell.display_formatter.format(each)[1] for each in shell.user_ns["shown"]]))
"""


def test_it_is_small_needs_only_anywidget_and_stays_out_of_the_offline_copy(site_folder):
    [file] = site_folder.rglob("*.whl")
    assert file.stat().st_size < 1_000_000
    with ZipFile(file) as wheel:
        package, info = sorted({name.partition("/")[0] for name in wheel.namelist()})
        metadata = wheel.read(f"{info}/METADATA").decode().splitlines()
    assert package == "cardgames"
    assert [line for line in metadata if "-Dist" in line] == ["Requires-Dist: anywidget>=0.9.21"]
    offline = (site_folder / "service-worker.js").read_text("utf-8")
    assert file.name not in offline
    assert ('01-suits.ipynb"' in offline, '01-suits.ipynb.json"' in offline) == (False, True)


def test_with_colabs_versions_each_activity_names_the_widget_manager(site_folder, tmp_path):
    packages = tmp_path / "colab"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--target"]
    wanted = [*COLAB.split(), *THEIR_NEEDS.split(), *site_folder.glob("*.whl")]
    subprocess.run([*pip, packages, *wanted], check=True)
    own = os.environ | {"PYTHONPATH": str(packages), "IPYTHONDIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", IN_COLAB], cwd=tmp_path, env=own)
    manager = {"colab": {"custom_widget_manager": {"url": "m.js"}}}
    assert json.loads(printed) == [{"application/vnd.jupyter.widget-view+json": manager}] * 3
