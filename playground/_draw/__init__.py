"""Arrays in, plain Plotly dicts and text out. Nothing here fits a model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Trace = dict[str, Any]
Figure = dict[str, Any]
