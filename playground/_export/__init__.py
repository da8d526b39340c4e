"""What a scene can be taken away as. docs/formats.md describes each."""

from playground._export.html import Slide, page, scene_page

__all__ = ["Slide", "page", "scene_page"]
