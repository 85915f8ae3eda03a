"""Reading codes in the page: through Chromium's fake camera, from a photo, and pasted."""

from random import Random

import pytest
from playwright.sync_api import expect

from cardgames_site.language import say
from tests.cardgames_site.web.carrying import CLASS_PAGE, accept, class_code, does
from tests.cardgames_site.web.filming import HD, camera_browser
from tests.cardgames_site.web.storing import holding, whole_class

ANOTHER_COPY = "https://school.example/kortspill/"
# The page's own code, as a hand-held camera sees it on a screen.
STAGE = """(address) => {
  const code = document.createElement("cardgames-qr");
  code.setAttribute("address", address);
  document.body.replaceChildren(code);
  document.body.style = "background: #777; filter: blur(1.2px) contrast(0.7); height: 100vh";
  code.style = `position: fixed; left: 360px; top: 80px; width: 560px;
    transform: perspective(1100px) rotateY(18deg) rotateX(10deg) rotate(8deg)`;
}"""
CENTRE_THE_FIFTH = """(look) => {
  const sheet = document.querySelector(".site-pass-cards"), fifth = sheet.querySelectorAll("a")[4];
  document.body.replaceChildren(sheet);
  // The note about a local address.
  for (const code of sheet.querySelectorAll("cardgames-qr"))
    code.shadowRoot.querySelector("p").remove();
  sheet.style = `position: fixed; width: 260mm; ${look}`;
  const { x, y, width, height } = fifth.getBoundingClientRect(), zoom = sheet.currentCSSZoom;
  sheet.style.translate = `${(660 - x - width / 2) / zoom}px ${(350 - y - height / 2) / zoom}px`;
}"""
WATCH_CAMERA = """window.streams = [];
const { mediaDevices } = navigator, ask = mediaDevices.getUserMedia.bind(mediaDevices);
mediaDevices.getUserMedia = async (wish) => (streams.push(await ask(wish)), streams.at(-1));"""
CAMERA_STATES = "streams.flatMap((it) => it.getTracks()).map((it) => it.readyState)"


@pytest.fixture
def picture(new_device, site, tmp_path):
    """A blurred and tilted 720p picture of the code of 30 children who have done everything."""
    page = holding(new_device(viewport=HD), site, whole_class(Random(1), 30))
    page.evaluate(STAGE, class_code(page, site).replace(site, ANOTHER_COPY))
    page.locator("cardgames-qr svg").wait_for()
    file = tmp_path / "camera.mjpeg"
    file.write_bytes(page.screenshot(type="jpeg", quality=70))
    return file


def test_a_class_of_thirty_is_read_by_the_camera_and_from_a_photo(browser, site, picture):
    with camera_browser(browser, picture) as new_page:
        page, fetched = new_page(site + "credits/"), []
        page.on("request", lambda request: fetched.append(request.url))
        page.add_init_script(WATCH_CAMERA)
        page.goto(site + CLASS_PAGE)
        assert page.evaluate(CAMERA_STATES) == [] and "qr-reader" not in str(fetched)
        does(page, "scan").click()
        expect(page.locator("[data-note=new]")).to_have_count(30)
        page.wait_for_function(f"{CAMERA_STATES}.join() === 'ended'")
        accept(page)

        page.evaluate("void (navigator.mediaDevices.getUserMedia = () => Promise.reject())")
        does(page, "scan").click()
        status = page.locator("#site-scanner [role=status]")
        expect(status).to_have_text(say("class.scanner.no_camera"))
        does(page, "open-photo").set_input_files(__file__)
        expect(status).to_have_text(say("class.scanner.no_code"))
        does(page, "open-photo").set_input_files(picture)
        expect(page.locator(".site-summary")).to_have_text(say("class.nothing_new"))


@pytest.mark.parametrize("look", ["zoom: 1", "zoom: 1.7", "scale: -1 1"])
def test_the_centred_one_of_many_passes_is_read_also_in_a_mirror(new_device, site, look):
    teacher = holding(new_device(viewport=HD), site, whole_class(Random(1), 9))
    teacher.goto(site + CLASS_PAGE)
    does(teacher, "show-passes").click()
    expect(teacher.locator(".site-pass svg")).to_have_count(9)
    name = teacher.locator(".site-pass strong").nth(4).inner_text()
    teacher.evaluate(CENTRE_THE_FIFTH, look)
    photo = {"name": "passes.png", "mimeType": "image/png", "buffer": teacher.screenshot()}
    home = new_device().new_page()
    home.goto(site + CLASS_PAGE)
    does(home, "open-photo").set_input_files(photo)
    expect(home.locator("[data-note=new]")).to_have_text(name)


def test_a_pasted_link_from_another_copy_opens_on_this_one(page, site):
    page.goto(site + CLASS_PAGE)
    does(page, "scan").click()
    for text in ("https://school.example/menu/", f"Lekse: {ANOTHER_COPY}sv/today/#05-answering."):
        expect(page).to_have_url(site + CLASS_PAGE)
        does(page, "paste-link").fill(text)
        page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site}sv/today/#05-answering")
