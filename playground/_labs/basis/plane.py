"""The input space: the curved boundary, and the bases or the held-out points."""

from playground._labs.basis import bases
from playground._labs.basis.model import Model
from playground._labs.kit import Layer
from playground._labs.kit.layers import held_out_marks, mistakes
from playground._labs.kit.surface import Surface

_FINE_GRID = 120  # high degrees turn sharply


def surface(model: Model) -> Surface:
    if len(model.weights) > 15 and not model.ctx.live:
        return Surface(model.ctx, model.fit, _FINE_GRID)
    return Surface(model.ctx, model.fit)


def staged_only(model: Model) -> list[str]:
    """Rings as well as boxes would crowd the whole lab."""
    if model.split.holds_out:
        return ["mistakes"]
    return []


def layers(model: Model, drawn: Surface) -> list[Layer]:
    ctx = model.ctx
    contours, centres, boxes = [], [], []
    if model.split.holds_out:
        boxes = held_out_marks(ctx, model.split.held)
    else:
        contours, centres = [bases.contours(ctx)], bases.centre_marks(ctx)
    return [
        ("regions", drawn.regions()),
        ("bases", contours),
        ("boundary", [drawn.outline()]),
        ("points", ctx.marks),
        ("held_out", boxes),
        ("mistakes", mistakes(ctx, model.wrong)),
        ("bases", centres),
    ]
