"""Fisher's problem with a multiplier: the most wᵀS_B w on the ellipse wᵀS_W w = 1."""

from dataclasses import replace

import numpy as np

from playground._draw import Array, tex
from playground._draw.curves import Field, ellipse
from playground._draw.marks import label, towards
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, INK
from playground._draw.tex import T, W
from playground._draw.window import Window
from playground._labs.fisher import words
from playground._labs.fisher.model import Scatter, Shadow, degrees
from playground._labs.kit import Change, Frame, Script
from playground._labs.kit.lagrange import EXPRESSIONS, SNAP_DEGREES, Lagrange

NO_ELLIPSE = "The classes are too flat for a Lagrange picture: its ellipse would be endless."
_S_W, _S_B = r"\mathbf{S}_W", r"\mathbf{S}_B"
_NOTHING = 1e-20  # a share of the best J that only rounding made
_LEVELS = np.array([0.25, 0.5, 0.75, 1, 1.25, 1.5]) ** 2


def has_ellipse(scatter: Scatter) -> bool:
    least, greatest = np.linalg.eigvalsh(scatter.S_W)
    return bool(least > 1e-8 * greatest > 0)


def picture(shadow: Shadow) -> Lagrange:
    S_W, S_B, best = shadow.scatter.S_W, shadow.scatter.S_B, shadow.scatter.best_J[0]
    rim = ellipse(np.zeros(2), np.linalg.inv(S_W).astype(float))
    window = Window.around(rim, equal=True, pad=0.38)
    at = shadow.axis / np.sqrt(shadow.within)
    grid = window.grid(48)
    # The root of f is traced, since it is straight between the grid's points.
    heights = Field(np.sqrt(np.abs(((grid @ S_B) * grid).sum(axis=1))), window)
    away = [1, -1] if at[0] * at[1] > 0 else [-1, -1]
    far = rim[np.argmax(rim @ away)]
    f = f"dashed: f = {number(shadow.J)}"
    return Lagrange(
        window=window,
        at=at,
        gradient_f=2 * S_B @ at,
        gradient_h=2 * S_W @ at,
        constraint=rim,
        contours=[heights.contour(np.sqrt(share * best)) for share in _LEVELS],
        contour_at_w=heights.contour(np.sqrt(shadow.J)),
        over=[
            label("h = 0", far, INK, side=towards(S_W @ far)),
            label(f, window.at(0.88, 1), ACCENT, side="bottom left"),
        ],
    )


def _sentence(optimum: Lagrange, shadow: Shadow) -> tuple[str, str]:
    J, best = words.score(shadow.J), shadow.scatter.best_J[0]
    if _NOTHING * best >= shadow.J:
        return "Here f and its gradient are 0, at the least J.", "The means’ shadows coincide."
    if optimum.multiplier is None:
        return (
            f"The gradients are {number(optimum.angle, 3)}° apart, and {J}.",
            "On the ellipse f is J, which is greatest where f’s contour only touches it.",
        )
    if 0.999 * best < shadow.J:
        return (
            f"The gradients line up, with λ = {J}.",
            "The contour only touches the ellipse, so no step along it gains.",
        )
    return "The gradients line up, but at the least J.", "Any step from here gains."


def with_lagrange(frame: Frame, shadow: Shadow) -> Frame:
    optimum, plain_script = picture(shadow), frame.script
    problem = (
        rf"\text{{most }} {tex.ink('accent', 'f')} = {W}{T} {_S_B} {W}"
        rf" \quad \text{{with }} h = {W}{T} {_S_W} {W} - 1 = 0"
    )
    headline, detail = _sentence(optimum, shadow)

    def script() -> Script:
        lines, numbers = Script([], {})
        if plain_script:
            lines, numbers = plain_script()
        gradients = [
            "gradient_f = best.between_scatter @ axis",
            "gradient_h = best.within_scatter @ axis",
        ]
        return Script([*lines, *gradients], {**numbers, **EXPRESSIONS})

    gradients = optimum.gradients(f"2 {_S_B} {W}", f"2 {_S_W} {W}", "= J")
    handles = list(frame.handles)
    if handles:
        handles.append(optimum.handle)
        detail += " Slide w along the ellipse."
    return replace(
        frame,
        headline=headline,
        detail=detail,
        lines={"problem": [problem], "gradients": gradients},
        side=optimum.figure(),
        handles=handles,
        numbers={**frame.numbers, **optimum.numbers},
        script=script,
    )


def slide(scatter: Scatter, to: Array) -> Change:
    angle = degrees(to)
    if abs((angle - degrees(scatter.best[0]) + 180) % 360 - 180) < SNAP_DEGREES:
        return Change({"direction": "fisher", "shift": []})
    return Change({"direction": "hand", "angle": round(angle, 1), "shift": []})
