"""Chromium's fake camera, which plays a file of JPEG pictures over and over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from tests.cardgames_site.web.conftest import THRIFTY
from tests.cardgames_site.web.driving import SUB_PATH, chromium_options
from tests.cardgames_site.web.playing import open_page

HD = {"width": 1280, "height": 720}
FRAMES_A_PICTURE = 23


def film(file: Path, pictures: list[bytes | Locator]) -> None:
    """Puts these before the camera, from its next start. A locator is a page's code."""
    frames = []
    for picture in pictures:
        if isinstance(picture, Locator):
            picture.locator("svg").wait_for()
            picture = picture.page.screenshot(type="jpeg", quality=70)
        frames += [picture] * FRAMES_A_PICTURE
    file.write_bytes(b"".join(frames))


@contextmanager
def camera_browser(browser: Browser, file: Path) -> Iterator[Callable[[str], Page]]:
    """Gives a function that opens an address on a new device, whose camera shows the file."""
    options = chromium_options("chromium-headless-shell")
    options["args"] += [
        *THRIFTY,
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={file}",
    ]

    def new_page(address: str) -> Page:
        device = it.new_context(viewport=HD, service_workers="block", reduced_motion="reduce")
        device.add_init_script(
            f"localStorage['cardgames:/{SUB_PATH}/:settings/speed'] = '\"fast\"'"
        )
        return open_page(device, address)

    with browser.browser_type.launch(**options) as it:
        yield new_page
