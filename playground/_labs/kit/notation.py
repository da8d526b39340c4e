"""The one table of symbols that differ between the books."""

import re
from dataclasses import dataclass

from playground._draw.numbers import subscript

_FIELD = re.compile(r"\{(g|C|K|phi|a)\}")
_MATHS = re.compile(r"(\$\$[^$]+\$\$|\$[^\s$][^$]*\$)")
_TEX = {"φ": r"\phi", "ω": r"\omega", "C": r"\mathcal{C}"}


@dataclass(frozen=True)
class Notation:
    title: str
    g: str  # the discriminant
    C: str  # a class
    K: str  # the number of classes
    phi: str  # the features
    a: str  # the features' weights

    def tex(self, symbol: str) -> str:
        """The LaTeX of one of the fields above, such as `tex("phi")`."""
        letter: str = getattr(self, symbol)
        return _TEX.get(letter, letter)

    def bold(self, symbol: str) -> str:
        """The same, as a vector."""
        letter = self.tex(symbol)
        if letter.startswith("\\"):
            return rf"\boldsymbol{{{letter}}}"
        return rf"\mathbf{{{letter}}}"

    def feature(self, index: int) -> str:
        return self.phi + subscript(index)

    def fill(self, text: str) -> str:
        """Put symbols into a label or hint that was declared with {g}, {K} and so on."""
        return _FIELD.sub(lambda field: getattr(self, field[1]), text)

    def fill_markup(self, text: str) -> str:
        """The same in a lesson's words, where braces between dollars are also LaTeX's own."""
        pieces = []
        for i, piece in enumerate(_MATHS.split(text)):
            if i % 2 == 0:  # words and maths take turns
                pieces.append(self.fill(piece))
            else:
                pieces.append(_FIELD.sub(lambda field: "{" + self.tex(field[1]) + "}", piece))
        return "".join(pieces)


NOTATIONS = {
    "mixed": Notation("Mixed", g="g", C="C", K="K", phi="φ", a="a"),
    "bishop": Notation("Bishop", g="y", C="C", K="K", phi="φ", a="w"),
    "dhs": Notation("DHS", g="g", C="ω", K="c", phi="y", a="a"),
}
