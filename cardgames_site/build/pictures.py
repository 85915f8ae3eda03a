"""Makes a picture anew from its pixels. A photo's file may tell who took it, and where."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any
from warnings import catch_warnings

from PIL import Image, ImageCms, ImageOps, ImageSequence

MOST_PIXELS = 80_000_000  # in all of a picture's frames together
_PHOTOS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "TIFF")
_WRITTEN_AS = {"JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp", "AVIF": "webp"}
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"


class LeftOut(Exception):
    """Its argument is the key of the sentence that says why."""


def is_photo(content: bytes) -> bool:
    """Checks if a file starts as a photo does, whatever its name says."""
    Image.init()
    return any(Image.OPEN[kind][1](content[:16]) for kind in _PHOTOS)  # type: ignore[misc]


@lru_cache(256)  # a preview builds again and again
def redrawn(content: bytes) -> tuple[str, bytes]:
    """Returns a format that browsers show, and the picture in it. Raises LeftOut."""
    ending = _JPEG_END if content.startswith(_JPEG_START) else b""  # a browser does not miss it
    try:
        with catch_warnings(action="ignore"):  # Pillow's are in English, and name no file
            return _written(Image.open(BytesIO(content + ending), formats=(*_PHOTOS, "BMP", "ICO")))
    except Image.DecompressionBombError as error:
        raise LeftOut("too_large") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise LeftOut("unreadable") from error


def _written(picture: Any) -> tuple[str, bytes]:
    kind = _WRITTEN_AS.get(picture.format, "png")
    # A browser shows only the first of a phone's several pictures, or of a TIFF's pages.
    count = 1 if picture.format in ("MPO", "TIFF") else getattr(picture, "n_frames", 1)
    if picture.width * picture.height * count > MOST_PIXELS:
        raise LeftOut("too_large")
    options = {"loop": picture.info["loop"]} if "loop" in picture.info else {}
    frames, durations = [], []
    for number in range(picture.info.get("default_image", 0), count):  # that one is never shown
        frames.append(_as_seen(ImageSequence.Iterator(picture)[number]))
        durations.append(picture.info.get("duration", 0))
    if len(frames) > 1:
        options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
        options |= {"disposal": 2} if kind == "gif" else {}  # each frame is whole
    first = frames[0].convert("RGB") if kind == "jpeg" else frames[0]
    first.save(saved := BytesIO(), kind, quality=90, **options)
    return kind, saved.getvalue()


def _as_seen(frame: Image.Image) -> Image.Image:
    """Returns a frame upright, in sRGB, with nothing under its transparent parts."""
    frame = ImageOps.exif_transpose(frame)
    if frame.mode.startswith("I"):  # 16 bits of grey, which `convert` would turn white
        frame = frame.point(lambda value: value / 257)
    seen = frame.convert("RGBA")
    if profile := frame.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a browser ignores a damaged profile too
            source, mode = (frame, "RGB") if frame.mode in ("CMYK", "L") else (seen, "RGBA")
            srgb = ImageCms.createProfile("sRGB")
            seen = ImageCms.buildTransform(BytesIO(profile), srgb, source.mode, mode).apply(source)
    return Image.alpha_composite(Image.new("RGBA", seen.size), seen.convert("RGBA"))
