"""Compares the images `got` and `due`, prints what differs as JSON, and writes small pictures."""

import json
import sys
from functools import reduce
from typing import Any

from PIL import Image, ImageChops, ImageSequence

_SIDE = 400  # pixels
_MARKER = (255, 140, 0)


def as_seen(frame: Image.Image) -> Image.Image:
    """Returns a frame as RGBA, with the same value for every fully transparent pixel."""
    if frame.mode.startswith("I;16"):
        frame = frame.point(lambda value: value / 256)
    pixels = frame.convert("RGBA")
    pixels.paste((0, 0, 0, 0), mask=pixels.getchannel("A").point(lambda a: 0 if a else 255))
    return pixels


def small(image: Image.Image) -> Image.Image:
    scale = _SIDE / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.NEAREST if scale > 1 else Image.Resampling.BOX)


def in_pixels(got: Image.Image, due: Image.Image, within: float) -> dict[str, Any]:
    """Describes the pixels that differ, and writes a picture in which they are marked."""
    apart = reduce(ImageChops.lighter, ImageChops.difference(got, due).split())
    wrong = apart.point(lambda gap: 255 if gap > within else 0)
    if (first := wrong.tobytes().find(255)) < 0:
        return {}
    marked = Image.blend(
        small(due).convert("L").convert("RGB"), Image.new("RGB", small(wrong).size, "white"), 0.6
    )
    shares = small(wrong.convert("F"))  # Floats keep a lone pixel from being averaged away.
    marked.paste(_MARKER, mask=shares.point(lambda share: share * 1e6).convert("L"))
    marked.save("difference.png")
    y, x = divmod(first, got.width)
    colours: Any = [one.getpixel((x, y)) for one in (got, due)]
    parts = 3 if colours[0][3] == colours[1][3] == 255 else 4
    counts = apart.histogram()
    return {
        "pixel": [x, y],
        "got": colours[0][:parts],
        "due": colours[1][:parts],
        "count": wrong.histogram()[255],
        "mean": sum(gap * count for gap, count in enumerate(counts)) / sum(counts),
    }


def difference(within: float, most_pixels: int) -> dict[str, Any]:
    Image.MAX_IMAGE_PIXELS = None
    due = Image.open("due")
    if due.width * due.height > most_pixels:
        return {"due_too_large": True}
    try:
        got = Image.open("got")
        if got.width * got.height > most_pixels:
            return {"too_large": True}
        got.load()
    except Exception:  # Pillow refuses a damaged file in many ways.
        return {"unreadable": True}
    found: dict[str, Any] = {}
    frames = [getattr(one, "n_frames", 1) for one in (got, due)]
    for pair in zip(*map(ImageSequence.Iterator, (got, due)), strict=False):
        own, right = map(as_seen, pair)
        if got.size != due.size:
            found = {"sizes": [got.size, due.size]}
        elif frames[0] != frames[1]:
            found = {"frames": frames}
        if found := found or in_pixels(own, right, within):
            small(own).save("shown.png")
            small(right).save("due.png")
            break
    tables = [getattr(one, "quantization", None) for one in (got, due)]
    return found and found | {"other_quality": tables[0] != tables[1]}


if __name__ == "__main__":
    print(json.dumps(difference(float(sys.argv[1]), int(sys.argv[2]))))
