"""MATLAB's and Weka's files. SciPy reads them, and a static site has no SciPy."""

import io
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from types import ModuleType

import numpy as np

from playground._limits import SceneError

from .arrays import read_npz, sheet_of
from .names import shortened
from .rows import MAX_CELLS_READ, MAX_EXPANDED_BYTES, Sheet, check_size, too_expanded

_RELATION = re.compile(r"^[ \t]*@relation\b", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"^[ \t]*@attribute\b", re.IGNORECASE | re.MULTILINE)
_NO_DATA = re.compile(r"^[ \t]*(?:[%@].*)?\r?\n", re.MULTILINE)
_FROM_MATLAB = "In MATLAB, writematrix([X y], 'data.csv') converts it; in Octave, csvwrite does."
_FROM_WEKA = "In Weka's Explorer, press Save and choose CSV."
_FEWER_VARIABLES = "Save only the variables that you need."
_CONVERTER = Path(__file__).with_name("mat_to_npz.py")
_TOO_LARGE = 3  # its exit status
_MOST_SECONDS = 20
_MAT_HEADER, _COMPRESSED = 128, 15


def _scipy_io(kind: str, remedy: str) -> ModuleType:
    try:
        import scipy.io
    except ImportError:
        raise SceneError(f"This site has no reader for {kind} files. {remedy}") from None
    module: ModuleType = scipy.io
    return module


def is_arff(text: str) -> bool:
    return "@" in text and bool(_RELATION.search(text) and _ATTRIBUTE.search(text))


def read_arff(text: str) -> Sheet:
    arff = _scipy_io("ARFF", _FROM_WEKA).arff
    check_size(_NO_DATA.sub("", text).count("\n"), len(_ATTRIBUTE.findall(text)))
    try:
        rows, meta = arff.loadarff(io.StringIO(text, newline=None))
    except Exception as error:  # SciPy has no one error for a file that it cannot parse
        raise SceneError(
            f"This ARFF file cannot be read ({shortened(str(error))}). It may be sparse, or have "
            f"a string attribute or an accented class. {_FROM_WEKA}"
        ) from None
    columns = []
    for name in meta.names():
        column = rows[name]
        if column.dtype.kind == "S":  # a missing name is written as ?
            column = np.where(column == b"?", b"", column)
        columns.append((name, column))
    return sheet_of(columns, last_is_label=meta.types()[-1:] == ["nominal"])


def read_mat(data: bytes, sheet: str | None) -> Sheet:
    _scipy_io(".mat", _FROM_MATLAB)
    damaged = SceneError(f"This .mat file is damaged. {_FROM_MATLAB}")
    # -P keeps this folder's numbers.py from hiding Python's own.
    command = [sys.executable, "-P", str(_CONVERTER), str(MAX_CELLS_READ)]
    try:
        _check_expansion(data)
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except (zlib.error, subprocess.TimeoutExpired):
        raise damaged from None
    if done.returncode == _TOO_LARGE:
        raise too_expanded("file", _FEWER_VARIABLES)
    if done.returncode:
        raise damaged
    return read_npz(done.stdout, sheet)


def _check_expansion(data: bytes) -> None:
    """SciPy unpacks each variable whole, however large that is."""
    byte_order = "<" if data[126:128] == b"IM" else ">"
    at = _MAT_HEADER
    room = MAX_EXPANDED_BYTES
    while data.startswith(b"MATLAB") and at + 8 <= len(data):
        kind, size = struct.unpack_from(f"{byte_order}II", data, at)
        if kind == _COMPRESSED:
            packed = data[at + 8 : at + 8 + size]
            room -= len(zlib.decompressobj().decompress(packed, max_length=room + 1))
        if room < 0:
            raise too_expanded("file", _FEWER_VARIABLES)
        at += 8 + size
