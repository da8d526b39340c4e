"""Every ring on the plane can be reached, wherever the view has gone."""

from dataclasses import replace

import numpy as np

from playground._draw.window import Window
from playground._labs.kit import Frame, Handle

_INSET = 0.025  # of the window: enough for a whole ring


def with_rings_in_view(frame: Frame, window: Window) -> Frame:
    """A ring whose thing is out of view waits at the nearest edge, and a drag fetches the thing."""
    if not any(_is_lost(handle, window) for handle in frame.handles):
        return frame
    handles = []
    for handle in frame.handles:
        if _is_lost(handle, window):
            at = np.clip(handle.at, window.at(_INSET, _INSET), window.at(1 - _INSET, 1 - _INSET))
            handle = replace(handle, at=at, label=f"{handle.label}, which is out of view")
        handles.append(handle)
    return replace(frame, handles=handles)


def _is_lost(handle: Handle, window: Window) -> bool:
    on_the_plane = handle.figure == "plane" and handle.rail is None
    return handle.ring and on_the_plane and not window.holds(handle.at)
