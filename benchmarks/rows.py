"""One line of the table: a value, what it is held against, their ratio and the target."""

from dataclasses import KW_ONLY, dataclass

HEADER = "| What | Measured | Against | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|"


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    against: float | None = None  # without it, the target is for the value itself
    unit: str = ""
    _: KW_ONLY
    least: float | None = None
    most: float | None = None

    def __str__(self) -> str:
        score, against, ratio = self.value, "", ""
        if self.against is not None:
            score = self.value / self.against if self.against else float("nan")
            against, ratio = self._amount(self.against), f"{score:.2f}"
        target, met = "", None
        if self.least is not None:
            target, met = f"≥ {self.least:g}", score >= self.least
        elif self.most is not None:
            target, met = f"≤ {self.most:g}", score <= self.most
        verdict = {None: "", True: "yes", False: "**no**"}[met]
        cells = [self.what, self._amount(self.value), against, ratio, target, verdict]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        return f"{digits} {self.unit}".strip()
