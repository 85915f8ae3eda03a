"""A kernel started as `cardgames notebooks` starts it says what the site says."""

import re

import pytest
from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import run_sync

from cardgames_site.teacher.jupyter_launcher import Launcher
from tests.cardgames_site.explainer.running import said


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks") / "sv"
    folder.mkdir()
    launcher = Launcher(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    launcher.autorestart = False
    run_sync(launcher.start_kernel)(cwd=str(folder))
    client = BlockingKernelClient(parent=launcher)  # or a late heartbeat counts as its death
    client.load_connection_info(launcher.get_connection_info())
    client.start_channels()

    def run(source):
        """Returns the lines of a traceback, or else the cell's value."""
        shown = []
        client.execute_interactive(source, output_hook=lambda m: shown.append(m["content"]))
        for content in shown:
            if "traceback" in content:
                return [re.sub(r"\x1b\[[\d;]*m", "", line) for line in content["traceback"]]
        return [content["data"]["text/plain"] for content in shown if "data" in content]

    try:
        client.wait_for_ready(timeout=120)
        run("from cardgames import *")
        yield run
    finally:
        client.stop_channels()
        run_sync(launcher.shutdown_kernel)(now=True)


@pytest.mark.parametrize(
    ("source", "has_traceback"),
    [
        ('lesson(ladder("ruter 7, spader 2"))', True),
        ("kort = Card(“spader dam”)", True),
        ("a = 1\n    b = 2", True),
        ("def f(a):\n        b = 1\n    return b", True),
        ("def f(a):\n    b = 1\nreturn b", True),
        ("def f(kortlek):\n    return kortlek[7,14]\nf(full_deck())", True),
        ("def bot(view):\n    return view.legal_moves(0)\ntournament(bot, random_bot)", False),
    ],
)
def test_the_sites_sentence_comes_first_in_the_folders_language(run, source, has_traceback):
    first, *traceback = run(source)
    line, sentence = said(source, "sv")
    assert first.removeprefix(f"Rad {line}: ") == sentence.replace("`", "")
    assert any("Error" in each for each in traceback) == has_traceback


def test_a_name_that_would_miss_in_a_set_stops_and_magics_still_work(run):
    [sentence] = run('%config Completer.greedy=True\nCard("QS").suit in {"spader", "ruter"}')
    assert 'Skriv Suit("spader")' in sentence


def test_another_pythons_kernel_is_left_alone():
    launcher = Launcher()
    launcher._kernel_spec = KernelSpec(argv=["/other/python", "-m", "ipykernel_launcher"])
    launcher._launch_args = {}
    assert launcher.format_kernel_cmd() == launcher.kernel_spec.argv
