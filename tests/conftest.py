import os
import subprocess
import sys
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest
from filelock import FileLock

from cardgames import set_language

ROOT = Path(__file__).parents[1]
# A test that uses one of these builds the site or the wheel, or starts a browser.
SLOW_FIXTURES = {"site_folder", "elsewhere", "browser"}


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: left out of `make quick`")


def pytest_xdist_auto_num_workers() -> int:
    return (os.cpu_count() or 1) + 1  # a browser test often waits


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    def is_in(folder: str, item: pytest.Item) -> bool:
        return item.path.is_relative_to(ROOT / folder)

    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if is_in("tests/cardgames_site/web", item) or SLOW_FIXTURES.intersection(fixtures):
            item.add_marker("slow")
    # The site is built first, while other workers run what does not need it. The notebooks are
    # many and short, so with them last the workers finish together.
    late = ("notebooks", "tests/cardgames_site/web")
    items.sort(
        key=lambda item: [
            *(is_in(it, item) for it in late),
            not is_in("tests/cardgames_site", item),
        ]
    )


def _fail_a_skip_under_ci(report: pytest.TestReport | pytest.CollectReport) -> None:
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped under CI=true: {report.longrepr}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    _fail_a_skip_under_ci(report := (yield))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    _fail_a_skip_under_ci(report := (yield))
    return report


@pytest.fixture(autouse=True)
def norwegian_by_default() -> Iterator[None]:
    set_language("nb")
    yield
    set_language("nb")


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site from one `mkdocs build --strict` for all workers, or the one in $CARDGAMES_SITE."""
    if built := os.environ.get("CARDGAMES_SITE"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, faults = shared / "built-site", shared / "built-site.faults"
    with FileLock(shared / "built-site.lock"):
        if not faults.exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
            done = subprocess.run(command, cwd=ROOT, capture_output=True)
            faults.write_bytes(b"The build failed.\n" + done.stderr if done.returncode else b"")
    assert not faults.read_bytes(), faults.read_text("utf-8", "replace")
    return folder
