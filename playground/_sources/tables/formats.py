"""Which format a file is in, by its first bytes, and what to do about those that are not read."""

import io
import re
import zipfile

from playground._limits import MAX_UPLOAD_BYTES, SceneError

from .arrays import read_npy, read_npz
from .delimited import decode, read_delimited
from .libsvm import is_libsvm, read_libsvm
from .rows import MAX_EXPANDED_BYTES, Sheet, too_expanded
from .through_scipy import is_arff, read_arff, read_mat
from .workbook import read_workbook

_SAVE_AS = "In its program, choose File → Save As (or Export To) and CSV."
_IN_MATLAB = "save('data.mat', '-v7') in MATLAB or Octave writes one that can be."


def _with_pandas(reader: str) -> str:
    return f'In Python, pandas.read_{reader}(FILE).to_csv("data.csv", index=False) converts it.'


_IN_R = 'In R, write.csv(readRDS(FILE), "data.csv") converts an .rds file; load() an .RData first.'
_UNREAD = {
    rb"\xd0\xcf\x11\xe0": ("an .xls workbook, or a locked one", _SAVE_AS),
    rb"PK.{28}mimetypeapplication/vnd\.oasis": ("an OpenDocument (.ods) file", _SAVE_AS),
    rb"PAR1.?\x15": ("a Parquet file", _with_pandas("parquet")),
    rb"ARROW1\x00|FEA1\x00": ("a Feather file", _with_pandas("feather")),
    rb"MATLAB 7\.3": ("a MATLAB 7.3 file", _IN_MATLAB),
    rb"Octave-1-[LB]": ("a binary Octave file", _IN_MATLAB),
    rb"\x89HDF": ("an HDF5 file", _with_pandas("hdf")),
    rb"\x80[\x02-\x05]": ("a pickle", f"Opening one can run code. {_with_pandas('pickle')}"),
    rb"RD[XAB]\d\n|X\n\x00\x00\x00": ("an R data file", _IN_R),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": ("a compressed file", f"Unpack it first. {_IN_R}"),
    rb"\$FL[23]@": ("an SPSS file", _with_pandas("spss")),
    rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01": ("a Stata file", _with_pandas("stata")),
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": ("a SAS file", _with_pandas("sas")),
    rb"SQLite format 3": (
        "an SQLite database",
        'sqlite3 -csv -header FILE "select * from TABLE" prints CSV.',
    ),
    rb"version https://git-lfs\.|/annex/objects/": (
        "a Git LFS or git-annex pointer to a file",
        "Fetch the file itself, with “git lfs pull”, “git annex get” or its page's Download link.",
    ),
    rb"%PDF-": ("a PDF", "Copy its table, and paste that onto the plane."),
    rb"\s*\[\s*\{": ("a list of JSON records", _with_pandas("json")),
    rb"(?i)\s*<(!doctype|html)": (
        "a web page",
        "Download the file itself, such as by its Raw link.",
    ),
}
_IN_ZIP = {
    "data.pkl": (
        "a PyTorch file",
        'In Python, numpy.save("data.npy", tensor.numpy()) converts it.',
    ),
    "Document.iwa": ("a Numbers file", _SAVE_AS),
}


def read_sheet(data: bytes, name: str, sheet: str | None) -> Sheet:
    """`sheet` chooses among a workbook's sheets, or among a file's sets of arrays."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise SceneError(
            f"The file is larger than {MAX_UPLOAD_BYTES >> 20} MB, which is the limit. "
            "Save a copy with fewer rows, columns or decimals."
        )
    _refuse_unread(data)
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, sheet)
    # The oldest kind of .mat file has no signature.
    if data.startswith(b"MATLAB 5") or (name.lower().endswith(".mat") and b"\0" in data[:4]):
        return read_mat(data, sheet)
    if sheet is not None:
        raise SceneError("Only a workbook, or a file of several arrays, has sheets to choose from.")
    if data.startswith(b"\x93NUMPY"):
        return read_npy(data)
    text = decode(data)
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return read_delimited(text)


def _refuse_unread(data: bytes) -> None:
    for signature, (kind, remedy) in _UNREAD.items():
        if re.match(signature, data[:200], re.DOTALL):
            raise _unread(kind, remedy)


def _unread(kind: str, remedy: str) -> SceneError:
    return SceneError(f"This is {kind}, which cannot be read here. {remedy}")


def _read_archive(data: bytes, sheet: str | None) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except Exception:  # zipfile passes on whatever a damaged directory leads to
        raise SceneError("This workbook or archive is damaged. Save it again.") from None
    # zipfile never returns more than a member's declared size.
    if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
        raise too_expanded("file", "Save only the sheet or the arrays that you need.")
    names = [member.filename.rpartition("/")[2] for member in members]
    if names and all(name.endswith(".npy") for name in names):
        return read_npz(data, sheet)
    if "[Content_Types].xml" in names:
        return read_workbook(data, sheet)
    for telltale, (kind, remedy) in _IN_ZIP.items():
        if telltale in names:
            raise _unread(kind, remedy)
    raise _unread("a zip archive, and not an .xlsx workbook", "Unpack it first.")
