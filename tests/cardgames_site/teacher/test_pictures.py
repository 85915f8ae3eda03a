"""A picture that is made anew looks as it did."""

import struct
import zlib
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageSequence

from cardgames_site.build.cleaning import picture
from cardgames_site.build.pictures import LeftOut

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def anew(content):
    return Image.open(BytesIO(picture(content, pytest.fail)[1]))


def colour(image, place=(0, 0)):
    return pytest.approx(image.convert("RGBA").getpixel(place), abs=12)


@pytest.mark.parametrize(
    ("kind", "shown_as"),
    [("JPEG", "JPEG"), ("PNG", "PNG"), ("WEBP", "WEBP"), ("AVIF", "WEBP"), ("TIFF", "PNG")],
)
def test_a_photo_is_turned_the_right_way_up(kind, shown_as):
    lying, exif = Image.new("RGB", (64, 32), BLUE), Image.Exif()
    lying.paste(RED, (0, 0, 32, 32))
    exif[ExifTags.Base.Orientation] = 6
    new = anew(saved(lying, kind, exif=exif))
    assert (new.format, new.size, ExifTags.Base.Orientation in new.getexif()) == (
        shown_as,
        (32, 64),
        False,
    )
    assert (colour(new), colour(new, (0, 63))) == (RED, BLUE)


def test_colours_are_what_a_browser_would_show():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?").replace(b"bXYZ", b"rXYZ").replace(b"?", b"bXYZ", 1)
    assert colour(anew(saved(Image.new("RGB", (2, 2), RED), "PNG", icc_profile=swapped))) == BLUE
    assert colour(anew(saved(Image.new("CMYK", (2, 2), (0, 255, 255, 0)), "JPEG"))) == RED
    assert colour(anew(saved(Image.new("I;16", (2, 2), 2**15), "PNG"))) == (128, 128, 128, 255)
    assert colour(anew(saved(Image.new("RGBA", (2, 2), (99, 99, 99, 0)), "PNG"))) == CLEAR


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
@pytest.mark.parametrize("loop", [0, 3])
def test_an_animation_keeps_its_frames_and_timing(kind, loop):
    frames = [Image.new("RGBA", (48, 16)) for _ in range(3)]
    for number, frame in enumerate(frames):
        ImageDraw.Draw(frame).circle((16 * number + 8, 8), 6, RED)
    options = {
        "duration": [100, 700, 40],
        "loop": loop,
        **({"disposal": 2} if kind == "GIF" else {}),
    }
    new = anew(saved(frames[0], kind, save_all=True, append_images=frames[1:], **options))
    assert (new.format, new.info["loop"]) == (kind, loop)
    played = [
        ([frame.convert("RGBA").getpixel((x, 8))[3] for x in (8, 24, 40)], frame.info["duration"])
        for frame in ImageSequence.Iterator(new)
    ]
    assert played == [([255, 0, 0], 100), ([0, 255, 0], 700), ([0, 0, 255], 40)]


@pytest.mark.parametrize("side", [9_000, 10_000, 15_000])
def test_a_huge_picture_is_refused_before_it_is_decoded(side):
    small = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    with pytest.raises(LeftOut, match="too_large"):
        anew(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize("content", [b"", b"\xff\xd8\xff", b"GIF89a", b"<html/>", b"<svg"])
def test_what_is_no_picture_is_refused(content):
    with pytest.raises(LeftOut, match="unreadable"):
        anew(content)


def test_an_svg_keeps_what_draws():
    source = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"
        viewBox="0 0 9 9"><style>.a { fill: red } * { fill: blue }</style>
        <defs><clipPath id="c"><path d="M0 0h9v9z"/></clipPath><g><circle id="o" r="1"/></g></defs>
        <use x:href="#o" clip-path="url(#c)" class="a"/><text>å &amp; ø</text></svg>"""
    svg = ElementTree.fromstring(picture(source.encode(), pytest.fail)[1])
    clip, circle, use, words = (
        svg.find(f".//{{*}}{it}") for it in ("clipPath", "circle", "use", "text")
    )
    assert (use.get("href"), use.get("clip-path")) == (
        f"#{circle.get('id')}",
        f"url(#{clip.get('id')})",
    )
    assert (svg.get("viewBox"), use.get("style"), words.text) == (
        "0 0 9 9",
        "fill:blue;fill:red",
        "å & ø",
    )
