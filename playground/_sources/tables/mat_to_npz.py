"""A .mat file on standard input, as an .npz file on standard output.

It is a program of its own, since one damaged byte can make SciPy's reader crash its process.
"""

import io
import math
import sys
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat

TOO_LARGE = 3  # as an exit status


def _arrays(variables: Mapping[str, Any], most: int, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A struct's fields count as variables, and a cell array counts if it holds names."""
    for name, value in variables.items():
        if isinstance(value, dict):
            yield from _arrays(value, most, f"{prefix}{name}.")
        elif hasattr(value, "toarray"):
            if math.prod(value.shape) > most:
                sys.exit(TOO_LARGE)
            yield prefix + name, value.toarray()
        elif isinstance(value, np.ndarray) and not name.startswith("__"):
            if value.dtype == object and all(isinstance(item, str) for item in value.flat):
                yield prefix + name, value.astype(str)
            elif value.dtype.kind in "biufU":
                yield prefix + name, value


def main(most_cells: int) -> None:
    data = sys.stdin.buffer.read()
    if sum(math.prod(shape) for _, shape, _ in whosmat(io.BytesIO(data))) > most_cells:
        sys.exit(TOO_LARGE)
    arrays = _arrays(loadmat(io.BytesIO(data), simplify_cells=True), most_cells)
    # Not `savez`, whose own arguments are names that a variable may have.
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, array in arrays:
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    sys.stdout.buffer.write(out.getvalue())


if __name__ == "__main__":
    main(int(sys.argv[1]))
