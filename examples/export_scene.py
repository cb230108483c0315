"""usage: export_scene.py FILE

Exports a scene as a modelling program's add-on would. tests/python/scene_test.cpp loads it into structs.
"""

import sys
from typing import Any

import cairn
import numpy


def terrain(size: int) -> dict[str, Any]:
    """A bowl. NumPy's arrays are saved with their own types."""
    x, z = numpy.meshgrid(numpy.arange(size), numpy.arange(size))
    heights = ((x - size // 2) ** 2 + (z - size // 2) ** 2) / 4
    return {"width": cairn.u_int16(size), "heights": heights.astype(numpy.float32).ravel()}


def prop(name: str, position: list[float], light: float | None) -> dict[str, Any]:
    return {
        "name": name,
        "position": cairn.float32.array(position),
        "light": None if light is None else cairn.float32(light),
    }


if __name__ == "__main__":
    props = [prop("well", [2, 0, 2], None), prop("lantern", [0.5, 1.5, 3], 0.8)]
    cairn.save(sys.argv[1], {"name": "Hollow", "terrain": terrain(5), "props": props})
