"""The Python that repeats one frame."""

from playground._draw import Array
from playground._labs.fisher.model import Shadow
from playground._labs.kit import Script
from playground._labs.kit.training import ERRORS


def script(shadow: Shadow, direction: str) -> Script:
    scatter, two = shadow.scatter, shadow.scatter.two
    if two:
        w, means, best_J = "best.weights[1:]", "best.means[1] - best.means[0]", "best.J"
    else:
        w, best_J = "best.directions[0]", "best.J[0]"
        means = "np.linalg.eigh(best.between_scatter)[1][:, -1]"
    if direction != "fisher":
        w = f"np.array({shadow.axis.tolist()})"
    lines = [
        f"best = {scatter.call}",
        f"by_means = {means}",
        f"w = {w}",
        "axis = w / np.hypot(*w)",
        "along = best.criterion(axis)",
    ]
    if two:
        lines.append(f"fit = {shadow.call}  # the boundary: across the axis, at the threshold")
    numbers = {
        "angle": "np.degrees(np.arctan2(w[1], w[0])).round(9) % 360",
        "w1": "w[0]",
        "w2": "w[1]",
        **{name: f"along.{name}" for name in ("J", "between", "within")},
        "J_best": best_J,
        "J_second": "best.J[1]",
        "J_means": "best.criterion(by_means).J",
        "threshold": f"along.means.mean() + {shadow.shift}",
        "errors": ERRORS,
    }
    for k in scatter.ctx.classes:
        shadows = f"(X[y == {k}] @ axis)"
        numbers |= {f"mean_{k}": f"{shadows}.mean()", f"variance_{k}": f"{shadows}.var()"}
        numbers[f"scatter_{k}"] = f"{shadows}.var() * (y == {k}).sum()"
    return Script(lines, numbers)


def whitened_script(shadow: Shadow, share: float, pivot: Array, matrix: Array) -> Script:
    lines, numbers = script(shadow, "fisher")
    squeeze = [f"pivot = {pivot.tolist()}", f"X = pivot + (X - pivot) @ {matrix.tolist()}"]
    cosine = "cosine = min(abs(axis @ by_means) / np.hypot(*by_means), 1)"
    apart = "np.degrees(np.arccos(cosine)).round(1)"
    if share:
        lines = [*squeeze, *lines]
    return Script([*lines, cosine], {**numbers, "whitened": str(share), "degrees_apart": apart})
